# Calls every service, with a handler for those that fail.
        .data
name:   .asciiz "saved.txt"
buffer: .space 16
        .text
        .macro serve(%number, %a0, %a1, %a2)
        la    $a0, %a0
        la    $a1, %a1
        la    $a2, %a2
        li    $v0, %number
        syscall
        jal   note
        .end_macro
        serve(5, 0, 0, 0)
        serve(6, 0, 0, 0)
        serve(7, 0, 0, 0)
        serve(8, buffer, 8, 0)
        serve(12, 0, 0, 0)
        serve(1, 7, 0, 0)
        serve(2, 0, 0, 0)
        serve(3, 0, 0, 0)
        serve(4, buffer, 0, 0)
        serve(9, 12, 0, 0)
        serve(11, 33, 0, 0)
        serve(13, name, 1, 0)
        serve(15, 3, name, 5)
        serve(16, 3, 0, 0)
        serve(13, name, 0, 0)
        serve(14, 3, buffer, 5)
        serve(30, 0, 0, 0)
        serve(31, 60, 1, 0)
        serve(32, 5, 0, 0)
        serve(33, 60, 1, 0)
        serve(34, 7, 0, 0)
        serve(35, 7, 0, 0)
        serve(36, -7, 0, 0)
        serve(40, 1, 2, 0)
        serve(41, 1, 0, 0)
        serve(42, 1, 10, 0)
        serve(43, 1, 0, 0)
        serve(44, 1, 0, 0)
        serve(50, name, 0, 0)
        serve(51, name, 0, 0)
        serve(52, name, 0, 0)
        serve(53, name, 0, 0)
        serve(54, name, buffer, 8)
        serve(55, name, 1, 0)
        serve(56, name, 4, 0)
        serve(57, name, 0, 0)
        serve(58, name, 0, 0)
        serve(59, name, buffer, 0)
        serve(9, -1, 0, 0)
        lw    $t0, 1($sp)
        move  $a0, $s0
        li    $v0, 34
        syscall
        move  $a0, $s1
        li    $v0, 17
        syscall

# Mixes every result into $s0.
note:   mul   $s0, $s0, 31
        addu  $s0, $s0, $v0
        addu  $s0, $s0, $a0
        xor   $s0, $s0, $a1
        mfc1  $t0, $f0
        addu  $s0, $s0, $t0
        mov.d $f12, $f0
        jr    $ra

        .ktext 0x80000180
        addiu $s1, $s1, 5
        mfc0  $k0, $14
        addiu $k0, $k0, 4
        mtc0  $k0, $14
        eret
