"""An encoding turns a player's view into numbers, and a number back into an action.

It reads only a `View`, so a policy meets the same arrays in training and as an agent.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sim.engine.errors import InputError
from sim.messages import _
from sim.runner.agents.view import Action, CardView, PlayerView, View

Observation = dict[str, NDArray[Any]]

ALIKE = 8
"""So many actions that share a number are offered at once, to choose among."""
NUMBERS = 16
"""The modes, and the values of X, up to this have action numbers of their own."""
LARGEST = 1e6

_OTHER = "another card"
_MARKS = ("tapped", "attacking", "blocking", "face_down", "damage", "counters")


@dataclass(frozen=True)
class Encoding:
    cards: tuple[str, ...]
    """The ids that have columns of their own. Unseen cards share one, with any others."""
    kinds: tuple[str, ...]
    zones: tuple[str, ...]
    statistics: tuple[str, ...]
    numbers: tuple[str, ...]
    squares: tuple[str, ...]
    seats: int

    @cached_property
    def actions(self) -> list[str]:
        """The meaning of each action number."""
        cards = [*self.cards, _OTHER]
        return [
            *self.kinds,
            *(f"{kind} {card}" for kind in self.kinds for card in cards),
            *(f"on {square}" for square in self.squares),
            *(f"number {number}" for number in range(NUMBERS)),
            *(f"alike {rank}" for rank in range(1, ALIKE + 1)),
            "more alike",
        ]

    @cached_property
    def size(self) -> int:
        """The length of an observation."""
        return len(self._features(None, ()))

    def choose(self, view: View, policy: Callable[[Observation], Any]) -> Action:
        """Returns the action that a policy picks. That maps an observation to an action number."""
        narrowed: Sequence[Action] = ()
        while len(narrowed) != 1:
            narrowed = self.narrow(view, narrowed, policy(self.observe(view, narrowed)))
        return narrowed[0]

    def observe(self, view: View, narrowed: Sequence[Action] = ()) -> Observation:
        """`narrowed` holds the actions that the last number left to choose among, if several."""
        mask = np.zeros(len(self.actions), np.int8)
        mask[list(self._offered(view, narrowed))] = 1
        return {"observation": self._features(view, narrowed), "action_mask": mask}

    def narrow(self, view: View, narrowed: Sequence[Action], number: Any) -> list[Action]:
        """Returns the actions that a number means. With one, the choice is made."""
        offered = self._offered(view, narrowed)
        chosen = np.asarray(number)
        if chosen.size != 1 or chosen.dtype.kind not in "iu" or chosen.item() not in offered:
            raise InputError(
                _(
                    "The action {number} is not legal. The mask allows {legal}.",
                    number=number,
                    legal=sorted(offered),
                )
            )
        return offered[chosen.item()]

    def _offered(self, view: View, narrowed: Sequence[Action]) -> dict[int, list[Action]]:
        offered: dict[int, list[Action]] = {}
        for rank, action in enumerate(narrowed):
            offered.setdefault(self._numbers["alike 1"] + min(rank, ALIKE), []).append(action)
        for action in () if narrowed else view.actions:
            offered.setdefault(self._number_of(action), []).append(action)
        return offered

    def _number_of(self, action: Action) -> int:
        kind = action.kind if action.kind in self.kinds else self.kinds[-1]
        if action.square is not None:
            return self._numbers[f"on {action.square}"]
        if action.number is not None and action.card is None:
            return self._numbers[f"number {min(action.number, NUMBERS - 1)}"]
        if action.card is None:
            return self._numbers[kind]
        row = len(self.kinds) + self.kinds.index(kind) * (len(self.cards) + 1)
        return row + self._column(action.card)

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {meaning: number for number, meaning in reversed(list(enumerate(self.actions)))}

    @cached_property
    def _columns(self) -> dict[str | None, int]:
        return {card: column for column, card in enumerate(self.cards)}

    def _column(self, card: CardView) -> int:
        return self._columns.get(card.id, len(self.cards))

    def _features(self, view: View | None, narrowed: Sequence[Action]) -> NDArray[np.float32]:
        """With no view, all is zero. The order of the parts is that of the manual's table."""
        players: Sequence[PlayerView | None] = [None] * self.seats
        moment, asked = [0, 0], np.zeros((2, len(self.cards) + 1))
        kind, alike = np.zeros(len(self.kinds)), np.zeros((ALIKE, 2 + self._width))
        if view is not None:
            if len(view.players) != self.seats:
                counts = {"trained": self.seats, "seats": len(view.players)}
                raise InputError(_("This encoding is for {trained} seats, not {seats}.", **counts))
            own = sorted(view.players, key=lambda p: (p is not view.me, p.side != view.me.side))
            players, moment = own, [view.turn, view.players[view.active].side == view.me.side]
            for row, card in enumerate([view.source, narrowed[0].card if narrowed else None]):
                if card is not None:
                    asked[row, self._column(card)] = 1
            for rank, action in enumerate(narrowed[:ALIKE]):
                kind[self.kinds.index(action.kind) if action.kind in self.kinds else -1] = 1
                alike[rank, 0] = action.number or (action.player == view.seat)
                if action.card is not None:
                    alike[rank, 1:] = action.card.controller == view.seat, *self._marks(action.card)
        parts: list[Any] = [moment, *map(self._player, players), asked, kind, alike]
        flat = np.concatenate([np.ravel(part) for part in parts]).astype(np.float32)
        return flat.clip(-LARGEST, LARGEST)

    @property
    def _width(self) -> int:
        return len(_MARKS) + len(self.numbers)

    def _marks(self, card: CardView) -> list[int]:
        marks = [card.tapped, card.attacking, card.blocking, card.face_down, card.damage]
        return [
            *marks,
            sum(card.counters.values()),
            *(card.numbers.get(n, 0) for n in self.numbers),
        ]

    def _player(self, player: PlayerView | None) -> NDArray[np.float64]:
        columns = len(self.cards) + 1
        counts, marks = np.zeros((len(self.zones), columns)), np.zeros((columns, self._width))
        board = np.zeros((len(self.squares), columns + self._width))
        zones: Mapping[str, Sequence[CardView]] = player.zones if player else {}
        for row, zone in enumerate(self.zones):
            for card in zones.get(zone, ()):
                column = self._column(card)
                counts[row, column] += 1
                if card.numbers or card.tapped or card.face_down or card.counters:
                    marks[column] += self._marks(card)
                if card.square is not None:
                    board[self.squares.index(card.square), column] += 1
                    board[self.squares.index(card.square), columns:] += self._marks(card)
        statistics = [player.statistics[name] if player else 0 for name in self.statistics]
        return np.concatenate([statistics, counts.ravel(), marks.ravel(), board.ravel()])
