# --memory Default
# A load that is unchecked only because a guard stands before it must stay behind that guard.
L2:
  li $s7, -65536
  lwr $t0, 0($s7)
  addiu $t7, $t7, 268435456
  add $t1, $t0, $t7
  bgeu $s2, $t7, L2
