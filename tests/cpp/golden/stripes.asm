# Paints the display in two colours, and halves a float on each frame.
.eqv RED   0xff0000
.eqv GREEN 0x00ff00
        .data
size:   .float 8.0
half:   .float 0.5

        .text
main:   l.s  $f12, size
        l.s  $f2, half
frame:  li   $t0, 0
pixel:  andi $t1, $t0, 4
        beqz $t1, even
        li   $t2, RED
        j    paint
even:   li   $t2, GREEN
paint:  addu $t1, $gp, $t0
        sw   $t2, ($t1)
        addiu $t0, $t0, 4
        blt  $t0, 4096, pixel
        li   $a0, 20
        li   $v0, 32
        syscall
        mul.s $f12, $f12, $f2
        c.lt.s $f2, $f12
        bc1t frame
        li   $v0, 2
        syscall
