import numpy as np
from scipy import stats
from tables import catalog_of, new_state, new_table, play

from sim.analysis.intervals import wilson
from sim.engine import is_compiled
from sim.engine.spec import Deck
from sim.engine.streams import AGENT, DICE, SHUFFLES, RandomStream, subkey
from sim.engine.terms import BATTLEFIELD, DECK, HAND


def stream(key, purpose=DICE, seat=0):
    made = RandomStream()
    made.seed(key, purpose, seat)
    return made


def dealt(state, seat):
    zones = (HAND, BATTLEFIELD, DECK)
    return [card.printed.id for zone in zones for card in state.zone(seat, zone).to_list()]


def test_rolls_are_uniform_and_independent():
    dice = stream(1)
    rolls = np.array([dice.below(6) for _ in range(30_000)])
    assert stats.chisquare(np.bincount(rolls[::2] * 6 + rolls[1::2])).pvalue > 0.01


def test_neighbouring_seeds_games_purposes_and_seats_share_nothing():
    firsts = [
        stream(subkey(seed, index), purpose, seat).bits()
        for seed in range(20)
        for index in range(50)
        for purpose in (SHUFFLES, DICE, AGENT)
        for seat in range(2)
    ]
    assert len(set(firsts)) == len(firsts)
    assert stats.kstest(np.array(firsts) / 2**63, "uniform").pvalue > 0.01


def test_a_card_is_equally_likely_in_every_position():
    deck = Deck(name="one", cards=("R-1",) + ("R-13",) * 39)
    state = new_state("ijinden", [deck, deck])
    places = []
    for index in range(2000):
        state.reset(3, index)
        places += [dealt(state, seat).index("R-1") for seat in (0, 1)]
    assert stats.chisquare(np.bincount(places, minlength=40)).pvalue > 0.01
    assert abs(np.corrcoef(places[::2], places[1::2])[0, 1]) < 0.06


def test_changing_one_card_leaves_every_other_draw_as_it_was():
    red = catalog_of("ijinden").load_deck("red")
    changed = Deck(name="changed", cards=("G-1", *red.cards[1:]))
    before, after = (new_state("ijinden", [deck, "blue"]) for deck in (red, changed))
    for index in range(5):
        before.reset(1, index)
        after.reset(1, index)
        pairs = zip(dealt(before, 0), dealt(after, 0), strict=True)
        assert [pair for pair in pairs if pair[0] != pair[1]] == [("R-1", "G-1")]
        assert dealt(before, 1) == dealt(after, 1)


def test_a_mirror_match_is_even():
    games = play(new_table("ijinden", ["red", "red"], "heuristic"), 4000 if is_compiled() else 100)
    low, high = wilson(int((games["winner"] == 0).sum()), len(games))
    assert low < 0.5 < high
