"""The studies on a game with teams, an enemy and a schedule."""

from fractions import Fraction

import pytest
from running import QUICK, quick_run, tenbin

import sim

PAIR = ("elves", "soldiers")


@pytest.fixture(autouse=True)
def no_imported_cards(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("TENBIN_CACHE", str(tmp_path_factory.getbasetemp() / "cache"))


@pytest.fixture
def tune_length(tmp_path):
    """Passive players against 30 Hordeling Outburst: every game is the same, and can be worked out.

    Each card makes three 1/1s, which attack from the next turn on.
    """
    (tmp_path / "outbursts.txt").write_text("30 Hordeling Outburst")
    options = QUICK | {"agent": "passive", "enemy": tmp_path / "outbursts.txt", "metric": "turns"}

    def tune(vary, target, **more):
        return sim.tune("city", *PAIR, vary=vary, target=target, games=2, **options | more)

    return tune


def falls_on(counts, life=60):
    goblins = 0
    for turn, count in enumerate(counts, 1):
        life -= goblins
        if life <= 0:
            return turn
        goblins += 3 * count


def test_a_stepped_knob_gives_the_exact_range_and_the_table(tune_length):
    result = tune_length("rules.reveal_divisor=1..6", 6)
    summary, span = result.summary, result.summary["range"]

    def counts(divisor):
        return [-(-turn // Fraction(divisor).limit_denominator(1000)) for turn in range(1, 17)]

    assert summary["reached"]
    assert summary["schedule"]["counts"] == counts(summary["value"])
    assert falls_on(counts(span["low"])) == falls_on(counts(span["high"] - 0.01)) == 6
    assert (falls_on(counts(span["low"] - 0.01)), falls_on(counts(span["high"]))) == (5, 7)
    assert "Cards revealed" in repr(result)


def test_without_bounds_the_search_widens_towards_its_target(tune_length):
    summary = tune_length("rules.life_base", 14).summary
    assert summary["reached"]
    assert summary["searched"][0] > 20  # where two players would start with no life
    assert summary["searched"][1] == 4 * 4 * 80
    assert falls_on([-(-turn // 2) for turn in range(1, 30)], summary["value"] - 20) == 14


def length(games, **options):
    return quick_run(*PAIR, game="city", games=games, **options).summary["turns"]["mean"]


@pytest.mark.parametrize("planted", [[1, 2, 4, 5, 6], [2, 2, 3, 4, 5]])
def test_between_two_steps_an_explicit_schedule_reaches_the_target(tmp_path, planted):
    # A divisor of 1 reveals 1, 2, 3, and just under it every turn reveals one card more.
    (tmp_path / "mixed.txt").write_text("15 Hordeling Outburst\n15 Goblin Piledriver")
    options, life = {"agent": "passive", "enemy": tmp_path / "mixed.txt"}, {"rules.life_base": 150}
    result = sim.tune(
        "city",
        *PAIR,
        vary="rules.reveal_divisor=0.99..1",
        metric="turns",
        target=length(100, set=life | {"rules.reveal_schedule": planted}, **options),
        tolerance=0.1,
        games=100,
        set=life,
        **QUICK | options,
    )
    assert (result.summary["outcome"], result.summary["reached"]) == ("between_steps", False)
    (offer,) = result.summary["alternatives"]
    assert offer["reached"]
    assert offer["set"]["rules.reveal_schedule"][:3] == planted[:3]
    assert "--set 'rules.reveal_schedule=[" in repr(result)


def test_where_the_schedule_cannot_help_the_boss_is_tuned():
    options = {"agent": "heuristic", "set": {"rules.reveal_cap": 0, "boss.abilities": []}}
    late, early = (
        length(40, **options | {"set": options["set"] | {"rules.setup_turns": t}}) for t in (0, 1)
    )
    summary = sim.tune(
        "city",
        *PAIR,
        vary="rules.setup_turns=0..1",
        metric="turns",
        target=(late + early) / 2,
        tolerance=0.3,
        games=40,
        **QUICK | options,
    ).summary
    assert summary["outcome"] == "between_steps"
    assert list(summary["alternatives"][0]["set"]) == ["rules.setup_turns", "boss.hp"]


def test_matchups_are_teams_against_enemies():
    enemies = ["goblin-army", "sky-raid"]
    options = QUICK | {"agent": "heuristic", "games": 10}
    result = sim.matchups("city", *PAIR, "vampires", enemy=enemies, **options)
    cells = result.tables["matchups"].set_index(["name", "opponent"])
    run = sim.run("city", "soldiers", "vampires", enemy="sky-raid", **options).summary
    assert len(cells) == 6
    assert cells.turns["soldiers + vampires", "sky-raid"] == pytest.approx(run["turns"]["mean"])
    decks = result.tables["decks"].set_index("name")
    assert decks.win_rate["elves"] == pytest.approx(cells.win_rate.filter(like="elves").mean())


def test_impact_of_the_enemy_finds_its_only_threat(tmp_path):
    (tmp_path / "enemy.txt").write_text("30 Hordeling Outburst")
    options = QUICK | {"agent": "passive", "enemy": tmp_path / "enemy.txt", "metric": "turns"}
    result = sim.impact("city", *PAIR, of="enemy", set="rules.turn_limit=10", games=20, **options)
    (card,) = result.summary["cards"]
    assert (card["impact"], card["drawn"], card["played"]) == (6 - 10, 1, 1)


def test_a_deck_that_sits_out_is_measured_only_where_it_plays(tmp_path):
    (tmp_path / "forests.txt").write_text("60 Forest")
    options = QUICK | {"agent": "passive", "allow_illegal": True, "set": "players=2"}
    result = sim.impact("city", tmp_path / "forests.txt", *PAIR, games=9, **options)
    assert result.summary["pairs"] == 6


def test_the_demo_runs_and_tunes():
    answer = tenbin("demo", "-n", 4, "-j", 1, "--json").json()
    assert (answer["games"], [*answer["tuning"]["set"]]) == (4, ["rules.reveal_divisor", "boss.hp"])
    shown = tenbin("demo", "-n", 4, "-j", 1).out
    assert "red wins" in shown
    assert "Cards revealed" in shown
