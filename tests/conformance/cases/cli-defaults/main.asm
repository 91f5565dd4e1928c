# With no options: the banner and the closing blank line go to standard output.
li $a0, 7
li $v0, 1
syscall
