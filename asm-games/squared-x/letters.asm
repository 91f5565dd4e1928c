# Reads the letters file: four sides, then an ideal solution that must really solve the board.

        .include "game.inc"
        .globl  load_letters, ideal_solution, ideal_words

        .data
ideal_words:    .word   0
side_names:     .word   top_name, left_name, right_name, bottom_name
ideal_solution: .space  LINE_BYTES

top_name:       .asciiz "line 1, the top side, "
left_name:      .asciiz "line 2, the left side, "
right_name:     .asciiz "line 3, the right side, "
bottom_name:    .asciiz "line 4, the bottom side, "
ideal_name:     .asciiz "line 5, the ideal solution, "
ideal_word_name:
                .asciiz "a word of the ideal solution "
missing:        .asciiz "is missing"
not_three:      .asciiz "must be three letters"
repeated:       .asciiz "repeats a letter of the board"
too_many_words: .asciiz "has more than five words"
incomplete:     .asciiz "does not use all twelve letters"
not_last:       .asciiz "must be the last line"

        .text
# load_letters($a0 path)
load_letters:
        enter($s0)
        jal     open_lines
        li      $s0, 0
letters_side:
        move    $a0, $s0
        jal     read_side
        addiu   $s0, $s0, 1
        bne     $s0, SIDES, letters_side
        jal     read_ideal
letters_rest:                           # only blank lines may follow
        jal     next_line
        beqz    $v0, letters_done
        beqz    $v1, letters_rest
        la      $a0, ideal_name
        la      $a1, not_last
        j       fail_in_file
letters_done:
        jal     close_lines
        leave($s0)

# read_side($a0 side, from 0): puts the next line's letters on it.
read_side:
        enter($s0, $s1, $s2, $s3)
        sll     $t0, $a0, 2
        lw      $s0, side_names($t0)
        mul     $s1, $a0, PER_SIDE      # the next place to fill
        jal     next_line
        la      $s3, missing            # the complaint if the next test fails
        beqz    $v0, side_bad
        la      $s3, not_three
        bne     $v1, PER_SIDE, side_bad
        move    $s2, $v0
        move    $a0, $s2
        jal     capitalise
        beqz    $v0, side_bad
        la      $s3, repeated
        lbu     $a0, 0($s2)
side_letter:
        move    $a1, $s1
        jal     place_letter
        beqz    $v0, side_bad
        addiu   $s1, $s1, 1
        addiu   $s2, $s2, 1
        lbu     $a0, 0($s2)
        bnez    $a0, side_letter
        leave($s0, $s1, $s2, $s3)
side_bad:
        move    $a0, $s0
        move    $a1, $s3
        j       fail_in_file

# read_ideal(): keeps the next line as the ideal solution, and checks it by playing it.
read_ideal:
        enter($s0)
        jal     next_line
        la      $a1, missing
        beqz    $v0, ideal_bad
        beqz    $v1, ideal_bad
        move    $s0, $v0
        move    $a0, $s0
        jal     capitalise
        move    $a0, $s0
        jal     keep_ideal
        move    $a0, $s0
        lw      $a1, ideal_words
        jal     play_ideal
        la      $a1, incomplete
        lw      $t0, used_letters
        bne     $t0, ALL_LETTERS, ideal_bad
        la      $a1, too_many_words
        lw      $t0, ideal_words
        bgt     $t0, MOST_WORDS, ideal_bad
        leave($s0)
ideal_bad:
        la      $a0, ideal_name
        j       fail_in_file

# keep_ideal($a0 line): copies it and counts its words, and cuts the original at each hyphen.
keep_ideal:
        la      $t0, ideal_solution
        li      $t1, 1
keep_next:
        lbu     $t2, 0($a0)
        sb      $t2, 0($t0)
        bne     $t2, '-', keep_step
        sb      $zero, 0($a0)
        addiu   $t1, $t1, 1
keep_step:
        addiu   $a0, $a0, 1
        addiu   $t0, $t0, 1
        bnez    $t2, keep_next
        sw      $t1, ideal_words
        jr      $ra

# play_ideal($a0 strings, one after another, $a1 how many): plays them as a chain.
play_ideal:
        enter($s0, $s1)
        move    $s0, $a0
        move    $s1, $a1
        jal     start_chain
ideal_word:
        move    $a0, $s0
        jal     fault_in_word
        bnez    $v0, ideal_word_bad
        move    $a0, $s0
        jal     extend_chain
ideal_skip:
        lbu     $t0, 0($s0)
        addiu   $s0, $s0, 1
        bnez    $t0, ideal_skip
        addiu   $s1, $s1, -1
        bnez    $s1, ideal_word
        leave($s0, $s1)
ideal_word_bad:
        la      $a0, ideal_word_name
        move    $a1, $v0
        j       fail_in_file
