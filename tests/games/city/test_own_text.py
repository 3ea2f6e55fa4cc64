"""A host's card, token or boss in Magic's English, and a boss's HP in play."""

import msgspec
import pytest

from sim.catalog import Catalog
from sim.engine.errors import InputError
from sim.games.city.files.english import HostEnglish
from sim.games.city.files.english.examples import SENTENCES
from sim.games.city.game import GAME
from sim.magic.spec import MagicCardSpec
from sim.notation import define_card
from sim.notation.dialect import NotUnderstoodError

CATALOG = Catalog(GAME)
FIELDS = {
    "Boss": {"hp": 40},
    "Sorcery": {"cost": "{1}"},
    "Token Creature - Sporeling": {"power": 1, "toughness": 1},
}


def written(kind, text):
    table = {"id": "x", "name": "The Lich", "type": kind, "text": text} | FIELDS[kind]
    return msgspec.convert(table, MagicCardSpec)


def typed(kind, text):
    card = CATALOG.in_notation(written(kind, text))
    define_card(GAME, card, {})
    return card


def test_magics_english_becomes_the_notation():
    text = "At the beginning of your upkeep, create a 2/2 black Zombie creature token."
    meaning = 'when own upkeep begins: create 1 (2/2 black "Zombie" creature) token'
    assert typed("Boss", text).abilities == (meaning,)
    text = "Haste\nWhen this dies, create two 1/1 Sporeling tokens"
    assert typed("Token Creature - Sporeling", text).abilities == (
        "haste",
        'when this dies: create 2 (1/1 "Sporeling" creature) tokens',
    )


@pytest.mark.parametrize(
    "table",
    [
        "Roll a d6:\n1-2: Draw a card.\n3: Nothing.\n5+: The city loses 1 life.",
        "Roll a d6.\n1—2 | Draw a card.\n3 | Nothing happens.\n5—6 | The city loses 1 life.",
        (
            "Roll a six-sided die. On a 1 or 2, draw a card; on a 3,"
            " nothing. On 5-6, the city loses 1 life"
        ),
    ],
)
def test_a_die_table_is_read_as_people_write_it(table):
    rows = "1 to 2 (draw 1), 3 (do nothing), 5 to 6 (the city loses 1 life)"
    assert typed("Sorcery", table).abilities == (f"on use: roll d6 ({rows})",)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("At the beginning of your upkeep, creat a 2/2 Zombie token.", "(?s)'creat'.*create a 2/2"),
        ("Whenever a citizen dies, each player may scry 1 and draws a card.", "how far 'may'"),
        ("Whenever a citizen dies, target creature gets +1/+1.", "for how long"),
        ("At the beginning of your upkeep, draw a card (twice on Sundays).", "cannot"),
        ("At the beginning of your upkeep, roll a d6. 1-4: Draw a card. 4: Draw a card.", "fit"),
    ],
)
def test_what_the_compiler_would_leave_out_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        typed("Boss", text)


def test_every_sentence_that_a_refusal_may_offer_is_read():
    english = HostEnglish(GAME)

    def is_read(kind, text):
        try:
            return english.read(written(kind, text), [text], {})
        except NotUnderstoodError:
            return None

    kinds = ["Token Creature - Sporeling", "Boss", "Sorcery"]
    assert [text for text in SENTENCES if not any(is_read(kind, text) for kind in kinds)] == []


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("When this dies, each player mills two cards.", "each city-side player does: mill 2"),
        ("Whenever a player casts a spell, scry 1.", "a city-side spell is cast"),
        ("Whenever the enemy casts a spell, scry 1.", "a spell controlled by the enemy is cast"),
        ("This can't be blocked by dispatched creatures.", "by non-defending creatures"),
        ("Creatures the city controls get +1/+1.", "creatures controlled by the players"),
    ],
)
def test_a_side_is_the_same_whoever_controls_the_card(text, meaning):
    [ability] = typed("Token Creature - Sporeling", text).abilities
    assert meaning in ability


def test_a_card_that_each_player_controls_is_refused():
    with pytest.raises(InputError, match="one for each"):
        typed("Sorcery", "Tap a creature each player controls.")
