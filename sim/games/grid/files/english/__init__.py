"""The grid game's English adds squares, mana, spells and prices to that of the duels."""

from dataclasses import replace

from msgspec import structs

from sim.engine.spec import CardSpec
from sim.games.grid.files.english import board, effects, events, examples, keywords, playing
from sim.games.grid.spec import GridCardSpec
from sim.notation.english import English
from sim.notation.english.context import Group
from sim.notation.translation import RuleSet


class GridEnglish(English):
    rules = RuleSet([*board.RULES, *effects.RULES, *events.RULES, *keywords.RULES, *playing.RULES])
    examples = examples.SENTENCES

    def is_spell(self, card: CardSpec) -> bool:
        assert isinstance(card, GridCardSpec)
        return card.type in ("chant", "ritual") and not card.lasting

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
