"""A sample of what `benchmarks/oracle.py` checks in full."""

import tomllib

from city_scenario import ALLY, seat, spell, town
from msgspec.structs import replace
from real_cards import DATA, needs_the_data, rows
from rehearsal import Rehearsal
from tables import catalog_of

import sim
from sim.catalog import data_folder
from sim.games.city.game import GAME as CITY
from sim.magic.oracle import compile_card

pytestmark = needs_the_data


def test_bundled_cards_compiled_from_their_text_play_as_their_definitions():
    """The mayors are left out: they are written in the notation where the compiler falls short."""
    mayors = tomllib.loads((data_folder("decks") / "city/cards/mayors.toml").read_text("utf-8"))
    bundled = catalog_of("city").cards
    names = sorted(bundled.keys() & rows().keys() - mayors["cards"].keys())
    assert len(names) > 200
    for name in names:
        written, card = bundled[name], compile_card(CITY, rows()[name])
        assert card.support == "full", name
        for field in ("cost", "types", "subtypes", "colors", "power", "toughness"):
            assert getattr(card, field) == getattr(written, field), name
        if card.abilities != written.abilities:
            first, second = (Rehearsal(replace(c, name=name), False) for c in (written, card))
            assert (first.table, first.outcome()) == (second.table, second.outcome()), name


def test_rows_compile_or_are_declined_and_then_play():
    cards = [compile_card(CITY, row) for row in list(rows().values())[::150]]
    assert sum(card.support == "full" for card in cards) > len(cards) / 2
    for card in cards[::4]:
        assert Rehearsal(card).table is not None, card.id


def real(field="", hand="", ally="", props=()):
    names = [name for name in f"{field}; {hand}; {ally}".split("; ") if name in rows()]
    cards = [replace(compile_card(CITY, rows()[name]), cost="{0}") for name in set(names)]
    assert all(card.support == "full" for card in cards)
    return town(seat(field=field, hand=hand), seat(field=ally), cards=[*cards, *props])


def test_real_cards_follow_the_rules_for_what_has_left():
    offer = [spell("offer", "sacrifice target own permanent")]
    game = real("Trostani, Selesnya's Voice", "Grizzly Bears; Giant Growth; offer", props=offer)
    game.do("cast Grizzly").skip(lambda s: s.stack[-1].event is not None)
    game.do("cast Giant Growth", "target Grizzly").skip(lambda s: len(s.stack) == 1)
    assert game.play("cast offer", "target Grizzly").lost == -5
    game = real("Biolume Egg // Biolume Serpent", "offer", props=offer).play("cast offer")
    assert game.enemy_turn().size("Biolume Egg // Biolume Serpent") == (4, 4)
    game = real(hand="Nether Void", ally="Concordant Crossroads").play("cast Nether Void")
    assert (game.zone("field"), game.zone("field", ALLY)) == (["Nether Void"], [])


def test_a_tribal_deck_plays_a_horde():
    summary = sim.run(
        "city",
        DATA / "decks/tribal/zombie_scd_grave_danger.txt",
        enemy=DATA / "decks/enemy/zombie_hard.txt",
        cards=DATA / "cards.jsonl.gz",
        allow_illegal=True,
        games=10,
        seed=1,
        jobs=1,
        quiet=True,
    ).summary
    assert (summary["games"], summary["errors"]) == (10, 0)
    assert all(0.8 < side["modelled"] < 1 for side in summary["sides"])
