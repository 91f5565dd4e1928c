# Prints the factorial of the number that is typed.
main:   li   $v0, 5
        syscall
        move $a0, $v0
        jal  factorial
        move $a0, $v0
        li   $v0, 1
        syscall
        li   $v0, 10
        syscall

factorial:
        bgt  $a0, 1, recurse
        li   $v0, 1
        jr   $ra
recurse:
        addi $sp, $sp, -8
        sw   $ra, 0($sp)
        sw   $a0, 4($sp)
        addi $a0, $a0, -1
        jal  factorial
        lw   $a0, 4($sp)
        mul  $v0, $v0, $a0
        lw   $ra, 0($sp)
        addi $sp, $sp, 8
        jr   $ra
