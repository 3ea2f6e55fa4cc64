"""A scope says whose an ability is, and what its pronouns mean.

These name cards by ref, never by object, so that copies of a state can share them. Only a `Frame`
changes once play has gone past it.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64, mypyc_attr

from sim.engine.actions import NO_ANSWER, IntList
from sim.engine.terms import BY_RULE, FOREVER, INDEFINITELY, NOBODY

if TYPE_CHECKING:
    from sim.engine.abilities import Ability
    from sim.engine.cards import Card
    from sim.engine.nodes import Effect

IT: Final = "it"
"""The name under which an effect leaves the cards that it has just handled."""
EVENT: Final = "event"
"""The name of a scope's event, among the names that a text may use."""


@final
@mypyc_attr(free_list_len=1)
class Event:
    """An event is something that is about to happen to a card or a player, or just has."""

    def __init__(self, kind: i64, subject: i64, amount: i64, cause: i64, source: i64) -> None:
        self.kind = kind
        self.subject = subject
        self.amount = amount
        self.cause = cause
        self.source = source
        """The card whose ability caused the event, or the player for an action of the rules."""
        self.source_zone: i64 = NOBODY
        """The zone of the causing ability, in a game that keeps `State.source_zone`."""
        self.other: i64 = NOBODY
        """The event's second card: what dealt the damage, what took it, or what was blocked."""
        self.departed_other: Card | None = None
        """The second card as it last was, if it deals the damage after it has left."""
        self.origin: i64 = NOBODY
        self.destination: i64 = NOBODY
        self.manner: i64 = 0
        self.receiver: i64 = NOBODY
        """The seat to whose side a moving card goes."""
        self.last_known: Card | None = None
        """The subject as it was when the event first triggered something or was remembered."""
        self.replaced_by: AbilityInstance | None = None
        """The last replacement that had its chance. Its own event leads to the earlier ones."""

    def copy(self) -> Event:
        twin = Event(self.kind, self.subject, self.amount, self.cause, self.source)
        twin.source_zone = self.source_zone
        twin.other = self.other
        twin.departed_other = self.departed_other
        twin.origin = self.origin
        twin.destination = self.destination
        twin.manner = self.manner
        twin.receiver = self.receiver
        twin.replaced_by = self.replaced_by
        return twin


@final
class Binding:
    """A binding names some cards or a number, and links to the bindings before it."""

    def __init__(self, name: str, refs: list[int], number: i64, earlier: Binding | None) -> None:
        self.name = name
        self.refs = refs
        self.number = number
        self.earlier = earlier


class Scope:
    def __init__(self, source: i64, controller: i64) -> None:
        self.source = source
        self.controller = controller
        self.event: Event | None = None
        self.bindings: Binding | None = None
        self.viewer: i64 = NOBODY
        """The team of an agent that is reading the ability, to which unseen cards stay unknown."""

    def adopt(self, other: Scope) -> None:
        self.source = other.source
        self.controller = other.controller
        self.viewer = other.viewer
        self.event = other.event
        self.bindings = other.bindings

    def fork(self) -> Scope:
        twin = Scope(self.source, self.controller)
        twin.adopt(self)
        return twin

    def sees(self, card: Card) -> bool:
        """Tells whether the card's current characteristics may be read. A back always may."""
        return self.viewer == NOBODY or card.face_down or card.seen >> self.viewer & 1 != 0

    def bind(self, name: str, cards: list[Card]) -> None:
        self.bindings = Binding(name, [card.ref for card in cards], len(cards), self.bindings)

    def bind_number(self, name: str, number: i64) -> None:
        self.bindings = Binding(name, [], number, self.bindings)

    def refers_to(self, card: Card) -> bool:
        """Tells whether `this`, the event or any name means the card where it now is."""
        ref, event = card.ref, self.event
        if ref == self.source:
            return True
        if event is not None and (ref == event.subject or ref == event.other):
            return True
        binding = self.bindings
        while binding is not None:
            for bound in binding.refs:
                if bound == ref:
                    return True
            binding = binding.earlier
        return False

    def lookup(self, name: str) -> Binding | None:
        binding = self.bindings
        while binding is not None and binding.name != name:
            binding = binding.earlier
        return binding


@final
class AbilityInstance(Scope):
    """An instance is an ability at work: indexed, pinned to a card, or waiting to resolve."""

    def __init__(self, ability: Ability, scope: Scope) -> None:
        super().__init__(scope.source, scope.controller)
        self.event = scope.event
        self.bindings = scope.bindings
        self.ability = ability
        self.timestamp: i64 = 0
        self.order: i64 = 0
        self.until: i64 = INDEFINITELY
        self.held_since: i64 = FOREVER
        """When the source got the ability: 0 if printed, `FOREVER` if it outlasts its source."""
        self.granted_by: AbilityInstance | None = None
        """The static ability that grants this one to each card that it reaches, if any."""
        self.listed_as: AbilityInstance | None = None
        """The index entry of an ability that is answering an event, if it has one."""
        self.pinned = False
        self.busy = False


@final
class Frame(Scope):
    """A frame holds how far one effect, or one procedure of the rules, has got.

    Frames are reused, so every node's has the same room: a `step`, a list `picked`, and two numbers
    that start at 0. A node names those with constants of its own, 0 and 1: `frame[CARDS_OWED]`.
    """

    def __init__(self, node: Effect) -> None:
        super().__init__(NOBODY, NOBODY)
        self.node = node
        self.cause: i64 = BY_RULE
        self.step: i64 = 0
        self._first: i64 = 0
        self._second: i64 = 0
        self.answer: i64 = NO_ANSWER
        self.picked: Final = IntList()
        self.hands_back = False
        """Whether the frame below is part of the same ability, and so gets its bindings."""
        self.done = False

    def __getitem__(self, field: i64) -> i64:
        if field >> 1:
            raise IndexError("a frame has only the fields 0 and 1")
        return self._second if field else self._first

    def __setitem__(self, field: i64, number: i64) -> None:
        if field >> 1:
            raise IndexError("a frame has only the fields 0 and 1")
        if field:
            self._second = number
        else:
            self._first = number

    def start(self, node: Effect, scope: Scope, cause: i64) -> None:
        self.adopt(scope)
        self.node = node
        self.cause = cause
        self.step = self._first = self._second = 0
        self.answer = NO_ANSWER
        self.picked.clear()
        self.hands_back = self.done = False

    def take_answer(self) -> i64:
        answer = self.answer
        self.answer = NO_ANSWER
        return answer

    def finish(self) -> None:
        """This frame will not run again. It leaves once the frames above it have."""
        self.done = True

    def copy_from(self, other: Frame) -> None:
        self.adopt(other)
        self.node = other.node
        self.cause = other.cause
        self.step = other.step
        self._first = other._first
        self._second = other._second
        self.answer = other.answer
        self.picked.copy_from(other.picked)
        self.hands_back = other.hands_back
        self.done = other.done
