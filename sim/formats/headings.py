"""The words with which deck lists head their parts."""

import re
from typing import Literal, NamedTuple

from sim.formats.decklist import Section
from sim.formats.names import fold, loosen

Meaning = Section | Literal["group", "total", "about"]
"""A `group`, such as Lands, is a part of whichever section it stands in."""

_WORDS: dict[Meaning, str] = {
    "leader": """mayor commander commanders cmdr commandzone 市長 統率者 統率 ジェネラル
        commandant comandante kommandeur 指挥官 指揮官 커맨더""",
    "main": """deck main maindeck mainboard decklist library デッキ メイン メインデッキ メインボード
        デッキリスト mazo mazzo baralho 套牌 덱 колода""",
    "side": """sideboard side sidedeck sb サイド サイドボード サイドデッキ
        réserve reserva banquillo 备牌 備牌 사이드보드 сайдборд""",
    "outside": """maybeboard maybe considering outside wishlist companion attractions stickers
        planes schemes avatar conspiracy dungeon contraptions displaycommander 相棒 候補 検討中""",
    "group": """land lands nonlands basiclands creature creatures spell spells otherspells other
        instant instants sorcery sorceries instantsandsorceries instantsandsorc artifact artifacts
        enchantment enchantments planeswalker planeswalkers battle battles token tokens
        土地 クリーチャー 呪文 スペル その他 インスタント ソーサリー アーティファクト
        エンチャント プレインズウォーカー バトル トークン
        ijin haikei mahou maryoku イジン ハイケイ マホウ マリョク""",
    "total": "total totalcards cards sum 合計 計 総数",
    "about": "about metadata",
}
_MEANINGS = {loosen(word): meaning for meaning, words in _WORDS.items() for word in words.split()}


class Heading(NamedTuple):
    meaning: Meaning
    total: int | None


def read_heading(text: str) -> Heading | None:
    """`Sideboard`, `[Main]`, `Creatures (24)`, `24 Lands`, `・土地`, `メインデッキ 40枚`."""
    if len(text) > 60:
        return None
    parts = re.split(r"(\d{1,5})(?: ?(?:枚|cards?))?", fold(text))
    meaning = _MEANINGS.get(loosen("".join(parts[::2])))
    if meaning is None or len(parts) > 3:
        return None
    return Heading(meaning, int(parts[1]) if len(parts) > 1 else None)


def section_named(text: str) -> Section | None:
    """For a cell or a tag that puts one card in a section."""
    heading = read_heading(text)
    if heading is None or heading.total is not None:
        return None
    match heading.meaning:
        case "group" | "total" | "about":
            return None
        case section:
            return section
