# Uses every helper of <marsc/runtime.h>. The number typed picks how the run ends.
        .data
words:  .word 3:64
halves: .half -2, 7
bytes:  .byte -3, 9, 0, 0
single: .float 2.5
double: .double -6.25
cases:  .word leave, overflow, misaligned, trap, nowhere
        .text
main:   li    $v0, 5
        syscall
        move  $s7, $v0
        jal   sum
        jal   show
        jal   search
        jal   show
        jal   narrow
        jal   show
        jal   arithmetic
        jal   show
        jal   reals
        la    $t9, draw
        jalr  $t9
        jal   echo
        la    $t9, by_s6
        jalr  $s6, $t9
        andi  $v0, $a0, 1               # a service that is not known in advance
        addiu $v0, $v0, 34
        syscall
        sll   $t0, $s7, 2
        lw    $t0, cases($t0)
        jr    $t0
overflow:
        li    $t1, 0x7fffffff
        add   $t1, $t1, $s7
misaligned:
        sw    $s7, words($s7)
trap:   teqi  $s7, 3
nowhere:
        jr    $s7
leave:  li    $v0, 10
        syscall

by_s6:  jr    $s6

show:   li    $v0, 1
        syscall
        li    $a0, ' '
        li    $v0, 11
        syscall
        jr    $ra

# A fast loop, whose sum cannot overflow once the words have been scanned.
sum:    la    $t0, words
        li    $a0, 0
        li    $t2, 0
add_one:
        lw    $t1, ($t0)
        add   $a0, $a0, $t1
        addiu $t0, $t0, 4
        addiu $t2, $t2, 1
        blt   $t2, 64, add_one
        li    $t2, 0
fill:   sll   $t0, $t2, 2
        sw    $t2, words($t0)
        addiu $t2, $t2, 1
        blt   $t2, 64, fill
        jr    $ra

# A fast loop that can give up.
search: li    $t2, 0
        li    $a0, 1
look:   sll   $t0, $t2, 2
        lw    $t1, words($t0)
        beq   $t1, 40, found
        sll   $t1, $t1, 2
        lw    $t1, words($t1)
        xor   $t1, $t1, $a0
        add   $a0, $a0, $t1
        andi  $a0, $a0, 0xfff
        xor   $t3, $t3, $a0
        sub   $t4, $t4, $t3
        xor   $t4, $t4, $t2
        addiu $t2, $t2, 1
        blt   $t2, 64, look
found:  jr    $ra

narrow: lh    $a0, halves
        lhu   $t0, halves
        lb    $t1, bytes
        lbu   $t2, bytes
        sh    $t1, halves+2
        sb    $t0, bytes+1
        addu  $a0, $a0, $t2
        la    $t3, words
        addu  $t3, $t3, $s7
        lwl   $t4, 3($t3)
        swr   $t4, 9($t3)
        bne   $a0, $t0, either
        beq   $t1, $t2, either
        li    $a0, 0
either: jr    $ra

arithmetic:
        sub   $t0, $a0, $s7
        mult  $t0, $t0
        mfhi  $t1
        mflo  $t2
        div   $t2, $a0
        mfhi  $t3
        mflo  $t4
        multu $t4, $t0
        mfhi  $t5
        madd  $t3, $t4
        divu  $t2, $t0
        mflo  $t6
        clz   $t7, $t6
        srlv  $a0, $t5, $t7
        sltu  $t1, $t1, $t3
        addu  $a0, $a0, $t1
        addu  $a0, $a0, $t7
        j     show

reals:  l.s   $f0, single
        l.d   $f2, double
        abs.d $f4, $f2
        sqrt.d $f4, $f4
        cvt.s.d $f6, $f4
        mul.s $f12, $f6, $f0
        s.s   $f12, single
        li    $v0, 2
        syscall
        cvt.d.s $f8, $f0
        div.d $f12, $f8, $f2
        mfc1  $t0, $f12
        mtc1  $t0, $f13
        s.d   $f12, double
        cvt.w.d $f10, $f2
        cvt.s.w $f10, $f10
        c.lt.s $f10, $f0
        bc1f  printed
        li    $v0, 3
        syscall
printed:
        jr    $ra

        .macro pixel(%colour, %offset)
        li    $t0, %colour
        sw    $t0, %offset($gp)
        .end_macro
draw:
        pixel(997, 0)
        pixel(1994, 4)
        pixel(2991, 8)
        pixel(3988, 12)
        pixel(4985, 16)
        pixel(5982, 20)
        pixel(6979, 24)
        pixel(7976, 28)
        pixel(8973, 32)
        pixel(9970, 36)
        pixel(10967, 40)
        pixel(11964, 44)
        pixel(12961, 48)
        pixel(13958, 52)
        pixel(14955, 56)
        pixel(15952, 60)
        move  $t0, $s7
        sw    $t0, 128($gp)
        sw    $t0, 136($gp)
        sw    $t0, 144($gp)
        sw    $t0, 152($gp)
        sw    $t0, 160($gp)
        sw    $t0, 168($gp)
        sw    $t0, 176($gp)
        sw    $t0, 184($gp)
        li    $a0, 20
        li    $v0, 32
        syscall
        jr    $ra

# From the keyboard to the character display.
echo:   lui   $t0, 0xffff
wait:   lw    $t1, ($t0)
        andi  $t1, $t1, 1
        beqz  $t1, wait
        lw    $a0, 4($t0)
        sw    $a0, 12($t0)
        jr    $ra
