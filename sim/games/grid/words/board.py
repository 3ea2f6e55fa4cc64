"""This module holds the grid game's own words."""

from __future__ import annotations

from typing import Final, cast, final

from mypy_extensions import i64

from sim.engine.cards import Card
from sim.engine.errors import InputError
from sim.engine.events import happened
from sim.engine.judge import Judge
from sim.engine.limits import ANY_CARD, FACE_HIDDEN, NO_SORTS, PLAYER, CardSorts, Requirement
from sim.engine.nodes import Effect, Filter, Modifier, Node, Trigger
from sim.engine.review import THIS, Review
from sim.engine.scopes import AbilityInstance, Frame, Scope
from sim.engine.state import State
from sim.engine.terms import (
    ADJUSTING,
    BATTLEFIELD,
    COLORS,
    EVERY_ZONE,
    FINISHING,
    GRAVEYARD,
    KEYWORDS,
    NOBODY,
    SETTING,
    STACK,
)
from sim.engine.vocabulary import Vocabulary
from sim.engine.words import damage, shared_words
from sim.engine.words.amounts import Constant
from sim.engine.words.conditions import IT_IS_THE_PHASE
from sim.engine.words.effects import LOSES, THIS_BATTLE, WINS
from sim.engine.words.filters import COLORLESS
from sim.engine.words.life import LifeRules, life_words
from sim.engine.words.modifiers import ADD_COLOR, NO_COLOR, AddBits, ChangeNumber, RemoveBits
from sim.engine.words.references import HOST, OneCard
from sim.engine.words.selections import OnCards
from sim.engine.words.selectors import Noun
from sim.engine.words.sentences import EVADES, ON_USE
from sim.engine.words.triggers import BECOMES_BLOCKED
from sim.games.grid import terms
from sim.games.grid.player.judge import GridJudge
from sim.games.grid.rules.cards import OnUse, grid_card, is_a
from sim.games.grid.rules.limits import A_TARGET, A_UNIT, ON_A_SQUARE
from sim.games.grid.rules.placing import SHIFTING, destinations
from sim.games.grid.rules.squares import area_of, facing_line, neighbours, own_line
from sim.games.grid.rules.state import grid
from sim.games.grid.terms import CREATURE, REGENERATION, UNIT
from sim.messages import _


@final
class GridLife(LifeRules):
    def total(self, state: State, seat: i64) -> i64:
        return grid(state).life(seat)

    def starting_total(self, state: State) -> i64:
        return grid(state).starting_life

    def change(self, state: State, seat: i64, change: i64) -> None:
        player = state.cards[seat]
        player.damage -= change
        if state.narrating:
            life = max(0, grid(state).life(seat))
            state.say(_("{player} has {life} life", player=state.name(player), life=life))
        if change > 0:
            happened(state, terms.GAINS_LIFE, player, change)
        elif change < 0:
            grid(state).safe_at = NOBODY
            happened(state, terms.LOSES_LIFE, player, -change)

    def worth(self, judge: Judge, seat: i64, change: i64) -> i64:
        return -judge.damage(judge.state.cards[seat], -change)


WORDS: Final = Vocabulary(
    shared_words(), damage.WORDS, life_words(GridLife(), terms.GAINS_LIFE, terms.LOSES_LIFE)
)

for _name, _bit in terms.COLOR_BITS.items():
    WORDS.constant("color", _name, _bit)
WORDS.add("noun", "creature|creatures", Noun, CREATURE, BATTLEFIELD)
WORDS.add("noun", "object|objects", Noun, terms.OBJECT, BATTLEFIELD)
WORDS.add("noun", "unit|units", Noun, UNIT, BATTLEFIELD)
WORDS.add("noun", "land|lands", Noun, terms.LAND, BATTLEFIELD)
WORDS.add("noun", "spell|spells", Noun, terms.SPELL, BATTLEFIELD)
WORDS.add("noun", "chant|chants", Noun, terms.CHANT, BATTLEFIELD)
WORDS.add("noun", "ritual|rituals", Noun, terms.RITUAL, BATTLEFIELD)
WORDS.constant("zone", "chain|stack", STACK)
WORDS.constant("stat", "reach", terms.REACH)
WORDS.constant("stat", "cost", terms.COST)
WORDS.constant("phase", "upkeep", terms.UPKEEP)
WORDS.constant("phase", "end phase|step", terms.END_PHASE)
WORDS.add("event", "{selector} moves|move", Trigger, 1 << terms.MOVES)
WORDS.alias("effect", "cancel {selection} in chain", "put {0} in chain into graveyard")


_FIXED_COLOR: Final = _("in this game a card has one colour, which never changes. Remove this.")
WORDS.refuse(ADD_COLOR, _FIXED_COLOR)
WORDS.refuse(NO_COLOR, _FIXED_COLOR)


