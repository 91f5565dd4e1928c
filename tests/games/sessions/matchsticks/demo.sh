# The session that ships with the game.
play --display 8x8:512x256@0x10008000 <demo.input
