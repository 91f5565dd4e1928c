# The position and the rules: which moves are legal, what a move does, and when it wins.
# Nothing here reads or prints.

        .include "game.inc"
        .globl  products, owners, markers, turn, tallies, cell_lines
        .globl  prepare_rules, new_game, cell_of_move, list_moves, can_move
        .globl  make_move, undo_move, last_move_won

        .eqv    IN_A_ROW        4
        .eqv    ALL_LISTS_BYTES 2304    # CELLS << LIST_SHIFT
        .eqv    PRODUCT_RANGE   82

# A row of the table of directions.
        .eqv    STEP            0
        .eqv    FIRST_COLUMN    1
        .eqv    LAST_COLUMN     2
        .eqv    LAST_ROW        3
        .eqv    DIRECTION_BYTES 4

        .data
markers:        .word   0, 0            # the factor that each is on
turn:           .word   PLAYER
cell_lines:     .space  ALL_LISTS_BYTES
spare_moves:    .space  MOVE_LIST_BYTES
owners:         .space  CELLS
tallies:        .space  LINES
product_cells:  .space  PRODUCT_RANGE   # the inverse of products

products:       .byte    1,  2,  3,  4,  5,  6
                .byte    7,  8,  9, 10, 12, 14
                .byte   15, 16, 18, 20, 21, 24
                .byte   25, 27, 28, 30, 32, 35
                .byte   36, 40, 42, 45, 48, 49
                .byte   54, 56, 63, 64, 72, 81

# The step from one cell of a line to the next, and the columns and rows where one can start.
directions:     .byte   1,   0, 2,   5  # across
                .byte   6,   0, 5,   2  # down
                .byte   7,   0, 2,   2  # down and right
                .byte   5,   3, 5,   2  # down and left
directions_end:

        .text
# prepare_rules(): fills product_cells and cell_lines. Call it once, before anything else.
prepare_rules:
        enter($s0, $s1, $s2)
        li      $s0, 0                  # the cell
        la      $s1, tallies            # the next line's tally
prepare_cell:
        lbu     $t0, products($s0)
        sb      $s0, product_cells($t0)
        la      $s2, directions
prepare_direction:
        li      $t0, SIDE
        divu    $s0, $t0
        mflo    $t1                     # the cell's row
        mfhi    $t2                     # and column
        lbu     $t0, LAST_ROW($s2)
        bgt     $t1, $t0, prepare_step
        lbu     $t0, FIRST_COLUMN($s2)
        blt     $t2, $t0, prepare_step
        lbu     $t0, LAST_COLUMN($s2)
        bgt     $t2, $t0, prepare_step
        move    $a0, $s0
        lbu     $a1, STEP($s2)
        move    $a2, $s1
        jal     add_line
        addiu   $s1, $s1, 1
prepare_step:
        addiu   $s2, $s2, DIRECTION_BYTES
        la      $t0, directions_end
        bne     $s2, $t0, prepare_direction
        addiu   $s0, $s0, 1
        bne     $s0, CELLS, prepare_cell
        leave($s0, $s1, $s2)

# add_line($a0 first cell, $a1 step, $a2 its tally): appends it to the lists of its four cells.
add_line:
        li      $t0, IN_A_ROW
add_cell:
        sll     $t1, $a0, LIST_SHIFT
        la      $t1, cell_lines($t1)
add_find_end:
        lw      $t2, 0($t1)
        addiu   $t1, $t1, 4
        bnez    $t2, add_find_end
        sw      $a2, -4($t1)
        addu    $a0, $a0, $a1
        addiu   $t0, $t0, -1
        bnez    $t0, add_cell
        jr      $ra

# new_game($a0 factor): clears the board and puts the first marker there; the player is to move.
new_game:
        la      $t0, markers
        sw      $a0, 0($t0)
        sw      $zero, 4($t0)
        li      $t0, PLAYER
        sw      $t0, turn
        li      $t0, CELLS
clear_cell:
        addiu   $t0, $t0, -1
        sb      $zero, owners($t0)
        bnez    $t0, clear_cell
        li      $t0, LINES
clear_line:
        addiu   $t0, $t0, -1
        sb      $zero, tallies($t0)
        bnez    $t0, clear_line
        jr      $ra

