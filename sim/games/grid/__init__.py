"""The 3×3 grid game is a two-player game that a Japanese wiki began in 2008."""
