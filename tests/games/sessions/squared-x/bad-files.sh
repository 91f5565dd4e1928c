# Missing files, too many arguments, and word lists that are of no use.
play -- absent.txt
play -- words.txt absent.txt
play -- words.txt letters.txt extra
: >empty.txt
play -- empty.txt
yes kekekekekekekekekekekekekekekekekekekekekekekekekekekekekekekek | head -n 49153 >huge.txt
play -- huge.txt
rm letters.txt
play
