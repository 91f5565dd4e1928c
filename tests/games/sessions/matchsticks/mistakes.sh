# Every bad answer, with a name that is not ASCII. The computer takes one, which leaves two.
answers '' José five '' 4 101 -7 4294967301 5 x 1.5 0 4 2 3 1 '' yes q n |
  play --display 8x8:512x256@0x10008000
