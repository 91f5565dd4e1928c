# Flood fills random mazes, keeping the cells to visit on the stack with push and pop macros. Prints
# a checksum of the areas.
.eqv REPS 2000
.macro push (%register)
        subi $sp, $sp, 4
        sw   %register, ($sp)
.end_macro
.macro pop (%register)
        lw   %register, ($sp)
        addi $sp, $sp, 4
.end_macro
.data
seed:   .word 5
step_x: .word 1, 0, -1, 0
step_y: .word 0, 1, 0, -1
grid:   .space 2500              # 50 by 50
.text
main:   li   $s0, 0
        li   $s7, 0
again:  jal  build
        li   $s1, 0
rows:   li   $s2, 0
cols:   move $a0, $s2
        move $a1, $s1
        jal  is_open
        beqz $v0, closed
        jal  flood
        mul  $s7, $s7, 31
        addu $s7, $s7, $v0
closed: addi $s2, $s2, 1
        blt  $s2, 50, cols
        addi $s1, $s1, 1
        blt  $s1, 50, rows
        addi $s0, $s0, 1
        blt  $s0, REPS, again
        move $a0, $s7
        li   $v0, 1
        syscall
        li   $v0, 10
        syscall

build:  la   $t0, grid
        addi $t1, $t0, 2500
b_loop: lw   $t2, seed
        mul  $t2, $t2, 1103515245
        addiu $t2, $t2, 12345
        sw   $t2, seed
        srl  $t2, $t2, 29
        li   $t3, '.'
        bgt  $t2, 2, b_put
        li   $t3, '#'
b_put:  sb   $t3, ($t0)
        addi $t0, $t0, 1
        bne  $t0, $t1, b_loop
        jr   $ra

is_open:                         # of column a0 in row a1; v1 = its address
        li   $v0, 0
        bltz $a0, o_done
        bltz $a1, o_done
        bge  $a0, 50, o_done
        bge  $a1, 50, o_done
        mul  $t0, $a1, 50
        add  $t0, $t0, $a0
        la   $v1, grid
        add  $v1, $v1, $t0
        lb   $t0, ($v1)
        seq  $v0, $t0, '.'
o_done: jr   $ra

flood:  push ($ra)               # from column a0 in row a1, at address v1; v0 = the area
        push ($s0)
        push ($s1)
        push ($s2)
        push ($s3)
        move $fp, $sp
        li   $s3, 0
        li   $t0, 'o'
        sb   $t0, ($v1)
        push ($a0)
        push ($a1)
f_next: beq  $sp, $fp, f_done
        pop  ($s1)
        pop  ($s0)
        addi $s3, $s3, 1
        li   $s2, 0
f_side: lw   $t0, step_x($s2)
        add  $a0, $s0, $t0
        lw   $t0, step_y($s2)
        add  $a1, $s1, $t0
        jal  is_open
        beqz $v0, f_skip
        li   $t0, 'o'
        sb   $t0, ($v1)
        push ($a0)
        push ($a1)
f_skip: addi $s2, $s2, 4
        blt  $s2, 16, f_side
        j    f_next
f_done: move $v0, $s3
        pop  ($s3)
        pop  ($s2)
        pop  ($s1)
        pop  ($s0)
        pop  ($ra)
        jr   $ra
