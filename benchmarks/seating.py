"""Tables for the benchmarks that drive the core directly."""

from sim.catalog import Catalog
from sim.engine.agent import Agent
from sim.engine.playout import GameTable
from sim.engine.spec import Setup
from sim.notation import define_cards
from sim.registry import load_game


def new_table(
    game_name: str, deck_names: list[str], agents: list[Agent], **rules: object
) -> GameTable:
    game = load_game(game_name)
    catalog = Catalog(game)
    decks = catalog.load_decks(deck_names)
    if game.enemy:
        decks.append(catalog.load_enemy(game.enemy.default))
    cards = catalog.cards_for(decks)
    setup = Setup(options=game.options(**rules), decks=tuple(decks), cards=cards)
    return GameTable(game.new_state(setup, define_cards(game, cards)), agents)
