# Everything that the game shows: the board, the markers and the moves.

        .include "game.inc"
        .globl  print_board, print_opening, print_move, print_effort

        .data
border:         .asciiz "+------+------+------+------+------+------+\n"
openers:        .ascii  " [   <"        # by owner
closers:        .ascii  " ]   >"

        .text
# print_board(): prints the cells, and below them the markers on their factors.
print_board:
        enter($s0)
        print("\n")
        print_label(border)
        li      $s0, 0
board_cell:
        move    $a0, $s0
        jal     print_cell
        addiu   $s0, $s0, 1
        remu    $t0, $s0, SIDE
        bnez    $t0, board_cell
        print("|\n")
        print_label(border)
        bne     $s0, CELLS, board_cell
        li      $a0, 0
        jal     print_marker
        li      $a0, 1
        jal     print_marker
        print("\n")
        leave($s0)

# print_cell($a0 cell): its left wall, and its product in its owner's brackets.
print_cell:
        lbu     $t0, owners($a0)
        lbu     $t1, products($a0)
        print("| ")
        bge     $t1, 10, cell_padded
        print(" ")
cell_padded:
        lbu     $t2, openers($t0)
        print_char($t2)
        print_int($t1)
        lbu     $t2, closers($t0)
        print_char($t2)
        print(" ")
        jr      $ra

# print_marker($a0 marker): a line of the factors, with the one that it is on in parentheses.
print_marker:
        sll     $t0, $a0, 2
        lw      $t0, markers($t0)
        addiu   $t1, $a0, 1
        print("Marker ")
        print_int($t1)
        print(":    ")
        li      $t1, 1
marker_factor:
        li      $t2, ' '
        li      $t3, ' '
        bne     $t1, $t0, marker_print
        li      $t2, '('
        li      $t3, ')'
marker_print:
        print_char($t2)
        print_int($t1)
        print_char($t3)
        addiu   $t1, $t1, 1
        ble     $t1, LARGEST_FACTOR, marker_factor
        print("\n")
        jr      $ra

# print_opening(): says where the first marker is.
print_opening:
        lw      $t0, markers
        print("\nThe computer puts marker 1 on ")
        print_int($t0)
        print(".\n")
        jr      $ra

# print_move($a0 marker, $a1 factor): announces a move that is about to be made.
print_move:
        enter($s0, $s1, $s2)
        addiu   $s0, $a0, 1
        move    $s1, $a1
        jal     cell_of_move
        lbu     $s2, products($v0)
        lw      $t0, turn
        beq     $t0, COMPUTER, move_by_computer
        print("\nYou claim ")
        j       move_details
move_by_computer:
        print("The computer claims ")
move_details:
        print_int($s2)
        print(" with marker ")
        print_int($s0)
        print(" on ")
        print_int($s1)
        print(".\n")
        leave($s0, $s1, $s2)

# print_effort($a0 depth, $a1 positions): says how hard the computer thought.
print_effort:
        move    $t0, $a0
        print("(Search depth: ")
        print_int($t0)
        print(", positions: ")
        print_int($a1)
        print(")\n")
        jr      $ra
