"""The cards of `elves` and `dragons` that have an effect of their own."""

from city_cards import board, cast, each, horde, raid, shows, slain, spent, table


@shows("Ezuri, Renegade Leader")
def test_ezuri():
    game = table("Ezuri, Renegade Leader; g1/1; w1/1", ally="g2/2", hand="slay").play("+3/+3")
    assert [game.size(name) for name in ("g1/1", "w1/1", "g2/2")] == [(4, 4), (1, 1), (2, 2)]
    assert (game.has("Ezuri, Renegade Leader", "trample"), spent(game)) == (True, 5)
    assert not game.do("regenerate").can("target Ezuri")
    game.play("target g2/2").play("cast slay", "target g2/2")
    assert game.permanent("g2/2").tapped


@shows("Essence Warden")
def test_essence_warden_sees_every_other_creature():
    assert cast("Essence Warden").lost == 0
    assert raid(reveals="Goblin Rally", field="Essence Warden").next_turn().lost == -4


@shows("Wellwisher")
def test_wellwisher():
    assert table("Wellwisher; g1/1; w1/1", ally="g1/1").play("activate").lost == -3


@shows("Dwynen's Elite")
def test_dwynens_elite_needs_another_elf_of_its_own():
    assert board(cast("Dwynen's Elite", ally="g1/1")) == ["Dwynen's Elite"]


@each("allied", {"Elvish Vanguard": 1, "Marwyn, the Nurturer": 0})
def test_it_grows_with_each_elf(name, allied):
    assert cast("g1/1", field=name, hand="w1/1").play("cast w1/1").size(name) == (2, 2)
    assert cast("g1/1", ally=name).size(name) == (1 + allied, 1 + allied)


@shows("Imperious Perfect")
def test_imperious_perfect():
    game = table("Imperious Perfect").play("activate")
    assert (game.size("Elf Warrior"), spent(game), game.can("activate")) == ((2, 2), 1, False)


@shows("Timberwatch Elf")
def test_timberwatch_elf():
    game = table("Timberwatch Elf; w1/1", ally="g1/1*2").play("activate", "target w1/1")
    assert game.size("w1/1") == (4, 4)


@shows("Jagged-Scar Archers")
def test_jagged_scar_archers_shoot_only_fliers():
    assert not table("Jagged-Scar Archers", foe="r1/1").can("activate")
    game = table("Jagged-Scar Archers; g1/1", foe="r1/1; Wind Drake").play("activate")
    assert horde(game) == ["r1/1"]


@shows("Lys Alana Huntmaster")
def test_lys_alana_huntmaster_counts_any_elf_spell():
    game = cast("Elvish Promenade", "choose to", field="Lys Alana Huntmaster", hand="w1/1")
    assert board(game.play("cast w1/1")).count("Elf Warrior") == 1 + 2


@shows("Dwynen, Gilt-Leaf Daen")
def test_dwynen_gains_life_for_attacking_elves():
    game = table("Dwynen, Gilt-Leaf Daen; g1/1; g2/2; w1/1").fight("Dwynen", "g1/1", "w1/1")
    assert game.lost == -2


@shows("Beast Whisperer")
def test_beast_whisperer():
    game = cast("w1/1", field="Beast Whisperer", hand="Sol Ring").play("cast Sol Ring")
    assert game.count("hand") == 1


@shows("Ivy Lane Denizen")
def test_ivy_lane_denizen():
    game = cast("w1/1", field="Ivy Lane Denizen", hand="g1/1").play("cast g1/1", "target w1/1")
    assert game.size("w1/1") == (2, 2)


@shows("Giant Growth")
def test_giant_growth():
    game = cast("Giant Growth", "target g1/1", ally="g1/1")
    assert game.size("g1/1") == (4, 4)
    assert game.next_turn().size("g1/1") == (1, 1)


@shows("Overrun")
def test_overrun():
    game = cast("Overrun", field="w1/1", ally="g1/1")
    assert (game.size("w1/1"), game.size("g1/1")) == ((4, 4), (1, 1))
    assert game.has("w1/1", "trample")


@shows("Fog")
def test_fog():
    game = raid("r5/5; Infectious Horror", hand="Fog").play("cast Fog")
    assert game.next_turn().lost == 4


@each("taken", {"Prey Upon": 2, "Rabid Bite": 0})
def test_one_creature_hits_another(name, taken):
    game = cast(name, "target r2/3", field="g3/3", foe="r2/3")
    assert (horde(game), game.permanent("g3/3").damage) == ([], taken)


@shows("Rancor")
def test_rancor_comes_back():
    game = cast("Rancor", "target g1/1", field="g1/1", hand="slay")
    assert (game.size("g1/1"), game.has("g1/1", "trample")) == ((3, 1), True)
    assert game.play("cast slay", "target g1/1").zone("hand") == ["Rancor"]


