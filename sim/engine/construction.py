"""A game declares here what `build` must know to make lists that are legal and playable."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from sim.engine.spec import CardSpec, Deck
from sim.messages import Message

if TYPE_CHECKING:
    from sim.engine.cards import Definition

_USUAL_COPIES = 4


@dataclass(frozen=True, kw_only=True)
class Profile:
    """A profile is a card as a deck builder sees it."""

    kind: str
    """Such as "creature". Quotas count the cards of a kind."""
    copies: int | None
    """The most that a deck may hold of the cards of this name, or None for any number."""
    cost: int = 0
    needs: frozenset[str] = frozenset()
    """The colours without which it cannot be played."""
    gives: frozenset[str] | None = None
    """The colours that it supplies, or None if it is no part of the mana base."""
    is_unique: bool = False
    """Whether a second copy is of no use while the first is in play."""

    @property
    def is_basic(self) -> bool:
        return self.gives is not None and self.copies is None


def _no_objection(*_: object) -> Message | None:
    return None


def _no_quotas(*_: object) -> Mapping[str, int]:
    return {}


@dataclass(frozen=True, kw_only=True)
class Building:
    """These rules guide the search for a list. `Game.check_deck` has the last word on each."""

    size: int
    """The cards of a main deck, without any leader."""
    mana: range
    """A sound deck of that size has so many cards in its mana base."""
    profile: Callable[[Any, Any, Callable[[Any], Definition]], Profile]
    """A function of a card, the options and a way to define a card, which may be slow."""
    objection: Callable[[Any, Any, Any], Message | None] = _no_objection
    """A function from a card, the leader or None, and the options to why no copy is allowed.

    A card may lead if there is no objection to it under itself.
    """
    quotas: Callable[[Any], Mapping[str, int]] = _no_quotas
    """A function from the options to the fewest cards of each kind that a main deck needs."""
    may_be_larger: bool = False
    has_leader: bool = False
    has_side_deck: bool = False
    """Whether a list keeps its side deck, whose copies count towards the limits."""
    games: int = 60_000
    """The budget of a search, unless the user gives one."""
    difficulty: str | None = None
    """A whole-numbered knob that makes a co-operative game harder as it rises."""


def plain_building(deck: Deck) -> Building:
    """For a game that declares none: a list keeps its size, and has no mana base."""
    held = Counter(deck.cards)
    usual = min(max(held.values()), _USUAL_COPIES)

    def profile(card: CardSpec, _options: object, _define: object) -> Profile:
        return Profile(kind=getattr(card, "type", ""), copies=max(held[card.id], usual))

    return Building(size=len(deck.cards), mana=range(1), profile=profile, has_side_deck=True)
