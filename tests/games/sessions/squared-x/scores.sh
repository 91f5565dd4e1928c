# 75 for three words and for four, and 50 for five.
answers duets spark keyboard | play
answers erupts sport trek keyboard | play
answers drabs stark keystroke eye erupts | play
