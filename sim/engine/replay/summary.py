"""A summary boils a turn down to what was played, who attacked and what was lost."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from sim.engine.replay.commentary import Commentary, Remark
from sim.engine.terms import (
    BATTLEFIELD,
    BY_ABILITY,
    FACE_DOWN,
    GRAVEYARD,
    HAND,
    NOBODY,
    NOWHERE,
    STACK,
)
from sim.messages import _, plural, sentences

if TYPE_CHECKING:
    from sim.engine.cards import Card
    from sim.engine.state import State


@dataclass
class _Deeds:
    """These are one player's. All but `sentences` are names of cards."""

    played: list[str] = field(default_factory=list)
    sentences: list[str] = field(default_factory=list)
    abilities: list[str] = field(default_factory=list)
    gained: list[str] = field(default_factory=list)
    lost: list[str] = field(default_factory=list)


class Summary:
    """A summary hears one turn of a side."""

    def __init__(self, commentary: Commentary, side: int) -> None:
        self._commentary, self._side = commentary, side
        self._deeds: dict[int, _Deeds] = defaultdict(_Deeds)
        self._returned: list[str] = []
        self._attackers: dict[int, str] = {}
        """The names by ref, so that a card counts once however often it is seen to attack."""
        self._choices: list[str] = []
        self._chosen: set[int] = set()
        """The cards whose arrival is no news, since they were played."""
        self._unexplained: list[str] = []
        """The list that ends with the latest choice, if that named no card."""

    def chose(self, seat: int, remark: Remark) -> None:
        self._unexplained = []
        if remark.opens_move:
            self._choices.append(remark.text)
        if remark.in_summary == "attacker":
            self.attacks(remark.cards[0])
        elif remark.in_summary == "ability":
            self._deeds[seat].abilities.append(remark.cards[0].printed.name)
        elif remark.in_summary == "sentence":
            self._deeds[seat].sentences.append(remark.text)
            self._chosen.update(card.index for card in remark.cards)
            self._unexplained = [] if remark.cards else self._deeds[seat].sentences

    def played(self, card: Card) -> None:
        del self._unexplained[-1:]  # that choice turns out to be this play
        self._unexplained = []
        self._chosen.add(card.index)
        if not self._commentary.is_routine(card):
            self._deeds[card.controller].played.append(card.printed.name)

    def attacks(self, card: Card) -> None:
        self._attackers[card.ref] = _name(card)

    def moving(self, card: Card, zone: int, manner: int) -> None:
        state = self._commentary.state
        is_routine = self._commentary.is_routine(card) and state.team(card.owner) == self._side
        leaves = card.zone == BATTLEFIELD and zone not in (BATTLEFIELD, STACK, NOWHERE)
        is_countered = card.zone == STACK and zone == GRAVEYARD and _is_by_another(state, card)
        if zone == BATTLEFIELD and card.index in self._chosen:
            self._chosen.remove(card.index)
        elif zone == BATTLEFIELD and card.zone != BATTLEFIELD:
            if not (is_routine or manner & FACE_DOWN):
                self._deeds[card.owner].gained.append(card.printed.name)
        elif leaves and zone == HAND:
            self._returned.append(_name(card))
        elif (leaves and not is_routine) or is_countered:
            self._deeds[card.controller].lost.append(_name(card))

    def lines(self) -> tuple[str, ...]:
        """Returns a line for each player who did something, and one for the fighting."""
        team = self._commentary.state.team
        seats = sorted(self._deeds, key=lambda seat: (team(seat) != self._side, seat))
        lines = [sentences(*self._doings(seat)) for seat in seats]
        lines.append(sentences(*self._fighting(seats)))
        nothing = _("The hands are dealt.") if self._side == NOBODY else _("Nothing is played.")
        return tuple(filter(None, lines)) or (sentences(*self._choices) or nothing,)

    def _doings(self, seat: int) -> Iterator[str]:
        deeds, counted = self._deeds[seat], self._commentary.counted
        player = self._commentary.player(seat)
        if deeds.played:
            yield _("{player} plays {cards}.", player=player, cards=counted(deeds.played))
        yield from dict.fromkeys(deeds.sentences)
        if sources := list(dict.fromkeys(deeds.abilities)):
            yield plural(
                "{player} uses the ability of {card}.",
                "{player} uses the abilities of {card}.",
                len(sources),
                player=player,
                card=counted(sources),
            )
        if deeds.gained:
            yield _("{player} gains {cards}.", player=player, cards=counted(deeds.gained))

    def _fighting(self, seats: list[int]) -> Iterator[str]:
        commentary, counted = self._commentary, self._commentary.counted
        if self._attackers:
            yield commentary.attack(self._side, list(self._attackers.values()))
        for seat in seats:
            if lost := self._deeds[seat].lost:
                player = commentary.player(seat)
                yield _("{player} loses {cards}.", player=player, cards=counted(lost))
        if self._returned:
            yield _("Back in hand: {cards}.", cards=counted(self._returned))


def _is_by_another(state: State, card: Card) -> bool:
    return state.frame.cause == BY_ABILITY and state.card(state.frame.source) is not card


def _name(card: Card) -> str:
    return card.definition.name or card.printed.name
