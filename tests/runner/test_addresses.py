from typing import Annotated, Literal

import msgspec
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sim import InputError
from sim.runner.spec.addresses import join_address, read_value, spell, split_address, split_setting

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)

TYPES = [
    Annotated[int, msgspec.Meta(ge=0)],
    Annotated[float, msgspec.Meta(gt=0)],
    bool,
    str,
    int | None,
    Literal["literal", "commander"],
    tuple[int, ...] | None,
    tuple[str, ...],
]
NEARLY_VALID = st.text(alphabet="\"'.=[],{}\\ \n#-+e019anf_織")


@pytest.mark.parametrize(
    ("text", "parts", "value"),
    [
        ("rules.guardians=3", ["rules", "guardians"], "3"),
        (" players = 2 ", ["players"], "2"),
        ('cards."Goblin Piledriver".power=2', ["cards", "Goblin Piledriver", "power"], "2"),
        ("cards.Goblin Piledriver.power=2", ["cards", "Goblin Piledriver", "power"], "2"),
        ("cards.Hero's Blade.power=2", ["cards", "Hero's Blade", "power"], "2"),
        ("cards.'Dr. X = 1'.power=2", ["cards", "Dr. X = 1", "power"], "2"),
        ("decks.1.織田信長=4", ["decks", "1", "織田信長"], "4"),
        ('cards.A.abilities=["power <= 2"]', ["cards", "A", "abilities"], '["power <= 2"]'),
    ],
)
def test_a_setting_splits_into_its_address_and_value(text, parts, value):
    address, found = split_setting(text)
    assert (split_address(address), found) == (parts, value)


@pytest.mark.parametrize(
    "text", ["", "=3", "rules.guardians", "rules..x=1", 'cards."open.power=1', "a" * 20_000 + "=1"]
)
def test_a_broken_setting_is_refused(text):
    with pytest.raises(InputError):
        split_setting(text)


@pytest.mark.parametrize(
    ("given_", "kind", "expected"),
    [
        ("3", int, 3),
        ("3.0", int, 3),
        (np.int64(3), int, 3),
        ("2", float, 2.0),
        (".5", float, 0.5),
        ("False", bool, False),
        ("none", int | None, None),
        ("commander", Literal["literal", "commander"], "commander"),
        ("12", str, "12"),
        ("[1,1,2]", tuple[int, ...], (1, 1, 2)),
        ("1,1,2", tuple[int, ...], (1, 1, 2)),
        ("2", tuple[int, ...], (2,)),
        ("[]", tuple[str, ...], ()),
        ("draw 1, then discard 1", tuple[str, ...], ("draw 1, then discard 1",)),
    ],
)
def test_a_value_is_read_in_its_type(given_, kind, expected):
    value = read_value(given_, kind)
    assert (value, type(value)) == (expected, type(expected))


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("2.5", int),
        ("true", int),
        ("1", bool),
        ("nan", float),
        ("inf", float),
        ("1e30", int),
        ("9" * 5_000, int),
        ("[" * 5_000, tuple[int, ...]),
        ("[" * 400 + "]" * 400, tuple[int, ...]),
        ("", int),
        ("", tuple[str, ...]),
        ('["draw 1"', tuple[str, ...]),
        ("1\nother = 2", int),
    ],
)
def test_a_value_of_another_type_is_refused(text, kind):
    with pytest.raises(msgspec.ValidationError):
        read_value(text, kind)


@seeded
@given(st.lists(st.text(), min_size=1, max_size=4), st.integers(0, 10**9))
def test_any_names_survive_being_written_as_a_setting(parts, number):
    address, value = split_setting(f"{join_address(parts)}={number}")
    assert (split_address(address), read_value(value, int)) == (parts, number)


@seeded
@given(NEARLY_VALID | st.text())
def test_any_text_is_a_setting_or_an_input_error(text):
    try:
        address, _ = split_setting(text)
    except InputError as error:
        assert "\n" not in str(error)
    else:
        assert split_address(address)


@seeded
@given(NEARLY_VALID | st.integers().map(str) | st.floats().map(str), st.sampled_from(TYPES))
def test_any_text_is_refused_or_gives_a_value_that_can_be_written_back(text, kind):
    try:
        value = read_value(text, kind)
    except msgspec.ValidationError:
        return
    assert read_value(spell(value), kind) == value
