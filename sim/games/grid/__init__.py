"""The 3×3 grid game, a two-player game that a Japanese wiki began in 2008."""
