"""This module recognises ids such as 1-21 after a spreadsheet has taken them for dates."""

import re
from collections.abc import Container
from datetime import date, timedelta

from sim.formats.names import fold
from sim.formats.text import quoted
from sim.messages import Message, _, one_of

_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_MONTH = rf"\b({'|'.join(_MONTHS)})(?:uary|ruary|ch|il|e|y|ust|tember|ober|ember)?\b"
_DATE = re.compile(
    r"(\d{1,4})(?:[-/. 年月]|, )(\d{1,4})(?:(?:[-/. 月]|, )(\d{1,4}))?[日月]?"
    r"(?:[ t]00?:00(?::00)?)?"
)
_DAY_ZERO = date(1899, 12, 30)


def date_complaint(text: str, ids: Container[str]) -> Message | None:
    """Returns what to tell the user, where the text is a date."""
    numbers = _numbers(fold(text))
    if not numbers:
        return None
    years = [number for number in numbers if number > 1900]
    rest = [number for number in numbers if number <= 1900]
    pairs = [(rest[0], rest[1]), (rest[1], rest[0])] if len(rest) > 1 else []
    if years and (len(rest) == 1 or 1 in rest):  # 1-48 becomes the first of January 1948
        pairs.insert(0, (max(rest, default=0), years[0] % 100))
    guesses = [f"{a}-{b}" for a, b in dict.fromkeys(pairs) if f"{a}-{b}" in ids]
    guess = _(" (perhaps {ids})", ids=one_of(guesses)) if guesses else ""
    return _(
        "{text} is a date: a spreadsheet has changed a card's id{guess}. "
        "Format that column as text, and type the id again.",
        text=quoted(text),
        guess=guess,
    )


def _numbers(text: str) -> list[int]:
    if re.fullmatch(r"[1-5][0-9]{4}", text):
        day = _DAY_ZERO + timedelta(int(text))
        return [day.year, day.month, day.day]
    if re.fullmatch(r"\d+[- ]\d+", text):
        return []
    match = _DATE.fullmatch(re.sub(_MONTH, lambda name: str(_MONTHS.index(name[1]) + 1), text))
    return [int(part) for part in match.groups() if part] if match else []
