"""The cards of `soldiers` and `vampires` that have an effect of their own."""

from city_cards import board, cast, each, horde, raid, shows, slain, spent, table
from city_scenario import FOE, ME, seat

from sim.engine.terms import DECK


@shows("Darien, King of Kjeldor")
def test_darien_answers_only_damage_to_his_own_player():
    game = raid("r4/4", field="Darien, King of Kjeldor").until("choose to").play("choose to")
    assert board(game).count("Soldier") == 4
    game = raid("r4/4", ally=seat(field="Darien, King of Kjeldor")).next_turn()
    assert "Soldier" not in game.story


@shows("Thraben Inspector")
def test_thraben_inspector():
    game = cast("Thraben Inspector").play("activate Clue")
    assert (board(game), game.count("hand"), spent(game)) == (["Thraben Inspector"], 1, 3)


@shows("Precinct Captain")
def test_precinct_captain():
    assert horde(raid("Precinct Captain").next_turn()) == ["Precinct Captain", "Soldier"]


@shows("Valiant Veteran")
def test_valiant_veteran_works_once_from_the_graveyard():
    game = table("w1/1; g1/1", graveyard="Valiant Veteran").play("activate")
    assert (game.size("w1/1"), game.size("g1/1"), spent(game)) == ((2, 2), (1, 1), 5)
    assert game.zone("exile") == ["Valiant Veteran"]


@shows("Kor Firewalker")
def test_kor_firewalker():
    game = cast("Lightning Bolt", field="Kor Firewalker")
    assert not game.can("target Kor")
    assert game.play("target foe", "choose to").lost == -1


@shows("Catapult Squad")
def test_catapult_squad_shoots_in_combat():
    assert not table("Catapult Squad; w1/1", foe="r2/2").can("activate")
    game = raid("r2/2", field="Catapult Squad; w1/1; g1/1").until("activate").play("activate")
    assert (horde(game), game.lost, "w1/1 taps" in game.story) == ([], 0, True)


@shows("Intrepid Hero")
def test_intrepid_hero():
    assert horde(table("Intrepid Hero", foe="r3/9; r4/4").play("activate")) == ["r3/9"]


@shows("Mentor of the Meek")
def test_mentor_of_the_meek():
    game = cast("g3/3", field="Mentor of the Meek", hand="g2/9").play("cast g2/9", "choose to")
    assert (game.count("hand"), spent(game)) == (1, 3)


@shows("Fairgrounds Warden")
def test_fairgrounds_warden():
    game = cast("Fairgrounds Warden", foe="r5/5", hand="slay")
    assert game.zone("exile", FOE) == ["r5/5"]
    assert horde(game.play("cast slay", "target Fairgrounds")) == ["r5/5"]


@shows("Enlistment Officer")
def test_enlistment_officer():
    game = cast("Enlistment Officer", deck="w1/1; g1/1; w2/2; Plains; w3/3")
    deck = game.ids(ME, DECK)
    assert (game.zone("hand"), deck[-1]) == (["w1/1", "w2/2"], "w3/3")
    assert sorted(deck[:2]) == ["Plains", "g1/1"]


@shows("Catapult Master")
def test_catapult_master():
    assert not table("Catapult Master; w1/1*3; g1/1").can("activate")
    game = table("Catapult Master; w1/1*4", foe="r9/9").play("activate", "target r9/9")
    assert game.zone("exile", FOE) == ["r9/9"]


@shows("Swords to Plowshares")
def test_swords_to_plowshares():
    game = cast("Swords to Plowshares", "target r5/5", foe="r5/5")
    assert (game.zone("exile", FOE), game.lost) == (["r5/5"], 0)
    assert cast("Swords to Plowshares", "target g3/3", field="g3/3; Glorious Anthem").lost == -4


@shows("Pacifism")
def test_pacifism_buys_one_turn():
    game = cast("Pacifism", "target r5/5", foe="r5/5; r1/1").next_turn()
    assert (game.lost, game.dealt, game.zone("removed")) == (1, 2, ["Pacifism"])


@shows("Glorious Anthem")
def test_glorious_anthem():
    game = table("Glorious Anthem; g1/1", ally="w1/1")
    assert (game.size("g1/1"), game.size("w1/1")) == ((2, 2), (1, 1))


@shows("Ghostly Prison")
def test_ghostly_prison():
    assert raid("r5/5; Wind Drake", field="Ghostly Prison").next_turn().lost == 0


