"""Replays are told in messages, which can be translated. Ordinary play builds none."""

from random import Random

import pytest
from cases import CASES
from running import tenbin

import sim
from sim.engine.playout import play_games
from sim.engine.recorder import BatchRecorder
from sim.messages import Message
from sim.registry import load_game
from sim.runner.agents.view import Viewer

each_game = pytest.mark.parametrize("name", ["ijinden-engine", "grid-oddities", "city-fliers"])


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
    assert told.startswith("## 第1試合\n") and "マッチに勝利" in told.splitlines()[-1]
    assert told in tenbin("replay", tmp_path, 0, "--lang", "ja").out
    lines = tenbin("replay", tmp_path, 0, "--lang", "ja", "--json").json()["lines"]
    assert "\n".join(lines) == sim.load(tmp_path, lang="en").replay(0)
