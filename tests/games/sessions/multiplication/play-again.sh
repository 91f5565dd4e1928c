# After a game, a bad answer and then a new game on a clean board.
{ sed '$d' demo.input; answers maybe y 4; } | play
