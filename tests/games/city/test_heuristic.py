"""What the team's heuristic does in positions with one sensible answer."""

import pytest
from city_cards import board, horde, raid, table
from city_scenario import ALLY, FOE, ME, card, seat, spell, town
from tables import new_state, new_table, play

from sim.engine import is_compiled
from sim.engine.actions import ACCEPT
from sim.engine.spec import Deck
from sim.engine.terms import BATTLEFIELD, DECIDED, PLAYING
from sim.games.city.player.heuristic import CityHeuristic
from sim.games.city.terms import CITY


def has_won(game):
    return (game.state.status, game.state.winner) == (DECIDED, CITY)


def test_it_wins_far_more_than_random_play():
    games = 60 if is_compiled() else 8
    wins = {}
    for agent in ("heuristic", "random"):
        played = play(new_table("city", ["elves", "soldiers"], agent, "goblin-army"), games)
        wins[agent] = (played["winner"] == CITY).mean()
    assert wins["heuristic"] > 0.85 > 0.4 > wins["random"]


@pytest.mark.parametrize(("lands", "keeps"), [(0, False), (1, False), (3, True), (6, False)])
def test_it_takes_a_mulligan_for_too_few_lands_or_too_many(lands, keeps):
    deck = Deck(name="seven", cards=("Forest",) * lands + ("Wood Elves",) * (7 - lands))
    state = new_state("city", [deck], "goblin-army")
    state.reset(1, 0)
    assert (CityHeuristic().choose(state) != ACCEPT) == keeps


def test_it_spends_all_its_mana():
    me = seat(field="Plains*3", hand="Plains; Veteran Swordsmith; Longbow Archer; Precinct Captain")
    assert town(me).trust_this_turn().zone("hand") == ["Veteran Swordsmith"]


def test_it_casts_a_rock_first_and_uses_it():
    me = seat(field="Forest*2", hand="Sol Ring; Elvish Archdruid; Wood Elves")
    assert len(town(me).trust_this_turn().zone("hand")) == 1


@pytest.mark.parametrize(("held", "land"), [("Child of Night", "Swamp"), ("Moat", "Orzhov")])
def test_it_plays_a_tapped_land_when_it_does_not_need_the_mana(held, land):
    game = town(seat(field="Plains", hand=f"Swamp; Orzhov Guildgate; {held}")).trust_this_turn()
    assert f"play {land}" in game.story


def test_it_races_with_all_that_is_not_needed_at_home():
    assert town(seat(field="g2/2*3"), seat(field="w3/3")).trust_this_turn().dealt == 9


@pytest.mark.parametrize(("defender", "mine", "allys"), [(ME, 3, 1), (ALLY, 1, 3)])
def test_the_player_to_be_attacked_keeps_blockers_and_the_other_one_to_send(defender, mine, allys):
    game = town(seat(field="g1/9*3"), seat(field="w1/9*3"), seat(field="r8/8*4"))
    game.state.rotation[1] = defender
    game.state.rotation[0] = 1 - defender
    game.trust_this_turn()
    ready = [sum(not c.tapped for c in game.cards(number, BATTLEFIELD)) for number in (ME, ALLY)]
    assert ready == [mine, allys]


def test_it_attacks_with_everything_when_that_wins():
    game = town(seat(field="g1/9*3"), enemy=seat(field="r30/8*2"), hp=3)
    assert has_won(game.trust_this_turn())


def test_it_sees_a_win_that_needs_an_attack_trigger():
    me = seat(field="Atarka, World Render; Shivan Dragon")
    assert has_won(town(ally=me, enemy=seat(field="r30/1*2"), hp=22).trust_this_turn())


def test_it_sees_a_win_that_needs_its_mana():
    me = seat(field="Furnace Whelp; Mountain*6", hand="Shivan Dragon")
    assert has_won(town(me, hp=8).trust_this_turn())
    assert "Shivan Dragon" in town(me, hp=9).trust_this_turn().zone("field")


def test_it_dispatches_a_blocker_that_kills_for_free():
    game = raid("r2/2", ally=seat(field="w3/3")).trust_this_turn()
    assert (horde(game), game.lost) == ([], 0)


@pytest.mark.parametrize(("attacker", "blocks"), [("r3/9", False), ("r60/9", True)])
def test_it_throws_a_good_creature_away_only_to_survive(attacker, blocks):
    game = raid(attacker, field="Elvish Archdruid").trust_this_turn()
    assert (board(game) == [], game.state.status) == (blocks, PLAYING)


