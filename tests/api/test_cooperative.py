import pytest
from running import builder_and_spec, quick_run, tenbin

from sim import InputError

TEAM = ("elves", "soldiers", "vampires")


@pytest.fixture(autouse=True)
def no_imported_cards(tmp_path, monkeypatch):
    monkeypatch.setenv("TENBIN_CACHE", str(tmp_path / "cache"))


@pytest.fixture
def outbursts(tmp_path):
    (tmp_path / "outbursts.txt").write_text("30 Hordeling Outburst\n")
    return tmp_path / "outbursts.txt"


def test_the_reveal_curve_of_an_exact_case(outbursts):
    result = quick_run(*TEAM[:2], game="city", enemy=outbursts, agent="passive", games=4)
    summary, curve = result.summary, result.summary["reveal_curve"]
    assert "first_player" not in summary
    assert [(s["name"], s["wins"]) for s in summary["sides"]] == [("city", 0), ("outbursts", 4)]
    assert [(row["turn"], row["games"]) for row in curve] == [(turn, 4) for turn in range(1, 7)]
    for column in ("revealed", "revealed_p10", "revealed_p90"):
        assert [row[column] for row in curve] == [1, 1, 2, 2, 3, 3]
    assert [row["city_loses"] for row in curve] == [0, 0, 0, 0, 0, 1]
    assert not any(row["enemy_loses"] for row in curve)
    assert "The city loses on this turn" in repr(result)


def test_each_turn_counts_the_games_that_reach_it_and_end_on_it(tmp_path):
    options = {"agent": "heuristic", "set": {"players": 2}, "games": 12, "out": tmp_path / "out"}
    result = quick_run(*TEAM, game="city", **options)
    games = result.games
    for row in result.summary["reveal_curve"]:
        reached = games[games.turns >= row["turn"]]
        winners = reached[reached.turns == row["turn"]].winner
        assert row["games"] == len(reached)
        assert row["enemy_loses"] == (winners == "city").sum() / len(reached)
        assert row["city_loses"] == (winners == "goblin-army").sum() / len(reached)
    teams = {team["name"]: team["games"] for team in result.summary["teams"]}
    assert teams == {"elves + soldiers": 4, "elves + vampires": 4, "soldiers + vampires": 4}
    assert games["first"].isna().all()
    assert "vampires" in result.replay(1) and "vampires" not in result.replay(0)
    assert quick_run(*TEAM, game="city", **options).summary["teams"] == result.summary["teams"]


def test_the_boss_and_the_enemys_deck_are_knobs():
    changes = ["boss.hp=45", "decks.enemy.Hordeling Outburst=9", "rules.reveal_schedule=1,2"]
    _, spec = builder_and_spec(*TEAM, game="city", set=changes, allow_illegal=True)
    assert spec.cards[spec.enemy.leader].hp == 45
    assert spec.enemy.cards.count("Hordeling Outburst") == 9
    assert spec.options.reveal_schedule == (1, 2)


@pytest.mark.parametrize(
    ("decks", "options", "message"),
    [
        (TEAM, {"set": "players=4"}, "needs 4 decks"),
        (TEAM * 3, {}, "Set `players`"),
        (TEAM * 6, {"set": "players=4"}, "3,060 teams"),
        (TEAM[:1], {"field": "field.txt"}, "is for duels"),
    ],
)
def test_a_table_that_cannot_be_seated_is_refused(decks, options, message):
    with pytest.raises(InputError, match=message):
        builder_and_spec(*decks, game="city", **options)


def test_check_counts_the_mayor_and_takes_an_enemys_list(outbursts):
    deck = tenbin("check", "city", "elves", "--json").json()
    assert deck["legal"] and sum(card["count"] for card in deck["cards"]) == 60
    enemy = tenbin("check", "city", outbursts, "--as-enemy", "--json").json()
    assert enemy["legal"]
    assert [(card["name"], card["count"]) for card in enemy["cards"]] == [
        ("Hordeling Outburst", 30)
    ]
    assert tenbin("check", "city", outbursts).status == 1
    army = tenbin("check", "city", "goblin-army", "--as-enemy", "--json").json()
    assert sum(card["count"] for card in army["cards"]) == 30
    assert "boss.hp" in tenbin("list", "city").out
