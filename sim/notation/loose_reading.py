"""A line that fails as it was typed is read again: reworded, and with a comma that it left out."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial

from sim.engine.spec import CardSpec
from sim.notation.dialect import Dialect, NotUnderstoodError, Stop, Understood
from sim.notation.rewording import place_before_rewording

_MOST_PAUSES = 14
_OPENS_WITH_NO_PAUSE = re.compile(
    r"(?i)(?:^|(?<=[.:,] ))(?:when|whenever|if|while|as long as|at|on|upon|after|during|etb|upkeep"
    r"|dies|(?:start|end) of|(?:each|every) time|once per turn)\b[^,:.;]*"
)
_BEFORE_AN_OBJECT = re.compile(r"(?i)(?:(?<=blocks)|(?<=attacks)) an? (?!\d)")
"""In "when this blocks a creature gets +1", what follows the verb may be its object."""


def read_loosely(
    dialect: Dialect, card: CardSpec, typed: Sequence[str], cards: Mapping[str, CardSpec]
) -> Understood:
    """Reads lines as the dialect does. An error is about a line as it was typed."""
    lines, mended = list(typed), set[int]()
    while True:
        try:
            return dialect.read(card, lines, cards)
        except NotUnderstoodError as error:
            # Where a dialect reads several lines as one, its error names none of them.
            failed = [n for n, line in enumerate(lines) if error.line in (line, *line.splitlines())]
            before = list(lines)
            for n in set(failed or range(len(lines))) - mended:
                lines[n] = _mended(dialect, card, typed[n], cards)
                mended.add(n)
            if lines != before:
                continue
            if not failed or typed[failed[0]] == error.line:
                raise
            line = typed[failed[0]]
            stop = None if error.reason else partial(_stop_as_typed, line, lines[failed[0]], error)
            raise NotUnderstoodError(line, error.reason, stop) from None


def _mended(dialect: Dialect, card: CardSpec, line: str, cards: Mapping[str, CardSpec]) -> str:
    """A comma is put in only if all the places where it can be read give one meaning."""
    reworded = dialect.rewordings.applied(line, card.name)
    if not _OPENS_WITH_NO_PAUSE.search(line):
        return reworded
    with suppress(NotUnderstoodError):
        dialect.read(card, [reworded], cards)
        return reworded
    by_meaning: dict[str, str] = {}
    for paused in _with_a_comma(line):
        text = dialect.rewordings.applied(paused, card.name)
        with suppress(NotUnderstoodError):
            by_meaning[str(dialect.read(card, [text], cards))] = text
    return by_meaning.popitem()[1] if len(by_meaning) == 1 else reworded


def _with_a_comma(line: str) -> Iterator[str]:
    clauses = [clause.span() for clause in _OPENS_WITH_NO_PAUSE.finditer(line)]
    gaps = [at for start, end in clauses for at in range(start, end) if line[at] == " "]
    gaps = [at for at in gaps if not _BEFORE_AN_OBJECT.match(line, at)]
    return (f"{line[:at]},{line[at:]}" for at in gaps[:_MOST_PAUSES])


def _stop_as_typed(line: str, reworded: str, error: NotUnderstoodError) -> Stop | None:
    if error.stop is None:
        return None
    at = place_before_rewording(line, reworded, reworded.find(error.line) + error.stop.start)
    word = next((word for word in re.finditer(r"[\w']+|\S", line) if word.end() > at), None)
    return Stop(*(word.span() if word else (at, at)), error.stop.is_known)
