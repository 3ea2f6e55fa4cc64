"""This module gives each table the start that a specification's `given` asks for."""

from collections.abc import Sequence

from sim.engine.agent import Agent
from sim.engine.errors import InputError, did_you_mean
from sim.engine.game import Game
from sim.engine.recorder import Recorder
from sim.engine.starts import Start
from sim.engine.state import State
from sim.engine.terms import HAND, NOBODY, PLAYING
from sim.formats.text import quoted
from sim.messages import _, listed, plural
from sim.positions import records
from sim.positions.building import Seated, at, build_position, stack_deal
from sim.positions.records import Given
from sim.runner.spec import distinct


def start_of(
    game: Game, given: Given, decks: Sequence[int], state: State, agents: Sequence[Agent]
) -> "Scripted":
    """`decks` has the position of each seat's deck. What cannot be played is refused here."""
    seated = [given.player_of(deck) for deck in decks]
    with at("--given"):
        if given.turn and game.positions:
            start: Start = build_position(state.new_state(), game.positions, given, seated)
            mover: int | None = NOBODY
        else:
            start = stack_deal(state, given, seated)
            _check_hands(start, state.new_state(), seated)
            mover = seated.index(given.players[0]) if given.players[0] in seated else None
        scripted = Scripted(start, given.moves if mover is not None else (), mover, agents)
        if given.moves:
            _try_out(scripted, state, agents)
    return scripted


def move_names(state: State) -> list[str]:
    """Returns the name of each of the decider's options, as a user's agent sees it."""
    return distinct(str(state.describe(option)) for option in state.options.to_list())


class Scripted(Start):
    """This start goes on to make the given moves."""

    def __init__(
        self, start: Start, moves: Sequence[str], mover: int | None, agents: Sequence[Agent]
    ) -> None:
        """If one seat is the `mover`, the others' agents choose for themselves in between."""
        self.start, self._moves, self._mover, self._agents = start, moves, mover, agents

    def begin(self, state: State, seed: int, index: int) -> None:
        self.start.begin(state, seed, index)
        for number, move in enumerate(self._moves, 1):
            self.wait_for_mover(state)
            names = move_names(state) if state.status == PLAYING else []
            if move not in names:
                values = {"number": number, "move": quoted(move), "near": did_you_mean(move, names)}
                raise InputError(
                    _(
                        "move {number}, {move}, is not legal.{near} The legal moves are: {all}.",
                        all=listed(map(repr, names)),
                        **values,
                    )
                    if names
                    else _("the game is over before move {number}, {move}.", **values)
                )
            state.apply(state.options.at(names.index(move)))

    def wait_for_mover(self, state: State) -> None:
        while state.status == PLAYING and self._mover not in (NOBODY, None, state.decider):
            state.apply(self._agents[state.decider].choose(state))


TRIALS = 24
"""So many games are begun, to see whether their first moves depend on the cards that are dealt."""


def _try_out(start: Scripted, state: State, agents: Sequence[Agent]) -> None:
    for index in range(TRIALS):
        for seat, agent in enumerate(agents):
            agent.start_game(index, seat)
        start.begin(state, 0, index)


class _HandWatcher(Recorder):
    def __init__(self) -> None:
        self.hands: list[list[str]] = []

    def turn_began(self, state: State) -> None:
        zones = [state.zone(seat, HAND).to_list() for seat in range(state.seats)]
        self.hands = self.hands or [[card.printed.id for card in hand] for hand in zones]


def _check_hands(start: Start, state: State, seated: Seated) -> None:
    """Only a game's own set-up knows how many cards it deals."""
    state.recorder = watcher = _HandWatcher()
    state.observed = True
    for index in (0, 1):
        watcher.hands = []
        start.begin(state, 0, index)
        while state.status == PLAYING and not watcher.hands:
            state.apply(state.options.at(0))
        for player, hand in zip(seated, watcher.hands, strict=False):
            fixed = (
                sum(placed.count for placed in player.piles.get(records.HAND, ())) if player else 0
            )
            if player and fixed > len(hand):
                raise InputError(
                    plural(
                        "{player} is dealt 1 card, and the `hand` has {fixed}.",
                        "{player} is dealt {count} cards, and the `hand` has {fixed}.",
                        len(hand),
                        player=player.name,
                        fixed=fixed,
                    )
                )
