"""Searching and arranging a library, in the shared words."""

from typing import Final

from sim.engine.vocabulary import Vocabulary

WORDS: Final = Vocabulary()
WORDS.alias(
    "effect",
    "search for {count} {group} and put it|them {place}",
    "(put up to {0} own {1} in deck {2}; shuffle)",
)
WORDS.alias(
    "effect",
    "scry {count}",
    "(look at top {0} of own deck; put any number of cards among them under deck)",
)
WORDS.alias(
    "effect",
    "surveil {count}",
    "(look at top {0} of own deck; put any number of cards among them into graveyard)",
)
WORDS.alias(
    "effect", "discard {count} at random", "put {0} random own cards in hand into graveyard"
)
