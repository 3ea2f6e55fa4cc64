"""Games are plug-ins, and examples/brawl is a whole one in plain Python."""

import os
from dataclasses import replace

import pytest
from running import QUICK, tenbin
from tables import new_state, play

import sim
from sim import plugin, registry
from sim.agents import make_agent
from sim.engine.playout import GameTable
from sim.engine.recorder import BatchRecorder
from sim.studies import STUDIES

needs_brawl = pytest.mark.skipif(
    "brawl" not in registry.game_names() and not os.environ.get("TENBIN_EXPECT_COMPILED"),
    reason="needs `pip install examples/brawl`",
)
GRID = "from dataclasses import replace\nfrom sim.games.grid.game import GAME\n"
DECKS = ["swarm", "giants"]


@pytest.fixture
def install(tmp_path, monkeypatch):
    def forget():
        registry._entries.cache_clear()
        registry.load_game.cache_clear()

    def install(game, source):
        module = f"{tmp_path.name}_{len(list(tmp_path.iterdir()))}"
        (tmp_path / f"{module}.py").write_text(source)
        (info := tmp_path / f"{module}-1.dist-info").mkdir()
        (info / "METADATA").write_text(f"Name: {module}\nVersion: 1\n")
        (info / "entry_points.txt").write_text(f"[tenbin.games]\n{game} = {module}:GAME\n")
        monkeypatch.syspath_prepend(tmp_path)
        forget()
        return module

    yield install
    forget()


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("raise SystemExit(3)", "SystemExit"),
        ("", "has no attribute 'GAME'"),
        ("GAME = 7", "must refer to a `Game`"),
        (GRID, "named 'grid'"),
        (GRID + "GAME = replace(GAME, name='mine', statistics=())", "`lead`"),
        (
            GRID + "from sim.plugin import MetricSpec\n"
            "GAME = replace(GAME, name='mine', metrics=[MetricSpec('turns', 'T', len)])",
            "'turns' is taken",
        ),
    ],
    ids=range(7),
)
def test_a_broken_plugin_gives_one_error_and_leaves_the_others(install, source, cause):
    package = install("mine", source)
    refused, listing = tenbin("run", "mine", "a", "b"), tenbin("list", "--json")
    assert refused.status == 2
    for told in (refused.err, listing.err):
        assert cause in " ".join(told.split())
        assert told.count(f"{package}:GAME") == 1
    assert [game["name"] for game in listing.json()["games"]][:3] == ["ijinden", "grid", "city"]


def test_a_plugins_own_metric_works_in_a_study_and_its_words_stay_as_written(install):
    install(
        "mine",
        GRID + "from sim.catalog import data_folder\nfrom sim.plugin import MetricSpec\n"
        "SPARE = MetricSpec('spare', 'Their {life}', lambda games: games.final('life', 1), 'HP',"
        " among=lambda games: games.lost)\n"
        "GAME = replace(GAME, name='mine', folder=data_folder('decks') / 'grid', metrics=[SPARE])",
    )
    options = QUICK | {"games": 12, "metric": "spare"}
    result = sim.sweep("mine", "red", "blue", vary="rules.life=5,20", **options)
    lost = result.games.query("winner == 'blue'").groupby("point", observed=True, sort=False)
    assert result.tables["points"].value.tolist() == lost.opponent_final_life.mean().tolist()
    assert result.findings()[0].startswith("Their {life} runs from")


def test_a_plugin_brings_its_own_cards_decks_and_enemies(install, tmp_path):
    files = {
        "cards/own.toml": '[cards.Field]\ntype = "Basic Land"',
        "idle.txt": "60 Field",
        "enemies/rats.toml": 'deck = "30 Rat"\n'
        '[cards.Rat]\ncost = ""\ntype = "Creature"\npower = 9\ntoughness = 1',
    }
    for name, text in files.items():
        (tmp_path / "data" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "data" / name).write_text(text)
    install(
        "siege",
        "import pathlib; from dataclasses import replace; from sim.games.city.game import GAME\n"
        "folder = pathlib.Path(__file__).parent / 'data'\n"
        "enemy = replace(GAME.enemy, default='rats')\n"
        "GAME = replace(GAME, name='siege', folder=folder, enemy=enemy,"
        " check_deck=lambda *_: [])",
    )
    [listed] = tenbin("list", "siege", "--json").json()["games"]
    assert (listed["decks"], listed["enemies"]) == (["idle"], ["rats"])
    assert "29 Rat" in tenbin("new", "enemy", "--game", "siege").out
    result = sim.run("siege", ["idle"] * 2, games=2, jobs=1, agent="passive", seed=1, quiet=True)
    assert [side["win_rate"] for side in result.summary["sides"]] == [0, 1]


