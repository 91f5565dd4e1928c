# Splits random text into words, counts each in a table and finds the palindromes, all through small
# string routines. Prints a checksum.
.eqv REPS 600
.data
letters: .asciiz "abABabAc"
seed:    .word 2024
known:   .word 0
counts:  .space 1024
table:   .space 4096             # 256 words of 16 bytes
word:    .space 16
mirror:  .space 16
text:    .space 4001
.text
main:   li   $s0, 0
        li   $s7, 0
again:  la   $a0, text
        li   $a1, 4000
        jal  write_text
        sw   $zero, known
        la   $s1, text
next:   move $a0, $s1
        la   $a1, word
        jal  read_word
        move $s1, $v0
        lb   $t0, word
        beqz $t0, finished
        la   $a0, word
        jal  count_word
        mul  $s7, $s7, 31
        addu $s7, $s7, $v0
        la   $a0, mirror
        la   $a1, word
        jal  copy
        la   $a0, mirror
        jal  reverse
        la   $a0, mirror
        la   $a1, word
        jal  compare
        bnez $v0, next
        addiu $s7, $s7, 1
        j    next
finished:
        addi $s0, $s0, 1
        blt  $s0, REPS, again
        move $a0, $s7
        li   $v0, 1
        syscall
        li   $v0, 10
        syscall

write_text:                      # a0 = text, a1 = n; no word has more than five letters
        lw   $t0, seed
        li   $t1, 0
        li   $t2, 0              # letters since the last space
w_loop: mul  $t0, $t0, 1103515245
        addiu $t0, $t0, 12345
        srl  $t3, $t0, 29
        lb   $t4, letters($t3)
        addi $t2, $t2, 1
        bgt  $t2, 5, w_space
        srl  $t3, $t0, 20
        andi $t3, $t3, 7
        bnez $t3, w_put
w_space:
        li   $t4, 32
        li   $t2, 0
w_put:  add  $t3, $a0, $t1
        sb   $t4, 0($t3)
        addi $t1, $t1, 1
        blt  $t1, $a1, w_loop
        sw   $t0, seed
        jr   $ra

to_lower:                        # v0 = a0 in lower case
        move $v0, $a0
        blt  $a0, 'A', l_done
        bgt  $a0, 'Z', l_done
        addi $v0, $a0, 32
l_done: jr   $ra

read_word:                       # copies the next word of a0 to a1; v0 = the rest of a0
        addi $sp, $sp, -12
        sw   $ra, 0($sp)
        sw   $s0, 4($sp)
        sw   $s1, 8($sp)
        move $s0, $a0
        move $s1, $a1
r_skip: lb   $t0, 0($s0)
        bne  $t0, 32, r_copy
        addi $s0, $s0, 1
        j    r_skip
r_copy: lb   $a0, 0($s0)
        ble  $a0, 32, r_done
        jal  to_lower
        sb   $v0, 0($s1)
        addi $s0, $s0, 1
        addi $s1, $s1, 1
        j    r_copy
r_done: sb   $zero, 0($s1)
        move $v0, $s0
        lw   $ra, 0($sp)
        lw   $s0, 4($sp)
        lw   $s1, 8($sp)
        addi $sp, $sp, 12
        jr   $ra

count_word:                      # v0 = how often the word a0 has now been seen, or 0 if there is no room
        addi $sp, $sp, -12
        sw   $ra, 0($sp)
        sw   $s0, 4($sp)
        sw   $s1, 8($sp)
        move $s0, $a0
        li   $s1, 0
c_find: lw   $t0, known
        bge  $s1, $t0, c_new
        sll  $t0, $s1, 4
        la   $a0, table
        add  $a0, $a0, $t0
        move $a1, $s0
        jal  compare
        beqz $v0, c_count
        addi $s1, $s1, 1
        j    c_find
c_new:  li   $v0, 0
        beq  $s1, 256, c_done
        sll  $t0, $s1, 4
        la   $a0, table
        add  $a0, $a0, $t0
        move $a1, $s0
        jal  copy
        sll  $t0, $s1, 2
        sw   $zero, counts($t0)
        addi $t0, $s1, 1
        sw   $t0, known
c_count:
        sll  $t0, $s1, 2
        lw   $v0, counts($t0)
        addi $v0, $v0, 1
        sw   $v0, counts($t0)
c_done: lw   $ra, 0($sp)
        lw   $s0, 4($sp)
        lw   $s1, 8($sp)
        addi $sp, $sp, 12
        jr   $ra

length: li   $v0, 0
n_loop: add  $t0, $a0, $v0
        lb   $t0, 0($t0)
        beqz $t0, n_done
        addi $v0, $v0, 1
        j    n_loop
n_done: jr   $ra

copy:   lb   $t0, 0($a1)         # to a0 from a1
        sb   $t0, 0($a0)
        addi $a0, $a0, 1
        addi $a1, $a1, 1
        bnez $t0, copy
        jr   $ra

compare:
        lb   $t0, 0($a0)
        lb   $t1, 0($a1)
        bne  $t0, $t1, m_done
        beqz $t0, m_done
        addi $a0, $a0, 1
        addi $a1, $a1, 1
        j    compare
m_done: sub  $v0, $t0, $t1
        jr   $ra

reverse:
        addi $sp, $sp, -8
        sw   $ra, 0($sp)
        sw   $a0, 4($sp)
        jal  length
        lw   $t0, 4($sp)
        add  $t1, $t0, $v0
        addi $t1, $t1, -1
v_loop: bge  $t0, $t1, v_done
        lb   $t2, 0($t0)
        lb   $t3, 0($t1)
        sb   $t3, 0($t0)
        sb   $t2, 0($t1)
        addi $t0, $t0, 1
        addi $t1, $t1, -1
        j    v_loop
v_done: lw   $ra, 0($sp)
        addi $sp, $sp, 8
        jr   $ra
