"""A sample keeps the course of a point's first co-operative games, which histograms lose."""

import numpy as np

from sim.analysis.chance import rounded
from sim.engine.game import Game
from sim.engine.terms import DECIDED
from sim.runner.store.rows import Records, Rows, final_column

SAMPLED_GAMES = 2_000


def sample_of(rows: Rows, game: Game) -> tuple[Records, ...]:
    """Returns a step for each turn that a decided game outlasted, and then one for its end.

    It is one array, or none where these rows hold no game of the sample.
    """
    games, turns = rows.games, rows.turns
    is_kept = (games["game"] < SAMPLED_GAMES) & (games["status"] == DECIDED)
    if game.enemy is None or rows.ends is None or not is_kept.any():
        return ()
    names, first = game.enemy.arc, games["game"][0]
    is_step = rows.are_open() & is_kept[turns["game"] - first]
    owners = turns["game"][is_step] - first
    last_turns = np.zeros(len(games), np.int64)
    np.maximum.at(last_turns, owners, turns["turn"][is_step])
    steps, ends = (np.zeros(n, _step_type(len(names))) for n in (len(owners), len(games)))
    steps["turn"], steps["side"] = turns["turn"][is_step], turns["side"][is_step]
    steps["lead"] = rounded(rows.leads(game)[is_step])
    ends["turn"], ends["is_end"] = last_turns + 1, True
    for column in ("game", "winner", "turns"):
        steps[column], ends[column] = games[column][owners], games[column]
    for at, name in enumerate(names):
        steps["values"][:, at] = turns["values"][is_step, game.statistic_names.index(name)]
        ends["values"][:, at] = rows.ends[final_column(name)]
    return (np.concatenate([steps, ends[is_kept]]),)


def _step_type(statistics: int) -> np.dtype[np.void]:
    small = [("game", "i2"), ("turn", "i2"), ("turns", "i2"), ("side", "i1"), ("winner", "i1")]
    return np.dtype([*small, ("is_end", "?"), ("lead", "i4"), ("values", "f4", (statistics,))])
