"""`openings` agrees with the hypergeometric law, and finds worth by dealing a card."""

import pytest
from running import QUICK
from scipy.stats import binomtest, hypergeom

import sim

CARDS = """
[cards.Plain]
name = "Plain"
type = "haikei"
level = 100
any_copies = true

[cards.Rare]
name = "Rare"
type = "haikei"
level = 100

[cards.Victory]
name = "Victory"
type = "haikei"
level = 0
abilities = ["when this enters: win the game"]
"""
GAMES = 400


@pytest.fixture(scope="module")
def result(tmp_path_factory):
    """No card draws, and the first deck wins with its one Victory, or else runs out of cards."""
    (cards := tmp_path_factory.mktemp("openings") / "cards.toml").write_text(CARDS)
    return sim.openings(
        "ijinden",
        {"Plain": 35, "Rare": 4, "Victory": 1},
        {"Plain": 42},
        cards=cards,
        set="rules.guardians=31",
        turns=3,
        all_of="2 Rare",
        any_of=[["Rare", "Victory"]],
        games=GAMES,
        **QUICK | {"agent": "heuristic"},
    )


def agrees(share, games, chance):
    return binomtest(round(share * games), games, chance).pvalue > 0.001


def test_the_chances_of_drawing_are_hypergeometric(result):
    rows = [(card, card["copies"], 1) for card in result.summary["cards"] if card["id"] != "Plain"]
    rows += zip(result.summary["sets"], (4, 5), (2, 1), strict=True)
    for row, copies, wanted in rows:
        for key, skipped in (("drawn_by_first", 1), ("drawn_by_second", 0)):
            for turn, share in enumerate(row[key], 1):
                chance = hypergeom(40, copies, 6 + turn - skipped).sf(wanted - 1)
                assert agrees(share, GAMES // 2, chance), (row, key, turn)


def test_a_card_is_in_play_only_once_it_is_played(result):
    cards = {card["id"]: card for card in result.summary["cards"]}
    assert cards["Rare"]["in_play_by"] == [0, 0, 0]
    assert 0 < cards["Victory"]["in_play_by"][0] <= cards["Victory"]["drawn_by"][0]


def test_the_card_that_wins_is_worth_every_game_that_lacked_it(result):
    best, summary = result.summary["cards"][0], result.summary
    assert (best["id"], best["significant"]) == ("Victory", True)
    assert best["worth"] == pytest.approx(1 - summary["win_rate_without_mulligans"])
    assert best["worth"] == pytest.approx((best["worth_first"] + best["worth_second"]) / 2)
    assert "Victory" in result.findings()[0]


def test_a_deck_stumbles_as_often_as_it_draws_too_few_lands(tmp_path):
    (cards := tmp_path / "cards.toml").write_text(
        '[cards.Rock]\nname = "Rock"\ntype = "object"\ncolor = "red"\ncost = 99\ntoughness = 1\n'
    )
    options = {"cards": cards, "allow_illegal": True, "set": "rules.turn_limit=7", "games": 200}
    deck = {"Scorched Earth": 8, "Rock": 32}
    found = sim.openings("grid", deck, turns=3, **QUICK | options | {"agent": "heuristic"})
    first, _second, third = found.summary["mana"]
    assert agrees(third["short"], third["games"], hypergeom(40, 8, 10).cdf(2))
    assert first["no_color"] == first["short"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"all_of": "R-1 + B-1"}, "red holds 0 of B-1"),
        ({"any_of": "R-1"}, "two cards or more"),
        ({"turns": 0}, "--turns"),
        ({"given": "turn = 3\n[[players]]\n[[players]]\n"}, "only cards of a deal"),
    ],
)
def test_a_question_that_makes_no_sense_is_refused(options, cause):
    with pytest.raises(sim.InputError, match=cause):
        sim.openings("ijinden", "red", "blue", games=2, **QUICK, **options)


def test_a_given_hand_must_leave_room_for_a_card():
    with pytest.raises(sim.InputError, match="leaves no room"):
        sim.openings("ijinden", "red", "blue", given="hand=6 R-13", games=1, **QUICK)


def test_a_deck_that_always_goes_first_has_no_worth_going_second():
    result = sim.openings("ijinden", "red", "blue", given={"first": "red"}, games=1, **QUICK)
    assert {row[-1] for row in result._view().tables("main")[0].rows} == {"-"}
