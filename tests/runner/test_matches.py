import numpy as np
import pytest
from running import builder_and_spec

from sim.analysis.intervals import wilson
from sim.runner.matches import DRAWN, UNFINISHED, assemble, later_games, match_outcome, seats

A, B = 0, 1


@pytest.mark.parametrize(
    ("results", "length", "wins", "result"),
    [
        ((A, A, B), 2, (2, 0), A),
        ((A, B, B), 3, (1, 2), B),
        ((B, A, A), 3, (2, 1), A),
        ((A, B, DRAWN), 3, (1, 1), DRAWN),
        ((A, DRAWN, DRAWN), 3, (1, 0), A),
        ((DRAWN, A, A), 3, (2, 0), A),
        ((UNFINISHED, A, A), 1, (0, 0), UNFINISHED),
        ((A, UNFINISHED, A), 2, (1, 0), UNFINISHED),
        ((A, A, UNFINISHED), 2, (2, 0), A),
    ],
)
def test_the_course_of_a_match(results, length, wins, result):
    assert match_outcome(results) == (length, wins, result)


@pytest.fixture(scope="module")
def field(tmp_path_factory):
    file = tmp_path_factory.mktemp("field") / "field.txt"
    file.write_text("3 blue\n2 green\n")
    return builder_and_spec("red", field=file)[1]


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
        (win, (wins[0] + 1, wins[1])),
        (1 - draws - win, (wins[0], wins[1] + 1)),
        (draws, wins),
    ]
    starters = [1 - first] if played == 0 else [A, B]
    return sum(
        p * truth(chances, draws, starter, after, played + 1) / len(starters)
        for p, after in branches
        for starter in starters
    )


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
    for table in (0, 1):
        games = found.games[:, found.tables == table]
        one, two, three = games & 1
        assert (two == 1 - one).all()
        assert list(np.bincount(2 * one + three)) == [len(one) / 4] * 4
        assert sorted(games[1:].ravel()) == [*range(later_games(len(one)))]


def test_a_match_has_its_seat_whichever_others_are_asked_for(field):
    tables, earlier = seats(field, np.arange(57))
    assert [list(earlier[tables == t]) for t in (0, 1)] == [[*range(34)], [*range(23)]]
    assert [column[0] for column in seats(field, np.array([41]))] == [tables[41], earlier[41]]
