"""`build` finds a planted card, keeps to every limit, and gives a list that can be played."""

from collections import Counter

import pytest
from running import QUICK, figures, tenbin

import sim
from sim.catalog import Catalog
from sim.registry import load_game
from sim.runner.limits import MAX_DECK_SIZE
from sim.studies.build.asking import read_pool

GRID = ("grid", "red", "blue")
OWN_CARDS = """
[cards.titan]
type = "creature"
color = "red"
cost = 1
power = 9
toughness = 9
reach = 3

[cards.mystery]
type = "creature"
color = "red"
cost = 0
power = 20
toughness = 20
reach = 3
unmodelled = ["It does something else too."]

[cards.twin]
type = "land"
color = "red"
basic = true
"""
ELF = '[cards."Elf {0}"]\ntype = "Creature - Elf"\ncost = "{{G}}"\npower = 1\ntoughness = 1\n'


@pytest.fixture
def cards(tmp_path):
    (path := tmp_path / "cards.toml").write_text(OWN_CARDS)
    return path


def build(game, *decks, games=1, **options):
    return sim.build(game, *decks, games=games, **({"keep_rows": False} | QUICK | options))


def bundled(game, name):
    return Counter(Catalog(load_game(game)).load_deck(name).cards)


def copies(result, key="deck"):
    return Counter({row["id"]: row["count"] for row in result.summary.get(key, ())})


def test_a_planted_card_is_found_and_the_list_can_be_played(cards, tmp_path):
    options = {"cards": cards, "agent": "heuristic", "swaps": 3, "keep": "Flare", "games": 1200}
    found = build(*GRID, out=tmp_path / "out", **options)
    summary, given = found.summary, bundled("grid", "red")
    assert copies(found) - given == {"titan": 3}
    assert copies(found)["flare"] == 2
    assert sum(swap["count"] for swap in summary["swaps"]) == 3
    assert summary["ci"][0] > 0
    assert summary["games"] <= 1200
    fresh = found.games.groupby("point").winner.agg(lambda winners: (winners == "red").mean())
    assert summary["difference"] == pytest.approx(
        fresh["built (fresh seeds)"] - fresh["base (fresh seeds)"]
    )
    assert "1 card was not tried, since it is not fully modelled." in found.findings()
    written = Catalog(load_game("grid"), [cards]).load_deck(tmp_path / "out/deck.txt")
    assert Counter(written.cards) == copies(found)
    assert repr(sim.load(tmp_path / "out", lang="en")) == repr(found)


def test_one_seed_gives_one_answer_and_a_folder_resumes_only_its_own_question(tmp_path):
    first, again = (build(*GRID, games=40, out=tmp_path) for _time in range(2))
    assert (
        figures(first.summary) == figures(again.summary) == figures(build(*GRID, games=40).summary)
    )
    with pytest.raises(sim.InputError, match="another `swaps`"):
        build(*GRID, games=40, out=tmp_path, swaps=2)


def test_swaps_that_gain_nothing_are_not_recommended(cards):
    spells = [card for card in bundled("grid", "red") if card != "scorched-earth"]
    found = build(*GRID, cards=cards, pool="2 twin\n1 flare", keep=spells, games=40)
    assert (found.summary["swaps"], found.summary["recommended"]) == ([], False)
    assert {swap["add"] for swap in found.summary["rejected"]} == {"twin"}
    assert copies(found) == bundled("grid", "red")
    assert found.findings()[0].startswith("Keep red as it is.")


def test_a_short_list_is_completed_from_the_pool_alone():
    owned = bundled("ijinden", "red") + Counter({"R-1": 1})
    found = build("ijinden", {"R-1": 1, "R-2": 4}, "blue", pool=owned, games=30)
    assert copies(found).total() == 40
    assert copies(found) - owned == {"R-2": 2}
    assert copies(found, "added") == copies(found) - Counter({"R-1": 1, "R-2": 4})
    coded = Catalog(load_game("ijinden")).load_deck(found.summary["code"])
    assert Counter(coded.cards) == copies(found)


def test_a_set_is_a_pool_and_the_side_deck_counts_towards_the_limit():
    deck = {"main": {"R-1": 4, "R-13": 10}, "side": {"R-1": 1, "R-2": 4}}
    found = build("ijinden", deck, "blue", pool="starter-red")
    assert (copies(found)["R-1"], copies(found)["R-2"]) == (3, 0)
    assert all(card.startswith("R-") for card in copies(found))
    assert found.summary["text"].endswith("Sideboard\n1 R-1  # 上杉謙信\n4 R-2  # 源義経\n")


def test_a_card_that_is_not_modelled_stays_in_a_legal_list(cards):
    deck = bundled("grid", "red") - Counter(["flare"]) + Counter(["mystery"])
    found = build("grid", deck, "blue", cards=cards, swaps=40, games=20)
    assert "mystery" not in [swap["remove"] for swap in found.summary.get("rejected", ())]
    assert copies(found)["mystery"] == 1
    assert "These are not fully modelled, so they stay unjudged: mystery." in found.findings()


