"""Stored rows as pandas tables."""

from collections.abc import Mapping, Sequence

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from sim.engine.errors import InputError
from sim.runner.folder import Folder


def read_rows(
    folder: Folder, table: str, played: Mapping[str, Sequence[tuple[int, int]]]
) -> pd.DataFrame:
    """The rows of the games in `played`, by point and game. The folder may hold more."""
    points, stored = folder.points(), folder.parts()
    pieces, found = [], 0
    for name, ranges in played.items():
        number = points[name].number
        for part in stored.get(number, []):
            for start, stop in ranges:
                if games := range(max(start, part.start), min(stop, part.stop)):
                    pieces.append(_read(folder, table, number, part, games))
                    found += len(games)
    if found < sum(stop - start for ranges in played.values() for start, stop in ranges):
        raise InputError(f"Games are missing from {folder.path}. The same command will play them.")
    if not pieces:
        return pd.DataFrame()
    # Parts that an earlier release stored may lack a column.
    frame: pd.DataFrame = pa.concat_tables(pieces, promote_options="default").to_pandas()
    return frame


def _read(folder: Folder, table: str, point: int, part: range, games: range) -> pa.Table:
    path = folder.part_file(table, point, part)
    try:
        with pq.ParquetFile(path) as file:
            rows = file.read()
    except (OSError, ValueError) as error:
        raise InputError(f"{path} cannot be read: {error}") from None
    start, stop = rows["game"].to_numpy().searchsorted([games.start, games.stop])
    return rows.slice(start, stop - start)
