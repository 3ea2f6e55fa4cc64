"""The grid's trained player: turns that need a plan, its network, and its strength."""

import numpy as np
import pytest
from grid_scenario import FOE, ME, card, duel, side
from msgspec.structs import replace
from tables import catalog_of, new_state, new_table, play

from sim.agents import make_agent
from sim.engine import is_compiled
from sim.engine.playout import GameTable
from sim.engine.spec import Deck
from sim.engine.terms import PLAYING
from sim.games.grid.files.training import Training, shipped
from sim.games.grid.game import GAME, general_player
from sim.games.grid.player.learned_valuation import LOG_ODDS, ONE
from sim.games.grid.player.menace import LEVELS, Menace

RAIDER = card("raider", "when this enters: deal 2 damage to one enemy unit", cost=3, power=3)


def think(me, foe, cards=(), **more):
    return duel(me, foe, cards, **more).think(make_agent("practised", GAME))


@pytest.mark.parametrize(
    ("me", "foe"),
    [
        (side("a1:c5/5/1 b1:c2/2/1"), side("a1:c1/2/1 b1:o9", life=5)),
        (side("a1:~ b1:~", hand="mire c3/1/1"), side("a1:o9 b1:o9", life=3)),
        (side("a1:c4/4/1", lands=4, hand="flame-lance"), side("a1:o5 b1:c9/5/1", life=4)),
        (side(lands=4, hand="cinder-hound flare"), side("a1:c3/2/1 b1:o9", life=5)),
        (
            side("c1:~ c2:~", lands=4, hand="twin-axe-berserker cinder-hound spark-slinger"),
            side("a1:o9 b1:o9", life=5),
        ),
        (side("c1:game-trail", "green", 3, hand="canopy-hunter"), side(life=4)),
    ],
    ids=["a kill", "a land", "removal", "a summon and a spell", "two small units", "an aura"],
)
def test_it_sees_a_lethal_turn(me, foe):
    assert think(me, foe).state.winner == ME


def test_it_joins_an_arrival_and_an_attack_for_a_kill():
    foe = side("a1:c1/1/1 b1:c6/5/1")
    assert "b1" not in think(side(lands=3, hand="raider"), foe, [RAIDER]).board(FOE)


def test_it_attacks_before_it_summons_into_its_own_way():
    foe = side("a1:c4/5/1 b1:c1/9/1 c1:c1/9/1")
    game = think(side("a2:c3/3/1 a1:~", hand="c2/4/1"), foe)
    assert "a1" not in game.board(FOE)


@pytest.mark.parametrize(
    "me",
    [
        side("a1:~ b1:~ c1:~", hand="c1/9/1", life=5),
        side("a1:~", hand="mire c1/9/1", life=5),
        side("b1:c1/9/1 c1:~", life=5),
    ],
    ids=["a summon", "a land", "a move"],
)
def test_it_holds_the_line_that_would_lose_the_game(me):
    assert [square[0] for square in think(me, side("c1:c5/9/1")).board()] == ["c"]


def test_it_kills_no_creature_whose_death_is_lethal_to_it():
    victim = card("victim", "when this dies: deal 2 damage to opponent", toughness=4, cost=9)
    game = think(side("a1:c5/9/1", life=2), side("a1:victim"), [victim])
    assert game.state.status == PLAYING and "a1" in game.board(FOE)


def test_it_plays_on_with_numbers_far_past_those_of_its_training():
    me = side("a1:c60/90/9", hand="c50/70/1", lands=2)
    game = think(me, side("a1:c90/100/1"), rules={"life": 1000})
    assert game.board(FOE) == {} and len(game.board()) == 2


def test_it_knows_no_card_by_its_name():
    catalog = catalog_of("grid")
    deck = catalog.load_deck("black")
    ids = {id: f"x{-len(id) % 7}{id[::-1]}" for id in deck.cards}
    cards = [replace(catalog.cards[id], id=new, name=new, aliases=()) for id, new in ids.items()]
    renamed = Deck(name="renamed", cards=tuple(ids[id] for id in deck.cards))
    states = new_state("grid", [deck] * 2), new_state("grid", [renamed] * 2, cards=cards)
    usual, other = (play(GameTable(s, [general_player(), general_player()]), 2) for s in states)
    assert (usual == other).all()


def test_the_packed_network_gives_what_its_weights_mean():
    table, training = new_table("grid", ["white", "blue"], "heuristic"), shipped()
    table.start(1, 0)
    state, judge, corrections = table.state, general_player().new_judge(table.state), set()
    valuation = judge.evaluator.valuation
    while state.turn < 12:
        judge.take_seat(state.decider)
        valuation.read(judge.evaluator.imagine())
        lanes = training.rows[valuation.facts.to_list()].sum(axis=0, dtype=np.int64)
        lanes[1:] = lanes[1:].clip(min=0)
        correction = training.network.correction(valuation.facts)
        assert correction == lanes @ training.outputs * LOG_ODDS // ONE**2
        corrections.add(correction)
        state.apply(table.agents[state.decider].choose(state))
    assert len(corrections) > 20


def test_training_is_read_as_it_was_written(tmp_path):
    shipped().write(tmp_path / "copy.npz")
    copy = Training.read(tmp_path / "copy.npz")
    assert copy.prices == shipped().prices and (copy.rows == shipped().rows).all()


def test_a_menace_counts_cost_reach_and_pairs():
    hounds = Deck(name="hounds", cards=("cinder-hound",) * 20 + ("scorched-earth",) * 20)
    menace = Menace(new_state("grid", [hounds] * 2).lists[0])
    assert menace.level(7, 2, 0, 3) > menace.level(1, 2, 0, 3) > menace.level(7, 1, 0, 3) == 0
    assert menace.level(7, 4, 0, 6) > menace.level(7, 3, 0, 6) == menace.level(7, 9, 1, 1) == 0
    assert menace.level(0, 0, 2, 0) == LEVELS - 1


@pytest.mark.skipif(not is_compiled(), reason="needs 2,500 games")
def test_it_beats_the_heuristic():
    decks = ("red", "blue", "green", "black", "white")
    tables = [new_table("grid", [deck, deck], ["practised", "heuristic"]) for deck in decks]
    assert np.mean([play(table, 500)["winner"] == 0 for table in tables]) > 0.52
