from hypothesis import given, settings
from hypothesis import strategies as st

from sim.runner.store.parts import cut, holding, joined, next_boundary

ranges = st.builds(range, st.integers(0, 30_000), st.integers(0, 30_000))


@settings(derandomize=True, database=None, deadline=None)
@given(ranges, st.lists(ranges, max_size=4))
def test_pieces_cover_a_range_once_and_straddle_nothing(games, earlier):
    earlier = joined(earlier)
    pieces = list(cut(games, earlier))
    assert joined(pieces) == joined([games])
    assert sum(map(len, pieces)) == len(games)
    for piece in pieces:
        assert piece.stop <= next_boundary(piece.start)
        assert holding(earlier, piece.start) == holding(earlier, piece[-1])


def test_a_longer_run_has_the_same_parts_as_a_shorter():
    assert list(cut(range(25_000)))[:-2] == list(cut(range(23_000)))
