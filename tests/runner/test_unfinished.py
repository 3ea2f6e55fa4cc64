"""The bound on one game's work, and the end of a study whose games do not finish."""

import signal
from pathlib import Path
from types import SimpleNamespace

import pytest
from cases import CASES
from running import builder_and_spec, quick_run, tenbin, told
from tables import new_table

import sim
from sim.engine.recorder import BatchRecorder
from sim.engine.terms import DECIDED, TIMEOUT
from sim.engine.work import WorkCounter
from sim.runner.workers import jobs
from sim.runner.workers.jobs import Simulation
from sim.runner.workers.unfinished import TimeoutGuard

ENDLESS = ["boss.hp=1000000", "rules.reveal_cap=0"]


@pytest.fixture
def limit(monkeypatch):
    """Lowers the limit on work, so that a test need not reach the real one."""
    make = Simulation._table

    def lower(units):
        def table(self, number):
            made = make(self, number)
            made.state.work.limit = units
            return made

        monkeypatch.setattr(Simulation, "_table", table)
        monkeypatch.setattr(jobs, "_simulations", jobs._Simulations())

    return lower


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_a_games_work_depends_neither_on_earlier_games_nor_on_what_is_recorded(case):
    table = case.table("heuristic")
    table.play(1, 0)
    first = table.work()
    table.listen(BatchRecorder(keep_events=True), True)
    table.play(1, 0)
    assert table.work() == first > 0


def test_the_docs_state_the_limit():
    page = Path(__file__).parents[2] / "docs/reference/limits.md"
    assert f"{WorkCounter().limit:,} units of work" in page.read_text(encoding="utf-8")


def test_a_game_that_is_cut_off_leaves_nothing_to_the_next(limit):
    _, spec = builder_and_spec("elves", "soldiers", game="city", agent="heuristic")
    free, works = Simulation(spec), []
    for index in range(4):
        free.play(1, range(index, index + 1))
        works.append(free.tables[0].work())
    limit(sorted(works)[2])
    room = Simulation(spec)
    longest = works.index(max(works))
    assert room.play(1, range(longest, longest + 1)).games["status"] == TIMEOUT
    assert any(line.startswith("Cut off") for line in told(room, longest))
    for index in {0, 1, 2, 3} - {longest}:
        games = range(index, index + 1)
        assert room.play(1, games).games.tolist() == free.play(1, games).games.tolist()
    just_in_time = works.index(sorted(works)[2])
    assert told(room, just_in_time) == told(free, just_in_time)


def test_a_study_whose_games_never_end_stops_after_three_and_frees_its_folder(limit, tmp_path):
    limit(5_000)
    command = ["run", "city", "elves", "soldiers", "-j1", "--seed=1", "--out", tmp_path]
    done = tenbin(*command, *(f"--set={setting}" for setting in ENDLESS))
    assert done.status == 2
    assert "The games do not finish, so the study has stopped: 3 of 3" in done.err
    assert not (tmp_path / "manifest.json").exists()


@pytest.mark.parametrize(
    ("first", "every", "work", "stops"),
    [
        (0, 1, 100, True),
        (0, 3, 100, True),
        (0, 9, 100, False),
        (0, 1, 1, False),
        (96, 1, 100, True),
    ],
)
def test_a_study_goes_on_if_its_timeouts_are_few_or_cheap(first, every, work, stops):
    def watch():
        guard = TimeoutGuard(first)
        for index in range(first, first + 100):
            status = DECIDED if index % every else TIMEOUT
            state = SimpleNamespace(status=status, turn=9, turn_limit=9, ran_away=False)
            state.work = SimpleNamespace(limit=100)
            guard.note(index, SimpleNamespace(state=state, work=lambda: work))

    if stops:
        with pytest.raises(sim.InputError, match="do not finish"):
            watch()
    else:
        watch()


def test_a_study_of_a_card_that_loops_stops(limit):
    ability = "when this enters: put this into hand; put it onto battlefield"
    limit(5_000)
    with pytest.raises(sim.InputError, match="do not finish"):
        quick_run("red", "red", agent="heuristic", set={"cards.R-1.abilities": [ability]})


def test_search_is_allowed_more_work_than_a_plain_game_and_is_still_bounded():
    def outcome(limit):
        table = new_table("grid", ["red", "white"], ["search:4", "passive"])
        table.state.work.limit = limit
        table.play(1, 0)
        return table.state.status, table.state.work.done, table.agents[0].work

    status, plain, simulated = outcome(10**9)
    assert status == DECIDED and simulated > 0
    assert outcome(2 * max(plain, simulated)) == (status, plain, simulated)
    assert outcome(plain // 2)[0] == TIMEOUT


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs a POSIX timer")
@pytest.mark.parametrize("agent", ["heuristic", "search:1000"])
def test_a_signal_is_heard_in_the_middle_of_a_game(agent):
    def interrupt(number, frame):
        raise KeyboardInterrupt

    _, spec = builder_and_spec("elves", "soldiers", game="city", agent=agent, set=ENDLESS)
    room = Simulation(spec)
    usual = signal.signal(signal.SIGVTALRM, interrupt)
    try:
        with pytest.raises(KeyboardInterrupt):
            signal.setitimer(signal.ITIMER_VIRTUAL, 0.05)
            room.play(1, range(1))
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, usual)
    assert room.tables[0].state.status not in (DECIDED, TIMEOUT)
