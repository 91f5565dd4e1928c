#== a routine counts in its caller's register
        li      $s0, 3
loop:   jal     wait
        addi    $s0, $s0, -1
        bgtz    $s0, loop
        quit
wait:   li      $s0, 10                 # certain saved-register
again:  addi    $s0, $s0, -1
        bnez    $s0, again
        jr      $ra

#== the caller had no other use for its value
        li      $s1, 5
        jal     inner
        print   $s1
        quit
inner:  li      $s1, 99                 # certain saved-register
        jr      $ra

#== the culprit is two calls down
        li      $s2, 5
        print   $s2
        jal     outer
        print   $s2
        quit
outer:  push    $ra
        jal     inner
        pop     $ra
        jr      $ra
inner:  li      $s2, 8                  # finds saved-register
        print   $s2
        jr      $ra

#== it saves but does not restore
        li      $s0, 5
        li      $a0, 1
        jal     inner
        print   $s0
        quit
inner:  push    $s0
        move    $s0, $a0                # finds saved-register
        add     $v0, $s0, $s0
        addi    $sp, $sp, 4
        jr      $ra

#== it restores two registers in the wrong order
        li      $s0, 1
        li      $s1, 2
        jal     inner
        print   $s0
        quit
inner:  push    $s0
        push    $s1
        li      $s0, 7                  # finds saved-register
        li      $s1, 8
        pop     $s0
        pop     $s1
        jr      $ra

#== recursion
        li      $a0, 4
        jal     sum
        quit
sum:    li      $v0, 0
        beqz    $a0, done
        push    $ra
        move    $s0, $a0                # finds saved-register
        addi    $a0, $s0, -1
        jal     sum
        add     $v0, $v0, $s0
        pop     $ra
done:   jr      $ra

#== innocent: the score is a global
        li      $s0, 0
        jal     score
        jal     score
        print   $s0
        quit
score:  addi    $s0, $s0, 10
        print   $s0
        jr      $ra

#== innocent: a key sets the direction, and a new game resets it
        li      $s1, 0
        li      $a0, 1
        jal     steer
        print   $s1
        jal     reset
        print   $s1
        quit
steer:  beqz    $a0, done
        li      $s1, 4
done:   jr      $ra
reset:  li      $s1, 1
        jr      $ra

#== innocent: the caller never set it, or never reads it again
        li      $s1, 1
        jal     inner
        print   $s0
        li      $s1, 2
        print   $s1
        quit
inner:  li      $s0, 5
        li      $s1, 6
        add     $v0, $s0, $s1
        jr      $ra

#== innocent: it is restored, or gets the same value
        li      $s0, 5
        li      $s1, 6
        jal     inner
        print   $s0
        print   $s1
        quit
inner:  push    $s0
        li      $s0, 1
        li      $s1, 6
        add     $v0, $s0, $s1
        pop     $s0
        jr      $ra
