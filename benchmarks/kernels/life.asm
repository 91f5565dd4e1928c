# Conway's Life on a board of bytes, with a 3 by 3 loop round each cell. Prints a checksum of the
# populations.
.eqv REPS 10000
.data
rows:   .word 40
cols:   .word 60
board:  .space 2400
next:   .space 2400
.text
main:   lw   $s1, rows
        lw   $s2, cols
        mul  $s3, $s1, $s2
        li   $s6, 7              # the seed
        li   $s0, 0
        li   $s7, 0
again:  li   $t0, 0              # a few cells come alive at random
sow:    mul  $s6, $s6, 1103515245
        addiu $s6, $s6, 12345
        srl  $t1, $s6, 16
        rem  $t1, $t1, $s3
        li   $t2, 1
        sb   $t2, board($t1)
        addi $t0, $t0, 1
        blt  $t0, 40, sow
        jal  step
        mul  $s7, $s7, 31
        addu $s7, $s7, $v0
        addi $s0, $s0, 1
        blt  $s0, REPS, again
        move $a0, $s7
        li   $v0, 1
        syscall
        li   $v0, 10
        syscall

step:   li   $t0, 0              # row
row:    bge  $t0, $s1, copy
        li   $t1, 0              # column
col:    bge  $t1, $s2, row_end
        li   $t2, 0              # living cells in the square
        addi $t3, $t0, -1
near_row:
        bltz $t3, near_row_end
        bge  $t3, $s1, near_row_end
        addi $t4, $t1, -1
near_col:
        bltz $t4, near_col_end
        bge  $t4, $s2, near_col_end
        mul  $t5, $t3, $s2
        add  $t5, $t5, $t4
        lb   $t6, board($t5)
        add  $t2, $t2, $t6
near_col_end:
        addi $t4, $t4, 1
        addi $t7, $t1, 1
        ble  $t4, $t7, near_col
near_row_end:
        addi $t3, $t3, 1
        addi $t7, $t0, 1
        ble  $t3, $t7, near_row
        mul  $t5, $t0, $s2
        add  $t5, $t5, $t1
        lb   $t6, board($t5)
        beq  $t2, 4, set         # stays as it is
        li   $t6, 1
        beq  $t2, 3, set
        li   $t6, 0
set:    sb   $t6, next($t5)
        addi $t1, $t1, 1
        j    col
row_end:
        addi $t0, $t0, 1
        j    row
copy:   li   $t0, 0
        li   $v0, 0
c_loop: lb   $t1, next($t0)
        sb   $t1, board($t0)
        add  $v0, $v0, $t1
        addi $t0, $t0, 1
        blt  $t0, $s3, c_loop
        jr   $ra
