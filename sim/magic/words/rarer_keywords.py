"""Keyword abilities that only a set or two have are spelt out here in other words."""

from __future__ import annotations

from typing import Final

from sim.engine.vocabulary import Vocabulary
from sim.magic.words.keywords import alternative
from sim.magic.words.shorthand import define

WORDS: Final = Vocabulary()


def _keyword(form: str, *meanings: str) -> None:
    define(WORDS, "ability", form, *meanings)


_UNPAIRED: Final = "other own non-paired creature"
_keyword(
    "soulbond",
    f"when this enters, if this is non-paired and there is {_UNPAIRED}:"
    f" may pair this with 1 {_UNPAIRED}",
    f"when {_UNPAIRED}s enter, if this is non-paired: may pair this with that card",
)
_keyword(
    "enlist",
    "when this attacks: may pay ((tap 1 own non-attacking non-summoning-sick creature) as W):"
    " this gains +(power of W)/+0 this turn",
)
_keyword(
    "firebending {count}",
    "when this attacks: add # {R}; you gain combat mana +# this combat",
)
_keyword(
    "increment",
    "when own spells are cast, if mana spent on that card > power of this"
    " or mana spent on that card > toughness of this: put 1 +1/+1 counter on this",
)
_keyword(
    "tribute {number}",
    "as this enters: pick 1 enemy player as W: W does:"
    ' may (put # +1/+1 counters on this; mark this "given tribute")',
)
_keyword(
    "poisonous {number}",
    'when this deals damage to players by combat: put # "poison" counters on the other player',
)
_keyword("frenzy {number}", "when this is unblocked: this gains +#/+0 this turn")
_keyword("absorb {number}", "when this is dealt damage, instead # of it is prevented")
_keyword(
    "impending {number} {symbols}",
    alternative("impending", "##"),
    'while paid "impending": enters with # "time" counters',
    'while paid "impending" and this has a "time" counter: no type creature',
    'when own end step begins, if paid "impending" and this has a "time" counter:'
    ' remove 1 "time" counter from this',
)
_keyword(
    "web-slinging {price}", alternative("web-slinging", "#, return 1 own tapped creature to hand")
)
_keyword("cleave {price}", alternative("cleave"))
_keyword("teamwork {number}", 'optional cost "teamwork": tap own creatures for power #')
_keyword(
    "recover {effect}",
    "in graveyard: when other creatures owned by you die:"
    " if you pay (#): return this to hand, otherwise: exile this",
)
_keyword(
    "demonstrate",
    "when this is cast: may (copy this with new targets;"
    " pick 1 enemy player as W: W does: copy this with new targets)",
)
_keyword(
    "gravestorm",
    "when this is cast: (times this turn (permanents die)) times: copy this with new targets",
)
