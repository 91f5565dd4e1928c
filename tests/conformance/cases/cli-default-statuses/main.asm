# A run-time error gives status 0 unless se is given.
li $a0, 7
li $v0, 1
syscall
teq $0, $0
