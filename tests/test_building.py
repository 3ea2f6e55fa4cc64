"""What the games declare for `build` agrees with their rules, and lists are written as read."""

from collections import Counter
from functools import partial

import pytest
from msgspec.structs import replace

from sim import notation
from sim.catalog import Catalog, deck_names, enemy_names
from sim.formats.templates import deck_text, enemy_text
from sim.registry import load_game

GAMES = ["ijinden", "grid", "city"]


def profile(catalog, card, **options):
    game = catalog.game
    define = partial(notation.define_card, game, cards=catalog.cards)
    return game.building.profile(catalog.find_card(card), game.options(**options), define)


@pytest.mark.parametrize("game", GAMES)
def test_a_bundled_deck_keeps_to_what_its_game_declares(game):
    catalog = Catalog(load_game(game))
    rules, options = catalog.game.building, catalog.game.options()
    for deck in map(catalog.load_deck, deck_names(catalog.game)):
        assert len(deck.cards) == rules.size
        leader = catalog.cards.get(deck.leader)
        for card, copies in Counter(deck.cards).items():
            assert copies <= (profile(catalog, card).copies or copies)
            assert rules.objection(catalog.cards[card], leader, options) is None


def test_a_land_gives_the_colours_that_it_adds_or_fetches():
    catalog = Catalog(load_game("city"))
    lands = ["Forest", "Oran-Rief, the Vastwood", "Command Tower", "Evolving Wilds"]
    gives = ["".join(sorted(profile(catalog, land).gives)) for land in lands]
    assert gives == ["G", "G", "BGRUW", "BGRUW"]
    assert profile(catalog, "Llanowar Elves").gives is None


def test_a_regulation_bans_and_limits_cards_for_a_builder_too():
    catalog = Catalog(load_game("ijinden"))
    options = catalog.game.options(regulation="recommended")
    for card in catalog.cards.values():
        banned = catalog.game.building.objection(card, None, options) is not None
        assert banned == ("recommended" in card.banned_in)
    limited = next(card for card in catalog.cards.values() if card.limited_in)
    assert profile(catalog, limited.id, regulation=limited.limited_in[0]).copies == 2


@pytest.mark.parametrize("game", GAMES)
def test_a_written_list_is_read_back_as_the_same_deck(game):
    catalog = Catalog(load_game(game))
    for deck in map(catalog.load_deck, deck_names(catalog.game)):
        assert catalog.load_deck(f"{deck.name}={deck_text(deck, catalog.cards)}") == deck


def test_a_written_enemy_is_read_back_with_its_boss():
    catalog = Catalog(load_game("city"))
    for enemy in map(catalog.load_enemy, enemy_names(catalog.game)):
        boss = replace(catalog.cards[enemy.leader], hp=777)
        again = catalog.load_enemy(
            "again=" + enemy_text(enemy, catalog.cards | {boss.id: boss}, [])
        )
        assert again.cards == enemy.cards
        assert replace(catalog.cards[again.leader], id=boss.id) == boss


def test_a_collection_is_every_listed_copy_and_has_no_mayor():
    catalog = Catalog(load_game("city"))
    owned = catalog.load_collection("1 Ezuri, Renegade Leader\n3 Fog\n\nSideboard\n2 Fog\n")
    assert Counter(owned) == {"Ezuri, Renegade Leader": 1, "Fog": 5}
    assert not catalog.warnings
