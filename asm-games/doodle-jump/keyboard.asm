# The keyboard, polled through memory-mapped I/O.

        .include "game.inc"
        .globl  read_key

        .eqv    KEYBOARD        0xffff0000
        .eqv    KEY_CONTROL     0
        .eqv    KEY_DATA        4
        .eqv    KEY_READY       1

        .text
# read_key() -> $v0: the key waiting, in lower case, or 0 if there is none.
# q ends the program here, so that it works on every screen.
read_key:
        li      $t0, KEYBOARD
        lw      $v0, KEY_CONTROL($t0)
        andi    $v0, $v0, KEY_READY
        beqz    $v0, key_read
        lw      $v0, KEY_DATA($t0)
        ori     $v0, $v0, 0x20          # the bit that makes a letter lower case
        beq     $v0, 'q', quit
key_read:
        jr      $ra
quit:   exit(0)
