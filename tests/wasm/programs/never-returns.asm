# Calls that pile up, and then jumps between routines, which WebAssembly has to make as calls.
main:   li    $s0, 100000
ping:   addi  $s0, $s0, -1
        beqz  $s0, jumps
        jal   pong
pong:   addi  $s1, $s1, 3
        jal   ping
jumps:  li    $s0, 100000
        la    $s2, tick
        jal   tick
        li    $s0, 100000
        jal   tock
        move  $a0, $s1
        li    $v0, 1
        syscall
        li    $v0, 10
        syscall
tick:   addi  $s0, $s0, -1
        beqz  $s0, back
        j     tock
tock:   addi  $s1, $s1, 1
        bgt   $s0, 50000, tick
        jr    $s2
back:   jr    $ra
