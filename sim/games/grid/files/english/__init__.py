"""The grid game's English adds squares, mana, spells and prices to that of the duels."""

import re
from collections.abc import Sequence
from dataclasses import replace

from msgspec import structs

from sim.engine.spec import CardSpec
from sim.games.grid.files.english import (
    answers,
    board,
    effects,
    events,
    examples,
    keywords,
    playing,
    tokens,
)
from sim.games.grid.files.english.lacks import LACKS
from sim.games.grid.files.english.rewordings import REWORDINGS
from sim.games.grid.spec import GridCardSpec
from sim.notation.english import English
from sim.notation.english.context import Group
from sim.notation.english.rewordings import IN_DUELS
from sim.notation.everyday import EVERYDAY
from sim.notation.rewording import Rewordings
from sim.notation.translation import RuleSet

_STAYS = re.compile(
    r"(?i)(?:lasting|continuous)\.?$|(?:this )?(?:\w+ )?(?:stays|remains) (?:in|on) "
)


class GridEnglish(English):
    rules = RuleSet(
        rule
        for module in (answers, board, effects, events, keywords, playing, tokens)
        for rule in module.RULES
    )
    examples = examples.SENTENCES
    unit = "creature"
    rewordings = Rewordings(EVERYDAY, IN_DUELS, REWORDINGS)
    lacks = LACKS

    def is_spell(self, card: CardSpec) -> bool:
        assert isinstance(card, GridCardSpec)
        return card.type in ("chant", "ritual") and not card.lasting

    def paragraphs(self, card: CardSpec, lines: Sequence[str]) -> list[str]:
        """A line that makes a spell lasting comes first, since it changes what the others mean."""
        return sorted(super().paragraphs(card, lines), key=lambda line: not _STAYS.match(line))

    def instructed(self, card: CardSpec, effects: str) -> str | None:
        assert isinstance(card, GridCardSpec)
        return f"when this enters: {effects}" if card.lasting else super().instructed(card, effects)

    def bearer(self, card: CardSpec) -> CardSpec:
        return structs.replace(card, type="creature")

    def placed(self, group: Group, is_all: bool) -> Group:
        """One card behind another is the next, and all that are behind it are anywhere behind."""
        qualifiers = [
            board.in_front_or_behind(words, group.side, is_all) for words in group.qualifiers
        ]
        return replace(group, qualifiers=tuple(qualifiers))
