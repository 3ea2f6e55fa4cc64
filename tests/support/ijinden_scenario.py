"""Positions of Ijinden: `duel(side(hand="R-1", mana="R-13*6"), side(field="B-2"))`."""

import msgspec
from scenario import Scenario
from tables import new_state

from sim.engine.query import value
from sim.engine.spec import Deck
from sim.engine.terms import BATTLEFIELD, DECK, GRAVEYARD, HAND, KEYWORDS
from sim.games.ijinden.rules.turn import MAIN, TURN
from sim.games.ijinden.spec import IjindenCardSpec
from sim.games.ijinden.terms import MANA

ME, FOE = 0, 1
ZONES = {
    "deck": (DECK, False),
    "hand": (HAND, False),
    "field": (BATTLEFIELD, False),
    "guardians": (BATTLEFIELD, True),
    "mana": (MANA, False),
    "face_down": (MANA, True),
    "graveyard": (GRAVEYARD, False),
}


def card(card_id, *abilities, **fields):
    """A card of the test's own: an Ijin of level 0 unless it says otherwise."""
    table = {"id": card_id, "name": card_id, "type": "ijin", "abilities": abilities, **fields}
    return msgspec.convert(table, IjindenCardSpec)


# `plain` has no abilities and no legacy, and `i3000` is such an Ijin with that power.
TEST_CARDS = [
    card("plain", type="haikei", level=100),
    *(card(f"i{power}", power=power) for power in range(0, 10_001, 500)),
]


def side(deck="", **zones):
    """Ids for each of `ZONES`, as in "R-1 R-13*3". The deck is top first, on ten `plain`."""
    listed = {zone: _expand(text) for zone, text in zones.items()}
    return listed | {"deck": ["plain"] * 10 + _expand(deck)[::-1]}


def _expand(text):
    entries = [entry.partition("*") for entry in text.split()]
    return [card_id for card_id, _, count in entries for _ in range(int(count or 1))]


def duel(me, foe=None, cards=(), rules=None, active=ME):
    """The main phase of turn 3, with nothing used yet and every Ijin able to attack."""
    return Duel([me, foe or side()], [*TEST_CARDS, *cards], rules, active).go()


class Duel(Scenario):
    def __init__(self, sides, cards, rules, active):
        ids = {card_id for zones in sides for listed in zones.values() for card_id in listed}
        bundled = sorted(ids - {spec.id for spec in cards if not isinstance(spec, str)})
        decks = [Deck(name=name, cards=()) for name in ("me", "foe")]
        super().__init__(new_state("ijinden", decks, rules=rules, cards=[*bundled, *cards]))
        for seat, zones in enumerate(sides):
            for name, listed in zones.items():
                for card_id in listed:
                    self.put(seat, ZONES[name][0], card_id, ZONES[name][1])
        state = self.state
        state.frame.step = 1
        state.turn, state.active = 3, active
        state.placements = state.summons = 1
        state.begin_for(active, TURN).step = MAIN

    def is_resting(self):
        return self.state.frame.node is TURN

    def zone(self, name, seat=ME):
        """The ids in one of `ZONES`, sorted."""
        zone, face_down = ZONES[name]
        return sorted(c.printed.id for c in self.cards(seat, zone) if c.face_down == face_down)

    def count(self, name, seat=ME):
        return len(self.zone(name, seat))

    def power(self, card_id, seat=-1):
        return self.state.power(self.card(card_id, seat))

    def has(self, card_id, keyword):
        return value(self.state, self.card(card_id), KEYWORDS) & keyword != 0

    def attack(self, *ids):
        self.do(*(f"attack with {card_id}" for card_id in ids))
        return self.do("attack with no more") if self.can("attack with no more") else self

    def block(self, attacker, *blockers):
        """A blocker is an id, or "a guardian"."""
        self.do(*(f"block {attacker} with {blocker}" for blocker in blockers))
        done = f"block {attacker} with no more"
        return self.do(done) if self.can(done) else self
