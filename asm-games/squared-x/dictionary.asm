# The word list. Only the words that can be played on the board are kept: of a system dictionary
# that leaves about a thousand, few enough to search from end to end.

        .include "game.inc"
        .globl  load_dictionary, fault_in_dictionary

        .eqv    STORE_BYTES     0x300000        # most of MARS's heap

        .data
store:          .word   0               # the words kept, one after another, each with its NUL
store_end:      .word   0

list_name:      .asciiz "the word list "
useless:        .asciiz "has no word that fits the board"
too_large:      .asciiz "has over 3 MB of words that fit the board"
unlisted:       .asciiz "is not in the word list"

        .text
# load_dictionary($a0 path): the board must be loaded first.
load_dictionary:
        enter($s0, $s1)
        jal     open_lines
        jal     start_chain
        li      $a0, STORE_BYTES
        service(SYS_SBRK)
        sw      $v0, store
        sw      $v0, store_end
load_next:
        jal     next_line
        beqz    $v0, load_ended
        move    $s0, $v0
        move    $s1, $v1
        move    $a0, $s0
        jal     capitalise
        move    $a0, $s0
        jal     fault_in_word
        bnez    $v0, load_next
        move    $a0, $s0
        move    $a1, $s1
        jal     keep_word
        j       load_next
load_ended:
        lw      $t0, store
        lw      $t1, store_end
        beq     $t0, $t1, load_useless
        jal     close_lines
        leave($s0, $s1)
load_useless:
        la      $a0, list_name
        la      $a1, useless
        j       fail_in_file

# keep_word($a0 word, $a1 its length): adds it to the store.
keep_word:
        lw      $t0, store_end
        lw      $t1, store
        subu    $t1, $t0, $t1
        addu    $t1, $t1, $a1
        bge     $t1, STORE_BYTES, keep_no_room
keep_next:
        lbu     $t1, 0($a0)
        sb      $t1, 0($t0)
        addiu   $a0, $a0, 1
        addiu   $t0, $t0, 1
        bnez    $t1, keep_next
        sw      $t0, store_end
        jr      $ra
keep_no_room:
        la      $a0, list_name
        la      $a1, too_large
        j       fail_in_file

# fault_in_dictionary($a0 word in capitals) -> $v0 fault (see rules.asm): 0 if it is listed.
fault_in_dictionary:
        lw      $t0, store
        lw      $t1, store_end
find_word:
        move    $t2, $a0
find_letter:
        lbu     $t3, 0($t0)
        lbu     $t4, 0($t2)
        bne     $t3, $t4, find_skip
        addiu   $t0, $t0, 1
        addiu   $t2, $t2, 1
        bnez    $t3, find_letter
        li      $v0, 0
        jr      $ra
find_skip:
        lbu     $t3, 0($t0)
        addiu   $t0, $t0, 1
        bnez    $t3, find_skip
        bne     $t0, $t1, find_word
        la      $v0, unlisted
        jr      $ra
