"""A game fills in these hooks. Each comes with the rule that holds if the game does not."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, cast

from mypy_extensions import i64, mypyc_attr

from sim.engine.actions import IntList
from sim.engine.cards import NO_DEFINITION, Card, Definition, index_of
from sim.engine.flow import Flow
from sim.engine.moves import carry_out_damage, carry_out_draw, carry_out_moves, move_all
from sim.engine.query import value
from sim.engine.scopes import AbilityInstance, Event, Scope
from sim.engine.terms import (
    DECK,
    DRAWS,
    GRAVEYARD,
    IS_DAMAGED,
    NOBODY,
    SEAT,
)

if TYPE_CHECKING:
    from sim.engine.state import State


@mypyc_attr(allow_interpreted_subclasses=True)
class Hooks(Flow):
    """This layer of `State` has the points at which the engine asks a game for its own rules.

    A game also extends `clear` and `copy_from`, and may replace `new_card` and `sketch`.
    """

    # What every game fills in.

    def evaluate(self, side: i64) -> i64:
        """Returns how far ahead a side stands by what all can see, in hundredths of a card."""
        raise NotImplementedError

    # What a game may change.

    def new_state(self) -> State:
        """A game whose state takes more than a setup and the definitions replaces this."""
        make: Any = type(self)
        return cast("State", make(self.setup, self.definitions))

    def measure(self, side: i64, row: IntList) -> None:
        """Adds the game's `statistics` for the turn that is ending."""
        row.add(self.evaluate(side))

    def ended_by(self) -> str:
        """Returns the id of the card that decided the game by itself, or "" if none did."""
        return ""

    def carry_out(self, event: Event) -> None:
        """Makes a proposed event happen. A game extends this for its own kinds."""
        if event.destination != NOBODY:
            if self.find(event.subject) is not None:
                carry_out_moves(self.as_state(), [event])
        elif event.kind == DRAWS:
            carry_out_draw(self.as_state(), index_of(event.subject), event.amount)
        elif event.kind == IS_DAMAGED:
            carry_out_damage(self.as_state(), event)
        else:
            raise NotImplementedError(f"no rule carries out events of kind {event.kind}")

    def number(self, card: Card, stat: i64) -> i64:
        """Returns a numeric characteristic as abilities read it. A game may bound it."""
        return value(self.as_state(), card, stat)

    def last_known(self, scope: Scope, ref: i64) -> Card | None:
        """Returns a card that has left as it last was, in a game that keeps more than events do."""
        return None

    def host_of(self, scope: Scope) -> i64:
        """Returns the ref of the card to which an ability's source is attached."""
        host = self.card(scope.source).host
        return NOBODY if host == NOBODY else self.cards[host].ref

    def follow_source(self, waiting: AbilityInstance) -> None:
        """Lets an ability that saw a move find its own card, if that has moved at the same time."""
        if waiting.held_since == 0 or waiting.listed_as is None:
            waiting.source = self.card(waiting.source).ref

    def leaves_with_others(self, card: Card) -> None:
        """Runs for each of several cards that move at one moment, before any has gone."""

    def card_to_draw(self, seat: i64) -> Card | None:
        deck = self.zone(seat, DECK)
        return deck.top() if deck.size else None

    def destroy(self, cards: list[Card]) -> None:
        move_all(self.as_state(), cards, GRAVEYARD)

    def can_destroy(self, card: Card) -> bool:
        return True

    def lets_destroy(self, scope: Scope, card: Card) -> bool:
        """Tells whether the scope's ability may destroy the card, if it matters whose it is."""
        return self.can_destroy(card)

    def can_untap(self, card: Card) -> bool:
        return True

    def can_move(self, scope: Scope, card: Card, zone: i64) -> bool:
        """Tells whether an ability may put the card there."""
        return card.zone != SEAT

    def take_damage(self, dealer: Card, target: Card, amount: i64) -> None:
        target.damage += amount

    def leaves_battlefield(self, card: Card) -> None:
        """Runs just before a card leaves, to take it out of combat and off its attachments."""

    def has_moved(self, card: Card, origin: i64, manner: i64) -> None:
        """Runs once a card is in its new zone, before any ability sees it there."""

    def has_turned(self, card: Card) -> None:
        """Runs once a card has been tapped or untapped, before any ability sees that."""

    def unprevented(self, dealer: Card, target: Card, amount: i64) -> i64:
        """Returns how much of some damage the game's own rules let through."""
        return amount

    def is_dealing(self) -> bool:
        """Tells whether the game is still being set up, when no move is told or recorded."""
        return self.turn == 0

    def destination(self, zone: i64, manner: i64) -> str:
        """Returns what the event tables call the place to which a card moves."""
        return self.zone_names[zone]

    def back_of(self, card: Card) -> Definition:
        """Returns what the card counts as while it is face down where it is."""
        return NO_DEFINITION

    def known_types(self, card: Card) -> i64:
        """Returns the types of which every player knows a hidden card to have one, or 0."""
        return 0

    def can_choose(self, scope: Scope, card: Card) -> bool:
        """Tells whether an ability may single this card out."""
        return True

    def lets_react(self, instance: AbilityInstance) -> bool:
        """Has the last word on whether a trigger or a replacement answers its event."""
        return True

    def stand_alike(self, first: Card, second: Card) -> bool:
        """Tells whether the game's own rules treat two cards that look alike as the same."""
        return (first.entered == self.turn) == (second.entered == self.turn)
