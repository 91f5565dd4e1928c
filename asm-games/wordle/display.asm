# Shows a marked guess, and what the round's guesses have told about each letter of the alphabet.

        .include "game.inc"
        .globl  print_guess, clear_alphabet, print_alphabet

        .data
openers:        .ascii  "  (["          # by mark
closers:        .ascii  "  )]"
best_marks:     .space  ALPHABET        # the best mark that each letter has had

        .text
# print_guess($a0 guess, $a1 marks): prints it on a line, and notes its marks for print_alphabet.
print_guess:
        move    $t0, $a0
        move    $t1, $a1
        addiu   $t2, $t0, WORD_LENGTH
        print("\n    ")
guess_letter:
        lbu     $t3, 0($t0)
        lbu     $t4, 0($t1)
        lbu     $t5, openers($t4)
        print_char($t5)
        print_char($t3)
        lbu     $t5, closers($t4)
        print_char($t5)
        subi    $t3, $t3, 'A'
        lbu     $t5, best_marks($t3)
        bge     $t5, $t4, guess_step
        sb      $t4, best_marks($t3)
guess_step:
        addiu   $t0, $t0, 1
        addiu   $t1, $t1, 1
        bne     $t0, $t2, guess_letter
        print("\n")
        jr      $ra

# clear_alphabet(): forgets every mark.
clear_alphabet:
        li      $t0, ALPHABET
        li      $t1, UNTRIED
clear_next:
        addiu   $t0, $t0, -1
        sb      $t1, best_marks($t0)
        bnez    $t0, clear_next
        jr      $ra

# print_alphabet(): prints the letters that may still be in the word, and a dot for each other.
print_alphabet:
        print("    Letters left: ")
        li      $t0, 0
alphabet_next:
        addiu   $t1, $t0, 'A'
        lbu     $t2, best_marks($t0)
        bne     $t2, ABSENT, alphabet_print
        li      $t1, '.'
alphabet_print:
        print_char($t1)
        addiu   $t0, $t0, 1
        bne     $t0, ALPHABET, alphabet_next
        print("\n")
        jr      $ra
