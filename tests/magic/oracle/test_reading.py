"""Made-up sentences in Oracle English, and the notation that each must become."""

import dis
import inspect

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sim.games.city.game import GAME as CITY
from sim.magic.oracle import grammar
from sim.magic.oracle.reading import read_line

PERMANENTS = {
    "Whenever a Crab dies, exile it. If it was a token, scry 7.": [
        'when a "Crab" permanent dies: (exile that card) as A;'
        " if that card is a token permanent: scry 7"
    ],
    "When you sacrifice ~, return ~ from your graveyard to your hand.": [
        "when this is sacrificed: return this to hand"
    ],
    "When enchanted land dies, return ~ from your graveyard to your hand.": [
        "when host dies: return this to hand"
    ],
    "{9}, Sacrifice ~: Tap enchanted land.": ["{9}, sacrifice this: tap host"],
    "A deck can have up to twelve cards named ~.": [],
    "Reach, wither, bushido 7": ["reach and wither", "bushido 7"],
    "Other Otters you control get +3/+0 and have reach.": [
        'other own "Otter" permanents have +3/+0 and reach'
    ],
    "Whenever another nontoken Crab or Otter you control dies, you gain life equal to its power.": [
        'when another own non-token ("Crab" or "Otter") permanent dies:'
        " you gain (power of that card) life"
    ],
    "When ~ enters, if you control six or more Crabs, you may pay {5}. If you do, scry 7.": [
        'when this enters, if number of own "Crab" permanents >= 6: may pay ({5}): scry 7'
    ],
    "{7}, Sacrifice a Crab: Draw cards equal to the sacrificed creature's toughness.": [
        '{7}, (sacrifice 1 "Crab" permanent) as A: draw toughness of A'
    ],
    "{9}: Return this card from your graveyard to your hand. Activate only as a sorcery.": [
        "in graveyard: as a sorcery: {9}: return this to hand"
    ],
    "At the beginning of each player's upkeep, that player mills nine cards.": [
        "when each upkeep begins: for each active player: with A = it: A does: mill 9"
    ],
    "When an opponent casts a Crab spell, that player mills a card for each Crab you control.": [
        'when an enemy "Crab" spell is cast: with Y = (number of own "Crab" permanents):'
        " controller of that card does: mill Y"
    ],
    "Whenever a Crab dies, return it to the battlefield at end of combat. It gains reach.": [
        'when a "Crab" permanent dies: with V = that card: the next time each end of combat begins:'
        " (put V onto battlefield) as A; A gains reach from now on"
    ],
    "{8}: You may exile ~. If you do, return ~ to the battlefield tapped.": [
        "{8}: may pay ((exile this) as A): put A onto battlefield tapped"
    ],
    "Whenever ~ becomes the target of a spell or ability an opponent controls, counter that spell"
    " or ability unless its controller pays {9}.": [
        "when this is targeted from an enemy card:"
        " unless controller of the other card pays ({9}): counter that spell or ability"
    ],
}
SPELLS = {
    "Put nine cards from your hand on top of your library in any order.": (
        "put 9 own cards in hand on top of deck in any order"
    ),
    "Put all Crabs on the bottom of their owners' libraries.": (
        'put all "Crab" permanents under deck in any order'
    ),
    "Tap target Crab. It gets +7/+0 until end of turn.": (
        'choose target "Crab" permanent as A: tap A; A gains +7/+0 this turn'
    ),
    "Exile target Crab. Its controller mills nine cards.": (
        '(exile target "Crab" permanent) as A; controller of A does: mill 9'
    ),
    "Scry 7. If you control a Crab, scry 9 instead.": (
        'if there is an own "Crab" permanent: scry 9, otherwise: scry 7'
    ),
    "Mill a card. If it's a Crab card, create a Food token. Otherwise, exile it.": (
        '(mill 1) as A; if A is a "Crab" card: create 1 Food token, otherwise: exile A'
    ),
    "Each player mills six cards. Scry X, where X is the number of cards milled this way.": (
        "(each player does: (mill 6) as part of A); scry (number of cards among A)"
    ),
    "Crabs can't block this turn.": 'this turn: "Crab" permanents have cannot block',
    "Choose one — • Scry 7. • Untap target Crab. It gains reach until end of turn.": (
        'choose one of (scry 7) or (choose target "Crab" permanent as A: untap A;'
        " A gains reach this turn)"
    ),
}
DECLINED = {
    "When ~ enters, scry 7 if the moon is full.": "the word 'moon' is not known",
    "When ~ enters, scry 7 for.": "the wording is not known",
    "At the beginning of your upkeep, untap it.": "refers to nothing",
    "Whenever a Crab deals damage to an Otter, untap it.": "could mean two things",
    "Whenever a Crab blocks an Otter, untap that creature.": "could mean two things",
    "{9}: Untap each Crab. Its controller mills nine cards.": "is each one",
    "{9}: Destroy target Crab or artifact with flying.": "it is unclear what",
    "{9}: Exile two target Crabs with different powers.": "too few cards may fit",
    "{9}: Each player chooses a color.": "a choice of their own",
    "{9}: Exile target Crab card.": "zone is not said",
    "{9}: Each player may put a Crab card from their hand onto the battlefield.": "of their own",
    "{9}: ~ deals 7 damage to target Crab. Excess damage is dealt to that creature's controller"
    " instead.": "wording",
    "{T}: Add {U}{U}{U}. Spend this mana only to activate an ability.": "wording",
    "Whenever you cast a Crab spell, exile it, then untap each permanent that shares a card type"
    " with it.": "needs these facts",
    "{9}: Scry 7 and mill a card. If you control a Crab, scry 9 instead.": "what is replaced",
    "When ~ enters, draw that many cards.": "not the amount of the event",
    "{9}: Mill nine cards. Draw a card for each Crab, then discard that many cards.": "two things",
    "Whenever a Crab attacks, scry 7 and reveal it.": "it is no card",
    "{9}: Search your library for two cards, then shuffle and put them on top.": "wording",
    "{9}: Search your library for two cards, shuffle, then exile them.": "their order",
    "{9}: Destroy target Crab of their choice.": "another player picks",
    "{9}: Untap ~ at end of combat. When you do, scry 7.": "it is done later",
    'Crabs have "{9}: Untap ~."': "names the card that grants it",
    "{9}: Put a rad counter on target Crab.": "only a player gets rad counters",
}


