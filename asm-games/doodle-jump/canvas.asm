# Drawing. A frame is painted on a canvas and then copied to the display, so nothing flickers.

        .include "game.inc"
        .globl  fill_row, draw_sprite, plot, dim_canvas, finish_frame

        .eqv    DISPLAY         0x10008000
        .eqv    FRAME_MS        25

# Keeps the red, green and blue of a colour shifted right by 2 from running into each other.
        .eqv    QUARTER_MASK    0x3f3f3f

        .data
        .align  2
canvas: .space  SCREEN_BYTES

        .text
# fill_row($a0 row, $a1 colour)
fill_row:
        sll     $t0, $a0, ROW_SHIFT
        la      $t0, canvas($t0)
        li      $t1, COLUMNS
fill_next:
        sw      $a1, 0($t0)
        addiu   $t0, $t0, 4
        addiu   $t1, $t1, -1
        bnez    $t1, fill_next
        jr      $ra

# plot($a0 column, $a1 row, $a2 colour): paints a unit, unless it is off the screen.
plot:   bgeu    $a0, COLUMNS, plot_done
        bgeu    $a1, ROWS, plot_done
        sll     $t0, $a1, ROW_SHIFT
        sll     $t1, $a0, 2
        addu    $t0, $t0, $t1
        sw      $a2, canvas($t0)
plot_done:
        jr      $ra

# draw_sprite($a0 sprite, $a1 column, $a2 row): wraps at the sides, clips at the top and bottom.
draw_sprite:
        lbu     $t0, SPRITE_WIDTH($a0)
        lbu     $t1, SPRITE_HEIGHT($a0)
        addu    $t1, $t1, $a2           # the row after the last
        addiu   $a0, $a0, SPRITE_UNITS
sprite_row:
        addu    $t2, $a0, $t0           # where this row's letters end
        bgeu    $a2, ROWS, sprite_row_done
        sll     $t3, $a2, ROW_SHIFT
        la      $t3, canvas($t3)
        move    $t4, $a1
sprite_unit:
        lbu     $t5, 0($a0)
        beq     $t5, '.', sprite_unit_done
        andi    $t6, $t4, COLUMN_MASK
        sll     $t6, $t6, 2
        addu    $t6, $t6, $t3
        beq     $t5, '~', sprite_mist
        subi    $t5, $t5, 'a'
        sll     $t5, $t5, 2
        lw      $t7, palette($t5)
        j       sprite_paint
sprite_mist:                            # a quarter of the way from what is there to white
        lw      $t7, 0($t6)
        not     $t5, $t7
        srl     $t5, $t5, 2
        andi    $t5, $t5, QUARTER_MASK
        addu    $t7, $t7, $t5
sprite_paint:
        sw      $t7, 0($t6)
sprite_unit_done:
        addiu   $t4, $t4, 1
        addiu   $a0, $a0, 1
        bne     $a0, $t2, sprite_unit
sprite_row_done:
        move    $a0, $t2
        addiu   $a2, $a2, 1
        bne     $a2, $t1, sprite_row
        jr      $ra

# dim_canvas(): darkens everything to a quarter, as a background for text.
dim_canvas:
        la      $t0, canvas
        addiu   $t1, $t0, SCREEN_BYTES
        li      $t2, QUARTER_MASK
dim_next:
        lw      $t3, 0($t0)
        srl     $t3, $t3, 2
        and     $t3, $t3, $t2
        sw      $t3, 0($t0)
        addiu   $t0, $t0, 4
        bne     $t0, $t1, dim_next
        jr      $ra

# finish_frame(): shows the canvas, and sleeps until the next frame.
finish_frame:
        la      $t0, canvas
        addiu   $t1, $t0, SCREEN_BYTES
        li      $t2, DISPLAY
copy_next:
        lw      $t3, 0($t0)
        sw      $t3, 0($t2)
        addiu   $t0, $t0, 4
        addiu   $t2, $t2, 4
        bne     $t0, $t1, copy_next
        li      $a0, FRAME_MS
        service(SYS_SLEEP)
        jr      $ra
