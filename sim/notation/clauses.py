"""This module finds the smallest parts of a line that keep it from being read.

A part is at fault if the line can be read without it, or with a plain clause in its place.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice, pairwise

from sim.notation.dialect import NotUnderstoodError, Stop, Understood
from sim.notation.writing import outline

Attempt = Callable[[str], Understood | NotUnderstoodError]
"""Reads a line as the card's only one."""

_MOST_SPANS = 6
_MOST_FAULTS = 3
_LINK = r"(?:if|unless|while|as long as)\b"
_JOINT = re.compile(
    rf"(?i)[,:;.]? +(?:and then|and|then|but) +|[,:;.] +| +[-—–] +| +(?={_LINK})|[.;]?\s*$"
)
_JOINTS = r"(?:[-—–,:;. ]|\b(?:and|then|but)\b)*"
_EVENT = re.compile(r"(?i)(?:when|whenever|at|after|upon|on|(?:each|every|the first) time)\b")


@dataclass(frozen=True)
class Part:
    """This is a stretch of a line, with all that stands before and after it."""

    before: str
    text: str
    after: str

    def replaced_by(self, text: str) -> str:
        if not text:
            return self._left_out()
        first = text[0].upper() if self.text[0].isupper() else text[0].lower()
        return f"{self.before}{first}{text[1:]}{self.after}"

    def _left_out(self) -> str:
        """The part takes the joint before it along, or at a sentence's start the one after it."""
        rest = re.sub(f"(?i)^{_JOINTS}", "", self.after)
        if rest and self.before.rstrip()[-1:] in ("", ".", ":"):
            return self.replaced_by(rest).removesuffix(self.after)
        if rest and self.before.endswith(", ") and not self.after.startswith("."):
            return self.before + rest
        return re.sub(f"(?i){_JOINTS}$", "", self.before) + (self.after or ".")

    @property
    def role(self) -> str:
        if re.match(f"(?i){_LINK}", self.text):
            return "condition"
        if _EVENT.match(self.text) and self.after.strip(". "):
            return "event"
        return "price" if self.after.startswith(":") else "statement"


@dataclass(frozen=True)
class Fault:
    part: Part
    stop: Stop
    """Its place is counted from the start of the part."""


@dataclass(frozen=True)
class Diagnosis:
    faults: list[Fault]
    stand_in: str = ""
    rest: Understood | None = None
    """The reading of the line with `stand_in` for its one fault, or without its several."""


def parts_of(line: str) -> list[Part]:
    """Returns the line's clauses, without the words and signs that join them."""
    edges = [(0, 0), *(joint.span() for joint in _JOINT.finditer(outline(line)))]
    spans = [(start, end) for (_, start), (end, _) in pairwise(edges) if start < end]
    return [_part(line, start, end) for start, end in spans] or [Part("", line, "")]


def _part(line: str, start: int, end: int) -> Part:
    return Part(line[:start], line[start:end], line[end:])


def diagnose(line: str, stop: Stop, unit: str, attempt: Attempt, depth: int = 1) -> Diagnosis:
    """`unit` is the game's noun for a card that fights."""
    parts = list(islice(_parts_around(line, stop.start), _MOST_SPANS))
    further: list[tuple[Part, str, NotUnderstoodError]] = []
    for part in parts:
        for stand_in in _stand_ins(part, unit):
            outcome = attempt(part.replaced_by(stand_in))
            if isinstance(outcome, Understood):
                return Diagnosis([_fault(part, stop)], stand_in, outcome)
            if stand_in and not outcome.reason and part is parts[0]:
                further.append((part, stand_in, outcome))
        for first, stand_in, error in further if part is parts[0] and depth < _MOST_FAULTS else ():
            later = error.stop
            if later and later.start > len(first.before) + len(stand_in) + 1:
                others = diagnose(error.line, later, unit, attempt, depth + 1)
                if len(others.faults[0].part.before) > len(first.before) + len(stand_in):
                    return Diagnosis([_fault(first, stop), *others.faults])
                break
    return Diagnosis([_fault(parts[0], stop)])


def senseless_part(line: str, unit: str, attempt: Attempt) -> Diagnosis | None:
    """Finds the part at fault in a line whose words are in order. The later is the likelier."""
    for part in islice(reversed(parts_of(line)), _MOST_SPANS):
        for stand_in in _stand_ins(part, unit):
            if isinstance(rest := attempt(part.replaced_by(stand_in)), Understood):
                return Diagnosis([Fault(part, Stop(0, 0))], stand_in, rest)
    return None


def _fault(part: Part, stop: Stop) -> Fault:
    start, end = (min(max(at - len(part.before), 0), len(part.text)) for at in stop[:2])
    return Fault(part, Stop(start, end, stop.is_known))


def _parts_around(line: str, at: int) -> Iterator[Part]:
    """Yields the runs of clauses that hold a place, the shortest first."""
    clauses = parts_of(line)
    starts = [len(clause.before) for clause in clauses]
    ends = [len(line) - len(clause.after) for clause in clauses]
    here = max((n for n, start in enumerate(starts) if start <= at), default=0)
    runs = [(start, end) for start in starts[: here + 1] for end in ends[here:]]
    for start, end in sorted(runs, key=lambda run: run[1] - run[0]):
        yield _part(line, start, end)


def _stand_ins(part: Part, unit: str) -> list[str]:
    """Returns what to try for a part. A later pronoun may need a card to stand for."""
    if not (part.before or part.after.strip(". ")):
        return []
    if part.role == "event":
        return ["when this enters", f"whenever another {unit} enters"]
    if part.role == "price":
        return ["when this enters"]
    if part.role == "condition":
        return [f"{re.split(f'(?i)({_LINK})', part.text)[1]} you have no cards in hand"]
    has_no_subject = part.before.rstrip().endswith(("and", "but"))
    facts = [] if has_no_subject else [f"this {unit} can't block"]
    return ["", "you draw a card", f"tap target {unit}", *facts]