@shows("Beast Within")
def test_beast_within():
    game = cast("Beast Within", "target Bad Moon", foe="Bad Moon")
    assert (horde(game), game.size("Beast")) == (["Beast"], (3, 3))


@shows("Darksteel Ingot")
def test_darksteel_ingot_is_indestructible():
    assert board(slain("Darksteel Ingot")) == ["Darksteel Ingot"]


@shows("Atarka, World Render")
def test_atarka_gives_attacking_dragons_double_strike():
    game = table("Atarka, World Render; Shivan Dragon; g1/1").fight("all the rest")
    assert game.dealt == 2 * 6 + 2 * 5 + 1


@shows("Terror of Mount Velus")
def test_terror_of_mount_velus():
    game = cast("Terror of Mount Velus", field="g3/3", ally="w1/1")
    assert (game.has("w1/1", "double strike"), game.fight("g3/3").dealt) == (False, 6)


@shows("Thunderbreak Regent")
def test_thunderbreak_regent_strikes_an_opponent_who_targets_a_dragon():
    assert "deals 3" not in slain("Thunderbreak Regent").story
    game = raid("Thunderbreak Regent", hand="slay").play("cast slay", "target Thunderbreak")
    assert game.lost == 3


@shows("Archwing Dragon")
def test_archwing_dragon():
    game = cast("Archwing Dragon").fight("Archwing").enemy_turn()
    assert (game.dealt, game.zone("hand")) == (4, ["Archwing Dragon"])


@shows("Skyship Stalker")
def test_skyship_stalker():
    game = cast("Skyship Stalker").play("haste").play("first strike")
    assert (game.has("Skyship Stalker", "first strike"), game.fight("Skyship").dealt) == (True, 3)


@shows("Dragonborn Champion")
def test_dragonborn_champion_draws_for_five_damage_to_a_player():
    for x, cards in ((4, 0), (5, 1)):
        game = cast("Blaze", f"choose X = {x}", "target foe", field="Dragonborn Champion")
        assert game.count("hand") == cards


@each("damage", {"Scourge of Valkas": 3, "Dragon Tempest": 2})
def test_a_dragon_that_enters_deals_damage(name, damage):
    game = cast("Shivan Dragon", "target r9/9", field=f"{name}; Dragon Egg", foe="r9/9")
    assert game.permanent("r9/9").damage == damage
    assert game.has("Shivan Dragon", "haste") == (name == "Dragon Tempest")


@shows("Thundermaw Hellkite")
def test_thundermaw_hellkite():
    game = cast("Thundermaw Hellkite", ally="Air Elemental", foe="Cloudkin Seer; Wind Drake; r1/1")
    assert horde(game) == ["Wind Drake", "r1/1"]
    tapped = [game.permanent(name).tapped for name in ("Wind Drake", "r1/1", "Air Elemental")]
    assert tapped == [True, False, False]


@shows("Harbinger of the Hunt")
def test_harbinger_of_the_hunt_spares_no_citizen():
    game = table("Harbinger of the Hunt", foe="Cloudkin Seer; r1/1").play("{2}{G}")
    assert (horde(game), game.permanent("Harbinger of the Hunt").damage) == (["r1/1"], 0)
    assert (horde(game.play("{2}{R}")), game.state.citizens()) == ([], 0)


@shows("Hellkite Whelp")
def test_hellkite_whelp():
    assert horde(table("Hellkite Whelp; g1/1", foe="r1/1").attack("Hellkite")) == []


@shows("Ancient Hellkite")
def test_ancient_hellkite_shoots_only_while_it_attacks():
    game = table("Ancient Hellkite", foe="r2/2")
    assert not game.can("activate")
    assert horde(game.attack("Ancient").play("activate").play("activate")) == []


@shows("Lathliss, Dragon Queen")
def test_lathliss():
    game = cast("Dragon Egg", field="Lathliss, Dragon Queen")
    assert (board(game).count("Dragon"), game.size("Dragon")) == (1, (5, 5))


@shows("Tyrant's Familiar")
def test_tyrants_familiar_needs_the_mayor():
    game = table("Tyrant's Familiar", foe="r7/7", mayor="g1/1")
    assert game.size("Tyrant's Familiar") == (5, 5)
    game.play("cast g1/1").fight("Tyrant")
    assert (game.dealt, horde(game)) == (7, [])


@shows("Utvara Hellkite")
def test_utvara_hellkite():
    game = table("Utvara Hellkite; Shivan Dragon; g1/1").fight("all the rest")
    assert (game.dealt, board(game).count("Dragon"), game.size("Dragon")) == (12, 2, (6, 6))
