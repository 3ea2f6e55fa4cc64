"""A chronicler listens to one game, and writes down its story."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import TYPE_CHECKING

from sim.engine.recorder import Recorder
from sim.engine.replay.commentary import Remark
from sim.engine.replay.scene import Face
from sim.engine.replay.story import Move, Story, Turn
from sim.engine.replay.summary import Summary
from sim.engine.terms import BATTLEFIELD, BY_ABILITY, NOBODY, STACK
from sim.messages import Message, _, capitalised

if TYPE_CHECKING:
    from sim.engine.cards import Card
    from sim.engine.game import Game
    from sim.engine.state import State

MOST_MOVES_A_TURN = 300
"""Past this, the rest of a turn is one move, with every sentence but only the last scene."""

_JAPANESE = re.compile("[\u3040-\u30ff\u4e00-\u9fff]")


@dataclass
class _Draft:
    """A draft is a move that is still being told."""

    lines: list[str] = field(default_factory=list)
    involved: set[int] = field(default_factory=set)
    sources: set[int] = field(default_factory=set)
    """The cards whose effects the lines so far account for."""
    subject: Face | None = None
    has_cause: bool = False
    times: int = 1


class Chronicler(Recorder):
    """The chronicler sees every card. It pictures the table only `with_scenes`."""

    def __init__(self, game: Game, state: State, with_scenes: bool) -> None:
        self._game, self._state = game, state
        self._commentary = game.commentary(state)
        self._layout = game.layout(state.new_state()) if with_scenes else None
        self._turns: list[Turn] = []
        self._last_counted = 0
        self._draft = _Draft()
        self._ended: _Draft | None = None
        """The move before the draft. It waits, with its position, in case the draft repeats it."""
        self._begin_turn(_("Set-up"), NOBODY)

    def story(self, error: Exception | None = None) -> Story:
        """Returns the game once it is over, or up to the error that it raised."""
        state, commentary = self._state, self._commentary
        if error is None:
            self._end_turn()
            verdict, winner = commentary.verdict(self._game.endings), state.winner
        else:
            self._abandon_turn()
            kind, winner = type(error).__name__, NOBODY
            verdict = _("The game raised {kind}: {error}", kind=kind, error=error)
        sides = commentary.side(0), commentary.side(1)
        return Story(tuple(self._turns), verdict, winner, sides, tuple(_japanese_names(state)))

    # What the game tells.

    def heading(self, state: State, heading: str) -> None:
        if self._side != NOBODY or self._moves or self._ended or self._draft.lines:
            self._end_turn()
        self._begin_turn(heading, NOBODY if heading == _("Set-up") else state.team(state.active))

    def turn_ended(self, state: State) -> None:
        self.pause()
        if state.turn > self._last_counted:
            self._number = self._last_counted = state.turn

    def choosing(self, state: State, seat: int, chosen: int) -> None:
        if remark := self._commentary.choice(seat, chosen):
            if not (remark.opens_move or self._source() in remark.cards[:1]):
                self._name_the_cause()
            self._tell(remark)
            self._summary.chose(seat, remark)

    def resolving(self, state: State, source: Card, text: str) -> None:
        if source.zone != STACK or source.index not in self._draft.sources:
            self._tell(self._commentary.ability(source))
        if (subject := self._draft.subject) and text in subject.text:
            self._draft.subject = subject._replace(text=(text,))

    def affected(self, state: State, cards: list[Card]) -> None:
        self._follow(self._commentary.affected(cards), cards)

    def note(self, state: State, card: Card, event: str) -> None:
        if event == "played":
            self._summary.played(card)
            self._draft.has_cause = True
            self._centre_on([card])

    def moving(self, state: State, card: Card, zone: int, manner: int) -> None:
        if not state.is_dealing():
            self._summary.moving(card, zone, manner)
        if line := self._commentary.moving(card, zone, manner):
            self._follow(line, [card])

    def say(self, line: str) -> None:
        self._follow(_as_sentence(line), [])

    def pause(self) -> None:
        if self._draft.lines and len(self._moves) < MOST_MOVES_A_TURN:
            self._end_move()

    # Moves.

    def _tell(self, remark: Remark) -> None:
        if remark.opens_move:
            self.pause()
        self._draft.has_cause |= not self._draft.lines
        self._draft.lines.append(remark.text)
        if remark.opens_move:
            self._centre_on(remark.cards[:1])
        self._draft.involved.update(card.index for card in remark.cards)

    def _centre_on(self, cards: Sequence[Card]) -> None:
        draft = self._draft
        for card in cards:
            draft.sources.add(card.index)
            draft.involved.add(card.index)
            if self._layout and draft.subject is None:
                draft.subject = self._layout.face_of(card)

    def _follow(self, line: str, cards: Sequence[Card]) -> None:
        self._name_the_cause()
        self._draft.lines.append(line)
        self._draft.involved.update(card.index for card in cards)

    def _source(self) -> Card | None:
        """Returns the card whose text is at work, if any."""
        state = self._state
        source = state.card(state.frame.source)
        return source if state.frame.cause == BY_ABILITY and source.index >= state.seats else None

    def _name_the_cause(self) -> None:
        """A spell may take effect after others have answered it, and must not pass for theirs."""
        source, draft = self._source(), self._draft
        if source is None:
            if not draft.lines and (rule := self._commentary.rule()):
                self._tell(Remark(rule))
        elif not draft.lines and self._ended and source.index in self._ended.sources:
            draft.sources.add(source.index)  # it goes on after a pause
        elif source.index not in draft.sources:
            self._tell(self._commentary.ability(source))

    def _end_move(self) -> None:
        state, draft = self._state, self._draft
        self._draft = _Draft()
        for seat in range(state.seats):
            for card in state.zone(seat, BATTLEFIELD).to_list():
                if card.attacking:
                    self._summary.attacks(card)
        if self._ended and self._ended.lines == draft.lines:
            self._ended.times += 1
            self._ended.involved |= draft.involved
        else:
            self._file_move()
            self._ended = draft
        if self._layout:
            self._layout.look_at(state)

    def _file_move(self) -> None:
        if ended := self._ended:
            runs = groupby(ended.lines)
            lines = tuple(_times(line, ended.times * len([*run])) for line, run in runs)
            scene = self._layout.picture(ended.involved) if self._layout else ()
            self._moves.append(Move(lines, scene, ended.subject, ended.has_cause))
            self._ended = None

    # Turns.

    def _begin_turn(self, heading: str, side: int) -> None:
        self._heading, self._side, self._number = heading, side, 0
        self._moves: list[Move] = []
        self._summary = Summary(self._commentary, side)

    def _end_turn(self) -> None:
        if not (self._moves or self._ended or self._draft.lines):
            self._draft.lines.append(_("Nothing is played."))
        if self._draft.lines:
            self._end_move()
        elif self._layout:  # the turn may have ended with something that needs no telling
            self._layout.look_at(self._state)
        self._file_move()
        self._file_turn(self._commentary.standing(), tuple(self._commentary.sketch()))

    def _abandon_turn(self) -> None:
        """Ends the turn without reading the position, which an error may have left in any shape."""
        self._file_move()
        moves = [*(move for turn in self._turns for move in turn.moves), *self._moves]
        if self._draft.lines or not self._moves:
            lines = tuple(self._draft.lines) or (_("Nothing is played."),)
            self._moves.append(Move(lines, moves[-1].scene if moves else ()))
        self._file_turn("", ())

    def _file_turn(self, standing: str, sketch: tuple[str, ...]) -> None:
        moves, summary = tuple(self._moves), self._summary.lines()
        turn = Turn(self._heading, self._side, moves, summary, standing, sketch, self._number)
        self._turns.append(turn)


def _times(line: str, count: int) -> str:
    return line if count == 1 else _("{line} (×{count})", line=line, count=count)


def _as_sentence(line: str) -> str:
    """The rules tell in clauses. A plug-in's plain text stays as it is."""
    if not isinstance(line, Message):
        return line
    opens_with_a_name = line.template.startswith("{")
    return _("{clause}.", clause=line if opens_with_a_name else capitalised(line))


def _japanese_names(state: State) -> Iterator[tuple[str, str]]:
    for card in state.setup.cards.values():
        if not _JAPANESE.search(card.name):
            yield from [(card.name, name) for name in card.aliases if _JAPANESE.search(name)][:1]
