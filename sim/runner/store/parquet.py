"""This module writes rows as Parquet, with names for numbers, and reads them.

Its import is slow.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import msgspec
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from sim.engine.errors import InputError
from sim.engine.terms import DECIDED, DRAW, ERROR, NOBODY, TIMEOUT
from sim.messages import Message, _, sentences
from sim.registry import load_game
from sim.runner.spec import Spec
from sim.runner.store import checksums
from sim.runner.store.folder import Folder, damaged, unopened
from sim.runner.store.rows import GAME, Integers, Records, Rows, end_type, turn_type
from sim.runner.store.tally import CardCounts, StoredTally, Tally

_STATUS_NAMES = {DECIDED: "decided", DRAW: "draw", TIMEOUT: "timeout", ERROR: "error"}
STATUSES = [_STATUS_NAMES[status] for status in range(len(_STATUS_NAMES))]
_CARD_COUNTS = b"tenbin.cards"
_CHECKSUM = b"tenbin.checksum"


def _named_columns(spec: Spec) -> dict[str, Sequence[str]]:
    """Returns what the numbers in each column of `games` stand for."""
    return {
        "table": [seating.name for seating in spec.seatings()],
        "first": spec.sides(),
        "status": STATUSES,
        "winner": spec.sides(),
        "ending": load_game(spec.game).endings,
    }


def encode_part(
    point: str, spec: Spec, rows: Rows, cards: CardCounts, tables: Sequence[str]
) -> dict[str, bytes]:
    columns = {"games": _games, "turns": _turns, "events": _events}
    files = {}
    for name in tables:
        content = columns[name](spec, rows)
        label = _names(np.zeros(len(content["game"]), np.int64), [point])
        table = pa.table({"point": label, **content})
        sink = pa.BufferOutputStream()
        with pq.ParquetWriter(sink, table.schema, compression="zstd") as writer:
            writer.write_table(table)
            if name == "games":
                counts = msgspec.json.encode(Tally(cards=cards).stored())
                writer.add_key_value_metadata({_CARD_COUNTS: counts})
            # Parquet's own checksums leave out the headers and the footer.
            writer.add_key_value_metadata({_CHECKSUM: checksums.BLANK})
        files[name] = checksums.filled_in(sink.getvalue().to_pybytes())
    return files


def _games(spec: Spec, rows: Rows) -> dict[str, Any]:
    named = _named_columns(spec)
    columns = {
        name: _names(rows.games[name], named[name]) if name in named else rows.games[name]
        for name in GAME.names or ()
    }
    columns |= {"error": _texts(rows, rows.errors), "ended_by": _texts(rows, rows.ended_by)}
    if (ends := rows.ends) is not None:
        raised = rows.games["status"] == ERROR
        columns |= {name: pa.array(ends[name], mask=raised) for name in ends.dtype.names or ()}
        columns["last_side"] = _names(ends["last_side"], spec.sides())
    return columns


def _texts(rows: Rows, by_game: dict[int, str]) -> Any:
    texts = sorted(set(by_game.values()))
    codes = np.full(len(rows.games), -1)
    for game, text in by_game.items():
        codes[game - rows.games["game"][0]] = texts.index(text)
    return _names(codes, texts)


def _keys(spec: Spec, records: Any) -> dict[str, Any]:
    return {
        "game": records["game"],
        "turn": records["turn"],
        "side": _names(records["side"], spec.sides()),
    }


def _turns(spec: Spec, rows: Rows) -> dict[str, Any]:
    statistics = enumerate(load_game(spec.game).statistics)
    values = {statistic.name: rows.turns["values"][:, i] for i, statistic in statistics}
    return {**_keys(spec, rows.turns), **values}


def _events(spec: Spec, rows: Rows) -> dict[str, Any]:
    events, words = rows.events, np.array(rows.words, dtype=object)
    ids, card = np.unique(events["card"], return_inverse=True)
    kinds, event = np.unique(events["event"], return_inverse=True)
    shown = [spec.cards[word].name if word in spec.cards else word for word in words[ids]]
    names, name = np.unique(np.array(shown, dtype=object), return_inverse=True)
    return {
        **_keys(spec, events),
        "seat": events["seat"],
        "card": _names(card, words[ids].tolist()),
        "name": _names(name[card], names.tolist()),
        "event": _names(event, words[kinds].tolist()),
    }


def _names(codes: Integers, names: Sequence[str]) -> Any:
    """Returns a column of the names that the codes index. A negative code is a null."""
    indices = pa.array(codes, pa.int32(), mask=codes < 0)
    return pa.DictionaryArray.from_arrays(indices, _strings(names))


def _strings(names: Sequence[str]) -> Any:
    """Returns the names as UTF-8, replacing what a name from a file's path cannot encode."""
    return pa.array([name.encode(errors="replace") for name in names], pa.string())


