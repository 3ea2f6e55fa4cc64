"""These words use what a card remembers: a chosen type or colour, a mark, and how it was cast."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.engine.abilities import Triggered
from sim.engine.actions import NO_ANSWER, OPTION, action, detail_of
from sim.engine.cards import Card
from sim.engine.events import announce, new_event
from sim.engine.judge import Judge
from sim.engine.nodes import (
    Amount,
    Condition,
    Effect,
    Filter,
    Modifier,
    Selection,
    Selector,
    Trigger,
)
from sim.engine.query import has
from sim.engine.scopes import Binding, Event, Frame, Scope
from sim.engine.state import State
from sim.engine.terms import BATTLEFIELD, COLORS, EVERY_ZONE, FOREVER, NOBODY, POWER, STACK, TAGS
from sim.engine.vocabulary import Vocabulary
from sim.engine.words.conditions import Is
from sim.engine.words.selections import OnCards
from sim.engine.words.triggers import Narrowed
from sim.magic.rules.cards import face, magic_card, remember
from sim.magic.rules.mechanics import Paid, code_of, note_deed, paid_name
from sim.magic.rules.state import magic
from sim.magic.terms import (
    ANY_COLOR,
    COLOR_NAMES,
    DECLARE_ATTACKERS,
    DOES_A_DEED,
    ENTERS_WITH,
    GETS_COUNTERS,
    IS_MARKED,
    MANA_VALUE,
    PROTECTED,
)
from sim.magic.words.descriptions import has_subtype
from sim.messages import _, label

WORDS: Final = Vocabulary()

CHOSEN_TYPE: Final = "chosen type"


@final
class ChooseType(Effect):
    """This effect chooses a creature type of this game's cards. A permanent remembers it."""

    def run(self, state: State, frame: Frame) -> None:
        answer = frame.take_answer()
        types = magic(state).creature_types
        if answer == NO_ANSWER and types:
            for number in range(len(types)):
                state.offer(action(OPTION, 0, number))
            state.ask(frame.controller)
            return
        frame.finish()
        if types:
            frame.bind_number(CHOSEN_TYPE, detail_of(answer))
            remember(state, frame.source, CHOSEN_TYPE, [], detail_of(answer))

    def worth(self, judge: Judge, scope: Scope) -> i64:
        return 0

    def worth_of_answer(self, judge: Judge, scope: Scope, answer: i64) -> i64:
        """Prefers the player's own tribe."""
        subtype = magic(judge.state).creature_types[detail_of(answer)]
        return len([card for card in judge.state.lists[scope.controller] if subtype in card.tags])

    def describe(self, state: State, frame: Frame, answer: i64) -> str:
        return _("choose the type {type}", type=magic(state).creature_types[detail_of(answer)])


@final
class OfChosenType(Filter):
    def passes(self, state: State, scope: Scope, card: Card) -> bool:
        game = magic(state)
        chosen = scope.lookup(CHOSEN_TYPE)
        if chosen is not None:
            return has_subtype(state, card, game.creature_types[chosen.number], True)
        # An agent that looks ahead expects to choose its own tribe.
        commander = game.commanders[scope.controller]
        if scope.viewer == NOBODY or commander == NOBODY:
            return False
        return not game.cards[commander].printed.tags.isdisjoint(card.definition.tags)

    def is_steady(self) -> bool:
        return True


WORDS.add("effect", "choose a creature type", ChooseType)
WORDS.add("adjective", "chosen-type", OfChosenType)


@final
class OfAnyChosenType(Filter):
    """This filter passes a card of any of the types that players have chosen in this ability."""

    def passes(self, state: State, scope: Scope, card: Card) -> bool:
        if scope.lookup(CHOSEN_TYPE) is None:
            return OfChosenType().passes(state, scope, card)
        binding, types = scope.bindings, magic(state).creature_types
        while binding is not None:
            if binding.name == CHOSEN_TYPE and has_subtype(
                state, card, types[binding.number], True
            ):
                return True
            binding = binding.earlier
        return False


WORDS.add("adjective", "any-chosen-type", OfAnyChosenType)


@final
class GainChosenType(Modifier):
    def __init__(self) -> None:
        super().__init__(TAGS)

    def retag(self, state: State, scope: Scope, tags: frozenset[str]) -> frozenset[str]:
        chosen = scope.lookup(CHOSEN_TYPE)
        if chosen is None:
            return tags
        return tags | frozenset([magic(state).creature_types[chosen.number]])

    def rating(self, judge: Judge) -> i64:
        return 5

    def is_steady(self) -> bool:
        return True


WORDS.add("modifier", "the chosen type", GainChosenType)

CHOSEN_COLOR: Final = "chosen color"


def chosen_color(scope: Scope) -> i64:
    """Returns the chosen colour's mask. An agent that looks ahead to the choice gets all."""
    chosen = scope.lookup(CHOSEN_COLOR)
    if chosen is None:
        return i64(0) if scope.viewer == NOBODY else i64(ANY_COLOR)
    return 1 << chosen.number


