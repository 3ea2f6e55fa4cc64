"""The values of `--vary`: `1,2,3`, `1..4:0.5`, `[1,1,2],[1,2,2]`, or a mix of them."""

import re
from collections.abc import Iterator
from fractions import Fraction

from sim.engine.errors import InputError
from sim.formats.text import quoted
from sim.runner.limits import MAX_POINTS

_NUMBER = r"\s*([+-]?(?:\d{1,12}(?:\.\d{1,12})?|\.\d{1,12}))\s*"
_SPAN = re.compile(rf"{_NUMBER}\.\.(?!\.){_NUMBER}(?::{_NUMBER})?")
_TOKEN = re.compile(r""""(?:[^"\\]|\\.)*"|'[^']*'|.""", re.DOTALL)


def read_values(text: str) -> list[object]:
    """The numbers of each span, and the text of every other value, for its knob to read."""
    values: list[object] = []
    for item in _items(text):
        if not item:
            raise InputError(f"{quoted(text)} lacks a value. Write them as 1,2,3 or 1..4:0.5")
        values += _expand(item) if ".." in item and item[0] not in "\"'[" else [item]
    return values


def read_bounds(text: str) -> tuple[float, float]:
    low, high, step = _span(text)
    if step is not None or low == high:
        raise InputError(f"{quoted(text)} should be LOW..HIGH, with LOW below HIGH, as in 1..4")
    return number(low), number(high)


def number(value: Fraction) -> float:
    return int(value) if value.denominator == 1 else float(value)


def _items(text: str) -> Iterator[str]:
    """Splits at the commas that are outside brackets and quotes."""
    depth = start = 0
    for token in _TOKEN.finditer(text):
        depth += (token[0] in "[{") - (token[0] in "]}")
        if token[0] == "," and depth == 0:
            yield text[start : token.start()].strip()
            start = token.end()
    yield text[start:].strip()


def _span(text: str) -> tuple[Fraction, Fraction, Fraction | None]:
    match = _SPAN.fullmatch(text)
    if not match:
        raise InputError(f"{quoted(text)} is not a span of numbers. Write it as 1..4")
    low, high = Fraction(match[1]), Fraction(match[2])
    if low > high:
        raise InputError(f"{quoted(text)} runs backwards. Write {match[2]}..{match[1]}")
    return low, high, Fraction(match[3]) if match[3] else None


def _expand(text: str) -> list[float]:
    low, high, step = _span(text)
    if step is None and (high - low).denominator != 1:
        raise InputError(f"{quoted(text)} needs a step, as in {text}:0.1")
    step = Fraction(1) if step is None else step
    if step <= 0:
        raise InputError(f"The step of {quoted(text)} must be above 0.")
    count = (high - low) // step + 1
    if count > MAX_POINTS:
        raise InputError(
            f"{quoted(text)} makes {count:,} values, and the limit is {MAX_POINTS:,}. "
            "Take a longer step."
        )
    return [number(low + step * i) for i in range(count)]
