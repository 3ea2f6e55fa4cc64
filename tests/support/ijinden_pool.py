"""For the whole pool of Ijinden: positions with ample mana, and seeded random decks."""

import random
from functools import cache

import conformance
from ijinden_scenario import ME, card, duel, side
from tables import catalog_of

from sim.agents import make_agent
from sim.engine.playout import GameTable
from sim.engine.spec import Deck, Setup
from sim.games.ijinden.game import GAME
from sim.games.ijinden.spec import IjindenOptions
from sim.games.ijinden.terms import COLOR_BITS
from sim.notation import define_cards

WALL = "plain*4"
_PROPS = [
    card("rainbow", type="maryoku", color=list(COLOR_BITS), level=5),
    card("shrine", type="haikei", level=1),
    *(card(f"l{level}", level=level, power=1000) for level in range(1, 11)),
]


def position(me, foe=None, cards=(), active=ME):
    """Like `duel`, where a side that names no mana has plenty of every colour.

    `shrine` is a Haikei that does nothing, and `l3` such an Ijin of level 3.
    """
    sides = [{"mana": ["rainbow"] * 4} | zones for zones in (me, foe or side())]
    return duel(*sides, cards=[*_PROPS, *cards], active=active)


def pool():
    return catalog_of("ijinden").cards


def random_deck(dice, name="random", colors=()):
    """40 cards, 14 of them Maryoku, of the given colours or else of one or two at random."""
    colors = frozenset(colors or dice.sample(list(COLOR_BITS), dice.choice([1, 2, 2])))
    maryoku, others = _playable_in(colors)
    return Deck(name=name, cards=(*_some(dice, maryoku, 14), *_some(dice, others, 26)))


@cache
def _playable_in(colors):
    specs = [spec for spec in pool().values() if not spec.colors or colors & set(spec.colors)]
    maryoku = [spec.id for spec in specs if spec.type == "maryoku"]
    return maryoku, [spec.id for spec in specs if spec.type != "maryoku"]


def _some(dice, ids, count):
    cards = [id for id in dice.sample(ids, count) for _ in range(dice.randint(1, 4))]
    return cards[:count]


def random_table(seed, agent="random"):
    """Half of the tables have more guardians, so that play gets as far as the dearest cards."""
    dice = random.Random(seed)
    decks = (random_deck(dice, "one"), random_deck(dice, "two"))
    cards = {id: pool()[id] for deck in decks for id in deck.cards}
    options = IjindenOptions(guardians=dice.choice([4, 10]))
    state = GAME.new_state(
        Setup(options=options, decks=decks, cards=cards), define_cards(GAME, cards)
    )
    return GameTable(state, [make_agent(agent, GAME) for _ in decks])


def check_conformance(table):
    conformance.check_cards_are_conserved(table, 0)
    conformance.check_copies_play_on_alike(table, 1)
    conformance.check_every_action_applies(table, 2)
    conformance.check_replay_matches(table, 3)
    conformance.check_resampling(table, 4)
    conformance.check_hidden_cards_change_no_choice(table, 5, make_agent("heuristic", GAME))
