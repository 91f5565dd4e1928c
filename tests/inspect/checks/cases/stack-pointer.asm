#== a routine does not pop, and its caller is not blamed
        li      $s0, 5
        jal     outer
        quit
outer:  push    $ra
        jal     inner
        pop     $ra
        jr      $ra
inner:  addi    $sp, $sp, -8
        sw      $s0, 0($sp)
        lw      $s0, 0($sp)
        jr      $ra                     # certain stack-pointer

#== it pops too much
        jal     inner
        quit
inner:  addi    $sp, $sp, -4
        sw      $ra, 0($sp)
        lw      $ra, 0($sp)
        addi    $sp, $sp, 8
        jr      $ra                     # certain stack-pointer

#== an early exit skips the pop
        li      $a0, 0
        jal     inner
        quit
inner:  push    $s0
        beqz    $a0, done
        pop     $s0
done:   jr      $ra                     # certain stack-pointer

#== a word left on the stack is taken for $ra
        jal     outer
        quit
outer:  push    $ra
        li      $t0, 7
        push    $t0
        pop     $ra
        jr      $ra                     # certain stack-pointer

#== a loop pushes
        li      $a0, 3
        jal     inner
        quit
inner:  push    $a0
        addi    $a0, $a0, -1
        bnez    $a0, inner
        jr      $ra                     # finds stack-pointer

#== the caller then pops the wrong word
        li      $t0, 5
        push    $t0
        jal     inner
        pop     $t0
        print   $t0
        quit
inner:  push    $ra
        lw      $ra, 0($sp)
        jr      $ra                     # finds stack-pointer

#== what looked like a result was never popped
        jal     outer
        quit
outer:  push    $ra
        push    $zero
        jal     inner
        pop     $t0
        pop     $ra
        jr      $ra
inner:  li      $t1, 1
        push    $t1
        jr      $ra                     # finds stack-pointer

#== innocent: a routine pops its arguments, and another pushes its result
        jal     outer
        quit
outer:  push    $ra
        jal     make
        pop     $t0
        push    $t0
        push    $t0
        jal     sum
        pop     $t0
        print   $t0
        pop     $ra
        jr      $ra
make:   li      $t1, 4
        push    $t1
        jr      $ra
sum:    pop     $t1
        pop     $t2
        add     $t1, $t1, $t2
        push    $t1
        jr      $ra

#== innocent: a frame pointer restores $sp
        jal     inner
        quit
inner:  push    $fp
        move    $fp, $sp
        push    $zero
        move    $sp, $fp
        pop     $fp
        jr      $ra

#== innocent: with delay slots, the pop comes after the return
        jal     inner
        nop
        quit
inner:  addi    $sp, $sp, -8
        jr      $ra
        addi    $sp, $sp, 8

#== innocent: two routines with different frames each have a jump table
        .data
ways:   .word   one_out, two_out
        .text
        jal     one
        jal     two
        quit
one:    addi    $sp, $sp, -8
        lw      $t0, ways
        jr      $t0
one_out:
        addi    $sp, $sp, 8
        jr      $ra
two:    lw      $t0, ways+4
        jr      $t0
two_out:
        jr      $ra
