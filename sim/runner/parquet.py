"""Rows to Parquet, with names in place of numbers, and back.

Arrays go in and out through their buffers, since PyArrow's own conversions import pandas.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from sim.catalog import load_game
from sim.engine.terms import DECIDED, DRAW, ERROR, TIMEOUT
from sim.runner.rows import GAME, Integers, Rows, turn_type
from sim.runner.spec import Spec
from sim.runner.tally import CardCounts, Tally

_STATUS_NAMES = {DECIDED: "decided", DRAW: "draw", TIMEOUT: "timeout", ERROR: "error"}
STATUSES = [_STATUS_NAMES[status] for status in range(len(_STATUS_NAMES))]
_CARD_COUNTS = b"tenbin.cards"


def _named_columns(spec: Spec) -> dict[str, Sequence[str]]:
    """What the numbers in each column of `games` stand for."""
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
        table = pa.Table.from_arrays([label, *content.values()], ["point", *content])
        sink = pa.BufferOutputStream()
        with pq.ParquetWriter(sink, table.schema, compression="zstd") as writer:
            writer.write_table(table)
            if name == "games":
                writer.add_key_value_metadata(
                    {_CARD_COUNTS: Tally(Counter(), cards=cards).encode()}
                )
        files[name] = sink.getvalue().to_pybytes()
    return files


def _games(spec: Spec, rows: Rows) -> dict[str, Any]:
    named = _named_columns(spec)
    columns = {
        name: _names(rows.games[name], named[name]) if name in named else _numbers(rows.games[name])
        for name in GAME.names or ()
    }
    return {**columns, "error": _texts(rows, rows.errors), "ended_by": _texts(rows, rows.ended_by)}


def _texts(rows: Rows, by_game: dict[int, str]) -> Any:
    texts = sorted(set(by_game.values()))
    codes = np.full(len(rows.games), -1)
    for game, text in by_game.items():
        codes[game - rows.games["game"][0]] = texts.index(text)
    return _names(codes, texts)


def _keys(spec: Spec, records: Any) -> dict[str, Any]:
    return {
        "game": _numbers(records["game"]),
        "turn": _numbers(records["turn"]),
        "side": _names(records["side"], spec.sides()),
    }


def _turns(spec: Spec, rows: Rows) -> dict[str, Any]:
    statistics = enumerate(load_game(spec.game).statistics)
    values = {statistic.name: _numbers(rows.turns["values"][:, i]) for i, statistic in statistics}
    return {**_keys(spec, rows.turns), **values}


def _events(spec: Spec, rows: Rows) -> dict[str, Any]:
    events, words = rows.events, np.array(rows.words, dtype=object)
    ids, card = np.unique(events["card"], return_inverse=True)
    kinds, event = np.unique(events["event"], return_inverse=True)
    shown = [spec.cards[word].name if word in spec.cards else word for word in words[ids]]
    names, name = np.unique(np.array(shown, dtype=object), return_inverse=True)
    return {
        **_keys(spec, events),
        "seat": _numbers(events["seat"]),
        "card": _names(card, words[ids].tolist()),
        "name": _names(name[card], names.tolist()),
        "event": _names(event, words[kinds].tolist()),
    }


def _numbers(values: Integers) -> Any:
    data = pa.py_buffer(np.ascontiguousarray(values, np.int64))
    return pa.Array.from_buffers(pa.int64(), len(values), [None, data])


def _names(codes: Integers, names: Sequence[str]) -> Any:
    """A negative code is a null."""
    texts = [name.encode(errors="replace") for name in names]
    offsets = np.array([0, *accumulate(map(len, texts))], np.int32)
    buffers = [None, pa.py_buffer(offsets), pa.py_buffer(b"".join(texts))]
    valid = pa.py_buffer(np.packbits(codes >= 0, bitorder="little"))
    data = pa.py_buffer(np.maximum(codes, 0).astype(np.int32))
    return pa.DictionaryArray.from_arrays(
        pa.Array.from_buffers(pa.int32(), len(codes), [valid, data]),
        pa.Array.from_buffers(pa.string(), len(texts), buffers),
    )


def decode_part(spec: Spec, games_file: Path, turns_file: Path) -> tuple[Rows, CardCounts]:
    with pq.ParquetFile(games_file) as file:
        table = file.read(use_threads=False)
        cards = Tally.decode(file.metadata.metadata[_CARD_COUNTS]).cards
    named = _named_columns(spec)
    games = np.empty(len(table), GAME)
    for name in GAME.names or ():
        games[name] = _codes(table[name], named[name]) if name in named else _integers(table[name])
    errors, ended_by = _by_game(table, "error"), _by_game(table, "ended_by")

    with pq.ParquetFile(turns_file) as file:
        table = file.read(use_threads=False)
    statistics = load_game(spec.game).statistics
    turns = np.empty(len(table), turn_type(len(statistics)))
    turns["game"], turns["turn"] = _integers(table["game"]), _integers(table["turn"])
    turns["side"] = _codes(table["side"], spec.sides())
    for i, statistic in enumerate(statistics):
        turns["values"][:, i] = _integers(table[statistic.name])
    return Rows(games, turns, errors, ended_by=ended_by), cards


def _by_game(table: Any, column: str) -> dict[int, str]:
    """The texts of a column that is mostly null, and that an older part may lack."""
    if column not in table.column_names:
        return {}
    texts = zip(table["game"].to_pylist(), table[column].to_pylist(), strict=True)
    return {game: text for game, text in texts if text is not None}


def _integers(column: Any) -> Integers:
    return _buffer(column.combine_chunks(), np.int64) if len(column) else np.empty(0, np.int64)


def _codes(column: Any, names: Sequence[str]) -> Integers:
    if not len(column):
        return np.empty(0, np.int64)
    array = column.combine_chunks()
    indices = _buffer(array.indices, np.int32)
    if array.null_count:
        valid = np.unpackbits(np.frombuffer(array.buffers()[0], np.uint8), bitorder="little")
        indices = np.where(valid[array.offset :][: len(array)], indices, -1)
    codes: Integers = np.array([*map(names.index, array.dictionary.to_pylist()), -1])[indices]
    return codes


def _buffer(array: Any, dtype: type[np.integer]) -> Integers:
    values = np.frombuffer(array.buffers()[1], dtype, array.offset + len(array))
    return values[array.offset :].astype(np.int64)
