# Debug mode shows the secrets, which with this seed repeat letters: PIECE, PAPER, OTTER, SWEET.
sed -i 's/^debug:  .word   0/debug:  .word   1/' main.asm
answers 1 eerie geese piece 1 apple poppy paper 1 totty tooth otter 1 eeeee sweet 2 | play --seed 4
