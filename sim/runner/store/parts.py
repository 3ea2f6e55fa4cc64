"""These functions cut a range of games into parts, each of which is played and stored whole."""

from bisect import bisect_right, insort
from collections.abc import Iterator, Sequence


def next_boundary(index: int) -> int:
    """Returns where a part ends. Early parts are small, to keep all workers busy in a short run."""
    size = 100 if index < 2_000 else 500 if index < 20_000 else 1_000
    return (index // size + 1) * size


def cut(games: range, *earlier: Sequence[range]) -> Iterator[range]:
    """Yields `games` in pieces that cross no boundary, nor either end of an earlier range."""
    edges = sorted({edge for ranges in earlier for r in ranges for edge in (r.start, r.stop)})
    edges.append(max([games.stop, *edges[-1:]]) + 1)
    start = games.start
    while start < games.stop:
        stop = min(games.stop, next_boundary(start), edges[bisect_right(edges, start)])
        yield range(start, stop)
        start = stop


def holding(ranges: Sequence[range], index: int) -> range | None:
    """Returns the one of these sorted, disjoint ranges that holds `index`."""
    position = bisect_right(ranges, index, key=lambda r: r.start)
    return ranges[position - 1] if position and index in ranges[position - 1] else None


def joined(ranges: Sequence[range]) -> list[range]:
    """Returns the same games, in the fewest sorted ranges."""
    result: list[range] = []
    for games in sorted(filter(None, ranges), key=lambda r: r.start):
        if result and games.start <= result[-1].stop:
            result[-1] = range(result[-1].start, max(result[-1].stop, games.stop))
        else:
            result.append(games)
    return result


def add(ranges: list[range], games: range) -> None:
    insort(ranges, games, key=lambda r: r.start)
