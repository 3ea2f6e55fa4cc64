"""`compare --with-agent` sets two agents against the same opponent, on the same shuffles."""

import pytest
from running import QUICK, quick_run, tenbin

import sim

DUEL = ("ijinden", "red", "blue")
MINE = "import sim\nclass Mine(sim.Agent):\n    def choose(self, view): return view.actions[{}]\n"


def test_each_arm_is_the_run_with_that_agent_in_the_first_seat_alone():
    result = sim.compare(*DUEL, with_agent="heuristic", games=40, **QUICK)
    runs = [quick_run(agent=[first, "random"]).summary for first in ("random", "heuristic")]
    base, changed = (run["sides"][0]["win_rate"] for run in runs)
    assert [result.summary[key] for key in ("base", "changed")] == [base, changed]
    assert result.findings()[0].startswith("Better: heuristic in place of random raises")


def test_against_an_enemy_the_agent_plays_the_whole_team():
    team, options = ("city", "elves", "soldiers"), QUICK | {"games": 3}
    games = sim.compare(*team, with_agent="passive", **options).games
    alone = sim.run(*team, **options | {"agent": "passive"}).games
    assert games[games.point != "base"].decisions.tolist() == alone.decisions.tolist()


def test_a_study_file_races_agents(tmp_path):
    (file := tmp_path / "agents.toml").write_text(
        'game = "ijinden"\ndecks = ["red", "blue"]\n[[part]]\nname = "a"\ncommand = "compare"\n'
        'agent = "random"\nwith_agent = ["passive", "heuristic"]\n'
    )
    found = sim.study(file, games=20, seed=1, jobs=1, quiet=True)["a"].summary
    assert found["change"] == "heuristic in place of random"


def test_a_candidate_whose_code_was_edited_does_not_resume(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    options = QUICK | {"with_agent": "rival:Mine", "games": 2, "out": tmp_path / "out"}
    (tmp_path / "rival.py").write_text(MINE.format(0))
    sim.compare(*DUEL, **options)
    monkeypatch.setattr("rival.Mine.choose", lambda _self, view: view.actions[-1])
    with pytest.raises(sim.InputError, match="may have changed"):
        sim.compare(*DUEL, **options)


@pytest.mark.parametrize(
    ("more", "complaint"),
    [(["serch"], "Did you mean 'search'"), (["random", "--skill-check"], "replaces every agent")],
)
def test_bad_input_is_refused(more, complaint):
    done = tenbin("compare", *DUEL, "--with-agent", *more)
    assert done.status == 2 and complaint in " ".join(done.err.split())
