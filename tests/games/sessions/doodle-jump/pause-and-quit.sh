# Stray keys, a start by space, a capital, a pause, the second doodler, and q.
answers '100 x' '200 space' '600 K' '700 0xe9' '900 p' '1300 enter' '1500 f' '2500 q' >test.keys
play --keys test.keys --seed 5
