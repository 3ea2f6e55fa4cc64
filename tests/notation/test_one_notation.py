"""A word that two games share is defined once, and is said the same way in all."""

import re
from collections import defaultdict
from pathlib import Path

import pytest

from sim.engine.errors import InputError
from sim.engine.words import counters, damage, shared_words
from sim.engine.words.life import LifeRules, life_words
from sim.games.city.game import GAME as CITY
from sim.games.grid.game import GAME as GRID
from sim.games.ijinden.game import GAME as IJINDEN
from sim.notation.grammar import grammar_of
from sim.notation.reader import Reader

GAMES = {"ijinden": IJINDEN, "grid": GRID, "city": CITY}
UNIT = {"ijinden": "ijin", "grid": "creature", "city": "creature"}
NAMING = {"noun", "color", "keyword", "stat", "zone", "phase", "cause"}
"""Categories in which each game names its own types, bits and numbers."""

# Each phrase, with a part of the refusal in each game that lacks the concept. `@` is its fighter.
NO_LIFE = {"ijinden": "Ijinden has no life"}
NO_DAMAGE = {"ijinden": "Ijinden has no damage"}
PHRASES = {
    "whenever this attacks: draw 1": {},
    "whenever a @ enters, if it is own turn: you draw 1": {},
    "whenever you draw, instead the amount is 2": {},
    "when this attacks or whenever this blocks: you mill 1": {},
    "when this dies: opponent discards 1": {},
    "whenever own @ die: discard 1 at random": {},
    "when own cards enter or when own cards leave: draw 1": {},
    "when this is discarded: draw 1": {},
    "when this blocks an enemy @: draw 1": {},
    "when this attacks while (there is an enemy @): draw 1": {},
    "when you draw for time 2 this turn: untap this": {},
    "when own end step begins: draw 1": {},
    "when own end phase begins: draw (number of own cards divided by 2)": {},
    "when this enters: draw half of number of own cards rounded up": {},
    "when this enters: tap 2 or more enemy @": {},
    "when this enters: draw colors among own cards": {},
    "when this enters: tap all cards sharing a color with this": {},
    "when this enters: tap all cards with a color of this": {},
    "on use: put all enemy @ under deck in any order": {},
    "on use: put all enemy @ in any order on top of deck": {},
    "on use: draw number of cards in stack plus number of cards in chain": {},
    "both (enters tapped) and (power +1)": {},
    "enemy @ cannot attack or block": {},
    "cannot attack and cannot block": {},
    "when this enters: gain 2 life; you gain 2 life": NO_LIFE,
    "when this enters: lose 1 life; opponent loses 2 life; gain (the life lost) life": NO_LIFE,
    "when this enters: may pay (pay 2 life): set the life of opponent to 5": NO_LIFE,
    "while life of you < starting life and own life < enemy life: power +1": NO_LIFE,
    "when you gain life or when opponent loses life: draw 1": NO_LIFE,
    "when this enters: this deals 1 damage to opponent; deal 1 damage to you": NO_DAMAGE,
    "when own @ deal damage by battle: draw 1": NO_DAMAGE,
    "when this is dealt damage, instead 1 of it is prevented": NO_DAMAGE,
    "own @ have +1/+1": {"ijinden": "cannot come after"},
    "when this becomes blocked: draw 1": {"grid": "the blocker's event"},
    "when this is blocked: draw 1": {"grid": "the blocker's event"},
    "when this attacks: this gains power +1 this combat": {},
    "when this attacks: this gains power +1 this battle": {},
    "own @ cannot be blocked by a red @": {"grid": "no evasion"},
    "while it is the end phase: power +1": {"grid": "asks for the phase"},
    "on use: either (win the game) or (opponent loses the game)": {"grid": "only life"},
    "enemy @ have no color": {"grid": "never changes"},
    "enemy @ have no colors": {"grid": "never changes"},
    "when this is destroyed: draw 1": {"grid": "cannot come after", "city": "write 'dies'"},
    "on use: exile one enemy @": {"grid": "no exile", "ijinden": "no exile"},
    "on use: destroy target @": {"grid": "no targets", "ijinden": "no targets"},
}


@pytest.mark.parametrize("game", GAMES)
def test_a_shared_phrase_is_read_in_each_game_that_has_its_concept(game):
    reader = Reader(GAMES[game], {})
    for phrase, refusals in PHRASES.items():
        text = phrase.replace("@", UNIT[game])
        if game in refusals:
            with pytest.raises(InputError, match=refusals[game]):
                reader.read("ability", text)
        else:
            assert reader.read("ability", text).members()


def spellings(form):
    """`is|are blocked` is the same form as `is blocked`."""
    found = [()]
    for part in form.split():
        found = [(*start, choice) for start in found for choice in part.split("|")]
    return found


def test_no_form_is_defined_by_two_games_or_by_a_game_and_the_engine():
    shared = [*shared_words().words(), *damage.WORDS.words(), *counters.WORDS.words()]
    of_life = {word.form for word in life_words(LifeRules(), 0, 0).words()}
    owners = defaultdict(set)
    for word in shared:
        for spelling in spellings(word.form):
            owners[word.category, *spelling].add("engine")
    for name, game in GAMES.items():
        for word in game.vocabulary.words():
            is_shared = (word.adapts or word) in shared or word.form in of_life
            if not (is_shared or word.category in NAMING):
                for spelling in spellings(word.form):
                    owners[word.category, *spelling].add(name)
    twice = {" ".join(spelling): who for spelling, who in owners.items() if len(who) > 1}
    assert twice == {}


def test_a_refused_form_is_not_listed():
    assert "{selector} cannot be blocked by {selector}" not in GRID.vocabulary.forms()["ability"]
    assert "{selector} cannot be blocked by {selector}" in CITY.vocabulary.forms()["ability"]


def is_read(game, category, text):
    try:
        return grammar_of(game.vocabulary).parse(category, text) is not None
    except InputError:
        return False


@pytest.mark.parametrize(
    ("heading", "games"),
    [("Events", [IJINDEN]), ("Numbers and tests", [IJINDEN]), ("Life and damage", [GRID, CITY])],
    ids=["events", "numbers", "life"],
)
def test_the_manuals_shared_examples_can_be_read(heading, games):
    page = (Path(__file__).parents[2] / "docs/reference/cards.md").read_text(encoding="utf-8")
    section = page.partition(f"## {heading}\n")[2].partition("\n## ")[0]
    rows = "".join(line for line in section.splitlines() if line.startswith("|"))
    examples = [text.removeprefix("instead ") for text in re.findall("`(.+?)`", rows)]
    assert len(examples) > 10
    categories = ("event", "amount", "ability", "effects", "test", "amendment")
    for game in games:
        assert [t for t in examples if not any(is_read(game, c, t) for c in categories)] == []
