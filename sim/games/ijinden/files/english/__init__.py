"""Ijinden's English adds guardians, mana, legacies and labels to that of the duels."""

from msgspec import structs

from sim.engine.spec import CardSpec
from sim.games.ijinden.files.english import abilities, cards
from sim.games.ijinden.files.english.examples import SENTENCES
from sim.games.ijinden.files.english.lacks import LACKS
from sim.games.ijinden.files.english.rewordings import REWORDINGS
from sim.games.ijinden.spec import IjindenCardSpec
from sim.notation.english import English
from sim.notation.english.rewordings import IN_DUELS
from sim.notation.everyday import EVERYDAY
from sim.notation.rewording import Rewordings
from sim.notation.translation import RuleSet


class IjindenEnglish(English):
    rules = RuleSet([*abilities.RULES, *cards.RULES])
    examples = SENTENCES
    unit = "Ijin"
    destroys_at_once = False
    rewordings = Rewordings(EVERYDAY, IN_DUELS, REWORDINGS)
    lacks = LACKS

    def is_spell(self, card: CardSpec) -> bool:
        assert isinstance(card, IjindenCardSpec)
        return card.type == "mahou"

    def bearer(self, card: CardSpec) -> CardSpec:
        return structs.replace(card, type="ijin")
