"""These words say where a card is: on which square, line or area, and next to what."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.engine.abilities import Ability
from sim.engine.actions import NO_ANSWER, OPTION, action, detail_of
from sim.engine.cards import Card
from sim.engine.errors import InputError
from sim.engine.judge import Judge
from sim.engine.limits import ANY_CARD, NO_SORTS, CardSorts, Requirement
from sim.engine.nodes import Effect, Filter, Node, Selector
from sim.engine.review import THIS, Referent, Review
from sim.engine.scopes import Frame, Scope
from sim.engine.state import State
from sim.engine.terms import BATTLEFIELD, EVERY_ZONE, GRAVEYARD, NOBODY
from sim.engine.vocabulary import Vocabulary
from sim.engine.words.conditions import Is
from sim.engine.words.references import HOST, OneCard, This
from sim.games.grid import terms
from sim.games.grid.rules.cards import GridCard, PrintedRule, grid_card, is_a
from sim.games.grid.rules.combat import Moving, reached_by
from sim.games.grid.rules.limits import A_TARGET, A_UNIT, ON_A_SQUARE
from sim.games.grid.rules.squares import (
    EVERY_SQUARE,
    FRONT_AREA,
    area_of,
    facing_line,
    line_letter,
    line_of,
    squares_from,
)
from sim.games.grid.rules.state import Grid, grid
from sim.games.grid.terms import ADJACENT, SAME_LINE, UNIT
from sim.messages import _

WORDS: Final[Vocabulary] = Vocabulary()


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


# Relations to the other field, beside those of `terms`.
_FACING: Final = -1
_IN_REACH: Final = -2


@final
class Near(Filter):
    """This filter passes a card whose square lies so, such as `BEHIND`, from another card's."""

    def __init__(self, relation: i64, anchors: Selector) -> None:
        self.relation = relation
        self.anchors = anchors
        self.is_of_this = anchors.is_source()

    def passes(self, state: State, scope: Scope, card: Card) -> bool:
        if self.is_of_this:
            return self._lies_so(grid(state), grid_card(card), grid_card(state.card(scope.source)))
        for anchor in self.anchors.last_known(state, scope):
            if self._lies_so(grid(state), grid_card(card), grid_card(anchor)):
                return True
        return False

    def _lies_so(self, game: Grid, card: GridCard, anchor: GridCard) -> bool:
        here = anchor.known_square()
        if here == NOBODY or card.square == NOBODY:
            return False
        squares: i64 = 0
        if card.controller == anchor.controller:
            squares = squares_from(here, self.relation) if self.relation >= 0 else i64(0)
        elif self.relation == SAME_LINE:
            squares = facing_line(here)
        elif self.relation == _FACING:
            in_line = game.field(card.controller).units.filled & facing_line(here)
            squares = in_line & -in_line
        elif self.relation == _IN_REACH and anchor.square != NOBODY:
            squares = reached_by(game, anchor)
        return squares >> card.square & 1 != 0

    def narrow(self, review: Review, sorts: CardSorts) -> CardSorts:
        placed = review.require(self, sorts, ON_A_SQUARE)
        if not self.is_of_this:
            return placed if self.anchors.readable_sorts(review) else NO_SORTS
        is_own = self.relation >= 0
        near = frozenset(s for s in placed if s.own == is_own or self.relation == SAME_LINE)
        if placed and not near:
            review.fault(
                self,
                _("No square is adjacent to the other field. Write 'in this line'.")
                if is_own
                else _("Only an enemy unit is faced or reached. Write 'in front of this'."),
            )
        return near if _knows_its_square(review, self) else NO_SORTS


def is_local(node: Node) -> bool:
    """Tells whether a word speaks of its own card's square."""
    return isinstance(node, UnitHere) or (isinstance(node, Near) and node.is_of_this)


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
class AboutToMove(Filter):
    """This filter finds the unit whose move is being answered."""

    def passes(self, state: State, scope: Scope, card: Card) -> bool:
        for depth in range(state.depth):
            frame = state.frames[depth]
            if isinstance(frame.node, Moving) and frame.source == card.ref:
                return True
        return False

    def narrow(self, review: Review, sorts: CardSorts) -> CardSorts:
        return review.require(self, sorts, A_UNIT)


@final
class Damaged(Filter):
    def passes(self, state: State, scope: Scope, card: Card) -> bool:
        return card.damage > 0

    def narrow(self, review: Review, sorts: CardSorts) -> CardSorts:
        return review.require(self, sorts, A_TARGET)


