"""This module defines the grid game's cards, the fields that hold them, and `on use:`."""

from __future__ import annotations

from typing import Final, cast, final

from librt.vecs import vec
from mypy_extensions import i64

from sim.engine.abilities import Ability
from sim.engine.actions import IntList
from sim.engine.cards import NO_DEFINITION, Card, Definition
from sim.engine.limits import Requirement
from sim.engine.nodes import Effect
from sim.engine.review import PRINTED, THIS, Referent, Review
from sim.engine.terms import BATTLEFIELD, COLORS, HAND, NOBODY, STACK, TYPES
from sim.games.grid.rules.limits import IN_COMBAT
from sim.games.grid.rules.squares import SQUARES, squares_in
from sim.games.grid.terms import END_PHASE, LAND, SPELL, UNIT
from sim.messages import _

SPELL_BACK: Final = Definition("", _("set spell"), {TYPES: SPELL}, frozenset(), [])


@final
class GridCard(Card):
    def __init__(self, index: i64) -> None:
        super().__init__(index)
        self.square: i64 = NOBODY
        """The card's square. In the chain, it is where the card is going or where it was set."""
        self.last_square: i64 = NOBODY
        """The square that the card had before its latest change of zone."""
        self.shield: i64 = 0
        """The damage that will yet be prevented this turn."""
        self.acted = False
        self.moved_freely = False
        self.skips_untap = False
        self.targeted = False

    def become_new(self, definition: Definition, owner: i64, zone: i64) -> None:
        super().become_new(definition, owner, zone)
        self.last_square = NOBODY

    def clear(self) -> None:
        super().clear()
        if not self.token or self.square != NOBODY:  # a token moves once more, as it vanishes
            self.last_square = self.square
        self.square = NOBODY
        self.shield = 0
        self.acted = self.moved_freely = self.skips_untap = self.targeted = False

    def copy_from(self, other: Card) -> None:
        super().copy_from(other)
        twin = grid_card(other)
        self.square = twin.square
        self.last_square = twin.last_square
        self.shield = twin.shield
        self.acted = twin.acted
        self.moved_freely = twin.moved_freely
        self.skips_untap = twin.skips_untap
        self.targeted = twin.targeted

    def known_square(self) -> i64:
        """Returns the card's square, or the last one that it stood on if it has just left."""
        return (
            self.last_square if self.square == NOBODY and self.zone != BATTLEFIELD else self.square
        )


def grid_card(card: Card) -> GridCard:
    return cast(GridCard, card)


def is_a(card: Card, types: i64) -> bool:
    """Tests a card's types directly, since no word of this game changes them."""
    return card.definition.stats[TYPES] & types != 0


def stands(card: Card) -> bool:
    """Tells whether a card is a unit on a square of the battlefield."""
    return card.zone == BATTLEFIELD and is_a(card, UNIT) and grid_card(card).square != NOBODY


def color_of(card: Card) -> i64:
    return card.printed.stats[COLORS]


@final
class Layer:
    """A layer holds one player's lands, units or spells, with at most one on each square."""

    def __init__(self) -> None:
        self.filled: i64 = 0
        self.untapped: i64 = 0
        self.kind = NO_DEFINITION
        """The definition of every card in the layer, if they are known to be all the same."""
        self._cards: Final = vec[GridCard]([GridCard(NOBODY)] * SQUARES)

    def holds(self, square: i64) -> bool:
        return self.filled >> square & 1 != 0

    def at(self, square: i64) -> GridCard:
        """Returns the card on a square that holds one."""
        return self._cards[square]

    def to_list(self) -> list[GridCard]:
        return [self._cards[square] for square in squares_in(self.filled)]

    def put(self, card: GridCard, square: i64) -> None:
        card.square = square
        self._cards[square] = card
        if self.filled == 0:
            self.kind = card.definition
        elif self.kind is not card.definition:
            self.kind = NO_DEFINITION
        self.filled |= 1 << square
        if not card.tapped:
            self.untapped |= 1 << square

    def vacate(self, square: i64) -> None:
        self.filled &= ~(1 << square)
        self.untapped &= self.filled

    def clear(self) -> None:
        self.filled = self.untapped = 0
        self.kind = NO_DEFINITION

    def copy_from(self, other: Layer, pool: vec[Card]) -> None:
        self.filled = other.filled
        self.untapped = other.untapped
        self.kind = other.kind
        for square in squares_in(self.filled):
            self._cards[square] = grid_card(pool[other.at(square).index])


@final
class Field:
    """A field is one player's nine squares, with a layer each for lands, units and spells."""

    def __init__(self) -> None:
        self.lands: Final = Layer()
        self.units: Final = Layer()
        self.spells: Final = Layer()
        self.draws_owed: i64 = 0
        """The number of draws owed: one for each creature that has just died."""
        self.gained_mana: Final = IntList()
        """The colours of each mana that an ability has given, and that lasts for the turn."""

    def layer_for(self, card: Card) -> Layer:
        return self.units if is_a(card, UNIT) else self.lands if is_a(card, LAND) else self.spells

    def free_for_units(self) -> i64:
        return self.lands.filled & ~self.units.filled

    def clear(self) -> None:
        self.lands.clear()
        self.units.clear()
        self.spells.clear()
        self.draws_owed = 0
        self.gained_mana.clear()

    def copy_from(self, other: Field, pool: vec[Card]) -> None:
        self.lands.copy_from(other.lands, pool)
        self.units.copy_from(other.units, pool)
        self.spells.copy_from(other.spells, pool)
        self.draws_owed = other.draws_owed
        self.gained_mana.copy_from(other.gained_mana)


@final
class OnUse(Ability):
    """This ability is what a single-use spell does."""

    def __init__(self, effect: Effect, is_local: bool) -> None:
        super().__init__()
        self.effect: Final = effect
        self.is_local = is_local
        """Whether the effect speaks of its own square, which a spell cast from hand lacks."""

    def uses_zones(self) -> bool:
        return False

    def allowed_holdings(self) -> int:
        return PRINTED

    def can_work(self, review: Review) -> bool:
        review.names[THIS] = Referent(review.this_in(1 << BATTLEFIELD | 1 << HAND | 1 << STACK))
        can_hold = self.conditions_can_hold(review)
        review.names[THIS] = Referent(review.this_in(1 << STACK))
        review.phases = IN_COMBAT | 1 << END_PHASE
        return can_hold and self.effect.review(review)


@final
class PrintedRule(Ability):
    """This ability, such as what a land taps for, becomes a printed number of its card."""

    def __init__(self, need: Requirement, stat: i64, number: i64) -> None:
        super().__init__()
        self.need = need
        self.stat = stat
        self.number = number

    def allowed_holdings(self) -> int:
        return PRINTED

    def can_work(self, review: Review) -> bool:
        if self.conditions or self.zones != 0:
            return review.fault(self, _("It holds always or never. Remove the prefix."))
        return bool(review.require(self, review.names[THIS].found, self.need))


def use_of(definition: Definition) -> OnUse | None:
    for ability in definition.abilities:
        if isinstance(ability, OnUse):
            return ability
    return None
