"""A card typed in English is put into the notation, or refused with the word and near sentences."""

import re
from functools import cache

import msgspec
import pytest
from grid_scenario import FOE, duel, side
from tables import catalog_of

from sim.engine.errors import InputError
from sim.engine.moves import move
from sim.engine.terms import GRAVEYARD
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
creature | ETB: 2 dmg to enemy creature. | when this enters: deal 2 damage to one enemy creature
creature | whenever this kills a creature gain 2 life | whenever this destroys a creature: gain 2 life
ijin | on summon draw 2 discard 1 | when this enters by a summon: draw 2; discard 1
creature | When this goes to the graveyard, draw 1. | when this dies: draw 1
creature | Adj. allies +1/+0. | own adjacent units have power +1
creature | When this is summoned: You can discard 1 card; draw 2 cards. | when this enters: may (pay (discard 1): draw 2)
creature | When this enters, its controller may put a land from their hand into play. | when this enters: may put one own land in hand onto battlefield
creature | Venom (Whenever this damages a creature, destroy that creature.) | whenever this deals damage to a creature: destroy the other card
creature | When this attacks, put a fury counter on it. // This gets +1 power for each fury counter on it. | when this attacks: put 1 "fury" counters on this // power +(number of "fury" counters on this)
chant | Both players discard a card and draw two cards. | on use: (all players) discards 1; (all players) draws 2
chant | Return a creature from the graveyard to hand. | on use: put one own creature in graveyard into hand
chant | Choose one: // - Draw two cards. // - Summon two 1/1 Imps in your front row. | on use: either (draw 2) or (create 2 (1/1/1 red "Imp" creature) tokens in area 1)
mahou | Gain control of an opposing Ijin until end of turn. | on use: gain control of one enemy ijin this turn
maryoku | Equipped Ijin gets +2k. | equips an ijin: power +2000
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
        ("creature", "Draw a card.", "(?s)does not say when.*When this enters, draw a card"),
        ("creature", "When this enters, drow a card.", "(?s)'drow'.*\n +When this enters, draw a"),
        ("creature", "When this dies, draw quickly a card.", "\n +When this dies, draw a card"),
        ("creature", "Goblins have shroud.", "no card has the trait 'Goblins'"),
        ("chant", "Deal 2 damage (3 if it is tapped).", "cannot come after"),
        ("chant", "Put an enemy creature into your hand.", "its owner's"),
        ("chant", "Put a poison counter on a creature.", "no card says what a 'poison' counter"),
        ("chant", "Draw a card and banish a creature.", "in 'banish a creature', .* no exile"),
        ("creature", "Flying // This must attack.", "(?s)no such keyword.*no card forces"),
        ("creature", "when this blocks a creature gets +1 power this turn", "cannot come after"),
        ("ijin", "When this dies, you may discard a card to return it to hand.", "either card"),
        ("mahou", "Destroy your opponent's Ijin.", "how many"),
        ("mahou", "Your opponent chooses an Ijin. Destroy it.", "only in that sentence"),
        ("mahou", "Destroy enemy Ijin.", "how many"),
        ("mahou", "Gain 2 life.", "Ijinden has no life"),
        ("ijin", "when this enters: destroy one ijin with power <= number of ijin in hand", "two"),
    ],
)
def test_a_refusal_gives_the_cause_and_offers_sentences(kind, text, message):
    with pytest.raises(InputError, match=message):
        typed(kind, text)


def refusal(kind, text):
    with pytest.raises(InputError) as caught:
        typed(kind, text)
    return str(caught.value)


def test_a_refusal_names_the_clause_and_shows_the_rest():
    message = refusal("chant", "Draw two cards, then juggle a creature, and gain 1 life.")
    assert "in 'juggle a creature', 'juggle' is not a word" in message
    assert "The rest is understood, as: on use: draw 2; gain 1 life" in message


def test_an_offer_keeps_the_numbers_and_sides_and_says_what_it_changes():
    message = refusal("creature", "Enemy creatures in this line have -2 reach (minimum 1).")
    assert "need not mean the same" not in message  # each would drop the 1
    message = refusal("chant", "Deal 7 damage to an enemy creature that limps.")
    offers = message.partition("need not mean the same:")[2].partition("Other cards")[0]
    assert "Deal 7 damage to an enemy creature.  [leaves out 'that limps']" in offers
    assert all("7 damage" in line and "enemy" in line for line in offers.strip().splitlines())


@pytest.mark.parametrize("game", ["grid", "ijinden", "city"])
def test_no_game_is_said_to_lack_what_its_examples_say(game):
    dialect = catalog(game)._english()
    ideas = re.compile(rf"(?i)\b(?:{'|'.join(dialect.lacks)})\b")
    assert list(filter(ideas.search, dialect.examples)) == []


def test_a_rewording_spares_the_cards_name():
    rewordings = catalog("grid")._english().rewordings
    assert rewordings.applied("Dmg Guy deals 1 dmg", "Dmg Guy") == "Dmg Guy deals 1 damage"


def spell_in_play(text, mine, theirs, **fields):
    spell = typed("chant", text, **fields)
    return duel(side(f"c3:?x {mine}"), side(theirs), [spell])


def test_a_hold_lasts_as_long_as_its_card_stays():
    text = "Tap an enemy creature. It does not untap as long as this remains on the field."
    game = spell_in_play(text, "", "a1:c1/1/1", lasting=True).do("activate").end_turn()
    assert game.unit("a1", FOE).tapped
    move(game.state, game.card("x"), GRAVEYARD)
    assert not game.end_turn().end_turn().unit("a1", FOE).tapped


@pytest.mark.parametrize(("mine", "life"), [("", 17), ("a1:c1/1/1", 20)])
def test_if_you_cannot_follows_only_a_failure(mine, life):
    text = "Draw a card. Sacrifice a creature. If you can't, you lose 3 life."
    assert spell_in_play(text, mine, "").do("activate").life() == life


def test_a_spell_counts_the_creatures_that_it_has_destroyed():
    text = "Destroy all enemy creatures. Gain 1 life for each creature destroyed this way."
    game = spell_in_play(text, "a1:c1/1/1", "a1:c1/3/1 b1:c1/3/1").do("activate")
    assert game.life() == 22


def test_a_trap_acts_on_a_summoned_creature_once_it_has_arrived():
    trap = typed("chant", "When your opponent summons a creature, deal 1 damage to it.")
    game = duel(side("a1:~", hand="c2/3/1"), side("a1:?x"), [trap]).do("summon", "activate")
    assert game.board() == {"a1": "2/2/1"}


@pytest.mark.parametrize(
    ("game", "kinds"), [("grid", "creature chant land"), ("ijinden", "ijin mahou maryoku")]
)
def test_every_sentence_that_a_refusal_may_offer_is_read(game, kinds):
    dialect = catalog(game)._english()

    def is_read(kind, text):
        table = {"id": "x", "name": "x", "type": kind, "text": text * 2} | FIELDS[kind][1]
        try:
            return dialect.read(msgspec.convert(table, catalog(game).game.card_type), [text], {})
        except NotUnderstoodError:
            return None

    assert [t for t in dialect.examples if not any(is_read(k, t) for k in kinds.split())] == []
