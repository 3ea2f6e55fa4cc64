import tracemalloc

import numpy as np
import pytest
from running import builder_and_spec

from sim import InputError
from sim.engine import is_compiled
from sim.runner import game_runner as runner_module
from sim.runner.game_runner import open_runner
from sim.runner.replay.stories import StoredGames
from sim.runner.store.folder import Folder


@pytest.fixture(scope="module")
def specs():
    builder, spec = builder_and_spec()
    return spec, builder.change(spec, ["rules.guardians=1"])


def stored_runner(spec, path):
    return open_runner("test", spec, folder=Folder(path), seed=1, jobs=1)


def test_a_game_is_the_same_in_whatever_range_it_is_asked_for(specs, tmp_path):
    with open_runner("test", specs[0], seed=1, jobs=1) as runner:
        point = runner.point("base", specs[0], cards=True)
        (whole,) = runner.outcomes([(point, range(80, 130))])
        total = point.total
    with stored_runner(specs[0], tmp_path) as runner:
        point = runner.point("base", specs[0], cards=True)
        for games in [range(95, 110), range(90, 97), range(80, 130), range(96, 99)]:
            (part,) = runner.outcomes([(point, games)])
            assert np.array_equal(part, whole[games.start - 80 : games.stop - 80])
        assert runner.total(point) == total
    assert whole["game"].tolist() == list(range(80, 130))
    assert sum(map(len, Folder(tmp_path).parts()[0])) == 50


def test_streams_share_or_part_the_seeds(specs):
    with open_runner("test", specs[0], seed=1, jobs=1) as runner:
        points = [
            runner.point(name, specs[0], stream) for name, stream in [("a", 0), ("b", 0), ("c", 1)]
        ]
        first, same, fresh = runner.outcomes([(point, range(20)) for point in points])
    assert np.array_equal(first, same)
    assert (first["decisions"] != fresh["decisions"]).sum() >= 15


def test_stored_games_are_read_and_not_played_again(specs, tmp_path, monkeypatch):
    def tallies():
        with stored_runner(specs[0], tmp_path) as runner:
            points = [runner.point(f"arm {i}", spec, cards=True) for i, spec in enumerate(specs)]
            return runner.play([(point, range(20)) for point in points])

    played = tallies()
    monkeypatch.setattr("sim.runner.workers.jobs.Job.run", lambda job: pytest.fail("played again"))
    assert tallies() == played
    assert played[0] != played[1]

    def replay(point):
        return StoredGames(Folder(tmp_path), point).replay(3, with_scenes=False).stories

    assert replay("arm 1") == replay(2) != replay(None)
    with pytest.raises(InputError, match=r"2\. arm 1"):
        replay("arm 7")


def test_a_point_cannot_change_under_its_name_and_their_number_is_limited(specs, monkeypatch):
    monkeypatch.setattr(runner_module, "MAX_POINTS", 1)
    with open_runner("test", specs[0]) as runner:
        runner.point("base", specs[0])
        with pytest.raises(InputError, match="another point"):
            runner.point("base", specs[1])
        with pytest.raises(InputError, match="limited to 1 points"):
            runner.point("other", specs[1])


@pytest.mark.skipif(not is_compiled(), reason="too many games for the interpreted build")
def test_memory_stays_flat_as_games_grow(tmp_path):
    _, spec = builder_and_spec(agent="passive", set="rules.turn_limit=2")

    def peak(games):
        with stored_runner(spec, tmp_path / str(games)) as runner:
            point = runner.point("base", spec)
            tracemalloc.start()
            runner.play([(point, range(20_000, 20_000 + games))])
            runner.finish({}, {})
            _, most = tracemalloc.get_traced_memory()
            tracemalloc.stop()
        return most

    peak(1)  # the first use imports
    assert peak(20_000) < 1.2 * peak(2_000)
