# --memory Default
# A load of a double whose result is dead keeps its check.
  ldc1 $f2, 0($s4)
