"""Information-set MCTS, the design that `search` was measured against and replaced.

It has the guide, the horizon and the evaluation of `search`, so only the use of rollouts differs.
"""

import math
from dataclasses import dataclass, field

from sim.agents import make_heuristic
from sim.engine.actions import card_of
from sim.engine.agent import Agent
from sim.engine.game import Game
from sim.engine.state import State
from sim.engine.terms import DECIDED, PLAYING


@dataclass(slots=True)
class Node:
    visits: int = 0
    total: float = 0.0
    offered: int = 0
    children: dict[tuple[int, str], "Node"] = field(default_factory=dict)


class Ismcts(Agent):
    """One tree for all seats. The guide's choice is tried first, and keeps a bonus that fades."""

    def __init__(self, game: Game, iterations: int, exploration: float, trust: float) -> None:
        super().__init__()
        self.guide, self.plan = make_heuristic(game), game.search
        self.iterations, self.exploration, self.trust = iterations, exploration, trust
        self.world: State | None = None

    def choose(self, state: State) -> int:
        if self.world is None or self.world.setup is not state.setup:
            self.world = state.new_state()
        root = Node()
        for _ in range(self.iterations):
            key = self.stream.bits()
            self.world.copy_from(state)
            self.world.resample(key)
            self.guide.start_game(key, state.decider)
            self._iterate(root, self.world)
        return max(root.children, key=lambda move: root.children[move].visits)[0]

    def _iterate(self, root: Node, world: State) -> None:
        side, end = world.team(world.decider), world.turn + self.plan.horizon
        path: list[tuple[Node, int]] = []
        node, in_tree = root, True
        while world.status == PLAYING and world.turn < end:
            action = self.guide.choose(world)
            if in_tree:
                action, node = self._select(node, world, action, node is root)
                path.append((node, 1 if world.team(world.decider) == side else -1))
                in_tree = node.visits > 0
            world.apply(action)
        value = self._value(world, side)
        for node, sign in path:
            node.visits += 1
            node.total += sign * value

    def _select(self, parent: Node, world: State, usual: int, is_root: bool) -> tuple[int, Node]:
        choices = []
        for action in world.options.to_list():
            # In another world, another card lies at the index of one that was hidden.
            printed = "" if is_root else world.cards[card_of(action)].printed.id
            node = parent.children.setdefault((action, printed), Node())
            node.offered += 1
            choices.append((self._promise(node, parent, action == usual), action, node))
        return max(choices, key=lambda choice: choice[0])[1:]

    def _promise(self, node: Node, parent: Node, is_usual: bool) -> float:
        if node.visits == 0:
            # Below the root, trying everything once would fill the rollouts with blunders.
            waits = parent.offered > 0 and not is_usual and node.offered <= self.trust * 8
            return -math.inf if waits else 1000 + is_usual
        doubt = self.exploration * math.sqrt(math.log(node.offered) / node.visits)
        return node.total / node.visits + doubt + self.trust * is_usual / math.sqrt(node.visits)

    def _value(self, world: State, side: int) -> float:
        if world.status == PLAYING:
            lead = self.guide.appraise(world, side)
            return lead / (abs(lead) + self.plan.scale)
        return (1 if world.winner == side else -1) if world.status == DECIDED else 0
