"""This module walks a card's text, tracks what its words mean, and notes what cannot work."""

from dataclasses import dataclass, replace
from itertools import groupby

from sim.engine.abilities import Ability, AbilityGroup, Grant, Replacement, Static, Triggered
from sim.engine.cards import Definition
from sim.engine.nodes import Amount, Condition, Effect, Filter, Modifier, Node, Selector, Trigger
from sim.engine.scopes import IT
from sim.engine.terms import TYPES
from sim.engine.words.conditions import Joined, Negated
from sim.engine.words.control import Choose, ForEach, If, Pay, Sequence
from sim.engine.words.selections import All
from sim.games.city.terms import BOSS
from sim.games.city.words.review.idle import IdleChecker
from sim.games.city.words.review.reach import (
    ANYTHING,
    CARDS,
    FIGHTERS,
    PLAYERS,
    SPELLS,
    THINGS,
    Chosen,
    Kind,
    Place,
    picks,
    reach,
    selector_of,
    sides_of,
)
from sim.games.city.words.review.reasons import Reason
from sim.magic.rules.cards import MagicDefinition, ManaAbility, Usable
from sim.magic.rules.mechanics import Face, OnOtherFace
from sim.magic.terms import CREATURE, PERMANENT
from sim.magic.words.copies import BecomeCopy, EnterAs, Exceptions
from sim.magic.words.mana import PayMana
from sim.magic.words.qualities import Boost, makes_creature
from sim.magic.words.spells import Unless
from sim.magic.words.tokens import Token


@dataclass(frozen=True)
class Idle:
    text: str
    reason: Reason
    is_description: bool = False
    """Whether the text finds nothing or never holds, where other text does nothing."""


class CardReview:
    """This is one card's text as it works for a side. `you` is that side's player, or both.

    Each visit returns the reason why the whole node is idle, if it is.
    """

    def __init__(self, card: MagicDefinition, you: Kind, boss_is_player: bool) -> None:
        self.live: list[tuple[Node, Place]] = []
        """The nodes that can have an effect, in written order."""
        nodes = [node for ability in card.abilities for node in _all_of(ability)]
        self._checker = IdleChecker(card, nodes, boss_is_player)
        self._found: list[Idle] = []
        place = Place(you, _kinds_of(card, nodes) & sides_of(you))
        for line, members in groupby(card.abilities, lambda ability: ability.text):
            self._line = line
            self._visit_line(list(members), place)
        self.idle = list(dict.fromkeys(self._found))

    def _visit_line(self, members: list[Ability], place: Place) -> Reason | None:
        """Visits the abilities that one line stands for, which all have it as their text."""
        start = len(self._found)
        reasons = [self._visit(m, _later(place)) for m in members if not isinstance(m, Face)]
        if not (reasons and all(reasons)):
            return None
        return self._note(members[0], reasons[0], start)

    def _visit(self, node: Node, place: Place) -> Reason | None:
        start = len(self._found)
        if isinstance(node, Ability):
            for gate in _gates(node):
                if reason := self._checker.why_idle(gate, place):
                    return self._note(gate, reason, start)
        if reason := self._checker.why_idle(node, place):
            is_a_member = isinstance(node, Ability)
            shown = next(reversed(_parts_of(node)), None) if is_a_member else node
            return self._note(shown, reason, start) if shown else reason
        self.live.append((node, place))
        verdicts = []
        for part, inner in self._parts(node, replace(place, above=(*place.above, node))):
            if isinstance(part, Ability):
                verdicts.append(self._visit_line(part.members(), inner))
            elif isinstance(part, Effect | Modifier):
                verdicts.append(self._visit(part, inner))
            else:
                self._visit(part, inner)
        if not (verdicts and all(verdicts) and isinstance(node, Ability | Effect | Modifier)):
            return None
        return verdicts[0] if isinstance(node, Ability) else self._note(node, verdicts[0], start)

    def _note(self, node: Node, reason: Reason | None, start: int) -> Reason | None:
        """Puts a text in the place of its parts, unless it is only what a keyword stands for."""
        if reason and node.text and node.text in self._line:
            is_description = isinstance(node, Amount | Condition | Filter | Selector | Trigger)
            self._found[start:] = [Idle(node.text, reason, is_description)]
        return reason

    def _parts(self, node: Node, place: Place) -> list[tuple[Node, Place]]:
        match node:
            case Static():
                bearers = replace(place, bearer=reach(node.subject, place))
                tests = [(test, place) for test in (*node.conditions, node.subject)]
                return [*tests, (node.modifier, bearers)]
            case Boost():
                bearers = replace(place, bearer=picks(node.selection, place))
                return [(node.selection, place), *((m, bearers) for m in node.modifiers)]
            case Grant():
                holder = Place(PLAYERS & sides_of(place.bearer) or PLAYERS, place.bearer)
                return [(AbilityGroup(node.abilities), holder)]
            case Token() if not node.parts:
                this = _kinds_of(node.definition, []) | FIGHTERS
                token = Place(place.you, this & sides_of(place.you))
                return [(ability, token) for ability in node.definition.abilities]
            case Token() | Exceptions():
                made = replace(place, bearer=~PLAYERS & ~Kind.BOSS & sides_of(place.you))
                return [(part, made) for part in node.parts]
            case Choose():
                return [(node.selection, place), (node.effect, _after_choosing(node, place))]
            case ForEach():
                return [(node.cards, place), (node.effect, _within(node, place))]
            case Sequence():
                return _in_turn(node, place)
            case Unless():  # a cost that is never paid only makes the effect certain
                return [
                    (part, place)
                    for part in (node.effect, node.reward)
                    if part.text or part is node.effect
                ]
            case Pay() if isinstance(node.cost, PayMana):  # mana that buys nothing is no effect
                return [(node.effect, place)]
            case If():
                return self._branches(node, place)
            case Trigger() | Negated():  # one is judged whole, and the other needs no chance
                return []
        return [(part, place) for part in _parts_of(node)]

    def _branches(self, node: If, place: Place) -> list[tuple[Node, Place]]:
        never = any(self._checker.why_idle(test, place) for test in _required(node.condition))
        parts = [node.condition, None if never else node.then, node.otherwise]
        return [(part, place) for part in parts if part is not None]


