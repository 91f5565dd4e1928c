#== a routine calls another without saving $ra
        jal     outer
        quit
outer:  jal     inner                   # certain return-address
        jr      $ra                     # finds endless-loop
inner:  jr      $ra

#== it saves $ra too late
        jal     outer
        quit
outer:  jal     inner                   # certain return-address
        push    $ra
        pop     $ra
        jr      $ra                     # finds endless-loop
inner:  jr      $ra

#== one way out skips the restore
        li      $a0, 1
        jal     outer
        quit
outer:  beqz    $a0, done
        jal     inner                   # certain return-address
done:   jr      $ra                     # finds endless-loop
inner:  jr      $ra

#== it saves other registers, and then pops them for ever
        li      $s0, 1
        jal     outer
        quit
outer:  push    $s0
        jal     inner                   # certain return-address
        pop     $s0
        jr      $ra
inner:  jr      $ra

#== recursion keeps $ra in one variable
        .data
back:   .word   0
        .text
        li      $a0, 3
        jal     down
        quit
down:   sw      $ra, back
        addi    $a0, $a0, -1
        beqz    $a0, up
        jal     down                    # finds return-address
up:     lw      $ra, back
        jr      $ra                     # finds endless-loop

#== the loop that follows prints
        jal     outer
        quit
outer:  jal     inner                   # certain return-address
        print   $zero
        jr      $ra
inner:  jr      $ra

#== main returns after a call
main:   jal     inner                   # finds return-address
        print   $zero
        jr      $ra
inner:  jr      $ra

#== a call through a register
        jal     outer
        quit
outer:  la      $t0, inner
        jalr    $t0                     # certain return-address
        jr      $ra                     # finds endless-loop
inner:  jr      $ra

#== with delay slots
        jal     outer
        nop
        quit
outer:  jal     inner                   # certain return-address
        nop
        jr      $ra                     # finds endless-loop
        nop
inner:  jr      $ra
        nop

#== innocent: $ra is kept in a register, and a routine jumps to another
        jal     outer
        quit
outer:  move    $s7, $ra
        jal     first
        jr      $s7
first:  j       second
second: jr      $ra

#== innocent: an inner routine leaves by its caller's way out
        jal     outer
        quit
outer:  push    $ra
        jal     inner
out:    pop     $ra
        jr      $ra
inner:  j       out

#== innocent: calls that never return pile up
        li      $s0, 70000
again:  jal     helper
        addi    $s0, $s0, -1
        beqz    $s0, end
        jal     again
end:    quit
helper: jr      $ra

#== innocent: a return address made by hand, and one that skips an instruction
        la      $ra, back
        j       helper
back:   jal     skips
        nop
        quit
skips:  addi    $ra, $ra, 4
helper: jr      $ra

#== innocent: the main loop branches to code that returns
        li      $s0, 0
loop:   jal     helper
        addi    $s0, $s0, 1
        beq     $s0, 2, helper
        blt     $s0, 5, loop
        quit
helper: jr      $ra