WORDS.add("adjective", "adjacent", Near, ADJACENT, This())
WORDS.add("adjective", "attacked", Targeted)
WORDS.add("adjective", "moving", AboutToMove)
WORDS.add("adjective", "damaged", Damaged)
WORDS.same("qualifier", "{location}")
WORDS.add("test", "{reference} is|are {location}", Is)
WORDS.add("location", "in area {number}", InArea)
WORDS.add("location", "in this line", Near, SAME_LINE, This())
WORDS.add("location", "in this area", Near, terms.SAME_AREA, This())
WORDS.add("location", "on this square|land", Near, terms.SAME_SQUARE, This())
WORDS.add("location", "{relation} {reference}", Near)
WORDS.add("location", "facing {reference}", Near, _FACING)
WORDS.add("location", "in reach of {reference}", Near, _IN_REACH)
WORDS.constant("relation", "adjacent to", ADJACENT)
WORDS.constant("relation", "in front of", terms.IN_FRONT)
WORDS.constant("relation", "behind", terms.BEHIND)
WORDS.constant("relation", "beside", terms.BESIDE)
WORDS.constant("relation", "anywhere in front of", terms.ANYWHERE_IN_FRONT)
WORDS.constant("relation", "anywhere behind", terms.ANYWHERE_BEHIND)
WORDS.constant("relation", "on the square of", terms.SAME_SQUARE)
WORDS.constant("relation", "in the area of", terms.SAME_AREA)
WORDS.constant("relation", "in the line of", SAME_LINE)


def squares_of_area(area: int) -> int:
    return FRONT_AREA << 3 * (InArea(area).area - 1)


def _only_in(area: int) -> Ability:
    return PrintedRule(A_UNIT, terms.BARRED_SQUARES, EVERY_SQUARE & ~squares_of_area(area))


WORDS.add("ability", "arrives only in area {number}", _only_in)
WORDS.add("ability", "arrives without a land", PrintedRule, A_UNIT, terms.NEEDS_NO_LAND, 1)

_LINE: Final = "line"
_AREA: Final = "area"


@final
class ChooseRank(Effect):
    """This effect has the player name a line, as seat 0 counts them, or an area's number."""

    def __init__(self, name: str, effect: Effect) -> None:
        self.name = name
        self.effect = effect

    def run(self, state: State, frame: Frame) -> None:
        answer = frame.take_answer()
        if answer == NO_ANSWER:
            for number in range(3):
                state.offer(action(OPTION, 0, number))
            state.ask(frame.controller)
        else:
            frame.finish()
            frame.bind_number(self.name, detail_of(answer))
            state.call(self.effect)

    def worth(self, judge: Judge, scope: Scope) -> i64:
        return max([self.worth_of_answer(judge, scope, action(OPTION, 0, n)) for n in range(3)])

    def worth_of_answer(self, judge: Judge, scope: Scope, answer: i64) -> i64:
        imagined = scope.fork()
        imagined.bind_number(self.name, detail_of(answer))
        return self.effect.worth(judge, imagined)

    def describe(self, state: State, frame: Frame, answer: i64) -> str:
        if self.name == _LINE:
            return _("choose line {line}", line=line_letter(0, detail_of(answer)))
        return _("choose area {area}", area=detail_of(answer) + 1)

    def review(self, review: Review) -> bool:
        review.names[self.name] = Referent(review.limits.everything)
        return self.effect.review(review)


@final
class InChosenRank(Filter):
    def __init__(self, name: str) -> None:
        self.name = name

    def passes(self, state: State, scope: Scope, card: Card) -> bool:
        chosen, square = scope.lookup(self.name), grid_card(card).square
        if chosen is None or square == NOBODY:
            return False
        if self.name == _AREA:
            return area_of(square) == chosen.number
        return line_of(square) == (chosen.number if card.controller == 0 else 2 - chosen.number)

    def narrow(self, review: Review, sorts: CardSorts) -> CardSorts:
        if self.name not in review.names:
            review.fault(
                self, _("None has been chosen. Begin with 'choose a line:' or 'choose an area:'.")
            )
            return NO_SORTS
        return review.require(self, sorts, ON_A_SQUARE)


WORDS.add("clause", "choose a line: {effects}", ChooseRank, _LINE)
WORDS.add("clause", "choose an area: {effects}", ChooseRank, _AREA)
WORDS.add("location", "in that line", InChosenRank, _LINE)
WORDS.add("location", "in that area", InChosenRank, _AREA)
