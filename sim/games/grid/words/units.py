"""These words heal, shield, move, hold and create units."""

from __future__ import annotations

from typing import Final, cast, final

from mypy_extensions import i64

from sim.engine.abilities import Ability, Grant, Static
from sim.engine.actions import NO_ANSWER, detail_of
from sim.engine.cards import Card, Definition
from sim.engine.errors import InputError
from sim.engine.events import happened
from sim.engine.judge import Judge
from sim.engine.limits import CardSorts, lying_in
from sim.engine.moves import change_control, move, set_tapped
from sim.engine.nodes import Amount, Modifier, Node, Selection, Selector
from sim.engine.review import Referent, Review
from sim.engine.scopes import IT, Frame, Scope
from sim.engine.state import State
from sim.engine.terms import (
    BATTLEFIELD,
    COLORS,
    FOREVER,
    NOBODY,
    NOWHERE,
    POWER,
    TOUGHNESS,
    TYPES,
)
from sim.engine.vocabulary import Vocabulary
from sim.engine.words.amounts import Constant
from sim.engine.words.damage import SHIELD
from sim.engine.words.modifiers import GAIN_CONTROL, SKIPS_UNTAP
from sim.engine.words.references import This
from sim.engine.words.selections import OnCards, picked_cards
from sim.games.grid import terms
from sim.games.grid.player.abilities import second_action_worth, shield_worth, swap_worth
from sim.games.grid.player.judge import GridJudge
from sim.games.grid.rules.cards import grid_card, is_a, stands
from sim.games.grid.rules.limits import A_CREATURE, A_TARGET, A_UNIT, TAPPABLE
from sim.games.grid.rules.placing import (
    DIRECTION,
    SHIFTING,
    OnSquare,
    ask_square,
    free_squares_from,
)
from sim.games.grid.rules.squares import EVERY_SQUARE, size_of, squares_in
from sim.games.grid.rules.state import grid, on_square
from sim.games.grid.terms import CREATURE, MOVES, REACH, UNIT
from sim.games.grid.words.places import squares_of_area
from sim.messages import _

WORDS: Final[Vocabulary] = Vocabulary()


@final
class Heal(OnCards):
    """This effect removes damage. An object loses none but to a word that repairs it."""

    def __init__(self, types: i64, amount: Amount, selection: Selection) -> None:
        super().__init__(selection)
        self.types = types
        self.amount = amount

    def suits(self, state: State, scope: Scope, card: Card) -> bool:
        return card.damage > 0 and is_a(card, self.types)

    def apply(self, state: State, frame: Frame, cards: list[Card]) -> None:
        for card in cards:
            card.damage -= self._healed(state, frame, card)
            if state.narrating:
                state.say(_("{card} heals", card=state.name(card)))

    def _healed(self, state: State, scope: Scope, card: Card) -> i64:
        return max(0, min(card.damage, self.amount.value(state, scope)))

    def worth_on(self, judge: Judge, scope: Scope, card: Card) -> i64:
        healed = self._healed(judge.state, scope, card)
        return -judge.favor(scope, card.controller) * judge.damage(card, -healed)

    def review_on(self, review: Review, sorts: CardSorts) -> bool:
        need = A_CREATURE if self.types == CREATURE else A_UNIT
        return bool(review.require(self, sorts, need)) and self.amount.review(review)


WORDS.add("effect", "heal {selection}", Heal, CREATURE, Constant(FOREVER))
WORDS.add("effect", "repair {selection}", Heal, UNIT, Constant(FOREVER))
WORDS.add("effect", "remove {count} damage from {selection}", Heal, UNIT)


@final
class Shield(OnCards):
    def __init__(self, amount: Amount, selection: Selection) -> None:
        super().__init__(selection)
        self.amount = amount

    def apply(self, state: State, frame: Frame, cards: list[Card]) -> None:
        grid(state).has_shields = True
        for card in cards:
            grid_card(card).shield += max(0, self.amount.value(state, frame))

    def worth_on(self, judge: Judge, scope: Scope, card: Card) -> i64:
        gain = shield_worth(cast(GridJudge, judge), card, self.amount.value(judge.state, scope))
        return judge.favor(scope, card.controller) * gain

    def review_on(self, review: Review, sorts: CardSorts) -> bool:
        return bool(review.require(self, sorts, A_TARGET)) and self.amount.review(review)


WORDS.adapt(SHIELD, Shield)
WORDS.add("effect", "prevent all damage to {selection} this turn", Shield, Constant(FOREVER))


@final
class SkipUntap(OnCards):
    def apply(self, state: State, frame: Frame, cards: list[Card]) -> None:
        grid(state).has_skipped_untaps = True
        for card in cards:
            grid_card(card).skips_untap = True

    def worth_on(self, judge: Judge, scope: Scope, card: Card) -> i64:
        loss = judge.token(card.definition) // (4 if card.tapped or card.attacking else 12)
        return -judge.favor(scope, card.controller) * loss

    def review_on(self, review: Review, sorts: CardSorts) -> bool:
        return bool(review.require(self, sorts, TAPPABLE))


