"""Whole cards, made up for the test: what is kept, what is left out, and what goes with it."""

import json
import tomllib

import msgspec
import pytest
from city_scenario import FOE, seat, siege, spell, town

from sim.games.city.game import GAME as CITY
from sim.magic.data.rows import Face, Row
from sim.magic.oracle import compile_card
from sim.magic.oracle.drawbacks import is_harmless
from sim.messages import recalled


def face(text, type_line="Creature — Crab", name="Pincer", **fields):
    size = {"power": "7", "toughness": "7"} if "Creature" in type_line else {}
    printed = {"mana_cost": "" if "Land" in type_line else "{0}"} | size | fields
    return Face(name=name, type_line=type_line, oracle_text=text, **printed)


def compiled(text, type_line="Creature — Crab", back=None, layout="normal", **fields):
    faces = (face(text, type_line, **fields), *filter(None, [back]))
    return compile_card(CITY, Row(id="Pincer", name="Pincer", faces=faces, layout=layout))


def test_reminders_and_ability_words_mean_nothing():
    card = compiled("Reach (It is tall.)\nLandfall — Whenever a land you control enters, scry 7.")
    assert (card.support, card.abilities) == ("full", ("reach", "when an own land enters: scry 7"))


def test_idle_text_carries_its_reason():
    card = compiled("Myriad")
    assert (card.support, card.idle) == ("full", ("Myriad [there is one defending player]",))


def test_a_reason_can_be_translated_apart_from_the_cards_text_and_is_stored_as_text():
    row = Row(id="Pincer", name="Pincer", faces=(face("Myriad\n{9}: Pincer juggles."),))
    card = compile_card(CITY, row)
    words = {"the word {word!r} is not known": "{word}?", "there is one defending player": "!"}
    shown = [
        recalled(line).worded(lambda t: words.get(t, t)) for line in card.unmodelled + card.idle
    ]
    assert shown == ["{9}: Pincer juggles. [juggles?]", "Myriad [!]"]
    assert msgspec.json.decode(msgspec.json.encode(card), type=type(card)) == card


def test_an_option_that_is_not_modelled_leaves_the_rest():
    card = compiled("Reach\n{9}: Pincer juggles.")
    assert (card.support, card.abilities) == ("partial", ("reach",))
    assert card.unmodelled == ("{9}: Pincer juggles. [the word 'juggles' is not known]",)


@pytest.mark.parametrize(
    "drawback",
    [
        "When Pincer enters, sacrifice it unless you juggle.",
        "Pincer can't attack on Sundays.",
        "As an additional cost to cast this spell, juggle.",
        "Cast this spell only on Sundays.",
        "At the beginning of your upkeep, you may juggle. If you don't, sacrifice Pincer.",
        "When Pincer enters, draw a card and lose your hat.\nJuggling",
        "{9}: Pincer juggles. Any player may activate this ability.",
        "Flying, cumulative juggling",
    ],
)
def test_a_drawback_that_is_not_modelled_takes_the_whole_card_with_it(drawback):
    card = compiled(f"When Pincer enters, you gain 9 life.\n{drawback}")
    assert card.support == "none"
    assert card.is_withheld


def test_a_withheld_card_reaches_the_battlefield_for_neither_side():
    card = compiled("Pincer can't attack on Sundays.")
    raising = spell("raising", "put target creature in graveyard onto battlefield")
    game = town(seat(hand="Pincer; raising", graveyard="Pincer"), cards=[card, raising])
    assert not game.can("cast Pincer")
    assert game.play("cast raising").zone("field") == []
    game = siege(enemy=seat(deck="Pincer"), cards=[card]).next_turn()
    assert "cannot cast Pincer" in game.story
    assert game.zone("field", FOE) == []


def test_a_withheld_land_gives_no_mana():
    land = compiled("When this land enters, juggle.", "Land — Forest")
    assert town(seat(hand="Pincer"), cards=[land]).play("play Pincer").zone("field") == []


@pytest.mark.parametrize(
    "line",
    [
        "Whenever you juggle, draw a card.",
        "At the beginning of your upkeep, you may juggle. If you do, sacrifice a Crab.",
        "Other Crabs you control get +7/+7 on Sundays.",
        "Bestow {9}",
    ],
)
def test_a_plain_gain_is_harmless_to_lose(line):
    assert is_harmless(line)