@pytest.mark.parametrize("line", PERMANENTS)
def test_a_permanents_line_becomes_its_abilities(line):
    reading = read_line(CITY, line, "permanent_line")
    assert (reading.declined, list(reading.abilities)) == (None, PERMANENTS[line])


@pytest.mark.parametrize("text", SPELLS)
def test_a_spells_text_becomes_its_effects(text):
    reading = read_line(CITY, text, "body")
    assert (reading.declined, reading.abilities) == (None, (f"on use: {SPELLS[text]}",))


@pytest.mark.parametrize("line", DECLINED)
def test_what_is_not_sure_is_declined_with_the_reason(line):
    reading = read_line(CITY, line, "permanent_line")
    assert DECLINED[line] in reading.declined
    assert reading.abilities == ()


def test_two_readings_that_differ_are_declined():
    line = "{9}: Scry X, where X is the number of Crabs with power equal to 7 plus 9."
    assert read_line(CITY, line, "permanent_line").declined == "it can be read in two ways"


@pytest.mark.parametrize("line", [*PERMANENTS, *SPELLS])
def test_no_word_can_be_added_without_changing_the_result(line):
    start = "body" if line in SPELLS else "permanent_line"
    for condition in (" if you control an Ox.", " unless you control an Ox."):
        longer = read_line(CITY, line.removesuffix(".") + condition, start)
        assert longer.declined or '"Ox"' in " ".join(longer.abilities)


def test_a_template_must_use_every_slot():
    with pytest.raises(ValueError, match="each slot"):
        grammar.templates("deed", {"scry {numeral} if {condition}": "scry {0}"})


def test_every_translation_reads_every_slot():
    for rule in grammar.RULES:
        code = rule.translate.__code__
        names = inspect.getargs(code)
        loaded = {*code.co_cellvars}
        for step in dis.get_instructions(code):
            if "LOAD_FAST" in step.opname:
                loaded |= {*step.argval} if isinstance(step.argval, tuple) else {step.argval}
        slots = [*names.args[1:], *filter(None, [names.varargs])]
        assert names.varargs or len(slots) == rule.slots, rule.form
        assert loaded >= set(slots), rule.form


_WORDS = sorted({word for line in (*PERMANENTS, *SPELLS, *DECLINED) for word in line.split()})


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.sampled_from([*PERMANENTS, *SPELLS]), st.data())
def test_any_text_is_read_or_declined(line, data):
    words = line.split()
    at = data.draw(st.integers(0, len(words) - 1))
    words[at : at + data.draw(st.integers(0, 2))] = [data.draw(st.sampled_from(_WORDS) | st.text())]
    reading = read_line(CITY, " ".join(words), "body" if line in SPELLS else "permanent_line")
    assert bool(reading.declined) != bool(reading.abilities or reading.idle)