WORDS.adapt(SKIPS_UNTAP, SkipUntap)


@final
class ActAgain(OnCards):
    """This effect untaps a unit, and gives it back its action for the turn."""

    def suits(self, state: State, scope: Scope, card: Card) -> bool:
        return stands(card) and (card.tapped or grid_card(card).acted)

    def apply(self, state: State, frame: Frame, cards: list[Card]) -> None:
        for card in cards:
            grid_card(card).acted = False
            set_tapped(state, card, False)
            if state.narrating:
                state.say(_("{card} can act again", card=state.name(card)))

    def worth_on(self, judge: Judge, scope: Scope, card: Card) -> i64:
        gain = second_action_worth(cast(GridJudge, judge), grid_card(card))
        return judge.favor(scope, card.controller) * gain

    def review_on(self, review: Review, sorts: CardSorts) -> bool:
        return bool(review.require(self, sorts, A_UNIT))


WORDS.add("effect", "{selection} acts|act again", ActAgain)


@final
class MoveUnits(OnCards):
    """This effect moves units on their own field, without tapping them or using their turn."""

    def __init__(self, selection: Selection, direction: i64 = terms.ADJACENT) -> None:
        super().__init__(selection)
        self.direction = direction

    def suits(self, state: State, scope: Scope, card: Card) -> bool:
        return stands(card) and free_squares_from(grid(state), grid_card(card), self.direction) != 0

    def apply(self, state: State, frame: Frame, cards: list[Card]) -> None:
        for card in reversed(cards):
            shifting = state.begin(SHIFTING, frame, frame.cause)
            shifting.source = card.ref
            shifting[DIRECTION] = self.direction

    def worth_on(self, judge: Judge, scope: Scope, card: Card) -> i64:
        unit, sign = grid_card(card), judge.favor(scope, card.controller)
        squares = squares_in(free_squares_from(grid(judge.state), unit, self.direction))
        gains = [sign * cast(GridJudge, judge).step(unit, square, False) for square in squares]
        return max(gains) if gains else 0

    def review_on(self, review: Review, sorts: CardSorts) -> bool:
        return bool(review.require(self, sorts, A_UNIT))


WORDS.add("effect", "move {selection}", MoveUnits)
WORDS.add("effect", "move {selection} {direction}", MoveUnits)
WORDS.constant("direction", "forward", terms.IN_FRONT)
WORDS.constant("direction", "back", terms.BEHIND)
WORDS.constant("direction", "sideways", terms.BESIDE)
WORDS.constant("direction", "to any square", terms.SAME_FIELD)


@final
class Swap(OnCards):
    """This effect has two units of one field change squares. Both have then moved."""

    def __init__(self, first: Selector, selection: Selection) -> None:
        super().__init__(selection)
        self.first = first

    def suits(self, state: State, scope: Scope, card: Card) -> bool:
        first = self.first.example(state, scope)
        if first is None or first is card or first.controller != card.controller:
            return False
        return stands(first) and stands(card)

    def apply(self, state: State, frame: Frame, cards: list[Card]) -> None:
        for card in cards:
            one, other = grid_card(cast(Card, self.first.example(state, frame))), grid_card(card)
            if state.narrating:
                names = state.name(one), state.name(other)
                state.say(_("{one} and {other} change places", one=names[0], other=names[1]))
            units, here, there = grid(state).field(one.controller).units, one.square, other.square
            units.vacate(here)
            units.vacate(there)
            units.put(one, there)
            units.put(other, here)
            happened(state, MOVES, one)
            happened(state, MOVES, other)

    def worth_on(self, judge: Judge, scope: Scope, card: Card) -> i64:
        first = grid_card(cast(Card, self.first.example(judge.state, scope)))
        gain = swap_worth(cast(GridJudge, judge), first, grid_card(card))
        return judge.favor(scope, card.controller) * gain

    def review_on(self, review: Review, sorts: CardSorts) -> bool:
        sides = {sort.own for sort in review.require(self, self.first.sorts(review), A_UNIT)}
        others = {sort.own for sort in review.require(self, sorts, A_UNIT)}
        if sides and others and not sides & others:
            review.fault(self, _("Only two units of one field can change places."))
        return bool(sides & others)


WORDS.add("effect", "swap {reference} with {selection}", Swap)