def _gates(ability: Ability) -> list[Node]:
    """Returns the ability's trigger and conditions, any of which can rule out all of it."""
    gates: list[Node] = [test for whole in ability.conditions for test in _required(whole)]
    return [*gates, ability.trigger] if isinstance(ability, Triggered | Replacement) else gates


def _required(condition: Condition) -> list[Condition]:
    if isinstance(condition, Joined) and condition.needs_all:
        return [test for part in condition.tests for test in _required(part)]
    return [condition]


def _in_turn(sequence: Sequence, place: Place) -> list[tuple[Node, Place]]:
    """Once a step has handled a card, `it` is that card, and any named card may have moved."""
    parts: list[tuple[Node, Place]] = []
    for step in sequence.steps:
        parts.append((step, place))
        if any(IT in node.binds_names() for node in step.walk()):
            place = replace(place, names=_loosened(place))
    return parts


def _later(place: Place) -> Place:
    """Returns the place for an ability, whose named cards may have moved by the time it works."""
    return replace(place, names=_loosened(place), above=())


def _loosened(place: Place) -> dict[str, Chosen]:
    return {
        name: replace(chosen, kinds=ANYTHING) if chosen.kinds & ~PLAYERS else chosen
        for name, chosen in place.names.items()
        if name != IT
    }


def _after_choosing(choice: Choose, place: Place) -> Place:
    names = {name: chosen for name, chosen in place.names.items() if name != choice.name}
    if selector := selector_of(choice.selection):
        kinds = picks(choice.selection, place)
        names[choice.name] = Chosen(kinds, selector, isinstance(choice.selection, All))
    return replace(place, names=names)


def _within(loop: ForEach, place: Place) -> Place:
    kinds = reach(loop.cards, place)
    if loop.as_player:
        return replace(place, you=PLAYERS & sides_of(kinds) or PLAYERS)
    return replace(place, names={**place.names, IT: Chosen(kinds, loop.cards, True)})


def _parts_of(node: Node) -> list[Node]:
    """Returns a node's children, even where a word built the node and left `parts` empty."""
    match node:
        case Triggered():
            return [*node.conditions, node.trigger, node.effect]
        case Replacement():
            return [*node.conditions, node.trigger, node.instead]
        case Static():
            return [*node.conditions, node.subject, node.modifier]
        case AbilityGroup():
            return [*node.members()]
        case Grant():
            return [*node.abilities]
        case OnOtherFace():
            return [node.ability]
        case Usable() | ManaAbility():
            return [part for part in node.parts if not isinstance(part, Ability)]
    return list(node.parts)


def _all_of(node: Node) -> list[Node]:
    return [node, *(below for part in _parts_of(node) for below in _all_of(part))]


def _kinds_of(card: Definition, nodes: list[Node]) -> Kind:
    """Returns all that the card can be, by its own text, on either side."""
    types = card.stats[TYPES]
    changes = any(
        isinstance(node, BecomeCopy | EnterAs | Face)
        or (isinstance(node, Modifier) and makes_creature(node))
        for node in nodes
    )
    if types & BOSS:
        return Kind.BOSS | FIGHTERS if changes or types & CREATURE else Kind.BOSS
    kinds = SPELLS | CARDS | (THINGS if changes or types & PERMANENT else Kind(0))
    return kinds | FIGHTERS if changes or types & CREATURE else kinds
