#== a counter is never set
loop:   addi    $t0, $t0, 1
        blt     $t0, 5, loop            # finds unset
        print   $t0
        quit

#== a branch tests the wrong register
        li      $t0, 1
        beq     $t1, 1, end             # certain unset
end:    quit

#== an index
        .data
table:  .word   1, 2
        .text
        jal     inner
        quit
inner:  lw      $t0, table($s3)         # certain unset
        jr      $ra

#== output
        li      $t0, 2
        add     $t2, $t0, $t1
        print   $t2                     # certain unset
        quit

#== a colour
        sw      $t4, 0($gp)             # finds unset
        quit

#== by way of memory
        .data
word:   .word   0
        .text
        sw      $s4, word
        lw      $t0, word
        bnez    $t0, end                # finds unset
end:    quit

#== a word of the stack
        addi    $sp, $sp, -8
        sw      $zero, 0($sp)
        lw      $t0, 4($sp)
        print   $t0                     # finds unset
        quit

#== a variable that only an earlier call wrote
        jal     first
        jal     second
        quit
first:  push    $ra
        pop     $ra
        jr      $ra
second: pop     $t0
        addi    $sp, $sp, -8
        pop     $t0
        beqz    $t0, done               # finds unset
done:   jr      $ra

#== a floating-point register
        mov.s   $f12, $f4
        li      $v0, 2
        syscall                         # finds unset
        quit

#== LO
        mflo    $t0
        print   $t0                     # finds unset
        quit

#== innocent: it is only saved, copied or cleared
        push    $s0
        pop     $s0
        move    $t0, $s1
        xor     $t1, $t1, $t1
        sub     $t2, $t2, $t2
        and     $t3, $t3, $zero
        mul     $t4, $t4, $zero
        print   $t1
        print   $t2
        print   $t3
        print   $t4
        beq     $t5, $t5, end
end:    quit

#== innocent: reserved data is zero, and any random stream will do
        .data
count:  .space  4
        .text
        lw      $t0, count
        li      $a1, 6
        li      $v0, 42
        syscall
        print   $t0
        quit

#== innocent: a field of a word on the stack, and a line read there
        addi    $sp, $sp, -16
        lw      $t0, 12($sp)
        andi    $t0, $t0, 0xff00
        ori     $t0, $t0, 5
        sw      $t0, 12($sp)
        lbu     $t0, 12($sp)
        print   $t0
        move    $a0, $sp
        li      $a1, 12
        li      $v0, 8
        syscall
        lbu     $t0, 5($sp)
        print   $t0
        quit

#== innocent: the number of arguments
        beqz    $a0, end
end:    quit