@pytest.mark.parametrize(
    "threat", ["General Kreat, the Boltbringer", "Dropkick Bomber", "Goblin Rabblemaster"]
)
def test_it_aims_removal_at_the_real_threat(threat):
    game = table(hand="Swords to Plowshares", foe=f"r1/1*8; r3/3; {threat}").trust_this_turn()
    assert game.zone("exile", FOE) == [threat]


def test_it_keeps_removal_from_a_token():
    assert table(hand="Doom Blade", foe="r1/1").trust_this_turn().zone("hand") == ["Doom Blade"]


def test_it_sees_all_the_enemys_cards_before_it_answers_one():
    game = raid("r4/4", "Zombie; Grave Titan", hand="Swords to Plowshares").trust_this_turn()
    assert game.zone("exile", FOE) == ["Grave Titan"]


def test_it_aims_two_triggers_at_two_targets():
    game = table("Scourge of Valkas; Dragon Tempest", hand="Dragon Egg", foe="r2/2; r3/2")
    assert horde(game.play("cast Dragon Egg").trust_this_turn()) == []


def test_it_blocks_a_swarm_with_a_swarm():
    game = raid("r1/1*30", field="w2/2*20", ally=seat(field="g2/2*5")).trust_this_turn()
    assert (len(horde(game)), game.lost) == (9, 9)


def test_it_counters_a_spell():
    cancel = spell("cancel", "counter target spell")
    game = raid("", "Grave Titan", hand="cancel", cards=[cancel]).trust_this_turn()
    assert horde(game) == []


def test_it_shoots_the_attacker_that_its_blockers_will_not_kill():
    game = raid("r2/2*2", field="Catapult Squad; w3/3")
    game.block(("w3/3", "r2/2")).trust_this_turn()
    assert (horde(game), game.lost) == ([], 0)


@pytest.mark.parametrize(
    "effect",
    [
        "destroy all creatures",
        "deal 2 damage to each creature",
        "all creatures gain -1/-1 this turn",
        "exile all creatures",
        "return all creatures to hand",
    ],
)
def test_it_never_sweeps_the_citizens_away(effect):
    game = table(hand="sweeper", foe="r1/1*40", cards=[spell("sweeper", effect)])
    assert game.trust_this_turn().zone("hand") == ["sweeper"]


@pytest.mark.parametrize(
    "ability",
    [
        "when this enters: deal 1 damage to each creature",
        "other creatures have -1/-1",
        "when each upkeep begins: deal 1 damage to each creature",
    ],
)
def test_it_never_casts_a_permanent_that_would(ability):
    game = table(hand="plague", foe="r1/1*40", cards=[card("plague", ability)])
    assert game.trust_this_turn().zone("hand") == ["plague"]


@pytest.mark.parametrize(("life", "kills"), [(2, False), (12, True)])
def test_it_kills_nothing_whose_death_would_finish_the_city(life, kills):
    position = {"foe": "Vengeful Dead; Zombie Giant", "rules": {"life_base": 20 + life}}
    game = table(hand="Go for the Throat", **position).trust_this_turn()
    assert (game.zone("hand") == [], game.state.status) == (kills, PLAYING)


def test_it_uses_only_the_sweeper_that_spares_them():
    game = table("Harbinger of the Hunt", foe="r1/1*9; Cloudkin Seer*3").trust_this_turn()
    assert (horde(game), game.state.citizens()) == (["r1/1"] * 9, 60)


@pytest.mark.parametrize(("attackers", "fogs"), [("b1/1", False), ("b20/20*3", True)])
def test_it_keeps_a_fog_for_a_great_attack(attackers, fogs):
    assert (raid(attackers, hand="Fog").trust_this_turn().zone("hand") == []) == fogs


def test_it_wins_a_block_with_a_trick():
    game = raid("r4/4", field="Elvish Archdruid", hand="Giant Growth")
    game.block(("Elvish Archdruid", "r4/4")).trust_this_turn()
    assert (board(game), horde(game)) == (["Elvish Archdruid"], [])


@pytest.mark.parametrize(("enemies", "casts"), [("", False), ("r3/3*8", True)])
def test_it_keeps_a_moat_until_there_is_an_attack_to_stop(enemies, casts):
    sentry = card("sentry", "vigilance", power=3)
    game = table("sentry", hand="Moat", foe=enemies, cards=[sentry]).trust_this_turn()
    assert ("Moat" in board(game), game.dealt) == (casts, 3)


def test_it_casts_a_creature_that_leaves_only_to_attack_with_it():
    game = table(hand="Archwing Dragon", foe="r2/2*3").trust_this_turn()
    assert (game.dealt, game.story.count("cast Archwing")) == (4, 1)