@final
class ChooseColor(Effect):
    def __init__(self, barred: i64 = 0) -> None:
        self.barred = barred

    def run(self, state: State, frame: Frame) -> None:
        answer = frame.take_answer()
        if answer == NO_ANSWER:
            for number in range(len(COLOR_NAMES)):
                if self.barred >> number & 1 == 0:
                    state.offer(action(OPTION, 0, number))
            state.ask(frame.controller)
            return
        frame.finish()
        frame.bind_number(CHOSEN_COLOR, detail_of(answer))
        remember(state, frame.source, CHOSEN_COLOR, [], detail_of(answer))

    def worth(self, judge: Judge, scope: Scope) -> i64:
        return 0

    def worth_of_answer(self, judge: Judge, scope: Scope, answer: i64) -> i64:
        """Prefers the main colour of the player's deck, or of the enemy's for protection."""
        state, seat = judge.state, scope.controller
        if face(state.card(scope.source)).keywords_named & PROTECTED:
            seat = state.seats - 1 if state.team(seat) == state.team(0) else i64(0)
        return len([c for c in state.lists[seat] if c.stats[COLORS] >> detail_of(answer) & 1])

    def describe(self, state: State, frame: Frame, answer: i64) -> str:
        return _("choose {color}", color=label(COLOR_NAMES[detail_of(answer)]))


@final
class OfChosenColor(Filter):
    def passes(self, state: State, scope: Scope, card: Card) -> bool:
        return has(state, card, COLORS, chosen_color(scope))

    def is_steady(self) -> bool:
        return True


WORDS.add("effect", "choose a color", ChooseColor)
WORDS.add("effect", "choose a color other than {color}", ChooseColor)
WORDS.add("adjective", "chosen-color", OfChosenColor)


def _recall(card: Card, name: str) -> Binding | None:
    return card.scope().lookup(name)


@final
class Marked(Filter):
    def __init__(self, mark: str) -> None:
        self.name = f"marked {mark}"

    def passes(self, state: State, scope: Scope, card: Card) -> bool:
        mark = _recall(card, self.name)  # its number is the last turn that it lasts
        return mark is not None and mark.number >= magic(state).turns_taken


@final
class Unmark(OnCards):
    def __init__(self, selection: Selection, mark: str) -> None:
        super().__init__(selection)
        self.marked = Marked(mark)

    def suits(self, state: State, scope: Scope, card: Card) -> bool:
        return self.marked.passes(state, scope, card)

    def apply(self, state: State, frame: Frame, cards: list[Card]) -> None:
        for card in cards:
            remember(state, card.ref, self.marked.name, [], NOBODY)

    def worth_on(self, judge: Judge, scope: Scope, card: Card) -> i64:
        return -_worth_of_mark(judge, scope, card, self.marked)


def _worth_of_mark(judge: Judge, scope: Scope, card: Card, mark: Marked) -> i64:
    """Returns the worth of the card's abilities that wait for the mark."""
    total: i64 = 0
    for ability in card.definition.abilities:
        tests = [node for condition in ability.conditions for node in condition.walk()]
        if isinstance(ability, Triggered) and ability.events() >> IS_MARKED & 1 == 0:
            tests += ability.trigger.walk()
        if any(isinstance(test, Marked) and test.name == mark.name for test in tests):
            total += max(2 * ability.rating(judge), 0)
    return judge.favor(scope, card.controller) * total


@final
class Mark(OnCards):
    """This effect gives a permanent a designation, such as monstrous, while it stays."""

    def __init__(self, lasts: bool, selection: Selection, mark: str) -> None:
        super().__init__(selection)
        self.lasts = lasts
        """Whether the mark outlasts the turn."""
        self.marked = Marked(mark)
        self.code = code_of(mark)

    def suits(self, state: State, scope: Scope, card: Card) -> bool:
        return not self.marked.passes(state, scope, card)

    def apply(self, state: State, frame: Frame, cards: list[Card]) -> None:
        for card in cards:
            last_turn = i64(FOREVER) if self.lasts else magic(state).turns_taken
            remember(state, card.ref, self.marked.name, [], last_turn)
            event = new_event(state, IS_MARKED, card)
            event.manner = self.code
            announce(state, IS_MARKED, event)
        magic(state).needs_state_check = True

    def worth_on(self, judge: Judge, scope: Scope, card: Card) -> i64:
        if not self.lasts and magic(judge.state).phase >= DECLARE_ATTACKERS:
            return 0  # such marks are for the attack
        return _worth_of_mark(judge, scope, card, self.marked)


@final
class Coded(Narrowed):
    """This trigger waits for an event about one kind of counter, mark or deed."""

    def __init__(self, kind: i64, subject: Selector, name: str) -> None:
        super().__init__(Trigger(1 << kind, subject))
        self.code = code_of(name)

    def accepts(self, state: State, scope: Scope, event: Event) -> bool:
        return event.manner == self.code


