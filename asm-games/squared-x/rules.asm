# The board and the chain of words on it, and the rules that a word must keep.
# A fault is the address of a phrase that names the rule broken, or 0 if there is none.

        .include "game.inc"
        .globl  board, used_letters, last_letter
        .globl  place_letter, start_chain, fault_in_word, extend_chain

        .data
used_letters:   .word   0
last_letter:    .word   0               # of the latest word; 0 before the first
board:          .space  BOARD_LETTERS   # the letter at each place
sides:          .space  256             # by character: its side from 1 to 4, or 0 if it has none
places:         .space  256             # by character: its place

off_board:      .asciiz "has a character that is not on the board"
same_side:      .asciiz "takes two letters running from one side"
too_short:      .asciiz "has fewer than three letters"
wrong_start:    .asciiz "does not start with the last letter of the word before"

        .text
# place_letter($a0 capital, $a1 place) -> $v0: 1, or 0 if the letter is on the board already.
place_letter:
        lbu     $t0, sides($a0)
        seq     $v0, $t0, $zero
        sb      $a0, board($a1)
        sb      $a1, places($a0)
        divu    $t0, $a1, PER_SIDE
        addiu   $t0, $t0, 1
        sb      $t0, sides($a0)
        jr      $ra

# start_chain(): forgets the words played.
start_chain:
        sw      $zero, used_letters
        sw      $zero, last_letter
        jr      $ra

# fault_in_word($a0 word in capitals) -> $v0 fault: checks it as the next word of the chain.
fault_in_word:
        move    $t0, $a0
        li      $t1, 0                  # the side of the letter before
fault_letter:
        lbu     $t2, 0($t0)
        beqz    $t2, fault_length
        lbu     $t2, sides($t2)
        la      $v0, off_board
        beqz    $t2, fault_known
        la      $v0, same_side
        beq     $t2, $t1, fault_known
        move    $t1, $t2
        addiu   $t0, $t0, 1
        j       fault_letter
fault_length:
        subu    $t0, $t0, $a0
        la      $v0, too_short
        blt     $t0, SHORTEST_WORD, fault_known
        li      $v0, 0
        lw      $t0, last_letter
        beqz    $t0, fault_known
        lbu     $t1, 0($a0)
        beq     $t0, $t1, fault_known
        la      $v0, wrong_start
fault_known:
        jr      $ra

# extend_chain($a0 word without a fault): plays it.
extend_chain:
        lw      $t0, used_letters
        lbu     $t1, 0($a0)
extend_letter:
        sw      $t1, last_letter
        lbu     $t2, places($t1)
        li      $t3, 1
        sllv    $t3, $t3, $t2
        or      $t0, $t0, $t3
        addiu   $a0, $a0, 1
        lbu     $t1, 0($a0)
        bnez    $t1, extend_letter
        sw      $t0, used_letters
        jr      $ra
