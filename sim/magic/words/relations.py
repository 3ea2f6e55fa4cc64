"""These words look past a card: to its host, its past or its owner's deck."""

from __future__ import annotations

from typing import Final, cast, final

from mypy_extensions import i64

from sim.engine.cards import Card, index_of, version_of
from sim.engine.nodes import Amount, Filter, Selector, Trigger
from sim.engine.query import tags
from sim.engine.scopes import Scope
from sim.engine.state import State
from sim.engine.terms import DECK, DRAWS, ENTERS, HAND, IS_DAMAGED, NOBODY
from sim.engine.vocabulary import Vocabulary
from sim.magic.rules.cards import face
from sim.magic.rules.departures import attachments_of
from sim.magic.rules.state import magic

WORDS: Final = Vocabulary()


@final
class DamagedBy(Filter):
    def __init__(self, dealers: Selector) -> None:
        self.dealers = dealers

    def remembers(self) -> i64:
        return 1 << IS_DAMAGED

    def passes(self, state: State, scope: Scope, card: Card) -> bool:
        for event in state.history:
            if event.kind == IS_DAMAGED and event.subject == card.ref:
                for dealer in self.dealers.last_known(state, scope):
                    if dealer.ref == event.other:
                        return True
        return False


WORDS.add("qualifier", "dealt damage from {reference} this turn", DamagedBy)


@final
class AttachedTo(Filter):
    def __init__(self, hosts: Selector) -> None:
        self.hosts = hosts

    def passes(self, state: State, scope: Scope, card: Card) -> bool:
        return card.host != NOBODY and self.hosts.matches(state, scope, state.cards[card.host])


WORDS.add("qualifier", "attached to {reference}", AttachedTo)


@final
class Modified(Filter):
    """This filter passes a card with a counter, an Equipment, or its player's Aura (CR 700.9)."""

    def passes(self, state: State, scope: Scope, card: Card) -> bool:
        for attachment in attachments_of(state, card):
            if attachment.controller == card.controller or "Equipment" in tags(state, attachment):
                return True
        return len(card.counters) > 0


WORDS.add("adjective", "modified", Modified)


@final
class AllCountersOn(Amount):
    def __init__(self, cards: Selector) -> None:
        self.cards = cards

    def value(self, state: State, scope: Scope) -> i64:
        return sum([sum(card.counters.values()) for card in self.cards.last_known(state, scope)])


WORDS.add("term", "number of counters on {reference}", AllCountersOn)


@final
class CommanderColors(Amount):
    def value(self, state: State, scope: Scope) -> i64:
        commander = magic(state).commanders[scope.controller]
        if commander == NOBODY:
            return 0
        return int(face(state.cards[commander]).identity).bit_count()


WORDS.add("term", "commander colors", CommanderColors)


@final
class TopOfTheirDeck(Selector):
    def __init__(self, count: Amount, players: Selector) -> None:
        self.size = count
        self.players = players

    def collect(self, state: State, scope: Scope) -> list[Card]:
        found: list[Card] = []
        for player in self.players.collect(state, scope):
            deck = state.zone(player.controller, DECK)
            for depth in range(min(self.size.value(state, scope), deck.size)):
                found.append(deck.cards[deck.size - 1 - depth])
        return found


WORDS.add("reference", "top {count} of the deck of {reference}", TopOfTheirDeck)


@final
class SubjectThisTurn(Filter):
    """This filter passes a card to which such an event has happened this turn."""

    def __init__(self, trigger: Trigger) -> None:
        self.trigger = trigger

    def remembers(self) -> i64:
        return self.trigger.kinds

    def passes(self, state: State, scope: Scope, card: Card) -> bool:
        for event in state.history:
            if event.subject == card.ref and self.trigger.kinds >> event.kind & 1:  # noqa: SIM102
                if self.trigger.fires(state, scope, event, cast(Card, event.last_known)):
                    return True
        return False


WORDS.add("qualifier", "for which this turn ({trigger})", SubjectThisTurn)


@final
class DrawnThisTurn(Filter):
    """A draw is announced just after its card has come to the hand."""

    def remembers(self) -> i64:
        return 1 << DRAWS | 1 << (ENTERS + HAND)

    def passes(self, state: State, scope: Scope, card: Card) -> bool:
        has_just_come = False
        for event in state.history:
            if has_just_come and event.kind == DRAWS:
                return True
            has_just_come = event.kind == ENTERS + HAND and event.subject == card.ref
        return False


WORDS.add("qualifier", "drawn this turn", DrawnThisTurn)


@final
class CostsExactly(Filter):
    def __init__(self, costs: list[str]) -> None:
        self.costs = costs

    def passes(self, state: State, scope: Scope, card: Card) -> bool:
        cost = face(card).cost
        return cost is not None and cost.text in self.costs


@final
class CostsX(Filter):
    def passes(self, state: State, scope: Scope, card: Card) -> bool:
        return face(card).spell.mana.xs > 0


WORDS.add("feature", "mana cost ({symbols/or})", CostsExactly)
WORDS.add("feature", "a variable cost", CostsX)


@final
class NotThisSpell(Filter):
    """This filter passes any spell but the source, or the one that became the source."""

    def passes(self, state: State, scope: Scope, card: Card) -> bool:
        is_the_card = card.index == index_of(scope.source)
        return not (is_the_card and 0 <= version_of(scope.source) - card.version <= 1)


WORDS.add("qualifier", "other than this spell", NotThisSpell)
