"""Games that rest on one practice share an error, which their intervals allow for."""

from dataclasses import replace

import numpy as np
import pytest

from sim.analysis.scores import Scores, average
from sim.analysis.sequential import anytime
from sim.analysis.subsets import SubsetScores

CEILING, GAMES, STUDIES = 200, 2_000, 200


def wins(dice, shared=0.0, own=1.0):
    """The true rate is a half, and practice moves it as far as `CEILING` games' luck would."""
    rate = 0.5 + (shared + own * dice.normal()) * 0.5 / CEILING**0.5
    return dice.random(GAMES) < rate


def rate(won):
    return replace(Scores.of_rate(won), ceiling=CEILING)


def subset(won):
    return replace(SubsetScores.of(won, np.arange(GAMES) % 2 == 0), ceiling=CEILING)


def average_of_four(dice):
    shared = dice.normal() * 0.5**0.5
    return average([rate(wins(dice, shared, 0.5**0.5)) for _opponent in range(4)])


@pytest.mark.parametrize(
    ("estimate", "truth"),
    [
        (lambda dice: rate(wins(dice))[100:].estimate(), 0.5),
        (lambda dice: (rate(wins(dice)) - rate(wins(dice))).estimate(), 0),
        (lambda dice: anytime(rate(wins(dice)) - rate(wins(dice))), 0),
        (lambda dice: subset(wins(dice)).estimate(), 0.5),
        (lambda dice: (subset(wins(dice)) - subset(wins(dice))).estimate(), 0),
        (average_of_four, 0.5),
    ],
)
def test_intervals_cover_the_mean_of_all_practices(estimate, truth):
    dice = np.random.default_rng(1)
    assert 0.91 < np.mean([estimate(dice).ci.covers(truth) for _study in range(STUDIES)]) < 0.99


@pytest.mark.parametrize("scores", [rate, subset])
def test_precision_is_of_the_games_alone(scores):
    played = scores(wins(np.random.default_rng(1)))
    assert played.as_counted().estimate().ci.half_width < played.estimate().ci.half_width / 2
