"""This module holds the ability parts that the rules of casting, faces, sagas and mana seek."""

from __future__ import annotations

from typing import Final, final
from zlib import crc32

from mypy_extensions import i64

from sim.engine.abilities import Ability, Triggered
from sim.engine.cards import Card, Definition
from sim.engine.events import announce, matters, new_event
from sim.engine.judge import Judge
from sim.engine.nodes import Amount, Condition, Effect, Modifier, Node, Trigger
from sim.engine.scopes import AbilityInstance, Event, Frame, Scope
from sim.engine.state import State
from sim.engine.terms import LEAVES, NOBODY
from sim.engine.words.references import This
from sim.magic.rules.costs import ManaCost
from sim.magic.terms import (
    ABILITY_COSTS,
    DOES_A_DEED,
    EXTRA_MANA,
    EXTRA_TRIGGERS,
    GETS_COUNTERS,
    LORE,
    PERMITS,
    RARE_RULES,
)


def code_of(name: str) -> i64:
    """Returns a number that stands for a name in an event, which holds only numbers."""
    return crc32(name.encode())


def note_deed(state: State, card: Card, code: i64) -> None:
    """Announces something that has no kind of event to itself, such as scrying."""
    if matters(state, card, 1 << DOES_A_DEED):
        event = new_event(state, DOES_A_DEED, card)
        event.manner = code
        announce(state, DOES_A_DEED, event)


@final
class Claim:
    """A claim is one effect that gives control of a permanent. The latest that stands decides."""

    def __init__(self, card: i64, scope: Scope, until: i64) -> None:
        self.card = card
        self.scope = scope.fork()  # a card reuses its own, which follows its controller
        self.until = until
        self.condition: Condition | None = None
        self.is_by_aura = False
        """Whether the source is an Aura, whose controller has the card while it is the host."""


@final
class Absence:
    """An absence is a phased-out permanent, which comes back in the untap step of `seat`."""

    def __init__(self, card: i64, host: i64, seat: i64) -> None:
        self.card = card
        self.host = host
        self.seat = seat


@final
class Price(Node):
    """This node is a list of costs, with the mana and {T} set apart from the rest."""

    def __init__(self, mana: ManaCost, taps: bool, costs: list[Effect]) -> None:
        self.mana = mana
        self.taps = taps
        self.costs = costs


# The flags of a permit.
THEN_EXILED: Final = 1
AT_ANY_TIME: Final = 2
OTHER_FACE: Final = 4
NO_LANDS: Final = 8
IN_PLACE_OF_MANA: Final = 16
FRONT_FACE: Final = 32
WITH_ANY_MANA: Final = 64


@final
class Permit(Modifier):
    """This modifier lets a card be played from where it lies, perhaps at another price."""

    def __init__(self, name: str, price: Price, permit_flags: i64) -> None:
        super().__init__(PERMITS)
        self.name = name
        self.price = price
        self.permit_flags = permit_flags

    def apply(
        self, state: State, scope: Scope, instance: AbilityInstance, card: Card, value: i64
    ) -> i64:
        return value

    def rating(self, judge: Judge) -> i64:
        return judge.recurring_ability()

    def counts_uses(self) -> bool:
        return True

    def is_steady(self) -> bool:
        return True


@final
class OptionalCost(Ability):
    """This ability is an optional additional cost, such as kicker."""

    def __init__(self, repeatable: bool, name: str, price: Price) -> None:
        super().__init__()
        self.repeatable = repeatable
        self.name = name
        self.price = price


def paid_name(name: str) -> str:
    return f"paid {name}"


@final
class Paid(Condition):
    """This condition holds if a named optional or alternative cost was paid for the spell."""

    def __init__(self, name: str) -> None:
        self.name = paid_name(name)

    def holds(self, state: State, scope: Scope) -> bool:
        return scope.lookup(self.name) is not None


@final
class AfterResolving(Ability):
    """This ability happens as a resolved instant or sorcery would go to the graveyard."""

    def __init__(self, effect: Effect) -> None:
        super().__init__()
        self.effect = effect


# How a second face is reached.
BACK: Final = 0  # by transforming
ALTERNATIVE: Final = 1  # by playing it in place of the front
ADVENTURE: Final = 2  # the same, and then the front may be played from exile


@final
class Face(Ability):
    """This ability describes a card's second face."""

    def __init__(self, layout: i64, definition: Definition, cost: ManaCost | None) -> None:
        super().__init__()
        self.layout = layout
        self.definition = definition
        self.cost = cost


@final
class OnOtherFace(Ability):
    def __init__(self, ability: Ability) -> None:
        super().__init__()
        self.ability = ability


