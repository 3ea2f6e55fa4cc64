"""A position that is written from a game and read again has the same moves, and plays on alike."""

import random
import tomllib

import pytest
from round_trips import check_round_trip, history
from running import builder_and_spec
from state_fields import fields

from sim.positions.describing import describe_position
from sim.positions.rules import UnwritableError
from sim.runner.replay.positions import position_in
from sim.runner.workers.jobs import Simulation

LINEUPS = {
    "ijinden": ("fes-2024", "purple"),
    "grid": ("black", "blue"),
    "city": ("vampires", "soldiers"),
}


@pytest.mark.parametrize("game", LINEUPS)
def test_a_random_game_plays_on_alike_from_its_written_position(game, tmp_path):
    builder, spec = builder_and_spec(*LINEUPS[game], game=game)
    simulation, phases = Simulation(spec), set()
    for index in range(6):
        played = history(simulation, 1, index)
        turn = random.Random(index).randint(1, played[1][3])
        position = check_round_trip(builder, simulation, 1, index, turn, played, tmp_path)
        phases.add(position.given.phase)
    assert "main" in phases


LASTING = """
[cards.W]
name = "Warden"
type = "ijin"
level = 0
power = 1000
any_copies = true
abilities = [
  "when this enters: one own ijin gains power +1000 until own next turn",
  "when this enters: until own next turn: when an enemy ijin attacks: draw 1",
]
"""


def test_lasting_effects_and_delayed_triggers_are_written_and_work_on(tmp_path):
    (cards := tmp_path / "cards.toml").write_text(LASTING)
    builder, spec = builder_and_spec("mine=40 W\n\n# all", "blue", cards=cards, agent="heuristic")
    simulation = Simulation(spec)
    played = history(simulation, 1, 0)
    written = tomllib.loads(check_round_trip(builder, simulation, 1, 0, 4, played, tmp_path).text)
    assert [bool(effect.get("on")) for effect in written["effects"]].count(True) == 1
    assert len(written["effects"]) == 2


def test_counters_and_what_a_card_remembers_are_written_as_they_were_read():
    cards = [
        {"card": "Llanowar Elves", "tapped": True, "counters": {"+1/+1": 2}},
        {"card": "Essence Warden", "remembers": [{"name": "chosen type", "value": "Elf"}]},
    ]
    given = {"turn": 6, "players": [{"battlefield": cards, "hand": ["Forest"]}], "life": 31}
    simulation = Simulation(builder_and_spec("elves", game="city", given=given)[1])
    written = tomllib.loads(position_in(simulation, 1, 0, 6).text)
    assert written["players"][0]["battlefield"] == cards
    assert (written["life"], written["citizens"]) == (31, 31)


MAGIC = """
[cards.Tale]
name = "Tale"
type = "Enchantment — Saga"
cost = "{0}"
any_copies = true
abilities = [
  'chapter 1: create 1 ((number of own lands)/3 green "Wurm" creature) token',
  "chapter 2, 3: draw 1",
]
"""


def test_a_sagas_counters_trigger_nothing_anew_and_a_token_keeps_its_size(tmp_path):
    (cards := tmp_path / "cards.toml").write_text(MAGIC, encoding="utf-8")
    options = {"cards": cards, "allow_illegal": True, "agent": "heuristic"}
    builder, spec = builder_and_spec("mine=20 Tale\n20 Forest", game="city", **options)
    simulation = Simulation(spec)
    text = check_round_trip(builder, simulation, 1, 0, 2, history(simulation, 1, 0), tmp_path).text
    assert "lore = " in text
    assert "size = [" in text


def test_a_turn_that_remembers_its_draw_is_written_from_its_start_with_that_card_on_top(tmp_path):
    (cards := tmp_path / "cards.toml").write_text(
        '[cards.W]\nname = "W"\ntype = "ijin"\nlevel = 0\npower = 1000\n'
        'abilities = ["when this attacks, if times this turn (you draw) = 1: draw 1"]\n'
    )
    builder, spec = builder_and_spec(cards=cards, set=["decks.1.W=2"], agent="heuristic")
    simulation = Simulation(spec)
    position = position_in(simulation, 1, 0, 3)
    assert (position.given.phase, len(position.given.players[0].piles["top"])) == ("start", 1)
    check_round_trip(builder, simulation, 1, 0, 3, history(simulation, 1, 0), tmp_path)


