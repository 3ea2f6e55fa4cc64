import pytest
from running import QUICK, quick_run, tenbin

import sim


def tune(vary, target, **options):
    options = (
        QUICK | {"agent": "heuristic", "metric": "turns", "games": 400, "tolerance": 0.7} | options
    )
    return sim.tune("ijinden", "red", "blue", vary=vary, target=target, **options)


def length(guardians, **options):
    run = quick_run(agent="heuristic", set={"rules.guardians": guardians}, games=400, **options)
    return run.summary["turns"]["mean"]


def test_finds_a_planted_answer_and_confirms_it_on_fresh_seeds():
    result = tune("rules.guardians", length(2, seed=9))
    summary = result.summary
    assert (summary["value"], summary["reached"]) == (2, True)
    assert summary["range"] == {"low": 2, "high": 2, "includes_high": True}
    assert (
        result.replay(0)
        == result.replay(0, summary["point"])
        != result.replay(0, "rules.guardians=2")
    )


def test_out_of_range_gives_the_nearest():
    result = tune("rules.guardians=0..3", 100)
    summary = result.summary
    assert (summary["outcome"], summary["reached"], summary["value"]) == ("out_of_range", False, 3)
    assert repr(result).startswith("Out of reach")


def test_between_two_steps_gives_both():
    summary = tune("rules.guardians=0..3", (length(0) + length(1)) / 2, tolerance=0.2).summary
    assert (summary["outcome"], summary["reached"]) == ("between_steps", False)
    assert [row["value"] for row in summary["nearest"]] == [0, 1]


def test_a_rate_that_timeouts_produce_is_not_reached():
    summary = tune("rules.turn_limit=1..60", 0.25, metric="win_rate", tolerance=0.08).summary
    assert summary["win_rate"] == pytest.approx(0.25, abs=0.08)
    assert (summary["outcome"], summary["reached"]) == ("unfinished", False)


def test_a_target_is_not_called_out_of_reach_when_no_game_finished():
    summary = tune("rules.turn_limit=1..2", 0.5, metric="win_rate", tolerance=0.1).summary
    assert summary["outcome"] == "unfinished"


@pytest.mark.parametrize(
    ("vary", "target", "complaint"),
    [
        ("rules.guardians", 60, "Rates are shares"),
        ("rules.guardians", "nan", "between 0 and 1"),
        ("rules.mulligan", 0.6, "cannot be tuned"),
        ("rules.guardians=1,2", 0.6, "not a span"),
        ("rules.guardians=1..400", 0.6, "up to 40"),
        ("decks.1.R-1=2..8", 0.6, "At decks.1.R-1=5"),
    ],
)
def test_bad_input(vary, target, complaint):
    finished = tenbin("tune", "ijinden", "red", "blue", "--vary", vary, "--target", target)
    assert finished.status == 2
    assert complaint in finished.err
