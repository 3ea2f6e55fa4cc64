"""The learned player: its network, its traits, its shipped weights and its guards."""

import conformance
import numpy as np
import pytest
from ijinden_scenario import FOE, card, duel, side
from msgspec.structs import replace
from tables import catalog_of, new_state, new_table, play

from sim.agents.learning.layout import (
    ANY_QUESTION,
    Layout,
    is_of_position,
    names_in_play,
    question_names,
)
from sim.agents.learning.lesson import lesson
from sim.agents.learning.players import general_weights, learned_player
from sim.agents.learning.traits import traits_of
from sim.agents.learning.weights import NETWORK, Weights
from sim.agents.network import ONE
from sim.agents.sight import SLOTS, SUGGESTED_VERB
from sim.engine.playout import GameTable
from sim.engine.terms import PLAYING
from sim.notation import define_cards
from sim.registry import load_game

GAME = load_game("ijinden")
LEARNING = GAME.learning
WALL = "plain plain plain plain"


def weights_for(state):
    general = general_weights(LEARNING)
    return general.of(names_in_play(general, state.definitions.values()))


def learned_table(decks, cards=()):
    """Its players have random opinions of every trait."""
    general = general_weights(LEARNING)
    noise = np.random.default_rng(1).normal(0, 0.05, general.blocks.shape)
    weights = Weights.rounded(general.names, general.unrounded() + noise)
    players = [learned_player(LEARNING, weights) for _deck in decks]
    return GameTable(new_state("ijinden", decks, cards=cards), players)


def contrary():
    """These weights would take any option but the heuristic's."""
    general = general_weights(LEARNING)
    blank = Weights(general.names, np.zeros_like(general.blocks))
    blank.blocks[blank.names.index(ANY_QUESTION), SUGGESTED_VERB:, 0] = -ONE
    return learned_player(LEARNING, blank)


def test_the_packed_network_scores_as_plain_arithmetic_does():
    dice = np.random.default_rng(1)
    shape = weights_for(new_state("ijinden", ["red", "blue"]))
    weights = Weights.rounded(shape.names, dice.uniform(-9, 9, shape.blocks.shape))
    layout = Layout(weights.names, [])
    table, network = layout.load(weights)[:, NETWORK].astype(np.int64), layout.network

    def sum_of_random_rows(topic):
        values = dice.integers(SLOTS, size=8).tolist()
        network.sight.size = 0
        network.sight.topic(topic)
        for value in values:
            network.sight.count(value)
        return table[list(network.sight.rows)[: len(values)]].sum(axis=0)

    for _trial in range(20):
        position = np.maximum(sum_of_random_rows(1), 0)
        position[0] = ONE
        network.take_position()
        option = sum_of_random_rows(2)
        assert option.min() < 0 < option.max()
        assert network.score_option() == position @ option


def test_traits_tell_what_a_card_does_and_not_what_it_is_called():
    texts = {
        "first": "when this enters: destroy one enemy ijin",
        "twin": "when this enters: destroy one enemy ijin",
        "traitor": "when this enters: destroy one own ijin",
        "raider": "when this attacks: destroy one enemy ijin",
    }
    cards = {name: card(name, text, power=1000) for name, text in texts.items()}
    cards["giant"] = replace(cards["first"], id="giant", power=5000)
    traits = {id: tuple(traits_of(each)) for id, each in define_cards(GAME, cards).items()}
    assert traits.pop("twin") == traits["first"]
    assert len(set(traits.values())) == 4


def test_the_shipped_weights_are_for_todays_words():
    """If a word's class is renamed, its weights are lost: train the player again."""
    names = set(general_weights(LEARNING).names)
    asked = {name for name in names if name.startswith(f"{ANY_QUESTION} ")}
    assert "question Turn" in asked <= {name for _kind, name in question_names()}
    for decks in (["amida", "rs-colosseo"], ["fes-2024", "purple"]):
        for definition in new_state("ijinden", decks).definitions.values():
            assert set(traits_of(definition)) <= names


def test_practice_starts_from_the_heuristics_choices():
    decks = ["amida", "rs-colosseo"]
    players = [learned_player(LEARNING, general_weights(LEARNING)) for _deck in decks]
    learned = GameTable(new_state("ijinden", decks), players)
    assert (play(learned, 2) == play(new_table("ijinden", decks, "heuristic"), 2)).all()


def test_a_card_under_a_new_name_is_played_the_same():
    catalog = catalog_of("ijinden")
    red = catalog.load_deck("red")
    copies = [replace(catalog.cards[id], id=f"new {id}", name=f"new {id}") for id in set(red.cards)]
    renamed = replace(red, cards=tuple(f"new {id}" for id in red.cards))
    first = play(learned_table([red, "blue"]), 6)
    assert (play(learned_table([renamed, "blue"], copies), 6) == first).all()
    assert (play(new_table("ijinden", [red, "blue"], "heuristic"), 6) != first).any()


@pytest.mark.parametrize("decks", [("amida", "rs-colosseo"), ("fes-2024", "purple")])
def test_hidden_cards_change_no_choice(decks):
    """Random weights make any row that is read of a hidden card likely to change the choice."""
    table = learned_table(decks)
    shape = weights_for(table.state)
    noise = np.random.default_rng(1).normal(size=shape.blocks.shape)
    agent = learned_player(LEARNING, Weights.rounded(shape.names, noise))
    for index in range(2):
        conformance.check_hidden_cards_change_no_choice(table, index, agent)


def play_turn(game, agent):
    state, turn = game.state, game.state.turn
    while state.status == PLAYING and state.turn == turn:
        state.apply(agent.choose(state))
        game.go()
    return game


def test_no_weights_make_it_play_a_card_that_loses_the_game():
    for text, is_played in ("draw 1", True), ("lose the game", False):
        trap = card("trap", f"when this enters: draw 1; {text}", power=1000)
        game = duel(side(hand="trap", guardians=WALL), side(guardians=WALL), [trap])
        game.state.placements = 0
        eager = weights_for(game.state)
        eager.blocks[eager.names.index("card trap"), ~is_of_position("card trap"), 0] = 8 * ONE
        play_turn(game, learned_player(LEARNING, eager))
        assert (game.state.status, "trap" in game.zone("field")) == (PLAYING, is_played)


def test_no_weights_make_it_pass_up_a_win_or_let_one_through():
    assert play_turn(duel(side(field="i3000"), side()), contrary()).state.winner == 0
    game = duel(side(field="i3000"), side(guardians="plain"))
    game.attack("i3000")
    assert play_turn(game, contrary()).state.status == PLAYING
    assert game.count("guardians", FOE) == 0


@pytest.mark.parametrize("broken_off", [0, 2])
def test_a_lesson_keeps_the_games_before_one_that_breaks_off(broken_off, monkeypatch):
    state = new_state("ijinden", ["red", "blue"])
    weights = weights_for(state)
    layout = Layout(weights.names, state.definitions.values())

    def gradient(games):
        return lesson(layout, weights, LEARNING.senses, [(state, range(games))], 1).gradient

    expected = gradient(broken_off)
    assert expected.any() == bool(broken_off)

    class Failing:
        def __init__(self, *arguments):
            self.table = GameTable(*arguments)

        def play(self, seed, index):
            self.table.play(seed, index)
            if index == broken_off:
                raise IndexError

    monkeypatch.setattr("sim.agents.learning.lesson.GameTable", Failing)
    assert np.array_equal(gradient(4), expected)
