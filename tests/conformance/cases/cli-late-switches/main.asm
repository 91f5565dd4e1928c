# nc and me count even after pa, and a bad register name is not fatal.
li $v0, 1
syscall
break
