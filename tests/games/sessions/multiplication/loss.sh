# The computer makes four in a row.
answers 1 7 2 8 1 1 1 2 1 6 2 9 n | play
