"""These words say what a card can have, as in `this has haste` or `own ijin have power +1000`."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.engine.abilities import Grant
from sim.engine.cards import Card
from sim.engine.judge import Judge
from sim.engine.nodes import Amount, Modifier
from sim.engine.review import Review
from sim.engine.scopes import AbilityInstance, Scope
from sim.engine.state import State
from sim.engine.terms import (
    ABILITIES_LOST,
    ADJUSTING,
    COLORS,
    FINISHING,
    KEYWORDS,
    SETTING,
    TAGS,
)
from sim.engine.vocabulary import Vocabulary
from sim.engine.words.amounts import Constant

WORDS: Final = Vocabulary()
WORDS.add("modifier", "({ability})", Grant)


def _listed(modifier: Modifier) -> list[Modifier]:
    return [modifier]


def _joined(lists: list[list[Modifier]]) -> list[Modifier]:
    return [modifier for modifiers in lists for modifier in modifiers]


# A `quality` is a list, so that one word of a game can change several characteristics.
WORDS.add("quality", "{modifier}", _listed)
WORDS.add("qualities", "{quality/and}", _joined)


@final
class ChangeNumber(Modifier):
    """This modifier adds to a number in the `ADJUSTING` layer, and replaces it in any other."""

    def __init__(self, layer: i64, is_ability: bool, stat: i64, amount: Amount) -> None:
        super().__init__(stat, layer, is_ability)
        self.amount = amount
        is_gain = isinstance(amount, Constant) and amount.number >= 0
        self.only_raises = is_gain and layer == ADJUSTING

    def apply(
        self, state: State, scope: Scope, instance: AbilityInstance, card: Card, value: i64
    ) -> i64:
        amount = self.amount.value(state, scope)
        return value + amount if self.layer == ADJUSTING else amount

    def fixed(self, state: State, scope: Scope) -> Modifier:
        if isinstance(self.amount, Constant):
            return self
        amount = Constant(self.amount.value(state, scope))
        return ChangeNumber(self.layer, self.is_ability, self.stat, amount)

    def rating(self, judge: Judge) -> i64:
        return judge.number(self.stat, self.amount.typical()) if self.layer == ADJUSTING else 0

    def review(self, review: Review) -> bool:
        return self.amount.review(review) or self.layer != ADJUSTING

    def is_steady(self) -> bool:
        return self.amount.is_steady()


CHANGE_STAT: Final = WORDS.add("modifier", "{stat} {change}", ChangeNumber, ADJUSTING, False)
WORDS.add("modifier", "{stat} set to {amount}", ChangeNumber, SETTING, False)


@final
class AddBits(Modifier):
    def __init__(self, stat: i64, bits: i64) -> None:
        super().__init__(stat, ADJUSTING, stat == KEYWORDS)
        self.bits = bits

    def apply(
        self, state: State, scope: Scope, instance: AbilityInstance, card: Card, value: i64
    ) -> i64:
        return value | self.bits

    def plain_keywords(self) -> i64:
        return self.bits if self.stat == KEYWORDS else 0

    def rating(self, judge: Judge) -> i64:
        return judge.bits(self.stat, self.bits)

    def changed_bits(self) -> i64:
        return self.bits

    def is_steady(self) -> bool:
        return True


WORDS.add("modifier", "{keyword}", AddBits, KEYWORDS)
ADD_COLOR: Final = WORDS.add("modifier", "color {color}", AddBits, COLORS)


@final
class RemoveBits(Modifier):
    """This modifier removes bits. In the `FINISHING` layer they cannot be gained later either."""

    def __init__(self, layer: i64, stat: i64, bits: i64) -> None:
        super().__init__(stat, layer)
        self.bits = bits

    def apply(
        self, state: State, scope: Scope, instance: AbilityInstance, card: Card, value: i64
    ) -> i64:
        return value & ~self.bits

    def rating(self, judge: Judge) -> i64:
        return -judge.bits(self.stat, self.bits) // 2

    def changed_bits(self) -> i64:
        return self.bits

    def is_steady(self) -> bool:
        return True


NO_COLOR: Final = WORDS.add("modifier", "no color|colors", RemoveBits, ADJUSTING, COLORS, -1)
WORDS.add("modifier", "no {keyword}", RemoveBits, ADJUSTING, KEYWORDS)
WORDS.add("modifier", "never {keyword}", RemoveBits, FINISHING, KEYWORDS)


@final
class AddTag(Modifier):
    def __init__(self, tag: str) -> None:
        super().__init__(TAGS)
        self.tags = frozenset([tag])

    def retag(self, state: State, scope: Scope, tags: frozenset[str]) -> frozenset[str]:
        return tags | self.tags

    def rating(self, judge: Judge) -> i64:
        return 5

    def is_steady(self) -> bool:
        return True


WORDS.add("modifier", "trait {quoted}", AddTag)


@final
class LoseAbilities(Modifier):
    """This modifier takes away a card's abilities, and with `for_good` its later ones too."""

    def __init__(self, for_good: bool) -> None:
        super().__init__(ABILITIES_LOST)
        self.for_good = for_good

    def apply(
        self, state: State, scope: Scope, instance: AbilityInstance, card: Card, value: i64
    ) -> i64:
        return max(value, state.clock + 1 if self.for_good else instance.timestamp)

    def rating(self, judge: Judge) -> i64:
        return -judge.recurring_ability()


NO_ABILITIES: Final = WORDS.add("modifier", "no abilities", LoseAbilities, False)
SKIPS_UNTAP: Final = WORDS.hook("effect", "{selection} skips|skip the next untap")
GAIN_CONTROL: Final = WORDS.hook("effect", "gain control of {selection}")
BORROW: Final = WORDS.hook("effect", "gain control of {selection} this turn")
