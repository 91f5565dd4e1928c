# Number puzzles through small helper routines: digit sums, palindromes, bit counts and common
# divisors. Prints a checksum.
.eqv LIMIT 1500000
.text
main:   li   $s0, 1
        li   $s7, 0
again:  move $a0, $s0
        jal  score
        mul  $s7, $s7, 31
        addu $s7, $s7, $v0
        addi $s0, $s0, 1
        ble  $s0, LIMIT, again
        move $a0, $s7
        li   $v0, 1
        syscall
        li   $v0, 10
        syscall

score:  addi $sp, $sp, -16
        sw   $ra, 12($sp)
        sw   $s0, 8($sp)
        sw   $s1, 4($sp)
        sw   $s2, 0($sp)
        move $s0, $a0
        jal  digit_sum
        move $s1, $v0
        move $a0, $s0
        jal  count_bits
        move $s2, $v0
        move $a0, $s1
        move $a1, $s2
        jal  gcd
        move $a0, $v0
        li   $a1, 3
        jal  max
        add  $s1, $s1, $v0
        move $a0, $s0
        jal  reverse
        sub  $a0, $v0, $s0
        jal  absolute
        add  $v0, $v0, $s1
        lw   $s2, 0($sp)
        lw   $s1, 4($sp)
        lw   $s0, 8($sp)
        lw   $ra, 12($sp)
        addi $sp, $sp, 16
        jr   $ra

digit_sum:
        li   $v0, 0
        li   $t0, 10
d_loop: beqz $a0, d_done
        div  $a0, $t0
        mfhi $t1
        mflo $a0
        add  $v0, $v0, $t1
        j    d_loop
d_done: jr   $ra

reverse:
        li   $v0, 0
r_loop: blez $a0, r_done
        rem  $t1, $a0, 10
        div  $a0, $a0, 10
        mul  $v0, $v0, 10
        add  $v0, $v0, $t1
        j    r_loop
r_done: jr   $ra

count_bits:
        li   $v0, 0
b_loop: andi $t0, $a0, 1
        add  $v0, $v0, $t0
        srl  $a0, $a0, 1
        bnez $a0, b_loop
        jr   $ra

gcd:    beqz $a1, g_done
        div  $a0, $a1
        move $a0, $a1
        mfhi $a1
        j    gcd
g_done: move $v0, $a0
        jr   $ra

max:    move $v0, $a0
        bge  $a0, $a1, m_done
        move $v0, $a1
m_done: jr   $ra

absolute:
        move $v0, $a0
        bgez $a0, a_done
        sub  $v0, $zero, $a0
a_done: jr   $ra
