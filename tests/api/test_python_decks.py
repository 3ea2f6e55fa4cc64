"""A deck can be a dict, a list or a DataFrame, and an agent or a table needs no English."""

import shlex
from collections import Counter

import pandas as pd
import pytest
from running import QUICK, builder_and_spec, quick_run, tenbin

import sim

RED = dict(Counter(builder_and_spec()[1].decks[0].cards))


@pytest.mark.parametrize(
    "deck",
    [
        RED,
        list(RED.items()),
        [(count, card) for card, count in RED.items()],
        [f"{count} {card}" for card, count in RED.items()],
        list(Counter(RED).elements()),
        [{"id": card, "count": count} for card, count in RED.items()],
        pd.DataFrame({"Card": list(RED), "Qty": [float(count) for count in RED.values()]}),
        pd.DataFrame({"count": RED}),
        pd.Series(RED),
        {"name": "mine", "main": RED},
        "\n".join(f"{count} {card}" for card, count in RED.items()),
    ],
)
def test_every_way_of_giving_a_deck_is_the_same_deck(deck):
    assert sim.check("ijinden", deck)["code"] == sim.check("ijinden", "red")["code"]


def test_a_list_of_decks_is_still_several_and_the_command_repeats_the_study(tmp_path):
    result = sim.run(
        "ijinden", [{"name": "mine", "main": RED}, "blue"], games=6, out=tmp_path, **QUICK
    )
    assert [side["name"] for side in result.summary["sides"]] == ["mine", "blue"]
    words = shlex.split((tmp_path / "command.txt").read_text())[1:]
    assert tenbin(*words, "--json", "-j", "1").json()["decisions"] == result.summary["decisions"]


def test_a_mayor_and_a_side_deck_have_their_keys():
    elves = builder_and_spec("elves", game="city")[1].decks[0]
    assert sim.check("city", {"mayor": elves.leader, "main": Counter(elves.cards)})["legal"]
    sided = builder_and_spec(
        sim.api.decks.deck_arguments([{"main": RED, "side": {"B-1": 2}}], "ijinden"), "blue"
    )
    assert sided[1].decks[0].side == ("B-1", "B-1")


@pytest.mark.parametrize(
    ("deck", "cause"),
    [
        ({"R-99": 4}, "R-99"),
        ({"R-1": "four"}, "a card and its copies"),
        ({}, "no card"),
        ({"R-1": 1.5}, "1.5"),
    ],
)
def test_a_bad_deck_is_refused_with_its_fault(deck, cause):
    with pytest.raises(sim.InputError, match=cause):
        sim.check("ijinden", deck)


def test_a_mulligan_is_an_event_for_each_card_that_goes_back():
    events = quick_run(games=8, events=True).events
    sizes = events.query("event == 'mulligan'").groupby(["game", "seat"]).size()
    assert set(sizes) == {6}


def test_a_guardian_does_not_go_to_the_battlefield(tmp_path):
    (cards := tmp_path / "cards.toml").write_text(
        '[cards.Wall]\nname = "Wall"\ntype = "mahou"\nlevel = 0\ncost = 0\nany_copies = true\n'
        'abilities = ["on use: put top 1 of own deck onto battlefield as guardian"]\n'
    )
    events = set(
        quick_run({"Wall": 40}, {"Wall": 40}, games=2, cards=cards, events=True).events.event
    )
    assert "to guardians" in events
    assert "to battlefield" not in events


@pytest.mark.parametrize(
    ("game", "decks", "words"),
    [
        (
            "ijinden",
            ("red", "blue"),
            {"keep": "keep", "mulligan": "redraw", "end_turn": "end", "attack": "attack"},
        ),
        (
            "grid",
            ("red", "blue"),
            {"play": "summon", "square": "choose", "move": "move", "target": "target"},
        ),
        (
            "city",
            ("elves",),
            {"mulligan": "take a", "play": "cast", "mana": "play", "attack": "attack"},
        ),
    ],
)
def test_an_actions_kind_is_what_its_name_says(game, decks, words):
    pytest.importorskip("pettingzoo")
    env, seen = sim.env(game, *decks, quiet=True), set()
    for seed in range(4):
        env.reset(seed=seed)
        env.action_space("player_0").seed(seed)
        for _agent in env.agent_iter(150):
            if not env.view().actions:
                break
            for action in env.view().actions:
                assert action.kind != "other"
                assert action.name.startswith(words.get(action.kind, ""))
                seen.add(action.kind)
            env.step(env.action_space("player_0").sample(env.last()[0]["action_mask"]))
    assert seen >= words.keys()
