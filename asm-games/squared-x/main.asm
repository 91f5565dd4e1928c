# Squared-X: chain words around a square until all twelve of its letters are used. It is played
# on the console, in ANSI colours.
#
# Program arguments: [WORD_LIST [LETTERS_FILE]], by default words.txt and letters.txt in the
# working folder. The word list has a word on each line. The letters file has five lines: the top,
# left, right and bottom sides, then the ideal solution with hyphens between its words.
#
# In MARS, turn on "Assemble all files in directory" and "Initialize Program Counter to
# global 'main' if defined" in the Settings menu.

        .include "game.inc"
        .globl  main

        .eqv    BEST_SCORE      100
        .eqv    MIDDLE_SCORE    75
        .eqv    LAST_WORD_SCORE 50

        .data
default_words:  .asciiz "words.txt"
default_letters:
                .asciiz "letters.txt"
welcome:
        .ascii  "Welcome to Squared-X!\n\n"
        .ascii  "Use all twelve letters in at most five words; the fewer, the better.\n"
        .ascii  "A word has three letters or more, never takes two running from one side,\n"
        .asciiz "and starts with the last letter of the word before it.\n"

        .text
# main($a0 number of arguments, $a1 their addresses)
main:   la      $s0, default_words
        la      $s1, default_letters
        beqz    $a0, main_load
        lw      $s0, 0($a1)
        beq     $a0, 1, main_load
        lw      $s1, 4($a1)
        beq     $a0, 2, main_load
        print("There are too many arguments.\n")
        j       fail_with_usage
main_load:
        move    $a0, $s1
        jal     load_letters
        move    $a0, $s0
        jal     load_dictionary
        print_label(welcome)
        jal     play
        print("The ideal solution is ")
        print_label(ideal_solution)
        print(".\n")
        exit(0)

# play(): takes words until the board is used up or five are played, and announces the result.
play:   enter($s0)
        jal     start_chain
        li      $s0, 0                  # words played
play_word:
        jal     print_board
        lw      $t0, used_letters
        beq     $t0, ALL_LETTERS, play_won
        beq     $s0, MOST_WORDS, play_lost
        addiu   $s0, $s0, 1
        move    $a0, $s0
        jal     ask_word
        move    $a0, $v0
        jal     extend_chain
        j       play_word
play_won:
        move    $a0, $s0
        jal     score_for
        move    $t0, $v0
        print("You used all twelve letters! Score: ")
        print_int($t0)
        print("\n")
        leave($s0)
play_lost:
        print("Five words, and letters are still unused: you lose.\n")
        leave($s0)

# score_for($a0 words played) -> $v0: the score of a finished board.
score_for:
        li      $v0, BEST_SCORE
        lw      $t0, ideal_words
        ble     $a0, $t0, score_known
        li      $v0, LAST_WORD_SCORE
        beq     $a0, MOST_WORDS, score_known
        li      $v0, MIDDLE_SCORE
score_known:
        jr      $ra

# ask_word($a0 its number) -> $v0: a valid word, in capitals. Says what is wrong with any other.
ask_word:
        enter($s0, $s1)
        move    $s0, $a0
word_ask:
        print("Word ")
        print_int($s0)
        print(" of 5")
        lw      $t0, last_letter
        beqz    $t0, word_read
        print(", starting with ")
        print_char($t0)
word_read:
        print(": ")
        jal     read_line
        move    $s1, $v0
        move    $a0, $s1
        jal     capitalise
        move    $a0, $s1
        jal     fault_in_word
        bnez    $v0, word_invalid
        move    $a0, $s1
        jal     fault_in_dictionary
        bnez    $v0, word_invalid
        move    $v0, $s1
        leave($s0, $s1)
word_invalid:
        move    $t0, $v0
        print("That does not count: it ")
        print_string($t0)
        print(".\n")
        j       word_ask
