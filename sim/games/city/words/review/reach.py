"""This module tells what a selector can ever stand for, from the text and the side of its card."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Flag, auto
from functools import reduce
from operator import or_

from sim.engine.nodes import Node, Selection, Selector
from sim.engine.terms import BATTLEFIELD, STACK
from sim.engine.words.references import ControllerOf, Host, InEvent, Named, This, TurnPlayer, You
from sim.engine.words.selections import All, Some
from sim.engine.words.selectors import ANYONE, ENEMY, Group
from sim.engine.words.subsets import Among, Extreme, TopOfDeck, Union
from sim.games.city.terms import BOSS, CITIZEN, HORDE
from sim.games.city.words.sides import Players, TheBoss, TheCity
from sim.magic.rules.targets import Target
from sim.magic.terms import PERMANENT, UNTOUCHABLE


class Kind(Flag):
    CITY_PLAYER = auto()
    CITY_CREATURE = auto()
    CITY_THING = auto()
    """A permanent that is no creature."""
    CITY_SPELL = auto()
    CITY_CARD = auto()
    """A card that is neither on the battlefield nor on the stack."""
    ENEMY_PLAYER = auto()
    ENEMY_CREATURE = auto()
    ENEMY_THING = auto()
    ENEMY_SPELL = auto()
    ENEMY_CARD = auto()
    BOSS = auto()
    CITIZEN = auto()


NOTHING = Kind(0)
ANYTHING = ~NOTHING
PLAYERS = Kind.CITY_PLAYER | Kind.ENEMY_PLAYER
FIGHTERS = Kind.CITY_CREATURE | Kind.ENEMY_CREATURE
CREATURES = FIGHTERS | Kind.CITIZEN
THINGS = Kind.CITY_THING | Kind.ENEMY_THING
PERMANENTS = CREATURES | THINGS
"""The kinds of permanent other than the boss, to which little applies."""
SPELLS = Kind.CITY_SPELL | Kind.ENEMY_SPELL
CARDS = Kind.CITY_CARD | Kind.ENEMY_CARD
CITYS = Kind.CITY_PLAYER | Kind.CITY_CREATURE | Kind.CITY_THING | Kind.CITY_SPELL | Kind.CITY_CARD
ENEMYS = ~(CITYS | Kind.CITIZEN)


@dataclass(frozen=True)
class Chosen:
    """This records what a pronoun or a letter stands for."""

    kinds: Kind
    selector: Selector
    is_whole: bool
    """Whether the name stands, at once or in turn, for every card that the selector finds."""


@dataclass(frozen=True)
class Place:
    """This records what the words mean at one point of a card's text."""

    you: Kind
    this: Kind
    bearer: Kind = ANYTHING
    """What gets the qualities that are being listed."""
    names: Mapping[str, Chosen] = field(default_factory=dict)
    above: tuple[Node, ...] = ()
    """The nodes that hold this one, from the innermost ability down."""

    @property
    def is_enemy(self) -> bool:
        return self.you == Kind.ENEMY_PLAYER

    @property
    def is_boss(self) -> bool:
        return self.is_enemy and Kind.BOSS in self.this


def sides_of(kinds: Kind) -> Kind:
    """Returns every kind that shares a side with any of these."""
    return (CITYS if kinds & CITYS else NOTHING) | (ENEMYS if kinds & ENEMYS else NOTHING)


def selector_of(selection: Selection) -> Selector | None:
    return selection.selector if isinstance(selection, All | Some | Target) else None


def picks(selection: Selection, place: Place) -> Kind:
    selector = selector_of(selection)
    kinds = ANYTHING if selector is None else reach(selector, place)
    return kinds & ~Kind.BOSS if isinstance(selection, Target) else kinds


def reach(selector: Selector, place: Place, anywhere: bool = False) -> Kind:
    """Returns the kinds that a selector may find, erring towards too many.

    An event's subject is described `anywhere`, in any zone.
    """
    match selector:
        case Group():
            return _of_group(selector, anywhere) & _on_side(selector.side, place)
        case Union():
            return reduce(or_, (reach(member, place, anywhere) for member in selector.members))
        case Among():
            return reach(selector.group, place, True) & reach(selector.cards, place, anywhere)
        case Extreme():
            return reach(selector.group, place, anywhere)
        case TopOfDeck():
            return CARDS & _on_side(selector.side, place)
        case Named() if selector.name in place.names:
            return place.names[selector.name].kinds
        case This():
            return place.this
        case You():
            return place.you
        case ControllerOf() if not selector.owner and not isinstance(selector.cards, InEvent):
            return PLAYERS & sides_of(reach(selector.cards, place))
        case ControllerOf() | TurnPlayer():
            return PLAYERS
        case TheBoss():
            return Kind.BOSS
        case Players():
            return Kind.ENEMY_PLAYER if selector.team == HORDE else Kind.CITY_PLAYER
        case TheCity():
            return Kind.CITY_PLAYER
        case Host():
            return ~Kind.BOSS
    return ANYTHING


def _on_side(side: int, place: Place) -> Kind:
    if side == ANYONE:
        return ANYTHING
    others = PLAYERS if place.you == PLAYERS else PLAYERS & ~place.you
    return sides_of(others if side == ENEMY else place.you)


def _of_group(group: Group, anywhere: bool) -> Kind:
    if group.players:
        return PLAYERS
    if group.types in (BOSS, CITIZEN):
        is_there = anywhere or group.zones >> BATTLEFIELD & 1
        return (Kind.BOSS if group.types == BOSS else Kind.CITIZEN) if is_there else NOTHING
    kinds = ~PLAYERS if anywhere else kinds_in(group.zones)
    may_be_boss = group.types & UNTOUCHABLE or not group.types & PERMANENT
    return kinds if may_be_boss else kinds & ~Kind.BOSS


def kinds_in(zones: int) -> Kind:
    kinds = PERMANENTS | Kind.BOSS if zones >> BATTLEFIELD & 1 else NOTHING
    if zones >> STACK & 1:
        kinds |= SPELLS
    return kinds | CARDS if zones & ~(1 << BATTLEFIELD | 1 << STACK) else kinds
