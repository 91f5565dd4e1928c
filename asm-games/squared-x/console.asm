# Brings the input routines that the console games share into this one.

        .include "../common/console.inc"
