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
        owner controller zone printed definition token face_down tapped damage counters entered
        host seen pinned turn active battled placements summons cards_played levels_played
        drained equipped_from lands_set mana_spent square acted moved_freely skips_untap shield
        city_life boss_hp rotation monarch all_damage all_mana_value all_revealed reshuffles
        arrived cast_from memory regenerations summoning_sick tapped_by targeted
        commander_casts lands_played extra_combats _cards _lists""",
    "worked out from what is written": """
        attachments indexed modified version kinds phases durations changed_keywords clock
        first cards card_count bystanders_changed bystanders_differ filled kind untapped
        has_skipped_untaps boss commanders defender power_counters toughness_counters
        turn_began turns_taken world phase needs_state_check new_legends safe_at frame frames
        depth node step _first _second answer cause done hands_back bindings event source
        viewer decider _items size""",
    "refused by the writer, where it matters": """
        history used waiting stack draws_owed unplaced has_shields dying floating pools lasting
        returnable_commanders returns_to reverts_to before""",
    "unused from a turn's start to its first choice in the main phase": """
        attacking blocks blocked blockers attackers blocks_declared struck_first deathtouched
        destroyed last_destruction cut_short extra_battles tactics_are_over last_square
        bound_for_exile new_face source_zone step_began waited_before status winner ending
        ran_away""",
    "no part of a position: luck, work, the last turn's figures, and blame for an ending": """
        position steps in_play decisions decisions_before_turn mana_value revealed card
        count_lost count_outright is_chain last_harmed_by""",
}


@pytest.mark.parametrize("game", LINEUPS)
def test_every_field_of_a_state_is_accounted_for(game):
    """A new field needs a `Fact`, or a line in `check_writable`, and then a place here."""
    state = Simulation(builder_and_spec(*LINEUPS[game], game=game)[1]).tables[0].state
    one, other = state.new_state(), state.new_state()
    for each in (one, other):
        each.clear(0)
    names = {field.name.removesuffix("[]").partition(".")[2] for field in fields(one, other)}
    assert names - set(" ".join(ACCOUNTED_FOR.values()).split()) == set()
