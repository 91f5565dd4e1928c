.extern shared 8
.data 0x10010040
a: .byte 'x', -1
.align 3
.half 0xffff
.float 1.5e3
.double -0.0
.space 9
.ascii "\0\t"
.kdata
.word a
.ktext 0x80000180
mfc0 $k0, $14
eret
.text
.set noat
l.d $f2, a
c.eq.s 1, $f0, $f1
ulw $2, 100000($3)
