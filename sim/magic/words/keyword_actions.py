"""Keyword actions are spelt out here in other words."""

from __future__ import annotations

from typing import Final

from sim.engine.vocabulary import Vocabulary
from sim.magic.words.keywords import MASK, WARDED_MASK
from sim.magic.words.shorthand import define

WORDS: Final = Vocabulary()


def _action(form: str, meaning: str) -> None:
    define(WORDS, "effect", form, meaning)


_action("goad {selection}", "# gains must attack and the goad until own next turn")
_action("bolster {count}", "put # +1/+1 counters on 1 own creature with the lowest toughness")
_action(
    "monstrosity {count}",
    '(if not this is marked "monstrous": put # +1/+1 counters on this; mark this "monstrous")',
)
_action("adapt {count}", "(if not this has a +1/+1 counter: put # +1/+1 counters on this)")
_action("manifest {selection}", f"put # onto battlefield as {MASK}")
_action("cloak {selection}", f"put # onto battlefield as {WARDED_MASK}")
_action(
    "manifest dread",
    "(look at top 2 of own deck as W: (manifest 1 card among W) as V; put W into graveyard;"
    " look at V)",
)
_action(
    "detain {selection}",
    "# gains cannot attack and cannot block and cannot activate abilities until own next turn",
)
_action(
    "suspect {selection}",
    '(mark # "suspected";'
    ' it gains (while this is marked "suspected": menace and cannot block) from now on)',
)
_action("blight {count}", "put # -1/-1 counters on 1 own creature")
_action("forage", 'either (exile 3 own cards in graveyard) or (sacrifice 1 own "Food" permanent)')
_action(
    "{reference} endures {count}",
    'either (put ## +1/+1 counters on #) or (create 1 (##/## white "Spirit" creature) token)',
)
_action(
    "earthbend {count}",
    "(choose target own land as W: W gains type creature and base size 0/0 and haste and"
    " (when this leaves battlefield for graveyard or exile:"
    " put this onto battlefield tapped under your control)"
    " from now on; put # +1/+1 counters on W)",
)
_action(
    "airbend {selection}",
    "(exile #; them gain (in exile: castable for {2}) from now on)",
)
_action(
    "incubate {count}",
    '(create 1 ("Incubator" artifact with (while not this is creature: {2}:'
    ' this gains type creature and base size 0/0 and only trait "Phyrexian" from now on)) token;'
    " put # +1/+1 counters on them)",
)

_BEARER: Final = 'own creatures marked "Ring-bearer"'
_RING: Final = [
    f"{_BEARER} have type legendary and (skulk)",
    f"when {_BEARER} attack: draw 1; discard 1",
    f"when creatures blocks {_BEARER}: with V = that card:"
    " the next time each end of combat begins: controller of V does: sacrifice V",
    f"when {_BEARER} deals damage to players by combat: each enemy player loses 3 life",
]
_action(
    "the ring tempts you",
    '(raise your rank in "Ring"; '
    + "".join(
        [
            f'(if your rank in "Ring" = {n + 1}: from now on: {gift}); '
            for n, gift in enumerate(_RING)
        ]
    )
    + f'(choose 1 own creature as W: unmark all {_BEARER} "Ring-bearer"; mark W "Ring-bearer");'
    ' credit you with "temptation")',
)
