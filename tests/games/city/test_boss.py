"""The boss's HP as its life, and the abilities that it has as it enters."""

import pytest
from city_scenario import FOE, card, seat, siege, spell, town
from tables import new_state

from sim.engine.spec import Deck
from sim.games.city.terms import BOSS_FALLS


@pytest.mark.parametrize(
    ("effect", "hp"),
    [
        ("this gains 10 life", 70),
        ("you gain 10 life", 70),
        ("all boss gains 10 life", 70),
        ("this loses 10 life", 50),
        ("you lose 10 life", 50),
        ("pay (pay 10 life): do nothing", 50),
        ("pay (pay 61 life): do nothing", 60),
        ("set the life of this to 25", 25),
        ("set the life of you to 90", 90),
        ("this gains (life of this) life", 120),
        ("if life of you >= 60: this gains 1 life", 61),
        ("each enemy player loses 2 life; you gain (the life lost) life", 64),
        ("each player loses 2 life", 60),
        ("this loses (number of city-side players) life", 58),
    ],
)
def test_its_own_text_treats_hp_as_life(effect, hp):
    game = siege(boss=[f"when own upkeep begins: {effect}"]).next_turn()
    assert game.state.boss_hp == hp


def test_its_lifelink_heals_it():
    boss = ["lifelink", "when own upkeep begins: deal 3 damage to 1 enemy player"]
    assert siege(boss=boss).next_turn().dealt == -3


def test_it_can_bring_itself_down():
    game = siege(boss=["when own upkeep begins: this loses 60 life"]).next_turn()
    assert game.state.ending == BOSS_FALLS


def test_it_sees_its_hp_fall_in_combat():
    boss = ["when this loses life: 1 enemy player loses that much life"]
    game = town(seat(field="g3/3"), boss=boss).fight("g3/3")
    assert (game.dealt, game.lost) == (3, 3)


@pytest.mark.parametrize(("who", "dealt"), [("you", 0), ("all boss", -5)])
def test_another_card_of_the_enemy_must_name_the_boss(who, dealt):
    heal = spell("heal", f"{who} gains 5 life")
    assert siege(enemy=seat(deck="heal"), cards=[heal]).next_turn().dealt == dealt


def test_setting_the_life_of_each_player_sets_the_citys_once():
    level = spell("level", "set the life of each player to 10")
    game = town(seat(hand="level"), cards=[level]).play("cast level")
    assert (game.state.city_life, game.state.citizens(), game.dealt) == (10, 10, 0)


def test_it_enters_as_the_game_begins():
    abilities = (
        'enters with 2 "rage" counters',
        'when this enters: create 3 (1/1 "Imp" creature) tokens',
    )
    boss = card("boss", *abilities, type="Boss", hp=60, cost="")
    foe = Deck(name="foe", cards=(), leader="boss")
    state = new_state("city", ["elves", "soldiers"], foe, cards=[boss])
    state.reset(1, 0)
    while state.turn == 0:
        state.apply(state.options.at(0))
    assert len(state.field(FOE)) == 4
    assert state.cards[state.boss].counters == {"rage": 2}


@pytest.mark.parametrize(
    ("effect", "hp"),
    [
        ("the boss loses 9 hp; the boss regains 4 hp", 55),
        ("the boss loses 9 hp; the boss regains 20 hp", 60),
        ("the boss gains (starting hp plus hp) hp", 180),
    ],
)
def test_any_card_of_either_side_names_the_boss(effect, hp):
    cards = [spell("x", effect)]
    assert siege(enemy=seat(deck="x"), cards=cards).next_turn().state.boss_hp == hp
    assert town(seat(hand="x"), cards=cards).play("cast x").state.boss_hp == hp


@pytest.mark.parametrize(("attackers", "lost"), [(["g9/9"], 0), (["g9/9", "g1/1", "g2/2"], 7)])
def test_a_phase_begins_once_as_its_hp_passes_the_number(attackers, lost):
    boss = ["when the boss falls to 50 hp: the city loses 7 life"]
    assert town(seat(field="g9/9; g1/1; g2/2"), boss=boss).fight(*attackers).lost == lost


def test_a_boss_changes_the_reveals_and_the_dispatches():
    boss = ["while hp <= 60: the enemy has reveals +2", "the players have dispatches +1"]
    state = siege(enemy=seat(deck="r0/1*9"), boss=boss).next_turn().state
    assert (state.ledger.revealed, state.blockers_allowed(1)) == (3, 2)


def test_the_sides_are_the_same_on_either_sides_card():
    text = "destroy all creatures controlled by the enemy; add 2 citizens"
    game = town(seat(hand="x", field="g1/1"), enemy=seat(field="r1/1"), cards=[spell("x", text)])
    state = game.play("cast x").state
    assert (len(state.field(0)), len(state.field(FOE)), state.citizens()) == (1, 1, 62)
