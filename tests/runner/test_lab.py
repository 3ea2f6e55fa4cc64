import tracemalloc

import numpy as np
import pytest
from running import bench_and_spec

from sim import InputError
from sim.engine import is_compiled
from sim.runner import lab as lab_module
from sim.runner.folder import Folder
from sim.runner.lab import open_lab
from sim.runner.replays import replay


@pytest.fixture(scope="module")
def specs():
    bench, spec = bench_and_spec()
    return spec, bench.change(spec, ["rules.guardians=1"])


def stored_lab(spec, path):
    return open_lab("test", spec, folder=Folder(path), seed=1, jobs=1)


def test_a_game_is_the_same_in_whatever_range_it_is_asked_for(specs, tmp_path):
    with open_lab("test", specs[0], seed=1, jobs=1) as lab:
        point = lab.point("base", specs[0], cards=True)
        (whole,) = lab.outcomes([(point, range(80, 130))])
        total = point.total
    with stored_lab(specs[0], tmp_path) as lab:
        point = lab.point("base", specs[0], cards=True)
        for games in [range(95, 110), range(90, 97), range(80, 130), range(96, 99)]:
            (part,) = lab.outcomes([(point, games)])
            assert np.array_equal(part, whole[games.start - 80 : games.stop - 80])
        assert lab.total(point) == total
    assert whole["game"].tolist() == list(range(80, 130))
    assert sum(map(len, Folder(tmp_path).parts()[0])) == 50


def test_streams_share_or_part_the_seeds(specs):
    with open_lab("test", specs[0], seed=1, jobs=1) as lab:
        points = [
            lab.point(name, specs[0], stream) for name, stream in [("a", 0), ("b", 0), ("c", 1)]
        ]
        first, same, fresh = lab.outcomes([(point, range(20)) for point in points])
    assert np.array_equal(first, same)
    assert (first["decisions"] != fresh["decisions"]).sum() >= 15


def test_stored_games_are_read_and_not_played_again(specs, tmp_path, monkeypatch):
    def tallies():
        with stored_lab(specs[0], tmp_path) as lab:
            points = [lab.point(f"arm {i}", spec, cards=True) for i, spec in enumerate(specs)]
            return lab.play([(point, range(20)) for point in points])

    played = tallies()
    monkeypatch.setattr("sim.runner.workers.play", lambda job: pytest.fail("played again"))
    assert tallies() == played
    assert played[0] != played[1]
    assert replay(Folder(tmp_path), 3, "arm 1") == replay(Folder(tmp_path), 3, 2)
    assert replay(Folder(tmp_path), 3, "arm 1") != replay(Folder(tmp_path), 3)
    with pytest.raises(InputError, match=r"2\. arm 1"):
        replay(Folder(tmp_path), 3, "arm 7")


def test_a_point_cannot_change_under_its_name_and_their_number_is_limited(specs, monkeypatch):
    monkeypatch.setattr(lab_module, "MAX_POINTS", 1)
    with open_lab("test", specs[0]) as lab:
        lab.point("base", specs[0])
        with pytest.raises(InputError, match="another point"):
            lab.point("base", specs[1])
        with pytest.raises(InputError, match="limited to 1 points"):
            lab.point("other", specs[1])


@pytest.mark.skipif(not is_compiled(), reason="too many games for the interpreted build")
def test_memory_stays_flat_as_games_grow(tmp_path):
    _, spec = bench_and_spec(agent="passive", set="rules.turn_limit=2")

    def peak(games):
        with stored_lab(spec, tmp_path / str(games)) as lab:
            point = lab.point("base", spec)
            tracemalloc.start()
            lab.play([(point, range(20_000, 20_000 + games))])
            lab.finish({}, {})
            _, most = tracemalloc.get_traced_memory()
            tracemalloc.stop()
        return most

    peak(1)  # the first use imports
    assert peak(20_000) < 1.2 * peak(2_000)
