"""A rewording puts the grammar's own words for others that can only mean the same.

A table has a row for each: a regular expression, ` => ` and what stands for it. Its rows apply in
order, to whole words of either case, and only to a line that cannot be read as it was typed.
"""

import re
from functools import cached_property

from rapidfuzz.distance import Indel

_EDGE = r"(?:(?<!\w)|(?!\w))"
_SHORTHANDS = {
    "<start>": r"(?:^|(?<=[.:] ))[(\[【]?",
    "<clause>": r"(?:^|(?<=[,:.] )|(?<=and ))",
    "<stat>": r"(power|toughness|reach|level)",
    "<colon>": r"(?:[)\]】]? ?(?:[:,—–→]|-+>?(?!\w))|[)\]】])",
    "<end>": r"(?=[.,;]|$)",
    "<words>": r"([^,.;:]+?)",
    "<label>": r"(?= ?[-—–:)\]])",
    "<title>": r"(?-i:[A-Z][a-z]+(?: [A-Z][a-z]+){0,2}) [—–-] ",
}
"""These stand in a pattern for the start of a sentence or a clause, a card's number, the end of a
heading or a clause, words within a clause, the end of a label, and an ability's fancy name."""
_LOOSE_SPACE = re.compile(
    r" +(?=[ ,.:;)}]|'s\b)|(?<=[(\n]) +|(?<=\+) (?=\d)|(?<= -) (?=\d+00)|\{\}"
)
"""What a row leaves over: the space after its words, or braces around a group that was missing."""
_SIGNS = str.maketrans("’‘“”−＋：，（）\t\u3000\xa0", "''\"\"-+:,()   ")
_HIDDEN = "\ue000"


class Rewordings:
    def __init__(self, *tables: str) -> None:
        self._tables = tables

    @cached_property
    def _rows(self) -> list[tuple[re.Pattern[str], str]]:
        table = re.sub(r"<\w+>", lambda m: _SHORTHANDS.get(m[0], m[0]), "".join(self._tables))
        rows = (row.partition(" =>") for row in table.splitlines() if row)
        return [
            (re.compile(f"{_EDGE}(?:{pattern}){_EDGE}", re.IGNORECASE | re.MULTILINE), f"{words} ")
            for pattern, _arrow, words in rows
        ]

    def applied(self, line: str, name: str) -> str:
        """The card's `name`, and a name in quotes, stay as they are."""
        text = line.translate(_SIGNS)
        names = re.compile(rf'(?<!\w){re.escape(name)}(?!\w)|"\w+(?: [A-Z]\w*)*"')
        kept = iter(names.findall(text))
        text = names.sub(_HIDDEN, text.replace(_HIDDEN, "?"))
        count = text.count(_HIDDEN)
        for pattern, words in self._rows:
            text = _LOOSE_SPACE.sub("", pattern.sub(words, text)).strip()
        if text.count(_HIDDEN) != count:
            return line
        text = re.sub(r"(?m)(?:^|(?<=\. ))[a-z]", lambda first: first[0].upper(), text)
        return re.sub(_HIDDEN, lambda _mark: next(kept), text) or line


def place_before_rewording(typed: str, reworded: str, at: int) -> int:
    """Returns where in the typed line the character stood that is `at` in the reworded."""
    for change in Indel.opcodes(reworded.lower(), typed.lower()):
        if change.src_start <= at < change.src_end:
            return change.dest_start + (at - change.src_start) * (change.tag == "equal")
    return len(typed)
