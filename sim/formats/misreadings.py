"""This module tells why a line names no card, where the cause is not the spelling of a name."""

import csv
import re

from sim.formats.cardline import read_name, without_padding
from sim.formats.dates import date_complaint
from sim.formats.decklist import IsCard, bad_count
from sim.formats.pool import CardPool
from sim.formats.text import quoted
from sim.messages import Message, _

_MISSPELLING_SCORE = 85

_ODD_COUNT = re.compile(r"(?P<count>[-+−]?[\d.,]+(?:[e/~〜-]\+?[\d.]+)?)x?\s+(?P<name>.+)", re.I)
_NAME_AND_ID = re.compile(r"(?P<name>.+?) ?\((?P<id>\w+-\d+)\)")


def is_misspelt(text: str, pool: CardPool) -> bool:
    """Returns whether a line that is no card was surely meant as one."""
    return bool(
        date_complaint(text, ())
        or other_cause(text, pool.is_card)
        or pool.near(text, _MISSPELLING_SCORE)
    )


def other_cause(text: str, is_card: IsCard) -> Message | None:
    if (odd := _ODD_COUNT.fullmatch(text)) and not odd["count"].isdigit():
        name = read_name(odd["name"], is_card).name
        if is_card(name) and not is_card(odd["count"]):
            return bad_count(name, odd["count"])
    both = _NAME_AND_ID.fullmatch(without_padding(text))
    if both and is_card(both["name"]) and is_card(both["id"]):
        return disagreement(both["id"], both["name"])
    cells = next(csv.reader(text.splitlines(), skipinitialspace=True), [])
    if len(cells) > 3 and any(map(is_card, cells)):
        return _(
            "{text} is a row of several columns. Put a header above the rows, "
            "with Count and Name over those two columns.",
            text=quoted(text),
        )
    return None


def disagreement(card_id: str, name: str) -> Message:
    return _("{id} is not {name}. Correct one of them.", id=card_id, name=quoted(name))
