import pytest
from running import QUICK, figures, quick_run, tenbin

import sim
from sim.registry import load_game
from sim.studies.shared.skill.play import standing

PLAYERS = QUICK | {"agent": "heuristic"}


@pytest.fixture(autouse=True)
def quick_search(monkeypatch):
    monkeypatch.setitem(vars(load_game("ijinden").search), "iterations", 4)


def levels(check):
    return {row["agent"]: row for row in check["levels"]}


@pytest.mark.parametrize(
    ("claim", "low", "high", "expected"),
    [
        ("above", 0.01, 0.2, "holds"),
        ("above", -0.01, 0.2, "undecided"),
        ("above", -0.2, -0.01, "fails"),
        ("above", -0.01, 0.01, "fails"),
        ("below", -0.2, -0.01, "holds"),
        ("below", 0.01, 0.2, "fails"),
        ("near", -0.04, 0.04, "holds"),
        ("near", 0.01, 0.06, "undecided"),
        ("near", 0.06, 0.2, "fails"),
        ("near", -0.2, -0.06, "fails"),
        (None, 0.06, 0.2, "undecided"),
    ],
)
def test_an_interval_bears_a_claim_out_or_not(claim, low, high, expected):
    assert standing(claim, low, high, 0.05) == expected


def test_a_run_keeps_its_own_figures_and_each_level_is_that_agents_run(tmp_path):
    options = {"agent": "heuristic", "games": 30}
    checked = quick_run(skill_check=True, skill_games=20, out=tmp_path, **options)
    summary = dict(checked.summary)
    section = summary.pop("skill_check")
    assert figures(summary) == figures(quick_run(**options).summary)
    assert section["games"] == 30 + 20
    for agent, row in levels(section["checks"][0]).items():
        direct = quick_run(agent=agent, games=row["games"]).summary["sides"][0]
        assert (row["value"], row["ci"]) == (direct["win_rate"], direct["ci"])
    assert repr(sim.load(tmp_path)) == repr(checked)
    assert "Won by" in checked.replay(3, "base (search)")


def test_a_deck_that_cannot_attack_loses_at_any_skill(tmp_path):
    (tmp_path / "mana.txt").write_text("40 R-13")
    finished = tenbin(
        "run", "ijinden", "red", tmp_path / "mana.txt", "-n", 20, "--seed", 1, "--skill-check"
    )
    assert "that the win rate of red is above 50.0% holds at all three levels" in finished.out


def test_a_verdict_that_is_owed_to_the_players_fails(tmp_path):
    # While red does nothing, the shorter deck runs out first.
    (tmp_path / "long.txt").write_text("50 R-13")
    result = quick_run("red", tmp_path / "long.txt", agent="passive", games=20, skill_check=True)
    section = result.summary["skill_check"]
    assert (section["checks"][0]["claim"], section["verdict"]) == ("below", "fails")


def test_a_comparison_is_repeated_in_pairs_within_the_budget():
    asked = {"change": "rules.guardians=0", "metric": "turns"}
    result = sim.compare(
        "ijinden", "red", "blue", games=30, skill_check=True, skill_games=40, **asked, **PLAYERS
    )
    (check,) = result.summary["skill_check"]["checks"]
    assert (check["claim"], check["verdict"]) == ("below", "holds")
    direct = sim.compare("ijinden", "red", "blue", games=20, **asked, **QUICK | {"agent": "search"})
    assert levels(check)["search"]["ci"] == direct.summary["ci"]
    assert "lowers the mean game length holds" in repr(result)


def test_a_tuning_is_done_again_for_beginners_and_experts_within_the_budget():
    asked = {"vary": "rules.guardians=0..6", "metric": "turns", "target": 11, "tolerance": 1.0}
    result = sim.tune(
        "ijinden", "red", "blue", games=12, skill_check=True, skill_games=24, **asked, **PLAYERS
    )
    beginners, experts = result.summary["skill_check"]["tuned"]
    direct = sim.tune("ijinden", "red", "blue", games=12, **asked, **QUICK | {"agent": "careless"})
    assert beginners["set"] == {"rules.guardians": direct.summary["value"]}
    assert (experts["players"], experts["fresh_games"]) == ("experts", 6)
    assert 0 < result.games["point"].astype(str).str.endswith("(search)").sum() <= 24
    assert "For beginners (careless): --set rules.guardians=" in repr(result)


def test_a_budget_needs_the_check():
    assert "skill_check" not in quick_run(games=2).summary
    with pytest.raises(sim.InputError, match="Add --skill-check"):
        quick_run(skill_games=100)
