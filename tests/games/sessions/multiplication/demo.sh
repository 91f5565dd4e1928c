# The session that ships with the game.
play <demo.input
