"""Replays are told in messages, which can be translated. Ordinary play builds none."""

import re
from itertools import pairwise
from random import Random

import pytest
from cases import CASES
from running import tenbin

import sim
from sim.engine.playout import play_games, replay
from sim.engine.recorder import BatchRecorder
from sim.games.grid.rules.board_text import width_of
from sim.messages import Message
from sim.registry import load_game
from sim.render.language import catalogue, translated
from sim.runner.agents.view import Viewer

each_game = pytest.mark.parametrize("name", ["ijinden-engine", "grid-oddities", "city-fliers"])

AS_WRITTEN = {"ability", "effect", "price", "cost", "permit", "kind", "counter", "type", "mana"}
"""The blanks that hold the notation."""


def in_japanese(text, name=""):
    """Without the notation. A template that has no translation stays English."""
    if not isinstance(text, Message):
        return "" if name in AS_WRITTEN else text
    values = {key: in_japanese(value, key) for key, value in text.values.items()}
    return (catalogue("ja").get(text.template) or text.template).format_map(values)


def names_in(state):
    cards = state.setup.cards.values()
    names = {card.name for card in cards} | {alias for card in cards for alias in card.aliases}
    names |= {deck.name for deck in state.setup.decks}
    for card in state.cards:  # tokens are named by the abilities that make them
        names |= {card.printed.name, card.definition.name}
    return {name for name in names if name and not isinstance(name, Message)}


@pytest.mark.parametrize("name", [name for name, case in CASES.items() if case.is_bundled])
def test_a_japanese_replay_has_no_english_but_names_and_ability_text(name):
    case = CASES[name]
    table = case.table("random")
    told = "\n".join(map(in_japanese, replay(table, 1, 0)))
    assert "の勝利" in told
    for name in sorted(names_in(table.state), key=len, reverse=True):
        told = told.replace(name, "")
    assert [line for line in told.splitlines() if re.search("[A-Za-z]{2}", line)] == []


def test_the_board_lines_up_in_japanese():
    lines = translated(replay(CASES["grid-free-setting"].table("random"), 1, 0), "ja")
    rows = [(above, row) for above, row in pairwise(lines) if "[設置" in row]
    assert rows and all(width_of(above) == width_of(row) for above, row in rows)


@each_game
@pytest.mark.parametrize("agent", ["random", "heuristic"])
def test_a_game_that_nobody_narrates_builds_no_message(name, agent, monkeypatch):
    table, built = CASES[name].table(agent), []
    fill = Message._fill
    monkeypatch.setattr(Message, "_fill", staticmethod(lambda *a: built.append(a) or fill(*a)))
    batch = BatchRecorder(keep_events=True)
    play_games([table], [0], 1, 0, batch)
    assert (built, batch.errors) == ([], [])
    assert {type(word) for word in batch.words} == {str}
    assert table.state.sketch() and built


@each_game
def test_a_users_agent_sees_plain_strings(name):
    table, viewer = CASES[name].table("random"), Viewer(load_game(CASES[name].game))
    table.start(1, 0)
    state = table.state
    for _decision in range(25):
        state.apply(table.agents[state.decider].choose(state))
    view = viewer.view(state, state.options.at(0), Random(0))
    zones = [zone for player in view.players for zone in player.zones.items()]
    texts = [action.name for action in view.actions] + [zone for zone, _cards in zones]
    texts += [card.label for _zone, cards in zones for card in cards]
    assert {type(text) for text in texts} == {str}


def test_a_stored_match_replays_in_either_language(tmp_path):
    sim.run("ijinden", ["red", "blue"], games=1, best_of=3, agent="random", seed=1, out=tmp_path)
    told = sim.load(tmp_path, lang="ja").replay(0)
    assert told.startswith("## 第1試合\nゲームの準備") and "マッチに勝利" in told.splitlines()[-1]
    assert told in tenbin("replay", tmp_path, 0, "--lang", "ja").out
    lines = tenbin("replay", tmp_path, 0, "--lang", "ja", "--json").json()["lines"]
    assert "\n".join(lines) == sim.load(tmp_path, lang="en").replay(0)
