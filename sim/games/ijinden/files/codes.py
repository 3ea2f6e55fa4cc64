"""This module reads and writes the deck codes of sweetpotato's Ijinden deck builder."""

import re
import string
from collections import Counter
from collections.abc import Iterable, Mapping

from sim.engine.errors import InputError
from sim.formats.decklist import DeckList, Entry, Section
from sim.formats.text import located
from sim.messages import _, sentences

_DIGITS = string.ascii_uppercase + string.ascii_lowercase + string.digits + "-_"
_VERSIONS = {"B": (2, 10), "C": (3, 12)}
"""Each version, by its first letter: an entry's digits, and the bits of its card number."""

_URL = re.compile(r"\S*(?:#|%23)/deck/([^\s/?#]*)/?(?:\?\S*)?")
_CODE = re.compile(r"[BC][A-Za-z0-9_-]*AA[A-Za-z0-9_-]*")


def find_code(text: str) -> str | None:
    """Returns the deck code, if the text is nothing but a code or the builder's address for one."""
    if len(text) > 20_000:
        return None
    if url := _URL.fullmatch(text.strip()):
        return url[1]
    return text.strip() if _CODE.fullmatch(text.strip()) else None


def read_code(code: str, ids: Mapping[int, str], source: str) -> DeckList:
    """Reads a deck code. `ids` has each card's id by its number."""
    again = _("Copy the whole code from the deck builder again.")
    if code[:1] not in _VERSIONS or code.strip(_DIGITS):
        cause = _("a deck code is B or C, then letters, digits, - and _.")
        raise InputError(located(source, sentences(cause, again)))
    width, bits = _VERSIONS[code[0]]
    values = [
        sum(_DIGITS.index(digit) << 6 * power for power, digit in enumerate(code[at : at + width]))
        for at in range(1, len(code), width)
    ]
    if (len(code) - 1) % width or values.count(0) != 1:
        cause = _("the deck code is cut short or mistyped.")
        raise InputError(located(source, sentences(cause, again)))
    deck = DeckList(source)
    section: Section = "main"
    for value in values:
        extra_copies, number = divmod(value, 1 << bits)
        if value == 0:
            section = "side"
        elif number in ids:
            deck.entries.append(Entry(extra_copies + 1, ids[number], section=section))
        else:
            cause = _(
                "no known card has number {number} in deck codes. "
                "Define it in a --cards file, with `number = {number}`.",
                number=number,
            )
            deck.reject(None, cause)
    return deck


def write_code(main: Iterable[int], side: Iterable[int]) -> str | None:
    """Makes a code from the number of each copy, or None if no version can hold the deck."""
    entries = [*sorted(Counter(main).items()), (0, 1), *sorted(Counter(side).items())]
    for letter, (width, bits) in _VERSIONS.items():
        values = [number + ((copies - 1) << bits) for number, copies in entries]
        if max(values) < 64**width and all(0 <= number < 1 << bits for number, _copies in entries):
            digits = (value >> 6 * power & 63 for value in values for power in range(width))
            return letter + "".join(_DIGITS[digit] for digit in digits)
    return None
