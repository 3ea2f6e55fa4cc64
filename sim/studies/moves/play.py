"""Each legal move is made in turn, and the agents play on from there."""

from math import comb
from typing import NamedTuple

from msgspec import UNSET
from msgspec.structs import replace

from sim.analysis.scores import Estimate, Scores, simultaneous
from sim.engine.errors import InputError
from sim.engine.terms import PLAYING
from sim.messages import Message, _, joined
from sim.positions.records import Given
from sim.runner.figures import measure
from sim.runner.spec import Spec
from sim.runner.workers.jobs import Simulation
from sim.runner.workers.starts import TRIALS, Scripted, move_names
from sim.studies.moves.options import Options
from sim.studies.moves.result import Move, Result
from sim.studies.shared.arms import Arm, Budget
from sim.studies.shared.metrics import WIN_RATE
from sim.studies.shared.session import Session


class _Choice(NamedTuple):
    player: str
    side: int
    kinds: dict[Message, str]
    """The kind of each legal move, by its name."""


def play(options: Options, session: Session) -> Result:
    budget, spec = Budget.of(options), session.specify()
    if spec.given is UNSET:
        raise InputError(_("`moves` needs a position or a hand. Give one with --given."))
    given = _with_mulligan(spec.given)
    spec = replace(spec, given=given)
    choice = _first_choice(spec)
    runner = session.open(spec)
    arms = {
        move: Arm(
            runner, str(move), replace(spec, given=replace(given, moves=(*given.moves, str(move))))
        )
        for move in choice.kinds
    }

    def ranked() -> list[tuple[Message, Scores]]:
        wins = [(move, arm.scores(WIN_RATE, choice.side)) for move, arm in arms.items()]
        return sorted(wins, key=lambda each: -each[1].mean)

    def gaps() -> list[Scores]:
        (_best, most), *others = ranked()
        return [wins - most for _move, wins in others]

    # Luck helps to pick the leader, so the intervals hold for every move and every pair of them.
    alpha = simultaneous(comb(len(arms), 2))
    budget.spend(runner, list(arms.values()), gaps, alpha)
    differences = [Estimate(0.0, 0.0, 0.0), *(gap.estimate(alpha) for gap in gaps())]
    moves = [
        Move(
            move=move,
            kind=choice.kinds[move],
            win_rate=wins.estimate(simultaneous(len(arms))),
            difference=difference,
            worse=difference.high < 0,
        )
        for (move, wins), difference in zip(ranked(), differences, strict=True)
    ]
    return Result(
        player=choice.player,
        side=spec.sides()[choice.side],
        pairs=len(arms[moves[0].move].games),
        best=str(moves[0].move) if all(move.worse for move in moves[1:]) else None,
        moves=moves,
        common=measure.common(runner, [arms[moves[0].move].point]),
    )


def _with_mulligan(given: Given) -> Given:
    """The first choice about a hand is whether to keep it, unless the file has settled that."""
    if given.turn or given.moves:
        return given
    first, *others = given.players
    return replace(given, players=(replace(first, facts={"mulligan": True} | first.facts), *others))


def _first_choice(spec: Spec) -> _Choice:
    """Returns the choice that follows what is given, if it is the same however the cards fall."""
    simulation, found = Simulation(spec), []
    for index in range(max(TRIALS, min(len(simulation.table_order), 10 * TRIALS))):
        table = simulation.table_of(index, is_reused=True)
        state, choices = table.state, simulation.game.choices
        assert isinstance(table.opening, Scripted)
        table.start(0, index)
        table.opening.wait_for_mover(state)
        if state.status != PLAYING:
            raise InputError(_("From there, the game can end before anyone has a choice."))
        kinds = {}
        for option, name in zip(state.options.to_list(), move_names(state), strict=True):
            told = state.describe(option)  # the name may add a number to this, which translates
            kinds[joined([told, name.removeprefix(told)])] = choices.kind(state, option)
        player, side = state.setup.decks[state.decider].name, state.team(state.decider)
        found.append(_Choice(player, side, kinds))
        if found[-1] != found[0]:
            raise InputError(
                _(
                    "The next choice depends on cards that are dealt anew, so its moves cannot be "
                    "compared. Name every card of the player's hand, and in `top` any that is "
                    "drawn first."
                )
            )
    return found[0]
