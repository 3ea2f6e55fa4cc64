"""This module matches card names as people type them."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import SequenceMatcher
from functools import lru_cache

from sim.engine.spec import CardSpec

_NAMES_KEPT = 2**14
"""Every study indexes the bundled cards again, and this is more than they have spellings."""
_LOOKALIKES = str.maketrans(
    dict.fromkeys("‐‑‒–—―−", "-") | dict.fromkeys("‘’ʼ`´", "'") | dict.fromkeys("“”", '"')
)
_SLASHES = re.compile(r" ?/+ ?")
_ID_DASH = re.compile(r"(?<=[a-z0-9])ー(?=[0-9])")
_HIRAGANA_TO_KATAKANA = {code: code + 0x60 for code in range(0x3041, 0x3097)}
# What stands between two digits is kept: `R-1 2` is two copies of R-1, and is not R-12.
_PUNCTUATION = re.compile(r"(?<![\d\W_])[\W_]++|(?<=\d)[\W_]++(?!\d)")
_KANJI = re.compile("[\u4e00-\u9fff々]+")
_READING = re.compile("(?<=[\u4e00-\u9fff々])[（(][ぁ-ゖー]+[）)]|（[ぁ-ゖァ-ー]+）")
_HIRAGANA = re.compile("[ぁ-ゖ]{1,4}")


@lru_cache(maxsize=_NAMES_KEPT)
def fold(name: str) -> str:
    """Sets aside letter case, width, spacing, and the style of quotes, dashes and slashes."""
    name = unicodedata.normalize("NFKC", name.translate(_LOOKALIKES)).casefold()
    return _ID_DASH.sub("-", _SLASHES.sub("/", " ".join(name.split())))


@lru_cache(maxsize=_NAMES_KEPT)
def loosen(name: str) -> str:
    """Folds a name, and drops punctuation, accents and kinds of kana. A few real cards merge."""
    name = fold(name)
    if not name.isascii():
        name = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", name))
        name = unicodedata.normalize("NFC", name).replace("æ", "ae")
        name = name.translate(_HIRAGANA_TO_KATAKANA)
    return _PUNCTUATION.sub("", name)


def differs_only_in_kanji(one: str, other: str) -> bool:
    """Returns whether one name has kana where the other has a kanji: がなり(た|立)てる."""
    matcher = SequenceMatcher(None, fold(one), fold(other))
    changes = [
        sorted([fold(one)[a:b], fold(other)[c:d]])
        for change, a, b, c, d in matcher.get_opcodes()
        if change != "equal"
    ]
    return matcher.ratio() >= 0.8 and all(
        _HIRAGANA.fullmatch(kana) and _KANJI.fullmatch(kanji) for kana, kanji in changes
    )


def without_readings(name: str) -> str:
    """Removes the readings that card data gives after each kanji: 稲（いな）妻（ずま）."""
    return _READING.sub("", unicodedata.normalize("NFC", name))


def without_repeats(name: str) -> str:
    """Removes a repeated face, as in `Blood Crypt // Blood Crypt`."""
    parts = {fold(part): part.strip() for part in re.split("/+", name)}
    return " // ".join(parts.values()) if "/" in name else name


def goes_by(card: CardSpec, name: str) -> bool:
    return loosen(name) in map(loosen, spellings(card))


def spellings(card: CardSpec) -> list[str]:
    """Returns the card's id, name and aliases. A card of two parts also goes by its front."""
    names = [card.id, card.name, *card.aliases]
    return list(dict.fromkeys([*names, *(name.split(" // ")[0] for name in names)]))


class NameIndex:
    """This index leads from a name to the ids of the cards that go by it."""

    def __init__(self, cards: Iterable[CardSpec]) -> None:
        self.names: dict[str, str] = {}
        """Each spelling, by its loose form."""
        self._ids: dict[str, list[str]] = {}
        self._exact: dict[str, list[str]] = {}
        self._loose: dict[str, list[str]] = {}
        for card in cards:
            names = spellings(card)
            self.names |= {loosen(name): name for name in names}
            self._ids[fold(card.id)] = [card.id]
            for key in set(map(fold, names)):
                self._exact.setdefault(key, []).append(card.id)
            if card.id != card.name:
                names += [f"{card.id} {name}" for name in names[1:]] + [f"{card.name} {card.id}"]
            for key in set(map(loosen, names)) - {""}:
                self._loose.setdefault(key, []).append(card.id)

    def exact(self, name: str) -> list[str]:
        key = fold(name)
        return self._ids.get(key) or self._exact.get(key, [])

    def loose(self, name: str) -> list[str]:
        return self._loose.get(loosen(name), [])
