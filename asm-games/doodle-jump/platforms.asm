# The platforms: making them, moving them, and what happens when a doodler lands on one.
#
# There is a fixed pool. A platform that scrolls off the bottom is rebuilt above the highest.

        .include "game.inc"
        .globl  reset_platforms, update_platforms, scroll_platforms, try_landing, draw_platforms

# A platform's record.
        .eqv    KIND            0
        .eqv    X               4       # left edge, fixed point
        .eqv    ROW             8
        .eqv    SPEED           12      # sideways, fixed point; 0 unless it is a moving one
        .eqv    AGE             16      # frames since it crumbled or its spring fired
        .eqv    PLATFORM_BYTES  20
        .eqv    POOL_BYTES      200     # ten platforms: at the smallest gap they span 40 rows

# Its kinds, in the order of kind_sprites.
        .eqv    SOLID           0
        .eqv    MOVING          1
        .eqv    CRUMBLING       2
        .eqv    CRUMBLED        3
        .eqv    SPRING          4
        .eqv    SPRUNG          5

        .eqv    SPRITE_RISE     3       # rows of a platform's sprite above its surface
        .eqv    SPRUNG_FRAMES   8
        .eqv    START_COLUMNS   26      # a platform, 7 wide, fits at columns 0 to 25
        .eqv    RIGHTMOST_X     6400    # column 25

# A doodler overlaps a platform at 11 places, counted from the left; 7 of them touch a spring.
        .eqv    OVERLAPS        11
        .eqv    SPRING_FIRST    2
        .eqv    SPRING_LAST     8

# A row of the table of levels.
        .eqv    LEAST_GAP       0
        .eqv    GAP_CHOICES     1
        .eqv    MOVING_ODDS     2
        .eqv    CRUMBLING_ODDS  3
        .eqv    SPRING_ODDS     4
        .eqv    MOVING_SPEED    5
        .eqv    LEVEL_BYTES     6
        .eqv    LAST_LEVEL      6
        .eqv    ROWS_PER_LEVEL  80

        .data
# Every platform can be reached from the one below. No gap is over 10 rows, and a jump stays
# that high until its 25th frame: time enough to glide half way around the screen.
#               gap: least, choices; per cent: moving, crumbling, springs; speed
levels: .byte   4, 3,    8,  8, 12,   30
        .byte   5, 3,   18, 14, 10,   40
        .byte   6, 3,   25, 20, 10,   50
        .byte   6, 4,   32, 24,  8,   60
        .byte   7, 4,   38, 28,  8,   70
        .byte   8, 3,   44, 32,  6,   85
        .byte   9, 2,   50, 38,  6,  100

kind_sprites:
        .word   solid_sprite, moving_sprite, crumbling_sprite, crumbled_sprite
        .word   spring_sprite, sprung_sprite
highest_row:
        .word   0
pool:   .space  POOL_BYTES

        .text
# reset_platforms(): lays out a new game, starting from a solid platform under the doodler.
reset_platforms:
        enter($s0, $s1)
        la      $s0, pool
        addiu   $s1, $s0, POOL_BYTES
        li      $t0, SOLID
        sw      $t0, KIND($s0)
        li      $t0, START_COLUMN
        sll     $t0, $t0, FRACTION_BITS
        sw      $t0, X($s0)
        li      $t0, START_ROW
        sw      $t0, ROW($s0)
        sw      $t0, highest_row
        sw      $zero, SPEED($s0)
        addiu   $s0, $s0, PLATFORM_BYTES
reset_next:
        move    $a0, $s0
        jal     build_platform
        addiu   $s0, $s0, PLATFORM_BYTES
        bne     $s0, $s1, reset_next
        leave($s0, $s1)

# build_platform($a0 platform): makes it a new random one, above all the others.
build_platform:
        enter($s0, $s1)
        move    $s0, $a0
        jal     current_level
        move    $s1, $v0
        lbu     $a1, GAP_CHOICES($s1)
        random_below_a1()
        lbu     $t0, LEAST_GAP($s1)
        addu    $t0, $t0, $a0
        lw      $t1, highest_row
        subu    $t1, $t1, $t0
        sw      $t1, highest_row
        sw      $t1, ROW($s0)
        li      $a1, START_COLUMNS
        random_below_a1()
        sll     $t0, $a0, FRACTION_BITS
        sw      $t0, X($s0)
        move    $a0, $s1
        jal     random_kind
        sw      $v0, KIND($s0)
        sw      $zero, SPEED($s0)
        bne     $v0, MOVING, build_done
        lbu     $t0, MOVING_SPEED($s1)
        sw      $t0, SPEED($s0)
build_done:
        leave($s0, $s1)

# current_level() -> $v0: the row of the table of levels that the score has reached.
current_level:
        lw      $t0, score
        divu    $t0, $t0, ROWS_PER_LEVEL
        ble     $t0, LAST_LEVEL, level_known
        li      $t0, LAST_LEVEL
level_known:
        mul     $t0, $t0, LEVEL_BYTES
        la      $v0, levels($t0)
        jr      $ra

