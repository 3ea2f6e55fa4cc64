"""The kinds of ability: the roots of the trees that a card's text becomes."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from mypy_extensions import i64

from sim.engine.nodes import Amendment, Condition, Effect, Modifier, Node, Selector, Trigger
from sim.engine.terms import ABILITIES, EVERY_ZONE

if TYPE_CHECKING:
    from sim.engine.judge import Judge


class Ability(Node):
    """A game adds its own kinds, such as spells and activated abilities, and its rules use them."""

    def __init__(self) -> None:
        self.zones: i64 = 0
        """Where its card must be. 0 stands for the card's usual zone."""
        self.conditions: list[Condition] = []
        self.label = ""
        self.unlosable = False
        self.uses_per_turn: i64 = 0
        """0 for no limit."""

    def members(self) -> list[Ability]:
        return [self]

    def events(self) -> i64:
        """The kinds of event that it waits for or replaces."""
        return 0

    def needs_index(self) -> bool:
        """Whether the state must list it to find it when it matters."""
        return False

    def rating(self, judge: Judge) -> i64:
        """What it usually adds to its card's worth while that stays in play."""
        return 0


@final
class Several(Ability):
    """One line of text that is several abilities."""

    def __init__(self, abilities: list[Ability]) -> None:
        super().__init__()
        self.abilities = [member for ability in abilities for member in ability.members()]

    def members(self) -> list[Ability]:
        return self.abilities


@final
class Static(Ability):
    def __init__(self, subject: Selector, modifier: Modifier) -> None:
        super().__init__()
        self.subject = subject
        self.modifier = modifier
        self.personal = subject.is_source()

    def plain_keywords(self) -> i64:
        """Keywords that its card simply has, which can be printed into the definition."""
        qualified = self.conditions or self.zones or self.unlosable or not self.personal
        return 0 if qualified else self.modifier.plain_keywords()

    def needs_index(self) -> bool:
        return True

    def rating(self, judge: Judge) -> i64:
        reach: i64 = 1 if self.personal else 2 * self.subject.leaning()
        return self.modifier.rating(judge) * reach // (2 if self.conditions else 1)


class Reaction(Ability):
    """An ability that waits for an event. One about its own card is found through that card."""

    def __init__(self, trigger: Trigger) -> None:
        super().__init__()
        self.trigger = trigger
        self.personal = trigger.is_personal()
        self.collective = False
        """Whether it answers simultaneous events once, and not once each."""
        self.once = False
        """Whether it is used up by its first event, as a delayed trigger is."""

    def events(self) -> i64:
        return self.trigger.kinds

    def needs_index(self) -> bool:
        return not self.personal


@final
class Triggered(Reaction):
    def __init__(self, trigger: Trigger, effect: Effect) -> None:
        super().__init__(trigger)
        self.effect = effect
        if self.personal:
            self.zones = trigger.zones()

    def rating(self, judge: Judge) -> i64:
        # One that fires as its card moves is judged then, by its effect.
        return 0 if self.personal and self.trigger.zones() else judge.recurring_ability()


@final
class Replacement(Reaction):
    """Puts an effect in the place of an event, or amends the event."""

    def __init__(self, optional: bool, trigger: Trigger, instead: Effect | Amendment) -> None:
        super().__init__(trigger)
        self.optional = optional
        self.instead = instead
        if self.personal and trigger.zones():
            self.zones = EVERY_ZONE  # it applies before the card has arrived


@final
class Grant(Modifier):
    """Gives a card whole abilities."""

    def __init__(self, ability: Ability) -> None:
        super().__init__(ABILITIES, is_ability=True)
        self.abilities = ability.members()

    def rating(self, judge: Judge) -> i64:
        return sum(ability.rating(judge) for ability in self.abilities)
