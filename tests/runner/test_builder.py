from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from running import builder_and_spec

from sim import InputError
from sim.runner.spec import decode_spec


@pytest.fixture(scope="module")
def starters():
    return builder_and_spec()


def test_knobs_give_a_new_specification_and_leave_the_old_one(starters):
    builder, spec = starters
    before = spec.encode()
    changed = builder.change(spec, ["rules.guardians=3", ("cards.R-1.power", 9000)])
    assert (changed.options.guardians, changed.cards["R-1"].power) == (3, 9000)
    assert spec.encode() == before != changed.encode()
    assert decode_spec(changed.encode()) == changed


def test_a_card_goes_by_its_name_and_a_deck_by_its_name_or_position(starters):
    builder, spec = starters
    name = spec.cards["R-1"].name
    assert builder.knob(spec, f'cards."{name}".power').address == "cards.R-1.power"
    assert builder.knob(spec, "decks.blue.B-1") == builder.knob(spec, "decks.2.B-1")


def test_a_knob_knows_its_value_and_range(starters):
    builder, spec = starters
    knob = builder.knob(spec, "rules.turn_limit")
    assert (knob.value, knob.integer, knob.low, knob.high) == (200, True, 1, 10_000)
    assert not builder.knob(spec, "rules.mulligan").numeric


@pytest.mark.parametrize("order", [1, -1])
def test_cards_that_come_in_take_the_slots_of_those_that_go(starters, order):
    builder, spec = starters
    changed = builder.change(spec, ["decks.1.R-1=0", "decks.1.B-1=2"][::order])
    pairs = Counter(zip(spec.decks[0].cards, changed.decks[0].cards, strict=True))
    assert {pair: n for pair, n in pairs.items() if pair[0] != pair[1]} == {("R-1", "B-1"): 2}
    assert builder.swap(spec, 0, "R-1", "B-1", 2) == changed


def test_a_changed_card_stays_changed_when_it_is_swapped_in_later():
    builder, spec = builder_and_spec(set="cards.G-1.power=9000")
    assert builder.swap(spec, 0, "R-1", "G-1", 1).cards["G-1"].power == 9000


@pytest.mark.parametrize(
    ("setting", "warning"),
    [("rules.guardians=4", "already 4"), ("cards.G-1.power=9000", "no deck plays")],
)
def test_a_change_that_can_alter_no_game_gets_a_warning(setting, warning):
    builder, _ = builder_and_spec(set=setting)
    assert [text for text in builder.notices.texts if warning in text]
    assert not builder_and_spec(set="cards.R-1.power=9000")[0].notices.texts


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("rules.gaurdians=3", "Did you mean 'guardians'"),
        ("guardians=3", "Did you mean 'rules.guardians'"),
        ("rules.guardians=many", "takes a whole number"),
        ("rules.turn_limit=0", "from 1 up to 10,000"),
        ("cards.R-1.powr=1", "Did you mean 'power'"),
        ("cards.R-1.id=X", "There is no knob"),
        ("cards.R-100.power=1", "Did you mean"),
        ("cards.R-1.abilities=do a dance", "cards.R-1.abilities"),
        ("decks.3.R-1=1", r"The decks are 1 \(red\), 2 \(blue\)"),
        ("decks.1.R-1=5", "--allow-illegal"),
        ("decks.1.R-1=-1", "from 0"),
        ("decks.1.R-13=10000", "limit"),
        ("boss.hp=3", "is a duel"),
        ("players=3", "is a duel"),
    ],
)
def test_a_bad_setting_names_its_cause_and_its_fix(starters, setting, message):
    builder, spec = starters
    with pytest.raises(InputError, match=message):
        builder.change(spec, [setting])


def test_a_name_that_two_decks_share_is_refused():
    with pytest.raises(InputError, match="position"):
        builder_and_spec("red", "red", set="decks.red.R-1=3")


WORDS = [
    "rules",
    "cards",
    "decks",
    "boss",
    "1",
    "red",
    "R-1",
    "power",
    "level",
    "color",
    "type",
    "guardians",
    "abilities",
]


@settings(derandomize=True, database=None, deadline=None, max_examples=60)
@given(
    st.sampled_from(["rules.guardians", "cards.R-1.power", "cards.R-1.type", "decks.1.R-1"])
    | st.lists(st.sampled_from(WORDS) | st.text(max_size=3), max_size=4).map(".".join),
    st.integers(-2, 9).map(str)
    | st.sampled_from(["[]", "true", "none", "1e9"])
    | st.text(max_size=5),
)
def test_any_setting_is_refused_or_takes_effect(starters, address, value):
    builder, spec = starters
    try:
        changed = builder.change(spec, [(address, value)], check=False)
    except InputError:
        return
    knob = builder.knob(changed, address)
    assert knob.value == knob.read(value)
    assert decode_spec(changed.encode()) == changed
