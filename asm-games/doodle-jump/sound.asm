# The sound effects: one MIDI note each, played while the game goes on.

        .include "game.inc"
        .globl  play_sound, start_sound, jump_sound, spring_sound, crumble_sound, fall_sound

        .eqv    PITCH           0
        .eqv    DURATION        4
        .eqv    INSTRUMENT      8
        .eqv    VOLUME          12

        .data
#                       pitch   ms    instrument  volume
start_sound:    .word   84,     300,  9,          100   # glockenspiel
jump_sound:     .word   72,     90,   12,         90    # marimba
spring_sound:   .word   79,     350,  114,        110   # steel drum
crumble_sound:  .word   48,     150,  115,        120   # wood block
fall_sound:     .word   40,     700,  58,         120   # tuba

        .text
# play_sound($a0 sound)
play_sound:
        lw      $a3, VOLUME($a0)
        lw      $a2, INSTRUMENT($a0)
        lw      $a1, DURATION($a0)
        lw      $a0, PITCH($a0)
        service(SYS_TONE)
        jr      $ra
