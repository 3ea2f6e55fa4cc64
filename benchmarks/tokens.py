"""Times one round of City Defense under the heuristic, with some tokens and with ten times as many.

The goal is a ratio of at most 12. Each time is the least of several rounds, in CPU time.
"""

import argparse
import sys
import time
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "tests" / "support"))

from city_scenario import card, seat, spell, town

from sim.engine.terms import PLAYING
from sim.games.city.player.heuristic import CityHeuristic

CARDS = [
    card("lord", 'other own "Elf" creatures have +1/+1', type="Creature - Elf"),
    card("count", 'own creatures have +(number of own "Elf" creatures)/+0', type="Enchantment"),
    card("warden", "when another creature enters: you gain 1 life"),
    spell("wrath", "destroy all enemy creatures", type="Sorcery"),
]
CASES = {
    "the city's tokens attack under a lord": lambda n: (seat(field=f"g1/1*{n};lord"), seat()),
    "each counts the others": lambda n: (seat(field=f"g1/1*{n};count"), seat()),
    "the enemy's tokens attack": lambda n: (seat(field="g2/2*4"), seat(field=f"r0/1*{n}")),
    "tokens block tokens": lambda n: (seat(field=f"g2/2*{n}"), seat(field=f"r1/1*{n}")),
    "tokens die at once": lambda n: (seat(hand="wrath"), seat(field=f"r1/1*{n}")),
    "tokens enter, and each triggers": lambda n: (seat(hand="swarm", field="warden"), seat()),
}


def seconds(case: str, tokens: int, rounds: int) -> float:
    swarm = spell("swarm", f'create {tokens} (1/1 "Elf" creature) tokens', type="Sorcery")
    player, enemy = CASES[case](tokens)
    start = town(player, player, enemy, cards=[*CARDS, swarm], hp=10**6).state
    state, agent, times = start.clone(), CityHeuristic(), []
    for _ in range(rounds):
        state.copy_from(start)
        agent.start_game(1, 0)
        began = time.process_time()
        while state.status == PLAYING and (state.turn < 2 or state.active == state.enemy):
            state.apply(agent.choose(state) if state.options.size > 1 else state.options.at(0))
        times.append(time.process_time() - began)
        if state.ran_away:
            sys.exit(f"With {tokens} tokens, {case!r} passes the limit on a game's work.")
    return min(times)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-n", "--tokens", type=int, default=20, help="the smaller number")
    parser.add_argument("--rounds", type=int, default=9)
    options = parser.parse_args()
    counts = options.tokens, 10 * options.tokens
    print(f"| Case | {counts[0]} tokens, ms | {counts[1]} tokens, ms | Ratio |\n|---|--:|--:|--:|")
    for case in CASES:
        few, many = (seconds(case, count, options.rounds) for count in counts)
        print(f"| {case} | {few * 1e3:.2f} | {many * 1e3:.2f} | {many / few:.1f} |", flush=True)