@contextmanager
def opened(folder: Folder, table: str, point: int, games: range) -> Iterator[tuple[Any, Any]]:
    """Gives a stored file's table and metadata. A failure to use them is reported as damage."""
    path = folder.part_file(table, point, games)

    def refusal(fault: Message) -> InputError:
        fix = _(
            "Delete {path}, and the command that wrote it will play games {first} to {last} again.",
            path=folder.part_file("games", point, games),
            first=games[0],
            last=games[-1],
        )
        return InputError(sentences(fault, fix))

    try:
        data = path.read_bytes()
    except OSError as error:
        raise refusal(unopened(path, error)) from None
    if checksums.is_altered(data):
        raise refusal(damaged(path))
    try:
        with pq.ParquetFile(pa.BufferReader(data)) as file:
            rows, metadata = file.read(use_threads=False), file.metadata.metadata
        rows.validate(full=True)
        _check_games(rows["game"].to_numpy(), games, is_one_each=table == "games")
        yield rows, metadata
    except (pa.ArrowException, msgspec.MsgspecError, OSError, ValueError, LookupError, TypeError):
        raise refusal(damaged(path)) from None


def _check_games(column: Integers, games: range, is_one_each: bool) -> None:
    """Catches a file under another's name, and some damage to one that has no checksum."""
    in_order = (np.diff(column, prepend=games[0], append=games[-1]) >= 0).all()
    if not in_order or (is_one_each and not np.array_equal(column, games)):
        raise ValueError("these are other games")


def read_part(
    folder: Folder, point: int, spec: Spec, part: range, statistics: Sequence[str]
) -> tuple[Rows, CardCounts]:
    named = _named_columns(spec) | {"side": spec.sides()}

    def column(table: Any, name: str) -> Any:
        return _codes(table[name], named[name]) if name in named else _integers(table[name])

    with opened(folder, "games", point, part) as (table, metadata):
        cards = msgspec.json.decode(metadata[_CARD_COUNTS], type=StoredTally).tally().cards
        games = np.empty(len(table), GAME)
        for name in GAME.names or ():
            games[name] = column(table, name)
        errors, ended_by = _by_game(table, "error"), _by_game(table, "ended_by")
        ends = _ends(table, spec)
    with opened(folder, "turns", point, part) as (table, metadata):
        turns = np.empty(len(table), turn_type(len(statistics)))
        for name in ("game", "turn", "side"):
            turns[name] = column(table, name)
        for position, name in enumerate(statistics):
            turns["values"][:, position] = _integers(table[name])
    return Rows(games, turns, errors, ended_by=ended_by, ends=ends), cards


def _ends(table: Any, spec: Spec) -> Records | None:
    ends = np.empty(len(table), end_type(load_game(spec.game)))
    last_side, *finals = names = ends.dtype.names or ()
    if not set(names) <= set(table.column_names):
        return None
    ends[last_side] = _codes(table[last_side], spec.sides())
    for name in finals:
        ends[name] = _integers(table[name].fill_null(0))
    return ends


def _by_game(table: Any, column: str) -> dict[int, str]:
    """Returns the texts of a column that is mostly null, and that an older part may lack."""
    if column not in table.column_names:
        return {}
    texts = zip(table["game"].to_pylist(), table[column].to_pylist(), strict=True)
    return {game: text for game, text in texts if text is not None}


def _integers(column: Any) -> Any:
    return column.combine_chunks().to_numpy()  # which refuses a null


def _codes(column: Any, names: Sequence[str]) -> Any:
    array = column.cast(pa.string())
    codes = pc.index_in(array, _strings(names))
    if codes.null_count > array.null_count:
        raise ValueError("a name is unknown")
    return codes.fill_null(NOBODY).to_numpy()
