"""These words are qualities that few cards have, and that the rules look for."""

from __future__ import annotations

from typing import Final

from sim.engine.abilities import Grant
from sim.engine.nodes import Modifier, Selector
from sim.engine.terms import ADJUSTING
from sim.engine.vocabulary import Vocabulary
from sim.engine.words.amounts import Constant
from sim.engine.words.filters import HasBits
from sim.engine.words.modifiers import ChangeNumber
from sim.magic import terms
from sim.magic.rules.cards import Restriction
from sim.magic.rules.mechanics import RareRule

WORDS: Final = Vocabulary()

WORDS.add("modifier", "may ignore its blockers", RareRule, terms.MAY_IGNORE_BLOCKERS, 20)
WORDS.add("modifier", "phasing", RareRule, terms.PHASING, -100)
WORDS.add("modifier", "cannot attack alone", RareRule, terms.NO_LONE_ATTACK, -15)
WORDS.add("modifier", "cannot block alone", RareRule, terms.NO_LONE_BLOCK, -15)
WORDS.add("modifier", "stays despite protection", RareRule, terms.CLINGS, 0)
WORDS.add("modifier", "haste for abilities", RareRule, terms.TAPS_AT_ONCE, 10)
WORDS.add("modifier", "only mana abilities", RareRule, terms.ONLY_MANA_ABILITIES, -10)
WORDS.add("modifier", "the goad", RareRule, terms.GOADED, 0)
WORDS.add("adjective", "goaded", HasBits, terms.RARE_RULES, terms.GOADED)

WORDS.constant("stat", "toxicity", terms.TOXIC)
WORDS.constant("stat", "crewing power", terms.CREW_POWER)
WORDS.constant("stat", "saddling power", terms.SADDLE_POWER)
WORDS.constant("stat", "combat mana", terms.COMBAT_MANA)


def _toxic(count: int) -> Modifier:
    return ChangeNumber(ADJUSTING, True, terms.TOXIC, Constant(count))


WORDS.add("modifier", "toxic {number}", _toxic)


def _shunning(sources: Selector) -> list[Modifier]:
    grant = Grant(Restriction(terms.SHROUD, sources))
    grant.parts = (sources,)
    return [RareRule(terms.SHUNS_SOME, 5), grant]


WORDS.add("quality", "cannot be targeted from {group}", _shunning)
