"""Paired differences, the sequential test and racing, by simulation against known truth."""

import numpy as np
import pytest

from sim.analysis.racing import race
from sim.analysis.scores import Scores, average, pairing_gain, simultaneous
from sim.analysis.sequential import anytime, looks, verdict


def arms(random, rates, games, shared):
    """Wins at each rate. In a `shared` part of the games, every arm has the same luck."""
    common, together = random.random(games), random.random(games) < shared
    return [Scores.of_rate(np.where(together, common, random.random(games)) < r) for r in rates]


def settle(differences, margin=0.01):
    for games in looks(len(differences)):
        estimate = anytime(differences[:games])
        if verdict(estimate, margin) != "undecided":
            break
    return estimate, verdict(estimate, margin)


@pytest.mark.parametrize("shared", [0, 0.8])
def test_paired_intervals_cover_95_in_100(shared):
    random = np.random.default_rng(1)
    pairs = (arms(random, [0.5, 0.53], 1000, shared) for _ in range(2000))
    covered = [(changed - base).estimate().ci.covers(0.03) for base, changed in pairs]
    assert 0.935 < np.mean(covered) < 0.97


def test_a_rare_difference_is_still_covered():
    random = np.random.default_rng(2)
    pairs = (arms(random, [0.5, 0.502], 1000, 1) for _ in range(1000))
    assert np.mean([(b - a).estimate().ci.covers(0.002) for a, b in pairs]) >= 0.95


def test_identical_arms_give_exactly_zero_with_a_width():
    (base,) = arms(np.random.default_rng(3), [0.5], 2000, 1)
    for estimate in ((base - base).estimate(), anytime(base - base)):
        assert estimate.low < estimate.value == 0 < estimate.high
    assert settle(base - base)[1] == "same"


@pytest.mark.parametrize("shared", [0, 0.9])
def test_with_no_difference_a_sequential_test_seldom_finds_one(shared):
    random = np.random.default_rng(4)
    pairs = [arms(random, [0.5, 0.5], 16_000, shared) for _ in range(400)]
    assert np.mean([settle(b - a)[1] in ("better", "worse") for a, b in pairs]) <= 0.05


def test_the_same_looks_with_ordinary_intervals_would_find_too_many():
    random = np.random.default_rng(4)
    pairs = (arms(random, [0.5, 0.5], 16_000, 0) for _ in range(200))
    wrong = [
        any(verdict((b - a)[:games].estimate()) != "undecided" for games in looks(16_000))
        for a, b in pairs
    ]
    assert np.mean(wrong) > 0.1


def test_a_sequential_test_finds_three_points_and_its_interval_holds():
    random = np.random.default_rng(5)
    endings = [settle(b - a) for a, b in (arms(random, [0.5, 0.53], 16_000, 0) for _ in range(300))]
    assert np.mean([found == "better" for _, found in endings]) >= 0.8
    assert np.mean([estimate.ci.covers(0.03) for estimate, _ in endings]) >= 0.95


def test_no_verdict_where_unfinished_games_could_reverse_it():
    base = Scores.of_rate(np.arange(2000) % 2)
    lost = np.arange(2000) < 400
    wins = np.where(lost, 0, base.counted)
    assert verdict((Scores.of_rate(wins) - base).estimate()) == "worse"
    assert verdict((Scores.of_rate(wins, unfinished=lost) - base).estimate(), 0.01) == "undecided"


def test_no_interval_passes_what_is_possible():
    assert anytime(Scores.of_rate([1, 0, 1]) - Scores.of_rate([0, 1, 1])).ci == (-1, 1)
    assert Scores.of_count([1, 30]).estimate().low == 0


def test_long_games_and_many_arms_do_not_overflow():
    assert average([Scores.of_rate([1] * 300)] * 200).value == 1
    long = average([Scores.of_count([0, 10_000] * 300)] * 200)
    assert (long.value, long.ci.half_width) == pytest.approx((5_000, 401), abs=1)


def test_an_unfinished_game_could_have_run_to_the_limit():
    lengths = Scores.of_count([10] * 100, unfinished=np.arange(100) < 10, limit=110).estimate()
    assert lengths.value == 10
    assert lengths.high > 20


def test_family_wise_error_on_noisy_nulls():
    random = np.random.default_rng(6)

    def any_found(alpha):
        base, *others = arms(random, [0.5] * 16, 400, 0.5)
        return any(verdict((other - base).estimate(alpha)) != "undecided" for other in others)

    assert np.mean([any_found(simultaneous(15)) for _ in range(500)]) <= 0.05
    assert np.mean([any_found(0.05) for _ in range(100)]) > 0.2


def test_pairing_gain_follows_the_share_of_common_luck():
    base, changed = arms(np.random.default_rng(7), [0.5, 0.5], 50_000, 0.75)
    assert pairing_gain(base, changed) == pytest.approx(4, rel=0.05)


def run_race(random, rates):
    scores = arms(random, rates, 16_000, 0.5)
    return race(len(rates), lambda some, games: [scores[i][:games] for i in some], 16_000, 0.01)


def test_a_race_ranks_and_drops_the_hopeless_early():
    result = run_race(np.random.default_rng(8), [0.3, 0.55, 0.53, 0.1])
    assert result.ranking == [1, 2, 0, 3]
    assert len(result.scores[0]) == len(result.scores[3]) == 500 < len(result.scores[1])


def test_a_race_seldom_drops_a_candidate_that_is_as_good_as_any():
    random = np.random.default_rng(9)
    assert np.mean([0 in run_race(random, [0.5] * 5).dropped for _ in range(100)]) <= 0.05
