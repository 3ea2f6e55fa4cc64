"""Ijinden's English adds guardians, mana, legacies and labels to that of the duels."""

from msgspec import structs

from sim.engine.spec import CardSpec
from sim.games.ijinden.files.english import abilities, cards
from sim.games.ijinden.files.english.examples import SENTENCES
from sim.games.ijinden.spec import IjindenCardSpec
from sim.notation.english import English
from sim.notation.translation import RuleSet


class IjindenEnglish(English):
    rules = RuleSet([*abilities.RULES, *cards.RULES])
    examples = SENTENCES

    def is_spell(self, card: CardSpec) -> bool:
        assert isinstance(card, IjindenCardSpec)
        return card.type == "mahou"

    def bearer(self, card: CardSpec) -> CardSpec:
        return structs.replace(card, type="ijin")
