"""`price` finds the cost at which a card is as good as the game's own."""

import shlex
from math import isnan

import numpy as np
import pytest
from running import QUICK

import sim
from sim.analysis.pricing import Gain, break_even, in_doubt
from sim.analysis.scores import Scores
from sim.games.city.files.pricing import at_mana_value
from sim.magic.spec import MagicCardSpec
from sim.runner.workers import jobs
from sim.studies.price import trials
from sim.studies.price.benches import Carpenter
from sim.studies.price.options import Options
from sim.studies.shared.arms import Arm

CARDS = """
[cards.ogre]
type = "creature"
color = "red"
cost = 2
power = 4
toughness = 5
reach = 1

[cards.imp]
type = "creature"
color = "red"
cost = 5
power = 2
toughness = 2
reach = 1

[cards.field]
type = "land"
color = "red"
"""


@pytest.fixture
def mine(tmp_path):
    (path := tmp_path / "mine.toml").write_text(CARDS)
    return path


@pytest.fixture
def red_only(tmp_path):
    """One opponent makes each point quick to set up."""
    (path := tmp_path / "field.txt").write_text("1 red")
    return {"field": path, "games": 1, **QUICK}


def made_up(chances, games, seed=0):
    random = np.random.default_rng(seed)
    standard = Scores.of_rate(random.random(games) < 0.5)
    return {
        cost: Gain.over(Scores.of_rate(random.random(games) < chance), [standard])
        for cost, chance in enumerate(chances)
    }


def test_the_range_of_a_fair_cost_holds_the_truth_95_times_in_100():
    found = [break_even(made_up([0.7, 0.54, 0.44, 0.3], 300, seed)) for seed in range(100)]
    assert 92 <= sum(not (fair.low > 1.4 or fair.high < 1.4) for fair in found) <= 99
    assert np.mean([fair.value for fair in found]) == pytest.approx(1.4, abs=0.1)


def test_a_range_is_open_where_the_costs_end():
    strong, weak = (break_even(made_up([chance] * 3, 500)) for chance in (0.8, 0.2))
    assert (strong.value, strong.low) == (2, 2) and isnan(strong.high)
    assert (weak.value, weak.high) == (0, 0) and isnan(weak.low)


def test_only_the_costs_near_the_crossing_stay_in_doubt():
    assert in_doubt(made_up([0.9, 0.9, 0.8, 0.7, 0.3, 0.2, 0.1, 0.1], 2000)) == [2, 3, 4, 5]
    assert in_doubt(made_up([0.9, 0.9, 0.1, 0.1], 2)) == [0, 1, 2, 3]


@pytest.mark.parametrize(
    ("written", "value", "expected"),
    [
        ("{2}{G}{G}", 6, "{4}{G}{G}"),
        ("{2}{G}{G}", 2, "{G}{G}"),
        ("{2}{G}{G}", 1, "{G}"),
        ("{2}{G}{G}", 0, None),
        ("{W}{B}{B}", 2, "{W}{B}"),
        ("{X}{R}", 3, "{X}{2}{R}"),
        ("{3}", 0, "{0}"),
        ("{2/W}", 3, "{1}{2/W}"),
    ],
)
def test_a_mana_cost_changes_and_keeps_its_colours(written, value, expected):
    card = at_mana_value(MagicCardSpec(id="a", name="a", type="Sorcery", cost=written), value)
    assert (card and card.cost) == expected


def with_worth(monkeypatch, chance):
    """Each arm wins as `chance` says of the user's card in its deck, or else half of its games."""

    def wins(arm: Arm):
        own = [arm.spec.cards[c] for c in arm.spec.decks[0].cards if c in ("ogre", "imp")]
        luck = (np.arange(20_000) + 0.5) / 20_000
        return Scores.of_rate(luck < (chance(own[0]) if own else 0.5))

    monkeypatch.setattr(trials, "wins", wins)
    monkeypatch.setattr("sim.studies.price.figures.wins", wins)


def test_a_file_is_ranked_and_each_card_gets_its_price(mine, red_only, monkeypatch):
    with_worth(monkeypatch, lambda card: 0.5 + 0.05 * (card.power - card.cost))
    result = sim.price("grid", mine, standard="red", **red_only)
    told = [(c["name"], c["cost"], c["fair_cost"], c["verdict"]) for c in result.summary["cards"]]
    assert told == [("ogre", 2, 4, "too strong"), ("imp", 5, 2, "too weak")]
    assert [row["cost"] for row in result.summary["cards"][0]["costs"]] == list(range(10))
    assert result.summary["not_priced"][0]["reason"] == "field has no cost to price."
    assert result.findings()[1] == "Too strong, the worst first: ogre."
    assert list(result.tables["cards"]["suggested"]) == ["4", "2"]


@pytest.mark.parametrize(
    ("chance", "fair", "headline"),
    [
        (lambda card: 0.9 - 0.01 * card.cost, 9, "ogre is too strong at every cost up to 9."),
        (lambda card: 0.4 - 0.01 * card.cost, 0, "ogre is too weak at every cost down to 0."),
        (lambda card: 0.5, None, "The cost of ogre makes no difference"),
    ],
)
def test_a_card_that_no_cost_makes_fair_says_so(
    mine, red_only, monkeypatch, chance, fair, headline
):
    with_worth(monkeypatch, chance)
    result = sim.price("grid", "ogre", cards=mine, replace="Cinder Hound", **red_only)
    assert result.summary["cards"][0]["fair_cost"] == fair
    assert result.findings()[0].startswith(headline)


