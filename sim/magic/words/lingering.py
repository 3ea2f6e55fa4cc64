"""These words start what then works by itself, turn after turn: radiation, and suspension."""

from __future__ import annotations

from typing import Final

from sim.engine.vocabulary import Vocabulary
from sim.magic.words.shorthand import define

WORDS: Final = Vocabulary()

_RADS: Final = 'number of "rad" counters on you'
define(
    WORDS,
    "effect",
    "get {count} rad counter|counters",
    '(put # "rad" counters on you; if your rank in "radiation" = 0: raise your rank in "radiation";'
    f" from now on: when own first main phase begins, if {_RADS} > 0: (mill ({_RADS})) as W;"
    " with Y = number of non-land cards among W:"
    ' you lose Y life; remove Y "rad" counters from you)',
)

define(
    WORDS,
    "effect",
    "suspend {selection}",
    '# gains (when own upkeep begins, if this has a "time" counter:'
    ' remove 1 "time" counter from this; if not this has a "time" counter:'
    ' (this turn: creatures that paid "suspend" have haste); may cast this as "suspend" free)'
    " from now on",
)
