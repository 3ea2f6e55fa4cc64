"""These words ask about a card's circumstances, the time, or the events of one moment."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.engine.abilities import Ability, Triggered
from sim.engine.cards import Card
from sim.engine.errors import InputError
from sim.engine.nodes import (
    Amount,
    Condition,
    Filter,
    Node,
    Selector,
)
from sim.engine.scopes import EVENT, Scope
from sim.engine.state import State
from sim.engine.vocabulary import Vocabulary
from sim.engine.words.references import InEvent, Named
from sim.magic.rules.state import magic
from sim.magic.rules.targets import targets_of
from sim.magic.terms import GATHERING, INVOLVED, LOSES_COUNTERS
from sim.magic.words.memory import Coded, chosen_color
from sim.magic.words.qualities import base_of
from sim.magic.words.spell_copies import entry_of
from sim.messages import _

WORDS: Final = Vocabulary()

WORDS.same("adjective", "({qualifier})")


@final
class _Subject(Node):
    def __init__(self, name: str) -> None:
        self.name = name

    def binds_names(self) -> list[str]:
        return [self.name]


@final
class SuchThat(Filter):
    """This filter passes a card if a condition holds while a letter names that card."""

    def __init__(self, subject: _Subject, condition: Condition) -> None:
        self.name = subject.name
        self.condition = condition

    def passes(self, state: State, scope: Scope, card: Card) -> bool:
        about = scope.fork()
        about.bind(self.name, [card])
        return self.condition.holds(state, about)


WORDS.add("subject", "for which as {letter}", _Subject)
WORDS.add("qualifier", "{subject} ({condition})", SuchThat)


@final
class _BaseStat(Amount):
    def __init__(self, stat: i64, cards: Selector) -> None:
        self.stat = stat
        self.cards = cards

    def value(self, state: State, scope: Scope) -> i64:
        cards = [card for card in self.cards.last_known(state, scope) if scope.sees(card)]
        return sum([base_of(state, card, self.stat) for card in cards])


WORDS.add("term", "base {stat} of {reference}", _BaseStat)


@final
class _BlockedBy(Filter):
    def __init__(self, blockers: Selector) -> None:
        self.blockers = blockers

    def passes(self, state: State, scope: Scope, card: Card) -> bool:
        blockers = self.blockers.last_known(state, scope)
        return card.attacking and any(blocker.blocks == card.index for blocker in blockers)


@final
class _SummoningSick(Filter):
    def passes(self, state: State, scope: Scope, card: Card) -> bool:
        return magic(state).is_summoning_sick(card)


@final
class _HasOneTarget(Filter):
    def passes(self, state: State, scope: Scope, card: Card) -> bool:
        entry = entry_of(magic(state), card)
        return entry is not None and len(set(targets_of(entry))) == 1


WORDS.add("qualifier", "that is blocked by {reference}", _BlockedBy)
WORDS.add("adjective", "summoning-sick", _SummoningSick)
WORDS.add("feature", "a single target", _HasOneTarget)


@final
class _BeforeStep(Condition):
    def __init__(self, step: i64) -> None:
        self.step = step

    def holds(self, state: State, scope: Scope) -> bool:
        return magic(state).phase < self.step


@final
class _ColorIsChosen(Condition):
    def __init__(self, color: i64) -> None:
        self.color = color

    def holds(self, state: State, scope: Scope) -> bool:
        return chosen_color(scope) & self.color != 0


WORDS.add("test", "it is before the {phase}", _BeforeStep)
WORDS.add("test", "the chosen color is {color}", _ColorIsChosen)
WORDS.add("event", "{selector} loses|lose {counter} counters", Coded, LOSES_COUNTERS)


def _gathering(ability: Ability) -> Ability:
    if not isinstance(ability, Triggered):
        raise InputError(_("'once for them all' is for an ability that starts with 'when'."))
    ability.label = GATHERING
    return ability


@final
class _Involved(Selector):
    """This selector finds the subjects of the gathered events. A player foresees just one."""

    def _cards(self, scope: Scope) -> Selector:
        return _FIRST if scope.lookup(INVOLVED) is None else _ALL

    def collect(self, state: State, scope: Scope) -> list[Card]:
        return self._cards(scope).collect(state, scope)

    def last_known(self, state: State, scope: Scope) -> list[Card]:
        return self._cards(scope).last_known(state, scope)

    def needs_name(self) -> str:
        return EVENT


_FIRST: Final = InEvent(False)
_ALL: Final = Named(INVOLVED)


@final
class _HowManyInvolved(Amount):
    def __init__(self, sums: bool) -> None:
        self.sums = sums

    def value(self, state: State, scope: Scope) -> i64:
        involved = scope.lookup(INVOLVED)
        if involved is None:
            return 1
        return involved.number if self.sums else i64(len(involved.refs))

    def needs_name(self) -> str:
        return EVENT


WORDS.add("ability", "once for them all: {ability}", _gathering)
WORDS.add("reference", "the cards involved", _Involved)
WORDS.add("count", "the number involved", _HowManyInvolved, False)
WORDS.add("count", "the amount involved", _HowManyInvolved, True)
