# A fault names the including file, and loses the macro line after an expansion's first word.
.include "lib.inc"
