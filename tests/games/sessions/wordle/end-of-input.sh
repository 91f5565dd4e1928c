# Input ends at the menu; then in a round, after CRLF lines and one with no line end.
play </dev/null
printf '1\r\ncrane\r\nsloth' | play