@final
class GainControl(OnCards):
    """This effect takes an enemy unit for good, onto a free land, where it arrives tapped."""

    def suits(self, state: State, scope: Scope, card: Card) -> bool:
        has_room = grid(state).field(scope.controller).free_for_units() != 0
        return stands(card) and card.controller != scope.controller and has_room

    def apply(self, state: State, frame: Frame, cards: list[Card]) -> None:
        game = grid(state)
        for card in cards:
            unit = grid_card(card)
            if state.narrating:
                player = state.name(state.cards[frame.controller])
                state.say(_("{player} takes {card}", player=player, card=state.name(unit)))
            game.field(unit.controller).units.vacate(unit.square)
            unit.square = unit.blocks = NOBODY
            unit.attacking = unit.targeted = False
            set_tapped(state, unit, True)
            change_control(state, unit, frame.controller)
            game.unplaced += 1
            game.safe_at = NOBODY

    def worth_on(self, judge: Judge, scope: Scope, card: Card) -> i64:
        return judge.card_now(card) + judge.token(card.definition)

    def review_on(self, review: Review, sorts: CardSorts) -> bool:
        units = review.require(self, sorts, A_UNIT)
        theirs = review.on_side(False, units)
        return bool(theirs) or (bool(units) and review.fault(self, _("The card is yours already.")))


WORDS.adapt(GAIN_CONTROL, GainControl)


@final
class Token(Node):
    """A token is a creature that the text describes, as in `(1/1/1 red "Goblin" creature)`."""

    def __init__(
        self,
        power: int,
        toughness: int,
        reach: int,
        color: int,
        name: str,
        qualities: list[Modifier] | None = None,
    ) -> None:
        if not (toughness and reach):
            raise InputError(_("a token needs a toughness and a reach of 1 or more."))
        stats = {TYPES: CREATURE, COLORS: color, POWER: power, TOUGHNESS: toughness, REACH: reach}
        self.qualities = qualities or []
        abilities: list[Ability] = []
        for quality in self.qualities:
            abilities += (
                quality.abilities if isinstance(quality, Grant) else [Static(This(), quality)]
            )
        self.definition = Definition(f"{name} token", name, stats, frozenset([name]), abilities)

    def review(self, review: Review) -> bool:
        bodies = A_CREATURE.met_by(review.limits.everything)
        for quality in self.qualities:
            quality.review_on(review.at_any_time(), bodies, True)
        return True


_BODY: Final = "{number}/{number}/{number} {color} {quoted} creature"
WORDS.add("figure", f"({_BODY})", Token)
WORDS.add("figure", f"({_BODY} with {{qualities}})", Token)

# The field of a `CreateUnits` frame, whose step counts the tokens.
_COUNT: Final = 0


@final
class CreateUnits(OnSquare):
    """This effect creates tokens one by one, for as long as a land is free where they belong."""

    def __init__(
        self, count: Amount, token: Token, relation: i64 = NOBODY, anchor: Selector | None = None
    ) -> None:
        self.count = count
        self.definition = token.definition
        self.token = token
        self.relation = relation
        self.anchor = anchor
        self.allowed: i64 = EVERY_SQUARE

    def binds_names(self) -> list[str]:
        return [IT]

    def _squares(self, state: State, scope: Scope) -> i64:
        if self.anchor is None:
            return grid(state).field(scope.controller).free_for_units() & self.allowed
        for card in self.anchor.last_known(state, scope):
            if card.controller == scope.controller:
                return free_squares_from(grid(state), grid_card(card), self.relation)
        return 0

    def run(self, state: State, frame: Frame) -> None:
        answer = frame.take_answer()
        if answer != NO_ANSWER:
            move(
                state,
                state.cards[frame.picked.at(frame.step - 1)],
                BATTLEFIELD,
                on_square(detail_of(answer)),
            )
            return
        if frame.step == 0:
            frame[_COUNT] = self.count.value(state, frame)
        squares = self._squares(state, frame)
        if frame.step >= frame[_COUNT] or squares == 0:
            frame.finish()
            frame.bind(IT, picked_cards(state, frame))
            return
        frame.step += 1
        token = state.add_card(self.definition, frame.controller, NOWHERE)
        token.token = True
        token.seen = state.everyone
        frame.picked.add(token.index)
        ask_square(grid(state), frame.controller, token, squares)

    def possible(self, state: State, scope: Scope) -> bool:
        return self._squares(state, scope) != 0

    def worth(self, judge: Judge, scope: Scope) -> i64:
        room = size_of(self._squares(judge.state, scope))
        return min(self.count.value(judge.state, scope), room) * judge.token(self.definition)

    def review(self, review: Review) -> bool:
        anchor = self.anchor
        is_anchored = anchor is None or bool(anchor.readable_sorts(review))
        review.names[IT] = Referent(lying_in(1 << BATTLEFIELD, review.limits.everything))
        return self.token.review(review) and self.count.review(review) and is_anchored


def _create_in_area(count: Amount, token: Token, area: int) -> CreateUnits:
    effect = CreateUnits(count, token)
    effect.allowed = squares_of_area(area)
    return effect


WORDS.add("effect", "create {count} {figure} token|tokens", CreateUnits)
WORDS.add("effect", "create {count} {figure} token|tokens in area {number}", _create_in_area)
WORDS.add("effect", "create {count} {figure} token|tokens {relation} {reference}", CreateUnits)
