"""A state tells what happens to its recorder, for a replay and for the event tables."""

from __future__ import annotations

from collections.abc import Mapping
from typing import final

from mypy_extensions import i64, mypyc_attr

from sim.engine.cards import Card, Definition
from sim.engine.knowledge import knows
from sim.engine.markers import NotCopied
from sim.engine.position import Position
from sim.engine.recorder import Recorder
from sim.engine.spec import Setup
from sim.engine.terms import (
    BATTLEFIELD,
    DECK,
    HAND,
    NOBODY,
    STACK,
)
from sim.messages import _, label, listed


@mypyc_attr(allow_interpreted_subclasses=True)
class Narration(Position):
    """This layer of `State` talks to the recorder.

    Callers check `narrating` or `observed` first, because text is costly.
    """

    def __init__(
        self,
        setup: Setup,
        definitions: Mapping[str, Definition],
        teams: list[int],
        zone_names: list[str],
    ) -> None:
        super().__init__(setup, definitions, teams, zone_names)
        self.recorder: NotCopied[Recorder] = Recorder()
        self.observed: NotCopied[bool] = False
        """Whether the recorder wants to hear of each card."""
        self.narrating: NotCopied[bool] = False

    @final
    def say(self, line: str) -> None:
        """Tells what follows from the last choice. A `Message` is shown translated."""
        self.recorder.say(line)

    def say_heading(self, heading: str) -> None:
        """Opens a part of the replay, such as a turn."""
        self.recorder.heading(self.as_state(), heading)

    @final
    def say_ability(self, source: Card, text: str) -> None:
        """Tells that an ability with this text is about to take effect."""
        self.recorder.resolving(self.as_state(), source, text)

    @final
    def say_affected(self, cards: list[Card]) -> None:
        """Tells that an effect has just changed these cards' characteristics."""
        if cards:
            self.recorder.affected(self.as_state(), cards)

    @final
    def pause(self) -> None:
        """Ends a replay's move, where the rules go on to the next without a choice."""
        self.recorder.pause()

    @final
    def say_hand(self, seat: i64) -> None:
        if self.narrating:
            player = self.name(self.cards[seat])
            names = [self.name(card) for card in self.zone(seat, HAND).cards]
            if names:
                self.say(_("{player} holds {cards}", player=player, cards=listed(names)))
            else:
                self.say(_("{player} holds nothing", player=player))

    def note(self, card: Card, event: str) -> None:
        self.recorder.note(self.as_state(), card, event)

    def report_move(self, card: Card, zone: i64, manner: i64) -> None:
        self.recorder.moving(self.as_state(), card, zone, manner)

    def name(self, card: Card) -> str:
        """Returns the card as a replay or the decider would call it."""
        viewer = self.decider
        back = card.definition.name if card.face_down else ""
        if viewer != NOBODY and not knows(self, viewer, card):
            if not card.face_down:
                return _("a hidden card in the {zone}", zone=label(self.zone_names[card.zone]))
            return _("a {back}", back=back) if back else _("a face-down card")
        if back:
            return _("{back} ({card})", back=back, card=card.printed.name)
        return card.printed.name

    def describe_tapping(self, card: Card, tapped: bool) -> str:
        """Returns the line that tells of an ability's tapping or untapping the card."""
        name = self.name(card)
        return _("{card} taps", card=name) if tapped else _("{card} untaps", card=name)

    def goes_without_saying(self, card: Card, zone: i64) -> bool:
        """Tells whether a replay has already told of this move, in the action that made it."""
        return zone == STACK

    def sketch(self) -> list[str]:
        """Returns the position, in a few lines for a replay."""
        return [
            _(
                "{player}: {hand} in hand, {deck} in deck, and in play: {cards}",
                player=self.name(self.cards[seat]),
                hand=self.zone(seat, HAND).size,
                deck=self.zone(seat, DECK).size,
                cards=listed([self.name(c) for c in self.zone(seat, BATTLEFIELD).to_list()]) or "-",
            )
            for seat in range(self.seats)
        ]
