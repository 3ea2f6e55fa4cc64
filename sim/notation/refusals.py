"""A refusal points at the word that stopped a line, and offers the nearest lines that work."""

import re
from collections.abc import Callable, Iterator, Mapping
from itertools import islice

from rapidfuzz import fuzz, process

from sim.messages import Message, _
from sim.notation.dialect import Dialect, NotUnderstoodError, Stop

_MOST_OFFERS = 3
_MOST_TRIALS = 40
_OPENING = re.compile(r"(?i)((?:when|whenever|at|while|as long as|if|tap)\b[^,:]*[,:] )(.*)")


def fault_in(error: NotUnderstoodError, lacking: Mapping[str, Message]) -> Message:
    if error.reason or error.stop is None:
        return error.reason or _("its words make no sense together.")
    start, end, is_known = error.stop
    word, read = error.line[start:end], error.line[:start].rstrip()
    if not word:
        return _("it ends too soon.")
    if not is_known:
        return lacking.get(word.lower()) or _(
            "{word!r} is not a word of this game.{fix}", word=word, fix=""
        )
    if not read:
        return _("{word!r} cannot come at the start.", word=word)
    return _("{word!r} cannot come after {read!r}.", word=word, read=read)


def nearest_sentences(
    error: NotUnderstoodError, dialect: Dialect, works: Callable[[str], bool]
) -> list[str]:
    """Returns small repairs of the line, then known sentences like it, of those that work."""
    line = error.line

    def nearest(candidates: Iterator[str], most: int) -> list[str]:
        ranked = sorted(dict.fromkeys(candidates), key=lambda text: -_likeness(line, text))
        return list(islice(filter(works, ranked[:_MOST_TRIALS]), most))

    offers = nearest(_repairs(error, dialect), 1)
    offers += nearest(
        (text for text in _splices(line, dialect) if text not in offers), _MOST_OFFERS
    )
    offers = offers[:_MOST_OFFERS]
    return offers or nearest(iter(dialect.examples), _MOST_OFFERS)


def _likeness(line: str, text: str) -> float:
    line, text = line.lower(), text.lower()
    return fuzz.ratio(line, text) + fuzz.token_set_ratio(line, text)


def _repairs(error: NotUnderstoodError, dialect: Dialect) -> Iterator[str]:
    """Yields the line with a word respelt, with an ending added, or without a few words."""
    line = error.line
    start, end, _is_known = error.stop or Stop(len(line), len(line))
    for word, _score, _index in process.extract(
        line[start:end].lower(), sorted(dialect.words), scorer=fuzz.ratio, score_cutoff=70
    ):
        yield line[:start] + word + line[end:]
    yield line.rstrip(".") + " this turn."
    before, after = line[:start].split(), line[start:].split()
    for back in range(min(3, len(before))):
        head = " ".join(before[: len(before) - back])
        yield head.rstrip(",:;.") + "."
        for skipped in range(1, min(5, len(after))):
            pause = after[skipped - 1][-1] if after[skipped - 1][-1] in ",:;." else ""
            yield f"{head}{pause} {' '.join(after[skipped:])}"


def _splices(line: str, dialect: Dialect) -> Iterator[str]:
    """Yields the examples, whole and with the line's own opening or ending."""
    own = _OPENING.fullmatch(line)
    for example in dialect.examples:
        yield example
        known = _OPENING.fullmatch(example)
        if own:
            effect = known[2] if known else example
            yield own[1] + effect[0].lower() + effect[1:]
            if known:
                yield known[1] + own[2]
        elif known:
            yield known[1] + line[0].lower() + line[1:]
            yield known[2][0].upper() + known[2][1:]
