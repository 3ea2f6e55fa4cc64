"""An ability that could never do anything is refused, and an idle part of one is cautioned."""

import random

import pytest
from ability_survey import DUELS, Case, card_of, cases, has_effect, reading, unvetted
from tables import catalog_of

from sim.engine.spec import Deck
from sim.notation import define_cards

UPKEEP = "when own upkeep begins"


@pytest.mark.parametrize(
    ("game", "carrier", "text", "reason"),
    [
        ("grid", "object", "power +1", "Only a creature"),
        ("grid", "creature", "host has power +1", "A unit writes 'this'"),
        ("grid", "creature", "own creatures have cost -1", "Add 'in hand'"),
        ("grid", "ritual", "own creatures have power +1", "lasting = true"),
        ("grid", "land", "when this attacks: draw 1", "Only a creature"),
        ("grid", "creature", "when this attacks: draw that many", "no amount"),
        ("grid", "creature", "when this attacks, if it is enemy turn: draw 1", "other player's"),
        ("grid", "creature", "when this attacks, instead: draw 1", "can be replaced"),
        ("grid", "creature", "when this dies: this gains power +1 this turn", "on the battlefield"),
        ("grid", "creature", "when this enters: destroy the other card", "no second card"),
        ("grid", "creature", "when this enters: heal you", "gain 2 life"),
        ("grid", "creature", "when this enters: tap one adjacent enemy unit", "in this line"),
        ("grid", "creature", f"{UPKEEP}: cancel one card in chain", "No card is being played"),
        (
            "grid",
            "creature",
            f"{UPKEEP}: this turn: when enemy end phase begins: draw 1",
            "is over",
        ),
        ("grid", "land", f"{UPKEEP}: with X = 2: host gains (counter X) this turn", "giver"),
        ("grid", "creature", "colorless creatures have reach +1", "Every card has a colour"),
        ("grid", "creature", "own token units in hand have cost -1", "A token is only"),
        ("ijinden", "maryoku", "when this enters: draw 1", "'enters mana'"),
        ("ijinden", "maryoku", "host has power +1000", "'equips an ijin:'"),
        ("ijinden", "mahou", "haste", "only for an Ijin"),
        ("ijinden", "mahou", "own ijin have haste", "'on use: this turn: ...'"),
        ("ijinden", "ijin", "when this is played: draw 1", "'this enters'"),
        ("ijinden", "ijin", "when an ijin is played: tap that card", "changed zone"),
        ("ijinden", "ijin", "when this is destroyed, instead: draw 1", "'undestroy'"),
        ("ijinden", "ijin", "when this blocks: gain 1 summon", "own turn"),
        ("ijinden", "ijin", "when this leaves by battle: draw 1", "never has that cause"),
        ("ijinden", "ijin", "extra placements +1", "'you'"),
        ("ijinden", "ijin", "own ijin have stand", "printed card"),
    ],
)
def test_a_line_that_can_never_work_is_refused_with_its_reason(game, carrier, text, reason):
    verdict, why = reading(game, Case("", carrier, text))
    assert verdict == "refused"
    assert reason in why and repr(text) in why


@pytest.mark.parametrize(
    ("game", "carrier", "text", "reason"),
    [
        ("grid", "creature", "when this enters: draw 1; heal one object", "'heal one object'"),
        ("grid", "creature", "when this dies: put this onto battlefield; tap this", "Write 'it'"),
        ("grid", "creature", "once a turn: power +1", "its limit is idle"),
        ("ijinden", "haikei", "haste", "changed a card's type"),
        ("ijinden", "ijin", "when an ijin in hand enters: draw 1", "'enters ... from'"),
    ],
)
def test_an_idle_part_of_a_line_that_can_work_is_a_caution(game, carrier, text, reason):
    rules, card = DUELS[game].GAME, card_of(game, Case("", carrier, text))
    cards, deck = {card.id: card}, Deck(name="mine", cards=(card.id,) * 2)
    (caution,) = rules.cautions(deck, False, cards, define_cards(rules, cards), rules.options())
    assert (caution.card, caution.kind) == (card.id, "idle")
    assert reason in caution.text


