# Each result changes if a C++ compiler fuses, reorders or assumes anything. Prints its bits.
        .macro show()
        mfc1  $a0, $f13
        li    $v0, 34
        syscall
        mfc1  $a0, $f12
        syscall
        li    $a0, '\n'
        li    $v0, 11
        syscall
        .end_macro
        .macro whole(%register, %number)
        li    $t0, %number
        mtc1  $t0, %register
        cvt.d.w %register, %register
        .end_macro
        .macro truth()
        li    $t0, 1
        movf  $t0, $zero
        mtc1  $t0, $f12
        mtc1  $zero, $f13
        show()
        .end_macro

        .data
tenth:  .double 0.1
ten:    .double 10.0
huge:   .double 1e300
tiny:   .double 1e-310
none:   .double 0.0
singles: .float 0.1, 10.0, 1.0

        .text
        l.d   $f0, tenth
        l.d   $f2, ten
        l.d   $f4, huge
        l.d   $f6, none
        whole($f8, 1)

        mul.d $f12, $f0, $f2            # two roundings
        sub.d $f12, $f12, $f8
        show()
        l.s   $f20, singles
        l.s   $f22, singles+4
        l.s   $f24, singles+8
        mul.s $f26, $f20, $f22
        sub.s $f26, $f26, $f24
        cvt.d.s $f12, $f26
        show()
        add.d $f12, $f2, $f4            # in this order
        sub.d $f12, $f12, $f4
        show()
        whole($f10, 3)                  # not by the reciprocal
        div.d $f12, $f2, $f10
        show()
        sqrt.s $f26, $f22               # nor by an estimate
        div.s $f26, $f20, $f26
        cvt.d.s $f12, $f26
        show()
        neg.d $f12, $f6                 # -0 + 0 is 0
        whole($f10, 0)
        add.d $f12, $f12, $f10
        show()
        l.d   $f12, tiny                # a subnormal is not 0
        mul.d $f12, $f12, $f2
        show()

        mul.d $f14, $f4, $f4            # infinity - infinity is Java's NaN
        sub.d $f14, $f14, $f14
        mov.d $f12, $f14
        show()
        c.eq.d $f14, $f14
        truth()
        c.le.d $f14, $f2
        truth()
        cvt.w.d $f12, $f14
        show()
