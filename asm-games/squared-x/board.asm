# Draws the board with ANSI colours: on black, used letters in cyan and the others in white.

        .include "game.inc"
        .globl  print_board

        .eqv    ESCAPE          27

        .data
# The letters a to l stand for the board's twelve places.
picture:
        .ascii  "                       \n"
        .ascii  "       a   b   c       \n"
        .ascii  "    +-------------+    \n"
        .ascii  "  d |             | g  \n"
        .ascii  "    |             |    \n"
        .ascii  "  e |             | h  \n"
        .ascii  "    |             |    \n"
        .ascii  "  f |             | i  \n"
        .ascii  "    +-------------+    \n"
        .ascii  "       j   k   l       \n"
        .asciiz "                       \n"

# MARS has no way to write the escape character inside a string.
white:  .byte   ESCAPE
        .asciiz "[37;40m"
cyan:   .byte   ESCAPE
        .asciiz "[36;40m"
plain:  .byte   ESCAPE
        .asciiz "[0m"

        .text
# print_board()
print_board:
        enter($s0)
        print("\n")
        la      $s0, picture
board_line:
        print_label(white)
board_character:
        lbu     $t0, 0($s0)
        addiu   $s0, $s0, 1
        beq     $t0, '\n', board_line_end
        subi    $a0, $t0, 'a'
        bltu    $a0, BOARD_LETTERS, board_letter
        print_char($t0)
        j       board_character
board_letter:
        jal     print_letter
        j       board_character
board_line_end:
        print_label(plain)              # or the black would run on to the edge of the terminal
        print("\n")
        lbu     $t0, 0($s0)
        bnez    $t0, board_line
        print("\n")
        leave($s0)

# print_letter($a0 place): prints its letter, in cyan if it has been used.
print_letter:
        lbu     $t0, board($a0)
        lw      $t1, used_letters
        srlv    $t1, $t1, $a0
        andi    $t1, $t1, 1
        bnez    $t1, letter_used
        print_char($t0)
        jr      $ra
letter_used:
        print_label(cyan)
        print_char($t0)
        print_label(white)
        jr      $ra
