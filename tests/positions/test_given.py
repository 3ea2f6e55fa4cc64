"""`--given` fixes what it says, in every study, and refuses what cannot be."""

from collections import Counter

import pytest
from running import QUICK, builder_and_spec, figures, quick_run, tenbin
from scipy.stats import binomtest, chisquare, hypergeom

import sim
from sim.engine.terms import DECK, HAND
from sim.registry import load_game
from sim.runner.workers.jobs import Simulation

LETHAL = """
turn = 7
[[players]]
hand = ["R-13"]
battlefield = ["R-1"]
[[players]]
hand = 3
battlefield = [{ card = "B-1", count = 2, tapped = true }]
"""
"""The first player wins by attacking, and has no guardian to survive the next turn with."""


def started(given, index=0, decks=("red", "blue"), game="ijinden", **options):
    table = Simulation(builder_and_spec(*decks, game=game, given=given, **options)[1]).tables[0]
    table.start(1, index)
    return table


def ids(state, seat, zone):
    return [card.printed.id for card in state.zone(seat, zone).to_list()]


@pytest.mark.parametrize(
    ("game", "decks", "options"),
    [
        ("ijinden", ("red", "blue"), {}),
        ("grid", ("red", "blue"), {"set": "rules.opening_lands=2"}),
        ("city", ("elves", "soldiers"), {}),
    ],
)
def test_the_hand_is_kept_and_the_top_is_drawn_first(game, decks, options):
    cards = builder_and_spec(*decks, game=game)[1].decks[0].cards
    held, first, second = list(dict.fromkeys(cards))[1:4]
    given = {"hand": [held], "top": [first, second]}
    result = quick_run(*decks, game=game, games=6, given=given, events=True, **options)
    for _game, events in result.events.query("seat == 0").groupby("game"):
        assert held in set(events.query("event == 'opening'").card)
        assert list(events.query("event == 'drawn'").card[:1]) == [first]
        assert "mulligan" not in set(events.event)


def test_the_top_outlasts_a_mulligan():
    table = started({"top": ["R-1", "R-2"], "first": 1})
    state = table.state
    while state.turn == 0:
        state.apply(state.options.at(1))
    assert ids(state, 0, DECK)[-2:] == ["R-2", "R-1"]


def test_the_rest_of_a_fixed_hand_is_as_random_as_the_rest_of_the_deck():
    table, extra = started("hand=R-13"), Counter()
    copies = table.state.setup.decks[0].cards.count("R-13")
    for index in range(600):
        table.start(1, index)
        extra[min(ids(table.state, 0, HAND).count("R-13") - 1, 3)] += 1
    law = hypergeom(39, copies - 1, 5)
    expected = [*law.pmf([0, 1, 2]) * 600, law.sf(2) * 600]
    assert chisquare([extra[n] for n in range(4)], expected).pvalue > 0.01


def test_a_fixed_card_changes_places_with_one_other_and_no_more():
    for index in range(5):
        states = [started({"hand": hand}, index).state for hand in ([], ["R-1"])]
        usual, fixed = ([card.printed.id for card in list(s.cards)[: s.card_count]] for s in states)
        assert sum(a != b for a, b in zip(usual, fixed, strict=True)) in (0, 2)


def test_unknown_cards_are_dealt_anew_from_the_rest_of_the_list():
    table, hands = started(LETHAL), set()
    for index in range(8):
        table.start(1, index)
        state = table.state
        hands.add(tuple(ids(state, 1, HAND)))
        everything = Counter(ids(state, 1, HAND) + ids(state, 1, DECK) + ["B-1"] * 2)
        assert everything == Counter(state.setup.decks[1].cards)
    assert len(hands) > 4


def test_a_source_of_two_mana_counts_twice_against_a_stumble():
    elves = {"hand": ["Forest"], "battlefield": ["2 Forest", "Sol Ring"]}
    position = {"turn": 4, "players": [elves, {"hand": 0}]}
    state = started(position, decks=("elves", "soldiers"), game="city").state
    assert load_game("city").mana_standing(state, 0)[0] == 4


def test_moves_finds_the_attack_that_wins():
    summary = sim.moves("ijinden", "red", "blue", given=LETHAL, games=60, **QUICK).summary
    best, *others = summary["moves"]
    assert (best["kind"], best["win_rate"]) == ("attack", 1)
    passing = next(move for move in others if move["kind"] == "end_turn")
    assert passing["worse"]
    assert passing["difference"] == pytest.approx(passing["win_rate"] - 1)


def test_the_win_rate_of_the_best_move_allows_for_its_being_picked():
    summary = sim.moves("ijinden", "red", "blue", given=LETHAL, games=10, **QUICK).summary
    moves = summary["moves"]
    together = binomtest(10, 10).proportion_ci(1 - 0.05 / len(moves), "wilson")
    assert moves[0]["ci"] == pytest.approx(together, abs=1e-4)


def test_moves_weighs_a_hand_against_a_mulligan():
    options = QUICK | {"agent": "heuristic", "games": 20}
    summary = sim.moves("ijinden", "red", "blue", given="hand=6 R-13", **options).summary
    assert {move["kind"] for move in summary["moves"]} == {"keep", "mulligan"}


def test_moves_refuses_a_choice_that_depends_on_the_deal():
    with pytest.raises(sim.InputError, match="depends on cards that are dealt anew"):
        sim.moves("ijinden", "red", "blue", given=LETHAL.replace('["R-13"]', "2"), **QUICK)