def test_two_plugins_of_one_name_are_both_refused(install):
    packages = [install("mine", GRID + "GAME = replace(GAME, name='mine')") for _copy in range(2)]
    with pytest.raises(sim.InputError, match=f"{packages[0]}.* and {packages[1]}.* each register"):
        registry.load_game("mine")


def test_a_plugin_cannot_take_a_bundled_games_name(install):
    package = install("grid", "1 / 0")
    assert registry.load_game("grid").name == "grid"
    [problem] = registry.problems()
    assert problem.startswith(package)


@pytest.mark.parametrize(
    "base", [b for b in plugin.BASE_CLASSES if b.__module__ != "sim.engine.spec"]
)
def test_plain_python_can_subclass(base):
    subclass = type("Mine", (base,), {})
    assert isinstance(subclass.__new__(subclass), base)


def share_won_against_random(game, decks, games):
    record = replace(registry.load_game(game), heuristic=None)
    agents = [make_agent(name, record) for name in ("heuristic", "random")]
    return (play(GameTable(new_state(game, decks), agents), games)["winner"] == 0).mean()


@needs_brawl
def test_the_general_heuristic_beats_random_play():
    assert share_won_against_random("brawl", ["swarm", "swarm"], 20) >= 0.9


def test_the_general_heuristic_also_plays_a_bundled_game():
    assert share_won_against_random("grid", ["red", "red"], 6) == 1


@needs_brawl
def test_the_engine_notes_opening_hands_for_a_game_that_does_not():
    batch, game = BatchRecorder(keep_events=True), registry.load_game("brawl")
    table = GameTable(new_state("brawl", DECKS), [make_agent("random", game) for _deck in DECKS])
    play(table, 2, batch=batch)
    assert list(batch.events)[5::6].count(batch.words.index("opening")) == 2 * (3 + 4)


ASKED = {
    "balance": {"games": 12},
    "price": {"card": "Rat"},
    "run": {"jobs": 2},
    "compare": {"change": "cards.Rat.power=3"},
    "sweep": {"vary": "rules.life=5,10"},
    "tune": {"vary": "cards.Rat.power=1..3", "target": 0.5},
    "moves": {"given": {"first": "swarm", "hand": ["3 Rat"], "top": ["Rat"]}},
}


@needs_brawl
@pytest.mark.parametrize("study", STUDIES)
def test_every_study_runs_on_the_example(study, tmp_path):
    options = {"games": 6, "jobs": 1, "agent": "random", "seed": 1} | ASKED.get(study, {})
    result = getattr(sim, study)("brawl", DECKS, out=tmp_path / "out", quiet=True, **options)
    assert result.summary["games"] >= 6
    assert set(result.games["status"]) <= {"decided", "draw"}
    assert str(result)


@needs_brawl
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_the_example_is_an_environment_too():
    pytest.importorskip("pettingzoo.test").api_test(sim.env("brawl", DECKS, quiet=True), 30)


@needs_brawl
def test_a_game_that_notes_no_play_does_not_show_zero(monkeypatch):
    import tenbin_brawl

    def played():
        result = sim.impact("brawl", DECKS, games=4, jobs=1, agent="random", seed=1, quiet=True)
        return [card["played"] for card in result.summary["cards"]], " ".join(str(result).split())

    assert max(played()[0]) > 0
    monkeypatch.setattr(tenbin_brawl.Brawl, "note", lambda *_arguments: None)
    shares, text = played()
    assert set(shares) == {None}
    assert "recorded no card as played" in text


@needs_brawl
def test_a_card_that_is_not_modelled_gets_the_text_of_the_nearest(tmp_path):
    (cards := tmp_path / "cards.toml").write_text(
        '[cards.Sage]\ncost = 3\npower = 2\ntoughness = 2\nunmodelled = ["It foretells."]'
    )
    (deck := tmp_path / "deck.txt").write_text("1 Sage\n8 Scholar\n8 Dragon")
    checked = tenbin("check", "brawl", deck, "--cards", cards)
    assert "Scholar" in next(line for line in checked.out.splitlines() if "Sage" in line)
