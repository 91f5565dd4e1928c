# The constants that the files of Matchsticks share.

        .include "../common/syscalls.inc"
        .include "../common/frames.inc"

        .eqv    SMALLEST_PILE   5
        .eqv    LARGEST_PILE    100
        .eqv    MOST_TAKEN      3