def test_a_study_with_a_position_is_stored_resumed_and_replayed(tmp_path):
    quick_run(games=10, given=LETHAL, out=tmp_path)
    resumed = quick_run(games=20, given=LETHAL, out=tmp_path)
    assert figures(resumed.summary) == figures(quick_run(games=20, given=LETHAL).summary)
    assert resumed.summary["first_player"]["favoured"] is None
    assert resumed.games.turns.min() == 7
    assert "Turn 1:" not in sim.load(tmp_path).replay(3)
    with pytest.raises(sim.InputError, match="another --given"):
        quick_run(games=20, given=LETHAL.replace("7", "9"), out=tmp_path)


def test_a_second_given_does_not_silently_replace_the_first():
    refused = tenbin("run", "ijinden", "red", "blue", "--given", "hand=R-1", "--given=top=R-2")
    assert refused.status == 2
    assert "Give --given once" in refused.err


def test_a_stored_turn_is_its_written_position(tmp_path):
    stored = quick_run(games=4, out=tmp_path)
    by_name = quick_run(games=10, given=f"{tmp_path}:2:5")
    assert figures(by_name.summary) == figures(
        quick_run(games=10, given=stored.position(2, 5)).summary
    )
    refused = tenbin("run", "ijinden", "red", "blue", "--given", f"{tmp_path}:2:500")
    assert refused.status == 2
    assert "no turn 500" in refused.err


@pytest.mark.parametrize(
    ("study", "options"),
    [
        ("compare", {"change": "cards.R-1.power=1000"}),
        ("sweep", {"vary": "cards.R-1.power=1000,9000"}),
        ("impact", {}),
    ],
)
def test_other_studies_start_from_the_position_at_every_point(study, options):
    result = getattr(sim, study)(
        "ijinden", "red", "blue", given=LETHAL, games=4, **QUICK, **options
    )
    assert len(result.points) > 1
    assert set(result.turns.groupby(["point", "game"], observed=True).turn.min()) == {7}


def test_a_deck_keeps_its_hand_at_every_table_of_a_round_robin():
    given = {"deck": "blue", "hand": ["2 B-1"]}
    result = sim.matchups("ijinden", "red", "blue", given=given, games=2, events=True, **QUICK)
    held = result.events.query("event == 'opening' and card == 'B-1'")
    counts = held.groupby(["point", "game", "seat"], observed=True).size()
    assert list(counts) == [2] * 6  # two games against red, and both seats of the mirror's two


def test_a_study_file_takes_a_table(tmp_path):
    (file := tmp_path / "study.toml").write_text(
        'game = "ijinden"\ndecks = ["red", "blue"]\n[[part]]\ncommand = "run"\n'
        'agent = "random"\ngiven = { hand = ["R-1"] }\n'
    )
    part = sim.study(file, games=6, seed=1, jobs=1, quiet=True)["1-run"]
    assert figures(part.summary) == figures(quick_run(games=6, given="hand=R-1").summary)


def duel(first, second="", top=""):
    return f"turn = 5\n{top}\n[[players]]\n{first}\n[[players]]\n{second}\n"


@pytest.mark.parametrize(
    ("game", "given", "cause"),
    [
        ("ijinden", "hand=3 R-1", "red, hand, 'R-1': the list of red has only 2"),
        ("ijinden", "hand=B-1", "the list of red has no such card"),
        ("ijinden", "hand=R-1; top=B-1", "red, top, 'B-1'"),
        ("ijinden", "hand=R-1, R-2, top=2 R-1", "red, top, 'R-1': the list of red has only 2"),
        ("ijinden", duel("hand = [“R-1”]"), "Names go in straight quotes"),
        ("ijinden", duel("", 'moves = ["end"]'), "`moves` goes above the first [[players]]"),
        ("ijinden", "hand=7 R-13", "red is dealt 6 cards"),
        ("ijinden", 'mana = ["R-13"]', "Add `turn = N`"),
        ("ijinden", {"deck": "reed", "hand": []}, "no deck 'reed'. Did you mean"),
        ("ijinden", "turn = 5\n[[players]]\n", "no [[players]] table for the deck blue"),
        ("ijinden", duel('mana = ["R-1"]'), "red, mana, 'R-1': only a Maryoku"),
        ("ijinden", duel('battlefield = ["R-13"]'), "only an Ijin or a Haikei"),
        ("ijinden", duel('battlefield = ["?"]'), "Name it"),
        ("ijinden", duel('hand = [{ card = "B-1", owner = "blue" }]'), "always its owner's"),
        ("ijinden", duel('battlefield = [{ card = "R-1", token = true }]'), "no ability"),
        ("ijinden", duel('hand = [{ card = "R-1", taped = true }]'), "unknown key 'taped'"),
        ("ijinden", duel("hand = 30\nguardians = 11"), "41 unknown cards"),
        ("ijinden", duel("", top='moves = ["attack with all"]'), "move 1, 'attack with all'"),
        ("ijinden", duel("") + '[[effects]]\ncard = "R-99"', "effect 1: 'R-99' is no card"),
        ("grid", duel("life = 0"), "red: `life` takes a whole number"),
        ("grid", duel('battlefield = ["Scorched Earth"]'), "needs a square"),
        (
            "grid",
            duel('battlefield = [{ card = "Scorched Earth", count = 2, square = "a1" }]'),
            "a1 already",
        ),
        ("city", duel("", top='active = "enemy"'), 'Add `phase = "start"`'),
        ("city", duel("", top="citizens = 0"), "already over"),
    ],
)
def test_what_cannot_be_is_refused_with_the_place_and_the_cause(game, given, cause):
    decks = ("elves", "soldiers") if game == "city" else ("red", "blue")
    with pytest.raises(sim.InputError) as refusal:
        started(given, decks=decks, game=game)
    assert cause in str(refusal.value)
