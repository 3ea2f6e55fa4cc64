"""Builds states and tables from deck names, and plays them."""

from functools import cache

import msgspec
import numpy as np

from sim.agents import make_agent
from sim.catalog import Catalog
from sim.engine.playout import GameTable, play_games
from sim.engine.recorder import GAME_COLUMNS, BatchRecorder
from sim.engine.spec import Deck, Setup
from sim.notation import define_cards
from sim.registry import load_game


@cache
def catalog_of(game):
    return Catalog(load_game(game))


def new_state(game, decks, enemy=None, rules=None, cards=()):
    """`decks` are names or `Deck`s, and `cards` are more cards: ids or specs."""
    catalog = catalog_of(game)
    record = catalog.game
    seated = [deck if isinstance(deck, Deck) else catalog.load_deck(deck) for deck in decks]
    if enemy is not None:
        seated.append(enemy if isinstance(enemy, Deck) else catalog.load_enemy(enemy))
    own = {card.id: card for card in cards if not isinstance(card, str)}
    ids = [card for deck in seated for card in (*deck.cards, deck.leader) if card]
    ids += [card for card in cards if isinstance(card, str)]
    bundled = Deck(name="", cards=tuple(card for card in ids if card not in own))
    specs = catalog.cards_for([bundled]) | own
    options = msgspec.convert(rules or {}, record.options)
    setup = Setup(options=options, decks=tuple(seated), cards=specs)
    return record.new_state(setup, define_cards(record, specs))


def new_table(game, decks, agents="random", enemy=None, rules=None, cards=()):
    """`agents` is one name for all, or one for each deck."""
    names = [agents] * len(decks) if isinstance(agents, str) else agents
    state = new_state(game, decks, enemy, rules, cards)
    return GameTable(state, [make_agent(name, load_game(game)) for name in names])


def play(table, games, seed=1, batch=None):
    """The `games` table, as a record array. No game may raise."""
    batch = batch or BatchRecorder()
    play_games([table], [0] * games, seed, 0, batch)
    assert batch.errors == []
    return np.frombuffer(batch.games, dtype=[(column, np.int64) for column in GAME_COLUMNS])
