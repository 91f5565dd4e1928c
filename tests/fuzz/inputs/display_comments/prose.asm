# Needs a 512 by 128 display with 4x2 units, at $gp.
nop # unitWidth = 4; resolution 512 × 128; base: static data
### BITMAP SETTINGS: 4-2-512-128-heap
# marsc run --display 4x2:512x128@0x10040000
