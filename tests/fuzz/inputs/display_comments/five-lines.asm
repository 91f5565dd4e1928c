# Bitmap Display Configuration:
# - Unit width in pixels: 4
# - Unit height in pixels: 2
# - Display width in pixels: 512
# - Display height in pixels: 128
# - Base Address for Display: 0x10040000 (heap)
