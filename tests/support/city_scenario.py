"""Positions of City Defense: `town(seat(hand="Fog", field="Forest*2"), enemy=seat(field="g1/1"))`.

Cards are listed with `;` between them. `g2/3` is a plain green Elf of that size, and `r`, `w`, `u`
and `b` give a red Goblin, a white Soldier, a blue Bird and a black Vampire.
"""

import re

import msgspec
from scenario import Scenario
from tables import new_state

from sim.engine.actions import PASS
from sim.engine.spec import Deck
from sim.engine.terms import BATTLEFIELD, DECK, GRAVEYARD, HAND, NOBODY, PLAYING
from sim.games.city.player.heuristic import CityHeuristic
from sim.games.city.rules.setting_up import set_up
from sim.magic import terms
from sim.magic.rules.priority import ORDERING, PRIORITY, Priority
from sim.magic.rules.turn import TURN
from sim.magic.spec import MagicCardSpec

ME, ALLY, FOE = 0, 1, 2
ZONES = {
    "deck": DECK,
    "hand": HAND,
    "field": BATTLEFIELD,
    "graveyard": GRAVEYARD,
    "exile": terms.EXILE,
    "command": terms.COMMAND,
    "removed": terms.REMOVED,
}
_TRIBES = {"g": "Elf", "r": "Goblin", "w": "Soldier", "u": "Bird", "b": "Vampire"}


def card(card_id, *abilities, **fields):
    """A card of the test's own: free to cast, and a 2/2 creature unless it has another type."""
    size = {} if "type" in fields else {"type": "Creature", "power": 2, "toughness": 2}
    table = {"id": card_id, "name": card_id, "cost": "{0}", "abilities": abilities, **size}
    return msgspec.convert(table | fields, MagicCardSpec)


def spell(card_id, effect, **fields):
    return card(card_id, f"on use: {effect}", **{"type": "Instant"} | fields)


def _plain(card_id):
    color, power, toughness = re.fullmatch(r"(.)(\d+)/(\d+)", card_id).groups()
    sizes = {"power": int(power), "toughness": int(toughness)}
    return card(card_id, type=f"Creature - {_TRIBES[color]}", cost=f"{{{color.upper()}}}", **sizes)


def seat(deck="", mayor=None, **zones):
    """The deck is top first. A player's lies on ten `blank`, which nobody can cast."""
    return {zone: _expand(text) for zone, text in zones.items()} | {
        "deck": _expand(deck)[::-1],
        "mayor": mayor,
    }


def _expand(text):
    entries = [entry.strip().partition("*") for entry in text.split(";") if entry.strip()]
    return [card_id for card_id, _, count in entries for _ in range(int(count or 1))]


def town(me=None, ally=None, enemy=None, more=(), cards=(), rules=None, boss=(), hp=60):
    """The city's first main phase after enemy turn 1. The next attack is against the ally."""
    seats = [me or seat(), ally or seat(), *more, enemy or seat()]
    leader = card("boss", *boss, type="Boss", hp=hp, cost="")
    return Town(seats, [*cards, leader, card("blank", type="Artifact", cost="")], rules).go()


def siege(me=None, ally=None, enemy=None, **options):
    """The start of the enemy's turn 2, against me."""
    game = town(me, ally, enemy, **options)
    return game.enemy_turn(ME)


