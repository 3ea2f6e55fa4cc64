"""Positions of the grid game: `duel(side("a1:c2/3/1 b1:~", hand="flare"), side("a2:page"))`."""

import re

import msgspec
from scenario import Scenario
from tables import new_state

from sim.engine.spec import Deck
from sim.engine.terms import BATTLEFIELD, DECK, GRAVEYARD, HAND, POWER, TOUGHNESS
from sim.games.grid.player.heuristic import GridHeuristic
from sim.games.grid.rules.squares import SQUARES, square_name
from sim.games.grid.rules.turn import TACTICS, TURN
from sim.games.grid.spec import GridCardSpec
from sim.games.grid.terms import ANY_COLOR, REACH

ME, FOE = 0, 1
ZONES = {"deck": DECK, "hand": HAND, "graveyard": GRAVEYARD}
LANDS = {
    "red": "scorched-earth",
    "blue": "shallows",
    "green": "thicket",
    "black": "mire",
    "white": "meadow",
}


def card(card_id, *abilities, **fields):
    """A card of the test's own: a free red creature, 1/1/1, unless it says otherwise."""
    table = {"id": card_id, "name": card_id, "type": "creature", "color": "red", **fields}
    if table["type"] == "creature":
        table = {"power": 1, "toughness": 1, "reach": 1} | table
    return msgspec.convert(table | {"abilities": abilities}, GridCardSpec)


def side(board="", color="red", lands=0, life=None, **zones):
    """`board` lists SQUARE:ID. A `?` before the id sets a spell, a `*` after it taps the card, and
    `~` is a land. A unit brings its land, and more fill the field from a1 on, up to `lands`.
    `c2/3/1` is a plain creature, `o4` a plain object, and `plain` can never be paid for."""
    listed = {zone: zones.get(zone, "").split() for zone in ZONES}
    listed["deck"] = ["plain"] * zones.get("deck_size", 10) + listed["deck"][::-1]
    entries = [entry.replace("~", LANDS[color]).split(":") for entry in board.split()]
    return {"board": entries, "land": LANDS[color], "lands": lands, "life": life, "zones": listed}


def duel(me, foe=None, cards=(), rules=None, active=ME):
    """The tactics phase of turn 3, with nothing used yet."""
    return Duel([me, foe or side()], cards, rules, active).go()


def _known(card_id):
    if numbers := re.fullmatch(r"c(\d+)/(\d+)/(\d+)", card_id):
        power, toughness, reach = map(int, numbers.groups())
        return card(card_id, power=power, toughness=toughness, reach=reach)
    if re.fullmatch(r"o\d+", card_id):
        return card(card_id, type="object", toughness=int(card_id[1:]))
    return card("plain", type="object", toughness=1, cost=100) if card_id == "plain" else card_id


class Duel(Scenario):
    def __init__(self, sides, cards, rules, active):
        ids = {entry[1].strip("?*") for one in sides for entry in one["board"]}
        ids |= {id for one in sides for listed in one["zones"].values() for id in listed}
        ids = (ids | {one["land"] for one in sides}) - {spec.id for spec in cards}
        decks = [Deck(name=name, cards=()) for name in ("me", "foe")]
        specs = [*map(_known, sorted(ids)), *cards]
        super().__init__(new_state("grid", decks, rules=rules, cards=specs))
        for seat, one in enumerate(sides):
            self._lay_out(seat, one)
        state = self.state
        state.frame.step = 1
        state.turn, state.active = 3, active
        state.begin_for(active, TURN).step = TACTICS

    def _lay_out(self, seat, one):
        field = self.state.field(seat)
        for name, text in one["board"]:
            self._stand(seat, self._square(seat, name), text)
        bare = [square for square in range(SQUARES) if not field.lands.holds(square)]
        for square in sorted(
            bare, key=lambda at: (not field.units.holds(at), self._order(seat, at))
        ):
            if field.units.holds(square) or len(field.lands.to_list()) < one["lands"]:
                self._stand(seat, square, one["land"])
        for zone, listed in one["zones"].items():
            for card_id in listed:
                self.put(seat, ZONES[zone], card_id)
        if one["life"] is not None:
            self.state.cards[seat].damage = self.state.life(seat) - one["life"]

    def _stand(self, seat, square, text):
        placed = self.put(seat, BATTLEFIELD, text.strip("?*"), text.startswith("?"))
        placed.tapped = text.endswith("*")
        self.state.field(seat).layer_for(placed).put(placed, square)

    def _square(self, seat, name):
        return next(square for square in range(SQUARES) if square_name(seat, square) == name)

    def _order(self, seat, square):
        return square_name(seat, square)[::-1]

    def is_resting(self):
        return self.state.frame.node is TURN

    def unit(self, name, seat=ME):
        units, square = self.state.field(seat).units, self._square(seat, name)
        return units.at(square) if units.holds(square) else None

    def board(self, seat=ME):
        """Each unit as power/toughness left/reach, by its square."""
        return {
            square_name(seat, unit.square): "/".join(
                str(self.state.number(unit, stat)) for stat in (POWER, TOUGHNESS, REACH)
            )
            for unit in self.state.field(seat).units.to_list()
        }

    def zone(self, name, seat=ME):
        return sorted(self.ids(seat, ZONES[name]))

    def life(self, seat=ME):
        return self.state.life(seat)

    def mana(self, seat=ME):
        return self.state.mana(seat, ANY_COLOR)

    def maybe(self, words):
        """Takes a choice unless it was forced, and so has been taken."""
        return self.do(words) if not self.is_resting() and self.can(words) else self

    def targets(self, name):
        """The squares that the turn player's creature can attack, and "player"."""
        state = self.state
        words = f"attack with {state.name(self.unit(name, state.active))}"
        if not self.can(words):
            return set()
        twin = state.clone()
        twin.skips_forced = False
        twin.apply(self.matching(words)[0])
        named = [twin.describe(option).split()[-1] for option in twin.options.to_list()]
        return {"player" if target in ("me", "foe") else target for target in named}

    def attack(self, name, *targets):
        state = self.state
        defender = 1 - state.active
        named = [
            state.name(state.cards[defender] if at == "player" else self.unit(at, defender))
            for at in targets
        ]
        self.state.apply(
            self.matching(f"attack with {state.name(self.unit(name, state.active))}")[0]
        )
        for target in named:
            (option,) = self.matching(f"target {target}")
            state.apply(option)
        return self.go().maybe("target no more")

    def play(self, words, square):
        """Takes an action that goes on to ask for a square."""
        (option,) = self.matching(words)
        self.state.apply(option)
        return self.do(f"choose {square}")

    def squares_for(self, words):
        twin = self.state.clone()
        twin.skips_forced = False
        twin.apply(self.matching(words)[0])
        return {twin.describe(option).split()[-1] for option in twin.options.to_list()}

    def end_turn(self):
        return self.do("end the turn")

    def hint(self):
        return GridHeuristic().choose(self.state)

    def think(self, agent=None):
        """Has an agent, by default the heuristic, play both seats until the turn is over."""
        state, turn = self.state, self.state.turn
        while state.turn == turn and state.decider >= 0:
            state.apply(agent.choose(state) if agent else self.hint())
        return self
