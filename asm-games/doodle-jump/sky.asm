# The background: a sky that goes from day to night and back as the score grows.

        .include "game.inc"
        .globl  draw_sky

# The sky is a cycle of eight bands, each 128 rows of climbing.
        .eqv    BAND_SHIFT      7
        .eqv    IN_BAND_MASK    127
        .eqv    BAND_MASK       7

# A band's record.
        .eqv    COLOUR          0
        .eqv    ORNAMENT        4
        .eqv    NEXT_COLOUR     8
        .eqv    RECORD_SHIFT    3

# Ornaments (clouds or stars) hang 8 rows apart and scroll at half speed, so they look far away.
        .eqv    SPACING_SHIFT   3
        .eqv    ORNAMENTS_SEEN  5
        .eqv    SCATTER         13      # columns from one to the next

        .data
bands:  .word   0x7cc8f8, cloud_sprite
        .word   0x2f7fe0, cloud_sprite
        .word   0xc8608a, cloud_sprite
        .word   0x3a2470, stars_sprite
        .word   0x0a0c2c, stars_sprite
        .word   0x0c2850, stars_sprite
        .word   0x5a4898, cloud_sprite
        .word   0xf0987a, cloud_sprite
        .word   0x7cc8f8                # the first colour again, for the last band to fade into

        .text
# draw_sky(): paints the whole canvas.
draw_sky:
        enter($s0, $s1)
        li      $s0, ROWS
        lw      $s1, score              # the altitude of the bottom row
sky_row:
        addiu   $s0, $s0, -1
        move    $a0, $s1
        jal     sky_colour
        move    $a0, $s0
        move    $a1, $v0
        jal     fill_row
        addiu   $s1, $s1, 2             # twice the true rate makes the gradient easy to see
        bnez    $s0, sky_row
        jal     draw_ornaments
        leave($s0, $s1)

# band_at($a0 altitude) -> $v0: its band's record.
band_at:
        srl     $t0, $a0, BAND_SHIFT
        andi    $t0, $t0, BAND_MASK
        sll     $t0, $t0, RECORD_SHIFT
        la      $v0, bands($t0)
        jr      $ra

# sky_colour($a0 altitude) -> $v0: its band's colour, faded towards the next band's.
sky_colour:
        enter($s0)
        andi    $s0, $a0, IN_BAND_MASK
        jal     band_at
        move    $t0, $v0
        addiu   $t1, $t0, 3             # a colour's three bytes, from red down to blue
        li      $v0, 0
fade_channel:
        addiu   $t1, $t1, -1
        lbu     $t2, COLOUR($t1)
        lbu     $t3, NEXT_COLOUR($t1)
        subu    $t3, $t3, $t2
        mul     $t3, $t3, $s0
        sra     $t3, $t3, BAND_SHIFT
        addu    $t2, $t2, $t3
        sll     $v0, $v0, 8
        or      $v0, $v0, $t2
        bne     $t1, $t0, fade_channel
        leave($s0)

# draw_ornaments(): draws those in view. They are numbered from the ground up.
draw_ornaments:
        enter($s0, $s1, $s2)
        lw      $s2, score
        srl     $s2, $s2, 1             # how far they have scrolled
        srl     $s0, $s2, SPACING_SHIFT
        addiu   $s1, $s0, ORNAMENTS_SEEN
ornament_next:
        addiu   $s0, $s0, 1
        sll     $a0, $s0, SPACING_SHIFT
        sll     $a0, $a0, 1
        jal     band_at
        lw      $a0, ORNAMENT($v0)
        mul     $a1, $s0, SCATTER
        sll     $t0, $s0, SPACING_SHIFT
        subu    $a2, $s2, $t0
        addiu   $a2, $a2, ROWS
        jal     draw_sprite
        bne     $s0, $s1, ornament_next
        leave($s0, $s1, $s2)
