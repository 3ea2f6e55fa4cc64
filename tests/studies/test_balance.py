"""`balance` mends a planted fault, leaves a fair format alone, and claims only what it shows."""

import numpy as np
import pytest
from matplotlib.figure import Figure
from running import QUICK, builder_and_spec, figures

import sim
from sim import InputError
from sim.analysis.intervals import Interval
from sim.studies.balance.changes import list_changes
from sim.studies.balance.goals import Goals, Shortfall
from sim.studies.balance.model import Case, Fit, Model, Observation
from sim.studies.balance.options import Options
from sim.studies.balance.planning import Planner
from sim.studies.balance.scope import Scope

PLAYED = QUICK | {"agent": "heuristic", "keep_rows": False}
DUEL = ("grid", "red", "white")
FAULT = {"cards.cinder-hound.power": 8, "cards.cinder-hound.toughness": 8}
ASKED = {"set": FAULT, "vary": "Cinder Hound", "band": "0.3..0.7", "games": 1000}


def dials(*decks, game="grid", vary=(), keep=()):
    builder, spec = builder_and_spec(*(decks or DUEL[1:]), game=game)
    found = Scope(builder, spec).chosen(vary, keep, with_rules=False)
    return {dial.address: dial for dial in found}, list_changes(builder, spec, found)


@pytest.fixture(scope="module")
def mended(tmp_path_factory):
    folder = tmp_path_factory.mktemp("balance")
    return sim.balance(*DUEL, out=folder, **ASKED, **PLAYED), folder


def test_a_planted_fault_is_mended_and_confirmed_on_fresh_seeds(mended):
    result, summary = mended[0], mended[0].summary
    assert summary["reached"]
    assert 1 <= len(summary["set"]) <= 2
    assert summary["before"]["decks"][0]["ci"][0] > 0.7
    assert summary["notes"][0]["deck"] == "red"
    assert summary["notes"][0]["ci"][1] < 0
    assert [rung["changes"] for rung in summary["ladder"]] == list(range(len(summary["set"]) + 1))
    fresh = result.games.query("point == 'red vs white (fresh seeds)'")
    rates = {deck["name"]: deck["win_rate"] for deck in summary["after"]["decks"]}
    assert rates["red"] == pytest.approx((fresh.winner == "red").mean())
    assert summary["games"] <= ASKED["games"]
    assert result.findings()[0].startswith("Balanced: ")
    assert result.findings()[1].startswith("Cinder Hound: ")


def test_the_matrices_before_and_after_share_their_colours(mended):
    maps = (mended[0].plot(name, Figure().subplots()) for name in ("before", "after"))
    before, after = (ax.collections[0] for ax in maps)
    assert before.get_clim() == after.get_clim()
    assert before.get_clim()[1] > 0.7


def test_the_stored_patch_and_cards_play_the_answer(mended):
    result, folder = mended
    answer = builder_and_spec(*DUEL[1:], game="grid", set=FAULT | result.summary["set"])[1]
    assert builder_and_spec(*DUEL[1:], game="grid", set=FAULT, patch=folder)[1] == answer
    cards = builder_and_spec(*DUEL[1:], game="grid", cards=folder / "cards.toml")[1].cards
    assert cards["cinder-hound"] == answer.cards["cinder-hound"]


def test_a_resumed_search_plays_no_game_again_and_gives_the_same_answer(mended, monkeypatch):
    result, folder = mended
    monkeypatch.setattr("sim.runner.workers.jobs.play", None)
    again = sim.balance(*DUEL, out=folder, **ASKED, **PLAYED)
    assert figures(again.summary) == figures(result.summary)
    with pytest.raises(InputError, match="another `band`"):
        sim.balance(*DUEL, out=folder, **ASKED | {"band": (0.4, 0.6)}, **PLAYED)


def test_what_cannot_be_reached_is_said_and_an_idle_change_is_not_proposed():
    idle = {"vary": "rules.copy_limit=5,6", "first_player": "0..1", "games": 300}
    result = sim.balance(*DUEL, **ASKED | idle, **PLAYED)
    assert (result.summary["set"], result.summary["reached"]) == ({}, False)
    assert result.findings()[0].startswith("Not balanced: no change")
    assert "which is outside 30% to 70%" in result.findings()[1]


@pytest.mark.parametrize(("band", "reached"), [("0.2..0.8", True), ("0.45..0.55", False)])
def test_an_even_format_gets_no_patch_and_is_reached_only_if_the_games_show_it(band, reached):
    result = sim.balance("grid", "a=red", "b=red", band=band, games=200, **PLAYED)
    assert (result.summary["set"], result.summary["reached"]) == ({}, reached)
    assert result.summary["before"] == result.summary["after"]
    assert result.findings()[0].startswith("Nothing need" if reached else "Undecided")


def test_the_values_tried_are_those_that_a_person_would_print():
    grid, changes = dials()
    assert grid["cards.ember-scout.cost"].values == (2, 3, 4, 5, 6)
    assert grid["cards.caldera-drake.cost"].values == (1, 2, 3, 4, 5, 7, 8)
    assert grid["cards.flare.ability2.number1"].values == (1, 3, 4, 5)
    assert not [knob for knob in grid if knob.startswith(("rules", "cards.scorched-earth"))]
    moves = [change.turns for change in changes if change.dial.family == "decks"]
    assert max(count for _leaving, (dial, count) in moves if dial.value < 5) == 4
    assert {sum(count - dial.value for dial, count in move) for move in moves} == {0}
    ijinden = dials("red", "blue", game="ijinden")[0]
    assert ijinden["cards.R-3.ability1.number1"].values == (1000, 3000, 4000, 5000)
    assert not {"cards.R-1.number", "cards.R-13.level"} & ijinden.keys()


