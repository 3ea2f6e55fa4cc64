"""Short, crowded grid games in which a generated card gets every chance to have an effect."""

import re
from functools import cache

from generated_abilities import SUBJECT, Phrases, Trial
from grid_scenario import card
from msgspec.structs import replace

from sim.engine.actions import PASS
from sim.engine.spec import Deck, Setup
from sim.games.grid.game import GAME
from sim.games.grid.spec import GridOptions

_TICK = "on use: gain 1 life"
CARRIERS = {
    "creature": card(SUBJECT, "block [B, L, R]", cost=1, power=1, toughness=3),
    "object": card(SUBJECT, type="object", cost=1, toughness=3),
    "land": card(SUBJECT, type="land"),
    "lasting": card(SUBJECT, type="chant", cost=1, lasting=True),
    "chant": card(SUBJECT, _TICK, type="chant", cost=1),
    "ritual": card(SUBJECT, _TICK, type="ritual", cost=1),
}
"""A card of each type, to which a generated ability is added."""

PHRASES = Phrases(
    GAME,
    {
        "ability": "when own upkeep begins: gain 1 life",
        "effect": "gain 1 life",
        "effects": "gain 1 life",
        "clause": "if it is own turn: gain 1 life",
        "event": "a creature enters",
        "trigger": "a creature enters",
        "selector": "a creature",
        "selection": "one creature",
        "group": "creatures",
        "reference": "this",
        "noun": "creature",
        "nouns": "creature",
        "adjective": "own",
        "feature": "shroud",
        "test": "it is own turn",
        "condition": "it is own turn",
        "qualities": "power +2",
        "count": "2",
        "amount": "2",
        "term": "2",
        "change": "+2",
        "comparison": ">=",
        "zones": "graveyard",
        "place": "into hand",
        "duration": "this turn",
        "letter": "F",
        "verb": "destroy",
    },
)
RULINGS = []
TIMELY_TESTS = ["it is own turn", "it is enemy turn", "this is attacking", "that card is tapped"]
"""Conditions that depend on the event."""
IDLE_ON_PURPOSE = re.compile(
    r"do nothing|^(no|never) |^trait |^color |^(X|Y|blue|green|black|white)$"
)
"""Words that say that they do nothing, or that only undo or serve another card's text."""


def _chant(card_id, effect):
    return card(card_id, f"on use: {effect}", "needs no setting", type="chant")


_COMPANY = [
    card("pawn", cost=1, reach=3, traits=["kin"]),
    card("brute", "counter 1", power=3, toughness=3, reach=4),
    card("warden", "block [F, B, L, R]", "regenerate 1", toughness=4),
    card("ghost", "shroud", "untaps in cleanup", "when this attacks: untap one card"),
    card("scribe", "when this enters: draw 1; mill 1", "when this dies: discard 1"),
    card("cart", "mobile", "when own upkeep begins: deal 1 damage to one unit", type="object",
         toughness=2),
    card("hymn", "when own upkeep begins: tap one card", type="chant", lasting=True),
    card("rite", "on use: deal 2 damage to one (unit or player)", type="ritual", cost=1),
    card("drill", "own creatures have block [F, B, L, R]", type="ritual", lasting=True),
    _chant("ruin", "destroy one card"),
    _chant("gust", "either (return one card to hand) or (put one card on top of deck)"),
    _chant("veto", "cancel one card in chain"),
    _chant("raise", "put one own card in graveyard or hand or deck onto battlefield"),
    _chant("recall", "return one card in graveyard to hand"),
    _chant("shove", 'move one unit; create 1 "pawn" token'),
    _chant("hush", "all cards gain no abilities this turn"),
]  # fmt: skip


def _weight(state, option):
    return 0.3 if option == PASS else 1


def _squares(state):
    return [state.cards[index].square for index in range(state.card_count)]


@cache
def trial():
    cards = {spec.id: spec for spec in [*_COMPANY, card("soil", type="land")]}
    deck = Deck(name="trial", cards=(*cards, *["soil"] * 8, *[SUBJECT] * 6))
    options = GridOptions(hand_size=10, opening_lands=3, set_cost=0, turn_limit=7)
    tables = [options, replace(options, opening_lands=5, land_stacking=True)]
    setups = [Setup(options=table, decks=(deck, deck), cards=cards) for table in tables]
    return Trial(GAME, setups, _weight, _squares)
