# A game's logic with every variable at a label: balls bounce, a paddle follows one, and each is
# rubbed out and drawn again. Prints a checksum.
.eqv FRAMES 3000000
.data
width:   .word 64
height:  .word 48
paddle:  .word 20
score:   .word 0
misses:  .word 0
frame:   .word 0
ball:    .word 0
colour:  .word 0
ball_x:  .word 3, 17, 40, 58, 29, 11
ball_y:  .word 5, 30, 12, 41, 22, 36
speed_x: .word 1, -1, 2, -2, 1, 3
speed_y: .word 1, 2, -1, 1, -2, -1
screen:  .space 12288
.text
main:   sw   $zero, ball
each:   sw   $zero, colour
        jal  draw_ball
        jal  move_ball
        lw   $t0, frame
        sw   $t0, colour
        jal  draw_ball
        lw   $t0, ball
        addi $t0, $t0, 4
        sw   $t0, ball
        blt  $t0, 24, each
        jal  move_paddle
        lw   $t0, frame
        addi $t0, $t0, 1
        sw   $t0, frame
        blt  $t0, FRAMES, main
        lw   $a0, score
        lw   $t0, misses
        mul  $a0, $a0, 31
        addu $a0, $a0, $t0
        li   $t0, 0
sum:    lw   $t1, screen($t0)
        mul  $a0, $a0, 31
        addu $a0, $a0, $t1
        addi $t0, $t0, 4
        blt  $t0, 12288, sum
        li   $v0, 1
        syscall
        li   $v0, 10
        syscall

draw_ball:
        lw   $t0, ball
        lw   $t1, ball_x($t0)
        lw   $t2, ball_y($t0)
        lw   $t3, width
        mul  $t2, $t2, $t3
        add  $t2, $t2, $t1
        sll  $t2, $t2, 2
        la   $t4, screen
        add  $t4, $t4, $t2
        lw   $t5, colour
        sw   $t5, 0($t4)
        jr   $ra

move_ball:
        lw   $t0, ball
        lw   $t1, ball_x($t0)
        lw   $t2, speed_x($t0)
        add  $t1, $t1, $t2
        lw   $t3, width
        bltz $t1, turn_x
        bge  $t1, $t3, turn_x
        sw   $t1, ball_x($t0)
        j    move_y
turn_x: neg  $t2, $t2
        sw   $t2, speed_x($t0)
move_y: lw   $t1, ball_y($t0)
        lw   $t2, speed_y($t0)
        add  $t1, $t1, $t2
        lw   $t3, height
        bltz $t1, turn_y
        bge  $t1, $t3, bottom
        sw   $t1, ball_y($t0)
        jr   $ra
bottom: lw   $t4, ball_x($t0)
        lw   $t5, paddle
        sub  $t4, $t4, $t5
        abs  $t4, $t4
        bgt  $t4, 6, missed
        lw   $t4, score
        addi $t4, $t4, 1
        sw   $t4, score
        j    turn_y
missed: lw   $t4, misses
        addi $t4, $t4, 1
        sw   $t4, misses
turn_y: neg  $t2, $t2
        sw   $t2, speed_y($t0)
        jr   $ra

move_paddle:
        lw   $t0, paddle
        lw   $t1, ball_x
        beq  $t0, $t1, p_done
        blt  $t0, $t1, p_right
        addi $t0, $t0, -1
        sw   $t0, paddle
        jr   $ra
p_right:
        addi $t0, $t0, 1
        sw   $t0, paddle
p_done: jr   $ra
