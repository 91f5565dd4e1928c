# Heat spreading over a 128x128 plate: a five-point stencil between two grids. Prints a checksum.
.eqv STEPS 20000
.data
first:  .space 65536
second: .space 65536
.text
main:   la   $s1, first
        la   $s2, second
        li   $s0, 0
        li   $s7, 0
again:  mul  $t0, $s0, 37        # heat one cell
        rem  $t0, $t0, 126
        mul  $t1, $s0, 11
        rem  $t1, $t1, 126
        sll  $t0, $t0, 7
        add  $t0, $t0, $t1
        sll  $s3, $t0, 2
        add  $t0, $s1, $s3
        li   $t1, 1000000
        sw   $t1, 516($t0)
        move $a0, $s1
        move $a1, $s2
        li   $a2, 128
        jal  spread
        add  $t0, $s2, $s3
        lw   $t1, 516($t0)
        mul  $s7, $s7, 31
        addu $s7, $s7, $t1
        move $t0, $s1
        move $s1, $s2
        move $s2, $t0
        addi $s0, $s0, 1
        blt  $s0, STEPS, again
        move $a0, $s7
        li   $v0, 1
        syscall
        li   $v0, 10
        syscall

spread: addi $t8, $a2, -1        # a0 = from, a1 = to, a2 = n
        sll  $t9, $a2, 2         # bytes in a row
        li   $t0, 1
row:    li   $t1, 1
cell:   mul  $t2, $t0, $a2
        add  $t2, $t2, $t1
        sll  $t2, $t2, 2
        add  $t3, $a0, $t2
        lw   $t4, 0($t3)
        sll  $t4, $t4, 2
        lw   $t5, -4($t3)
        add  $t4, $t4, $t5
        lw   $t5, 4($t3)
        add  $t4, $t4, $t5
        sub  $t6, $t3, $t9
        lw   $t5, 0($t6)
        add  $t4, $t4, $t5
        add  $t6, $t3, $t9
        lw   $t5, 0($t6)
        add  $t4, $t4, $t5
        sra  $t4, $t4, 3
        add  $t3, $a1, $t2
        sw   $t4, 0($t3)
        addi $t1, $t1, 1
        blt  $t1, $t8, cell
        addi $t0, $t0, 1
        blt  $t0, $t8, row
        jr   $ra