def test_a_commander_deck_is_cut_to_a_legal_sixty_under_a_mayor_that_can_lead_it(tmp_path):
    (cards := tmp_path / "elves.toml").write_text(
        "".join(map(ELF.format, range(12))) + 'unmodelled = ["It sings."]'
    )
    main = bundled("city", "elves") + Counter(f"Elf {n}" for n in range(12))
    main += Counter({"Forest": 24, "Ezuri, Renegade Leader": 1, "Goblin Piledriver": 1, "Fog": 1})
    deck = {"mayor": "Freyalise, Llanowar's Fury", "main": main}
    found = build("city", deck, cards=cards, keep="Giant Growth")
    reasons = {row["id"]: row.get("reason", "") for row in found.summary["removed"]}
    assert (found.summary["task"], copies(found).total()) == ("cut", 60)
    assert copies(found) <= main + Counter([deck["mayor"]])
    assert 21 <= copies(found)["Forest"] + copies(found)["Oran-Rief, the Vastwood"] <= 26
    assert copies(found)["Giant Growth"] == 1
    assert found.summary["candidates"] == 1  # a cut may add only Forests
    assert "shares no creature type" in reasons["Goblin Piledriver"]
    assert reasons["Elf 11"] == "it is not fully modelled"
    assert "is made mayor" in " ".join(found.findings())
    (path := tmp_path / "deck.txt").write_text(found.summary["text"], "utf-8")
    assert tenbin("check", "city", path, "--cards", cards).status == 0


def test_a_team_that_always_wins_is_compared_against_a_tougher_boss():
    options = {"agent": "heuristic", "pool": "1 Mind Stone\n1 Fog", "swaps": 1, "games": 540}
    easy = {"boss.hp": 2, "rules.reveal_divisor": 0.3, "rules.life_base": 20}
    summary = build("city", "elves", set=easy, **options).summary
    assert summary["set"]["boss.hp"] > 2
    assert 0.1 < summary["before"] < 0.9
    assert summary["as_asked"]["before"] > summary["before"]


def test_an_enemy_is_built_toward_the_targets_and_written_with_its_boss(tmp_path):
    options = {"of": "enemy", "target": "win_rate=0.5", "set": "boss.hp=7", "swaps": 2}
    found = build("city", "elves", pool="1 Grave Titan\n0 Fog", games=6, out=tmp_path, **options)
    assert [row["metric"] for row in found.summary["targets"]][:2] == ["win_rate", "turns"]
    assert found.summary["reached"] is False
    assert {swap["add"] for swap in found.summary["rejected"]} == {"Grave Titan"}
    catalog = Catalog(load_game("city"))
    enemy = catalog.load_enemy(tmp_path / "enemy.toml")
    assert (Counter(enemy.cards), catalog.cards[enemy.leader].hp) == (copies(found), 7)


@pytest.mark.parametrize(
    ("deck", "options", "complaint"),
    [
        ("red", {"swaps": 0}, "no swap is possible"),
        ("red", {"swaps": -1}, "--swaps must be a whole number"),
        ("red", {"keep": "Seraph"}, "red holds 0 of that card"),
        ("red", {"keep": "3 Flare"}, "red holds 2 of that card"),
        ("red", {"keep": "Flair"}, "--keep: unknown card"),
        ("red", {"pool": "redd"}, "The sets are black, blue"),
        ("red", {"of": "blue"}, "Name that deck first"),
        ("red", {"target": 0.5}, "--target is for --of enemy"),
        ("red", {"given": "hand=Flare"}, "takes no --given"),
        ({"flare": 5}, {"keep": "flare"}, "more copies of Flare"),
        ({"flare": 4}, {"pool": "1 Wildfire\n1 War Drum"}, "it has 6 cards, and needs exactly 40"),
    ],
)
def test_what_cannot_be_built_is_refused_with_its_cause(deck, options, complaint):
    with pytest.raises(sim.InputError, match=complaint):
        build("grid", deck, "blue", **options)


@pytest.mark.parametrize(
    ("name", "text", "count"),
    [
        ("new.toml", "[cards.ash]\ntype = 'land'\ncolor = 'red'", MAX_DECK_SIZE),
        ("new.csv", "name,type,color\nash,land,red", MAX_DECK_SIZE),
        ("new.csv", "name,type,color,count\nash,land,red,2", 2),
    ],
)
def test_a_card_file_as_the_pool_offers_any_number_unless_it_counts(name, text, count, tmp_path):
    (tmp_path / name).write_text(text)
    (tmp_path / "new.txt").write_text("1 ash")
    catalog = Catalog(load_game("grid"), [tmp_path / name])
    assert read_pool(catalog, [str(tmp_path / name)]) == {"ash": count}
    assert read_pool(catalog, [str(tmp_path / "new.txt")]) == {"ash": 1}