@final
class NoteDeed(Effect):
    def __init__(self, doers: Selector, deed: str) -> None:
        self.doers = doers
        self.code = code_of(deed)

    def run(self, state: State, frame: Frame) -> None:
        frame.finish()
        for card in self.doers.collect(state, frame):
            note_deed(state, card, self.code)

    def worth(self, judge: Judge, scope: Scope) -> i64:
        return 0


WORDS.add("effect", "credit {reference} with {quoted}", NoteDeed)
WORDS.add("event", "{selector} is|are credited with {quoted}", Coded, DOES_A_DEED)
WORDS.add("effect", "mark {selection} {quoted}", Mark, True)
WORDS.add("effect", "mark {selection} {quoted} this turn", Mark, False)
WORDS.add("effect", "unmark {selection} {quoted}", Unmark)
WORDS.add("mark", "marked {quoted}", Marked)
WORDS.same("qualifier", "{mark}")
WORDS.add("test", "{reference} is|are {mark}", Is)
WORDS.add("event", "{selector} becomes marked {quoted}", Coded, IS_MARKED)
WORDS.add("event", "{selector} gets|get {counter} counters", Coded, GETS_COUNTERS)
WORDS.add("event", "{selector} gets|get counters", Trigger, 1 << GETS_COUNTERS)


@final
class _TimesPaid(Amount):
    def __init__(self, name: str) -> None:
        self.name = paid_name(name)

    def value(self, state: State, scope: Scope) -> i64:
        binding = scope.lookup(self.name)
        return i64(0) if binding is None else binding.number


@final
class _PaidFor(Filter):
    def __init__(self, name: str) -> None:
        self.name = paid_name(name)

    def passes(self, state: State, scope: Scope, card: Card) -> bool:
        return _recall(card, self.name) is not None


@final
class _CastFrom(Filter):
    def __init__(self, zones: i64) -> None:
        self.zones = zones

    def passes(self, state: State, scope: Scope, card: Card) -> bool:
        origin = magic_card(card).cast_from
        if scope.viewer != NOBODY and card.zone != STACK and card.zone != BATTLEFIELD:
            origin = card.zone  # an agent that looks ahead expects to cast it
        return origin != NOBODY and self.zones >> origin & 1 != 0


def _was_cast(cards: Selector, zones: int = EVERY_ZONE) -> Condition:
    return Is(cards, _CastFrom(zones))


WORDS.add("test", "paid {quoted}", Paid)
WORDS.add("term", "times paid {quoted}", _TimesPaid)
WORDS.add("qualifier", "that paid {quoted}", _PaidFor)
WORDS.add("qualifier", "that was cast", _CastFrom, EVERY_ZONE)
WORDS.add("qualifier", "cast from {zones}", _CastFrom)
WORDS.add("test", "{reference} was cast", _was_cast)
WORDS.add("test", "{reference} was cast from {zones}", _was_cast)


@final
class _WillEnterWith(Effect):
    def __init__(self, spells: Selector, count: Amount, kind: str) -> None:
        self.spells = spells
        self.count = count
        self.kind = kind

    def run(self, state: State, frame: Frame) -> None:
        frame.finish()
        count = max(self.count.value(state, frame), 0)
        for card in self.spells.collect(state, frame):
            remember(state, card.ref, ENTERS_WITH + self.kind, [], count)

    def worth(self, judge: Judge, scope: Scope) -> i64:
        return judge.number(POWER, self.count.value(judge.state, scope))


WORDS.add(
    "effect", "{reference} will enter with {count} {counter} counter|counters", _WillEnterWith
)


@final
class _ManaSpent(Amount):
    def __init__(self, spells: Selector) -> None:
        self.spells = spells

    def value(self, state: State, scope: Scope) -> i64:
        total: i64 = 0
        for card in self.spells.last_known(state, scope):
            is_to_come = scope.viewer != NOBODY and card.zone != STACK and card.zone != BATTLEFIELD
            if not is_to_come:
                total += magic_card(card).mana_spent
            elif scope.sees(card):
                total += card.definition.stats[MANA_VALUE]
        return total


WORDS.add("term", "mana spent on {reference}", _ManaSpent)


@final
class Rank(Amount):
    """A rank is a number that a player has, such as speed. Unlike counters, it cannot spread."""

    def __init__(self, name: str) -> None:
        self.name = f"rank {name}"

    def value(self, state: State, scope: Scope) -> i64:
        rank = _recall(state.cards[scope.controller], self.name)
        return i64(0) if rank is None else rank.number


@final
class RaiseRank(Effect):
    def __init__(self, name: str) -> None:
        self.rank = Rank(name)

    def run(self, state: State, frame: Frame) -> None:
        frame.finish()
        remember(state, frame.controller, self.rank.name, [], self.rank.value(state, frame) + 1)
        magic(state).needs_state_check = True

    def worth(self, judge: Judge, scope: Scope) -> i64:
        return judge.recurring_ability() // 4


WORDS.add("term", "your rank in {quoted}", Rank)
WORDS.add("effect", "raise your rank in {quoted}", RaiseRank)
