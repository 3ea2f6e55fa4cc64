"""A refusal names the part of a line that fails, and shows how the rest is understood.

It then says that the game lacks the idea, or offers lines that can be read.
"""

import re
from collections.abc import Iterable, Iterator, Mapping

from sim.messages import Message, _, capitalised, joined
from sim.notation.clauses import Attempt, Diagnosis, Fault, diagnose, senseless_part
from sim.notation.dialect import Dialect, NotUnderstoodError
from sim.notation.offers import changes, completions, examples_like, offers_for


class Refusal:
    def __init__(self, dialect: Dialect, lacking: Mapping[str, Message], attempt: Attempt) -> None:
        """`lacking` has the notation's reasons for words of other games."""
        self._dialect = dialect
        self._lacking = lacking
        self._attempt = attempt

    def of(self, error: NotUnderstoodError) -> Message:
        if error.stop is None:
            return joined(self._for_its_sense(error), "\n  ")
        found = diagnose(error.line, error.stop, self._dialect.unit, self._attempt)
        return joined(self._for_its_words(error.line, found), "\n  ")

    def _for_its_sense(self, error: NotUnderstoodError) -> Iterator[Message]:
        line, unit = error.line, self._dialect.unit
        lack = None if error.reason else self._lack_in(line)
        cause = error.reason or lack or _("its words make no sense together.")
        if offers := completions(line, unit, self._attempt):
            yield from (cause, _offering(line, offers))
            return
        found = senseless_part(line, unit, self._attempt)
        yield _placed(found.faults[0], cause) if found else cause
        if found:
            yield _the_rest(found.stand_in, str(found.rest))
        if not lack:
            yield from self._examples(found.faults[0].part.text if found else line)

    def _for_its_words(self, line: str, found: Diagnosis) -> Iterator[str]:
        dialect, faults = self._dialect, found.faults
        lacks = [self._lack_in(fault.part.text) or self._lacking_word(fault) for fault in faults]
        for number, (fault, lack) in enumerate(zip(faults, lacks, strict=True)):
            cause = _placed(fault, lack or _stopped(fault))
            yield capitalised(cause) if number else cause
        if found.rest is not None:
            yield _the_rest(found.stand_in, str(found.rest))
        unexplained = [fault for fault, lack in zip(faults, lacks, strict=True) if not lack]
        if unexplained and len(faults) == 1:
            offers = offers_for(faults[0], dialect.examples, dialect.words, self._attempt)
            if offers:
                yield _offering(line, offers)
        for fault in unexplained:
            yield from self._examples(fault.part.text)

    def _lack_in(self, text: str) -> Message | None:
        text = self._dialect.rewordings.applied(text, "~")
        lacks = self._dialect.lacks.items()
        return next((why for idea, why in lacks if re.search(rf"(?i)\b(?:{idea})\b", text)), None)

    def _lacking_word(self, fault: Fault) -> Message | None:
        start, end, is_known = fault.stop
        return None if is_known else self._lacking.get(fault.part.text[start:end].lower())

    def _examples(self, text: str) -> Iterator[Message]:
        text = self._dialect.rewordings.applied(text, "~")
        if examples := examples_like(text, self._dialect.examples):
            yield _("Other cards are worded so:{examples}", examples=_lines(examples))


def _placed(fault: Fault, cause: Message) -> Message:
    if not (fault.part.before or fault.part.after.strip(". ")):
        return cause
    return _("in {part!r}, {cause}", part=fault.part.text, cause=cause)


def _stopped(fault: Fault) -> Message:
    start, end, is_known = fault.stop
    word, read = fault.part.text[start:end], fault.part.text[:start].rstrip()
    read = read or " ".join(fault.part.before.split()[-3:])
    if not word:
        return _("it ends too soon.")
    if not is_known:
        return _("{word!r} is not a word of this game.{fix}", word=word, fix="")
    if not read:
        return _("{word!r} cannot come at the start.", word=word)
    return _("{word!r} cannot come after {read!r}.", word=word, read=read)


def _the_rest(stand_in: str, reading: str) -> Message:
    if not stand_in:
        return _("The rest is understood, as: {reading}", reading=reading)
    return _(
        "The rest is understood. With {stand_in!r} for that part, it is: {reading}",
        stand_in=stand_in,
        reading=reading,
    )


def _offering(line: str, offers: list[str]) -> Message:
    noted = [_("{offer}  [{changes}]", offer=text, changes=changes(line, text)) for text in offers]
    return _("These can be read, but need not mean the same:{offers}", offers=_lines(noted))


def _lines(texts: Iterable[str]) -> Message:
    return joined(joined(["\n    ", text]) for text in texts)
