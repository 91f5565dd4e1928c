# For --delayed-branching: each slot changes the register that its branch tests.
        li    $t0, 5
again:  addu  $a0, $a0, $t0
        bnez  $t0, again
        addiu $t0, $t0, -1
        li    $v0, 1
        syscall
