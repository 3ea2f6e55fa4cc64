"""These words speak of the damage that the running ability has dealt."""

from __future__ import annotations

from typing import Final, cast, final

from mypy_extensions import i64

from sim.engine.cards import Card
from sim.engine.events import other_card
from sim.engine.nodes import Amount, Filter
from sim.engine.scopes import Event, Scope
from sim.engine.state import State
from sim.engine.terms import BY_ABILITY, IS_DAMAGED, TOUGHNESS
from sim.engine.vocabulary import Vocabulary
from sim.magic.rules.mechanics import code_of
from sim.magic.rules.state import magic
from sim.magic.terms import DEATHTOUCH, DOES_A_DEED

WORDS: Final = Vocabulary()

_REMEMBERED: Final = 1 << IS_DAMAGED | 1 << DOES_A_DEED
_RESOLUTION: Final = code_of("resolution")


def _blows(state: State, scope: Scope) -> list[Event]:
    """Returns the source's damage in this step, since it was last credited with "resolution"."""
    blows: list[Event] = []
    for event in reversed(state.history[magic(state).step_began :]):
        if event.source == scope.source and event.cause == BY_ABILITY:
            if event.kind == DOES_A_DEED and event.manner == _RESOLUTION:
                break
            if event.kind == IS_DAMAGED:
                blows.append(event)
    return blows


def _excess(state: State, blow: Event) -> i64:
    """Returns what was more than lethal to a creature (CR 120.10)."""
    victim = cast(Card, blow.last_known)
    if not magic(state).is_creature(victim):
        return 0
    excess = min(victim.damage - state.number(victim, TOUGHNESS), blow.amount)
    if magic(state).keywords(other_card(state, blow)) & DEATHTOUCH:
        excess = max(excess, blow.amount - 1)
    return max(excess, 0)


@final
class DamageDealt(Amount):
    def __init__(self, only_excess: bool) -> None:
        self.only_excess = only_excess

    def remembers(self) -> i64:
        return _REMEMBERED

    def value(self, state: State, scope: Scope) -> i64:
        total: i64 = 0
        for blow in _blows(state, scope):
            total += _excess(state, blow) if self.only_excess else blow.amount
        return total


@final
class Wounded(Filter):
    def remembers(self) -> i64:
        return _REMEMBERED

    def passes(self, state: State, scope: Scope, card: Card) -> bool:
        return any(blow.subject == card.ref for blow in _blows(state, scope))


WORDS.add("term", "the damage just dealt", DamageDealt, False)
WORDS.add("term", "the excess damage just dealt", DamageDealt, True)
WORDS.add("qualifier", "just dealt damage", Wounded)
