# A list of 100,002 words that all fit the board; the two that solve it come last.
awk 'BEGIN {
  for (n = 0; n < 100000; n++) {
    word = ""
    for (place = 0; place < 11; place++)
      word = word substr("kauedsyotbrp", place % 4 * 3 + int(n / 3 ^ place) % 3 + 1, 1)
    print word
  }
  print "keyboard"
  print "dustup"
}' >large.txt
answers spark keyboard dustup | play -- large.txt
