"""Card names as people type them."""

import re
import unicodedata
from collections.abc import Iterable

from sim.engine.spec import CardSpec

_LOOKALIKES = str.maketrans(
    dict.fromkeys("‐‑‒–—―−", "-") | dict.fromkeys("‘’ʼ`´", "'") | dict.fromkeys("“”", '"')
)
_SLASHES = re.compile(r" ?/+ ?")
_ID_DASH = re.compile(r"(?<=[a-z0-9])ー(?=[0-9])")
_HIRAGANA_TO_KATAKANA = {code: code + 0x60 for code in range(0x3041, 0x3097)}
_NOT_A_LETTER = re.compile(r"[\W_]+")


def fold(name: str) -> str:
    """Sets aside letter case, width, spacing, and the style of quotes, dashes and slashes."""
    name = unicodedata.normalize("NFKC", name.translate(_LOOKALIKES)).casefold()
    return _ID_DASH.sub("-", _SLASHES.sub("/", " ".join(name.split())))


def loosen(name: str) -> str:
    """Also sets aside punctuation, accents and the kind of kana. This merges a few real cards."""
    name = fold(name)
    if not name.isascii():
        name = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", name))
        name = unicodedata.normalize("NFC", name).replace("æ", "ae")
        name = name.translate(_HIRAGANA_TO_KATAKANA)
    # Between digits a dash tells two ids apart: 1-11 and 11-1.
    return _NOT_A_LETTER.sub("", re.sub(r"(?<=\d)-(?=\d)", "ー", name))


def spellings(card: CardSpec) -> list[str]:
    """A card of two parts also goes by its front."""
    names = [card.id, card.name, *card.aliases]
    return list(dict.fromkeys([*names, *(name.split(" // ")[0] for name in names)]))


class NameIndex:
    """From a name to the ids of the cards that go by it."""

    def __init__(self, cards: Iterable[CardSpec]) -> None:
        self._ids: dict[str, list[str]] = {}
        self._exact: dict[str, list[str]] = {}
        self._loose: dict[str, list[str]] = {}
        for card in cards:
            self._ids.setdefault(fold(card.id), []).append(card.id)
            for key in {fold(name) for name in spellings(card)}:
                self._exact.setdefault(key, []).append(card.id)
            for key in {loosen(name) for name in spellings(card)} - {""}:
                self._loose.setdefault(key, []).append(card.id)

    def exact(self, name: str) -> list[str]:
        key = fold(name)
        return self._ids.get(key) or self._exact.get(key, [])

    def loose(self, name: str) -> list[str]:
        return self._loose.get(loosen(name), [])
