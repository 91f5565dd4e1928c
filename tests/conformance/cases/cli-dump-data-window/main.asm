# The data window loses a last row that is not full; the stack can be dumped once written.
.data
.word -1:20
.text
sw $sp, 0($sp)