def test_a_written_position_names_no_card_that_its_player_has_not_seen():
    simulation = Simulation(builder_and_spec(agent="heuristic")[1])
    mover, other = tomllib.loads(position_in(simulation, 1, 0, 3).text)["players"]
    assert all(isinstance(card, dict | str) for card in mover["hand"])
    assert isinstance(other["hand"], int)
    assert (mover["guardians"], "top" in mover, "top" in other) == (4, False, False)


def test_what_a_position_cannot_say_is_refused():
    simulation = Simulation(builder_and_spec()[1])
    position = position_in(simulation, 1, 0, 3)
    position.state.waiting.append(None)
    with pytest.raises(UnwritableError, match="waits to resolve"):
        describe_position(
            position.state, simulation.game.positions, position.given.players, "main", ()
        )


ACCOUNTED_FOR = {
    "written": """
        AbilityIndex: _lists
        Card: controller counters damage definition entered face_down host owner pinned printed
            seen tapped token zone
        CityPosition: boss_hp city_life rotation
        Grid: cards_played lands_set mana_spent
        GridCard: acted moved_freely skips_untap square
        Ijinden: battled cards_played levels_played placements summons
        IjindenCard: borrowed drained equipped_from
        Layer: _cards
        Ledger: all_damage all_mana_value all_revealed most_creatures reshuffles
        MagicCard: arrived cast_from mana_spent memory regenerations shield skips_untap
            summoning_sick tapped_by targeted
        MagicPosition: commander_casts daytime extra_combats lands_played monarch
            most_own_spells_last_turn most_spells_last_turn spells_cast spells_last_turn
        Position: active turn
        Zone: _cards""",
    "worked out from what is written": """
        AbilityIndex: kinds phases
        Card: attachments indexed modified version
        CityPosition: boss
        Flow: depth frame frames
        Frame: _first _second answer cause done hands_back node step
        Grid: has_skipped_untaps safe_at
        Ijinden: phase
        IntList: _items size
        Layer: filled kind untapped
        MagicCard: power_counters toughness_counters
        MagicPosition: commanders defender needs_state_check new_legends phase turn_began
            turns_taken world
        Position: bystanders_changed bystanders_differ card_count cards changed_keywords clock
            decider durations first
        Scope: bindings controller event source viewer""",
    "refused by the writer, where it matters": """
        CityPosition: dying
        Field: draws_owed
        Grid: has_shields unplaced
        GridCard: shield
        MagicCard: before reverts_to
        MagicPosition: claims extra_turns floating lasting phased_out pools
            returnable_commanders stack
        Position: history used waiting""",
    "unused from a turn's start to its first choice in the main phase": """
        Card: attacking blocks
        Flow: ran_away source_zone waited_before
        Grid: tactics_are_over
        GridCard: last_square targeted
        Ijinden: blocks_declared cut_short extra_battles last_destruction
        IjindenCard: destroyed
        MagicCard: blocked blockers bound_for_exile deathtouched new_face struck_first
        MagicPosition: attackers step_began
        Position: ending status winner""",
    "no part of a position: luck, work, the last turn's figures, and blame for an ending": """
        CitizenLosses: card count_lost count_outright is_chain
        CityPosition: last_harmed_by
        Flow: decisions decisions_before_turn in_play steps
        Ledger: blockers damage mana_value revealed
        RandomStream: position
        WorkCounter: done""",
}


@pytest.mark.parametrize("game", LINEUPS)
def test_every_field_of_a_state_is_accounted_for(game):
    """A new field needs a `Fact`, or a line in `check_writable`, and then a place here."""
    state = Simulation(builder_and_spec(*LINEUPS[game], game=game)[1]).tables[0].state
    one, other = state.new_state(), state.new_state()
    for each in (one, other):
        each.clear(0)
    known, owner = set(), ""
    for word in " ".join(ACCOUNTED_FOR.values()).split():
        owner = word[:-1] if word.endswith(":") else owner
        known.add(f"{owner}.{word}")
    assert {field.name.removesuffix("[]") for field in fields(one, other)} - known == set()
