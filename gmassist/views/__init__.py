"""What the window shows and what its controls say, as plain data. Nothing here changes the game."""
