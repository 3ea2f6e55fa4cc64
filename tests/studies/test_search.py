"""What `balance`, `build` and `price` share: one budget, a race and a confirmation."""

from dataclasses import replace

import numpy as np
import pytest
from msgspec import Struct

from sim.analysis.racing import halving
from sim.engine.errors import InputError
from sim.runner.figures.encoding import Inline
from sim.runner.game_runner import GameRunner
from sim.studies.shared.metrics import WIN_RATE
from sim.studies.shared.options import SearchOptions
from sim.studies.shared.search import allowance
from sim.studies.shared.search.play import Search
from sim.studies.shared.search.result import Effort
from sim.studies.shared.session import Session

ASKED = SearchOptions(game="ijinden", decks=["red", "blue"], agent=["random"], seed=1, jobs=1)


class Found(Struct):
    ranking: list[int]
    fresh: float
    effort: Inline[Effort]


def searched(**asked):
    options = replace(ASKED, quiet=True, keep_rows=False, **asked)
    with Session("run", options) as session:
        spec = session.specify()
        session.open(spec)
        search = Search(session, options, spec, default_games=40)
        specs = [session.at(spec, {"rules.guardians": count}) for count in (1, 2, 3)]
        arms = [search.arm("trial", each) for each in specs]
        assert search.arm("again", specs[0]) is arms[0]
        ranking = search.race(
            [[arm] for arm in arms], lambda i, n: arms[i].scores(WIN_RATE).counted[:n], search.left
        ).ranking
        [best] = search.confirm({"best": specs[ranking[0]]})
        assert best.point.record.seed != arms[0].point.record.seed
        return session.finish(Found(ranking, best.scores(WIN_RATE).mean, search.effort()))


def figures(answer):
    return {k: v for k, v in answer.summary.items() if k not in ("seconds", "minutes")}


@pytest.fixture
def slow_machine(monkeypatch):
    """A minute buys 110 games, and the clock stands still until a test moves it."""
    now = [0.0]
    monkeypatch.setattr(allowance.time, "monotonic", lambda: now[0])
    monkeypatch.setattr(GameRunner, "speed", lambda *asked: 2.5)
    return now


def test_a_search_keeps_to_its_budget_and_can_answer_from_one_game():
    summary = searched().summary
    assert summary["searched"] + summary["confirmed"] == summary["games"] <= summary["budget"] == 40
    assert (summary["confirmed"], summary["variants"]) == (10, 3)
    assert sorted(searched(games=1).summary["ranking"]) == [0, 1, 2]


def test_minutes_buy_games_which_repeat_and_resume_the_search(slow_machine, monkeypatch, tmp_path):
    timed = searched(minutes=1, out=tmp_path)
    assert "--games 110" in timed.command_line
    assert "--minutes" not in timed.command_line
    assert figures(searched(games=110)) == figures(timed)
    assert len(list(tmp_path.glob("tallies/*"))) == 1
    next(tmp_path.glob("games/0001-*")).unlink()
    monkeypatch.setattr(GameRunner, "speed", lambda *asked: 1000)
    assert figures(searched(minutes=1, out=tmp_path)) == figures(timed)


def test_a_search_that_falls_behind_stops_where_it_can_be_repeated(slow_machine, monkeypatch):
    monkeypatch.setattr(
        allowance.Allowance, "note_speed", lambda *played: slow_machine.insert(0, 50)
    )
    timed = searched(minutes=1)
    stop_at = timed.summary["stop_at"]
    assert stop_at == timed.summary["searched"] < 50
    assert f"--stop-at {stop_at}" in timed.command_line
    assert figures(searched(games=110, stop_at=stop_at)) == figures(timed)


def test_the_trial_of_speed_counts_for_nothing():
    timed = searched(minutes=1e-4)
    assert timed.summary["games"] <= timed.summary["budget"] == allowance.FEWEST_GAMES
    assert "leaves no time to search" in timed.summary["warnings"][-1]


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({"minutes": 0}, "--minutes must be"),
        ({"minutes": float("nan")}, "--minutes must be"),
        ({"minutes": "3"}, "--minutes must be"),
        ({"games": 0}, "--games must be"),
        ({"precision": 0.1}, "takes no --precision"),
        ({"minutes": 1, "stop_at": 5}, "not both"),
    ],
)
def test_a_budget_that_makes_no_sense_is_refused(asked, cause):
    with pytest.raises(InputError, match=cause):
        searched(**asked)


def test_halving_finds_the_best_of_many_and_spends_little_on_the_rest():
    random = np.random.default_rng(1)
    truth = np.r_[np.zeros(98), 0.2, 0.3]
    merits = truth[:, None] + random.normal(size=(100, 20_000))

    def play(running, rounds, seeds):
        return [merits[i, : seeds + 10_000 // len(running)] for i in running]

    found = halving(100, play, keep=2)
    assert found.ranking[:2] == [99, 98]
    assert sorted(found.ranking) == list(range(100))
    assert np.median(found.games) <= 300 < found.games[99]
