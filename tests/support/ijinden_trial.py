"""Short, crowded games of Ijinden in which a generated card gets every chance to have an effect."""

import re
from functools import cache

from generated_abilities import SUBJECT, Phrases, Trial
from ijinden_scenario import card

from sim.engine.actions import PASS, verb_of
from sim.engine.spec import Deck, Setup
from sim.games.ijinden.game import GAME
from sim.games.ijinden.rules.battle import ATTACKER_IN_QUESTION, BLOCKING, blockers_of
from sim.games.ijinden.rules.timing import SETTLE
from sim.games.ijinden.spec import IjindenOptions
from sim.games.ijinden.terms import PLACE_FACE_DOWN

CARRIERS = {
    "ijin": card(SUBJECT, color="red", level=2, power=2000),
    "haikei": card(SUBJECT, type="haikei", color="red", level=2),
    "mahou": card(SUBJECT, "on use: mill 1", type="mahou", color="red", level=2, cost=1),
    "maryoku": card(SUBJECT, type="maryoku", color="red", level=1),
}
"""A card of each type, to which a generated ability is added."""

PHRASES = Phrases(
    GAME,
    {
        "ability": "when own main phase begins: mill 1",
        "effect": "mill 1",
        "effects": "mill 1",
        "clause": "if it is own turn: mill 1",
        "event": "an ijin enters",
        "trigger": "an ijin enters",
        "selector": "an ijin",
        "selection": "one ijin",
        "group": "ijin",
        "reference": "this",
        "noun": "ijin",
        "nouns": "ijin",
        "adjective": "own",
        "feature": "haste",
        "test": "it is own turn",
        "condition": "it is own turn",
        "qualities": "power +2000",
        "count": "2",
        "amount": "2",
        "term": "2",
        "change": "+2000",
        "comparison": ">=",
        "zones": "graveyard",
        "place": "into hand",
        "duration": "this turn",
        "label": "voyage",
        "kind": "voyage",
        "color": "red",
        "verb": "destroy",
    },
)
RULINGS = list(PHRASES.pairings("this cannot {deed}{by}", by=["", " by abilities"]))
TIMELY_TESTS = ["it is own turn", "it is enemy turn", "a battle is on", "it is the main phase"]
"""Conditions that depend on the event."""
IDLE_ON_PURPOSE = re.compile(
    r"do nothing|no effect|^(no|never) |^trait |^color|^the colors|^type haikei"
    r"|^(X|Y|blue|green|yellow|purple|token)$|graveyard from graveyard"
    r"|counts twice|(writing|uprising|levy|triumph|advance|fading) abilit"
)
"""Words that say that they do nothing, or that only undo or serve another card's text."""


def _mahou(card_id, effect, **fields):
    return card(card_id, f"on use: {effect}", type="mahou", level=0, **fields)


_COMPANY = [
    card("pawn", "haste", color="red", level=0, power=1000, traits=["kin"], legacy="魔力化"),
    card("brute", "haste", "double pressure", color="blue", level=1, power=3000, legacy="木霊"),
    card("sailor", "haste", "voyage - when this attacks: draw 1", level=0, power=2000),
    card("guard", "watcher", "stand", color="red", level=3, power=2000, legacy="反魂"),
    card("shrine", "when own main phase begins: gain 2 summons; gain 1 placement", type="haikei",
         level=0, legacy="draw 1"),
    card("spur", "own ijin have haste", "when own main phase begins: tap one card; untap one card",
         type="haikei", level=0),
    card("sword", "equips an ijin: attack +1000", type="maryoku", color="green", level=2),
    _mahou("ruin", "destroy one card", legacy="冥府発動"),
    _mahou("gust", "either (return one card to hand) or (put one card under deck)"),
    _mahou("raise", "put one own ijin/haikei in graveyard or hand or mana onto battlefield"),
    _mahou("recall", "return one card in graveyard or mana to hand", cost=1),
    _mahou("bury", "put one card on battlefield or mana into graveyard", legacy="draw 1"),
    _mahou("post", "put one card in hand onto battlefield as guardian; tap one card in mana"),
    _mahou("cull", "put one card on battlefield or graveyard or mana with level > 9 under deck"),
    _mahou("churn", "draw 1; discard 1; mill 1; put one card into mana"),
]  # fmt: skip


def _weight(state, option):
    """Leans to playing cards and to lone blockers, so that games last."""
    frame = state.frame
    if frame.node is SETTLE:
        return option == state.options.at(0)
    if option == PASS and frame.node is BLOCKING:
        return (
            30
            if blockers_of(state, state.cards[frame.picked.at(frame[ATTACKER_IN_QUESTION])])
            else 0.01
        )
    return 0.1 if option == PASS or verb_of(option) == PLACE_FACE_DOWN else 1


@cache
def trial():
    stone = card("stone", type="maryoku", color="red", level=2)
    cards = {spec.id: spec for spec in [*_COMPANY, stone]}
    deck = Deck(name="trial", cards=(*cards, *cards, *["stone"] * 4, *[SUBJECT] * 9))
    options = IjindenOptions(hand_size=10, guardians=5, mulligan=False, turn_limit=8)
    return Trial(GAME, [Setup(options=options, decks=(deck, deck), cards=cards)], _weight)
