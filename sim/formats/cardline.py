"""One line of a list: its count, its name, and the marks that sites add around the name."""

import csv
import re
from collections.abc import Iterator
from dataclasses import replace

from sim.formats.decklist import Entry, IsCard
from sim.formats.headings import section_named

_COUNT_FIRST = re.compile(
    r"[x×]?(?P<count>\d{1,9})(?:\.0)?"
    r"(?: ?[x*](?=[\s《])| ?[×枚]|\s*[:,;]|\s|(?=《))\s*(?P<name>.+)",
    re.IGNORECASE,
)
_TIMES_LAST = re.compile(
    r"(?P<name>.+?)(?:[×✕*]|(?<![a-z])x|(?<![\d-])(?=\d+ ?枚))\s?(?P<count>\d{1,9}) ?枚?",
    re.IGNORECASE,
)
_COUNT_LAST = re.compile(r"(?P<name>.+?)(?:\s*[:,;]\s*|\s+|(?<=》))\(?(?P<count>\d{1,3})\)? ?枚?")
_BULLET = re.compile(r"^(?:[-*+]\s+|[・•●○■□◆◇]\s*)")
_COMMENT = re.compile(r"\s+#.*")
_MARKS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in [
        r"^\[(?P<tags>[^\[\]]*)\]\s*",
        r"\s*\[(?P<tags>[^\[\]]*[^\W\d][^\[\]]*)\]$",
        r"\s*\*(?P<tags>[a-z-]+)\*$",
        r"\s*\^[^^]*\^$",
        r"\s*<[^<>]*>$",
        r"\s*\((?P<tags>token|commander|mayor|統率者|市長)\)$",
        r"\s*\((?!x\d+\))(?P<set>(?=\d*[a-z])[a-z0-9_]{2,8})\)(?:\s+[\w★†-]+)?$",
        r"\+?\|(?P<set>\w*)(?:\|[^|]*)*$",
    ]
]


def read_card_line(text: str, is_card: IsCard) -> tuple[Entry, bool]:
    """The first reading that names a card, else the likeliest. Also whether it gave a count."""
    readings = []
    for count, rest in _counts(_BULLET.sub("", text)):
        entry = read_name(rest, is_card)
        entry.count = 1 if count is None else count
        readings.append((entry, count is not None))
        if is_card(entry.name):
            break
    else:
        readings = readings[:1]
    if "#!commander" in text.lower():
        readings[-1][0].section = "leader"
    return readings[-1]


def without_comment(text: str) -> str:
    return _COMMENT.sub("", text)


def _counts(text: str) -> Iterator[tuple[int | None, str]]:
    text = without_comment(text)
    yield from _cells(text)
    for pattern in (_COUNT_FIRST, _TIMES_LAST):
        if match := pattern.fullmatch(text):
            yield int(match["count"]), match["name"]
    yield None, text
    if match := _COUNT_LAST.fullmatch(text):
        yield int(match["count"]), match["name"]


def _cells(text: str) -> Iterator[tuple[int, str]]:
    """A spreadsheet's row, where the sheet has no header."""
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
        mark = next(filter(None, (pattern.search(entry.name) for pattern in _MARKS)), None)
        rest = mark and (entry.name[: mark.start()] + entry.name[mark.end() :])
        if not mark or not rest:
            entry.name = _one_language(entry.name, is_card)
            break
        entry.name = rest
        if set_code := mark.groupdict().get("set"):
            entry.printing = replace(entry.printing, set_code=set_code.lower())
        for tag in (mark.groupdict().get("tags") or "").split(","):
            _apply_tag(tag.strip().lower(), entry)
    return entry


def _apply_tag(tag: str, entry: Entry) -> None:
    if token := re.fullmatch(r"token(?: (\S+/\S+))?", tag):
        entry.printing = replace(entry.printing, token=True, size=token[1] or "")
    elif printing := re.fullmatch(r"(\w+)[:#]\S+", tag):
        entry.printing = replace(entry.printing, set_code=printing[1])
    elif (section := section_named(tag.partition("{")[0])) in ("leader", "side"):
        entry.section = section
    elif "{nodeck}" in tag or tag.startswith("maybeboard"):
        entry.section = "outside"


def _one_language(name: str, is_card: IsCard) -> str:
    """Japanese sites write 《和名/Name》."""
    if bracketed := re.fullmatch(r"《([^《》]+)》", name):
        name = bracketed[1]
    both = re.fullmatch(r"([^/]*[\u3000-\u9fff].*?)/([^\u3000-\u9fff]+)", name)
    if not both or is_card(name):
        return name
    return both[1] if is_card(both[1]) and not is_card(both[2]) else both[2].strip()
