# The two doodlers: steering, gravity, bouncing and falling out of the game.

        .include "game.inc"
        .globl  reset_doodlers, steer_doodlers, update_doodlers, scroll_doodlers
        .globl  leading_doodler, draw_doodlers

# A doodler's record.
        .eqv    STATE           0
        .eqv    X               4       # left edge, fixed point
        .eqv    Y               8       # soles of the feet, fixed point, growing downward
        .eqv    SPEED_X         12
        .eqv    SPEED_Y         16
        .eqv    LOOK            20      # the sprite to draw: one of the next two
        .eqv    LOOK_LEFT       24
        .eqv    LOOK_RIGHT      28

# Its states.
        .eqv    WAITING         0
        .eqv    PLAYING         1
        .eqv    FALLEN          2

# MARS reports key presses but no releases, so a press is a push that friction wears off.
        .eqv    PUSH_LEFT       -200
        .eqv    PUSH_RIGHT      200
        .eqv    FRICTION        20      # divides the push evenly, so that it ends at 0

        .eqv    X_MASK          0x1fff  # wraps X at 32 columns
        .eqv    SCROLL_ROW      14      # feet above this row scroll the view

        .data
first:  .word   WAITING, 0, 0, 0, 0, 0, yellow_left_sprite, yellow_right_sprite
second: .word   WAITING, 0, 0, 0, 0, 0, pink_left_sprite, pink_right_sprite

        .text
# reset_doodlers(): stands the first doodler on the first platform; the second waits to join.
reset_doodlers:
        la      $t0, second
        li      $t1, WAITING
        sw      $t1, STATE($t0)
        la      $t0, first
        li      $t1, PLAYING
        sw      $t1, STATE($t0)
        li      $t1, START_COLUMN
        addiu   $t1, $t1, 1
        sll     $t1, $t1, FRACTION_BITS
        sw      $t1, X($t0)
        li      $t1, START_ROW
        sll     $t1, $t1, FRACTION_BITS
        sw      $t1, Y($t0)
        sw      $zero, SPEED_X($t0)
        sw      $zero, SPEED_Y($t0)
        lw      $t1, LOOK_RIGHT($t0)
        sw      $t1, LOOK($t0)
        jr      $ra

# steer_doodlers($a0 key): pushes the doodler that the key belongs to, if any.
steer_doodlers:
        la      $t0, first
        beq     $a0, 'j', steer_left
        beq     $a0, 'k', steer_right
        la      $t0, second
        beq     $a0, 'd', steer_left
        beq     $a0, 'f', steer_right
        jr      $ra
steer_left:
        li      $t1, PUSH_LEFT
        lw      $t2, LOOK_LEFT($t0)
        j       steer_push
steer_right:
        li      $t1, PUSH_RIGHT
        lw      $t2, LOOK_RIGHT($t0)
steer_push:
        sw      $t1, SPEED_X($t0)
        sw      $t2, LOOK($t0)
        lw      $t1, STATE($t0)
        bne     $t1, WAITING, steer_done
        la      $t2, first              # the second doodler joins by splitting off the first
        lw      $t1, X($t2)
        sw      $t1, X($t0)
        lw      $t1, Y($t2)
        sw      $t1, Y($t0)
        lw      $t1, SPEED_Y($t2)
        sw      $t1, SPEED_Y($t0)
        li      $t1, PLAYING
        sw      $t1, STATE($t0)
steer_done:
        jr      $ra

# update_doodlers(): advances both doodlers by a frame.
update_doodlers:
        enter()
        la      $a0, first
        jal     update_doodler
        la      $a0, second
        jal     update_doodler
        leave()

