# The computer is left without a move; then, in another run, the player.
answers 1 1 1 9 2 2 2 1 1 1 1 2 2 1 2 2 n | play
answers 1 7 1 2 1 6 1 2 2 3 2 1 2 9 2 7 1 6 2 1 2 3 1 6 2 9 n | play
