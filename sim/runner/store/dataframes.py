"""This module reads stored rows as pandas tables."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
import pyarrow as pa

from sim.engine.errors import InputError
from sim.messages import _
from sim.runner.store.audit import check_rows
from sim.runner.store.folder import Folder
from sim.runner.store.parquet import opened, read_part
from sim.runner.store.stored_chances import stored_chances


def read_rows(
    folder: Folder, table: str, played: Mapping[str, Sequence[tuple[int, int]]]
) -> pd.DataFrame:
    """Returns the rows of the games in `played`, by point and game. The folder may hold more."""
    check_rows(folder)
    stored, pieces, found = folder.parts(), [], 0
    for point in folder.points_of(played):
        for part in stored.get(point.number, []):
            for start, stop in played[point.name]:
                if games := range(max(start, part.start), min(stop, part.stop)):
                    pieces.append(_read(folder, table, point.number, part, games))
                    found += len(games)
    if found < sum(stop - start for ranges in played.values() for start, stop in ranges):
        raise InputError(
            _("Games are missing from {path}. The same command will play them.", path=folder.path)
        )
    if not pieces:
        return pd.DataFrame()
    # Parts that an earlier release stored may lack a column.
    frame: pd.DataFrame = pa.concat_tables(pieces, promote_options="default").to_pandas()
    return frame


def _read(folder: Folder, table: str, point: int, part: range, games: range) -> pa.Table:
    with opened(folder, table, point, part) as (rows, _metadata):
        start, stop = rows["game"].to_numpy().searchsorted([games.start, games.stop])
        return rows.slice(start, stop - start)


def read_chances(folder: Folder, played: Mapping[str, Sequence[tuple[int, int]]]) -> pd.DataFrame:
    """Returns the first side's chance of winning, beside the keys of each row of `turns`."""
    turns, stored, found = read_rows(folder, "turns", played), folder.parts(), []
    for point in folder.points_of(played):
        spec = point.outline()
        chances = stored_chances(folder, point, spec)
        for part in stored.get(point.number, []):
            rows = read_part(folder, point.number, spec, part, chances.game.statistic_names)[0]
            games, of_part = rows.turns["game"], chances.of(rows)
            for start, stop in played[point.name]:
                found.append(of_part[(start <= games) & (games < stop)])
    return turns[["point", "game", "turn", "side"]].assign(chance=np.concatenate(found))
