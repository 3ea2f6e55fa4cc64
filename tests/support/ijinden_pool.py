"""Seeded random decks from the whole pool of Ijinden."""

import random
from functools import cache

from tables import catalog_of

from sim.agents import make_agent
from sim.engine.playout import Table
from sim.engine.spec import Deck, Setup
from sim.games.ijinden.game import GAME
from sim.games.ijinden.spec import IjindenOptions
from sim.games.ijinden.terms import COLOR_BITS
from sim.notation import define_cards


def pool():
    return catalog_of("ijinden").cards


def random_deck(dice, name="random"):
    """40 cards of one or two colours, 14 of them Maryoku."""
    colors = frozenset(dice.sample(list(COLOR_BITS), dice.choice([1, 2, 2])))
    maryoku, others = _playable_in(colors)
    return Deck(name=name, cards=(*_some(dice, maryoku, 14), *_some(dice, others, 26)))


@cache
def _playable_in(colors):
    cards = [card for card in pool().values() if not card.colors or colors & set(card.colors)]
    maryoku = [card.id for card in cards if card.type == "maryoku"]
    return maryoku, [card.id for card in cards if card.type != "maryoku"]


def _some(dice, ids, count):
    cards = [card for card in dice.sample(ids, count) for _ in range(dice.randint(1, 4))]
    return cards[:count]


def random_table(seed, agent="random"):
    """Half of the tables have more guardians, so that play gets as far as the dearest cards."""
    dice = random.Random(seed)
    decks = (random_deck(dice, "one"), random_deck(dice, "two"))
    cards = {card: pool()[card] for deck in decks for card in deck.cards}
    options = IjindenOptions(guardians=dice.choice([4, 10]))
    state = GAME.new_state(
        Setup(options=options, decks=decks, cards=cards), define_cards(GAME, cards)
    )
    return Table(state, [make_agent(agent, GAME) for _ in decks])
