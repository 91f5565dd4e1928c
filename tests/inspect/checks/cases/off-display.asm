#== a fill goes one too far
        li      $t0, 0x10008000
        li      $t1, 0
loop:   sw      $t1, 0($t0)             # finds off-display
        addi    $t0, $t0, 4
        addi    $t1, $t1, 1
        ble     $t1, 1024, loop
        quit

#== a sprite climbs off the top, and is one mistake
        .data
base:   .word   0x10008000
        .text
        lw      $t0, base
        addi    $t0, $t0, 256
loop:   sw      $t0, 0($t0)             # finds off-display
        sw      $t0, 4($t0)
        addi    $t0, $t0, -128
        bge     $t0, 0x10007000, loop
        quit

#== from $gp
        li      $t1, 32
        sll     $t1, $t1, 7
        add     $t1, $t1, $gp
        sw      $t1, 0($t1)             # finds off-display
        quit

#== the base is the offset of the store
        li      $t1, 4096
        sw      $t1, 0x10008000($t1)    # finds off-display
        quit

#== the display is a label
# Unit width in pixels: 8
# Unit height in pixels: 8
# Display width in pixels: 64
# Display height in pixels: 64
# Base Address for Display: 0x10010000
        .data
screen: .space  256
lives:  .word   3
        .text
        la      $t0, screen
loop:   sw      $t0, 0($t0)             # finds off-display
        addi    $t0, $t0, 4
        ble     $t0, 0x10010100, loop
        quit

#== the display is on the heap
# Unit width in pixels: 8
# Unit height in pixels: 8
# Display width in pixels: 64
# Display height in pixels: 64
# Base Address for Display: 0x10040000
        lui     $t0, 0x1004
        sw      $t0, 256($t0)           # certain off-display
        quit

#== innocent: the corners, a look beyond them, and a variable below $gp
        li      $t0, 0x10008000
        sw      $t0, 0($t0)
        sw      $t0, 4092($t0)
        lw      $t1, 4096($t0)
        sw      $t0, -4($gp)
        quit

#== innocent: a second picture lies after the display
        li      $t0, 0x10009000
        sw      $t0, 0($t0)
        lw      $t1, 0($t0)
        sw      $t1, 0($gp)
        quit

#== innocent: no display is named, and the program fills a larger one
        li      $t0, 0x10008000
loop:   sw      $t0, 0($t0)
        addi    $t0, $t0, 4
        blt     $t0, 0x1000c000, loop
        sw      $t0, 8000($gp)
        quit
