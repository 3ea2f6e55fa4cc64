"""Several knobs and targets, and the table card."""

import re
from functools import partial

import pytest
from running import QUICK, builder_and_spec, figures, tenbin

import sim
from sim.catalog import data_folder
from sim.registry import load_game
from sim.runner.workers.unfinished import EndlessError, TimeoutGuard
from sim.studies.tune.offers import Offers
from sim.studies.tune.options import Options
from sim.studies.tune.targets import at_each_level, read_targets
from sim.studies.tune.view.pictures import in_view

DIVISOR, LIFE = "rules.reveal_divisor", "rules.life_base"


@pytest.fixture
def siege(tmp_path):
    """A passive player against 30 Hordeling Outburst, so that every game is the same."""
    (tmp_path / "outbursts.txt").write_text("30 Hordeling Outburst")
    options = QUICK | {"agent": "passive", "enemy": tmp_path / "outbursts.txt"}
    return lambda study, **more: getattr(sim, study)("city", "elves", **options | more)


def test_its_setting_plays_the_answer_and_it_resumes(siege, tmp_path):
    asked = {"vary": [DIVISOR, f"{LIFE}=20..100"], "games": 12, "out": tmp_path / "out"}
    tune = partial(siege, "tune", target={"turns": (7.5, 8.5), "most_revealed": (0, 2)}, **asked)
    found = tune().summary
    assert [each["met"] for each in found["targets"]] == [True, True]
    assert siege("run", set=found["set"], games=2).summary["turns"]["mean"] == 8
    assert found["set"][DIVISOR] >= 4
    next((tmp_path / "out" / "games").iterdir()).unlink()
    (tmp_path / "out" / "summary.json").unlink()
    assert figures(tune().summary) == figures(found)


def test_targets_that_conflict_are_named_and_drawn(siege):
    targets = ["turns=6.5..20", "most_revealed=6..50"]
    result = siege("tune", vary=f"{DIVISOR}=0.5..8", target=targets, games=12)
    found = result.summary
    assert (found["outcome"], found["at_fault"]) == ("conflict", ["turns", "most_revealed"])
    assert (found["reached"], [each["met"] for each in found["targets"]]) == (False, [True, False])
    assert found["set"] == {found["knob"]: found["value"]}
    assert result.findings()[0].startswith("The targets conflict")
    assert "trade_off" in result.plots


def test_what_no_table_could_play_is_not_the_headline_and_gets_no_card(siege):
    options = {"metric": "turns", "target": 4, "games": 2, "set": {LIFE: 200}}
    result = siege("tune", vary=f"{DIVISOR}=0.1..0.12", **options)
    headline = result.findings()[0]
    assert result.summary["reached"]
    assert headline.startswith("No table could play")
    assert "the enemy's deck holds 30" in headline
    assert "Vary boss.hp as well" in headline
    assert "At the table" not in repr(result)


def test_the_card_has_each_level_and_each_teams_own_hp_and_names_no_knob(tmp_path, monkeypatch):
    monkeypatch.setattr("sim.render.plots.figures.svg", lambda plot: b"")
    options = QUICK | {"agent": ["heuristic", "passive"], "report": True, "out": tmp_path}
    options |= {
        "vary": "boss.hp=5..40",
        "target": 0.6,
        "set": "rules.lifegain_restores_citizens=true",
    }
    found = sim.tune("city", "elves", "soldiers", players=1, games=24, **options).summary
    aims = [(row["players"], row["level"], row["targets"][0]["value"]) for row in found["table"]]
    assert aims == [(1, "easy", 0.8), (1, "normal", 0.6), (1, "hard", 0.4)]
    assert not found["reached"], "one of the two teams never wins"
    assert [(row["weakest"], row["strongest"]) for row in found["uneven"]] == [
        ("soldiers", "elves")
    ]
    assert [row["team"] for row in found["team_table"]] == ["elves", "soldiers"]
    row = found["table"][1]
    assert [each["value"] for each in row["set_up"]] == [row["set"]["boss.hp"], 70, 4]
    card = (tmp_path / "card.html").read_text("utf-8").partition("<body>")[2]
    assert "brings a dead citizen back”: yes" in card
    assert "Destroy the players&#39; creature" in card
    assert "Teams differ widely" in card
    assert not re.search(r"rules\.[a-z]|boss\.hp", card)
    report = (tmp_path / "report.html").read_text("utf-8")
    assert report.index('class="card"') < report.index('class="findings"')


