# Opening the game's two files, and giving up when one is missing or malformed.

        .include "game.inc"
        .globl  open_lines, close_lines, fail_in_file, fail_with_usage

        .eqv    FOR_READING     0
        .eqv    CONSOLE         0

        .data
path:           .word   0               # of the open file
descriptor:     .word   0
usage:  .ascii  "Name the word list and the letters file as program arguments:\n"
        .ascii  "    marsc run asm-games/squared-x -- WORD_LIST LETTERS_FILE\n"
        .ascii  "    java -jar Mars4_5.jar p sm main.asm pa WORD_LIST LETTERS_FILE\n"
        .asciiz "Otherwise words.txt and letters.txt are looked for in the working folder.\n"

        .text
# open_lines($a0 path): makes next_line read that file.
open_lines:
        enter()
        sw      $a0, path
        li      $a1, FOR_READING
        service(SYS_OPEN)
        bltz    $v0, open_failed
        sw      $v0, descriptor
        move    $a0, $v0
        jal     read_lines_from
        leave()
open_failed:
        print("Cannot open ")
        lw      $t0, path
        print_string($t0)
        print(".\n")
        j       fail_with_usage

# close_lines(): closes the file, and makes next_line read the console again.
close_lines:
        enter()
        lw      $a0, descriptor
        service(SYS_CLOSE)
        li      $a0, CONSOLE
        jal     read_lines_from
        leave()

# fail_in_file($a0 complaint, $a1 its second half): about the open file. Does not return.
fail_in_file:
        move    $t1, $a0
        lw      $t0, path
        print_string($t0)
        print(": ")
        print_string($t1)
        print_string($a1)
        print(".\n")
        exit(1)

# fail_with_usage(): says how to name the files. Does not return.
fail_with_usage:
        print_label(usage)
        exit(1)
