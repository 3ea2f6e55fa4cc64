"""The setups that the conformance suite plays. Those with a transcript are golden."""

from dataclasses import dataclass, field

import grid_oddities
from tables import new_table

from sim.engine.spec import Deck
from sim.registry import game_names


@dataclass(frozen=True)
class Case:
    game: str
    decks: tuple
    enemy: object = None
    rules: dict = field(default_factory=dict)
    cards: tuple = ()
    transcript: bool = False
    is_bundled: bool = True
    """A plug-in stays plain Python in a compiled build, and has no Japanese."""

    def table(self, agents="random"):
        return new_table(self.game, self.decks, agents, self.enemy, self.rules, self.cards)


def _engine_deck():
    """The cards that stretch the engine: equipment, replacement, muting, tokens, a turn cut off."""
    from ijinden_scenario import card

    cards = (
        card("summoner", 'when this enters: create 2 "spirit" tokens', level=1, power=500),
        card("spirit", "when this is destroyed: draw 1", power=500),
    )
    ids = ["summoner", "1-5", "1-48", "1-59", "1-60", "1-64", "1-68", "3-79", "2nd1-68", "P-12"]
    ids += ["B-2", "G-4", "B-12", "G-13", "B-13"]
    return Deck(name="engine", cards=tuple(ids * 3)), cards


_DECK, _CARDS = _engine_deck()

_TWO_COLORS = Deck(
    name="two colours",
    cards=("mire", "shallows") * 8
    + ("bone-soldier", "lich-queen", "pit-trap", "dispel", "riptide", "tide-sentry") * 4,
)
_PROVISIONAL_REVERSED = {
    "draw_on_death": False,
    "first_player_draws": False,
    "summoning_sickness": True,
    "objects_guard_line": False,
    "shroud_guards_line": False,
}
_HARSH = {
    "reveal_divisor": 0.5,
    "enemy_haste": True,
    "enemy_optional": "random",
    "dispatch": 2,
    "lifegain_restores_citizens": True,
    "boss_counts_as_player": True,
}

CASES = {
    "ijinden-red-blue": Case("ijinden", ("red", "blue"), transcript=True),
    "ijinden-green-fes": Case("ijinden", ("green", "fes-2024"), transcript=True),
    "grid-red-white": Case("grid", ("red", "white"), transcript=True),
    "grid-blue-black": Case("grid", ("blue", "black"), transcript=True),
    "grid-opening-lands": Case("grid", (_TWO_COLORS, "green"), rules={"opening_lands": 2}),
    "grid-land-stacking": Case("grid", ("green", _TWO_COLORS), rules={"land_stacking": True}),
    "grid-no-setting": Case("grid", ("white", "blue"), rules={"spells_need_setting": False}),
    "grid-free-setting": Case("grid", ("black", "green"), rules={"set_cost": 0}),
    "grid-provisional": Case("grid", ("blue", "red"), rules=_PROVISIONAL_REVERSED),
    "grid-oddities": Case("grid", (grid_oddities.DECK,) * 2, cards=grid_oddities.CARDS),
    "ijinden-engine": Case("ijinden", (_DECK, _DECK), cards=_CARDS),
    "city-goblins": Case("city", ("elves", "soldiers", "vampires"), "goblin-army", transcript=True),
    "city-zombies": Case("city", ("dragons", "vampires"), "zombie-horde", transcript=True),
    "city-fliers": Case("city", ("soldiers", "dragons", "elves", "vampires"), "sky-raid", _HARSH),
}
if "brawl" in game_names():  # `make test` installs examples/brawl
    CASES["brawl-swarm-giants"] = Case(
        "brawl", ("swarm", "giants"), transcript=True, is_bundled=False
    )
