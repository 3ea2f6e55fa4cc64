"""This module reads side-deck plans: `-COUNT CARD` and `+COUNT CARD` lines under headings."""

import re
import unicodedata
from dataclasses import dataclass, field

from sim.formats.cardline import read_card_line, without_comment
from sim.formats.decklist import MAX_LINE_LENGTH, Entry, IsCard
from sim.formats.text import located, place, quoted, refuse
from sim.messages import _

_HEADING = re.compile(r"\[(?P<deck>.*?)(?:(?:(?<=\[)|\s)vs\.?(?:\s(?P<opponents>.*))?)?\]", re.I)
_MOVE = re.compile(r"(?:(?P<out>[-−–—]|out[:\s])|\+|in[:\s])\s*(?P<card>\S.*)", re.IGNORECASE)


@dataclass
class Plan:
    source: str
    line: int
    deck: str | None = None
    """The deck that follows the plan. None means the first deck."""
    opponent: str | None = None
    """The opponent that the plan is for. None means each one that has no plan of its own."""
    leaving: list[Entry] = field(default_factory=list)
    coming: list[Entry] = field(default_factory=list)

    @property
    def place(self) -> str:
        return place(self.source, self.line)


def read_plans(text: str, source: str, is_card: IsCard) -> list[Plan]:
    plans: list[Plan] = []
    under_heading: list[Plan] = []
    problems = []
    for number, raw in enumerate(text.split("\n"), 1):
        line = without_comment(" " + unicodedata.normalize("NFKC", raw)).strip()
        if not line or line.startswith("//"):
            continue
        readable = line if len(line) <= MAX_LINE_LENGTH else ""
        if headed := _headed(readable, source, number):
            under_heading = headed
            plans += headed
        elif move := _MOVE.fullmatch(readable):
            if not plans:
                under_heading = [Plan(source, number)]
                plans += under_heading
            entry = read_card_line(move["card"], is_card)[0]
            entry.line = number
            for plan in under_heading:
                (plan.leaving if move["out"] else plan.coming).append(entry)
        else:
            cause = _(
                "{text} is no line of a plan. Write -COUNT CARD to take a card out, +COUNT CARD to "
                "bring one in, or a heading: [DECK], [vs OPPONENT] or [DECK vs OPPONENT].",
                text=quoted(line),
            )
            problems.append(located(place(source, number), cause))
    if not plans and not problems:
        cause = _("it holds no plan. Write -COUNT CARD and +COUNT CARD lines.")
        problems.append(located(source, cause))
    refuse(problems)
    return plans


def _headed(line: str, source: str, number: int) -> list[Plan]:
    """Returns an empty plan for each opponent that a heading names, and none for other lines."""
    heading = _HEADING.fullmatch(line)
    if not heading:
        return []
    deck = heading["deck"].strip()
    if heading.end("deck") == len(line) - 1:
        return [Plan(source, number, deck)] if deck else []
    opponents = [name.strip() for name in re.split("[,、]", heading["opponents"] or "")]
    return [Plan(source, number, deck or None, name) for name in opponents if name]
