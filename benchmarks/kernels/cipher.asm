# Byte loops over a message: upper case, a Vigenere cipher, letter counts and vowels. Prints a
# checksum.
.eqv REPS 8000
.data
key:     .asciiz "MARSHMALLOW"
vowels:  .asciiz "AEIOU"
phrase:  .asciiz "The quick brown fox, aged 12, jumps over the lazy dog. "
.align 2
counts:  .space 104
message: .space 2001
secret:  .space 2001
.text
main:   li   $t0, 0              # fill the message with the phrase
        li   $t1, 0
fill:   lb   $t2, phrase($t1)
        bnez $t2, keep
        li   $t1, 0
        j    fill
keep:   sb   $t2, message($t0)
        addi $t0, $t0, 1
        addi $t1, $t1, 1
        blt  $t0, 2000, fill
        li   $s0, 0
        li   $s7, 0
again:  la   $a0, message
        la   $a1, secret
        jal  upper
        la   $a0, secret
        la   $a1, key
        jal  encrypt
        la   $a0, secret
        jal  tally
        mul  $s7, $s7, 31
        addu $s7, $s7, $v0
        li   $t0, 11             # the key changes every time
        div  $s0, $t0
        mfhi $t1
        li   $t0, 26
        divu $s7, $t0
        mfhi $t2
        addi $t2, $t2, 'A'
        sb   $t2, key($t1)
        addi $s0, $s0, 1
        blt  $s0, REPS, again
        move $a0, $s7
        li   $v0, 1
        syscall
        li   $v0, 10
        syscall

upper:  lb   $t0, 0($a0)         # copies a0 to a1 in upper case
        blt  $t0, 'a', u_put
        bgt  $t0, 'z', u_put
        sub  $t0, $t0, 32
u_put:  sb   $t0, 0($a1)
        addi $a0, $a0, 1
        addi $a1, $a1, 1
        bne  $t0, $zero, upper
        jr   $ra

encrypt:                         # a0 = text, a1 = key
        move $t1, $a1
e_loop: lb   $t0, 0($a0)
        beq  $t0, $zero, e_done
        blt  $t0, 'A', e_next
        bgt  $t0, 'Z', e_next
        lb   $t2, 0($t1)
        bne  $t2, $zero, e_shift
        move $t1, $a1
        lb   $t2, 0($t1)
e_shift:
        addi $t1, $t1, 1
        add  $t0, $t0, $t2
        subi $t0, $t0, 'A'
        ble  $t0, 'Z', e_put
        subi $t0, $t0, 26
e_put:  sb   $t0, 0($a0)
e_next: addi $a0, $a0, 1
        j    e_loop
e_done: jr   $ra

tally:  la   $t1, counts         # v0 = the number of vowels in a0
        li   $t0, 0
t_zero: sw   $zero, 0($t1)
        addi $t1, $t1, 4
        addi $t0, $t0, 1
        bne  $t0, 26, t_zero
t_loop: lb   $t0, 0($a0)
        addi $a0, $a0, 1
        beqz $t0, t_sum
        blt  $t0, 'A', t_loop
        subi $t0, $t0, 'A'
        sll  $t0, $t0, 2
        lw   $t2, counts($t0)
        addi $t2, $t2, 1
        sw   $t2, counts($t0)
        j    t_loop
t_sum:  li   $v0, 0
        la   $t1, vowels
t_next: lb   $t0, 0($t1)
        beqz $t0, t_done
        subi $t0, $t0, 'A'
        mul  $t0, $t0, 4
        lw   $t2, counts($t0)
        add  $v0, $v0, $t2
        addi $t1, $t1, 1
        j    t_next
t_done: jr   $ra
