"""A replay is packed as the data and the words of the player, templates/replay.js."""

import json
from collections.abc import Callable
from typing import Any, NamedTuple

from sim.engine.replay.story import Move, Replay, Story
from sim.messages import _
from sim.render.replay.wording import chance_of, swing_to, translator


class _Turn(NamedTuple):
    heading: str
    side: int
    moves: tuple[Move, ...]
    summary: tuple[str, ...]
    chance: float | None
    outlook: str
    turning_point: str


class _Game(NamedTuple):
    title: str
    notes: tuple[str, ...]
    sides: tuple[str, ...]
    turns: tuple[_Turn, ...]
    verdict: str
    winner: int
    chance: float | None
    outlook: str


def data(replay: Replay, language: str) -> str:
    """Returns what replay.js unpacks, as JSON that is safe inside a `script` element."""
    packer = _Packer(translator(replay, language))
    packer.add(tuple(map(_game, replay.stories)))
    packed = {"records": list(packer.records), "values": list(packer.values)}
    return json.dumps(packed, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")


def words() -> dict[str, str]:
    """Returns the player's own words."""
    return {
        "first": _("To the start"),
        "previous_turn": _("Previous turn"),
        "previous": _("Previous move"),
        "play": _("Play or pause"),
        "next": _("Next move"),
        "next_turn": _("Next turn"),
        "last": _("To the end"),
        "close": _("Close"),
        "curve": _("The chance of winning, turn by turn"),
        "by_turn": _("Turn by turn"),
        "tapped": _("tapped"),
        "face_down": _("face down"),
        "attacking": _("attacking"),
        "blocking": _("blocking"),
        "involved": _("part of this move"),
        "pick_a_card": _("Pick a card or a graveyard to read it."),
        "keys": _("Keys: ← → for a move, Shift with ← → for a turn, Home, End, and Space to play."),
        "swipe": _("Swipe the table to step through the moves."),
        "about": _(
            "Hidden cards are shown, though the players did not see them. A card's text is in "
            "Tenbin's notation. The chance of winning is estimated from this result's own games, "
            "as each turn ends."
        ),
        "needs_script": _("This replay needs JavaScript. `tenbin replay` also prints it as text."),
    }


def _game(story: Story) -> _Game:
    def outlook(chance: float | None) -> str:
        return "" if chance is None else chance_of(story, chance)

    turns = tuple(
        _Turn(
            turn.heading,
            turn.side,
            turn.moves,
            turn.summary,
            turn.chance,
            outlook(turn.chance),
            swing_to(story, turn.swing) if turn.swing else "",
        )
        for turn in story.turns
    )
    opening = story.opening_chance, outlook(story.opening_chance)
    return _Game(
        story.title, story.notes, story.sides, turns, story.verdict, story.winner, *opening
    )


class _Packer:
    """A packer lists each distinct value once, so a scene costs only what is new in it.

    A tuple is listed after its items, as the number of its kind of record and then their numbers.
    """

    def __init__(self, translate: Callable[[str], str]) -> None:
        self._translate = translate
        self.records: dict[tuple[str, ...], int] = {(): 0}
        """The field names of each kind of record. The first kind is a plain list."""
        self.values: list[object] = []
        self._numbers: dict[object, int] = {}

    def add(self, value: Any) -> int:
        key = type(value), value
        if key not in self._numbers:
            if isinstance(value, tuple):
                kind = self.records.setdefault(getattr(value, "_fields", ()), len(self.records))
                packed: object = [kind, *map(self.add, value)]
            else:
                packed = self._translate(value) if isinstance(value, str) else value
            self._numbers[key] = len(self.values)
            self.values.append(packed)
        return self._numbers[key]
