# Reading lines, numbers and words, whatever is typed. One file of each console game includes this.
#
# MARS's own services will not do: service 5 ends the program on a bad number, and services 5, 8
# and 12 all crash at the end of input. Service 14 reports the end, and reads files as well.

        .include "syscalls.inc"
        .include "frames.inc"
        .globl  read_line, read_number, ask_yes_no, capitalise, read_lines_from, next_line

        .eqv    BLOCK_BYTES     4096
        .eqv    LONGEST_LINE    80
        .eqv    HUGE            1000000 # a number stops growing here, so that it cannot overflow
        .eqv    CAPITAL_MASK    0xdf    # clears the bit that makes a letter lower case

        .data
source:         .word   0               # the file descriptor; 0 is the console
block_next:     .word   0               # the unread part of the block
block_end:      .word   0
block:          .space  BLOCK_BYTES
line:           .space  LONGEST_LINE
line_limit:     .byte   0               # room for the NUL

        .text
# read_line() -> $v0 string, $v1 length: like next_line, but the end of input ends the game.
read_line:
        enter()
        jal     next_line
        beqz    $v0, input_ended
        leave()
input_ended:
        print("\nEnd of input. Goodbye!\n")
        exit(0)

# read_number() -> $v0 number, $v1 1; or, if the line is not a whole number, says so and $v1 is 0.
read_number:
        enter()
        jal     read_line
        li      $t3, 1                  # the sign
        lbu     $t1, 0($v0)
        bne     $t1, '-', number_digits
        li      $t3, -1
        addiu   $v0, $v0, 1
        lbu     $t1, 0($v0)
number_digits:
        li      $t0, 0
number_next:
        subi    $t1, $t1, '0'
        bgtu    $t1, 9, number_bad      # unsigned, so it catches what is below '0' too
        bge     $t0, HUGE, number_step
        mul     $t0, $t0, 10
        addu    $t0, $t0, $t1
number_step:
        addiu   $v0, $v0, 1
        lbu     $t1, 0($v0)
        bnez    $t1, number_next
        mul     $v0, $t0, $t3
        li      $v1, 1
        leave()
number_bad:
        print("That is not a number.\n")
        li      $v1, 0
        leave()

# ask_yes_no($a0 question) -> $v0: asks until the answer is y (1) or n (0).
ask_yes_no:
        enter($s0)
        move    $s0, $a0
yes_no_ask:
        print_string($s0)
        jal     read_line
        bne     $v1, 1, yes_no_bad
        lbu     $t0, 0($v0)
        seq     $v0, $t0, 'y'
        beq     $t0, 'y', yes_no_done
        beq     $t0, 'n', yes_no_done
yes_no_bad:
        print("Please answer y or n.\n")
        j       yes_no_ask
yes_no_done:
        leave($s0)

# capitalise($a0 string) -> $v0: makes its letters capitals; 1 if it holds nothing else, else 0.
capitalise:
        li      $v0, 1
capital_next:
        lbu     $t0, 0($a0)
        beqz    $t0, capital_done
        addiu   $a0, $a0, 1
        andi    $t0, $t0, CAPITAL_MASK
        subi    $t1, $t0, 'A'
        bgeu    $t1, 26, capital_other
        sb      $t0, -1($a0)
        j       capital_next
capital_other:
        li      $v0, 0
        j       capital_next
capital_done:
        jr      $ra

# read_lines_from($a0 descriptor): makes next_line read from that file; 0 is the console.
read_lines_from:
        sw      $a0, source
        sw      $zero, block_next
        sw      $zero, block_end
        jr      $ra

# next_line() -> $v0 string, $v1 length; $v0 is 0 at the end of input.
# The string is good until the next call. It has no blanks at either end, CR and other control
# characters count as blanks, and what lies past LONGEST_LINE characters is dropped.
next_line:
        lw      $t0, block_next
        lw      $t1, block_end
        la      $t2, line
        move    $t3, $t2                # where the next character goes
        move    $t4, $t2                # just after the last one that is not blank
        la      $t5, line_limit
        li      $t6, '\n'
line_character:
        beq     $t0, $t1, line_refill
        lbu     $t7, 0($t0)
        addiu   $t0, $t0, 1
        ble     $t7, ' ', line_blank
        beq     $t3, $t5, line_full
        sb      $t7, 0($t3)
        addiu   $t3, $t3, 1
line_full:
        move    $t4, $t3
        j       line_character
line_blank:
        beq     $t7, $t6, line_done
        beq     $t3, $t2, line_character
        beq     $t3, $t5, line_character
        li      $t7, ' '
        sb      $t7, 0($t3)
        addiu   $t3, $t3, 1
        j       line_character
line_refill:
        lw      $a0, source
        la      $a1, block
        li      $a2, BLOCK_BYTES
        service(SYS_READ)
        blez    $v0, line_last
        move    $t0, $a1
        addu    $t1, $a1, $v0
        j       line_character
line_last:                              # the last line need not end with a line feed
        bne     $t4, $t2, line_done
        li      $t2, 0
line_done:
        sw      $t0, block_next
        sw      $t1, block_end
        sb      $zero, 0($t4)
        move    $v0, $t2
        subu    $v1, $t4, $t2
        jr      $ra
