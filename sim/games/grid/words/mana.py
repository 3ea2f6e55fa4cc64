"""These words gain and pay mana, and give a card an ability with a price."""

from __future__ import annotations

from typing import Final, cast, final

from mypy_extensions import i64

from sim.engine.abilities import Ability
from sim.engine.cards import Card
from sim.engine.errors import InputError
from sim.engine.events import happened
from sim.engine.judge import Judge
from sim.engine.limits import CardSorts, Requirement
from sim.engine.moves import relocate
from sim.engine.nodes import Amount, Effect
from sim.engine.review import Review
from sim.engine.scopes import Frame, Scope
from sim.engine.state import State
from sim.engine.terms import BATTLEFIELD, DECK, FACE_DOWN, GRAVEYARD, HAND
from sim.engine.vocabulary import Vocabulary
from sim.engine.words.control import steps_of
from sim.engine.words.selections import OnCards
from sim.games.grid.player.abilities import MANA_WORTH, mana_worth
from sim.games.grid.player.judge import GridJudge
from sim.games.grid.rules.activated import Activated
from sim.games.grid.rules.cards import PrintedRule, color_of, is_a
from sim.games.grid.rules.mana import gain_mana, pay
from sim.games.grid.rules.squares import EVERY_SQUARE
from sim.games.grid.rules.state import grid
from sim.games.grid.terms import (
    ANY_COLOR,
    BARRED_SQUARES,
    EXTRA_COLORS,
    EXTRA_MANA,
    LAND,
    SETS_A_SPELL,
    SPELL,
)
from sim.messages import _

WORDS: Final[Vocabulary] = Vocabulary()


def _own_color(state: State, scope: Scope) -> i64:
    return color_of(state.card(scope.source))


@final
class GainMana(Effect):
    """This effect gives mana for the turn. With no colour named, it is of the card's own."""

    def __init__(self, count: Amount, colors: i64 = 0) -> None:
        self.count = count
        self.colors = colors

    def run(self, state: State, frame: Frame) -> None:
        frame.finish()
        colors = self.colors or _own_color(state, frame)
        gain_mana(grid(state), frame.controller, self.count.value(state, frame), colors)

    def worth(self, judge: Judge, scope: Scope) -> i64:
        count = self.count.value(judge.state, scope)
        colors = self.colors or _own_color(judge.state, scope)
        return mana_worth(cast(GridJudge, judge), scope, count, colors)

    def review(self, review: Review) -> bool:
        return self.count.review(review)


def _of_any_color(count: Amount) -> Effect:
    return GainMana(count, ANY_COLOR)


WORDS.add("effect", "gain {count} mana", GainMana)
WORDS.add("effect", "gain {count} {color} mana", GainMana)
WORDS.add("effect", "gain {count} mana of any color", _of_any_color)


@final
class PayMana(Effect):
    """This effect pays mana. With no colours given, it is of the card's own."""

    def __init__(self, colors: i64, count: i64) -> None:
        self.colors = colors
        self.count = count

    def possible(self, state: State, scope: Scope) -> bool:
        return (
            grid(state).mana(scope.controller, self.colors or _own_color(state, scope))
            >= self.count
        )

    def run(self, state: State, frame: Frame) -> None:
        frame.finish()
        if self.possible(state, frame):
            pay(grid(state), frame.controller, self.count, self.colors or _own_color(state, frame))

    def worth(self, judge: Judge, scope: Scope) -> i64:
        return -MANA_WORTH * self.count


WORDS.add("effect", "pay {number} mana", PayMana, 0)
WORDS.add("effect", "pay {number} mana of any color", PayMana, ANY_COLOR)


@final
class SetForFree(OnCards):
    """This effect sets spells face down, without the set cost."""

    def suits(self, state: State, scope: Scope, card: Card) -> bool:
        is_spell = not scope.sees(card) or (is_a(card, SPELL) and card.zone != BATTLEFIELD)
        return is_spell and grid(state).field(card.owner).spells.filled != EVERY_SQUARE

    def apply(self, state: State, frame: Frame, cards: list[Card]) -> None:
        for card in cards:
            relocate(state, card, BATTLEFIELD, FACE_DOWN, card.owner)
            happened(state, SETS_A_SPELL, state.cards[card.owner])

    def worth_on(self, judge: Judge, scope: Scope, card: Card) -> i64:
        gain = MANA_WORTH * grid(judge.state).set_cost + 1
        gain += judge.card_in(card, HAND, 0) - judge.card_now(card)
        return judge.favor(scope, card.owner) * gain

    def review_on(self, review: Review, sorts: CardSorts) -> bool:
        reason = _("Only a spell in a hand, a deck or a graveyard can be set. Say where it is.")
        need = Requirement(SPELL, 1 << HAND | 1 << DECK | 1 << GRAVEYARD, reason)
        return bool(review.require(self, sorts, need))


WORDS.add("effect", "set {selection} for free", SetForFree)


def _activated(price: list[Effect | None], effect: Effect) -> Ability:
    """In a price, None is the tap."""
    steps = [step for part in price if part is not None for step in steps_of(part)]
    paid = [step for step in steps if isinstance(step, PayMana)]
    if any(step.colors for step in paid):
        raise InputError(_("a cost takes the card's own colour."))
    mana = sum(step.count for step in paid)
    costs = [step for step in steps if not isinstance(step, PayMana)]
    return Activated(None in price, mana, costs, effect)


WORDS.constant("price", "tap", None)
WORDS.add("price", "{number} mana", PayMana, 0)
WORDS.same("price", "{effect}")
WORDS.add("ability", "{price/,}: {effects}", _activated)


_A_LAND: Final = Requirement(
    LAND, 1 << BATTLEFIELD, _("Only a land does. Write 'tap: gain 1 mana'.")
)


def _taps_for(mana: int) -> Ability:
    if mana < 1:
        raise InputError(_("a land taps for 1 mana or more."))
    return PrintedRule(_A_LAND, EXTRA_MANA, mana - 1)


def _also_taps_for(colors: list[int]) -> Ability:
    return PrintedRule(_A_LAND, EXTRA_COLORS, sum(set(colors)))


WORDS.add("ability", "taps for {number} mana", _taps_for)
WORDS.add("ability", "also taps for {color/or}", _also_taps_for)
WORDS.add("ability", "taps for any color", PrintedRule, _A_LAND, EXTRA_COLORS, ANY_COLOR)

_GROUND: Final = Requirement(LAND, 1 << BATTLEFIELD, _("Only a land can close its square."))
WORDS.add("ability", "no unit arrives here", PrintedRule, _GROUND, BARRED_SQUARES, EVERY_SQUARE)
