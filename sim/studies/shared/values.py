"""`--vary` takes `1,2,3`, `1..4:0.5`, `[1,1,2],[1,2,2]`, or a mix of them."""

import re
from collections.abc import Iterator, Mapping
from fractions import Fraction

from sim.engine.errors import InputError
from sim.formats.text import quoted
from sim.messages import _
from sim.runner.limits import MAX_POINTS
from sim.runner.spec.addresses import spell

_NUMBER = r"\s*([+-]?(?:\d{1,12}(?:\.\d{1,12})?|\.\d{1,12}))\s*"
_SPAN = re.compile(rf"{_NUMBER}\.\.(?!\.){_NUMBER}(?::{_NUMBER})?")
_TOKEN = re.compile(r""""(?:[^"\\]|\\.)*"|'[^']*'|.""", re.DOTALL)


def point_name(settings: Mapping[str, object]) -> str:
    """What `--set` would take to play the point."""
    return " ".join(f"{address}={spell(value)}" for address, value in settings.items())


def read_values(text: str) -> list[object]:
    """The numbers of each span, and the text of every other value, for its knob to read."""
    values: list[object] = []
    for item in _items(text):
        if not item:
            raise InputError(
                _("{text} lacks a value. Write them as 1,2,3 or 1..4:0.5", text=quoted(text))
            )
        values += _expand(item) if ".." in item and item[0] not in "\"'[" else [item]
    return values


def read_bounds(text: str) -> tuple[float, float]:
    low, high, step = _span(text)
    if step is not None or low == high:
        raise InputError(
            _("{text} should be LOW..HIGH, with LOW below HIGH, as in 1..4", text=quoted(text))
        )
    return number(low), number(high)


def number(value: Fraction) -> float:
    return int(value) if value.denominator == 1 else float(value)


def _items(text: str) -> Iterator[str]:
    """Split at the commas that are outside brackets and quotes."""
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
        raise InputError(_("{text} is not a span of numbers. Write it as 1..4", text=quoted(text)))
    low, high = Fraction(match[1]), Fraction(match[2])
    if low > high:
        span = f"{match[2]}..{match[1]}"
        raise InputError(_("{text} runs backwards. Write {span}", text=quoted(text), span=span))
    return low, high, Fraction(match[3]) if match[3] else None


def _expand(text: str) -> list[float]:
    low, high, step = _span(text)
    if step is None and (high - low).denominator != 1:
        raise InputError(_("{text!r} needs a step, as in {text}:0.1", text=text))
    step = Fraction(1) if step is None else step
    if step <= 0:
        raise InputError(_("The step of {text!r} must be above 0.", text=text))
    count = (high - low) // step + 1
    if count > MAX_POINTS:
        raise InputError(
            _(
                "{text!r} makes {count:,} values, and the limit is {limit:,}. Take a longer step.",
                text=text,
                count=count,
                limit=MAX_POINTS,
            )
        )
    return [number(low + step * i) for i in range(count)]
