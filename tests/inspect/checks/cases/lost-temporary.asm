#== a loop counts in $t0 across a call
        li      $t0, 0
loop:   bge     $t0, 3, end
        jal     inner
        addi    $t0, $t0, 1             # certain lost-temporary
        j       loop
end:    quit
inner:  li      $t0, 7
        print   $t0
        jr      $ra

#== an argument is used again
        li      $a1, 3
        jal     inner
        print   $a1                     # finds lost-temporary
        quit
inner:  sll     $a1, $a1, 2
        print   $a1
        jr      $ra

#== an argument is passed again
        li      $a1, 3
        jal     inner
        jal     inner
        quit
inner:  addi    $a1, $a1, -1            # finds lost-temporary
        bgtz    $a1, inner
        jr      $ra

#== a syscall reads it
        li      $a0, 3
        jal     space
        li      $v0, 1
        syscall                         # finds lost-temporary
        quit
space:  li      $a0, ' '
        li      $v0, 11
        syscall
        jr      $ra

#== it is lost two calls down, and another call comes between
        .data
word:   .word   0
        .text
        la      $t3, word
        jal     outer
        jal     idle
        sw      $zero, 0($t3)           # finds lost-temporary
        quit
outer:  push    $ra
        jal     inner
        pop     $ra
idle:   jr      $ra
inner:  move    $t3, $gp
        sw      $zero, 0($t3)
        jr      $ra

#== recursion
        li      $a0, 3
        jal     product
        quit
product:
        li      $v0, 1
        beqz    $a0, done
        push    $ra
        addi    $a0, $a0, -1
        jal     product
        mul     $v0, $v0, $a0           # finds lost-temporary
        pop     $ra
done:   jr      $ra

#== innocent: a result comes back in $t0, which was used before
        li      $t0, 9
        print   $t0
        jal     sum
        print   $t0
        quit
sum:    li      $t0, 0
        li      $t1, 4
more:   add     $t0, $t0, $t1
        addi    $t1, $t1, -1
        bnez    $t1, more
        jr      $ra

#== innocent: the caller saves it, or the call leaves it alone
        li      $t0, 1
        li      $t5, 2
        push    $t0
        jal     inner
        pop     $t0
        print   $t0
        print   $t5
        quit
inner:  li      $t0, 7
        print   $t0
        jr      $ra

#== innocent: a routine moves a cursor on, and a position in $t7
        move    $a0, $gp
        li      $t7, 1
        jal     put
        jal     put
        sw      $t7, 0($a0)
        quit
put:    sw      $t7, 0($a0)
        addi    $a0, $a0, 4
        addi    $t7, $t7, 1
        jr      $ra

#== innocent: a random number comes back in $a0
        li      $a0, 0
        li      $a1, 6
        jal     dice
        print   $a0
        quit
dice:   li      $a0, 0
        li      $v0, 42
        syscall
        jr      $ra
