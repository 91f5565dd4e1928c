# Multiplication: claim four products in a row before the computer does. It is played on the
# console. Level 5 searches so deep that MARS needs many minutes for a move; compile it first.
#
# In MARS, turn on "Assemble all files in directory" and "Initialize Program Counter to
# global 'main' if defined" in the Settings menu.

        .include "game.inc"
        .globl  main

        .data
welcome:
        .ascii  "Welcome to Multiplication!\n\n"
        .ascii  "Two markers sit on the factors 1 to 9. Shift one of them, and you claim the\n"
        .ascii  "cell of their product. Four cells in a row win: across, down or diagonally.\n"
        .asciiz "Your cells are shown as [n], and the computer's as <n>.\n\n"
again_question:
        .asciiz "Play again (y/n)? "

        .text
main:   print_label(welcome)
        jal     prepare_rules
        jal     ask_level
        move    $s0, $v0
next_game:
        move    $a0, $s0
        jal     play
        la      $a0, again_question
        jal     ask_yes_no
        bnez    $v0, next_game
        print("Thanks for playing!\n")
        exit(0)

# play($a0 level): plays one game and announces the result.
play:   enter($s0)
        move    $s0, $a0
        jal     opening_factor
        move    $a0, $v0
        jal     new_game
        jal     print_opening
play_turn:
        jal     can_move
        beqz    $v0, play_drawn
        move    $a0, $s0
        jal     take_turn
        beqz    $v0, play_turn
        jal     print_board
        lw      $t0, turn               # by now the loser's
        beq     $t0, PLAYER, play_lost
        print("Four in a row: you win!\n")
        leave($s0)
play_lost:
        print("Four in a row: the computer wins.\n")
        leave($s0)
play_drawn:
        jal     print_board
        print("No legal move is left: it is a draw.\n")
        leave($s0)

# take_turn($a0 level) -> $v0: the side to move makes its move; 1 if that wins, else 0.
take_turn:
        enter($s0, $s1)
        lw      $t0, turn
        beq     $t0, COMPUTER, turn_computer
        jal     print_board
        jal     ask_move
        j       turn_chosen
turn_computer:
        jal     choose_move
turn_chosen:
        move    $s0, $v0
        move    $s1, $v1
        move    $a0, $s0
        move    $a1, $s1
        jal     print_move
        move    $a0, $s0
        move    $a1, $s1
        jal     make_move
        jal     last_move_won
        leave($s0, $s1)
