# The constants and record layouts that the files of Doodle Jump share.

        .include "../common/syscalls.inc"
        .include "../common/frames.inc"

# The screen. Row 0 is the top one; columns wrap around.
        .eqv    COLUMNS         32
        .eqv    ROWS            32
        .eqv    COLUMN_MASK     31
        .eqv    ROW_SHIFT       7       # a row takes 1 << 7 bytes
        .eqv    SCREEN_BYTES    4096

# Positions and speeds are fixed point: 256 is one unit of the screen.
        .eqv    FRACTION_BITS   8

# Upward speeds at take-off. Gravity stops a jump after 12 rows, and a spring after 38.
        .eqv    JUMP_SPEED      360
        .eqv    SPRING_SPEED    640
        .eqv    GRAVITY         20

        .eqv    DOODLER_WIDTH   5
        .eqv    DOODLER_HEIGHT  5

# Where a game begins: the first platform, and the doodler standing on it.
        .eqv    START_ROW       29
        .eqv    START_COLUMN    12

# A sprite is its size, then one letter for each unit, row by row (see sprites.asm).
        .eqv    SPRITE_WIDTH    0
        .eqv    SPRITE_HEIGHT   1
        .eqv    SPRITE_UNITS    2

        .eqv    WHITE           0xffffff
        .eqv    YELLOW          0xffe14a
        .eqv    RED             0xff5a4d
        .eqv    GREEN           0x7be04a
        .eqv    NAVY            0x1c2a70
