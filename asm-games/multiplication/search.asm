# The computer's play: an alpha-beta search that goes one move deeper each time, until it reaches
# its level's depth, sees a forced win or loss, or has used up its budget of positions.
#
# The search is in negamax form. A value is always from the point of view of the side to move, so
# one routine serves both sides, and what it returns is negated on the way up.

        .include "game.inc"
        .globl  opening_factor, choose_move

        .eqv    BUDGET          1000000 # positions for one move; only the top level needs them all
        .eqv    DRAW            0
        .eqv    WIN             10000   # plus the depth left, so that a quicker win is better
        .eqv    LOSS            -10000
        .eqv    HIGHEST         20000
        .eqv    LOWEST          -20000

# Where the bytes of a move lie in its word.
        .eqv    MARKER_SHIFT    8
        .eqv    GAIN_SHIFT      24
        .eqv    BYTE_MASK       0xff

# The frame of search: 16 bytes for the routines it calls, its locals, and saved registers.
        .eqv    MOVES           16      # MOVE_LIST_BYTES of them
        .eqv    OLD_FACTOR      88
        .eqv    SAVED           92      # $ra and $s0 to $s6
        .eqv    OPEN_FRAME      -128
        .eqv    CLOSE_FRAME     128

# Applies sw or lw to each register that search saves.
.macro each_saved(%operation)
        addiu   $t0, $sp, SAVED
        %operation $ra, 0($t0)
        %operation $s0, 4($t0)
        %operation $s1, 8($t0)
        %operation $s2, 12($t0)
        %operation $s3, 16($t0)
        %operation $s4, 20($t0)
        %operation $s5, 24($t0)
        %operation $s6, 28($t0)
.end_macro

        .data
positions:      .word   0               # searched for this move so far
depths:         .byte   1, 2, 4, 6, CELLS       # by level

        .text
# opening_factor() -> $v0: where the computer puts the first marker. It is random, for variety.
opening_factor:
        li      $a1, LARGEST_FACTOR
        random_below_a1()
        addiu   $v0, $a0, 1
        jr      $ra

# choose_move($a0 level) -> $v0 marker, $v1 factor. There must be a legal move.
choose_move:
        enter($s0, $s1, $s2)
        addiu   $a0, $a0, -1
        lbu     $s0, depths($a0)
        li      $s1, 0                  # the deepest search finished
        sw      $zero, positions
deepen: jal     computer_balance
        move    $a3, $v0
        addiu   $a0, $s1, 1
        li      $a1, LOWEST
        li      $a2, HIGHEST
        jal     search
        lw      $t0, positions
        bge     $t0, BUDGET, chosen     # cut short, so its result means nothing
        addiu   $s1, $s1, 1
        move    $s2, $v1
        bge     $v0, WIN, chosen
        ble     $v0, LOSS, chosen
        bne     $s1, $s0, deepen
chosen: move    $a0, $s1
        lw      $a1, positions
        jal     print_effort
        srl     $v0, $s2, MARKER_SHIFT
        andi    $v0, $v0, BYTE_MASK
        andi    $v1, $s2, BYTE_MASK
        leave($s0, $s1, $s2)

# search($a0 depth, $a1 alpha, $a2 beta, $a3 balance) -> $v0 value, $v1 best move.
# The side to move can already get alpha elsewhere, and the other side will not allow it beta.
search: addiu   $sp, $sp, OPEN_FRAME
        each_saved(sw)
        move    $s0, $a0
        move    $s1, $a1
        move    $s2, $a2
        move    $s3, $a3
        li      $s6, 0                  # the best move so far
        lw      $t0, positions
        bge     $t0, BUDGET, search_done
        addiu   $t0, $t0, 1
        sw      $t0, positions
        addiu   $a0, $sp, MOVES
        jal     list_moves
        move    $s4, $v0                # the end of the moves not yet tried
        addiu   $a0, $sp, MOVES
        beq     $s4, $a0, search_drawn
        move    $a1, $s4
        jal     rate_moves
search_next:
        addiu   $a0, $sp, MOVES
        beq     $s4, $a0, search_done
        move    $a1, $s4
        jal     take_best               # good moves first: they let alpha-beta skip the most
        move    $s4, $v1
        move    $s5, $v0
        srl     $t0, $s5, GAIN_SHIFT
        beq     $t0, WINNING_GAIN, search_won
        beq     $s0, 1, search_horizon

        srl     $a0, $s5, MARKER_SHIFT
        andi    $a0, $a0, BYTE_MASK
        andi    $a1, $s5, BYTE_MASK
        jal     make_move
        sw      $v0, OLD_FACTOR($sp)
        addiu   $a0, $s0, -1
        negu    $a1, $s2
        negu    $a2, $s1
        srl     $a3, $s5, GAIN_SHIFT
        addu    $a3, $a3, $s3
        negu    $a3, $a3
        jal     search
        negu    $t0, $v0
        ble     $t0, $s1, search_undo
        move    $s1, $t0
        move    $s6, $s5
search_undo:
        srl     $a0, $s5, MARKER_SHIFT
        andi    $a0, $a0, BYTE_MASK
        lw      $a1, OLD_FACTOR($sp)
        jal     undo_move
        blt     $s1, $s2, search_next
        j       search_done

search_drawn:
        li      $s1, DRAW
        j       search_done
search_won:
        addiu   $s1, $s0, WIN
        move    $s6, $s5
        j       search_done
search_horizon:                         # with nothing after it, the best gain is the best move
        addu    $s1, $s3, $t0
        move    $s6, $s5
search_done:
        move    $v0, $s1
        move    $v1, $s6
        each_saved(lw)
        addiu   $sp, $sp, CLOSE_FRAME
        jr      $ra

# take_best($a0 list, $a1 its end) -> $v0 the move that gains most, $v1 the end of the rest.
take_best:
        subi    $v1, $a1, MOVE_BYTES
        lw      $v0, 0($v1)
        j       best_test
best_next:
        lw      $t0, 0($a0)
        bleu    $t0, $v0, best_step
        sw      $v0, 0($a0)
        move    $v0, $t0
best_step:
        addiu   $a0, $a0, MOVE_BYTES
best_test:
        bne     $a0, $v1, best_next
        jr      $ra
