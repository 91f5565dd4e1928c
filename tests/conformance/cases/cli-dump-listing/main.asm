# The listing shows lines after .eqv and macros, and operands before they are cut to size.
.eqv BIG -100000
.macro twice(%r)
	ADD %r, %r, %r  # doubles
	li %r, BIG
.end_macro
top:	twice($t0)
	lui $t1, 0xffff
	div $t0, $t1, $t2
	c.eq.s 3, $f0, $f2
	l.d $f2, 8($sp)
	mfc0 $k0, $13
	bc1t top
	syscall
	andi $t0, BIG
