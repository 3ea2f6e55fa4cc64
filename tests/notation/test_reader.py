import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from ijinden_scenario import card
from tables import catalog_of

from sim.engine.errors import InputError
from sim.games.ijinden.game import GAME
from sim.notation import define_card, named_cards
from sim.notation.reader import Reader
from sim.notation.tokens import tokenize
from sim.registry import game_names, load_game


def read(text):
    return Reader(GAME, {}).read("ability", text)


def shape(tree):
    return [(type(node).__name__, node.text) for node in tree.walk()]


def test_each_node_keeps_its_own_text():
    tree = read("when this attacks:  may pay (flip one own maryoku): destroy one enemy ijin")
    texts = {node.text for node in tree.walk()}
    assert {"this attacks", "flip one own maryoku", "enemy ijin", "destroy one enemy ijin"} <= {
        *texts
    }


@pytest.mark.parametrize("game", game_names())
def test_a_tree_prints_as_text_that_gives_the_same_tree(game):
    cards = catalog_of(game).cards
    reader = Reader(load_game(game), cards)
    for spec in list(cards.values())[::7]:
        for text in spec.abilities:
            tree = reader.read("ability", text)
            assert shape(reader.read("ability", tree.text)) == shape(tree)


def test_full_width_signs_and_japanese_quotes_are_read():
    assert read("attack ＋２０００").text == "attack +2000"
    assert "Tagged" in dict(shape(read("own 「剣術」 ijin have 即応")))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("when this enters: destry this", "Did you mean 'destroy'"),
        ("own 剣術 ijin have haste", "go in quotes"),
        ("when this enters draw 1", "'draw' cannot come after 'when this enters'. .*':'"),
        ("when this enters:", "ends too soon"),
        ("", "ends too soon"),
        ("when this enters: draw X", "'X' stands for nothing. Name the number"),
        ("on use: destroy that card", "needs an event"),
        ("when this enters: destroy it", "'it' stands for nothing"),
        ("when this enters: choose one ijin as A: destroy B", "'B' stands for nothing"),
        ("when this enters: destroy one ijin with power <= number of ijin in hand", "two ways"),
        ("when this enters: put top 1 of red deck into hand", "whose deck"),
        ('when this enters: create 1 "ghost" token', "no card 'ghost'"),
        ("power +" + "9" * 5000, "too large"),
        ("when this enters: " + "may " * 200 + "draw 1", "too deeply nested"),
        ("when this enters: " + "(" * 13 + "draw 1" + ")" * 13, "nest over 12"),
        ("when this enters: " + "draw 1; " * 200 + "draw 1", "over 250 words"),
        # Thousands of readings, of which none is built.
        ("power +" + "1 per ijin with power <= " * 6 + "1" + " plus 1" * 8, "two ways"),
    ],
    ids=lambda value: value[:40],
)
def test_a_bad_ability_gets_its_cause(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_an_error_names_the_card_and_the_text():
    with pytest.raises(InputError, match="card 'x': cannot read 'hast'"):
        define_card(GAME, card("x", "hast"), {})


def test_named_cards_are_found_and_may_not_name_themselves():
    maker = card("maker", 'when a "剣術" ijin enters: create 1 "maker" token')
    assert named_cards(GAME, maker) == {"maker"}
    with pytest.raises(InputError, match="by way of itself"):
        define_card(GAME, maker, {"maker": maker})


@pytest.mark.parametrize("game", game_names())
@settings(max_examples=120, deadline=None, derandomize=True, database=None)
@given(data=st.data())
def test_any_mangled_ability_gives_a_tree_or_a_clear_error(game, data):
    cards = catalog_of(game).cards
    texts = st.sampled_from([text for spec in cards.values() for text in spec.abilities])
    words = [token.text for token in tokenize(data.draw(texts))]
    donor = [token.text for token in tokenize(data.draw(texts))]
    at = data.draw(st.integers(0, len(words)))
    patch = data.draw(st.lists(st.sampled_from(donor) | st.text(max_size=3), max_size=3))
    words[at : at + data.draw(st.integers(0, 2))] = patch
    with contextlib.suppress(InputError):
        assert Reader(load_game(game), cards).read("ability", " ".join(words)).text
