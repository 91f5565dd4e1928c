# The largest pile, an overlong name, and input that ends in mid-game.
answers "$(printf '%0200d' 7)" 100 3 | play --display 8x8:512x256@0x10008000