# update_doodler($a0 doodler): advances it by a frame, if it is playing.
update_doodler:
        enter($s0)
        move    $s0, $a0
        lw      $t0, STATE($s0)
        bne     $t0, PLAYING, update_done
        jal     glide
        move    $a0, $s0
        jal     fall
        lw      $t0, Y($s0)
        sra     $t0, $t0, FRACTION_BITS
        blt     $t0, ROWS, update_done
        li      $t0, FALLEN
        sw      $t0, STATE($s0)
        la      $a0, fall_sound
        jal     play_sound
update_done:
        leave($s0)

# glide($a0 doodler): moves it sideways, around the edges, and slows it.
glide:  lw      $t0, X($a0)
        lw      $t1, SPEED_X($a0)
        addu    $t0, $t0, $t1
        andi    $t0, $t0, X_MASK
        sw      $t0, X($a0)
        beqz    $t1, glide_done
        li      $t2, FRICTION
        bgtz    $t1, glide_slow
        negu    $t2, $t2
glide_slow:
        subu    $t1, $t1, $t2
        sw      $t1, SPEED_X($a0)
glide_done:
        jr      $ra

# fall($a0 doodler): applies gravity, and bounces it off any platform that its feet meet.
fall:   enter($s0)
        move    $s0, $a0
        lw      $t0, SPEED_Y($s0)
        addiu   $t0, $t0, GRAVITY
        sw      $t0, SPEED_Y($s0)
        lw      $a1, Y($s0)
        addu    $a2, $a1, $t0
        sw      $a2, Y($s0)
        blez    $t0, fall_done          # on the way up it passes through platforms
        lw      $a0, X($s0)
        srl     $a0, $a0, FRACTION_BITS
        jal     try_landing
        beqz    $v0, fall_done
        negu    $v0, $v0
        sw      $v0, SPEED_Y($s0)
        sw      $v1, Y($s0)
fall_done:
        leave($s0)

# leading_doodler() -> $v0: the highest doodler still playing, or 0 if the game is over.
leading_doodler:
        la      $v0, first
        la      $t0, second
        lw      $t1, STATE($v0)
        lw      $t2, STATE($t0)
        beq     $t2, PLAYING, second_plays
        beq     $t1, PLAYING, leader_found
        li      $v0, 0
        jr      $ra
second_plays:
        bne     $t1, PLAYING, second_leads
        lw      $t1, Y($v0)
        lw      $t2, Y($t0)
        ble     $t1, $t2, leader_found
second_leads:
        move    $v0, $t0
leader_found:
        jr      $ra

# scroll_doodlers() -> $v0 rows: moves both down until the leader is not above SCROLL_ROW.
scroll_doodlers:
        enter()
        jal     leading_doodler
        beqz    $v0, scroll_done
        lw      $t0, Y($v0)
        sra     $t0, $t0, FRACTION_BITS
        li      $v0, 0
        li      $t1, SCROLL_ROW
        bge     $t0, $t1, scroll_done
        subu    $v0, $t1, $t0
        sll     $t2, $v0, FRACTION_BITS
        la      $t0, first
        lw      $t1, Y($t0)
        addu    $t1, $t1, $t2
        sw      $t1, Y($t0)
        la      $t0, second
        lw      $t1, Y($t0)
        addu    $t1, $t1, $t2
        sw      $t1, Y($t0)
scroll_done:
        leave()

# draw_doodlers(): draws those that are playing, the first one in front.
draw_doodlers:
        enter()
        la      $a0, second
        jal     draw_doodler
        la      $a0, first
        jal     draw_doodler
        leave()

# draw_doodler($a0 doodler): draws it if it is playing.
draw_doodler:
        enter()
        lw      $t0, STATE($a0)
        bne     $t0, PLAYING, draw_done
        lw      $a1, X($a0)
        srl     $a1, $a1, FRACTION_BITS
        lw      $a2, Y($a0)
        sra     $a2, $a2, FRACTION_BITS
        subi    $a2, $a2, DOODLER_HEIGHT
        lw      $a0, LOOK($a0)
        jal     draw_sprite
draw_done:
        leave()
