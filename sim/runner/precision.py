"""These functions tell how many games a win rate's interval needs."""

from math import ceil

from sim.analysis.intervals import normal_quantile, wilson
from sim.engine.errors import InputError
from sim.messages import _
from sim.runner.limits import MAX_GAMES
from sim.runner.store.tally import Tally

FIRST_LOOK = 200
FINEST = normal_quantile() / 2 / MAX_GAMES**0.5


def check_precision(precision: float) -> float:
    if isinstance(precision, bool) or not isinstance(precision, int | float):
        raise InputError(_("--precision must be a number, not {value}.", value=repr(precision)))
    if not FINEST < precision < 0.5:
        raise InputError(
            _(
                "--precision is a half-width between {finest:.5f} and 0.5, not {value:g}. "
                "For one point either way, give 0.01.",
                finest=FINEST,
                value=precision,
            )
        )
    return precision


def half_width(tally: Tally) -> float:
    """Returns the half-width of the wider of the two sides' intervals."""
    return max(wilson(tally.wins(side), tally.games).half_width for side in (0, 1))


def next_look(games: int, half_width: float, precision: float) -> int:
    """Returns the count at which to look again. It depends on the games, not on the workers."""
    needed = games * (half_width / precision) ** 2
    return ceil(min(max(needed, games + 1), 4 * games) / 100) * 100
