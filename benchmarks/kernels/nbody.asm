# Eight bodies under gravity, in doubles. Prints a checksum of where they end up.
# A body is 56 bytes: x, y, z at 0, 8, 16; its velocity at 24, 32, 40; its mass at 48.
.eqv STEPS 600000
.data
dt:     .double 0.001
soften: .double 0.01
scale:  .double 1000.0
bodies: .space 448
.text
main:   la   $a0, bodies
        li   $a1, 8
        jal  place
        li   $s0, 0
step:   la   $a0, bodies
        li   $a1, 8
        l.d  $f12, dt
        jal  advance
        addi $s0, $s0, 1
        blt  $s0, STEPS, step
        la   $t0, bodies
        li   $t1, 0
        li   $a0, 0
        l.d  $f2, scale
sum:    l.d  $f0, 0($t0)
        mul.d $f0, $f0, $f2
        trunc.w.d $f4, $f0
        mfc1 $t2, $f4
        mul  $a0, $a0, 31
        addu $a0, $a0, $t2
        addi $t0, $t0, 8
        addi $t1, $t1, 1
        blt  $t1, 56, sum
        li   $v0, 1
        syscall
        li   $v0, 10
        syscall

place:  li   $t0, 0              # a0 = bodies, a1 = n
p_loop: mul  $t1, $t0, 3
        andi $t1, $t1, 7
        mtc1 $t1, $f0
        cvt.d.w $f0, $f0
        s.d  $f0, 0($a0)
        mul  $t1, $t0, $t0
        andi $t1, $t1, 7
        mtc1 $t1, $f0
        cvt.d.w $f0, $f0
        s.d  $f0, 8($a0)
        mtc1 $t0, $f0
        cvt.d.w $f0, $f0
        s.d  $f0, 16($a0)
        addi $t0, $t0, 1
        mtc1 $t0, $f0
        cvt.d.w $f0, $f0
        s.d  $f0, 48($a0)
        addi $a0, $a0, 56
        blt  $t0, $a1, p_loop
        jr   $ra

advance:                         # a0 = bodies, a1 = n, f12 = dt
        addi $sp, $sp, -24
        sw   $ra, 0($sp)
        sw   $s0, 4($sp)
        sw   $s1, 8($sp)
        sw   $s2, 12($sp)
        sw   $s3, 16($sp)
        move $s0, $a0
        move $s1, $a1
        li   $s2, 0              # i
a_outer:
        addi $s3, $s2, 1         # j
a_inner:
        bge  $s3, $s1, a_next
        mul  $t0, $s2, 56
        add  $a0, $s0, $t0
        mul  $t0, $s3, 56
        add  $a1, $s0, $t0
        jal  attract
        addi $s3, $s3, 1
        j    a_inner
a_next: addi $s2, $s2, 1
        blt  $s2, $s1, a_outer
        li   $s2, 0
a_move: li   $t1, 0
a_axis: add  $t2, $s0, $t1
        l.d  $f0, 0($t2)
        l.d  $f2, 24($t2)
        mul.d $f2, $f2, $f12
        add.d $f0, $f0, $f2
        s.d  $f0, 0($t2)
        addi $t1, $t1, 8
        blt  $t1, 24, a_axis
        addi $s0, $s0, 56
        addi $s2, $s2, 1
        blt  $s2, $s1, a_move
        lw   $ra, 0($sp)
        lw   $s0, 4($sp)
        lw   $s1, 8($sp)
        lw   $s2, 12($sp)
        lw   $s3, 16($sp)
        addi $sp, $sp, 24
        jr   $ra

attract:                         # a0, a1 = two bodies, f12 = dt
        l.d  $f0, 0($a0)
        l.d  $f6, 0($a1)
        sub.d $f0, $f0, $f6      # dx
        l.d  $f2, 8($a0)
        l.d  $f6, 8($a1)
        sub.d $f2, $f2, $f6      # dy
        l.d  $f4, 16($a0)
        l.d  $f6, 16($a1)
        sub.d $f4, $f4, $f6      # dz
        mul.d $f6, $f0, $f0
        mul.d $f8, $f2, $f2
        add.d $f6, $f6, $f8
        mul.d $f8, $f4, $f4
        add.d $f6, $f6, $f8
        l.d  $f8, soften
        add.d $f6, $f6, $f8
        sqrt.d $f8, $f6
        mul.d $f6, $f6, $f8
        div.d $f6, $f12, $f6     # dt over the distance cubed
        l.d  $f8, 48($a1)
        mul.d $f8, $f8, $f6      # the pull on the first
        l.d  $f10, 48($a0)
        mul.d $f10, $f10, $f6    # and on the second
        l.d  $f14, 24($a0)
        mul.d $f16, $f0, $f8
        sub.d $f14, $f14, $f16
        s.d  $f14, 24($a0)
        l.d  $f14, 32($a0)
        mul.d $f16, $f2, $f8
        sub.d $f14, $f14, $f16
        s.d  $f14, 32($a0)
        l.d  $f14, 40($a0)
        mul.d $f16, $f4, $f8
        sub.d $f14, $f14, $f16
        s.d  $f14, 40($a0)
        l.d  $f14, 24($a1)
        mul.d $f16, $f0, $f10
        add.d $f14, $f14, $f16
        s.d  $f14, 24($a1)
        l.d  $f14, 32($a1)
        mul.d $f16, $f2, $f10
        add.d $f14, $f14, $f16
        s.d  $f14, 32($a1)
        l.d  $f14, 40($a1)
        mul.d $f16, $f4, $f10
        add.d $f14, $f14, $f16
        s.d  $f14, 40($a1)
        jr   $ra
