# Text on the canvas, in capitals and digits three units wide and five high.

        .include "game.inc"
        .globl  draw_text, draw_centred, format_number

        .eqv    GLYPH_WIDTH     3
        .eqv    GLYPH_PITCH     4
        .eqv    TOP_LEFT_BIT    040000
        .eqv    MOST_DIGITS     10

        .data
# A glyph is five octal digits, one for each row from the top; a digit's bits are its units.
digit_glyphs:
        .half   075557, 026227, 071747, 071717, 055711  # 0 1 2 3 4
        .half   074717, 074757, 071122, 075757, 075717  # 5 6 7 8 9
letter_glyphs:
        .half   025755, 065656, 034443, 065556, 074647  # A B C D E
        .half   074644, 034553, 055755, 072227, 011152  # F G H I J
        .half   055655, 044447, 057755, 065555, 025552  # K L M N O
        .half   065644, 025573, 065655, 034216, 072222  # P Q R S T
        .half   055557, 055552, 055775, 055255, 055222  # U V W X Y
        .half   071247                                  # Z
digits: .space  MOST_DIGITS
digits_end:
        .byte   0

        .text
# format_number($a0 number) -> $v0: its digits as a string, good until the next call.
format_number:
        la      $v0, digits_end
        li      $t0, 10
format_next:
        divu    $a0, $t0
        mflo    $a0
        mfhi    $t1
        addiu   $t1, $t1, '0'
        addiu   $v0, $v0, -1
        sb      $t1, 0($v0)
        bnez    $a0, format_next
        jr      $ra

# draw_centred($a0 string, $a1 row, $a2 colour)
draw_centred:
        enter()
        move    $a3, $a2
        move    $a2, $a1
        li      $a1, COLUMNS            # becomes the columns left over
        move    $t0, $a0
centre_next:
        lbu     $t1, 0($t0)
        beqz    $t1, centre_known
        subi    $a1, $a1, GLYPH_PITCH
        addiu   $t0, $t0, 1
        j       centre_next
centre_known:
        sra     $a1, $a1, 1
        jal     draw_text
        leave()

# draw_text($a0 string, $a1 column, $a2 row, $a3 colour)
draw_text:
        enter($s0, $s1, $s2, $s3)
        move    $s0, $a0
        move    $s1, $a1
        move    $s2, $a2
        move    $s3, $a3
text_next:
        lbu     $a0, 0($s0)
        beqz    $a0, text_done
        jal     glyph_of
        move    $a0, $v0
        move    $a1, $s1
        move    $a2, $s2
        move    $a3, $s3
        jal     draw_glyph
        addiu   $s0, $s0, 1
        addiu   $s1, $s1, GLYPH_PITCH
        j       text_next
text_done:
        leave($s0, $s1, $s2, $s3)

# glyph_of($a0 capital, digit or space) -> $v0
glyph_of:
        li      $v0, 0
        beq     $a0, ' ', glyph_known
        la      $t0, digit_glyphs
        subi    $t1, $a0, '0'
        blt     $a0, 'A', glyph_load
        la      $t0, letter_glyphs
        subi    $t1, $a0, 'A'
glyph_load:
        sll     $t1, $t1, 1
        addu    $t0, $t0, $t1
        lhu     $v0, 0($t0)
glyph_known:
        jr      $ra

# draw_glyph($a0 glyph, $a1 column, $a2 row, $a3 colour)
draw_glyph:
        enter($s0, $s1, $s2, $s3, $s4, $s5)
        move    $s0, $a0
        move    $s1, $a1
        move    $s2, $a2
        move    $s3, $a3
        li      $s4, TOP_LEFT_BIT
glyph_row:
        li      $s5, 0                  # the column within the glyph
glyph_unit:
        and     $t0, $s0, $s4
        beqz    $t0, glyph_step
        addu    $a0, $s1, $s5
        move    $a1, $s2
        move    $a2, $s3
        jal     plot
glyph_step:
        srl     $s4, $s4, 1
        addiu   $s5, $s5, 1
        bne     $s5, GLYPH_WIDTH, glyph_unit
        addiu   $s2, $s2, 1
        bnez    $s4, glyph_row
        leave($s0, $s1, $s2, $s3, $s4, $s5)
