"""A position is written from a game and read again, and the copy must then play that game's end."""

from msgspec.structs import replace

from sim.engine.terms import PLAYING
from sim.runner.replay.positions import position_in
from sim.runner.spec.given import with_given
from sim.runner.workers.jobs import Simulation
from sim.runner.workers.starts import move_names


def history(simulation, seed, index):
    """Each decision of a game, as its player, its moves and the one taken, and how it ended."""
    table, log = simulation.table_of(index, is_reused=True), []
    state = table.state
    table.start(seed, index)
    while state.status == PLAYING:
        names, chosen = move_names(state), table.agents[state.decider].choose(state)
        log.append((state.decider, names, names[state.options.to_list().index(chosen)]))
        state.apply(chosen)
    return log, _ending(state)


def _ending(state):
    return state.status, state.winner, state.ending, state.turn, state.sketch()


def check_round_trip(builder, simulation, seed, index, turn, played, folder):
    """Returns the position. `played` is the game's `history`."""
    position = position_in(simulation, seed, index, turn, reveal=True)
    (file := folder / "position.toml").write_text(position.text, encoding="utf-8")
    spec = with_given(simulation.spec, str(file), builder)
    table = Simulation(replace(spec, agents=("random",) * len(spec.agents))).tables[0]
    state, real = table.state, position.state
    state.copy_from(table.opening.start.position)
    for mine, theirs in zip(
        [state.dice, *state.shuffles], [real.dice, *real.shuffles], strict=True
    ):
        mine.position = theirs.position  # the luck that is still to come is no part of a position
    state.advance()
    log, ending = played
    for number, (decider, names, taken) in enumerate(log[real.decisions :]):
        offered = move_names(state)
        assert (state.decider, offered) == (decider, names), (number, set(offered) ^ set(names))
        state.apply(state.options.at(names.index(taken)))
    assert _ending(state) == ending
    return position
