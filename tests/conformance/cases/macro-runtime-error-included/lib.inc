.macro load
	lw $t0, 0x20000000
.end_macro


	load
