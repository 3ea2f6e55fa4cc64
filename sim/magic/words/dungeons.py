"""These words are the dungeons and the initiative (CR 309, 726)."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.engine.actions import NO_ANSWER, OPTION, action, detail_of
from sim.engine.errors import InputError
from sim.engine.judge import Judge
from sim.engine.nodes import Effect, Node
from sim.engine.scopes import Frame, Scope
from sim.engine.state import State
from sim.engine.terms import NOBODY
from sim.engine.vocabulary import Vocabulary
from sim.magic.rules.cards import remember
from sim.magic.words.shorthand import define
from sim.messages import _

WORDS: Final = Vocabulary()

_ROOM: Final = "room"
_USUAL_WORTH: Final = 70


@final
class Room(Node):
    def __init__(self, name: str, effect: Effect, exits: list[str]) -> None:
        self.name = name
        self.effect = effect
        self.exits = exits


@final
class Dungeon(Node):
    def __init__(self, rooms: list[Room]) -> None:
        self.rooms = rooms


@final
class Venture(Effect):
    """This effect moves a player to a next room, or to an entrance. The player remembers it."""

    def __init__(self, entrances: list[str], dungeons: list[Dungeon]) -> None:
        self.rooms = [room for dungeon in dungeons for room in dungeon.rooms]
        self.entrances = self._numbers(entrances)
        self.exits = [self._numbers(room.exits) for room in self.rooms]
        if any(later <= at for at, exits in enumerate(self.exits) for later in exits):
            raise InputError(_("a room leads only to rooms that are written after it."))

    def _numbers(self, wanted: list[str]) -> list[int]:
        names = [room.name for room in self.rooms]
        for name in wanted:
            if name not in names:
                raise InputError(_("there is no room {name!r}. Add it to the list.", name=name))
        return [names.index(name) for name in wanted]

    def _ways_on(self, state: State, scope: Scope) -> list[int]:
        here = state.cards[scope.controller].scope().lookup(_ROOM)
        if here is None or here.number >= len(self.rooms):
            return self.entrances
        return self.exits[here.number] or self.entrances

    def run(self, state: State, frame: Frame) -> None:
        answer, ways = frame.take_answer(), self._ways_on(state, frame)
        if answer == NO_ANSWER and len(ways) > 1:
            for way in ways:
                state.offer(action(OPTION, 0, way))
            state.ask(frame.controller)
            return
        frame.finish()
        number: i64 = ways[0] if answer == NO_ANSWER else detail_of(answer)
        remember(state, frame.controller, _ROOM, [], number)
        if state.narrating:
            player = state.name(state.cards[frame.controller])
            state.say(_("{player} is in {room}", player=player, room=self.rooms[number].name))
        state.call(self.rooms[number].effect)

    def worth(self, judge: Judge, scope: Scope) -> i64:
        return _USUAL_WORTH

    def worth_of_answer(self, judge: Judge, scope: Scope, answer: i64) -> i64:
        known: list[int] = [NOBODY] * len(self.rooms)
        return self._prospect(judge, scope, detail_of(answer), known)

    def _prospect(self, judge: Judge, scope: Scope, number: i64, known: list[int]) -> i64:
        """Returns a room's worth, and half of the best way on. After the last comes a new start."""
        if known[number] == NOBODY:
            later: list[int] = [self._prospect(judge, scope, n, known) for n in self.exits[number]]
            best: i64 = max(later) if later else 2 * _USUAL_WORTH
            known[number] = self.rooms[number].effect.worth(judge, scope) + best // 2
        return known[number]

    def describe(self, state: State, frame: Frame, answer: i64) -> str:
        return _("go to {room}", room=self.rooms[detail_of(answer)].name)


WORDS.add("room", "{quoted} ({effects}) {quoted*}", Room)
WORDS.add("effect", "venture from {quoted/or} through {dungeon/and}", Venture)
WORDS.add("dungeon", "({room/,})", Dungeon)

