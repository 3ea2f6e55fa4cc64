"""An outline is a list's headings and the cards between them. It gives each card's section."""

from dataclasses import dataclass, field
from itertools import pairwise
from typing import get_args

from sim.formats.decklist import DeckList, Entry, Section, some_of, total_of
from sim.formats.headings import Heading
from sim.formats.names import loosen
from sim.formats.text import quoted
from sim.messages import _

_GROUPS = ("group", "tokens", "unknown")
_COUNTED_BY: dict[str, list[tuple[Section, ...]]] = {
    "main": [("main",), ("main", "leader")],
    "side": [("side",)],
    "total": [("main",), ("main", "leader"), ("main", "leader", "side"), ("side",)],
}


@dataclass(eq=False)
class Part:
    """A part is a heading, and the cards from there to the next heading."""

    heading: Heading
    text: str = ""
    line: int = 0
    block: int = 0
    is_comment: bool = False
    entries: list[Entry] = field(default_factory=list)


class Outline:
    def __init__(self, deck: DeckList) -> None:
        self.deck = deck
        self._starts: list[tuple[int, Part]] = [(0, Part(Heading("main")))]

    def begin(self, part: Part) -> None:
        """The entries that the deck gets from here on stand below this heading."""
        self._starts.append((len(self.deck.entries), part))

    def settle(self) -> DeckList:
        """Gives a section to each entry that did not name its own."""
        stops = [start for start, _part in self._starts[1:]] + [len(self.deck.entries)]
        for (start, part), stop in zip(self._starts, stops, strict=True):
            part.entries = self.deck.entries[start:stop]
        parts = [part for _start, part in self._starts]
        closed = _closed_from_below(parts)
        walk = _Walk(self.deck)
        for part in parts:
            walk.through(part, is_footer=part in closed)
        walk.tell_of_own_headings()
        for footer, entries in closed.items():
            _put(entries, footer.heading)
        if not any(entry.may_be_title for entry in self.deck.entries):
            self._check_totals(parts, closed)
        return self.deck

    def _check_totals(self, parts: list[Part], closed: dict[Part, list[Entry]]) -> None:
        sizes = {each: total_of(self.deck.section(each)) for each in get_args(Section)}
        for above, part in pairwise(parts):
            meaning, total = part.heading
            if total is None:
                continue
            if meaning in _COUNTED_BY:
                found = {sum(sizes[each] for each in piles) for piles in _COUNTED_BY[meaning]}
            elif meaning in _GROUPS and not part.entries and part not in closed:
                found = {0, total_of(above.entries)}  # `40 Tokens` may be meant as cards
            else:
                continue
            if total not in found:
                remark = _(
                    "it says {total} cards, but {found} are listed.", total=total, found=min(found)
                )
                self.deck.warn(part.line, remark)


class _Walk:
    """This walk goes down a list, and keeps track of the section that it is in."""

    def __init__(self, deck: DeckList) -> None:
        self._deck = deck
        self._top = Part(Heading("main"))
        self._opener = self._top
        self._cards_in_section = 0
        self._main_groups: set[str] = set()
        self._main_has_loose_cards = False
        self._own_headings: list[Part] = []

    def through(self, part: Part, is_footer: bool) -> None:
        if is_footer:
            if part.heading.section or self._opener.heading.meaning == "leader":
                self._opener = self._top
        elif part.heading.section:
            self._opener, self._cards_in_section = part, 0
            self._main_has_loose_cards |= part.heading.meaning == "main" and bool(part.entries)
        else:
            self._enter_group(part)
        self._cards_in_section += total_of(part.entries)
        under_opener = part.entries
        if _ends_at_blank_line(self._opener):
            under_opener = [entry for entry in part.entries if entry.block == part.entries[0].block]
        _put(under_opener, self._opener.heading)
        if len(under_opener) < len(part.entries):
            self._opener = self._top

    def tell_of_own_headings(self) -> None:
        if self._own_headings:
            remark = _(
                "taken for headings, with their cards in the deck: {names}. "
                "To leave some out, head them Maybeboard.",
                names=some_of([part.text for part in self._own_headings]),
            )
            self._deck.warn(self._own_headings[0].line, remark)

    def _enter_group(self, part: Part) -> None:
        before, name = self._opener, loosen(part.text).strip("0123456789")
        _put(part.entries, part.heading)
        if self._ends_section(part, is_repeated=name in self._main_groups):
            self._opener = self._top
        if self._opener.heading.meaning != "main":
            return
        self._main_groups.add(name)
        if part.heading.meaning != "unknown":
            return
        # Where the main deck was given whole, a further heading may well be for something else.
        after_a_section = bool(before.text) and before.heading.meaning != "leader"
        if self._main_has_loose_cards and after_a_section:
            cause = _(
                "{text} is no card, and no section that Tenbin knows. "
                "If it is a heading, write Deck, Sideboard or Maybeboard in its place.",
                text=quoted(part.text),
            )
            self._deck.reject(part.line, cause)
        else:
            self._own_headings.append(part)

    def _ends_section(self, group: Part, is_repeated: bool) -> bool:
        """Returns whether a group is the section's sibling, as in Archidekt, and not its part."""
        meaning, total = self._opener.heading
        if meaning in ("leader", "extra"):
            return True
        if meaning == "main" or group.heading.meaning not in _GROUPS or group.is_comment:
            return False
        if total is not None:
            return self._cards_in_section >= total
        return bool(self._opener.entries) and not is_repeated


def _put(entries: list[Entry], heading: Heading) -> None:
    for entry in entries:
        entry.among_tokens |= heading.meaning == "tokens"
        if entry.section == "main":
            entry.section = heading.section or "main"


def _ends_at_blank_line(opener: Part) -> bool:
    """A double-spaced list of extras has a blank line below its heading, and goes on."""
    close_below = bool(opener.entries) and opener.entries[0].block == opener.block
    return opener.heading.meaning == "leader" or (opener.heading.meaning == "extra" and close_below)


def _closed_from_below(parts: list[Part]) -> dict[Part, list[Entry]]:
    """Returns the headings that follow their cards, as their totals show, with those cards."""
    counted = [
        (above, part, below)
        for above, part, below in zip(parts, parts[1:], [*parts[2:], None], strict=False)
        if part.heading.total and part.heading.meaning not in ("total", "about", "unknown")
    ]
    fit_above = sum(bool(_fitting(above.entries, part)) for above, part, _below in counted)
    fit_below = sum(total_of(part.entries) == part.heading.total for _up, part, _down in counted)
    if fit_above <= fit_below:
        return {}
    closed: dict[Part, list[Entry]] = {}
    for above, part, below in counted:
        entries = _fitting(above.entries, part) or (above.entries if above in closed else [])
        next_closes = below is not None and below.heading.total is not None
        if entries and (not part.entries or next_closes or not part.heading.section):
            closed[part] = entries
    return closed


def _fitting(entries: list[Entry], part: Part) -> list[Entry]:
    """Returns the entries, or their last block, if they make the heading's total."""
    last_block = [entry for entry in entries if entry.block == entries[-1].block]
    return next((run for run in (entries, last_block) if total_of(run) == part.heading.total), [])
