# Far deeper than an engine's stack, directly and through a register, and all the way back.
main:   li    $a0, 100000
        la    $s0, sum
        jal   sum
        move  $a0, $v0
        li    $v0, 1
        syscall
        li    $v0, 10
        syscall
sum:    li    $v0, 0
        beqz  $a0, back
        addi  $sp, $sp, -8
        sw    $ra, 0($sp)
        sw    $a0, 4($sp)
        addi  $a0, $a0, -1
        bgt   $a0, 50000, direct
        jalr  $s0
        j     add_up
direct: jal   sum
add_up: lw    $a0, 4($sp)
        lw    $ra, 0($sp)
        addi  $sp, $sp, 8
        xor   $v0, $v0, $a0
        sll   $t0, $v0, 1
        addu  $v0, $v0, $t0
back:   jr    $ra
