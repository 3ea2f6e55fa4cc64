"""A story is the very game that was played, in sentences with none of the notation."""

import re
from functools import cache
from itertools import pairwise

import pytest
from cases import CASES
from running import builder_and_spec

from sim.engine.replay import chronicler
from sim.engine.replay.chronicler import Chronicler
from sim.engine.replay.story import Replay
from sim.engine.terms import BATTLEFIELD, DECIDED, ERROR, HAND
from sim.games.grid.rules.board_text import width_of
from sim.registry import load_game
from sim.render.replay import text
from sim.runner.replay.stories import tell
from sim.runner.workers.jobs import Simulation

BUNDLED = ["ijinden-green-fes", "ijinden-engine", "grid-free-setting", "grid-land-stacking"]
BUNDLED += ["city-fliers"]
PLUG_INS = [name for name, case in CASES.items() if not case.is_bundled]


@cache
def watched(name):
    case = CASES[name]
    table = case.table("random")
    listener = Chronicler(load_game(case.game), table.state, with_scenes=True)
    table.listen(listener, observed=True, narrating=True)
    table.play(1, 0)
    return table.state, listener.story()


def told(name, language="en", full=True):
    return text.lines(Replay("", (watched(name)[1],)), full, language)


def names_in(state):
    cards = state.setup.cards.values()
    names = {card.name for card in cards} | {alias for card in cards for alias in card.aliases}
    names |= {deck.name for deck in state.setup.decks}
    names |= {card.printed.name for card in state.cards}  # abilities name their tokens
    return sorted(filter(None, names), key=len, reverse=True)


@pytest.mark.parametrize("name", BUNDLED + PLUG_INS)
def test_watching_changes_nothing_and_the_last_scene_has_every_card(name):
    (state, story), table = watched(name), CASES[name].table("random")
    table.play(1, 0)
    for field in ("status", "winner", "turn", "decisions"):
        assert getattr(state, field) == getattr(table.state, field)
    panels = [panel for row in story.turns[-1].moves[-1].scene for panel in row]
    areas = [area for panel in panels for row in panel.rows for area in row]
    shown = sum(piece.copies for area in areas for piece in area.pieces)
    zones = [state.zone(seat, zone) for seat in range(state.seats) for zone in (BATTLEFIELD, HAND)]
    aside = [area for area in areas if area.label in ("Mayor", "Being played", "Mana zone")]
    assert shown - sum(p.copies for area in aside for p in area.pieces) == sum(
        z.size for z in zones
    )


@pytest.mark.parametrize("name", BUNDLED)
def test_no_sentence_quotes_an_ability_and_a_japanese_one_has_no_english(name):
    state, _story = watched(name)
    definitions = state.definitions.values()
    texts = {ability.text for card in definitions for ability in card.abilities}
    english = "\n".join(told(name))
    assert [each for each in texts if ":" in each and each in english] == []
    japanese = "\n".join(told(name, "ja") + told(name, "ja", full=False))
    assert "の勝利" in japanese
    for each in names_in(state):
        japanese = japanese.replace(each, "")
    assert [line for line in japanese.splitlines() if re.search("[A-Za-z]{2}", line)] == []


def test_a_card_goes_by_its_japanese_name_and_the_board_still_lines_up():
    lines = told("grid-free-setting", "ja")
    state, story = watched("grid-free-setting")
    names = dict(story.japanese_names)
    land = state.zone(0, BATTLEFIELD).to_list()[0].printed.name
    assert any(f"が{names[land]}を" in line for line in lines)
    rows = [(above, row) for above, row in pairwise(lines) if "[設置" in row]
    assert rows and all(width_of(above) == width_of(row) for above, row in rows)


@pytest.mark.parametrize("name", BUNDLED)
def test_a_summary_is_a_few_lines_that_name_what_was_played(name):
    state, story = watched(name)
    for turn in story.turns:
        assert 1 <= len(turn.summary) <= state.seats + 1
        for move in turn.moves:
            if re.search(" (summons|casts) ", move.lines[0]):
                assert move.subject.name in " ".join(turn.summary)
    assert any(" attacks with " in line for turn in story.turns for line in turn.summary)


def test_a_very_long_turn_keeps_its_sentences_and_drops_scenes(monkeypatch):
    def sentences(story):
        lines = (line for turn in story.turns for move in turn.moves for line in move.lines)
        return {re.sub(r" \(×\d+\)$", "", line) for line in lines}

    whole = watched("grid-free-setting")[1]
    monkeypatch.setattr(chronicler, "MOST_MOVES_A_TURN", 1)
    folded = watched.__wrapped__("grid-free-setting")[1]
    assert max(len(t.moves) for t in folded.turns) <= 3 < max(len(t.moves) for t in whole.turns)
    assert sentences(folded) == sentences(whole)


def test_a_game_that_raised_is_told_up_to_its_error_and_a_new_error_is_not_hidden():
    def told_as(status):
        simulation = Simulation(builder_and_spec()[1])
        simulation.tables[0].agents.pop()
        return tell(simulation, 1, 0, status, with_scenes=True)

    story = told_as(ERROR)
    assert story.verdict.startswith("The game raised IndexError")
    assert story.turns[-1].moves[-1].lines[0].startswith("red ")
    with pytest.raises(IndexError):
        told_as(DECIDED)
