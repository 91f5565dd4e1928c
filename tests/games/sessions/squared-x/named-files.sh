# Another board, in files with CRLF line ends and mixed case. The ideal solution has three words,
# so three score 100.
printf 'aEi\r\nBfj\r\ncgK\r\ndhl\r\nabcd-DEFGH-hijkl\r\n\r\n' >board.txt
printf "Abcd\r\n\r\nit's\r\nDEFGH\r\nhijkl" >list.txt
answers abcd defgh hijkl | play -- list.txt board.txt
