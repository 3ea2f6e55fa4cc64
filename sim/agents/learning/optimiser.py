"""The optimiser follows the lessons' gradients, by Adam (arXiv 1412.6980)."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sim.agents.learning.layout import (
    ANY_QUESTION,
    FACT_NAMES,
    is_of_position,
    is_trait,
    own_name,
)
from sim.agents.learning.lesson import Findings
from sim.agents.learning.weights import CRITIC, CRITIC_WIDTH, Floats, Weights
from sim.agents.sight import ASKED, SLOTS

_MOMENTUM = 0.8
_MEMORY = 0.98
_DAMPING = 0.6
"""A gradient much smaller than this, which rests on hardly a decision, makes a smaller step."""

# These kinds of weight take larger or smaller steps than their pace says.
_FOR_ANY_POSITION = 2.0
_A_TRAIT = 0.5
_ONE_CARD = 4.0
_THE_CONSTANT = 10.0


def _curves() -> Floats:
    """Returns a column for each shape by which a fact's weights move: a slope, and some tents."""
    slots = np.arange(SLOTS)
    tents = [
        height * np.maximum(0, 1 - abs(slots - peak) / reach)
        for reach, height in ((8, 0.7), (2, 0.35))
        for peak in range(0, SLOTS + 1, reach)
    ]
    return np.stack([slots / (SLOTS / 2) - 1, *tents], axis=1).astype(np.float32)


CURVES = _curves()
"""By these, what is learned of a number also holds for those near it."""


@dataclass(frozen=True)
class Pace:
    """A pace is the size of a step, for the weights of options, of positions and of the critic."""

    options: float
    positions: float
    critic: float


PRACTICE_PACE = Pace(options=0.008, positions=0.001, critic=0.001)


class _Adam:
    def __init__(self, shape: tuple[int, ...]) -> None:
        self._steps = 0
        self._mean, self._square = np.zeros((2, *shape), np.float32)

    def direction(self, gradient: Floats) -> Floats:
        self._steps += 1
        self._mean += (1 - _MOMENTUM) * (gradient - self._mean)
        self._square += (1 - _MEMORY) * (gradient * gradient - self._square)
        direction: Floats = self._mean / (
            np.sqrt(self._square / (1 - _MEMORY**self._steps)) + _DAMPING
        )
        return direction


class Optimiser:
    def __init__(self, start: Weights, pace: Pace, steps: int) -> None:
        """The second half of the `steps` shrinks to nothing, which settles the noise."""
        self._names, self._blocks = start.names, start.unrounded()
        self._steps = self._steps_left = steps
        self._is_fact = np.isin(start.names, FACT_NAMES)
        self._is_of_option = ~np.stack([is_of_position(name) for name in start.names])
        self._for_facts = _Adam((CURVES.T @ self._blocks[self._is_fact]).shape)
        self._for_others = _Adam(self._blocks[~self._is_fact].shape)
        self._constant = start.names.index(ANY_QUESTION), ASKED
        """The one row that every position reads."""
        self._sizes = np.stack([_step_sizes(name, start, pace) for name in start.names])
        self._sizes[self._constant] *= _THE_CONSTANT

    def weights(self) -> Weights:
        return Weights.rounded(self._names, self._blocks)

    def step(self, lessons: Sequence[Findings]) -> None:
        """Takes one step.

        Positions read many of the same rows, and have much the same qualities. So both are measured
        from their means, or else the noise of each weight would move all scores at once.
        """
        totals = np.sum([each.qualities for each in lessons], axis=0)
        decisions = max(1, totals[0])
        qualities, varying = totals[1:] / decisions, slice(1, len(totals))
        readings = np.sum([each.readings for each in lessons], axis=0) / decisions
        readings = np.repeat(readings, [len(totals), CRITIC_WIDTH], axis=2)
        readings[self._constant] = 0

        gradient = np.sum([each.gradient for each in lessons], axis=0)
        gradient -= readings * gradient[self._constant]
        gradient[..., varying] -= (gradient[..., 0] * self._is_of_option)[..., None] * qualities
        change = self._direction(gradient) * self._sizes
        change *= min(1, 2 * self._steps_left / self._steps)
        change[..., 0] -= np.einsum("ijk,k", change[..., varying], qualities) * self._is_of_option
        change[self._constant] -= np.einsum("ijk,ijk->k", readings, change)
        self._blocks += change
        self._steps_left -= 1

    def _direction(self, gradient: Floats) -> Floats:
        direction, facts = np.empty_like(gradient), self._is_fact
        direction[facts] = CURVES @ self._for_facts.direction(CURVES.T @ gradient[facts])
        direction[~facts] = self._for_others.direction(gradient[~facts])
        return direction


def _step_sizes(name: str, weights: Weights, pace: Pace) -> Floats:
    sizes = np.full(weights.blocks.shape[1:], pace.options, np.float32)
    sizes[:, 0] *= _FOR_ANY_POSITION
    sizes[is_of_position(name)] = pace.positions
    sizes[:, CRITIC] = pace.critic
    sizes *= _ONE_CARD if name.startswith(own_name("")) else _A_TRAIT if is_trait(name) else 1
    return sizes