@final
class Colorless(Filter):
    def passes(self, state: State, scope: Scope, card: Card) -> bool:
        return card.definition.stats[COLORS] == 0

    def narrow(self, review: Review, sorts: CardSorts) -> CardSorts:
        reason = _("Every card has a colour, and only a set spell hides it. Name a colour.")
        return review.require(self, sorts, Requirement(FACE_HIDDEN | PLAYER, EVERY_ZONE, reason))


WORDS.adapt(COLORLESS, Colorless)


# Abilities of units.

WORDS.constant("keyword", "shroud", terms.SHROUD)
WORDS.constant("keyword", "mobile", terms.MOBILE)
WORDS.constant("keyword", "cannot attack", terms.CANNOT_ATTACK)
WORDS.constant("keyword", "untaps in cleanup", terms.UNTAPS_IN_CLEANUP)
WORDS.constant("keyword", "needs no setting", terms.NEEDS_NO_SETTING)

_DIRECTIONS: Final = {
    "F": terms.BLOCK_F,
    "B": terms.BLOCK_B,
    "L": terms.BLOCK_L,
    "R": terms.BLOCK_R,
}


def _block(letters: list[str]) -> Modifier:
    for letter in letters:
        if letter not in _DIRECTIONS:
            raise InputError(_("{letter!r} is no direction. Use F, B, L or R.", letter=letter))
    return AddBits(KEYWORDS, sum(_DIRECTIONS[letter] for letter in set(letters)))


def _several_targets(count: int) -> Modifier:
    if count < 2:
        raise InputError(_("every creature attacks one target. Write a number from 2 up."))
    return ChangeNumber(ADJUSTING, True, terms.EXTRA_TARGETS, Constant(count - 1))


@final
class Regenerate(Modifier):
    """This modifier gives Regenerate. If a unit has several, the cheapest counts."""

    def __init__(self, cost: i64) -> None:
        super().__init__(REGENERATION, SETTING, True)
        self.cost = cost

    def apply(
        self, state: State, scope: Scope, instance: AbilityInstance, card: Card, value: i64
    ) -> i64:
        return min(value, self.cost + 1) if value else self.cost + 1

    def rating(self, judge: Judge) -> i64:
        return 120 // (self.cost + 2)


WORDS.add("modifier", "block [{letter/,}]", _block)
WORDS.add("modifier", "cannot block", RemoveBits, FINISHING, KEYWORDS, terms.ANY_BLOCK)
WORDS.add("modifier", "regenerate {number}", Regenerate)
WORDS.add("modifier", "counter {count}", ChangeNumber, ADJUSTING, True, terms.COUNTER)
WORDS.add("modifier", "attacks on {number} targets", _several_targets)


# Where a card is.


def _knows_its_square(review: Review, node: Node) -> bool:
    """Tells whether the ability's card has a square, or remembers one after a move or a death."""
    zones = (
        EVERY_ZONE if review.possible_events.destinations else ON_A_SQUARE.zones | 1 << GRAVEYARD
    )
    need = Requirement(ANY_CARD, zones, ON_A_SQUARE.reason)
    return bool(review.require(node, review.readable(node, THIS), need))


@final
class UnitHere(OneCard):
    """The host of a land or a spell is the unit that stands on its square."""

    def ref(self, state: State, scope: Scope) -> i64:
        source = grid_card(state.card(scope.source))
        square, units = source.known_square(), grid(state).field(source.controller).units
        if square == NOBODY or is_a(source, UNIT) or not units.holds(square):
            return NOBODY
        return units.at(square).ref

    def may_match(self, state: State, controller: i64, card: Card) -> bool:
        return card.zone == BATTLEFIELD and is_a(card, UNIT)

    def sorts(self, review: Review) -> CardSorts:
        this = review.require(self, review.readable(self, THIS), review.limits.attached)
        if not (this and _knows_its_square(review, self)):
            return NO_SORTS
        return frozenset(sort for sort in A_UNIT.met_by(review.limits.everything) if sort.own)


WORDS.adapt(HOST, UnitHere)


@final
class Nearby(Filter):
    """This filter passes a card next to the ability's card, or anywhere in its line."""

    def __init__(self, whole_line: bool) -> None:
        self.whole_line = whole_line

    def passes(self, state: State, scope: Scope, card: Card) -> bool:
        source = grid_card(state.card(scope.source))
        here, square = source.known_square(), grid_card(card).square
        if here == NOBODY or square == NOBODY:
            return False
        same_field = card.controller == source.controller
        if not self.whole_line:
            return same_field and neighbours(here) >> square & 1 != 0
        line = own_line(here) if same_field else facing_line(here)
        return line >> square & 1 != 0

    def narrow(self, review: Review, sorts: CardSorts) -> CardSorts:
        placed = review.require(self, sorts, ON_A_SQUARE)
        near = frozenset(sort for sort in placed if sort.own or self.whole_line)
        if placed and not near:
            review.fault(self, _("No square is adjacent to the other field. Write 'in this line'."))
        return near if _knows_its_square(review, self) else NO_SORTS


