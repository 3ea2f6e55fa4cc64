"""This module measures the arc of a co-operative game: how it stands by turn, and when it turns."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from msgspec import UNSET, Struct
from numpy.typing import NDArray

from sim.analysis import arc
from sim.analysis.chance import Floats
from sim.analysis.scores import Estimate, Integers
from sim.engine.terms import NOBODY
from sim.registry import load_game
from sim.runner.figures.encoding import Inline, Rows
from sim.runner.figures.measure import rate
from sim.runner.spec import Spec
from sim.runner.store.tally import Tally

CHANCE = "chance"
FEWEST_GAMES = 100
"""Fewer games than this say too little about the chance of winning to give an arc."""
FEWEST_ALIKE = 20
"""An outcome needs so many games to have a typical one."""
IN_DANGER = 1 / 3


class ArcTurn(Struct):
    """These figures are of every game of one `outcome`. One that is over counts as it ended."""

    outcome: str
    turn: int
    playing: float
    """The share of those games that go on after this enemy turn."""
    figures: Inline[dict[str, Any]]
    """Each has its median under its name, and its quartiles as NAME_p25 and NAME_p75."""

    def band(self, name: str) -> tuple[float, float]:
        return self.figures[f"{name}_p25"], self.figures[f"{name}_p75"]


class LowPoint(Struct):
    """This is the worst moment of a won game. The turn and the chance are medians over the wins."""

    turn: int
    chance: float
    in_danger: Estimate
    """The share of the wins in which the chance fell below one in three."""
    by_turn: Sequence[float]
    """The share of the wins whose worst moment follows each enemy turn, from the first."""


class Arc(Struct):
    games: int
    wins: int
    lowest: LowPoint | None
    settled_turn: int
    """The median enemy turn from which the winner's chance stays at 90% or more."""
    settled_by_halfway: Estimate
    arc: Rows[ArcTurn]


def measure_arc(spec: Spec, tally: Tally) -> Arc | None:
    """Returns None for a duel, for games that start from a position, and for too few games."""
    game, games = load_game(spec.game), sum(steps["is_end"].sum() for steps in tally.sample)
    if game.enemy is None or games < FEWEST_GAMES or (spec.given is not UNSET and spec.given.turn):
        return None
    steps = np.sort(np.concatenate(tally.sample), order=["game", "turn"])
    ends = steps[steps["is_end"]]
    won, last = ends["winner"] == 0, int(ends["turn"].max())

    def by_turn(values: NDArray[Any]) -> NDArray[Any]:
        return arc.carried_on(steps["game"], steps["turn"], values, last)

    fitted = tally.win_chance.after(steps["turn"], steps["side"], steps["lead"])
    chances = by_turn(np.where(steps["is_end"], steps["winner"] == 0, fitted))
    from_start = np.insert(chances, 0, tally.chance(game).at_the_start(NOBODY), axis=1)
    settled = arc.settled_after(np.where(won[:, None], from_start, 1 - from_start))
    values = by_turn(steps["values"].astype(np.int64))
    figures = {name: values[..., at] for at, name in enumerate(game.enemy.arc)} | {CHANCE: chances}
    return Arc(
        games=len(ends),
        wins=int(won.sum()),
        lowest=_low_point(chances[won & (ends["turn"] > 1)]),
        settled_turn=int(arc.quartiles(np.minimum(settled, ends["turns"]))[1]),
        settled_by_halfway=rate(int((settled <= ends["turns"] // 2).sum()), len(ends)),
        arc=list(_turns(figures, won, ends["turn"])),
    )


def _low_point(chances: Floats) -> LowPoint | None:
    if len(chances) < FEWEST_ALIKE:
        return None
    lowest, column = chances.min(axis=1), chances.argmin(axis=1)
    return LowPoint(
        turn=int(arc.quartiles(column)[1]) + 1,
        chance=float(arc.quartiles(lowest)[1]),
        in_danger=rate(int((lowest < IN_DANGER).sum()), len(lowest)),
        by_turn=(np.bincount(column) / len(column)).tolist(),
    )


def _turns(
    figures: Mapping[str, NDArray[Any]], won: NDArray[np.bool_], over_by: Integers
) -> Iterator[ArcTurn]:
    """Yields each turn until nineteen games in twenty are over."""
    last = int(np.quantile(over_by, 0.95, method="inverted_cdf"))
    for outcome, chosen in (("won", won), ("lost", ~won)):
        for turn in range(1, last + 1) if chosen.sum() >= FEWEST_ALIKE else ():
            found: dict[str, Any] = {}
            for name, values in figures.items():
                low, median, high = arc.quartiles(values[chosen, turn - 1]).tolist()
                found |= {name: median, f"{name}_p25": low, f"{name}_p75": high}
            yield ArcTurn(outcome, turn, float((over_by[chosen] > turn).mean()), found)
