"""This module reads one line of a list: its count, its name, and the marks that sites add."""

import csv
import re
from collections.abc import Iterator
from dataclasses import replace

from sim.formats.decklist import Entry, IsCard
from sim.formats.headings import section_named, section_of_category

_COUNT_FIRST = re.compile(
    r"[x×]?(?P<count>\d+)(?:\.0)?"
    r"(?: ?[x*](?=[\s《])| ?[×枚]|\s*[:,;]|\s|(?=《))\s*(?P<name>.+)",
    re.IGNORECASE,
)
_TIMES_LAST = re.compile(
    r"(?P<name>.+?)(?:[×✕✖*]\ufe0f?|(?<![a-z])x|(?<![\d-])(?=\d+ ?枚))\s?(?P<count>\d+) ?枚?\)?",
    re.IGNORECASE,
)
_COUNT_LAST = re.compile(
    r"(?P<name>.+?)(?:\s*(?:[:,;]|\.{3,6})\s*|\s+|(?<=[^\x00-\x7f])|(?<=\)))"
    r"\(?(?P<count>\d{1,3}|\d{6,})\)? ?[枚x]?"
)
_COUNT_JOINED = re.compile(r"(?P<count>\d{1,2})(?P<name>[A-Z]*[^\x00-\x7f].*)")
_COUNT_AFTER_RARITY = re.compile(r"(?P<name>[^\x00-\x7f].*\(\w+\))\s+(?P<count>\d{1,2})")
"""The number in `Forest (M21) 20` is a printing's, but no Japanese blog gives those."""
_BULLET = re.compile(r"^(?:[-*+>]\s+|[・•●○■□◆◇]\s*|\d{1,3}[.)]\s+(?=.*[×x] ?\d+枚?$|\d))")
_SPACES = re.compile(r"\s{2,}")
"""A run of spaces, which would make the other patterns slow if it were long."""
_COMMENT = re.compile(r"\s+#.*|\s*[※←].*")
_COMMANDER_COMMENT = re.compile(r"# ?!commander\s*(?:$|[#!])", re.IGNORECASE)
_MARKDOWN = re.compile(r"\*\*(.+?)\*\*|\[\[(.+?)\]\]|\[([^\[\]]+)\]\(https?://\S*\)")
_BETWEEN_CARDS = re.compile(r"(?<=[\d枚])\s*[、・,/\s]\s*(?=[^\x00-\x7f])")
_PADDING = re.compile(r"(?<=\w-)0+(?=\d)")
_MARKS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in [
        r"^\[(?P<tag>[^\[\]]*)\]\s*",
        r"\s*\[(?P<tag>[^\[\]]*[^\W\d][^\[\]]*)\]$",
        r"\s*\*(?P<tag>[a-z:-]+)\*$",
        r"\s*\^[^^]*\^$",
        r"\s*<[^<>]*>$",
        r"\s*\((?:f|fe|foil|etched)\)$",
        r"\s*\((?P<tag>token|commander|mayor|統率者|市長|トークン)\)$",
        r"\s*\((?!x\d+\))(?P<set>(?=\d*[a-z])[a-z0-9_]{2,8})(?::\w+)?\)(?:\s+[\w★†-]+)?$",
        r"\+?\|(?P<set>\w*)(?:\|[^|]*)*$",
        r"(?P<token>(?: creature)? tokens?|・?トークン)$",
        r"\s+\(?(?P<size>\d+/\d+)\)?$",
        r"^(?P<size>\d+/\d+)\s+(?:(?:white|blue|black|red|green|colorless|and)\s+)*",
    ]
]
_ART_NUMBER = re.compile(r"\s*\(\d{1,4}\)$")
"""After a count, the number in `7 Plains (331)` can only be a printing's."""


def read_card_line(text: str, is_card: IsCard) -> tuple[Entry, bool]:
    """Returns the first reading that names a card, else the likeliest, and if it has a count."""
    readings = []
    plain = _MARKDOWN.sub(r"\1\2\3", without_comment(text))
    for count, rest in _counts(_BULLET.sub("", plain)):
        entry = read_name(rest, is_card)
        entry.count = 1 if count is None else count
        readings.append((entry, count is not None))
        if is_card(entry.name):
            break
    else:
        readings = readings[:1]
    if _COMMANDER_COMMENT.search(text):
        readings[-1][0].section = "leader"
    return readings[-1]


