# Bad choices and bad guesses cost nothing; five wrong guesses lose. Then a win with the last one.
answers play '' 3 -1 1 '' four sixsix ab1de 'ab de' café "$(printf '%0500d' 0)" \
  crane ' SLOTH ' GeEsE apple world \
  1 crane bread dread heady READY 2 | play
