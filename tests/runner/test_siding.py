from collections import Counter

import pytest
from running import builder_and_spec

from sim import InputError
from sim.runner.spec import distinct
from sim.runner.spec.siding import Siding

DECK = "rs-colosseo"
GENERAL = {"2-59": -2, "4-74": 2}


@pytest.fixture
def side(tmp_path):
    """From a plan's text: at each table, what each deck gains and loses. Then the warnings."""

    def apply(text, *decks, **options):
        (tmp_path / "plan.txt").write_text(text, encoding="utf-8")
        builder, spec = builder_and_spec(*(decks or (DECK, "red")), **options)
        siding = Siding(builder, [tmp_path / "plan.txt"], spec.decks[0].name)
        duels = siding.after_siding(spec, distinct(deck.name for deck in spec.decks))
        siding.tell_of_unused()
        changes = []
        for seating, duel in zip(spec.seatings(), duels, strict=True):
            for position, after in zip(seating.decks, duel.decks, strict=True):
                before = spec.decks[position]
                assert Counter(after.cards + after.side) == Counter(before.cards + before.side)
                change = Counter(after.cards)
                change.subtract(before.cards)
                changes.append({card: count for card, count in change.items() if count})
        return changes, builder.notices.texts

    return apply


@pytest.mark.parametrize(
    "text",
    [
        "-2 2-59\n+2 4-74",
        "# why\n\n[RS-Colosseo]  # mine\n- 2 サモン  # slow\n+ 2x ディ・クローネ\n",
        "[vs red]\nOUT: 2 2-59\nin 2 4-74",
        "［rs-colosseo vs. red］\n－２　サモン\n＋ディ・クローネ×2",
        "-2-59\n-2-59\n+4-74\n+1 4-74",
    ],
)
def test_the_ways_to_write_a_plan(side, text):
    assert side(text) == ([GENERAL, {}], [])


def test_an_opponents_plan_takes_the_place_of_the_general_one(side, tmp_path):
    (tmp_path / "field.txt").write_text(f"1 red\n1 blue\n1 green\n1 {DECK}")
    text = f"-2 2-59\n+2 4-74\n[vs red, {DECK}]\n-4 R-11\n+4 3-47\n[vs blue]\n"
    changes, _ = side(text, DECK, field=tmp_path / "field.txt")
    special = {"R-11": -4, "3-47": 4}
    assert changes == [special, {}, {}, {}, GENERAL, {}, special, {}]


def test_a_named_plan_covers_both_copies_of_a_deck(side):
    assert side(f"[{DECK}]\n-2 2-59\n+2 4-74", DECK, DECK)[0] == [GENERAL, GENERAL]


def test_a_misspelt_opponent_is_pointed_out(side):
    changes, (warning,) = side("-2 2-59\n+2 4-74\n[vs rde]\n")
    assert changes == [GENERAL, {}]
    assert "plan.txt, line 3: this plan is not used" in warning
    assert "Did you mean 'red'" in warning


def test_an_illegal_deck_may_be_allowed(side):
    changes, (warning,) = side("-2 2-59", allow_illegal=True)
    assert changes == [{"2-59": -2}, {}]
    assert "is played although it is illegal" in warning


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("-2 2-59\n2 4-74", "line 2: '2 4-74' is no line of a plan"),
        ("[vs]\n", r"line 1: '\[vs\]' is no line of a plan"),
        ("-3 2-59\n+3 3-47", "line 1: the main deck of rs-colosseo holds 2 of 2-59"),
        ("-4 R-11\n+2 4-74\n+2 4-74", "line 3: the side deck .* holds 2 .* moves 4"),
        ("-2 2-59\n+2 R-4", "line 2: the side deck of rs-colosseo holds no R-4. It holds 1 1-17"),
        ("-2 2-59\n+2 ディ・クローナ", "line 2: .*Did you mean"),
        ("-0 2-59", "line 1: a count is 1 or more"),
        ("\n[vs red]\n-2 2-59\n+1 4-74", "line 2: with 2 out and 1 in, .* it has 39 cards"),
        ("[red]\n+1 R-4", "line 2: the side deck of red is empty"),
        (
            "[vs red]\n[rs-colosseo vs red]",
            "line 2: .* already has a plan against red, in .*line 1",
        ),
        ("[rs-coloseo]\n-2 2-59", "line 1: no plan in this file .* Did you mean 'rs-colosseo'"),
        ("# nothing", "it holds no plan"),
    ],
)
def test_a_bad_plan_gets_one_error_with_its_place(side, text, message):
    with pytest.raises(InputError, match=rf"^\S*plan\.txt[,:] {message}"):
        side(text)