def read_run_of_cards(text: str, is_card: IsCard) -> list[Entry]:
    """Reads cards that a Japanese blog runs together: `ストーム×4、親鸞2`. Else gives none."""
    pieces = _BETWEEN_CARDS.split(without_comment(text))
    if len(pieces) < 2:
        return []
    readings = [read_card_line(piece, is_card) for piece in pieces]
    all_read = all(counted and is_card(entry.name) for entry, counted in readings)
    return [entry for entry, _counted in readings] if all_read else []


def without_comment(text: str) -> str:
    return _COMMENT.sub("", _SPACES.sub(lambda run: "\t" if "\t" in run[0] else " ", text))


def _counts(text: str) -> Iterator[tuple[int | None, str]]:
    yield from _cells(text)
    if first := _COUNT_FIRST.fullmatch(text):
        yield int(first["count"]), first["name"]
        yield int(first["count"]), _ART_NUMBER.sub("", first["name"])
    if times := _TIMES_LAST.fullmatch(text):
        yield int(times["count"]), times["name"].rstrip(" (")
    if marked := _COUNT_AFTER_RARITY.fullmatch(text):
        yield int(marked["count"]), marked["name"]
    yield None, text
    for pattern in (_COUNT_LAST, _COUNT_JOINED):
        if match := pattern.fullmatch(text):
            yield int(match["count"]), match["name"]


def _cells(text: str) -> Iterator[tuple[int, str]]:
    """Yields the count and the name of a spreadsheet's row, where the sheet has no header."""
    for delimiter in "\t;,":
        if delimiter not in text:
            continue
        row = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))
        cells = [cell.strip() for cell in row if cell.strip()]
        counts = [cell for cell in cells if re.fullmatch(r"\d{1,4}(\.0)?", cell)]
        if len(counts) == 1 and len(cells) > 1:
            cells.remove(counts[0])
            if len(cells) > 1 and section_named(cells[-1]):
                cells[-2:] = [f"{cells[-2]} [{cells[-1]}]"]
            yield int(float(counts[0])), (", " if delimiter == "," else " ").join(cells)


def read_name(text: str, is_card: IsCard) -> Entry:
    """Takes marks off one at a time, since a few real names end in what looks like one."""
    entry = Entry(1, text.strip())
    while not is_card(entry.name) or entry.name.endswith(("]", "*", "》")):
        if bracketed := re.fullmatch(r"《([^《》]+)》", entry.name):
            entry.name = bracketed[1]
            continue
        mark = next(filter(None, (pattern.search(entry.name) for pattern in _MARKS)), None)
        rest = mark and (entry.name[: mark.start()] + entry.name[mark.end() :])
        if not mark or not rest:
            entry.name = _as_known(entry.name, is_card)
            break
        entry.name = rest
        _apply_mark(mark.groupdict(""), entry)
    return entry


def _apply_mark(mark: dict[str, str], entry: Entry) -> None:
    tag = mark.get("tag", "").strip()
    if mark.get("set"):
        entry.printing = replace(entry.printing, set_code=mark["set"].lower())
    elif mark.get("token") or mark.get("size"):
        size = mark.get("size", entry.printing.size)
        entry.printing = replace(entry.printing, token=True, size=size)
    elif token := re.fullmatch(r"(?:token|トークン)(?: (\S+/\S+))?", tag.lower()):
        entry.printing = replace(entry.printing, token=True, size=token[1] or entry.printing.size)
    elif section := section_of_category(tag):
        entry.section = section
    elif printing := re.fullmatch(r"(\w+)[:#]\S+|([A-Z0-9]{3,5})", tag):
        entry.printing = replace(entry.printing, set_code=(printing[1] or printing[2]).lower())


def _as_known(name: str, is_card: IsCard) -> str:
    """Returns the known spelling of a name. Japanese sites write 和名/Name, and R-001 for R-1."""
    if is_card(name):
        return name
    if is_card(unpadded := without_padding(name)):
        return unpadded
    both = re.fullmatch(r"([^/]*[\u3000-\u9fff].*?)/([^\u3000-\u9fff]+)", name)
    if not both:
        return name
    return both[1] if is_card(both[1]) and not is_card(both[2]) else both[2].strip()


def without_padding(text: str) -> str:
    return _PADDING.sub("", text)
