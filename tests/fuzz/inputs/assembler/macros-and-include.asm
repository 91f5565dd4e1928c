.include "other.asm"
.eqv SIZE 4
.macro repeat(%n, %body)
  li $t0, %n
top: %body
  subi $t0, $t0, 1
  bgtz $t0, top
.end_macro
.globl main
main: repeat(SIZE, greet)
  lw $t1, table+4($t0)
.macro greet
.data
text: .asciiz "hi\n"
.text
  la $a0, text
.end_macro
.data
table: .word main, 7 : 3
.text
