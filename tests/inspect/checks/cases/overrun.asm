#== a loop goes one too far, reading and writing
        .data
scores: .word   1, 2, 3
lives:  .word   3
        .text
        la      $t0, scores
        li      $t1, 0
loop:   lw      $t2, 0($t0)             # finds overrun
        sw      $t1, 0($t0)
        addi    $t0, $t0, 4
        addi    $t1, $t1, 1
        ble     $t1, 3, loop
        quit

#== .space counts bytes
        .data
body:   .space  4
length: .word   0
        .text
        li      $t0, 0
loop:   sw      $t0, body($t0)          # finds overrun
        addi    $t0, $t0, 4
        blt     $t0, 16, loop
        quit

#== a constant offset
        .data
table:  .word   1, 2
next:   .word   0
        .text
        la      $t0, table
        sw      $zero, 8($t0)           # certain overrun
        quit

#== a label and an offset
        .data
table:  .word   1, 2
next:   .word   0
        .text
        lw      $t0, table+8            # certain overrun
        lw      $t0, next
        quit

#== an index goes below 0
        .data
before: .word   0
table:  .word   1, 2
        .text
        li      $t0, 4
loop:   lw      $t1, table($t0)         # finds overrun
        addi    $t0, $t0, -4
        bge     $t0, -4, loop
        quit

#== the first index is -1
        .data
before: .word   0
table:  .word   1, 2
        .text
        li      $t0, -4
        sw      $zero, table($t0)       # finds overrun
        quit

#== the pointer comes from a table, through a call and the stack
        .data
rows:   .word   first, second
first:  .byte   1, 2, 3, 4, 5, 6
second: .byte   7
        .text
        lw      $a0, rows
        jal     inner
        quit
inner:  push    $a0
        pop     $t0
        li      $t1, 6
        add     $t0, $t1, $t0
        lb      $v0, 0($t0)             # finds overrun
        jr      $ra

#== a heap block
        sbrk    8
        move    $s0, $v0
        sbrk    8
        sw      $zero, 8($s0)           # finds overrun
        quit

#== a heap block, before the next is there
        sbrk    4
        sw      $zero, 4($v0)           # finds overrun
        sbrk    4
        quit

#== a line is longer than its buffer
        .data
name:   .space  4
score:  .word   0
        .text
        la      $a0, name
        li      $a1, 40
        li      $v0, 8
        syscall                         # finds overrun
        quit

#== a string has no end
        .data
first:  .ascii  "Hi"
second: .asciiz "there"
        .text
        la      $a0, first
        li      $v0, 4
        syscall                         # finds overrun
        quit

#== the label is a macro's argument
        .data
table:  .word   1, 2
next:   .word   0
        .text
.macro clear(%name, %offset)
        sw      $zero, %name(%offset)
.end_macro
        li      $t0, 8
        clear(table, $t0)               # certain overrun
        quit

#== innocent: a record with a label on each field
        .data
ball_x: .word   1
ball_y: .word   2
        .text
        la      $t0, ball_x
        lw      $t1, 4($t0)
        lw      $t1, ball_x+4
        quit

#== innocent: pointers pass the end, and one starts there
        .data
digits: .space  4
limit:
        .byte   0
other:  .asciiz "x"
        .text
        la      $t0, limit
        li      $t1, '7'
        sb      $t1, -1($t0)
        addi    $a0, $t0, -1
        li      $v0, 4
        syscall
        la      $t0, digits+40
        lb      $t1, -40($t0)
        lb      $t1, digits+3
        quit

#== innocent: an array counted from 1, and an offset taken from one array to another
        .data
first:  .word   1, 2
second: .word   3, 4
        .text
        li      $t0, 4
        lw      $t1, second+-4($t0)
        la      $t0, first
        la      $t1, second
        sub     $t2, $t1, $t0
        add     $t0, $t0, $t2
        lw      $t1, 4($t0)
        quit

#== innocent: nothing follows the last label, and a line fits
        .data
name:   .space  32
last:   .word   0
        .text
        li      $t0, 400
        sw      $zero, last($t0)
        la      $a0, name
        li      $a1, 100
        li      $v0, 8
        syscall
        quit
