# The constants that the files of Multiplication share.

        .include "../common/syscalls.inc"
        .include "../common/frames.inc"

        .eqv    SIDE            6
        .eqv    CELLS           36      # numbered from 0, row by row
        .eqv    LINES           54      # of four: 18 across, 18 down and 9 on each diagonal
        .eqv    LARGEST_FACTOR  9
        .eqv    LEVELS          5

# Who holds a cell. A line's tally is the sum over its four cells, and these values make it tell
# how many each side has there: tally = the player's + 5 * the computer's.
        .eqv    NOBODY          0
        .eqv    PLAYER          1
        .eqv    COMPUTER        5
        .eqv    SWAP_SIDES      4       # XOR turns either side into the other

# The markers are 0 and 1 here, and 1 and 2 to the player. One not yet placed is on factor 0.
        .eqv    MARKERS         2

# Each cell has a list of the lines of four through it: addresses of tallies, ended by a 0.
        .eqv    LIST_SHIFT      6       # a list has room for 16 words; the longest has 11 lines

# A move fits in a word. The search sorts whole words, and so by the top byte.
        .eqv    MOVE_FACTOR     0
        .eqv    MOVE_MARKER     1
        .eqv    MOVE_CELL       2
        .eqv    MOVE_GAIN       3       # filled in by rate_moves
        .eqv    MOVE_BYTES      4
        .eqv    MOVE_LIST_BYTES 72      # two markers, nine factors each
        .eqv    WINNING_GAIN    255
