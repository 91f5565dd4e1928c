# The stack frame of a routine that calls others, by the o32 convention.
#
#     enter($s0, $s1)       opens a frame, and saves $ra and the registers named
#     leave($s0, $s1)       restores them, closes the frame and returns
#
# A frame is a multiple of 8 bytes, and its lowest 16 belong to the routines it calls.
# MARS picks a macro by its number of arguments, so there is a pair for each count.

.macro enter()
        addiu   $sp, $sp, -24
        sw      $ra, 16($sp)
.end_macro

.macro leave()
        lw      $ra, 16($sp)
        addiu   $sp, $sp, 24
        jr      $ra
.end_macro

.macro enter(%a)
        addiu   $sp, $sp, -24
        sw      $ra, 16($sp)
        sw      %a, 20($sp)
.end_macro

.macro leave(%a)
        lw      $ra, 16($sp)
        lw      %a, 20($sp)
        addiu   $sp, $sp, 24
        jr      $ra
.end_macro

.macro enter(%a, %b)
        addiu   $sp, $sp, -32
        sw      $ra, 16($sp)
        sw      %a, 20($sp)
        sw      %b, 24($sp)
.end_macro

.macro leave(%a, %b)
        lw      $ra, 16($sp)
        lw      %a, 20($sp)
        lw      %b, 24($sp)
        addiu   $sp, $sp, 32
        jr      $ra
.end_macro

.macro enter(%a, %b, %c)
        addiu   $sp, $sp, -32
        sw      $ra, 16($sp)
        sw      %a, 20($sp)
        sw      %b, 24($sp)
        sw      %c, 28($sp)
.end_macro

.macro leave(%a, %b, %c)
        lw      $ra, 16($sp)
        lw      %a, 20($sp)
        lw      %b, 24($sp)
        lw      %c, 28($sp)
        addiu   $sp, $sp, 32
        jr      $ra
.end_macro

.macro enter(%a, %b, %c, %d)
        addiu   $sp, $sp, -40
        sw      $ra, 16($sp)
        sw      %a, 20($sp)
        sw      %b, 24($sp)
        sw      %c, 28($sp)
        sw      %d, 32($sp)
.end_macro

.macro leave(%a, %b, %c, %d)
        lw      $ra, 16($sp)
        lw      %a, 20($sp)
        lw      %b, 24($sp)
        lw      %c, 28($sp)
        lw      %d, 32($sp)
        addiu   $sp, $sp, 40
        jr      $ra
.end_macro

.macro enter(%a, %b, %c, %d, %e)
        addiu   $sp, $sp, -40
        sw      $ra, 16($sp)
        sw      %a, 20($sp)
        sw      %b, 24($sp)
        sw      %c, 28($sp)
        sw      %d, 32($sp)
        sw      %e, 36($sp)
.end_macro

.macro leave(%a, %b, %c, %d, %e)
        lw      $ra, 16($sp)
        lw      %a, 20($sp)
        lw      %b, 24($sp)
        lw      %c, 28($sp)
        lw      %d, 32($sp)
        lw      %e, 36($sp)
        addiu   $sp, $sp, 40
        jr      $ra
.end_macro

.macro enter(%a, %b, %c, %d, %e, %f)
        addiu   $sp, $sp, -48
        sw      $ra, 16($sp)
        sw      %a, 20($sp)
        sw      %b, 24($sp)
        sw      %c, 28($sp)
        sw      %d, 32($sp)
        sw      %e, 36($sp)
        sw      %f, 40($sp)
.end_macro

.macro leave(%a, %b, %c, %d, %e, %f)
        lw      $ra, 16($sp)
        lw      %a, 20($sp)
        lw      %b, 24($sp)
        lw      %c, 28($sp)
        lw      %d, 32($sp)
        lw      %e, 36($sp)
        lw      %f, 40($sp)
        addiu   $sp, $sp, 48
        jr      $ra
.end_macro
