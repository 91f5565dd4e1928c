# The screens around a game: title, pause and game over. Each runs until its key is pressed.

        .include "game.inc"
        .globl  show_title, show_pause, show_game_over

        .eqv    PROMPT_ROW      26
        .eqv    BEST_BIT        64      # of the frame count: it swaps score and best score

# The doodler on the title screen hops once in 16 frames, on a platform whose sprite is here.
        .eqv    HOP_FRAMES      16
        .eqv    HOP_MASK        15
        .eqv    STAGE_COLUMN    12
        .eqv    STAGE_ROW       19
        .eqv    HOPPER_COLUMN   14
        .eqv    HOPPER_ROW      17

        .data
best_score:     .word   0
doodle_text:    .asciiz "DOODLE"
jump_text:      .asciiz "JUMP"
press_text:     .asciiz "PRESS S"
paused_text:    .asciiz "PAUSED"
game_text:      .asciiz "GAME"
over_text:      .asciiz "OVER"
best_text:      .asciiz "BEST"

# Draws the string at a label in the middle of a row.
.macro caption(%string, %row, %colour)
        la      $a0, %string
        li      $a1, %row
        li      $a2, %colour
        jal     draw_centred
.end_macro

# Draws the number at a label likewise.
.macro figure(%number, %row, %colour)
        lw      $a0, %number
        jal     format_number
        move    $a0, $v0
        li      $a1, %row
        li      $a2, %colour
        jal     draw_centred
.end_macro

        .text
# show_title()
show_title:
        enter($s0)
        li      $s0, 0                  # frames shown
title_frame:
        jal     draw_sky
        caption(doodle_text, 1, NAVY)
        caption(jump_text, 7, WHITE)
        move    $a0, $s0
        jal     draw_hopper
        caption(press_text, PROMPT_ROW, NAVY)
        jal     finish_frame
        addiu   $s0, $s0, 1
        jal     start_pressed
        beqz    $v0, title_frame
        leave($s0)

# draw_hopper($a0 frame): the title's doodler, at height t * (16 - t) / 16 in frame t of a hop.
draw_hopper:
        enter($s0)
        andi    $s0, $a0, HOP_MASK
        la      $a0, solid_sprite
        li      $a1, STAGE_COLUMN
        li      $a2, STAGE_ROW
        jal     draw_sprite
        li      $t0, HOP_FRAMES
        subu    $t0, $t0, $s0
        mul     $t0, $t0, $s0
        divu    $t0, $t0, HOP_FRAMES
        la      $a0, yellow_right_sprite
        li      $a1, HOPPER_COLUMN
        li      $a2, HOPPER_ROW
        subu    $a2, $a2, $t0
        jal     draw_sprite
        leave($s0)

# show_pause(): dims the game until any key is pressed.
show_pause:
        enter()
        jal     dim_canvas
        caption(paused_text, 13, WHITE)
pause_frame:
        jal     finish_frame
        jal     read_key
        beqz    $v0, pause_frame
        leave()

# show_game_over(): shows this game's score and the best one in turn.
show_game_over:
        enter($s0)
        lw      $t0, score
        lw      $t1, best_score
        ble     $t0, $t1, over_begin
        sw      $t0, best_score
over_begin:
        li      $s0, 0                  # frames shown
over_frame:
        jal     draw_sky
        jal     draw_platforms
        jal     dim_canvas
        andi    $t0, $s0, BEST_BIT
        bnez    $t0, over_best
        caption(game_text, 2, RED)
        caption(over_text, 8, RED)
        figure(score, 17, YELLOW)
        j       over_prompt
over_best:
        caption(best_text, 8, GREEN)
        figure(best_score, 17, GREEN)
over_prompt:
        caption(press_text, PROMPT_ROW, WHITE)
        jal     finish_frame
        addiu   $s0, $s0, 1
        jal     start_pressed
        beqz    $v0, over_frame
        leave($s0)

# start_pressed() -> $v0: 1, with a chime, if the key waiting is s or space; else 0.
start_pressed:
        enter()
        jal     read_key
        beq     $v0, 's', start_chime
        beq     $v0, ' ', start_chime
        li      $v0, 0
        leave()
start_chime:
        la      $a0, start_sound
        jal     play_sound
        li      $v0, 1
        leave()
