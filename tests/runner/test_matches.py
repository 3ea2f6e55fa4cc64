import numpy as np
import pytest
from running import bench_and_spec

from sim.analysis.intervals import wilson
from sim.runner.matches import COURSES, DRAWN, SPARE, UNFINISHED, assemble, course, seats

A, B = 0, 1
ONE, A_FIRST, B_FIRST = 0, 1, 2


@pytest.mark.parametrize(
    ("first", "results", "places", "wins", "result"),
    [
        (A, (A, B, A, B), (ONE, B_FIRST), (2, 0), A),
        (B, (A, B, A, B), (ONE, B_FIRST), (2, 0), A),
        (A, (A, B, B, A), (ONE, B_FIRST, A_FIRST), (1, 2), B),
        (A, (B, A, A, B), (ONE, A_FIRST, B_FIRST), (2, 1), A),
        (A, (A, B, DRAWN, A), (ONE, B_FIRST, A_FIRST), (1, 1), DRAWN),
        (A, (A, DRAWN, DRAWN, B), (ONE, B_FIRST, A_FIRST), (1, 0), A),
        (A, (DRAWN, B, A, A), (ONE, B_FIRST, SPARE), (2, 0), A),
        (A, (UNFINISHED, A, A, A), (ONE,), (0, 0), UNFINISHED),
        (A, (A, A, UNFINISHED, A), (ONE, B_FIRST), (1, 0), UNFINISHED),
        (A, (A, UNFINISHED, A, A), (ONE, B_FIRST), (2, 0), A),
    ],
)
def test_the_course_of_a_match(first, results, places, wins, result):
    assert course(first, results) == (places, wins, result)


@pytest.fixture(scope="module")
def field(tmp_path_factory):
    file = tmp_path_factory.mktemp("field") / "field.txt"
    file.write_text("3 blue\n2 green\n")
    return bench_and_spec("red", field=file)[1]


def dice(seed, chances, draws=0.0):
    """Games in which side 0 wins with `chances[stage][who goes first]`, of those not drawn."""
    random = np.random.default_rng(seed)

    def read(point, games):
        wins = random.random(len(games)) < np.array(chances[point != "base"])[games & 1]
        return np.where(random.random(len(games)) < draws, DRAWN, np.where(wins, A, B))

    return read


def truth(chances, draws, first, wins=(0, 0), played=0):
    """Side 0's chance of the match, by the tree of its games."""
    if played == 3 or 2 in wins:
        return float(wins[0] > wins[1])
    win = (1 - draws) * chances[played > 0][first]
    branches = [
        (win, B, (wins[0] + 1, wins[1])),
        (1 - draws - win, A, (wins[0], wins[1] + 1)),
        (draws, 1 - first, wins),
    ]
    return sum(p * truth(chances, draws, *after, played + 1) for p, *after in branches)


@pytest.mark.parametrize("draws", [0.0, 0.3])
def test_the_match_win_rate_is_that_of_the_tree_of_games(field, draws):
    chances = [(0.5, 0.2), (0.9, 0.35)]
    found = assemble("base", field, np.arange(200_000), dice(1, chances, draws))
    for first in (A, B):
        rate = (found.winners()[first::2] == A).mean()
        assert rate == pytest.approx(truth(chances, draws, first), abs=0.006)


def test_the_interval_covers_the_truth(field):
    chances, count = [(0.6, 0.5), (0.7, 0.5)], 200
    wanted = (truth(chances, 0, A) + truth(chances, 0, B)) / 2
    found = assemble("base", field, np.arange(2_000 * count), dice(2, chances))
    wins = (found.winners() == A).reshape(-1, count).sum(axis=1)
    assert 0.935 < np.mean([wilson(k, count).covers(wanted) for k in wins]) < 0.97


def test_no_game_serves_twice_and_each_is_begun_by_the_right_side(field):
    found = assemble("base", field, np.arange(500), dice(3, [(0.5, 0.5)] * 2, draws=0.3))
    taken = []
    for match in range(500):
        first, places = match & 1, COURSES[found.courses[match]].places
        for place in places:
            game, result = found.games[place, match], found.results[place, match]
            assert game & 1 == first
            first = 1 - (first if result == DRAWN else result)
            taken.append((found.tables[match], {ONE: 0, SPARE: 2}.get(place, 1), game))
    assert len(set(taken)) == len(taken)
    assert {point for _, point, _ in taken} == {0, 1, 2}


def test_a_match_has_its_seat_whichever_others_are_asked_for(field):
    tables, earlier = seats(field, np.arange(57))
    assert [list(earlier[tables == t]) for t in (0, 1)] == [[*range(34)], [*range(23)]]
    assert [column[0] for column in seats(field, np.array([41]))] == [tables[41], earlier[41]]
