# Compact storage keeps kernel data apart from the data by the address's top bit alone.
.kdata
table:  .space 64
.text
main:   li    $t0, 0
again:  andi  $t1, $t0, 60
        sw    $t0, table($t1)
        lw    $t2, table($t1)
        lw    $t3, 0x10000000($t1)
        addu  $s0, $s0, $t2
        addu  $s0, $s0, $t3
        sw    $s0, table
        addi  $t0, $t0, 1
        blt   $t0, 500, again
        li    $t0, 0x80000000      # addresses that begin outside a segment and end inside
        sw    $s0, -4($t0)
        li    $t0, 0x0ffffffc
        sw    $s0, 4($t0)
        sw    $s0, 8($t0)
