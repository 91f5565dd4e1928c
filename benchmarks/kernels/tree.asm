# A binary search tree on the heap: random inserts and look-ups, and a recursive walk. Prints a checksum.
# A node is 16 bytes: key at 0, count at 4, left at 8, right at 12.
.eqv REPS 500
.data
seed:   .word 99
root:   .word 0
.text
main:   li   $s0, 0
        li   $s7, 0
again:  li   $s1, 0
visit:  jal  random
        move $a1, $v0
        la   $a0, root
        jal  insert
        jal  random
        move $a1, $v0
        lw   $a0, root
        jal  find
        mul  $s7, $s7, 31
        addu $s7, $s7, $v0
        addi $s1, $s1, 1
        blt  $s1, 1000, visit
        lw   $a0, root
        jal  total
        addu $s7, $s7, $v0
        addi $s0, $s0, 1
        blt  $s0, REPS, again
        move $a0, $s7
        li   $v0, 1
        syscall
        li   $v0, 10
        syscall

random: lw   $t0, seed           # v0 = a key below 8192
        mul  $t0, $t0, 1103515245
        addiu $t0, $t0, 12345
        sw   $t0, seed
        srl  $v0, $t0, 19
        jr   $ra

insert: move $t0, $a0            # a0 = the address of the root pointer, a1 = key
i_loop: lw   $t1, 0($t0)
        beqz $t1, i_new
        lw   $t2, 0($t1)
        beq  $a1, $t2, i_count
        blt  $a1, $t2, i_left
        addi $t0, $t1, 12
        j    i_loop
i_left: addi $t0, $t1, 8
        j    i_loop
i_new:  li   $a0, 16
        li   $v0, 9
        syscall
        move $t1, $v0
        sw   $t1, 0($t0)
        sw   $a1, 0($t1)
        sw   $zero, 4($t1)
        sw   $zero, 8($t1)
        sw   $zero, 12($t1)
i_count:
        lw   $t2, 4($t1)
        addi $t2, $t2, 1
        sw   $t2, 4($t1)
        jr   $ra

find:   beqz $a0, f_none         # v0 = the count of key a1 in tree a0
        lw   $t0, 0($a0)
        beq  $a1, $t0, f_found
        blt  $a1, $t0, f_left
        lw   $a0, 12($a0)
        j    find
f_left: lw   $a0, 8($a0)
        j    find
f_found:
        lw   $v0, 4($a0)
        jr   $ra
f_none: li   $v0, 0
        jr   $ra

total:  bnez $a0, t_node         # v0 = the sum of the counts in tree a0
        li   $v0, 0
        jr   $ra
t_node: addi $sp, $sp, -12
        sw   $ra, 0($sp)
        sw   $s0, 4($sp)
        sw   $s1, 8($sp)
        move $s0, $a0
        lw   $a0, 8($s0)
        jal  total
        lw   $t0, 4($s0)
        add  $s1, $v0, $t0
        lw   $a0, 12($s0)
        jal  total
        add  $v0, $v0, $s1
        lw   $ra, 0($sp)
        lw   $s0, 4($sp)
        lw   $s1, 8($sp)
        addi $sp, $sp, 12
        jr   $ra