@shows("Moat")
def test_moat_stops_both_sides_but_for_fliers():
    assert raid("r5/5; Wind Drake", field="Moat").next_turn().lost == 2
    game = table("Moat; g1/1; Air Elemental").until("attack with")
    assert (game.can("attack with Air"), game.can("attack with g1/1")) == (True, False)


@shows("Elenda, the Dusk Rose")
def test_elenda_leaves_as_many_vampires_as_she_had_power():
    game = cast("hurt", field="Elenda, the Dusk Rose", hand="slay")
    assert board(game.play("cast slay", "target Elenda")) == ["Vampire"] * 2


@shows("Indulgent Aristocrat")
def test_indulgent_aristocrat():
    game = table("Indulgent Aristocrat; g1/1; w1/1").play("activate", "pick g1/1")
    assert (game.size("Indulgent Aristocrat"), game.size("w1/1"), spent(game)) == (
        (2, 2),
        (1, 1),
        2,
    )


@shows("Viscera Seer")
def test_viscera_seer():
    game = table("Viscera Seer", deck="g1/1").play("activate", "pick g1/1")
    assert (board(game), game.ids(ME, DECK)[0]) == ([], "g1/1")


@shows("Blood Artist")
def test_blood_artist_sees_its_own_death_and_a_citizens():
    assert slain("Blood Artist", "target foe").lost == -1
    game = cast("hurt", "target foe", field="Blood Artist")
    assert (game.lost, game.state.citizens()) == (0, 59)


@shows("Cordial Vampire")
def test_cordial_vampire():
    assert slain("Cordial Vampire", field="b1/1").size("b1/1") == (2, 2)
    assert cast("hurt", field="Cordial Vampire").size("Cordial Vampire") == (2, 2)


@shows("Cruel Celebrant")
def test_cruel_celebrant_sees_only_its_own_sides_deaths():
    assert slain("Cruel Celebrant").lost == -1
    assert cast("slay", "target g1/1", field="Cruel Celebrant", ally="g1/1").lost == 0


@shows("Pitiless Pontiff")
def test_pitiless_pontiff():
    game = table("Pitiless Pontiff; g1/1").play("activate")
    assert (board(game), game.can("activate")) == (["Pitiless Pontiff"], False)
    assert game.has("Pitiless Pontiff", "deathtouch")
    assert game.has("Pitiless Pontiff", "indestructible")


@shows("Captivating Vampire")
def test_captivating_vampire():
    game = table("Captivating Vampire; b1/1*4", foe="r5/5").play("activate", "target r5/5")
    assert ("r5/5" in board(game.next_turn()), game.size("r5/5")) == (True, (6, 6))


@shows("Mavren Fein, Dusk Apostle")
def test_mavren_fein_makes_one_token_for_an_attack():
    game = table("Mavren Fein, Dusk Apostle; b1/1*2").fight("all the rest")
    assert board(game).count("Vampire") == 1
    assert board(game.next_turn().fight("Vampire")).count("Vampire") == 1


@shows("Bloodthirsty Aerialist")
def test_bloodthirsty_aerialist_grows_once_for_each_gain():
    game = cast("Inspiring Cleric", field="Bloodthirsty Aerialist")
    assert game.size("Bloodthirsty Aerialist") == (3, 4)


@each(
    "choices, back",
    {"Bloodline Necromancer": (["choose to"], "b1/1"), "Zombify": (["target g1/1"], "g1/1")},
)
def test_it_brings_a_creature_back(name, choices, back):
    game = cast(name, *choices, graveyard="g1/1; b1/1; Plains")
    assert [other for other in board(game) if other != name] == [back]


@shows("Vona, Butcher of Magan")
def test_vona():
    game = table("Vona, Butcher of Magan", foe="Bad Moon").play("activate", "target Bad Moon")
    assert (horde(game), game.lost) == ([], 7)
    assert not raid("r1/1", field="Vona, Butcher of Magan").can("activate")


@shows("Butcher of Malakir")
def test_butcher_of_malakir():
    assert horde(slain("Butcher of Malakir", foe="r1/1*2", ally="g1/1")) == ["r1/1"]


@shows("Read the Bones")
def test_read_the_bones():
    game = cast("Read the Bones", "pick g1/1", "pick no more", deck="g1/1; g2/2; g3/3")
    assert (game.zone("hand"), game.lost) == (["g2/2", "g3/3"], 2)


@shows("Phyrexian Arena")
def test_phyrexian_arena():
    game = table("Phyrexian Arena").next_turn()
    assert (game.count("hand"), game.lost) == (2, 1)