@pytest.mark.parametrize("game", DUELS)
def test_no_bundled_card_has_an_idle_part(game):
    definitions = define_cards(DUELS[game].GAME, catalog_of(game).cards)
    assert {id: card.idle_parts for id, card in definitions.items() if card.idle_parts} == {}


@pytest.mark.parametrize("game", DUELS)
def test_of_generated_effects_the_accepted_change_a_game_and_the_refused_do_not(game):
    """`benchmarks/idle_abilities.py` does this for every pairing."""
    # To pick a card in a hand or a deck is to see it, whatever is then done to it.
    pool = [c for c in cases(game) if c.pairing == "effect x target" and " in " not in c.text]
    found = set()
    for case in random.Random(1).sample(pool, 14):
        if "counter from" in case.text:  # only another card could have put one there
            continue
        verdict, _ = reading(game, case)
        if verdict in ("accepted", "refused"):
            with unvetted(game):
                found.add((verdict, has_effect(game, case, 20 if verdict == "accepted" else 2)))
    assert found == {("accepted", True), ("refused", False)}


@pytest.mark.parametrize(
    ("game", "text", "reason"),
    [
        ("grid", f"{UPKEEP}: this turn: {UPKEEP}: draw 1", "is over"),
        ("grid", f"{UPKEEP}: until own next turn: {UPKEEP}: draw 1", "is over"),
        ("grid", f"when this attacks: this gains ({UPKEEP}: draw 1) this turn", "is over"),
        ("grid", "when own end phase begins: this turn: when this attacks: draw 1", "is over"),
        ("grid", "when this dies, instead: draw 1", "without end"),
        ("grid", "when own units die, may instead: discard 1", "without end"),
        ("grid", "when this dies, instead it is prevented", "without end"),
        ("grid", "when this is dealt damage, instead it goes into hand", "moves no card"),
        ("grid", "when this enters: destroy one red blue creature", "all of those"),
        ("grid", "when this enters: tap 3 to 1 creatures", "smaller number"),
        ("grid", "0 times a turn: when this attacks: draw 1", "no uses"),
        (
            "grid",
            "when this enters, if it is own turn: if it is enemy turn: draw 1",
            "other player",
        ),
        ("grid", "when this enters: gain (the life lost) life", "Nobody has lost"),
        ("ijinden", "when this attacks: this battle: when own end phase begins: draw 1", "is over"),
        ("ijinden", "when this blocks an own ijin: draw 1", "second card"),
        ("ijinden", "when this enters: destroy one tapped untapped ijin", "all of those"),
        ("ijinden", "while it is the start phase and it is the end phase: haste", "another phase"),
        ("ijinden", "when this attacks while (it is enemy turn): draw 1", "other player"),
    ],
)
def test_what_is_too_late_endless_or_at_odds_with_itself_is_refused(game, text, reason):
    verdict, why = reading(game, Case("", next(iter(DUELS[game].CARRIERS)), text))
    assert verdict in ("refused", "unreadable") and reason in why


@pytest.mark.parametrize(
    ("game", "text"),
    [
        ("grid", f"{UPKEEP}: this turn: when own end phase begins: draw 1"),
        ("grid", f"{UPKEEP}: until own next turn: when enemy upkeep begins: draw 1"),
        ("grid", f"{UPKEEP}: the next time own upkeep begins: draw 1"),
        ("grid", "when this dies, instead: heal this; draw 1"),
        ("grid", "when this dies, instead it goes into hand"),
        ("grid", "when this dies by an ability, instead: draw 1"),
        ("grid", "once a turn: when this dies, instead: draw 1"),
        ("ijinden", "when this dies, instead: draw 1"),
        ("ijinden", "when this attacks: this turn: when own block step begins: draw 1"),
        (
            "ijinden",
            "when this enters: if it is own turn: draw 1, otherwise: if it is enemy turn: mill 1",
        ),
    ],
)
def test_their_near_neighbours_are_accepted(game, text):
    assert reading(game, Case("", next(iter(DUELS[game].CARRIERS)), text))[0] == "accepted"
