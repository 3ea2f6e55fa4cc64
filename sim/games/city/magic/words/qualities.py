"""What a permanent can have or gain: sizes, types, protection and evasion."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.engine.abilities import Grant
from sim.engine.cards import Card
from sim.engine.judge import Judge
from sim.engine.nodes import Amount, Modifier, Selection, Selector
from sim.engine.scopes import Frame, Scope
from sim.engine.state import State
from sim.engine.terms import ADJUSTING, DEFINING, KEYWORDS, POWER, SETTING, TOUGHNESS, TYPES
from sim.engine.vocabulary import Vocabulary
from sim.engine.words.amounts import Constant
from sim.engine.words.effects import Gain
from sim.engine.words.modifiers import AddBits, ChangeNumber
from sim.engine.words.selections import OnCards
from sim.games.city.magic.cards import Restriction
from sim.games.city.magic.judge import magic_judge
from sim.games.city.magic.state import magic
from sim.games.city.magic.terms import CHOOSY, EVASIVE, PROTECTED

WORDS: Final = Vocabulary()


def sized(layer: int, power: Amount, toughness: Amount) -> list[Modifier]:
    modifiers: list[Modifier] = []
    for stat, amount in ((POWER, power), (TOUGHNESS, toughness)):
        if not (layer == ADJUSTING and isinstance(amount, Constant) and amount.number == 0):
            modifier = ChangeNumber(layer, False, stat, amount)
            modifier.parts = (amount,)
            modifiers.append(modifier)
    return modifiers


def _defined(amount: Amount) -> list[Modifier]:
    return sized(DEFINING, amount, amount)


WORDS.add("quality", "{change}/{change}", sized, ADJUSTING)
WORDS.add("quality", "base size {count}/{count}", sized, SETTING)
WORDS.add("quality", "size equal to {amount}", _defined)
WORDS.add("modifier", "{stat} equal to {amount}", ChangeNumber, DEFINING, False)
WORDS.add("modifier", "type {card_type}", AddBits, TYPES)


def _restricted(keyword: int, cards: Selector) -> list[Modifier]:
    grant = Grant(Restriction(keyword, cards))
    grant.parts = (cards,)
    return [AddBits(KEYWORDS, keyword), grant]


WORDS.add("quality", "protection from {group}", _restricted, PROTECTED)
WORDS.alias("quality", "protection from {color}", "protection from {0} cards")
WORDS.add("quality", "cannot be blocked by {group}", _restricted, EVASIVE)
WORDS.add("quality", "can block only {group}", _restricted, CHOOSY)
WORDS.alias("quality", "fear", "cannot be blocked by non-artifact non-black creatures")
WORDS.alias("ability", "{selector} cannot attack", "{0} has cannot attack")
WORDS.alias("ability", "{selector} cannot block", "{0} has cannot block")
WORDS.alias(
    "ability", "{selector} cannot attack or block", "{0} has cannot attack and cannot block"
)


@final
class Boost(OnCards):
    """`Gain`, judged as a whole: +3/+3 wins a fight that neither half would."""

    def __init__(self, selection: Selection, modifiers: list[Modifier], until: i64) -> None:
        super().__init__(selection)
        self.gain = Gain(selection, modifiers, until)
        self.modifiers = modifiers
        self.until = until

    def apply(self, state: State, frame: Frame, cards: list[Card]) -> None:
        self.gain.apply(state, frame, cards)
        if state.narrating and cards:
            state.say(f"now: {magic(state).roll_call(cards, False)}")

    def worth_on(self, judge: Judge, scope: Scope, card: Card) -> i64:
        power: i64 = 0
        toughness: i64 = 0
        keywords: i64 = 0
        rest: i64 = 0
        for modifier in self.modifiers:
            is_size = modifier.stat == POWER or modifier.stat == TOUGHNESS
            if is_size and isinstance(modifier, ChangeNumber):
                change = modifier.amount.value(judge.state, scope)
                if modifier.layer != ADJUSTING:
                    change -= card.definition.stats[modifier.stat]
                if modifier.stat == POWER:
                    power += change
                else:
                    toughness += change
            elif modifier.plain_keywords():
                keywords |= modifier.plain_keywords()
            else:
                rest += judge.modifier(card, modifier, self.until)
        gain = rest + magic_judge(judge).boost(card, power, toughness, keywords, self.until)
        return judge.favor(scope, card.controller) * gain


WORDS.add("effect", "{selection} gains|gain {qualities} {duration}", Boost)
