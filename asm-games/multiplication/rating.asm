# How good a position or a move looks without searching. The balance is what all the lines are
# worth to a side, and a move's gain is how much it raises the mover's balance.

        .include "game.inc"
        .globl  computer_balance, rate_moves

        .data
# What a line is worth to the computer, by its tally. One that both sides are in is worth nothing.
# Only a fourth cell can take a gain up to WINNING_GAIN: 11 lines of 13 make just 143.
#                 the player has 0      1    2    3     4
worths: .word                    0,    -1,  -4, -13, -1000      # the computer has 0
        .word                    1,     0,   0,   0,     0      # 1
        .word                    4,     0,   0,   0,     0      # 2
        .word                    13,    0,   0,   0,     0      # 3
        .word                    1000                           # 4

        .text
# computer_balance() -> $v0
computer_balance:
        li      $v0, 0
        li      $t0, LINES
balance_line:
        addiu   $t0, $t0, -1
        lbu     $t1, tallies($t0)
        sll     $t1, $t1, 2
        lw      $t1, worths($t1)
        addu    $v0, $v0, $t1
        bnez    $t0, balance_line
        jr      $ra

# rate_moves($a0 list, $a1 its end): fills in each move's gain. The list must not be empty.
rate_moves:
        la      $t8, worths
        lw      $t9, turn
        sll     $t9, $t9, 2             # how far along the table a cell for the mover leads
rate_move:
        lbu     $t0, MOVE_CELL($a0)
        sll     $t0, $t0, LIST_SHIFT
        la      $t0, cell_lines($t0)
        lw      $t1, 0($t0)
        li      $t2, 0                  # the change in worth
rate_line:
        lbu     $t3, 0($t1)
        sll     $t3, $t3, 2
        addu    $t3, $t3, $t8
        lw      $t4, 0($t3)
        subu    $t2, $t2, $t4
        addu    $t3, $t3, $t9
        lw      $t4, 0($t3)
        addu    $t2, $t2, $t4
        addiu   $t0, $t0, 4
        lw      $t1, 0($t0)
        bnez    $t1, rate_line
        abs     $t2, $t2                # a move never harms the mover's own lines
        blt     $t2, WINNING_GAIN, rate_store
        li      $t2, WINNING_GAIN
rate_store:
        sb      $t2, MOVE_GAIN($a0)
        addiu   $a0, $a0, MOVE_BYTES
        bne     $a0, $a1, rate_move
        jr      $ra
