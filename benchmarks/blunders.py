"""Replays an agent's games, and lists its costliest kinds of choice or the games that it threw.

`hunt` lets search propose another choice at each decision, and grades that in fresh worlds, so that
the luck which made it look better is not counted. `losses` finds the games that were lost on the
spot although another choice would have got past that moment.
"""

import argparse
import random
from collections import Counter, defaultdict
from collections.abc import Iterator

from sim.agents import make_agent, make_heuristic
from sim.agents.rollouts import WIN, Rollouts
from sim.engine.actions import PASS, verb_of
from sim.engine.agent import Agent
from sim.engine.playout import GameTable
from sim.engine.state import State
from sim.engine.terms import DECIDED, PLAYING
from sim.runner.agents import shelf
from sim.runner.workers.jobs import Simulation
from sim.studies.run.options import Options
from sim.studies.shared.session import Session

FRESH_WORLDS = 12
POINTS = 100 / (2 * WIN)
"""The points of win rate in one unit of a rollout's value, roughly."""


def choices(table: GameTable, seed: int, index: int) -> Iterator[int]:
    """Plays a game, and stops before each choice is made."""
    state = table.state
    table.start(seed, index)
    while state.status == PLAYING:
        chosen = table.agents[state.decider].choose(state)
        yield chosen
        state.apply(chosen)


def regret(rollouts: Rollouts, state: State, chosen: int, other: int, dice: random.Random) -> float:
    total = 0
    for _ in range(FRESH_WORLDS):
        rollouts.sample_world(state, dice.getrandbits(62))
        total += rollouts.value(other) - rollouts.value(chosen)
    return POINTS * total / FRESH_WORLDS


def hunt(simulation: Simulation, options: argparse.Namespace) -> None:
    game, table = simulation.game, simulation.tables[0]
    state, weights = table.state, shelf.decoded(simulation.spec.weights)
    search, guide = (make_agent(name, game, weights) for name in ("search", "practised"))
    rollouts = Rollouts(state, guide, game.search.horizon, game.search.scale)
    dice = random.Random(options.seed)
    kinds = defaultdict(list)
    for index in range(options.games):
        search.start_game(index, 0)
        for chosen in choices(table, options.seed, index):
            if dice.random() < options.share and (other := search.choose(state)) != chosen:
                kind = type(state.frame.node).__name__, verb_of(chosen), verb_of(other)
                case = f"game {index}, turn {state.turn}: {state.describe(chosen)}"
                cost = regret(rollouts, state, chosen, other, dice)
                kinds[kind].append((cost, f"{case}; better: {state.describe(other)}"))
    totals = Counter({kind: sum(cost for cost, _ in cases) for kind, cases in kinds.items()})
    games = options.games * options.share
    print(f"Search gains {totals.total() / games:.1f} points a game, both sides' choices counted.")
    for kind, total in totals.most_common(options.kinds):
        print(f"{total / games:5.1f} points a game, in {len(kinds[kind])} choices at {kind[0]}")
        for cost, case in sorted(kinds[kind], reverse=True)[:3]:
            print(f"      {cost:3.0f}  {case}")


def moment(state: State) -> tuple[int, int, int]:
    """Names the step of the turn, in a game that has steps."""
    return state.turn, state.active, getattr(state, "phase", 0)


def survives(state: State, option: int, guide: Agent) -> bool:
    """Tells whether the decider's team outlasts this moment, if it takes the option."""
    twin = state.clone()
    guide.start_game(0, state.decider)
    twin.apply(option)
    while twin.status == PLAYING and moment(twin) == moment(state):
        twin.apply(guide.choose(twin))
    has_lost = twin.status == DECIDED and twin.winner != state.team(state.decider)
    return not (has_lost and moment(twin) == moment(state))


def fatal_choices(table: GameTable, seed: int, index: int, guide: Agent) -> dict[str, str]:
    """Describes the last act, and the last pass, by which the game just played was thrown."""
    state, found = table.state, {}
    last, winner = moment(state), state.winner
    for chosen in choices(table, seed, index):
        if moment(state) == last and state.team(state.decider) != winner:
            others = (option for option in state.options.to_list() if option != chosen)
            safe = next((option for option in others if survives(state, option, guide)), None)
            if safe is not None:
                text = f"{state.describe(chosen)}; safe: {state.describe(safe)}"
                found["pass" if chosen == PASS else "act"] = text
    return found


def losses(simulation: Simulation, options: argparse.Namespace) -> None:
    """Looks at games that were lost in the loser's own turn, or that one card ended."""
    table = simulation.tables[0]
    guide, state = make_heuristic(simulation.game), table.state
    counts: Counter[str] = Counter()
    for index in range(options.games):
        table.play(options.seed, index)
        counts["won"] += state.winner == 0
        is_suspect = state.team(state.active) != state.winner or state.ended_by()
        if state.status == DECIDED and is_suspect:
            found = fatal_choices(table, options.seed, index, guide)
            if found:
                kind = "act" if "act" in found else "pass"
                counts[kind] += 1
                print(f"game {index}: {found[kind]}", flush=True)
    print(
        f"Of {options.games} games, the first side won {counts['won']}. {counts['act']} were lost",
        f"by the loser's own act, and {counts['pass']} by a pass where an answer was at hand.",
    )


def main() -> None:
    checks = {check.__name__: check for check in (hunt, losses)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("check", choices=checks)
    parser.add_argument("game")
    parser.add_argument("decks", nargs="+")
    parser.add_argument("-n", "--games", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--agent", help="the default agent, unless it is given")
    parser.add_argument("--enemy")
    parser.add_argument("--cards", action="append", default=[])
    parser.add_argument("--set", action="append", default=[], metavar="KNOB=VALUE")
    parser.add_argument("--share", type=float, default=1.0, help="of the decisions to grade")
    parser.add_argument("--kinds", type=int, default=8, help="to list")
    options = parser.parse_args()
    study = {name: getattr(options, name) for name in ("game", "decks", "agent", "enemy", "cards")}
    study = {name: value for name, value in study.items() if value}
    study |= {"set": dict(knob.split("=", 1) for knob in options.set), "allow_illegal": True}
    with Session("run", Options.read(study | {"jobs": 1})) as session:
        spec = session.specify()
        simulation = Simulation(session.open(spec).coach.prepared(spec))
    checks[options.check](simulation, options)


if __name__ == "__main__":
    main()
