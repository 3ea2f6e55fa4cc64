"""A list may name a set after a card, as in 高杉晋作（第3弾）. Ids begin with the set code."""

import re
import unicodedata

_BOOSTERS = ["1", "2", "3", "4", "2nd1", "2nd2"]
_STARTERS = ["R", "B", "G", "Y", "P"]
_NUMERALS = str.maketrans("一二三四五六七八九", "123456789")
_WITH_SET = re.compile(
    r"(.+?)\s*[(\[【](?:(?:ブースター)?\s*第?([1-9一二三四五六七八九])弾|スターター)[)\]】]"
)


def split_set(text: str) -> tuple[str, tuple[str, ...]] | None:
    """Returns the name and the beginnings that its id may have, or None if no set is named."""
    found = _WITH_SET.fullmatch(unicodedata.normalize("NFKC", text))
    if not found:
        return None
    number = int(found[2].translate(_NUMERALS)) if found[2] else 0
    sets = _BOOSTERS[number - 1 : number] if number else _STARTERS
    return found[1], tuple(f"{code}-" for code in sets)


def set_names(card_id: str) -> list[str]:
    """Returns the names of the set with whose code an id begins."""
    code = card_id.partition("-")[0]
    if code in _BOOSTERS:
        return [code, f"第{_BOOSTERS.index(code) + 1}弾"]
    return [code, "starter", "スターター"] if code in _STARTERS else []
