from collections import Counter

import pytest
from msgspec.structs import replace
from running import builder_and_spec

from sim.engine.lockstep import RecordedGame, play_in_lockstep
from sim.runner.replay import idle
from sim.runner.replay.idle import idle_abilities
from sim.runner.workers.jobs import Simulation

DECKS = {"ijinden": ("red", "blue"), "grid": ("red", "blue"), "city": ("elves", "soldiers")}


def with_card(game, **fields):
    """A specification in which a third of the first deck is a copy of its commonest creature."""
    spec = builder_and_spec(*DECKS[game], game=game, agent="heuristic")[1]
    deck = spec.decks[0]
    model = next(c for c, _ in Counter(deck.cards).most_common() if spec.cards[c].power)
    card = replace(spec.cards[model], id="mine", name="Mine", **fields)
    cards = tuple("mine" if at % 3 == 0 else other for at, other in enumerate(deck.cards))
    return replace(spec.with_deck(0, replace(deck, cards=cards)), cards=spec.cards | {"mine": card})


def texts(spec, games=3):
    return [found.text for found in idle_abilities(spec, 1, games, ["mine"])]


@pytest.mark.parametrize(
    ("game", "idle_lines", "working"),
    [
        ("ijinden", ["when this attacks: may draw 0"], ["when this enters: draw 1"]),
        ("grid", ["when own upkeep begins: draw 0"], ["this has power +1"]),
        (
            "city",
            ["{99}: draw 1", "ward {0}", "when this attacks: draw 0"],
            ["{T}: draw 2", "when this enters: you gain 1 life"],
        ),
    ],
)
def test_only_the_lines_that_change_nothing_are_named(game, idle_lines, working):
    assert texts(with_card(game, abilities=(*idle_lines, *working))) == idle_lines


@pytest.mark.parametrize(("effect", "is_idle"), [("draw 0", True), ("draw 2", False)])
def test_a_spell_is_judged_by_its_effect(effect, is_idle):
    spell = {"type": "mahou", "power": 0, "level": 1, "legacy": ""}
    spec = with_card("ijinden", abilities=(f"on use: {effect}",), **spell)
    assert bool(texts(spec)) == is_idle


def test_a_legacy_is_an_ability_too():
    assert texts(with_card("ijinden", abilities=(), legacy="draw 0")) == ["draw 0"]


def test_a_search_that_is_cut_short_says_how_far_it_looked(monkeypatch):
    spec = with_card("ijinden", abilities=("this has power +0",), legacy="")
    (whole,) = idle_abilities(spec, 1, 2, ["mine"])
    assert "Mine: 'this has power +0' changed nothing in any game (2 played)" in whole.message
    monkeypatch.setattr(idle, "ALLOWANCE", 0)
    monkeypatch.setattr(idle, "FEWEST_GAMES", 2)
    (part,) = idle_abilities(spec, 1, 30, ["mine"])
    assert "in the first 2 of the 30 games" in part.message


def test_no_game_is_played_for_cards_that_no_deck_holds(monkeypatch):
    spec = with_card("grid", abilities=("this has power +0",))
    monkeypatch.setattr(idle, "RecordedGame", lambda *_: pytest.fail("a game was played"))
    unused = replace(spec, decks=(replace(spec.decks[1], side=("mine",)), spec.decks[1]))
    assert idle_abilities(spec, 1, 10**9, []) == idle_abilities(unused, 1, 10**9, ["mine"]) == []


@pytest.mark.parametrize("game", DECKS)
def test_the_games_looked_at_are_those_of_the_study(game):
    spec = with_card(game, abilities=("when this attacks: draw 0",))
    room = Simulation(spec)
    stored, table = room.play(1, range(1, 2)).games[0], Simulation(spec).tables[0]
    twin = idle.LockstepCopy(Simulation(spec).tables[0].state)
    recording = RecordedGame(1, 1)
    recording.record(table)
    play_in_lockstep(table.state, recording, [twin], len(room.game.statistics) - 1)
    assert not twin.has_diverged
    assert (table.state.turn, table.state.decisions) == (stored["turns"], stored["decisions"])
