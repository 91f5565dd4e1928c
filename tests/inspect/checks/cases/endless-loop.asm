#== the counter is not stepped
        li      $t0, 0
loop:   bge     $t0, 5, end
        sll     $t1, $t0, 2
        j       loop                    # certain endless-loop
end:    quit

#== it is set inside the loop
loop:   li      $t0, 0
        addi    $t0, $t0, 1
        blt     $t0, 5, loop            # finds endless-loop
        quit

#== a jump to itself
        print   $zero
end:    j       end                     # certain endless-loop

#== the outer loop is the endless one, and it calls and stores
        .data
word:   .word   0
        .text
        j       outer
helper: sw      $t1, word
        jr      $ra
outer:  li      $t1, 300
inner:  jal     helper
        addi    $t1, $t1, -1
        bnez    $t1, inner
        j       outer                   # finds endless-loop

#== the state has a long period
        li      $t0, 0
loop:   addi    $t0, $t0, 2
        andi    $t0, $t0, 0x3fff
        bne     $t0, 7, loop            # finds endless-loop
        quit

#== it draws the same pixel
loop:   sw      $gp, 0($gp)
        b       loop                    # finds endless-loop

#== innocent: only memory changes
        .data
count:  .word   5000
        .text
loop:   lw      $t0, count
        addi    $t0, $t0, -1
        sw      $t0, count
        beqz    $t0, end
        li      $t0, 0
        j       loop
end:    quit

#== innocent: it waits for a key
        li      $t0, 0xffff0000
loop:   lw      $t1, 0($t0)
        beqz    $t1, loop

#== innocent: it sleeps
loop:   li      $a0, 10
        li      $v0, 32
        syscall
        j       loop

#== innocent: it blinks
        li      $t0, 0xff
loop:   sw      $t0, 0($gp)
        sw      $zero, 0($gp)
        j       loop

#== innocent: it waits for an interrupt
        li      $t0, 2
        sw      $t0, 0xffff0000
loop:   j       loop
        .ktext  0x80000180
        eret
