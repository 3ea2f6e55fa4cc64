"""This module plays a game again as far as one turn, and writes down its position."""

from dataclasses import dataclass

from sim.engine.errors import InputError, RunawayError
from sim.engine.playout import GameTable
from sim.engine.recorder import Recorder
from sim.engine.state import State
from sim.engine.terms import PLAYING
from sim.messages import Message, _
from sim.positions.building import build_position
from sim.positions.describing import describe_position
from sim.positions.records import Given, Phase, Player
from sim.positions.rules import PositionRules, UnwritableError
from sim.positions.writing import write_position
from sim.runner.replay import replays
from sim.runner.spec import Spec, distinct
from sim.runner.store.folder import Folder
from sim.runner.workers.jobs import Simulation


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
    chosen = replays.choose_point(folder.points(), point)
    part = replays.part_holding(folder, chosen, index)
    replays.check_unchanged(folder, chosen, part, range(index, index + 1))
    return position_in(replays.stored_simulation(folder, chosen), chosen.seed, index, turn, reveal)


def position_in(
    simulation: Simulation, seed: int, index: int, turn: int, reveal: bool = False
) -> Position:
    """The position is that of the turn's first choice in the main phase.

    If there is none, or what has happened in the turn cannot be written, it is the turn's start.
    """
    spec, rules = simulation.spec, simulation.game.positions
    if rules is None:
        raise InputError(_("{game} has no written positions.", game=spec.game))
    table, decks = simulation.table_of(index), simulation.decks_of(index)
    start, main = _play_to(table, rules, seed, index, turn)
    names = dict(zip(spec.positions(), distinct(d.name for d in spec.all_decks()), strict=True))
    players = [Player(name=names[deck], decks=(deck,)) for deck in decks]
    team = start.team(start.active)

    def described(state: State, phase: Phase) -> Position:
        known = {n for n in range(state.card_count) if reveal or state.cards[n].seen >> team & 1}
        if main is not None:  # the turn's draw is kept
            known |= {n for n in range(state.card_count) if _is_seen_later(state, main, n, team)}
        given = describe_position(state, rules, players, phase, known)
        try:
            build_position(state.new_state(), rules, given, given.players)
        except InputError as error:
            raise UnwritableError(_("what a file may not say ({cause})", cause=error)) from None
        heading = [
            _(
                "{game}: turn {turn} of game {index}, seed {seed}.",
                game=spec.game,
                turn=turn,
                index=index,
                seed=seed,
            ),
            _('Each "?" is dealt anew in every game, and so is the rest of each deck.'),
        ]
        cards = {card.id: card.name for card in spec.cards.values()}
        return Position(spec, given, state, write_position(given, rules, cards, heading))

    try:
        if main is not None:
            return described(main, "main")
    except UnwritableError:
        pass
    try:
        return described(start, "start")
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
) -> tuple[State, State | None]:
    """Returns copies of the game at a turn's start, and at its first choice in the main phase."""
    state, watcher = table.state, _TurnWatcher(rules, turn)
    table.listen(watcher, True)
    try:
        table.start(seed, index)
        while state.status == PLAYING and not watcher.is_past:
            if watcher.start is not None and rules.is_at_main_choice(state):
                return watcher.start, state.clone()
            state.apply(table.agents[state.decider].choose(state))
    except RunawayError:
        state.break_off()
    finally:
        table.listen(Recorder(), False)
    if watcher.start is None:
        raise InputError(_no_such_turn(index, turn, watcher.turns))
    return watcher.start, None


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
