#== a comment silences its own line and kind
        beqz    $t0, next               # marsc: ignore unset (it starts as 0)
next:   beqz    $t1, last               # certain unset; marsc: ignore overrun
last:   beqz    $t2, end                # marsc: ignore
end:    quit

#== a comment on another line that is involved
        .data
table:  .word   1, 2                    # marsc: ignore overrun
next:   .word   0
        .text
        lw      $t0, table+8
        quit

#== a comment alone silences the file, and the loop is not stopped
# marsc: ignore unset, endless-loop
        beqz    $t0, end
end:    j       end