@final
class InArea(Filter):
    def __init__(self, area: i64) -> None:
        if not 1 <= area <= 3:
            raise InputError(
                _("there is no area {area}. They go from 1, at the front, to 3.", area=area)
            )
        self.area = area

    def passes(self, state: State, scope: Scope, card: Card) -> bool:
        square = grid_card(card).square
        return square != NOBODY and area_of(square) + 1 == self.area

    def narrow(self, review: Review, sorts: CardSorts) -> CardSorts:
        return review.require(self, sorts, ON_A_SQUARE)


@final
class Targeted(Filter):
    def passes(self, state: State, scope: Scope, card: Card) -> bool:
        return grid_card(card).targeted

    def narrow(self, review: Review, sorts: CardSorts) -> CardSorts:
        return review.during_battle(self, review.require(self, sorts, A_TARGET), False)


@final
class Damaged(Filter):
    def passes(self, state: State, scope: Scope, card: Card) -> bool:
        return card.damage > 0

    def narrow(self, review: Review, sorts: CardSorts) -> CardSorts:
        return review.require(self, sorts, A_TARGET)


WORDS.add("adjective", "adjacent", Nearby, False)
WORDS.add("qualifier", "in this line", Nearby, True)
WORDS.add("qualifier", "in area {number}", InArea)
WORDS.add("adjective", "attacked", Targeted)
WORDS.add("adjective", "damaged", Damaged)


# Effects.


def _on_use(effect: Effect) -> OnUse:
    return OnUse(effect, any(isinstance(node, Nearby | UnitHere) for node in effect.walk()))


WORDS.adapt(ON_USE, _on_use)


@final
class Heal(OnCards):
    """This effect removes the damage from creatures. Objects never heal."""

    def suits(self, state: State, scope: Scope, card: Card) -> bool:
        return card.damage > 0 and is_a(card, CREATURE)

    def apply(self, state: State, frame: Frame, cards: list[Card]) -> None:
        for card in cards:
            card.damage = 0
            if state.narrating:
                state.say(_("{card} heals", card=state.name(card)))

    def worth_on(self, judge: Judge, scope: Scope, card: Card) -> i64:
        return -judge.favor(scope, card.controller) * judge.damage(card, -card.damage)

    def review_on(self, review: Review, sorts: CardSorts) -> bool:
        reason = _("Only a creature on the battlefield heals. For a player, write 'gain 2 life'.")
        return bool(review.require(self, sorts, Requirement(CREATURE, 1 << BATTLEFIELD, reason)))


WORDS.add("effect", "heal {selection}", Heal)


@final
class MoveUnits(OnCards):
    """This effect moves units to adjacent squares, without tapping them or using their turn."""

    def suits(self, state: State, scope: Scope, card: Card) -> bool:
        unit = grid_card(card)
        on_board = unit.zone == BATTLEFIELD and unit.square != NOBODY and is_a(unit, UNIT)
        return on_board and destinations(grid(state), unit) != 0

    def apply(self, state: State, frame: Frame, cards: list[Card]) -> None:
        for card in reversed(cards):
            state.begin(SHIFTING, frame, frame.cause).source = card.ref

    def worth_on(self, judge: Judge, scope: Scope, card: Card) -> i64:
        return cast(GridJudge, judge).shift(scope.controller, grid_card(card))

    def review_on(self, review: Review, sorts: CardSorts) -> bool:
        return bool(review.require(self, sorts, A_UNIT))


WORDS.add("effect", "move {selection}", MoveUnits)


# What other games have.

_NO_ENDING: Final = _(
    "in this game only life and an empty deck end the game. Write 'loses 99 life'."
)
WORDS.refuse(WINS, _NO_ENDING)
WORDS.refuse(LOSES, _NO_ENDING)
WORDS.refuse(
    THIS_BATTLE, _("in this game attacks come one by one, in no battle. Write 'this turn'.")
)
WORDS.refuse(EVADES, _("this game has no evasion. Write 'enemy creatures cannot block'."))
WORDS.refuse(
    BECOMES_BLOCKED,
    _("in this game a block is the blocker's event. Write 'a creature blocks this'."),
)
WORDS.refuse(
    IT_IS_THE_PHASE, _("in this game no card asks for the phase. Write 'when own upkeep begins:'.")
)
WORDS.lack(
    "haste", _("this game has no haste: rules.summoning_sickness says whether new creatures act.")
)
