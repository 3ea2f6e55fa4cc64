"""These words are the counts and the tests that only Ijinden has."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.engine.nodes import (
    Amount,
    Condition,
    Selector,
)
from sim.engine.query import has
from sim.engine.review import Review
from sim.engine.scopes import Scope
from sim.engine.state import State
from sim.engine.terms import (
    BATTLEFIELD,
    KEYWORDS,
)
from sim.engine.vocabulary import Vocabulary
from sim.engine.words.amounts import NUMBER_OF, PER
from sim.engine.words.conditions import IT_IS_THE_PHASE
from sim.games.ijinden import terms
from sim.games.ijinden.rules.ability_kinds import ColorMagic
from sim.games.ijinden.rules.limits import BATTLE_PHASES, NO_RIGHTS
from sim.games.ijinden.rules.state import ijinden
from sim.games.ijinden.words.filters import shows_its_face

WORDS: Final = Vocabulary()


@final
class WeightedCount(Amount):
    """This amount counts cards, some of them twice."""

    def __init__(self, each: i64, selector: Selector) -> None:
        self.each = each
        self.selector = selector

    def value(self, state: State, scope: Scope) -> i64:
        if not ijinden(state).has_doubles:
            return self.each * self.selector.count(state, scope)
        count: i64 = 0
        for card in self.selector.collect(state, scope):
            twice = card.zone == BATTLEFIELD and has(state, card, KEYWORDS, terms.COUNTS_TWICE)
            count += 2 if twice else 1
        return self.each * count

    def typical(self) -> i64:
        return 2 * self.each

    def review(self, review: Review) -> bool:
        return bool(self.selector.sorts(review))


WORDS.adapt(NUMBER_OF, WeightedCount, 1)
WORDS.adapt(PER, WeightedCount)


@final
class NameCount(Amount):
    def __init__(self, cards: Selector) -> None:
        self.cards = cards

    def value(self, state: State, scope: Scope) -> i64:
        cards = self.cards.collect(state, scope)
        return len({c.definition.name for c in cards if shows_its_face(c) and scope.sees(c)})


WORDS.add("term", "names among {selector}", NameCount)


@final
class RightsLeft(Amount):
    def __init__(self, summons: bool) -> None:
        self.summons = summons

    def value(self, state: State, scope: Scope) -> i64:
        game = ijinden(state)
        if scope.controller != game.active:
            return 0
        return game.summons if self.summons else game.placements

    def typical(self) -> i64:
        return 1

    def review(self, review: Review) -> bool:
        return review.can_be_turn(True) or review.fault(self, NO_RIGHTS)


WORDS.add("term", "summons left", RightsLeft, True)
WORDS.add("term", "placements left", RightsLeft, False)


@final
class ManaLevel(Amount):
    def value(self, state: State, scope: Scope) -> i64:
        return ijinden(state).mana_level(scope.controller)


WORDS.add("term", "own mana level", ManaLevel)


@final
class During(Condition):
    def __init__(self, phases: i64) -> None:
        self.phases = phases

    def holds(self, state: State, scope: Scope) -> bool:
        return self.phases >> ijinden(state).phase & 1 != 0

    def review(self, review: Review) -> bool:
        return review.can_be_phase(self, self.phases)

    def assume(self, review: Review) -> None:
        review.phases &= self.phases


def _during(phase: int) -> During:
    return During(1 << phase)


WORDS.adapt(IT_IS_THE_PHASE, _during)
WORDS.add("test", "a battle is on", During, BATTLE_PHASES)
WORDS.add("test", "{color} magic", ColorMagic)
