# A faulty .end_macro stays in the body.
.macro m
	nop
.end_macro m
.end_macro
	m
