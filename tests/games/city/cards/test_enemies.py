"""The enemies' cards that have an effect of their own. The Goblin King is in test_variant.py."""

from city_cards import board, cast, horde, raid, shows, table
from city_scenario import ALLY, FOE, ME, card, seat, siege
from tables import catalog_of


@shows("General Kreat, the Boltbringer")
def test_general_kreat_hits_each_player_for_each_newcomer():
    game = raid("General Kreat, the Boltbringer; r1/1*2", "Hordeling Outburst").next_turn()
    assert horde(game).count("Goblin") == 3 + 1
    assert game.lost == 4 * 2 + (2 + 1 + 1 + 1)


@shows("Goblin General")
def test_goblin_general():
    assert raid("Goblin General; r1/1; b1/1").next_turn().lost == 2 + 2 + 1


@shows("Goblin Piledriver")
def test_goblin_piledriver():
    game = raid("Goblin Piledriver; r0/1*3; b0/1", "r0/1", field="u1/1")
    assert not game.until("block with").do("block with u1/1").can("Piledriver")
    assert game.next_turn().lost == 1 + 2 * 3


@shows("Goblin Rabblemaster")
def test_goblin_rabblemaster():
    assert raid("Goblin Rabblemaster; r0/1").next_turn().lost == 1 + (2 + 2)


@shows("Mordor Trebuchet")
def test_mordor_trebuchet_throws_one_boulder():
    game = raid("Mordor Trebuchet; r1/1*2", field="g1/1").until("block with")
    assert (game.size("Ballistic Boulder"), game.has("Ballistic Boulder", "flying")) == (
        (2, 1),
        True,
    )
    assert (horde(game.next_turn()), game.lost) == (["Mordor Trebuchet", "r1/1", "r1/1"], 4)
    assert raid("Mordor Trebuchet; b1/1").next_turn().lost == 1


@shows("Orcish Siegemaster")
def test_orcish_siegemaster():
    assert raid("Orcish Siegemaster", "r7/7", field="g9/9").next_turn().lost == 7


@shows("Quest for the Goblin Lord")
def test_quest_for_the_goblin_lord_needs_five_goblins():
    assert raid("Quest for the Goblin Lord; b1/1", "Goblin Rally").next_turn().lost == 1
    assert raid("Quest for the Goblin Lord; b1/1", "Goblin Rally; r1/1").next_turn().lost == 3


@shows("Dropkick Bomber")
def test_dropkick_bomber_in_a_players_hands():
    game = table("Dropkick Bomber; r1/1").play("activate")
    assert game.has("r1/1", "flying")
    assert (game.fight("r1/1").dealt, game.zone("graveyard")) == (2, ["r1/1"])


@shows("Blind Creeper")
def test_blind_creeper():
    assert raid("Blind Creeper", "Zombie*2").next_turn().lost == 1


@shows("Severed Legion")
def test_severed_legion():
    golem = card("golem", type="Artifact Creature", power=1, toughness=1)
    game = raid("Severed Legion", field="g1/1; b1/1; golem", cards=[golem]).until("block with")
    assert game.options[1:] == ["block with b1/1 1/1", "block with golem 1/1"]


@shows("Death Baron")
def test_death_baron_leads_skeletons_too():
    bones = card("bones", type="Creature - Skeleton", power=1, toughness=1)
    assert table(foe="Death Baron; bones", cards=[bones]).size("bones") == (2, 2)


@shows("Fleshbag Marauder")
def test_fleshbag_marauder():
    game = raid("", "Fleshbag Marauder", field="g1/1", ally=seat(field="w1/1")).next_turn()
    assert (board(game), board(game, ALLY), horde(game), game.state.citizens()) == ([], [], [], 60)


@shows("Cackling Fiend", "Delirium Skeins")
def test_the_discards():
    for name, count in (("Cackling Fiend", 1), ("Delirium Skeins", 3)):
        game = raid("", name, hand="g1/1*4", ally=seat(hand="w1/1*4")).next_turn()
        assert [game.count("graveyard", number) for number in (ME, ALLY)] == [count, count]


@shows("Hypnotic Specter")
def test_hypnotic_specter():
    game = raid("Hypnotic Specter", hand="g1/1*2", ally=seat(hand="w1/1")).next_turn()
    assert (game.zone("graveyard"), game.zone("graveyard", ALLY)) == (["g1/1"], [])


@shows("Infectious Horror")
def test_infectious_horror():
    assert raid("Infectious Horror").next_turn().lost == 2 + 2 * 2


@shows("Vengeful Dead")
def test_vengeful_dead():
    assert cast("slay", "target Zombie", foe="Vengeful Dead; Zombie").lost == 2
    assert cast("slay", "target Vengeful", foe="Vengeful Dead").lost == 2


@shows("Nested Ghoul")
def test_nested_ghoul_makes_a_zombie_for_each_source():
    game = raid("Nested Ghoul", field="g1/9; w1/9")
    game.block(("g1/9", "Nested"), ("w1/9", "Nested")).next_turn()
    assert horde(game) == ["Phyrexian Zombie"] * 2


@shows("Grave Titan")
def test_grave_titan_attacks():
    game = raid("Grave Titan").next_turn()
    assert (game.lost, horde(game).count("Zombie")) == (6, 2)


@shows("Endless Ranks of the Dead")
def test_endless_ranks_of_the_dead():
    assert horde(raid("Endless Ranks of the Dead; Zombie*5").next_turn()).count("Zombie") == 7


@shows("Call to the Grave")
def test_call_to_the_grave():
    game = raid("Call to the Grave; Zombie; r1/1", field="g1/1", ally=seat(field="w1/1"))
    assert horde(game.next_turn()) == ["Call to the Grave", "Zombie"]
    assert board(game) == board(game, ALLY) == []


@shows("Kangee, Sky Warden")
def test_kangee():
    assert raid("Kangee, Sky Warden; Wind Drake; r1/1").next_turn().lost == 5 + 4 + 1
    game = raid("r4/1", field="Kangee, Sky Warden").block(("Kangee", "r4/1"))
    assert board(game.next_turn()) == ["Kangee, Sky Warden"]


@shows("Sleep")
def test_sleep():
    game = cast("Sleep", "target foe", foe="r5/5").next_turn()
    assert (game.lost, game.next_turn(3).lost) == (0, 5)


def test_the_grave_shepherd_casts_two_more():
    boss = catalog_of("city").cards["The Grave Shepherd"].abilities
    game = siege(enemy=seat(deck="Zombie*5"), boss=boss).next_turn()
    assert game.zone("field", FOE) == ["Zombie"] * 3
