"""These words look past a card: to its host, its past or its owner's deck."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.engine.cards import Card
from sim.engine.nodes import Amount, Filter, Selector
from sim.engine.query import tags
from sim.engine.scopes import Scope
from sim.engine.state import State
from sim.engine.terms import DECK, IS_DAMAGED, NOBODY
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
