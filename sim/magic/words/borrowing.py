"""These words let one card use the abilities of others, or speak of the card that lends one."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.engine.abilities import Ability
from sim.engine.judge import Judge
from sim.engine.nodes import Modifier, Selector
from sim.engine.scopes import Scope
from sim.engine.state import State
from sim.engine.terms import ABILITIES, NOBODY
from sim.engine.vocabulary import Vocabulary
from sim.engine.words.references import OneCard, This
from sim.magic.rules.cards import Activated, ManaAbility, face
from sim.magic.rules.departures import attachments_of

WORDS: Final = Vocabulary()


@final
class Borrow(Modifier):
    """This modifier gives the activated abilities that are printed on some cards."""

    def __init__(self, lenders: Selector) -> None:
        super().__init__(ABILITIES, is_ability=True)
        self.lenders = lenders

    def granted(self, state: State, scope: Scope) -> list[Ability]:
        found: list[Ability] = []
        for card in self.lenders.collect(state, scope):
            for ability in face(card).abilities:
                if _is_activated(ability) and ability not in found:
                    found.append(ability)
        return found

    def rating(self, judge: Judge) -> i64:
        return judge.recurring_ability() // 2


def _is_activated(ability: Ability) -> bool:
    if isinstance(ability, Activated):
        return ability.adds_mana or not ability.skips_stack
    return isinstance(ability, ManaAbility)


WORDS.add("modifier", "the activated abilities of {selector}", Borrow)


@final
class _Attachment(OneCard):
    """This selector finds one attachment of the source, by its name."""

    def __init__(self, name: str) -> None:
        self.name = name

    def ref(self, state: State, scope: Scope) -> i64:
        for bearer in This().last_known(state, scope):
            for card in attachments_of(state, bearer):
                if card.definition.name == self.name:
                    return card.ref
        return NOBODY


WORDS.add("reference", "the attached {quoted}", _Attachment)
