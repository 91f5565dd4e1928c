# An .eqv that ends in a character is cut to the length of the character's number.
.eqv UP 'w'
.eqv LEFT 'a'
li $t0, UP
li $t0, LEFT
