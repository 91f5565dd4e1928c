# The constants that the files of Wordle share.

        .include "../common/syscalls.inc"
        .include "../common/frames.inc"

        .eqv    WORD_LENGTH     5
        .eqv    GUESSES         5
        .eqv    ALPHABET        26

# The marks that a letter can get, from worst to best.
        .eqv    UNTRIED         0
        .eqv    ABSENT          1
        .eqv    ELSEWHERE       2
        .eqv    IN_PLACE        3
