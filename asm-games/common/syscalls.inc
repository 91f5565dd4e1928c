# Names for the MARS services that the games use, and macros for the everyday ones.
# Every macro overwrites $v0, and $a0 if the service takes an argument.

        .eqv    SYS_PRINT_INT     1
        .eqv    SYS_PRINT_STRING  4
        .eqv    SYS_SBRK          9
        .eqv    SYS_PRINT_CHAR    11
        .eqv    SYS_OPEN          13
        .eqv    SYS_READ          14
        .eqv    SYS_WRITE         15
        .eqv    SYS_CLOSE         16
        .eqv    SYS_EXIT          17
        .eqv    SYS_TONE          31
        .eqv    SYS_SLEEP         32
        .eqv    SYS_RANDOM_BELOW  42

# Calls a service whose arguments are already in place.
.macro service(%number)
        li      $v0, %number
        syscall
.end_macro

# Prints a string literal.
.macro print(%literal)
        .data
chars:  .asciiz %literal
        .text
        la      $a0, chars
        service(SYS_PRINT_STRING)
.end_macro

# Prints the string at a label.
.macro print_label(%name)
        la      $a0, %name
        service(SYS_PRINT_STRING)
.end_macro

# Prints the string whose address is in a register.
.macro print_string(%register)
        move    $a0, %register
        service(SYS_PRINT_STRING)
.end_macro

# Prints the integer in a register.
.macro print_int(%register)
        move    $a0, %register
        service(SYS_PRINT_INT)
.end_macro

# Prints the character in a register.
.macro print_char(%register)
        move    $a0, %register
        service(SYS_PRINT_CHAR)
.end_macro

# Sets $a0 to a random number from 0 to $a1 - 1.
.macro random_below_a1()
        li      $a0, 0                  # the generator's id
        service(SYS_RANDOM_BELOW)
.end_macro

# Ends the program with a constant exit status.
.macro exit(%status)
        li      $a0, %status
        service(SYS_EXIT)
.end_macro
