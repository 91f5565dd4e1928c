# Matchsticks: take one to three matches in turn with the computer. Whoever leaves exactly one
# wins, and leaving none is a draw. Answer on the console; the display shows the matches left.
#
# Bitmap Display Configuration:
# - Unit width in pixels: 8
# - Unit height in pixels: 8
# - Display width in pixels: 512
# - Display height in pixels: 256
# - Base Address for Display: 0x10008000 ($gp)
#
# In MARS, turn on "Assemble all files in directory" and "Initialize Program Counter to
# global 'main' if defined" in the Settings menu.

        .include "game.inc"
        .globl  main

        .data
again_question: .asciiz "Play again (y/n) ?\n"
win_text:       .asciiz ", YOU WIN!\n"
lose_text:      .asciiz ", YOU LOSE!\n"

        .text
main:   jal     ask_name
        jal     ask_pile
        move    $s0, $v0
next_game:
        print("Player 1 is ")
        jal     print_name
        print("\nMatchsticks: ")
        print_int($s0)
        print("\n")
        move    $a0, $s0
        jal     play
        la      $a0, again_question
        jal     ask_yes_no
        bnez    $v0, next_game
        print("Game Over\n")
        exit(0)

# play($a0 matches): plays one game, the player first, and announces the result.
play:   enter($s0, $s1)
        move    $s0, $a0
        jal     show_matches
play_turns:
        move    $a0, $s0
        jal     ask_move
        subu    $s0, $s0, $v0
        move    $a0, $s0
        jal     show_matches
        la      $s1, win_text           # the verdict if this move has left one
        ble     $s0, 1, play_over

        move    $a0, $s0
        jal     computer_move
        subu    $s0, $s0, $v0
        move    $a0, $s0
        jal     show_matches
        la      $s1, lose_text
        bgt     $s0, 1, play_turns
play_over:
        beqz    $s0, play_drawn
        jal     address_player
        print_string($s1)
        leave($s0, $s1)
play_drawn:
        print("It's a draw!\n")
        leave($s0, $s1)

# computer_move($a0 matches left) -> $v0: how many it takes, a random legal number.
computer_move:
        move    $a1, $a0
        ble     $a1, MOST_TAKEN, computer_choose
        li      $a1, MOST_TAKEN
computer_choose:
        random_below_a1()
        addiu   $t0, $a0, 1
        print("Computer Player's turn\nComputer Player removes ")
        print_int($t0)
        print("\n")
        move    $v0, $t0
        jr      $ra
