import numpy as np
import pytest
from running import QUICK, figures, quick_run, tenbin

import sim
from sim.analysis.scores import Scores
from sim.analysis.sequential import anytime

STRONG = {"cards.R-1.level": 0, "cards.R-2.level": 0, "cards.R-8.level": 0}


def compare(*decks, **options):
    return sim.compare("ijinden", decks or ("red", "blue"), **(QUICK | options))


def test_the_difference_is_that_of_two_runs_on_the_same_seed():
    summary = compare(change="rules.guardians=1", games=200, agent="heuristic").summary
    base, changed = (
        quick_run(games=200, agent="heuristic", set={"rules.guardians": g}).summary for g in (4, 1)
    )
    rows = {row["metric"]: row for row in summary["differences"]}
    for metric, read in {
        "win_rate": lambda run: run["sides"][0]["win_rate"],
        "first_player": lambda run: run["first_player"]["win_rate"],
        "turns": lambda run: run["turns"]["mean"],
    }.items():
        assert rows[metric]["difference"] == pytest.approx(read(changed) - read(base))
    assert summary["difference"] == rows["win_rate"]["difference"]
    assert rows["turns"]["verdict"] == "worse"


def test_a_change_to_the_same_value_is_exactly_zero_with_a_width_and_a_warning():
    summary = compare(change="rules.guardians=4", margin=0.05).summary
    assert summary["ci"][0] < summary["difference"] == 0 < summary["ci"][1]
    assert (summary["verdict"], summary["pairs"]) == ("same", 500)
    assert any("altered no game" in warning for warning in summary["warnings"])


def test_a_sequential_test_stops_at_a_fixed_look_and_widens_its_interval_for_it():
    alone, two = (compare(change=STRONG, jobs=jobs) for jobs in (1, 2))
    summary = alone.summary
    assert figures(two.summary) == figures(summary)
    assert summary["verdict"] == "better"
    assert summary["pairs"] in (500, 1_000, 2_000)
    differences = paired_wins(alone.games)
    assert summary["ci"] == pytest.approx(anytime(differences).ci)
    assert summary["ci"][0] < differences.estimate().low


def paired_wins(games):
    base, changed = (
        Scores.of_rate(arm.sort_values("game").winner == "red")
        for _, arm in games.groupby("point", observed=True, sort=False)
    )
    return changed - base


def test_intervals_cover_with_the_runners_own_pairing():
    """Each block of 100 real pairs is a study, and all of them together stand for the truth."""
    result = compare(swap=("R-1", "R-13", 2), games=12_000)
    differences = paired_wins(result.games)
    assert result.summary["ci"] == pytest.approx(differences.estimate().ci)
    blocks = [differences[start : start + 100].estimate() for start in range(0, 12_000, 100)]
    assert 0.91 <= np.mean([block.ci.covers(differences.mean) for block in blocks]) < 1
    # Games that shared their luck with a neighbour would spread more than their own variance says.
    spread = np.var([block.value for block in blocks]) * 100
    assert spread == pytest.approx(differences.counted.var(), rel=0.35)


def test_a_swap_moves_no_other_card():
    events = compare(
        swap=("R-1", "R-13", 2), games=20, events=True, set="rules.mulligan=false"
    ).events
    hands = events[(events.event == "opening")].groupby("point", observed=True, sort=False)
    base, changed = (list(hand.card) for _, hand in hands)
    assert "R-1" in base
    assert changed == ["R-13" if card == "R-1" else card for card in base]


def test_a_race_drops_the_hopeless_and_confirms_on_fresh_seeds(tmp_path):
    (tmp_path / "stones.txt").write_text("40 R-13")
    result = compare(change=STRONG, with_=tmp_path / "stones.txt", games=600)
    best, worst = result.summary["candidates"]
    assert (worst["name"], worst["dropped"], worst["games"]) == ("stones", True, 500)
    assert (result.summary["change"], result.summary["verdict"]) == (best["name"], "better")
    assert result.replay(0, "base") != result.replay(0, "base (fresh seeds)")


def test_no_verdict_where_timeouts_could_reverse_it():
    summary = compare(change="rules.turn_limit=3", games=200).summary
    assert summary["difference"] < -0.3
    assert summary["verdict"] == "undecided"


def test_a_field_gives_each_opponent(tmp_path):
    (tmp_path / "field").write_text("3 blue\n1 green")
    summary = compare("red", field=tmp_path / "field", change=STRONG, games=200).summary
    rows = summary["opponents"]
    assert [(row["name"], row["pairs"]) for row in rows] == [("blue", 150), ("green", 50)]
    assert sum(r["share"] * r["difference"] for r in rows) == pytest.approx(summary["difference"])


def test_precision_is_that_of_the_difference():
    summary = compare(change=STRONG, precision=0.05).summary
    assert 0.03 < (summary["ci"][1] - summary["ci"][0]) / 2 <= 0.05


def test_stored_extended_and_loaded_is_the_same_as_at_once(tmp_path):
    compare(change=STRONG, games=50, out=tmp_path)
    extended = compare(change=STRONG, games=150, out=tmp_path, jobs=2)
    assert figures(extended.summary) == figures(compare(change=STRONG, games=150).summary)
    assert repr(sim.load(tmp_path)) == repr(extended)
    with pytest.raises(sim.InputError, match="another `candidates`"):
        compare(change="rules.guardians=3", games=50, out=tmp_path)


def test_the_command_takes_several_swaps():
    swaps = ["--swap", "R-1", "R-13", 2, "--swap=R-2", "R-13", 1]
    answer = tenbin("compare", "ijinden", "red", "blue", *swaps, "-n", 10, "-j", 1, "--json").json()
    assert {row["name"] for row in answer["candidates"]} == {"2 R-13 for R-1", "1 R-13 for R-2"}


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ([], "nothing to compare"),
        (["--swap", "R-1", "R-2"], "OUT IN COUNT"),
        (["--swap", "R-1", "R-13", 3], "holds 2 of R-1"),
        (["--change", "rules.guardian=3"], "Did you mean 'guardians'"),
        (["--with", "green", "--metric", "winrate"], "Did you mean 'win_rate'"),
        (["--with", "green", "--margin", 2], "0.05 is five points"),
        (["--with", "green", "--sequential", "--precision", 0.1], "not both"),
    ],
)
def test_bad_input(arguments, complaint):
    finished = tenbin("compare", "ijinden", "red", "blue", *arguments)
    assert finished.status == 2
    assert complaint in finished.err