def points(result):
    return {name: point.spec for name, point in result._folder.points().items()}


def test_only_the_hosts_copies_change_and_the_written_cost_has_no_say(red_only):
    asked = {"standard": ["blue", "red"], **red_only}
    specs = points(sim.price("ijinden", "R-4", **asked))
    dear = specs["R-4 at 9 in red (fresh seeds)"]
    assert dear["decks"][0]["cards"].count("R-4 (priced)") == 4
    assert (dear["cards"]["R-4 (priced)"]["level"], dear["cards"]["R-4"]["level"]) == (9, 3)
    other = points(sim.price("ijinden", "R-4", set="cards.R-4.level=6", **asked))
    assert other["R-4 at 9 in red (fresh seeds)"]["decks"] == dear["decks"]
    moved = [c for s in specs.values() for id, c in s["cards"].items() if "(standard)" in id]
    assert {(card["type"], card["color"]) for card in moved} == {("ijin", "red")}
    assert "R-4 (standard)" not in [card["id"] for card in moved]


def test_a_mahou_has_a_magic_cost_too(red_only):
    result = sim.price("ijinden", "R-12", cost="cost", standard="red", **red_only)
    assert [row["cost"] for row in result.summary["cards"][0]["costs"]] == list(range(6))
    assert "magic cost" in result.findings()[0]


def test_the_city_gets_an_enemy_that_is_its_match_and_a_legal_deck(monkeypatch):
    def scores(arm, metric, side=0):
        return Scores.of_rate([arm.spec.cards[arm.spec.enemy.leader].hp < 300] * len(arm.games))

    monkeypatch.setattr(Arm, "scores", scores)
    monkeypatch.setattr("sim.studies.price.play.CONFIRMING", 0)
    monkeypatch.setattr("sim.studies.price.trials._ROUNDS", 0)
    monkeypatch.setattr(Carpenter, "versions", lambda self, card: {3: card})
    asked = {"replace": "Llanowar Elves", "set": "rules.turn_limit=1", "agent": "random"}
    monkeypatch.setattr(jobs.TimeoutGuard, "note", lambda *seen: None)
    result = sim.price("city", "Wood Elves", games=30, seed=1, jobs=1, quiet=True, **asked)
    [host] = result.summary["cards"][0]["decks"]
    assert int(host["handicap"].removeprefix("boss.hp=")) == pytest.approx(300, rel=0.06)
    cards = points(result)["Wood Elves at 3 in elves (fresh seeds)"]["decks"][1]["cards"]
    assert len({card for card in cards if card.startswith("Wood Elves")}) == host["copies"] == 6


def test_the_command_a_stored_result_and_a_study_file_agree(mine, red_only, tmp_path):
    asked = {"cards": mine, "replace": "Cinder Hound", "games": 30, "field": red_only["field"]}
    asked |= {"seed": 3, "agent": "random"}
    result = sim.price("grid", "ogre", "red", out=tmp_path / "out", jobs=1, report=False, **asked)
    assert sim.load(tmp_path / "out").findings() == result.findings()
    words = shlex.split(result._answer.command_line)[1:]
    assert words[:4] == ["price", "grid", "ogre", "red"]
    assert Options.read({"game": "grid", "card": mine}).cards == (str(mine),)
    part = 'command = "price"\ngame = "grid"\ncard = "ogre"\ndecks = "red"\ncards = "mine.toml"\n'
    part += 'replace = "Cinder Hound"\ngames = 30\nfield = "field.txt"\nseed = 3\nagent = "random"'
    (tmp_path / "study.toml").write_text(f'[[part]]\nname = "a"\n{part}')
    again = sim.study(tmp_path / "study.toml", jobs=1)["a"]
    assert again.summary["cards"] == result.summary["cards"]


@pytest.mark.parametrize(
    ("words", "options", "cause"),
    [
        (["grid"], {}, "There is no card to price"),
        (["grid", "no-such.toml"], {}, "no-such.toml: "),
        (["grid", "Thicket"], {}, "Thicket has no cost to price"),
        (["grid", "Ridge Bear", "red"], {}, r"No deck could play Ridge Bear \(red: it lacks"),
        (["grid", "Flare"], {"replace": "Pounce"}, "red: it holds no Pounce"),
        (["grid", "Flare"], {"replace": "Scorched Earth"}, "Scorched Earth has no cost"),
        (["grid", "Flare"], {"replace": "Wildfire", "standard": "red"}, "not both"),
        (["grid", "Flare"], {"given": "hand=Flare"}, "takes no --given"),
        (["ijinden", "R-1"], {"cost": "cost"}, "has no magic cost"),
        (["ijinden", "R-1"], {"cost": "levl"}, "Its costs are level, cost"),
        (["city", "Blood Artist", "soldiers"], {}, "soldiers: it lacks"),
        (["city", "Elite Vanguard", "vampires"], {}, "shares no creature type"),
    ],
)
def test_what_cannot_be_priced_is_refused(words, options, cause):
    with pytest.raises(sim.InputError, match=cause):
        sim.price(*words, **options, **QUICK)
