# The questions put to the player. Each is asked until the answer breaks no rule.

        .include "game.inc"
        .globl  ask_level, ask_move

        .text
# ask_level() -> $v0: from 1 to LEVELS.
ask_level:
        enter()
level_ask:
        print("Level, from 1 (easy) to 5 (too deep for MARS): ")
        jal     read_number
        beqz    $v1, level_ask
        blez    $v0, level_unknown
        bgt     $v0, LEVELS, level_unknown
        leave()
level_unknown:
        print("There is no such level.\n")
        j       level_ask

# ask_move() -> $v0 marker, $v1 factor: a legal move.
# Any mistake starts the move afresh, since the marker chosen may have nowhere to go.
ask_move:
        enter($s0, $s1)
move_ask:
        li      $s0, 1
        la      $t0, markers
        lw      $t0, 4($t0)
        beqz    $t0, move_factor        # the first move of a game places the second marker
        print("Shift which marker (1 or 2)? ")
        jal     read_number
        beqz    $v1, move_ask
        addiu   $s0, $v0, -1
        bgeu    $s0, MARKERS, move_no_marker
move_factor:
        print("Put marker ")
        addiu   $t0, $s0, 1
        print_int($t0)
        print(" on which factor (1-9)? ")
        jal     read_number
        beqz    $v1, move_ask
        move    $s1, $v0
        blez    $s1, move_no_factor
        bgt     $s1, LARGEST_FACTOR, move_no_factor
        move    $a0, $s0
        move    $a1, $s1
        jal     cell_of_move
        lbu     $t0, owners($v0)
        bne     $t0, NOBODY, move_taken
        move    $v0, $s0
        move    $v1, $s1
        leave($s0, $s1)
move_no_marker:
        print("There is no such marker.\n")
        j       move_ask
move_no_factor:
        print("That factor is out of range.\n")
        j       move_ask
move_taken:
        lbu     $t0, products($v0)
        print("Cell ")
        print_int($t0)
        print(" is already taken.\n")
        j       move_ask
