from collections import Counter

import msgspec
import numpy as np

from sim.engine.terms import DECIDED, ERROR, TIMEOUT
from sim.runner.store.rows import EVENT, GAME, Rows, turn_type
from sim.runner.store.tally import (
    LARGEST_VALUE,
    LOST,
    OTHER,
    SEEN,
    WON,
    StoredTally,
    Tally,
    count_cards,
)

# game, table, first, status, winner, ending, turns, decisions
GAMES = [
    (10, 0, 0, DECIDED, 0, 0, 2, 5),
    (11, 1, 1, DECIDED, 0, 1, 1, 6),
    (12, 0, 0, TIMEOUT, -1, -1, 1, 7),
    (13, 0, 1, ERROR, -1, -1, 9, 8),
]
TURNS = [
    (10, 1, 0, (3, -7)),
    (10, 2, 1, (4, 0)),
    (11, 1, 1, (3, 2)),
    (12, 1, 0, (5, 2)),
    (13, 1, 1, (9, 9)),
]
EVENTS = [
    (10, 1, 0, 0, 0, 1),
    (10, 2, 0, 0, 0, 1),
    (10, 2, 0, 0, 0, 2),
    (12, 1, 0, 0, 0, 2),
    (11, 1, 1, 1, 0, 1),
    (11, 1, -1, -1, 0, 1),
]


def tally(games=range(10, 14), turns=TURNS):
    def table(rows, dtype):
        return np.array([row for row in rows if row[0] in games], dtype)

    errors = {13: "boom"} if 13 in games else {}
    rows = Rows(
        table(GAMES, GAME),
        table(turns, turn_type(2)),
        errors,
        table(EVENTS, EVENT),
        ["A", "drawn", "played"],
        {game: "A" for game in (10, 11) if game in games},
    )
    return Tally.of(rows, count_cards(rows))


def test_unfinished_games_are_counted_and_are_nobodys_wins():
    whole = tally()
    assert (whole.games, whole.wins(0), whole.wins(1), whole.first_wins) == (4, 2, 0, 1)
    assert (whole.timeouts, whole.errors, whole.decisions) == (1, 1, 26)
    assert whole.first_errors == ((13, "boom"),)
    assert whole.lengths() == {2: 1, 1: 2}
    assert whole.at_table(1).games == 1


def test_histograms_go_by_turn_side_and_outcome_and_leave_out_errors():
    turns = tally().turns
    assert turns.by_turn(0) == {1: Counter({3: 2, 5: 1}), 2: Counter({4: 1})}
    assert turns.by_turn(1, side=0) == {1: {-7: 1, 2: 1}}
    assert turns.by_turn(1, outcome=WON) == {1: {-7: 1}}
    assert turns.by_turn(1, outcome=LOST) == {1: {2: 1}, 2: {0: 1}}
    assert turns.by_turn(0, outcome=OTHER) == {1: {5: 1}}


def test_cards_are_counted_by_games_wins_and_times():
    assert tally().cards == {
        (0, "A", "held"): (1, 1, 2),
        (1, "A", "held"): (1, 0, 1),
        (0, "A", "drawn"): (1, 1, 2),
        (0, "A", "played"): (2, 1, 2),
        (0, "A", SEEN): (2, 1, 4),
        (1, "A", "drawn"): (1, 0, 1),
        (1, "A", SEEN): (1, 0, 1),
    }


def test_games_that_one_card_ended_are_counted_by_winner_and_card():
    assert tally().ended_by == {(0, "A"): 2}


def test_tallies_merge_in_any_order_and_survive_storage():
    first, second, third = tally(range(10, 11)), tally(range(11, 13)), tally(range(13, 14))
    assert third + (second + first) == first + Tally() + second + third == tally()
    text = msgspec.json.encode(tally().stored())
    assert msgspec.json.decode(text, type=StoredTally).tally() == tally()


def test_a_value_too_large_to_count_is_flagged_and_spills_nowhere():
    turns = tally(turns=[(10, 1, 0, (2**62, 1))]).turns
    assert turns.saturated and not tally().turns.saturated
    assert (turns.by_turn(0), turns.by_turn(1)) == ({1: {LARGEST_VALUE: 1}}, {1: {1: 1}})


def test_halfway_is_counted_from_the_turn_in_which_a_game_starts():
    games = np.array([(0, 0, 0, DECIDED, 0, 0, 4, 1), (1, 0, 0, DECIDED, 0, 0, 12, 1)], GAME)
    played = [(0, turn) for turn in range(1, 5)] + [(1, turn) for turn in range(9, 13)]
    turns = np.array([(game, turn, turn % 2, (0,)) for game, turn in played], turn_type(1))
    assert turns["turn"][Rows(games, turns, {}).are_halfway()].tolist() == [2, 10]
