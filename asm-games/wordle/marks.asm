# The rule of the game: which mark each letter of a guess gets.

        .include "game.inc"
        .globl  mark_guess

        .data
spare:  .space  WORD_LENGTH             # the secret's letters that have not yet earned a mark

        .text
# mark_guess($a0 guess, $a1 secret, $a2 marks to fill) -> $v0: how many letters are in place.
#
# Each letter of the secret earns one mark at most, and those in place go first. So against
# THOSE, the guess GEESE gets nothing for its first two Es: the last one has used up the only E.
mark_guess:
        li      $v0, 0
        li      $t0, 0                  # the position in the guess
place_next:
        addu    $t1, $a0, $t0
        lbu     $t1, 0($t1)
        addu    $t2, $a1, $t0
        lbu     $t2, 0($t2)
        li      $t3, ABSENT
        bne     $t1, $t2, place_record
        li      $t3, IN_PLACE
        li      $t2, 0                  # used up
        addiu   $v0, $v0, 1
place_record:
        sb      $t2, spare($t0)
        addu    $t4, $a2, $t0
        sb      $t3, 0($t4)
        addiu   $t0, $t0, 1
        bne     $t0, WORD_LENGTH, place_next

        li      $t0, 0
elsewhere_next:
        addu    $t4, $a2, $t0
        lbu     $t3, 0($t4)
        beq     $t3, IN_PLACE, elsewhere_step
        addu    $t1, $a0, $t0
        lbu     $t1, 0($t1)
        li      $t5, 0                  # the position in the secret
spare_next:
        lbu     $t2, spare($t5)
        beq     $t1, $t2, spare_found
        addiu   $t5, $t5, 1
        bne     $t5, WORD_LENGTH, spare_next
        j       elsewhere_step
spare_found:
        sb      $zero, spare($t5)
        li      $t3, ELSEWHERE
        sb      $t3, 0($t4)
elsewhere_step:
        addiu   $t0, $t0, 1
        bne     $t0, WORD_LENGTH, elsewhere_next
        jr      $ra
