"""A card typed in English is put into the notation, or refused with the word and near sentences."""

from functools import cache

import msgspec
import pytest
from tables import catalog_of

from sim.engine.errors import InputError
from sim.notation import define_card, in_notation
from sim.notation.dialect import NotUnderstoodError

FIELDS = {
    "creature": ("grid", {"color": "red", "power": 1, "toughness": 1, "reach": 1}),
    "land": ("grid", {"color": "red"}),
    "chant": ("grid", {"color": "red"}),
    "ijin": ("ijinden", {"level": 1, "power": 1000, "traits": ["Samurai"]}),
    "mahou": ("ijinden", {"level": 1}),
    "maryoku": ("ijinden", {"level": 1}),
}


@cache
def catalog(game):
    return catalog_of(game)


def typed(kind, text, **fields):
    game, usual = FIELDS[kind]
    table = {"id": "x", "name": "Old Guard", "type": kind, "abilities": text.split(" // ")}
    card = msgspec.convert(table | usual | fields, catalog(game).game.card_type)
    card = catalog(game).in_notation(card)
    define_card(catalog(game).game, card, {})
    return card


MEANINGS = """
creature | 再生1 // ブロックFL // 反撃２ | regenerate 1 // block [F, L] // counter 2
creature | block F | block [F]
creature | Block F (it guards the unit in front). Shroud. | block [F] // shroud
creature | When Old Guard enters, draw a card. | when this enters: draw 1
creature | At the beginning of your upkeep, opponent loses 1 life. | when own upkeep begins: opponent loses 1 life
creature | While this is in area 1, it gets +1/+0. | while this is in area 1: power +1
creature | When this is attacked, deal 1 damage to the attacker. | when this is attacked: deal 1 damage to the other card
creature | When this destroys a creature, untap it. | when this destroys a creature: untap this
creature | When this blocks a creature, tap it. | when this blocks a creature: tap the other card
creature | When this attacks a creature, it gets +1 power this turn. | when this attacks a creature: this gains power +1 this turn
creature | The creature behind this has shroud. | creature behind this has shroud
creature | Creatures behind this have shroud. | creatures anywhere behind this have shroud
creature | 2, Tap: tap the enemy creature in front of this. | 2 mana, tap: tap (all enemy creatures facing this)
creature | When this attacks: may pay (discard 1): draw 2. | when this attacks: may pay (discard 1): draw 2
land | This land taps for 2 mana. | taps for 2 mana
chant | draw 1. | on use: draw 1
chant | destroy one enemy creature with cost <= 2 | on use: destroy one enemy creature with cost <= 2
chant | Tap target creature. // Draw two cards. | on use: tap one creature; draw 2
chant | Untap target creature. It gets +0/+2 until end of turn. | on use: choose one creature as A: untap A; A gains toughness +2 this turn
chant | Your opponent sacrifices a creature. | on use: opponent does: put one own creature into graveyard
chant | When an enemy creature attacks, deal 2 damage to it. | on use: choose one enemy attacking creature as W: deal 2 damage to W
chant | Deal 2 damage to a creature. If it is tapped, deal 4 instead. | on use: choose one creature as A: if A is tapped: deal 4 damage to A, otherwise: deal 2 damage to A
chant | Return a creature from your graveyard to the battlefield. It gains shroud this turn. | on use: put one own creature in graveyard onto battlefield; it gains shroud this turn
ijin | Your other Samurai Ijin get +500 and have Watcher. | other own "Samurai" ijin have power +500 and watcher
ijin | Whenever one of your Ijin is destroyed, you may discard a card. If you do, draw 2 cards. | whenever an own ijin is destroyed: may (pay (discard 1): draw 2)
ijin | When this wins a fight, gain a guardian. | when this wins a fight: put top 1 of own deck onto battlefield as guardian
mahou | Your opponent puts the top 2 cards of their deck into the graveyard. | on use: opponent does: put top 2 of own deck into graveyard
mahou | Choose one: draw a card; or destroy target Haikei. | on use: either (draw 1) or (destroy one haikei)
maryoku | Equip: Attack +1,000 | equips an ijin: attack +1000
ijin | When a card enters your mana zone, draw a card. | when an own card enters mana: draw 1
ijin | When a guardian goes to your graveyard, draw a card. | when an own guardian dies: draw 1
ijin | When you place a Haikei on the battlefield, draw a card. | when an own haikei enters: draw 1
ijin | When this is destroyed, you may discard a card. If you do, it is no longer destroyed. | when this is destroyed: may (pay (discard 1): undestroy this)
mahou | Look at your opponent's hand and choose a Haikei. They discard it. | on use: look at all enemy cards in hand; choose one enemy haikei in hand as A: opponent does: put A into graveyard
chant | Choose a creature. Destroy all other creatures. | on use: choose one creature as A: destroy all other creatures except A
"""  # noqa: E501


@pytest.mark.parametrize("row", MEANINGS.strip().splitlines(), ids=lambda row: row[:50])
def test_english_is_put_into_the_notation(row):
    kind, text, meaning = row.split(" | ")
    assert " // ".join(typed(kind, text).abilities) == meaning


def test_a_line_can_fill_another_field():
    assert typed("ijin", "Legacy: Put this into your mana zone face down.").legacy == "魔力化"
    assert typed("ijin", "haste", legacy="Draw a card.").legacy == "draw 1"
    assert typed("chant", "Lasting. // Your creatures get +1 power.").lasting


def test_the_notation_keeps_its_own_words_and_needs_no_english():
    def no_english():
        raise AssertionError

    for game in ("grid", "ijinden", "city"):
        cards = catalog(game).cards
        for card in list(cards.values())[::25]:
            assert in_notation(catalog(game).game, card, cards, no_english) == card


@pytest.mark.parametrize(
    ("kind", "text", "message"),
    [
        ("creature", "When this dies, each creature gets +1/+1.", "for how long"),
        ("creature", "When this blocks a creature, it gets -1 power this turn.", "either card"),
        ("creature", "Draw a card.", "(?s)does not say when.*When this dies, draw a card"),
        ("creature", "When this enters, drow a card.", "'drow'.*\n +When this enters, draw a card"),
        ("creature", "When this dies, draw quickly a card.", "\n +When this dies, draw a card"),
        ("creature", "Goblins have shroud.", "no card has the trait 'Goblins'"),
        ("chant", "Deal 2 damage (3 if it is tapped).", "cannot come after"),
        ("chant", "Put an enemy creature into your hand.", "its owner's"),
        ("mahou", "Destroy enemy Ijin.", "how many"),
        ("mahou", "Gain 2 life.", "Ijinden has no life"),
        ("ijin", "when this enters: destroy one ijin with power <= number of ijin in hand", "two"),
    ],
)
def test_a_refusal_gives_the_cause_and_offers_sentences(kind, text, message):
    with pytest.raises(InputError, match=message):
        typed(kind, text)


@pytest.mark.parametrize(
    ("game", "kinds"), [("grid", "creature chant land"), ("ijinden", "ijin mahou maryoku")]
)
def test_every_sentence_that_a_refusal_may_offer_is_read(game, kinds):
    dialect = catalog(game)._english()

    def is_read(kind, text):
        table = {"id": "x", "name": "x", "type": kind} | FIELDS[kind][1]
        try:
            return dialect.read(msgspec.convert(table, catalog(game).game.card_type), [text], {})
        except NotUnderstoodError:
            return None

    assert [t for t in dialect.examples if not any(is_read(k, t) for k in kinds.split())] == []
