# Title, a long climb, game over, restart, and both doodlers.
play --keys demo.keys --max-frames 2000