def test_a_spell_does_all_of_its_text_or_none():
    card = compiled("Draw seven cards.\nYou lose your hat.", "Sorcery")
    assert (card.support, card.abilities) == ("none", ())
    assert compiled("Cascade\nYou lose your hat.", "Sorcery").is_withheld


def test_a_line_is_declined_without_the_line_that_it_needs():
    card = compiled("{9}: Crabs of the chosen type gain reach until end of turn.")
    assert "it needs a chosen type" in card.unmodelled[0]
    assert (
        "it needs X" in compiled("Whenever Pincer attacks, scry X.", mana_cost="{X}").unmodelled[0]
    )
    assert compiled("When Pincer enters, scry X.", mana_cost="{X}").support == "full"


def test_a_star_needs_an_ability_that_defines_it():
    assert compiled("", power="*").unmodelled == ("its power is *",)
    text = "Pincer's power is equal to the number of Crabs you control."
    assert compiled(text, power="*").support == "full"


def test_a_card_does_not_turn_into_a_face_that_is_not_modelled():
    def two_faced(text):
        back = face(text, name="Snapper", mana_cost="", colors=("U",))
        return compiled("{9}: Transform Pincer.", back=back, layout="transform")

    assert two_faced("Reach").abilities == (
        "{9}: transform this",
        'back face (7/7 blue "Crab" creature named "Snapper")',
        "other face: reach",
    )
    assert two_faced("Snapper juggles.").abilities == ()


def test_a_class_gains_its_abilities_level_by_level():
    text = "{0}: Level 2\nElves you control get +7/+0.\n{0}: Level 3\nElves you control get +0/+7."
    game = town(seat(field="Pincer; g1/1"), cards=[compiled(text, "Enchantment — Class")])
    assert game.size("g1/1") == (1, 1)
    assert not game.can('mark this "level 3"')
    assert game.play("activate").size("g1/1") == (8, 1)
    assert game.play("activate").size("g1/1") == (8, 8)
    assert not game.can("activate")


@pytest.mark.parametrize(
    ("among", "optional"),
    [
        ("any number of targets", True),
        ("any number of target creatures", True),
        ("one, two, or three targets", False),
        ("one or two target creatures", False),
    ],
)
def test_damage_is_divided_among_as_many_as_the_text_says(among, optional):
    card = compiled(f"Pincer deals 3 damage divided as you choose among {among}.", "Sorcery")
    game = town(seat(hand="Pincer"), enemy=seat(field="r1/1; r2/2"), cards=[card])
    assert game.do("cast Pincer").can("target nothing") == optional
    assert game.play("give 1 to r1/1", "give 2 to r2/2").zone("field", FOE) == []


def test_a_boss_of_a_challenge_deck_is_declined_and_can_still_be_dealt():
    card = compiled("", "Boss")
    assert card.support == "none"
    assert not town(seat(hand="Pincer"), cards=[card]).can("cast Pincer")


def test_overload_reaches_each():
    card = compiled("Destroy target Goblin you don't control.\nOverload {0}", "Sorcery")
    game = town(seat(hand="Pincer"), enemy=seat(field="r1/1; r2/2"), cards=[card])
    assert game.play("by overload").zone("field", FOE) == []


def test_a_run_says_what_was_not_modelled_and_strict_refuses(tmp_path, capsys):
    from sim.cli import main

    printed = {"object": "card", "layout": "normal", "name": "Pincer", "mana_cost": "{G}"}
    printed |= {"type_line": "Artifact", "oracle_text": "{T}: Scry 7.\n{9}: Pincer juggles."}
    (data := tmp_path / "cards.json").write_text(json.dumps([printed]))
    (deck := tmp_path / "deck.txt").write_text("15 Pincer\n45 Forest\n")

    def tenbin(*arguments):
        with pytest.raises(SystemExit) as ending:
            main([*map(str, arguments)])
        return ending.value.code, *capsys.readouterr()

    run = ("run", "city", deck, "--cards", data, "--allow-illegal", "-n", 2, "-j", 1, "--seed", 1)
    assert json.loads(tenbin(*run, "--json")[1])["sides"][0]["modelled"] == 0.75
    code, _, complaint = tenbin(*run, "--strict")
    assert (code, "Pincer" in complaint) == (2, True)
    shown = tenbin("cards", "show", "city", "Pincer", "--cards", data)[1]
    assert tomllib.loads(shown)["cards"]["Pincer"]["abilities"] == ["{T}: scry 7"]
