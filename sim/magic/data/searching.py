"""A search finds a Magic card by these names of its colours, types and keywords."""

import re
from collections.abc import Collection, Iterable

from sim.formats.search import Facets

_COLORS = {"W": "white", "U": "blue", "B": "black", "R": "red", "G": "green"}
_JAPANESE_TYPES = {
    "artifact": "アーティファクト", "enchantment": "エンチャント", "instant": "インスタント",
    "sorcery": "ソーサリー", "planeswalker": "プレインズウォーカー", "legendary": "伝説",
}  # fmt: skip
JAPANESE_KEYWORDS = {
    "flying": "飛行",
    "haste": "速攻",
    "trample": "トランプル",
    "vigilance": "警戒",
    "reach": "到達",
    "first strike": "先制攻撃",
    ("double strike"): "二段攻撃",
    "deathtouch": "接死",
    "menace": "威迫",
    "defender": "防衛",
    "flash": "瞬速",
    "hexproof": "呪禁",
    "shroud": "被覆",
    "indestructible": "破壊不能",
    "protection": "プロテクション",
    "ward": "護法",
    "equip": "装備",
    "regenerate": "再生",
    "scry": "占術",
    "wither": "萎縮",
    "changeling": "多相",
    "lifelink": "絆魂",
}


def facets_of(type_line: str, colors: Iterable[str], cost: int, sets: Collection[str]) -> Facets:
    types = re.findall(r"\w[\w'-]*", type_line.lower())
    return Facets(
        colors=[name for letter in colors for name in (_COLORS[letter], letter)],
        types=[*types, *filter(None, map(_JAPANESE_TYPES.get, types))],
        cost=cost,
        level=None,
        sets=sets,
    )
