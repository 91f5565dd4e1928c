# Float registers as text, and memory at the ends of the signed and unsigned ranges.
li $t0, 0x41097f20
mtc1 $t0, $f2
li $t0, 0x5c0b0d7e
mtc1 $t0, $f3
