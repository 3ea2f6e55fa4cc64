"""This module knows the words with which deck lists head their parts."""

import re
from typing import Literal, NamedTuple

from sim.formats.decklist import Section
from sim.formats.names import fold, loosen

Meaning = Section | Literal["extra", "group", "tokens", "unknown", "total", "about"]
"""A `group`, such as Lands, is a part of a section, and so are `tokens`. An `extra`, such as
Companion, is outside the deck, and ends at a blank line. `unknown` is in the user's own words."""

_WORDS: dict[Meaning, str] = {
    "leader": """mayor commander commanders cmdr commandzone 市長 統率者 統率 ジェネラル
        commandant comandante kommandeur 指挥官 指揮官 커맨더""",
    "main": """deck main maindeck mainboard decklist library デッキ メイン メインデッキ メインボード
        デッキリスト デッキレシピ mazo mazzo baralho 套牌 덱 колода""",
    "side": """sideboard side sidedeck sb サイド サイドボード サイドデッキ
        réserve reserva banquillo 备牌 備牌 사이드보드 сайдборд""",
    "outside": """maybeboard maybe considering outside wishlist wishboard acquire acquireboard
        scratchpad cuts planes schemes displaycommander 候補 候補カード 採用候補 検討中 不採用""",
    "extra": """companion companions attractions stickers contraptions 相棒
        compagnon compañero compagno companheiro gefährte""",
    "group": """land lands nonlands basiclands creature creatures spell spells otherspells other
        instant instants sorcery sorceries instantsandsorceries instantsandsorc artifact artifacts
        enchantment enchantments planeswalker planeswalkers battle battles
        土地 クリーチャー 呪文 スペル その他 インスタント ソーサリー アーティファクト
        エンチャント プレインズウォーカー バトル オブジェ リチュアル
        ijin haikei mahou maryoku イジン ハイケイ マホウ マリョク""",
    "tokens": "token tokens tokensextras トークン",
    "total": "total totalcards cards sum 合計 計 総数",
    "about": "about metadata",
}
_MEANINGS = {loosen(word): meaning for meaning, words in _WORDS.items() for word in words.split()}
_FORGE_SECTIONS = ("[avatar]", "[conspiracy]", "[dungeon]")
"""Forge's sections. Without the brackets these are cards, or a user's categories."""
_ROLES = """anthem blink burn cardadvantage carddraw copy counters counterspells discard drain draw
    evasion finisher finishers interaction lifegain mana mill protection pump ramp recursion removal
    sacoutlet stax theft tutor tutors untap utility wincons wipes boardwipes"""
"""The categories that Archidekt suggests for a card's role, and others like them."""


class Heading(NamedTuple):
    meaning: Meaning
    total: int | None = None

    @property
    def section(self) -> Section | None:
        match self.meaning:
            case "main" | "side" | "leader" | "outside" as section:
                return section
            case _:
                return "outside" if self.meaning == "extra" else None


def read_heading(text: str) -> Heading | None:
    """Reads a heading: `Sideboard`, `[Main]`, `Creatures (24)`, `24 Lands`, `メインデッキ 40枚`."""
    if len(text) > 60:
        return None
    if fold(text) in _FORGE_SECTIONS:
        return Heading("outside")
    parts = re.split(r"(?:[計全x]|合計)?(\d{1,5})(?: ?(?:枚|cards?))?", fold(text))
    words = loosen("".join(parts[::2]))
    meaning = _MEANINGS.get(words) or _MEANINGS.get(re.sub("(cards|カード)$", "", words))
    if meaning is None and re.fullmatch(r"\W*(?:合?計 ?\d+ ?枚?|\d+ ?(?:枚|cards))\W*", fold(text)):
        meaning = "total"
    if meaning is None or len(parts) > 3:
        return None
    return Heading(meaning, int(parts[1]) if len(parts) > 1 else None)


def is_role(text: str) -> bool:
    """Returns whether the text says what cards are for. Some roles are also the names of cards."""
    return loosen(re.sub(r"\(\d+\)", "", text)) in _ROLES.split()


def section_named(text: str) -> Section | None:
    """Returns the section that a cell or a tag puts one card in, if any."""
    heading = read_heading(text)
    return heading.section if heading and heading.total is None else None


def section_of_category(categories: str) -> Section | None:
    """Reads Archidekt's `Ramp,Maybeboard{noDeck}`, of which only the first category counts."""
    first = categories.lower().partition(",")[0]
    name = first.partition("{")[0].strip()
    section = section_named(name)
    if section in ("leader", "side"):
        return section
    if "{nodeck}" in first or name == "maybeboard":
        return "outside"
    return "leader" if "{top}" in first else None
