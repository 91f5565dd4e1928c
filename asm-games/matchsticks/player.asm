# The questions put to the player. Each is asked until the answer is valid.

        .include "game.inc"
        .globl  ask_name, print_name, address_player, ask_pile, ask_move

        .eqv    NAME_BYTES      81      # the longest line that read_line returns, and a NUL
        .eqv    BEYOND_ASCII    0x80
        .eqv    STANDARD_OUTPUT 1

        .data
name_length:    .word   0
name_bits:      .word   0               # all of its bytes, ORed together
name:           .space  NAME_BYTES

        .text
# ask_name(): asks for the name, and keeps it.
ask_name:
        enter()
name_ask:
        print("Please enter your name\n")
        jal     read_line
        bnez    $v1, name_given
        print("A name needs at least one character.\n")
        j       name_ask
name_given:
        sw      $v1, name_length
        la      $t0, name
        li      $t1, 0
name_copy:
        lbu     $t2, 0($v0)
        sb      $t2, 0($t0)
        or      $t1, $t1, $t2
        addiu   $v0, $v0, 1
        addiu   $t0, $t0, 1
        bnez    $t2, name_copy
        sw      $t1, name_bits
        leave()

# print_name(): service 4 would garble a name that is not ASCII, so such a one goes out as bytes.
print_name:
        lw      $t0, name_bits
        bge     $t0, BEYOND_ASCII, name_as_bytes
        print_label(name)
        jr      $ra
name_as_bytes:
        li      $a0, STANDARD_OUTPUT
        la      $a1, name
        lw      $a2, name_length
        service(SYS_WRITE)
        jr      $ra

# address_player(): starts a line with "Player <name>".
address_player:
        enter()
        print("Player ")
        jal     print_name
        leave()

# ask_pile() -> $v0: how many matches a game starts with.
ask_pile:
        enter()
pile_ask:
        print("How many matchsticks (5-100)?\n")
        jal     read_number
        beqz    $v1, pile_ask
        blt     $v0, SMALLEST_PILE, pile_out_of_range
        bgt     $v0, LARGEST_PILE, pile_out_of_range
        leave()
pile_out_of_range:
        print("The pile must hold from 5 to 100 matchsticks.\n")
        j       pile_ask

# ask_move($a0 matches left) -> $v0: how many the player takes.
ask_move:
        enter($s0)
        move    $s0, $a0
        jal     address_player
        print(", there are ")
        print_int($s0)
        print(" matchsticks remaining\n")
move_ask:
        jal     address_player
        print(", how many do you want to remove (1-3)?\n")
        jal     read_number
        beqz    $v1, move_ask
        blez    $v0, move_out_of_range
        bgt     $v0, MOST_TAKEN, move_out_of_range
        bgt     $v0, $s0, move_too_many
        leave($s0)
move_out_of_range:
        print("You must remove 1, 2 or 3.\n")
        j       move_ask
move_too_many:
        print("There are not that many left.\n")
        j       move_ask