@pytest.mark.parametrize("file", sorted((data_folder("decks") / "city/enemies").iterdir()))
def test_each_bundled_boss_is_told_in_players_words(file):
    builder, spec = builder_and_spec("elves", game="city", enemy=file)
    abilities = Offers(builder, ()).rules(spec).abilities
    assert len(abilities) == len(spec.cards[spec.enemy.leader].abilities)


def targets(**given):
    options = Options.read({"game": "city", "decks": ["elves"], **given})
    spec = builder_and_spec("elves", game="city")[1]
    return read_targets(options, spec, load_game("city").tuning)


def test_a_target_replaces_one_of_the_games_own_unless_knobs_are_given_too():
    def aims(**given):
        return {target.metric.name: target.aim for target in targets(**given)}

    assert aims(target=0.7) == aims() | {"win_rate": 0.7}
    assert aims(vary="boss.hp") == aims()
    for typed in ([0.7, "turns = 6..8"], {"win_rate": 0.7, "turns": [6, 8]}):
        assert aims(vary="boss.hp", target=typed) == {"win_rate": 0.7, "turns": (6, 8)}


def test_levels_change_the_odds_of_any_target_alike():
    levels = at_each_level(targets(target=0.9), load_game("city").tuning)
    assert [aims[0].aim for aims in levels.values()] == [0.96, 0.9, 0.8]


def test_the_plot_of_one_knob_leaves_out_what_would_squeeze_its_answer():
    assert in_view([0.1, 0.3, 0.44, 0.5, 2, 8, 32], 0.44) == [0.1, 0.3, 0.44, 0.5, 2]
    assert in_view([0, 1, 2, 4, 16, 64], 1) == [0, 1, 2, 4]


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ("--target 60%", "no number and no range"),
        ("--target turns=9..6", "LOW below HIGH"),
        ("--target win_rate=50..60", "Rates are shares"),
        ("--target trns=6", "Did you mean 'turns'"),
        ("--target 0.5 --target win_rate=0.6", "two targets"),
        ("--target turns=7 --tolerance 0.1", "units differ"),
        ("--target 0.5..0.7 --tolerance 0.1", "each target is a range"),
        ("--metric turns", "no value to reach"),
        ("--vary boss.hp --vary boss.hp=1..9", "varied twice"),
        ("--set boss.hp=9 --set rules.reveal_divisor=3", "--set has fixed"),
        ("--players 2,3", "players=3 needs 3 decks"),
        ("--players 2 --set players=1", "Leave out the knob"),
    ],
)
def test_bad_input(words, complaint):
    finished = tenbin("tune", "city", "elves", "soldiers", *words.split())
    assert finished.status == 2
    assert complaint in finished.err


def test_a_duel_is_tuned_too_and_a_skill_check_tries_each_target():
    asked = {"vary": ["rules.guardians=0..1", "rules.hand_size"], "games": 2, "skill_check": True}
    targets = {"turns": (1, 30), "first_player": (0, 1)}
    result = sim.tune("ijinden", "red", "blue", target=targets, **asked, **QUICK)
    check = result.summary["skill_check"]
    assert result.summary["set"] == check["set"] == {"rules.guardians": 1, "rules.hand_size": 6}
    assert [each["metric"] for each in check["checks"]] == list(targets)
    assert "For experts (search): --set rules.guardians=1" in repr(result)


def test_endless_games_at_a_far_setting_do_not_end_the_search(siege, monkeypatch):
    def note(guard, index, table):
        if table.state.setup.options.life_base > 1000:
            raise EndlessError("The games do not finish.")

    monkeypatch.setattr(TimeoutGuard, "note", note)
    asked = {"vary": [f"{LIFE}=10..5000"], "target": {"turns": (5, 6), "most_revealed": (20, 30)}}
    tuning = siege("tune", games=12, **asked)
    assert tuning.tables["tried"][LIFE].max() > 1000 >= tuning.summary["set"][LIFE]
    with pytest.raises(sim.InputError, match="do not finish"):
        siege("tune", games=12, **asked | {"vary": [f"{LIFE}=2000..5000"]})
