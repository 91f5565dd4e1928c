# --memory CompactTextAtZero --delayed-branching
# With AVX, the upper half of a vector constant must survive a call to the runtime.
.data
L6: .word 8960
.text
again:
  li $s1, 32512
  lw $t9, 4($s1)
  lw $t2, L6
  li $a2, 9092
  li $a3, 32537631
L7:
  sw $a3, ($t2)
  addi $t2, $t2, 4
  bne $t2, $a2, L7
  mthi $t9
  bgtz $t8, again
  sw $v0, 0($gp)
