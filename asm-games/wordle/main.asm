# Wordle: find the five-letter word in five guesses. It is played on the console.
#
# In MARS, turn on "Assemble all files in directory" and "Initialize Program Counter to
# global 'main' if defined" in the Settings menu.

        .data
debug:  .word   0                       # 1 prints the secret when it is drawn

        .include "game.inc"
        .globl  main

        .eqv    MENU_PLAY       1
        .eqv    MENU_QUIT       2

        .data
welcome:
        .ascii  "Welcome to Wordle!\n\n"
        .ascii  "Find my five-letter word in five guesses. I mark each letter that you try:\n"
        .ascii  "  [A]  is in the right place\n"
        .ascii  "  (A)  is in the word, but elsewhere\n"
        .ascii  "   A   is not in the word\n"
        .asciiz "A repeated letter is marked only as often as the word holds it.\n"
marks:  .space  WORD_LENGTH

        .text
main:   print_label(welcome)
menu:   print("\n(1) Play\n(2) Quit\nYour choice: ")
        jal     read_number
        beqz    $v1, menu
        beq     $v0, MENU_QUIT, quit
        beq     $v0, MENU_PLAY, start_round
        print("Please choose 1 or 2.\n")
        j       menu
start_round:
        jal     play_round
        j       menu
quit:   print("Thanks for playing!\n")
        exit(0)

# play_round(): draws a secret and takes guesses until one is right or none is left.
play_round:
        enter($s0, $s1, $s2, $s3)
        jal     draw_secret
        move    $s0, $v0
        jal     clear_alphabet
        li      $s1, 1                  # the number of this guess
round_guess:
        move    $a0, $s1
        jal     ask_guess
        move    $s2, $v0
        move    $a0, $s2
        move    $a1, $s0
        la      $a2, marks
        jal     mark_guess
        move    $s3, $v0
        move    $a0, $s2
        la      $a1, marks
        jal     print_guess
        beq     $s3, WORD_LENGTH, round_won
        beq     $s1, GUESSES, round_lost
        jal     print_alphabet
        addiu   $s1, $s1, 1
        j       round_guess
round_won:
        print("\nYou win! You found it with guess ")
        print_int($s1)
        j       round_done
round_lost:
        print("\nYou lose. The word was ")
        print_string($s0)
round_done:
        print(".\n")
        leave($s0, $s1, $s2, $s3)

# draw_secret() -> $v0: a random word, which debug mode also prints.
draw_secret:
        enter($s0)
        jal     random_word
        move    $s0, $v0
        lw      $t0, debug
        beqz    $t0, secret_drawn
        print("Debug: the secret is ")
        print_string($s0)
        print(".\n")
secret_drawn:
        move    $v0, $s0
        leave($s0)

# ask_guess($a0 its number) -> $v0: five capitals. Asks again until it gets five letters.
ask_guess:
        enter($s0, $s1)
        move    $s0, $a0
guess_ask:
        print("\nGuess ")
        print_int($s0)
        print(" of 5: ")
        jal     read_line
        move    $s1, $v0
        bne     $v1, WORD_LENGTH, guess_wrong_length
        move    $a0, $s1
        jal     capitalise
        beqz    $v0, guess_not_letters
        move    $v0, $s1
        leave($s0, $s1)
guess_wrong_length:
        print("A guess must be exactly five letters long.\n")
        j       guess_ask
guess_not_letters:
        print("A guess may hold only the letters A to Z.\n")
        j       guess_ask
