# A ball bounces about. There is one bug in it, and one reason why it is slow.
# Unit width in pixels: 8
# Unit height in pixels: 8
# Display width in pixels: 512
# Display height in pixels: 256
# Base address for display: 0x10010000 (static data)
        .eqv WIDTH 64
        .eqv HEIGHT 32

        .data
screen: .space 8192
sky:    .word 0x102040
ball:   .word 0xffc000

        .text
main:   li   $s0, 33                # x
        li   $s1, 3                 # y
        li   $s2, 1                 # their speeds
        li   $s3, 1
frame:  jal  clear
        jal  move_ball
        move $a0, $s0
        move $a1, $s1
        lw   $a2, ball
        jal  plot
        li   $a0, 16
        li   $v0, 32                # sleep
        syscall
        j    frame

clear:  la   $t0, screen
        la   $t1, sky
fill:   lw   $t2, sky
        sw   $t2, ($t0)
        addi $t0, $t0, 4
        blt  $t0, $t1, fill
        jr   $ra

move_ball:
        add  $s0, $s0, $s2
        add  $s1, $s1, $s3
        blez $s0, turn_x
        blt  $s0, 63, check_y
turn_x: neg  $s2, $s2
check_y:
        blez $s1, turn_y
        blt  $s1, HEIGHT, moved
turn_y: neg  $s3, $s3
moved:  jr   $ra

# Gives the pixel at ($a0, $a1) the colour $a2.
plot:   mul  $t0, $a1, WIDTH
        add  $t0, $t0, $a0
        sll  $t0, $t0, 2
        sw   $a2, screen($t0)
        jr   $ra
