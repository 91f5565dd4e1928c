# Recursive merge sort and binary search, saving registers with push and pop macros. Prints a
# checksum.
.eqv REPS 1000
.macro push (%register)
        addi $sp, $sp, -4
        sw   %register, 0($sp)
.end_macro
.macro pop (%register)
        lw   %register, 0($sp)
        addi $sp, $sp, 4
.end_macro
.data
seed:   .word 99
array:  .space 4000
spare:  .space 4000
.text
main:   li   $s0, 0
        li   $s7, 0
again:  li   $s1, 0
fill:   jal  random
        sw   $v0, array($s1)
        addi $s1, $s1, 4
        blt  $s1, 4000, fill
        li   $a0, 0
        li   $a1, 1000
        jal  sort
        li   $s1, 0
look:   jal  random
        li   $a0, 0
        li   $a1, 1000
        move $a2, $v0
        jal  search
        mul  $s7, $s7, 31
        addu $s7, $s7, $v0
        addi $s1, $s1, 1
        blt  $s1, 300, look
        addi $s0, $s0, 1
        blt  $s0, REPS, again
        move $a0, $s7
        li   $v0, 1
        syscall
        li   $v0, 10
        syscall

random: push ($t0)
        lw   $t0, seed
        mul  $t0, $t0, 1103515245
        addiu $t0, $t0, 12345
        sw   $t0, seed
        srl  $v0, $t0, 18
        pop  ($t0)
        jr   $ra

sort:   sub  $t0, $a1, $a0       # sorts from index a0 up to a1
        blt  $t0, 2, s_done
        push ($ra)
        push ($s0)
        push ($s1)
        push ($s2)
        move $s0, $a0
        move $s2, $a1
        add  $s1, $a0, $a1
        srl  $s1, $s1, 1
        move $a1, $s1
        jal  sort
        move $a0, $s1
        move $a1, $s2
        jal  sort
        move $a0, $s0
        move $a1, $s1
        move $a2, $s2
        jal  merge
        pop  ($s2)
        pop  ($s1)
        pop  ($s0)
        pop  ($ra)
s_done: jr   $ra

merge:  push ($s0)               # joins the runs from a0 to a1 and from a1 to a2
        push ($s1)
        sll  $a0, $a0, 2
        sll  $a1, $a1, 2
        sll  $a2, $a2, 2
        move $s0, $a0
        move $s1, $a1
        move $t0, $a0
m_loop: bge  $t0, $a2, m_back
        bge  $s0, $a1, m_right
        bge  $s1, $a2, m_left
        lw   $t1, array($s0)
        lw   $t2, array($s1)
        bgt  $t1, $t2, m_right
m_left: lw   $t1, array($s0)
        addi $s0, $s0, 4
        j    m_put
m_right:
        lw   $t1, array($s1)
        addi $s1, $s1, 4
m_put:  sw   $t1, spare($t0)
        addi $t0, $t0, 4
        j    m_loop
m_back: lw   $t1, spare($a0)
        sw   $t1, array($a0)
        addi $a0, $a0, 4
        blt  $a0, $a2, m_back
        pop  ($s1)
        pop  ($s0)
        jr   $ra

search: push ($ra)               # v0 = an index of a2 between a0 and a1, or -1
        li   $v0, -1
        bge  $a0, $a1, f_done
        add  $v0, $a0, $a1
        srl  $v0, $v0, 1
        sll  $t0, $v0, 2
        lw   $t0, array($t0)
        beq  $t0, $a2, f_done
        blt  $t0, $a2, f_above
        move $a1, $v0
        jal  search
        j    f_done
f_above:
        addi $a0, $v0, 1
        jal  search
f_done: pop  ($ra)
        jr   $ra
