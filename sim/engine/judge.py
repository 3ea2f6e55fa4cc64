"""A judge says what things are worth in a game. Each word works out its own worth from that."""

from __future__ import annotations

from typing import Final, cast, final

from mypy_extensions import i64, mypyc_attr

from sim.engine.abilities import Triggered
from sim.engine.cards import UNRATED, Card, Definition
from sim.engine.nodes import Effect, Modifier
from sim.engine.query import conditions_hold, holders, own_scope
from sim.engine.scopes import Event, Scope
from sim.engine.state import State
from sim.engine.terms import BY_RULE, DRAWS, INDEFINITELY, IS_DAMAGED, NOBODY


@mypyc_attr(allow_interpreted_subclasses=True)
class Judge:
    """A judge prices things in hundredths of a card in hand. Each game's heuristic subclasses it.

    Unless a method takes a scope, its answer is the worth to the card's own controller. None may
    depend on a card that `seat` has not seen.
    """

    def __init__(self, state: State) -> None:
        self.state = state
        self.seat: i64 = 0
        self._foreseeing = False
        self._onlooker: Final = Scope(NOBODY, NOBODY)
        """The scope that `other_triggers` imagines for one ability after another."""

    def card_in(self, card: Card, zone: i64, manner: i64) -> i64:
        """Returns what the card would be worth if it moved to the zone."""
        raise NotImplementedError

    def card_now(self, card: Card) -> i64:
        raise NotImplementedError

    def token(self, definition: Definition) -> i64:
        raise NotImplementedError

    def destruction(self, card: Card) -> i64:
        """Returns what the controller loses if the card is destroyed."""
        raise NotImplementedError

    def damage(self, card: Card, amount: i64) -> i64:
        """Returns what the controller loses if this card or player takes damage."""
        raise NotImplementedError

    def number(self, stat: i64, change: i64) -> i64:
        """Returns the worth of a lasting change to a numeric characteristic."""
        raise NotImplementedError

    def bits(self, stat: i64, gained: i64) -> i64:
        """Returns the worth of gaining keywords, types or colours for good."""
        raise NotImplementedError

    def draws(self, seat: i64, count: i64) -> i64:
        return 100 * count

    def readiness(self, card: Card) -> i64:
        """Returns the worth of the card's being untapped."""
        return 15

    def recurring_ability(self) -> i64:
        return 40

    def modifier(self, card: Card, modifier: Modifier, until: i64) -> i64:
        return modifier.rating(self) // (1 if until == INDEFINITELY else 4)

    def steps(self, steps: list[Effect], scope: Scope) -> i64:
        """Returns the worth of effects in a row. A game may foresee what each leaves the next."""
        total: i64 = 0
        for step in steps:
            total += step.worth(self, scope)
        return total

    def event(self, scope: Scope, event: Event) -> i64:
        """Returns what an event that is about to happen is worth to the scope's controller."""
        card = self.state.card(event.subject)
        gain: i64 = 0
        if event.destination != NOBODY:
            gain = self.card_in(card, event.destination, event.manner) - self.card_now(card)
        elif event.kind == DRAWS:
            gain = self.draws(card.index, event.amount)
        elif event.kind == IS_DAMAGED:
            gain = -self.damage(card, event.amount)
        return self.favor(scope, card.controller) * gain

    @final
    def other_triggers(self, card: Card, kind: i64, amount: i64 = 0) -> i64:
        """Returns the worth of other cards' triggers on an event of this card."""
        state = self.state
        if state.triggers.kinds >> kind & 1 == 0 or self._foreseeing:
            return 0
        event = Event(kind, card.ref, amount, BY_RULE, card.ref)
        event.origin = card.zone
        total: i64 = 0
        self._foreseeing = True  # one event ahead is far enough
        for listed in state.triggers.of(kind):
            ability = cast(Triggered, listed.ability)
            if listed.granted_by is not None:
                for holder in holders(state, listed):
                    total += self._reaction(ability, holder, event, card)
            elif (own := own_scope(state, listed)) is not None:
                total += self._reaction(ability, own, event, card)
        self._foreseeing = False
        return total

    @final
    def _reaction(self, ability: Triggered, holder: Scope, event: Event, card: Card) -> i64:
        """Returns the worth to the card's controller of one ability's answer to its event."""
        state, scope = self.state, self._onlooker
        if not self.knows(state.card(holder.source)):
            return 0
        scope.adopt(holder)
        scope.viewer = state.team(self.seat)
        scope.event = event
        fires = ability.trigger.fires(state, scope, event, card)
        if not (fires and conditions_hold(state, ability, scope)):
            return 0
        return self.favor(scope, card.controller) * ability.effect.worth(self, scope)

    @final
    def abilities(self, definition: Definition) -> i64:
        """Returns what a card's abilities usually add to its worth in play."""
        if definition.rating == UNRATED:
            definition.rating = sum(ability.rating(self) for ability in definition.abilities)
        return definition.rating

    def favor(self, scope: Scope, seat: i64) -> i64:
        """Returns 1 if the seat is on the team of the scope's controller, and otherwise -1."""
        return 1 if self.state.team(seat) == self.state.team(scope.controller) else -1

    @final
    def knows(self, card: Card) -> bool:
        return card.seen >> self.state.team(self.seat) & 1 != 0

    @final
    def imagine(self, scope: Scope) -> Scope:
        """Returns a copy of the scope through which hidden cards cannot be read."""
        imagined = scope.fork()
        imagined.viewer = self.state.team(self.seat)
        return imagined

    @final
    def best_answer(self) -> i64:
        """Returns the decider's best option in a question that an ability has asked."""
        state = self.state
        scope = self.imagine(state.frame)
        favor = self.favor(scope, self.seat)
        best = state.options.at(0)
        most = favor * state.frame.node.worth_of_answer(self, scope, best)
        for position in range(1, state.options.size):
            answer = state.options.at(position)
            worth = favor * state.frame.node.worth_of_answer(self, scope, answer)
            if worth > most:
                best, most = answer, worth
        return best