_UNLESS: Final = "each player does: unless you pay ({}): you lose 2 life"
_SKELETON: Final = 'black "Skeleton" creature'
_LOST_MINE: Final = [
    ("Cave Entrance", "scry 1", "Goblin Lair, Mine Tunnels"),
    ("Goblin Lair", 'create 1 (1/1 red "Goblin" creature) token', "Storeroom, Dark Pool"),
    ("Mine Tunnels", "create 1 Treasure token", "Dark Pool, Fungi Cavern"),
    ("Storeroom", "put 1 +1/+1 counter on target creature", "Temple of Dumathoin"),
    ("Dark Pool", "each enemy player loses 1 life; you gain 1 life", "Temple of Dumathoin"),
    ("Fungi Cavern", "target creature gains -4/-0 until own next turn", "Temple of Dumathoin"),
    ("Temple of Dumathoin", "draw 1", ""),
]
_TOMB: Final = [
    ("Trapped Entry", "each player loses 1 life", "Veils of Fear, Oubliette"),
    ("Veils of Fear", _UNLESS.format("discard 1"), "Sandfall Cell"),
    (
        "Sandfall Cell",
        _UNLESS.format("sacrifice 1 creature/artifact/land"),
        "Cradle of the Death God",
    ),
    (
        "Oubliette",
        "discard 1; sacrifice 1 creature; sacrifice 1 artifact; sacrifice 1 land",
        "Cradle of the Death God",
    ),
    (
        "Cradle of the Death God",
        'create 1 (4/4 black "God" "Horror" creature legendary named "The Atropal"'
        " with deathtouch) token",
        "",
    ),
]
_MAD_MAGE: Final = [
    ("Yawning Portal", "you gain 1 life", "Dungeon Level"),
    ("Dungeon Level", "scry 1", "Goblin Bazaar, Twisted Caverns"),
    ("Goblin Bazaar", "create 1 Treasure token", "Lost Level"),
    ("Twisted Caverns", "target creature gains cannot attack until own next turn", "Lost Level"),
    ("Lost Level", "scry 2", "Runestone Caverns, Muiral's Graveyard"),
    ("Runestone Caverns", "exile top 2 of own deck; them gain playable from now on", "Deep Mines"),
    ("Muiral's Graveyard", f"create 2 (1/1 {_SKELETON}) tokens", "Deep Mines"),
    ("Deep Mines", "scry 3", "Mad Wizard's Lair"),
    (
        "Mad Wizard's Lair",
        "with V = (all own cards in hand): draw 3; reveal all own cards in hand except V;"
        " may cast 1 own card in hand except V free",
        "",
    ),
]
_UNDERCITY: Final = [
    ("Secret Entrance", "search for 1 basic land card and put it into hand", "Forge, Lost Well"),
    ("Forge", "put 2 +1/+1 counters on target creature", "Trap!, Arena"),
    ("Lost Well", "scry 2", "Arena, Stash"),
    ("Trap!", "target player loses 5 life", "Archives"),
    ("Arena", "goad target creature", "Archives, Catacombs"),
    ("Stash", "create 1 Treasure token", "Catacombs"),
    ("Archives", "draw 1", "Throne of the Dead Three"),
    ("Catacombs", f"create 1 (4/1 {_SKELETON} with menace) token", "Throne of the Dead Three"),
    (
        "Throne of the Dead Three",
        "reveal top 10 of own deck as V: put 1 creature card among V onto battlefield;"
        " put 3 +1/+1 counters on it; it gains hexproof until own next turn; shuffle",
        "",
    ),
]


def _written(name: str, effects: str, exits: str) -> str:
    if exits:
        return f'"{name}" (when you do: {effects}) "' + '" "'.join(exits.split(", ")) + '"'
    completing = 'raise your rank in "dungeons"; credit you with "dungeon completion"'
    return f'"{name}" ((when you do: {effects}); {completing})'


def _dungeon(name: str, rooms: list[tuple[str, str, str]]) -> None:
    written = [_written(room, effects, exits) for room, effects, exits in rooms]
    define(WORDS, "dungeon", name, f"({', '.join(written)})")


_dungeon("the Mine", _LOST_MINE)
_dungeon("the Tomb", _TOMB)
_dungeon("the Maze", _MAD_MAGE)
_dungeon("Undercity", _UNDERCITY)
_THROUGH_ALL: Final = "through the Mine and the Tomb and the Maze and Undercity"
define(
    WORDS,
    "effect",
    "venture into the dungeon",
    f'venture from "Cave Entrance" or "Trapped Entry" or "Yawning Portal" {_THROUGH_ALL}',
)
define(WORDS, "effect", "venture into Undercity", f'venture from "Secret Entrance" {_THROUGH_ALL}')


def _taking(player: str) -> str:
    return (
        f'unmark all players "initiative"; mark {player} "initiative";'
        f' credit {player} with "initiative"'
    )


_HOLDER: Final = 'player marked "initiative"'
_INITIATIVE: Final = [
    'when a player is credited with "initiative": that player does: venture into Undercity',
    f"when each upkeep begins, if there is an active {_HOLDER}:"
    f" each active {_HOLDER} does: venture into Undercity",
    f"once for all at a time: when a {_HOLDER} is dealt damage by combat:"
    f" {_taking('controller of the other card')}",
]
define(
    WORDS,
    "effect",
    "take the initiative",
    f"((if there is no {_HOLDER}: "
    + "; ".join([f"(from now on: {rule})" for rule in _INITIATIVE])
    + f"); {_taking('you')})",
)
