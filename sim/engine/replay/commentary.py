"""A commentary puts a game's choices into plain sentences, which never quote a card's text."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple

from sim.engine.actions import ACCEPT, OPTION, PASS, card_of, detail_of, verb_of
from sim.engine.terms import (
    AT_BOTTOM,
    BATTLEFIELD,
    BY_ABILITY,
    DECK,
    DRAW,
    FACE_DOWN,
    HAND,
    NOWHERE,
    STACK,
    TIMEOUT,
)
from sim.engine.words.selections import OnCards
from sim.messages import _, all_of, joined, label, listed, sentences

if TYPE_CHECKING:
    from sim.engine.cards import Card
    from sim.engine.state import State

_MOST_NAMED = 5
"""A summary counts the attackers if they have more names than this."""


class Remark(NamedTuple):
    """A remark tells one choice."""

    text: str
    cards: Sequence[Card] = ()
    """The cards that it is about. A page shows the text of the first."""
    opens_move: bool = True
    """If not, it is a detail of the move before it, as a target is."""
    in_summary: Literal["attacker", "ability", "sentence"] | None = None
    """A turn's summary may list the first card as one of the first two, or repeat the sentence.

    It lists the cards that are played, and those that are marked as attacking, in any case.
    """


def detail(text: str, *cards: Card) -> Remark:
    return Remark(text, cards, opens_move=False)


class Commentary:
    """This plain commentary knows the shared words. A game adds sentences for its own choices."""

    def __init__(self, state: State) -> None:
        self.state = state

    def player(self, seat: int) -> str:
        return self.state.name(self.state.cards[seat])

    def side(self, side: int) -> str:
        state = self.state
        return all_of([self.player(s) for s in range(state.seats) if state.team(s) == side])

    def counted(self, names: Iterable[str]) -> str:
        """Joins cards' names as "a, 2 × b and c", or with semicolons if a name has a comma."""
        parts = [self.copies(name, count) for name, count in Counter(names).items()]
        if len(parts) < 3 or not any("," in part for part in parts):
            return all_of(parts)
        return joined([*(_("{card}; ", card=part) for part in parts[:-1]), parts[-1]])

    def copies(self, name: str, count: int) -> str:
        return name if count == 1 else _("{count} × {card}", count=count, card=name)

    def choice(self, seat: int, chosen: int) -> Remark | None:
        """Tells an answer before it takes effect. None leaves it untold."""
        state, player = self.state, self.player(seat)
        frame = state.frame
        if not frame.node.is_worth_telling(state, frame, chosen):
            return None
        if isinstance(frame.node, OnCards):
            if chosen == PASS:
                return None
            card = state.card(card_of(chosen))
            return detail(_("{player} chooses {card}.", player=player, card=state.name(card)), card)
        if self.is_about_an_ability(chosen):
            return self._about_an_ability(player, chosen)
        text = _("{player} decides to {action}.", player=player, action=state.describe(chosen))
        is_move = frame.cause != BY_ABILITY and chosen != PASS
        return Remark(text, opens_move=is_move, in_summary="sentence" if is_move else None)

    def is_about_an_ability(self, chosen: int) -> bool:
        """Tells whether the answer takes, declines or picks a part of some card's text."""
        state = self.state
        is_of_a_card = state.card(state.frame.source).index >= state.seats
        return is_of_a_card and (verb_of(chosen) == OPTION or state.options.has(ACCEPT))

    def _about_an_ability(self, player: str, chosen: int) -> Remark:
        card = self.state.name(self.state.card(self.state.frame.source))
        if chosen == PASS:
            return detail(_("{player} declines the effect of {card}.", player=player, card=card))
        if chosen == ACCEPT:
            return detail(_("{player} accepts the effect of {card}.", player=player, card=card))
        values = {"player": player, "card": card, "number": detail_of(chosen) + 1}
        return detail(_("{player} picks option {number} of {card}.", **values))

    def ability(self, source: Card) -> Remark:
        """Tells that a card's text takes effect, which no choice has just made plain."""
        if source.zone == STACK:
            return Remark(_("{spell} takes effect.", spell=source.printed.name), [source])
        text = _("The ability of {card} takes effect.", card=self.state.name(source))
        return Remark(text, [source])

    def rule(self) -> str:
        """Names the rule that is at work, to open a move that is no choice and no ability."""
        return ""

    def affected(self, cards: Sequence[Card]) -> str:
        return _("It affects {cards}.", cards=self.counted(map(self.with_figures, cards)))

    def with_figures(self, card: Card) -> str:
        """Returns a card's name, with the numbers that an effect may have changed."""
        return self.state.name(card)

    def moving(self, card: Card, zone: int, manner: int) -> str:
        """Tells of a card that is about to change zone, or returns "" if that is plain."""
        state = self.state
        if state.is_dealing() or zone == NOWHERE or state.goes_without_saying(card, zone):
            return ""
        name, place = state.name(card), label(state.zone_names[zone])
        if card.zone == DECK and zone == HAND:
            return _("{player} draws {card}.", player=self.player(card.owner), card=name)
        if card.zone == NOWHERE:
            return _("A token appears: {card}.", card=name)
        if zone == HAND:  # Japanese has another verb for it
            return _("{card} goes to the hand.", card=name)
        if zone == DECK and manner & AT_BOTTOM:
            place = _("bottom of the {deck}", deck=place)
        elif zone == DECK:
            place = _("top of the {deck}", deck=place)
        if manner & FACE_DOWN:
            return _("{card} goes to the {zone}, face down.", card=name, zone=place)
        return _("{card} goes to the {zone}.", card=name, zone=place)

    def attack(self, side: int, attackers: Sequence[str]) -> str:
        """Sums up the attacks of a turn."""
        player, count = self.side(side), len(attackers)
        if len(set(attackers)) > _MOST_NAMED:
            return _("{player} attacks with {count} cards.", player=player, count=count)
        return _("{player} attacks with {cards}.", player=player, cards=self.counted(attackers))

    def is_routine(self, card: Card) -> bool:
        """Tells whether a summary leaves out that the card was played, as it does for a land."""
        return False

    def standing(self) -> str:
        """Returns a sentence with the numbers that decide the game."""
        state = self.state
        damage = self.of_each(lambda seat: state.cards[seat].damage)
        in_play = self.of_each(lambda seat: state.zone(seat, BATTLEFIELD).size)
        is_damaged = any(state.cards[seat].damage for seat in range(state.seats))
        return sentences(
            _("Cards in play: {counts}.", counts=in_play),
            _("Damage taken: {counts}.", counts=damage) if is_damaged else "",
        )

    def sketch(self) -> Sequence[str]:
        """Returns the table in a few lines, for the end of a turn that is told in full."""
        return self.state.sketch()

    def of_each(self, count: Callable[[int], int]) -> str:
        """Lists each player with a number: "red 3, blue 4"."""
        return listed(
            _("{player} {number}", player=self.player(seat), number=count(seat))
            for seat in range(self.state.seats)
        )

    def verdict(self, endings: Sequence[str]) -> str:
        state = self.state
        if state.status == TIMEOUT:
            return _(
                "Cut off in turn {turn}, by the turn limit, as a loop or as far too long.",
                turn=state.turn,
            )
        if state.status == DRAW:
            return _("A draw in turn {turn}.", turn=state.turn)
        return self.victory(self.side(state.winner), label(endings[state.ending]))

    def victory(self, winner: str, ending: str) -> str:
        values = {"winner": winner, "turn": self.state.turn, "ending": ending}
        return _("Won by {winner} in turn {turn}: {ending}.", **values)