# random_kind($a0 level) -> $v0: a kind of platform, drawn with the level's odds.
random_kind:
        move    $t0, $a0
        li      $a1, 100
        random_below_a1()
        li      $v0, MOVING
        lbu     $t1, MOVING_ODDS($t0)
        subu    $a0, $a0, $t1
        bltz    $a0, kind_drawn
        li      $v0, CRUMBLING
        lbu     $t1, CRUMBLING_ODDS($t0)
        subu    $a0, $a0, $t1
        bltz    $a0, kind_drawn
        li      $v0, SPRING
        lbu     $t1, SPRING_ODDS($t0)
        subu    $a0, $a0, $t1
        bltz    $a0, kind_drawn
        li      $v0, SOLID
kind_drawn:
        jr      $ra

# update_platforms(): slides the moving platforms, and rewinds springs that have fired.
update_platforms:
        la      $t0, pool
        addiu   $t1, $t0, POOL_BYTES
update_next:
        lw      $t2, X($t0)
        lw      $t3, SPEED($t0)
        addu    $t2, $t2, $t3
        bgtu    $t2, RIGHTMOST_X, update_turn   # unsigned, so it catches the left edge too
        sw      $t2, X($t0)
        j       update_age
update_turn:
        negu    $t3, $t3
        sw      $t3, SPEED($t0)
update_age:
        lw      $t2, AGE($t0)
        addiu   $t2, $t2, 1
        sw      $t2, AGE($t0)
        lw      $t3, KIND($t0)
        bne     $t3, SPRUNG, update_step
        blt     $t2, SPRUNG_FRAMES, update_step
        li      $t3, SPRING
        sw      $t3, KIND($t0)
update_step:
        addiu   $t0, $t0, PLATFORM_BYTES
        bne     $t0, $t1, update_next
        jr      $ra

# scroll_platforms($a0 rows): moves them all down, and rebuilds those that leave the screen.
scroll_platforms:
        enter($s0, $s1, $s2)
        move    $s2, $a0
        lw      $t0, highest_row
        addu    $t0, $t0, $s2
        sw      $t0, highest_row
        la      $s0, pool
        addiu   $s1, $s0, POOL_BYTES
scroll_next:
        lw      $t0, ROW($s0)
        addu    $t0, $t0, $s2
        sw      $t0, ROW($s0)
        blt     $t0, ROWS, scroll_step
        move    $a0, $s0
        jal     build_platform
scroll_step:
        addiu   $s0, $s0, PLATFORM_BYTES
        bne     $s0, $s1, scroll_next
        leave($s0, $s1, $s2)

# try_landing($a0 column, $a1 old Y, $a2 new Y) -> $v0 take-off speed or 0, $v1 Y of the platform.
# Looks along the whole drop, so that a fast doodler cannot pass through a platform.
try_landing:
        enter($s0)
        la      $t0, pool
        addiu   $t1, $t0, POOL_BYTES
landing_next:
        lw      $s0, ROW($t0)
        sll     $s0, $s0, FRACTION_BITS
        blt     $s0, $a1, landing_step
        bgt     $s0, $a2, landing_step
        lw      $t2, KIND($t0)
        beq     $t2, CRUMBLED, landing_step
        lw      $t2, X($t0)
        srl     $t2, $t2, FRACTION_BITS
        addiu   $t3, $a0, DOODLER_WIDTH
        addiu   $t3, $t3, -1
        subu    $t3, $t3, $t2           # the doodler's last column, from the platform's first
        andi    $t3, $t3, COLUMN_MASK
        blt     $t3, OVERLAPS, landing_found
landing_step:
        addiu   $t0, $t0, PLATFORM_BYTES
        bne     $t0, $t1, landing_next
        li      $v0, 0
        leave($s0)
landing_found:
        move    $a0, $t0
        move    $a1, $t3
        jal     bounce
        move    $v1, $s0
        leave($s0)

# bounce($a0 platform, $a1 place of overlap) -> $v0 take-off speed: the platform's reaction.
bounce: enter($s0)
        li      $s0, JUMP_SPEED
        la      $t1, jump_sound
        lw      $t0, KIND($a0)
        beq     $t0, CRUMBLING, bounce_crumble
        blt     $t0, SPRING, bounce_sound
        blt     $a1, SPRING_FIRST, bounce_sound
        bgt     $a1, SPRING_LAST, bounce_sound
        li      $s0, SPRING_SPEED
        la      $t1, spring_sound
        li      $t0, SPRUNG
        j       bounce_change
bounce_crumble:
        la      $t1, crumble_sound
        li      $t0, CRUMBLED
bounce_change:
        sw      $t0, KIND($a0)
        sw      $zero, AGE($a0)
bounce_sound:
        move    $a0, $t1
        jal     play_sound
        move    $v0, $s0
        leave($s0)

# draw_platforms(): draws those on the screen. The pieces of a crumbled one drop away.
draw_platforms:
        enter($s0, $s1)
        la      $s0, pool
        addiu   $s1, $s0, POOL_BYTES
draw_next:
        lw      $a1, X($s0)
        srl     $a1, $a1, FRACTION_BITS
        lw      $a2, ROW($s0)
        subi    $a2, $a2, SPRITE_RISE
        lw      $t0, KIND($s0)
        bne     $t0, CRUMBLED, draw_one
        lw      $t1, AGE($s0)
        addu    $a2, $a2, $t1
draw_one:
        sll     $t0, $t0, 2
        lw      $a0, kind_sprites($t0)
        jal     draw_sprite
        addiu   $s0, $s0, PLATFORM_BYTES
        bne     $s0, $s1, draw_next
        leave($s0, $s1)
