# --memory Default
# The interpreter needs $ra when it takes over inside an inlined routine.
  jal routine
  j the_end
routine:
  bgt $t4, $t1, routine
  jr $ra
the_end:
