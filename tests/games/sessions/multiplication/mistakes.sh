# Each broken rule, against level 4, until the input ends.
answers easy 0 6 4 x 0 10 3 '' 0 3 1 1x 1 -2 1 99999999999 1 7 1 6 1 5 | play
