# The picture: the matches on a table, in bundles of five and rows of 25, so that they are easy
# to count.

        .include "game.inc"
        .globl  show_matches

# The display is 64 units wide and 32 high, and a unit is a word.
        .eqv    DISPLAY         0x10008000
        .eqv    DISPLAY_BYTES   8192
        .eqv    LINE_BYTES      256

# The layout, as distances in bytes.
        .eqv    FIRST_MATCH     268     # 1 down and 3 across
        .eqv    MATCH_PITCH     8       # 2 across
        .eqv    BUNDLE_PITCH    48      # 12 across
        .eqv    ROW_PITCH       2048    # 8 down
        .eqv    PER_BUNDLE      5
        .eqv    PER_ROW         25

        .eqv    TABLE_COLOUR    0x14452f
        .eqv    PAUSE_MS        400     # long enough to see each move by itself

        .data
# A match, from its head down.
match:  .word   0xf03c28, 0xb02418, 0xf4d9a0, 0xf0d090, 0xe8c480, 0xdcb470
match_end:

        .text
# show_matches($a0 count): repaints the picture, then pauses.
show_matches:
        enter($s0)
        move    $s0, $a0
        jal     clear_table
        j       show_test
show_next:
        addiu   $s0, $s0, -1
        move    $a0, $s0
        jal     draw_match
show_test:
        bnez    $s0, show_next
        li      $a0, PAUSE_MS
        service(SYS_SLEEP)
        leave($s0)

# clear_table()
clear_table:
        li      $t0, DISPLAY
        addiu   $t1, $t0, DISPLAY_BYTES
        li      $t2, TABLE_COLOUR
clear_next:
        sw      $t2, 0($t0)
        addiu   $t0, $t0, 4
        bne     $t0, $t1, clear_next
        jr      $ra

# draw_match($a0 its number, from 0)
draw_match:
        li      $t0, PER_ROW
        divu    $a0, $t0
        mflo    $t1                     # the row
        mfhi    $t2
        li      $t0, PER_BUNDLE
        divu    $t2, $t0
        mflo    $t2                     # the bundle in the row
        mfhi    $t3                     # the match in the bundle
        mul     $t1, $t1, ROW_PITCH
        mul     $t2, $t2, BUNDLE_PITCH
        mul     $t3, $t3, MATCH_PITCH
        li      $t0, DISPLAY
        addiu   $t0, $t0, FIRST_MATCH
        addu    $t0, $t0, $t1
        addu    $t0, $t0, $t2
        addu    $t0, $t0, $t3
        la      $t1, match
        la      $t2, match_end
match_unit:
        lw      $t3, 0($t1)
        sw      $t3, 0($t0)
        addiu   $t0, $t0, LINE_BYTES
        addiu   $t1, $t1, 4
        bne     $t1, $t2, match_unit
        jr      $ra
