# The constants that the files of Squared-X share.

        .include "../common/syscalls.inc"
        .include "../common/frames.inc"

        .eqv    SIDES           4
        .eqv    PER_SIDE        3
        .eqv    BOARD_LETTERS   12
        .eqv    SHORTEST_WORD   3
        .eqv    MOST_WORDS      5

# A set of the board's letters has a bit for each place: 0 to 2 are the top side, 3 to 5 the left,
# 6 to 8 the right and 9 to 11 the bottom.
        .eqv    ALL_LETTERS     0xfff

        .eqv    LINE_BYTES      81      # the longest line that next_line returns, and a NUL
