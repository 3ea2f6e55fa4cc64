"""A typed result becomes a JSON summary and tables, and back. Its fields' types give the layout.

A field that has a default is left out while it is empty. A number that is not finite is null.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from math import nan
from types import NoneType, UnionType
from typing import Annotated, Any, NamedTuple, TypeVar, Union, get_args, get_origin

from msgspec import Struct, structs

from sim.analysis.scores import Estimate
from sim.messages import Message
from sim.runner.store.answer import Row

T = TypeVar("T")
Tables = dict[str, list[Row]]


@dataclass(frozen=True)
class Table:
    """This marks a list of records as a table, which by default has the field's name."""

    name: str = ""
    in_summary: bool = False


Main = Annotated[Estimate, "main"]
"""A record's main figure has its interval in `ci`. Any other, X, has X_low and X_high."""
Inline = Annotated[T, "inline"]
"""The keys of such a record or dictionary stand among those of its owner."""
Rows = Annotated[Sequence[T], Table()]
"""A table that is left out of the summary."""
Listed = Annotated[Sequence[T], Table(in_summary=True)]
"""A table that is in the summary too."""


class _Field(NamedTuple):
    name: str
    type: Any
    is_required: bool
    mark: object

    def columns(self, always: bool = False) -> list[str]:
        """Returns the keys that the field may have in a row, or with `always` must have."""
        if self.mark == "inline":
            parts = [each for each in _fields(self.type) if each.is_required or not always]
            return [key for each in parts for key in each.columns(always)]
        if self.type is Estimate and not always:
            interval = "ci" if self.mark == "main" else self.name
            return [self.name, f"{interval}_low", f"{interval}_high", interval]
        return [self.name]


@cache
def _fields(record: Any) -> list[_Field]:
    found = []
    for each in structs.fields(record) if isinstance(record, type) else ():
        is_marked = get_origin(each.type) is Annotated
        kind, mark = get_args(each.type) if is_marked else (each.type, None)
        if get_origin(kind) in (Union, UnionType):
            kind = next(option for option in get_args(kind) if option is not NoneType)
            kind = kind if kind is not float else float | None
        found.append(_Field(each.name, kind, each.required, mark))
    return found


def encode(result: Struct) -> tuple[Row, Tables]:
    tables: Tables = {}
    return dict(_pairs(result, tables, flat=False)), tables


def _pairs(record: Struct, tables: Tables, flat: bool) -> Iterator[tuple[str, Any]]:
    for field in _fields(type(record)):
        value, mark = getattr(record, field.name), field.mark
        if not field.is_required and value in (None, "", (), [], {}):
            continue
        if isinstance(mark, Table):
            tables[mark.name or field.name] = _encoded(value, tables, flat=True)
            if not mark.in_summary:
                continue
        if mark == "inline" and isinstance(value, Struct):
            yield from _pairs(value, tables, flat)
            continue
        for name, item in value.items() if mark == "inline" else [(field.name, value)]:
            if not isinstance(item, Estimate):
                yield name, _encoded(item, tables, flat)
            elif mark == "main" and not flat:
                yield from ((name, item.value), ("ci", item.ci))
            else:
                stem = "ci" if mark == "main" else name
                yield from zip((name, f"{stem}_low", f"{stem}_high"), item, strict=False)


def _encoded(value: Any, tables: Tables, flat: bool) -> Any:
    if isinstance(value, Struct):
        return dict(_pairs(value, tables, flat))
    is_sequence = type(value) in (list, tuple)
    return [_encoded(item, tables, flat) for item in value] if is_sequence else value


def _estimate(numbers: Sequence[float | None]) -> Estimate:
    value, low, high = (nan if number is None else number for number in numbers)
    return Estimate(value, low, high)


def _inline_items(unclaimed: Row, kind: Any) -> Row:
    """A dictionary of estimates takes each X that has X_low and X_high, and any other the rest."""
    trios = [(key, f"{key}_low", f"{key}_high") for key in unclaimed]
    trios = [trio for trio in trios if unclaimed.keys() >= set(trio)]
    if get_args(kind)[1] is Estimate:
        return {trio[0]: _estimate([unclaimed[key] for key in trio]) for trio in trios}
    return {key: value for key, value in unclaimed.items() if all(key not in t for t in trios)}


@dataclass(frozen=True)
class Decoder:
    tables: Tables
    message: Callable[[str], Message]
    """A function that finds a message by its English text."""

    def decode(self, kind: Any, row: Row) -> Any:
        """Builds a record from a row.

        A missing list is empty, and any other missing value is None.
        """
        return kind(**{field.name: self._field(kind, field, row) for field in _fields(kind)})

    def _field(self, owner: type, field: _Field, row: Row) -> Any:
        name, kind, _required, mark = field
        if isinstance(mark, Table) and not mark.in_summary:
            return self._value(kind, self.tables.get(mark.name or name))
        if mark == "inline" and get_origin(kind) is dict:
            claimed = {key for each in _fields(owner) for key in each.columns()}
            return _inline_items({k: v for k, v in row.items() if k not in claimed}, kind)
        is_absent = not row.keys() >= set(field.columns(always=True))
        if not field.is_required and is_absent:
            return self._value(kind, None)
        if mark == "inline":
            return self.decode(kind, row)
        if kind is Estimate:
            numbers = [row.get(key) for key in field.columns()[:3]]
            numbers[1:] = row["ci"] if mark == "main" and "ci" in row else numbers[1:]
            return _estimate(numbers)
        return self._value(kind, row.get(name))

    def _value(self, kind: Any, value: Any) -> Any:
        if get_origin(kind) is Sequence:
            return [self._value(get_args(kind)[0], item) for item in value or ()]
        if value is None:
            return nan if kind is float else {} if get_origin(kind) is dict else None
        if kind is Message:
            return self.message(value)
        is_record = isinstance(kind, type) and issubclass(kind, Struct)
        return self.decode(kind, value) if is_record else value