class Town(Scenario):
    def __init__(self, seats, cards, rules):
        ids = {i for zones in seats for z, listed in zones.items() if z != "mayor" for i in listed}
        ids |= {zones["mayor"] for zones in seats if zones["mayor"]}
        ids -= {spec.id for spec in cards}
        others = [_plain(i) if re.fullmatch(r".\d+/\d+", i) else i for i in sorted(ids)]
        names = ["me", "ally", *(f"ally {n}" for n in range(2, len(seats) - 1))]
        decks = [
            Deck(name=n, cards=(), leader=s["mayor"]) for n, s in zip(names, seats, strict=False)
        ]
        foe = Deck(name="foe", cards=(), leader="boss")
        super().__init__(new_state("city", decks, foe, rules, [*others, *cards]))
        state = self.state
        set_up(state)
        for number, zones in enumerate(seats):
            filler = ["blank"] * (10 if number != state.enemy else 0)
            for name, listed in (zones | {"deck": filler + zones["deck"]}).items():
                for card_id in listed if name != "mayor" else ():
                    self.put(number, ZONES[name], card_id).summoning_sick = False
        for number in range(state.enemy):
            state.rotation[number] = number
        state.frame.step = state.enemy
        state.turn, state.turns_taken = 1, state.opening_turns + 2
        state.active, state.defender = ME, state.enemy
        state.needs_state_check = state.new_legends = True
        state.begin_for(ME, TURN).step = terms.FIRST_MAIN

    def is_resting(self):
        """The first player stops in each main phase, whether or not there is anything to do."""
        state = self.state
        in_main = state.phase in (terms.FIRST_MAIN, terms.SECOND_MAIN)
        return state.frame.node is PRIORITY and in_main and state.decider == state.active

    def matching(self, words):
        """Of several that fit, the first."""
        return super().matching(words)[:1]

    def spell_out(self, words):
        return words

    # Playing on.

    def skip(self, until, choose=None):
        """Passes, or takes the first option, until the test holds or the game is over."""
        state = self.state
        while state.status == PLAYING and not until(state):
            passive = PASS if state.options.has(PASS) else state.options.at(0)
            state.apply(choose(state) if choose else passive)
        return self

    def settle(self):
        """Lets the stack resolve, up to the next question that is not of priority or order."""

        def is_settled(state):
            if isinstance(state.frame.node, Priority):
                return not state.stack
            return state.frame.node is not ORDERING and state.options.size > 1

        return self.skip(is_settled)

    def play(self, *choices):
        """`do`, letting the stack resolve whenever a choice is not yet on offer, and at the end."""
        for words in choices:
            if not self.can(words):
                self.settle()
            self.do(words)
        return self.settle()

    def until(self, words):
        return self.skip(lambda _: self.can(words))

    def to_step(self, step):
        return self.skip(lambda s: s.phase >= step and not s.stack and not s.waiting)

    def attack(self, *names):
        """Declares these attackers, and lets their triggers resolve."""
        self.until("attack with").do(*(f"attack with {name}" for name in names))
        self.skip(lambda s: s.attackers > 0 or s.phase > terms.DECLARE_ATTACKERS)
        return self.settle()

    def fight(self, *names):
        return self.attack(*names).to_step(terms.SECOND_MAIN)

    def block(self, *pairs):
        """Each is a blocker and an attacker, and perhaps a second blocker against menace."""
        for blocker, attacker, *helpers in pairs:
            self.until("block with").do(f"block with {blocker}")
            if self.can("stop "):
                self.do(f"stop {attacker}")
            if helpers and self.can(f"block with {helpers[0]}"):
                self.do(f"block with {helpers[0]}")
        return self.do("block no more") if self.can("block no more") else self

    def enemy_turn(self, defender=None):
        """Goes to the start of the enemy's next turn, which reveals one card unless rules say."""
        state = self.state
        if defender is not None:
            others = [n for n in range(state.enemy) if n != defender]
            for offset, number in enumerate([defender, *others]):
                state.rotation[(state.turn + offset) % state.enemy] = number
        turn = state.turn
        return self.skip(lambda s: s.turn > turn)

    def next_turn(self, turn=2):
        """Goes to the city's first main phase after that turn of the enemy's."""
        return self.skip(lambda s: s.turn == turn and s.active == ME and self.is_resting())

    def trust(self, until):
        """Lets the heuristic play, without the choices that have only one answer."""
        agent = CityHeuristic()
        return self.skip(
            until, lambda s: agent.choose(s) if s.options.size > 1 else s.options.at(0)
        )

    def trust_this_turn(self):
        active = self.state.active
        return self.trust(lambda s: s.active != active)

    # Looking.

    def zone(self, name, number=ME):
        """The names in one of `ZONES`, sorted, without the boss and the blanks."""
        cards = self.cards(self.state.enemy if number == FOE else number, ZONES[name])
        return sorted(c.printed.name for c in cards if c.printed.id not in ("boss", "blank"))

    def count(self, name, number=ME):
        return self.state.zone(self.state.enemy if number == FOE else number, ZONES[name]).size

    def permanent(self, name, number=NOBODY):
        seats = range(self.state.seats) if number == NOBODY else [number]
        return next(c for n in seats for c in self.cards(n, BATTLEFIELD) if c.printed.name == name)

    def size(self, name):
        found = self.permanent(name)
        return self.state.power(found), self.state.toughness(found)

    def has(self, name, keyword):
        return self.state.keywords(self.permanent(name)) & terms.KEYWORD_BITS[keyword] != 0

    @property
    def lost(self):
        """The life that the city has lost, net."""
        return self.state.starting_life - self.state.city_life

    @property
    def dealt(self):
        return self.state.starting_hp - self.state.boss_hp
