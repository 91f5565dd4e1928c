# Each way in which a dump can fail.
nop
