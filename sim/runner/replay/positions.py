"""This module plays a game again as far as one turn, and writes down its position."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from msgspec import UNSET
from msgspec.structs import replace

from sim.engine.errors import InputError, RunawayError
from sim.engine.playout import GameTable
from sim.engine.recorder import Recorder
from sim.engine.state import State
from sim.engine.terms import PLAYING
from sim.messages import Message, _
from sim.positions.describing import describe_position
from sim.positions.records import Given, Phase, Player
from sim.positions.rules import PositionRules, UnwritableError
from sim.positions.writing import write_position
from sim.runner.replay import replays
from sim.runner.spec import Spec, distinct
from sim.runner.store.folder import Folder
from sim.runner.workers.jobs import Simulation
from sim.runner.workers.starts import move_names, start_of


@dataclass(frozen=True)
class Position:
    spec: Spec
    """The specification of the game that it was taken from."""
    given: Given
    state: State
    """A copy of that game at the position's moment."""
    text: str
    """The position's file. Its comments are English."""


def stored_position(
    folder: Folder, index: int, turn: int, point: str | int | None = None, reveal: bool = False
) -> Position:
    """Returns a turn of a stored game, as its player saw it or, with `reveal`, with every card."""
    folder.manifest()
    wanted = replays.usual_point(folder) if point is None else point
    chosen = replays.choose_point(folder.points(), wanted)
    part = replays.part_holding(folder, chosen, index)
    replays.check_unchanged(folder, chosen, part, range(index, index + 1))
    return position_in(replays.stored_simulation(folder, chosen), chosen.seed, index, turn, reveal)


def position_in(
    simulation: Simulation, seed: int, index: int, turn: int, reveal: bool = False
) -> Position:
    """The position is that of the turn's first choice in the main phase.

    If there is none, or what has happened in the turn cannot be written, it is the turn's start,
    with the moves that were made on the way.
    """
    spec, rules = simulation.spec, simulation.game.positions
    if rules is None:
        raise InputError(_("{game} has no written positions.", game=spec.game))
    table, decks = simulation.table_of(index), simulation.decks_of(index)
    start, moves, main = _play_to(table, rules, seed, index, turn)
    names = dict(zip(spec.positions(), distinct(d.name for d in spec.all_decks()), strict=True))
    players = [Player(name=names[deck], decks=(deck,)) for deck in decks]
    team = start.team(start.active)

    def described(state: State, phase: Phase, moves: Sequence[str] = ()) -> Position:
        known = {n for n in range(state.card_count) if reveal or state.cards[n].seen >> team & 1}
        if main is not None:  # the turn's draw is kept
            known |= {n for n in range(state.card_count) if _is_seen_later(state, main, n, team)}
        given = replace(describe_position(state, rules, players, phase, known), moves=tuple(moves))
        try:
            start_of(simulation.game, given, decks, state.new_state(), ())
        except InputError as error:
            raise UnwritableError(_("what a file may not say ({cause})", cause=error)) from None
        cards = {card.id: card.name for card in spec.cards.values()}
        heading = _heading(spec.game, turn, index, seed)
        return Position(spec, given, state, write_position(given, rules, cards, heading))

    # A game that began from a position has no earlier moment in that turn.
    first = spec.given.phase if spec.given is not UNSET and spec.given.turn == turn else "start"
    if main is not None:
        with suppress(UnwritableError):
            return described(main, "main")
        with suppress(UnwritableError):  # the moves may not be legal once cards are dealt anew
            return described(start, first, moves)
    try:
        return described(start, first)
    except UnwritableError as error:
        raise InputError(
            _(
                "Turn {turn} of game {index} holds {what}, which a position cannot. "
                "Try another turn.",
                turn=turn,
                index=index,
                what=error,
            )
        ) from None


def _heading(game: str, turn: int, index: int, seed: int) -> list[Message]:
    source = {"game": game, "turn": turn, "index": index, "seed": seed}
    return [
        _("{game}: turn {turn} of game {index}, seed {seed}.", **source),
        _('Each "?" is dealt anew in every game, and so is the rest of each deck.'),
    ]


def _is_seen_later(state: State, later: State, index: int, team: int) -> bool:
    card = later.cards[index]
    return bool(card.seen >> team & 1) and card.printed is state.cards[index].printed


class _TurnWatcher(Recorder):
    """This recorder copies the state as the wanted turn begins. An enemy's turns do not count."""

    def __init__(self, rules: PositionRules, wanted: int) -> None:
        self.rules, self.wanted = rules, wanted
        self.start: State | None = None
        self.turns: list[int] = []
        self.is_past = False

    def turn_began(self, state: State) -> None:
        if self.start is not None:
            self.is_past = True
        elif not state.automatic >> state.active & 1:
            self.turns.append(self.rules.turn(state))
            self.start = state.clone() if self.turns[-1] == self.wanted else None


def _play_to(
    table: GameTable, rules: PositionRules, seed: int, index: int, turn: int
) -> tuple[State, list[str], State | None]:
    """Returns the game as a turn starts, the moves to its first main choice, and it there."""
    state, watcher, moves = table.state, _TurnWatcher(rules, turn), list[str]()
    table.listen(watcher, True)
    try:
        table.start(seed, index)
        while state.status == PLAYING and not watcher.is_past:
            if watcher.start is not None and rules.is_at_main_choice(state):
                return watcher.start, moves, state.clone()
            chosen = table.agents[state.decider].choose(state)
            if watcher.start is not None:
                moves.append(move_names(state)[state.options.to_list().index(chosen)])
            state.apply(chosen)
    except RunawayError:
        state.break_off()
    finally:
        table.listen(Recorder(), False)
    if watcher.start is None:
        raise InputError(_no_such_turn(index, turn, watcher.turns))
    return watcher.start, [], None


def _no_such_turn(index: int, turn: int, turns: list[int]) -> Message:
    if not turns:
        return _("Game {index} ended before any turn.", index=index)
    return _(
        "Game {index} has no turn {turn}. Its turns are {first} to {last}.",
        index=index,
        turn=turn,
        first=turns[0],
        last=turns[-1],
    )