@final
class Chapter(Trigger):
    def __init__(self, number: i64) -> None:
        super().__init__(1 << GETS_COUNTERS, This())
        self.number = number
        self.lore = code_of(LORE)

    def fires(self, state: State, scope: Scope, event: Event, card: Card) -> bool:
        count: i64 = card.counters.get(LORE, 0)
        return event.manner == self.lore and count - event.amount < self.number <= count


def chapter_of(ability: Ability) -> i64:
    """Returns the number of a Saga's chapter ability, or 0 for any other ability."""
    if isinstance(ability, Triggered) and isinstance(ability.trigger, Chapter):
        return ability.trigger.number
    return 0


@final
class Reflexive(Effect):
    """This effect triggers a reflexive ability, which has targets of its own (CR 603.12)."""

    def __init__(self, effect: Effect) -> None:
        self.ability = Triggered(Trigger(0, This()), effect)
        self.ability.text = effect.text

    def run(self, state: State, frame: Frame) -> None:
        frame.finish()
        state.waiting.append(AbilityInstance(self.ability, frame))

    def worth(self, judge: Judge, scope: Scope) -> i64:
        return self.ability.effect.worth(judge, scope)


class VariableColors(Node):
    """This node gives the kinds of mana that a source adds, where they depend on the position."""

    def kinds(self, state: State, scope: Scope) -> i64:
        raise NotImplementedError


@final
class Yield:
    """This is some mana that an ability adds, of the kinds in a mask.

    A mask of 0 stands for `variable_colors`, or else for the commander's colours.
    """

    def __init__(self, kinds: i64, amount: Amount) -> None:
        self.kinds = kinds
        self.amount = amount
        self.variable_colors: VariableColors | None = None
        self.mixed = False
        """Whether each mana may be of a different kind."""


@final
class ExtraMana(Modifier):
    """This modifier adds mana when a permanent is tapped for some.

    With no yields, it adds one more of the same kind.
    """

    def __init__(self, yields: list[Yield]) -> None:
        super().__init__(EXTRA_MANA)
        self.yields = yields

    def apply(
        self, state: State, scope: Scope, instance: AbilityInstance, card: Card, value: i64
    ) -> i64:
        return value

    def rating(self, judge: Judge) -> i64:
        return 2 * judge.recurring_ability()


@final
class ExtraTrigger(Modifier):
    """This modifier has a card's abilities trigger once more, on any event or on one kind."""

    def __init__(self, cause: Trigger | None = None) -> None:
        super().__init__(EXTRA_TRIGGERS)
        self.cause = cause

    def answers(self, state: State, scope: Scope, event: Event) -> bool:
        cause = self.cause
        if cause is None:
            return True
        subject = state.card(event.subject)
        kinds: i64 = 1 << event.kind
        if event.origin != NOBODY:  # a death also causes what sees the card arrive
            kinds |= 1 << (LEAVES + event.origin)
        return cause.kinds & kinds != 0 and cause.fires(state, scope, event, subject)

    def apply(
        self, state: State, scope: Scope, instance: AbilityInstance, card: Card, value: i64
    ) -> i64:
        return value

    def rating(self, judge: Judge) -> i64:
        return judge.recurring_ability() // 2


@final
class RareRule(Modifier):
    """This modifier is like a keyword, for a rule that too few cards have to be given one."""

    def __init__(self, bit: i64, worth: i64) -> None:
        super().__init__(RARE_RULES, is_ability=True)
        self.bit = bit
        self.worth = worth

    def apply(
        self, state: State, scope: Scope, instance: AbilityInstance, card: Card, value: i64
    ) -> i64:
        return value | self.bit

    def rating(self, judge: Judge) -> i64:
        return self.worth

    def is_steady(self) -> bool:
        return True


@final
class Repricing(Modifier):
    """This modifier changes the generic mana of a card's activated abilities, or of one kind."""

    def __init__(self, least: i64, kind: str | None, change: Amount) -> None:
        super().__init__(ABILITY_COSTS)
        self.least = least
        """The mana that the change must leave of the cost."""
        self.kind = kind
        self.change = change

    def apply(
        self, state: State, scope: Scope, instance: AbilityInstance, card: Card, value: i64
    ) -> i64:
        return value

    def rating(self, judge: Judge) -> i64:
        return -self.change.typical() * judge.recurring_ability() // 8


class AboutColorsSpent(Amount):
    """This amount has the card's cost paid with these colours, where the player has them."""

    def __init__(self, letters: str) -> None:
        self.letters = letters