@pytest.mark.parametrize(
    ("vary", "keep", "knobs"),
    [
        (["cards.閃火"], ["cost"], ["cards.flare.ability2.number1"]),
        (["Flare"], ["abilities"], ["cards.flare.cost", "decks.red.flare"]),
        (["cards.flare.cost", "cards.page.cost"], ["white"], ["cards.flare.cost"]),
        (["decks.1.Flare", "decks.white"], ["decks.2"], ["decks.red.flare"]),
        (["rules.turn_limit"], [], ["rules.turn_limit"]),
    ],
)
def test_vary_and_keep_choose_the_knobs(vary, keep, knobs):
    assert list(dials(vary=vary, keep=keep)[0]) == knobs


@pytest.mark.parametrize(
    ("options", "error"),
    [
        ({"band": "0.45..55"}, "--band 0.45..55: give two shares"),
        ({"band": "55%-45%"}, "--band 55%-45%: give two shares"),
        ({"first_player": "0.5..0.6"}, "--first-player 0.5..0.6: give two shares"),
        ({"lopsided": 0.4}, "above 0.5"),
        ({"max_changes": 0}, "--max-changes must be"),
        ({"keep": "Flair"}, "--keep Flair: .*Did you mean 'Flare'"),
        ({"vary": "cards.leviathan.cost"}, "no number of a card in these decks"),
        ({"vary": "cards.flare.cost=2"}, "beside its present one, 2"),
        ({"vary": "decks", "max_changes": 1}, "leave nothing to change"),
        ({"given": "hand=flare"}, "neither --field nor --given"),
    ],
)
def test_a_bad_question_is_refused(options, error):
    with pytest.raises(InputError, match=error):
        sim.balance(*DUEL, **options, **PLAYED)


def test_a_game_with_an_enemy_is_pointed_to_tune():
    with pytest.raises(InputError, match="tenbin tune city"):
        sim.balance("city", "elves", "soldiers", **PLAYED)


def test_the_model_and_the_planner_find_a_value_that_was_never_tried():
    """Each point of Flare's cost is truly worth 0.3 in log odds, and red starts 0.6 ahead."""
    changes = dials(vary=["cards.flare.cost=2..6", "cards.page.power"])[1]
    truth = [-0.3 * change.steps * (change.dial.card == "flare") for change in changes]
    tried = [(), *((i,) for i, change in enumerate(changes) if change.steps in (1, 3))]
    odds = [np.exp(0.6 + sum(truth[i] for i in patch)) for patch in tried]
    seen = [
        Observation(Case(patch, 0, None), 10_000 * odd / (1 + odd), 10_000, 0)
        for patch, odd in zip(tried, odds, strict=True)
    ]
    fit = Fit(Model(changes, 2, 1, {}), seen)
    shortfall = Shortfall(Goals(Interval(0.45, 0.55), 0.65, None), 2, 4000, np.zeros(1))
    forecast = fit.forecast([((), None), ((1,), None)], shortfall.weights)
    assert forecast.figures[:, 0] == pytest.approx([0.6, 0], abs=0.06)
    draws = fit.draws(400, np.random.default_rng(1))
    assert draws[:, 1].mean() == pytest.approx(fit.effects()[1, 0], abs=0.01)
    assert forecast.doubt[0, 0] < forecast.doubt[1, 0] < 0.02**2
    doubts, bother = np.zeros((len(changes), 3)), np.array([change.bother for change in changes])
    planner = Planner(changes, shortfall, 2)
    (best,), *_rest = planner.best(forecast.figures[0], fit.effects(), doubts, bother, (), 1)
    assert (changes[best].dial.address, changes[best].steps) == ("cards.flare.cost", 2)


@pytest.mark.parametrize(
    "band", ["45..55", "45%-55%", "0.45 - 0.55", "45% to 55%", "45\N{WAVE DASH}55", (45, 55)]
)
def test_a_rate_may_be_typed_as_a_percentage(band):
    options = Options.read({"game": "grid", "decks": (), "band": band, "lopsided": 70})
    assert Goals.of(options, rules_are_open=True) == Goals((0.45, 0.55), 0.7, (0.45, 0.55))


def test_a_deck_that_is_given_twice_is_refused():
    with pytest.raises(InputError, match="red is given 2 times"):
        sim.balance(*DUEL, "red", **PLAYED)


def test_the_confirmation_is_shared_among_practices_and_is_the_surer_for_it(monkeypatch):
    monkeypatch.setattr("sim.runner.practice.coach.CEILING", 25)
    monkeypatch.setattr("sim.runner.practice.rounds.is_better", lambda gains: True)
    monkeypatch.setattr("sim.runner.practice.coach._cache_for", lambda learning: _Forgetful())
    asked = {"band": "0.05..0.95", "lopsided": 0.99, "games": 500, "practice": 20, "seed": 1}
    summary = sim.balance("ijinden", "red", "blue", **asked, jobs=1, quiet=True).summary
    deck = summary["after"]["decks"][0]
    assert (deck["games"], summary["set"]) == (200, {})
    # Four practices make 200 games worth 67, and one would make them worth 22.
    assert deck["ci"][1] - deck["ci"][0] == pytest.approx(0.23, abs=0.015)


class _Forgetful:
    def get(self, key):
        return None

    def put(self, key, value):
        pass
