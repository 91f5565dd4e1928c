# Doodle Jump: bounce from platform to platform, and do not touch the bottom.
#
# Bitmap Display Configuration:
# - Unit width in pixels: 8
# - Unit height in pixels: 8
# - Display width in pixels: 256
# - Display height in pixels: 256
# - Base Address for Display: 0x10008000 ($gp)
#
# Keys (in MARS, type them into the Keyboard and Display MMIO Simulator):
#   s or space   start, and restart
#   j, k         left, right; the edges wrap around
#   d, f         left, right for a second doodler, who joins at the first press
#   p            pause
#   q            quit
#
# Features: start and game-over screens, score and best score, moving platforms (white),
# crumbling ones (brown, good for one bounce), springs, difficulty that rises with the score,
# a sky that turns from day to night, and sound effects. With two doodlers the view follows
# the higher one, and the game lasts until both have touched the bottom.
#
# In MARS, turn on "Assemble all files in directory" and "Initialize Program Counter to
# global 'main' if defined" in the Settings menu.

        .include "game.inc"
        .globl  main, score

        .data
score:  .word   0                       # rows climbed in this game

        .text
main:   jal     show_title
next_game:
        jal     play
        jal     show_game_over
        j       next_game

# play(): runs one game, a frame at a time, until no doodler is left.
play:   enter()
        sw      $zero, score
        jal     reset_platforms
        jal     reset_doodlers
play_frame:
        jal     handle_keys
        jal     update_platforms
        jal     update_doodlers
        jal     follow_leader

        jal     draw_sky
        jal     draw_platforms
        jal     draw_doodlers
        jal     draw_score
        jal     finish_frame

        jal     leading_doodler
        bnez    $v0, play_frame
        leave()

# handle_keys(): acts on every key typed since the last frame.
handle_keys:
        enter()
next_key:
        jal     read_key
        beqz    $v0, keys_done
        beq     $v0, 'p', pause_key
        move    $a0, $v0
        jal     steer_doodlers
        j       next_key
pause_key:
        jal     show_pause
keys_done:
        leave()

# follow_leader(): scrolls the view so that no doodler leaves the top, and scores the climb.
follow_leader:
        enter($s0)
        jal     scroll_doodlers
        move    $s0, $v0
        move    $a0, $s0
        jal     scroll_platforms
        lw      $t0, score
        addu    $t0, $t0, $s0
        sw      $t0, score
        leave($s0)

# draw_score(): puts the score in the top left corner.
draw_score:
        enter()
        lw      $a0, score
        jal     format_number
        move    $a0, $v0
        li      $a1, 1
        li      $a2, 1
        li      $a3, WHITE
        jal     draw_text
        leave()
