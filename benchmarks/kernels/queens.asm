# Counts, by backtracking, the ways to place N queens with the first in the left half of its row.
.eqv N 12
.data
columns: .space 64
.text
main:   li   $s0, 0
        li   $s1, N
        li   $s7, 0
first:  sw   $s0, columns
        li   $a0, 1
        move $a1, $s1
        jal  solve
        add  $s7, $s7, $v0
        addi $s0, $s0, 1
        sra  $t0, $s1, 1
        blt  $s0, $t0, first
        move $a0, $s7
        li   $v0, 1
        syscall
        li   $v0, 10
        syscall

solve:  bne  $a0, $a1, search    # a0 = row, a1 = n
        li   $v0, 1
        jr   $ra
search: addi $sp, $sp, -20
        sw   $ra, 0($sp)
        sw   $s0, 4($sp)
        sw   $s1, 8($sp)
        sw   $s2, 12($sp)
        sw   $s3, 16($sp)
        move $s0, $a0
        move $s1, $a1
        li   $s2, 0              # column
        li   $s3, 0              # ways
try:    move $a0, $s0
        move $a1, $s2
        jal  is_safe
        beqz $v0, next
        sll  $t0, $s0, 2
        sw   $s2, columns($t0)
        addi $a0, $s0, 1
        move $a1, $s1
        jal  solve
        add  $s3, $s3, $v0
next:   addi $s2, $s2, 1
        blt  $s2, $s1, try
        move $v0, $s3
        lw   $ra, 0($sp)
        lw   $s0, 4($sp)
        lw   $s1, 8($sp)
        lw   $s2, 12($sp)
        lw   $s3, 16($sp)
        addi $sp, $sp, 20
        jr   $ra

is_safe:                         # a0 = row, a1 = column
        li   $t0, 0
s_loop: bge  $t0, $a0, safe
        sll  $t1, $t0, 2
        lw   $t2, columns($t1)
        beq  $t2, $a1, attacked
        sub  $t2, $t2, $a1
        abs  $t2, $t2
        sub  $t3, $a0, $t0
        beq  $t2, $t3, attacked
        addi $t0, $t0, 1
        j    s_loop
safe:   li   $v0, 1
        jr   $ra
attacked:
        li   $v0, 0
        jr   $ra