# cell_of_move($a0 marker, $a1 factor) -> $v0: the cell that shifting it there would claim.
cell_of_move:
        xori    $t0, $a0, 1             # the other marker
        sll     $t0, $t0, 2
        lw      $t0, markers($t0)
        mul     $t0, $t0, $a1
        lbu     $v0, product_cells($t0)
        jr      $ra

# list_moves($a0 room for a list) -> $v0: the end of the list of legal moves that it puts there.
list_moves:
        move    $v0, $a0
        la      $t0, markers
        lw      $t1, 0($t0)             # the factor that stays
        lw      $t2, 4($t0)             # the factor that changes
        li      $t3, 1                  # the marker that shifts
        la      $t8, product_cells
        la      $t9, owners
list_marker:
        li      $t4, LARGEST_FACTOR
list_factor:
        mul     $t5, $t1, $t4
        addu    $t5, $t5, $t8
        lbu     $t5, 0($t5)
        addu    $t6, $t5, $t9
        lbu     $t6, 0($t6)
        bnez    $t6, list_step
        sb      $t4, MOVE_FACTOR($v0)
        sb      $t3, MOVE_MARKER($v0)
        sb      $t5, MOVE_CELL($v0)
        addiu   $v0, $v0, MOVE_BYTES
list_step:
        addiu   $t4, $t4, -1
        bnez    $t4, list_factor
        beq     $t1, $t2, list_done     # both are listed, or the other would add nothing new
        beqz    $t2, list_done          # the second marker has yet to be placed
        move    $t1, $t2
        li      $t3, 0
        j       list_marker
list_done:
        jr      $ra

# can_move() -> $v0: 1 if the side to move has a legal move, else 0.
can_move:
        enter()
        la      $a0, spare_moves
        jal     list_moves
        la      $t0, spare_moves
        sne     $v0, $v0, $t0
        leave()

# make_move($a0 marker, $a1 factor) -> $v0 the factor that it was on: plays a legal move.
make_move:
        enter($s0)
        sll     $t0, $a0, 2
        lw      $s0, markers($t0)
        sw      $a1, markers($t0)
        jal     marked_cell
        move    $a0, $v0
        lw      $a1, turn
        xori    $t0, $a1, SWAP_SIDES
        sw      $t0, turn
        jal     set_owner
        move    $v0, $s0
        leave($s0)

# undo_move($a0 marker, $a1 the factor that it was on): takes back the latest move.
undo_move:
        enter($s0, $s1)
        sll     $s0, $a0, 2
        move    $s1, $a1
        jal     marked_cell
        move    $a0, $v0
        li      $a1, NOBODY
        jal     set_owner
        sw      $s1, markers($s0)
        lw      $t0, turn
        xori    $t0, $t0, SWAP_SIDES
        sw      $t0, turn
        leave($s0, $s1)

# marked_cell() -> $v0: the cell of the markers' product, which the latest move claimed.
marked_cell:
        la      $t0, markers
        lw      $t1, 0($t0)
        lw      $t2, 4($t0)
        mul     $t0, $t1, $t2
        lbu     $v0, product_cells($t0)
        jr      $ra

# set_owner($a0 cell, $a1 owner): also keeps the tallies of the cell's lines true.
set_owner:
        lbu     $t0, owners($a0)
        sb      $a1, owners($a0)
        subu    $t0, $a1, $t0           # the change to each tally
        sll     $t1, $a0, LIST_SHIFT
        la      $t1, cell_lines($t1)
        lw      $t2, 0($t1)
owner_line:
        lbu     $t3, 0($t2)
        addu    $t3, $t3, $t0
        sb      $t3, 0($t2)
        addiu   $t1, $t1, 4
        lw      $t2, 0($t1)
        bnez    $t2, owner_line
        jr      $ra

# last_move_won() -> $v0: 1 if the side that has just moved holds a whole line, else 0.
last_move_won:
        lw      $t0, turn
        xori    $t0, $t0, SWAP_SIDES
        mul     $t0, $t0, IN_A_ROW
        li      $t1, LINES
won_line:
        addiu   $t1, $t1, -1
        lbu     $t2, tallies($t1)
        seq     $v0, $t2, $t0
        bnez    $v0, won_known
        bnez    $t1, won_line
won_known:
        jr      $ra
