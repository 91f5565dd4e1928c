# A win, a loss, a draw by the player's move and one by the computer's.
answers 'Ada Lovelace' 9 2 1 2 y 2 1 y 3 3 y 1 2 n | play --display 8x8:512x256@0x10008000
