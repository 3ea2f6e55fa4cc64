"""The bundled lands, and the cards that give mana or fetch it."""

from city_cards import board, cast, each, shows, table
from city_scenario import ME, card, seat, spell, town

from sim.engine.terms import DECK

MAYOR = card("mayor", cost="{W}{B}{9}")
PROBES = [spell(f"{letter}!", "do nothing", cost=f"{{{letter}}}") for letter in "WUBRGC"]


@each(
    "colors, amount",
    {
        **{"Plains": ("W", 1), "Island": ("U", 1), "Swamp": ("B", 1), "Mountain": ("R", 1)},
        **dict.fromkeys(["Forest", "Llanowar Elves", "Elvish Mystic", "Fyndhorn Elves"], ("G", 1)),
        **dict.fromkeys(["Command Tower", "Arcane Signet", "Isolated Chapel"], ("WB", 1)),
        **dict.fromkeys(["Orzhov Guildgate", "Scoured Barrens", "Temple of Silence"], ("WB", 1)),
        **dict.fromkeys(["Gruul Guildgate", "Rugged Highlands", "Rootbound Crag"], ("RG", 1)),
        **dict.fromkeys(["Karplusan Forest", "Talisman of Impulse"], ("RGC", 1)),
        **dict.fromkeys(["Darksteel Ingot", "Dragon's Hoard"], ("WUBRG", 1)),
        "Caves of Koilos": ("WBC", 1),
        "Oran-Rief, the Vastwood": ("G", 1),
        "Mind Stone": ("C", 1),
        "Sol Ring": ("C", 2),
        "Priest of Titania": ("G", 4),
        "Elvish Archdruid": ("G", 3),
        "Marwyn, the Nurturer": ("G", 1),
    },
)
def test_the_mana_that_it_gives(name, colors, amount):
    """Beside two Elves of mine and one of my ally's."""
    sums = [spell(f"{n}!", "do nothing", cost=f"{{{n}}}") for n in (amount, amount + 1)]
    me = seat(mayor="mayor", field=f"{name}; g1/1*2", hand="; ".join(c.id for c in PROBES + sums))
    game = town(me, seat(field="g1/1"), cards=[MAYOR, *PROBES, *sums])
    casts = [option[5:-1] for option in game.options if option.startswith("cast")]
    assert casts == [*colors, str(amount)]


@each("cost", {"Orzhov Signet": "{W}{B}", "Gruul Signet": "{R}{G}"})
def test_a_signet_turns_one_mana_into_two(name, cost):
    cards = [spell("pair", "do nothing", cost=cost)]
    assert not town(seat(field=name, hand="pair"), cards=cards).can("cast pair")
    assert town(seat(field=f"{name}; Island", hand="pair"), cards=cards).can("cast pair")


@each("color", {"Caves of Koilos": "W", "Karplusan Forest": "R", "Talisman of Impulse": "G"})
def test_only_its_coloured_mana_hurts(name, color):
    for letter, lost in ((color, 1), ("C", 0)):
        game = town(seat(field=name, hand=f"{letter}!"), cards=PROBES).play("cast")
        assert game.lost == lost


@each(
    "field, tapped, gained",
    {
        **dict.fromkeys(["Orzhov Guildgate", "Gruul Guildgate"], ("", True, 0)),
        **dict.fromkeys(["Scoured Barrens", "Rugged Highlands"], ("", True, 1)),
        "Oran-Rief, the Vastwood": ("", True, 0),
        "Isolated Chapel": ("Swamp", False, 0),
        "Rootbound Crag": ("Mountain", False, 0),
    },
)
def test_how_a_land_enters(name, field, tapped, gained):
    game = table(field, hand=name).play(f"play {name}")
    assert (game.permanent(name).tapped, -game.lost) == (tapped, gained)
    assert table(ally=field, hand=name).play(f"play {name}").permanent(name).tapped


@shows("Temple of Silence")
def test_temple_of_silence():
    game = table(hand="Temple of Silence", deck="g1/1").play("play Temple", "pick g1/1")
    assert game.permanent("Temple of Silence").tapped
    assert game.ids(ME, DECK)[0] == "g1/1"


@shows("Oran-Rief, the Vastwood")
def test_oran_rief_grows_the_green_creatures_of_this_turn():
    game = cast("g1/1", field="Oran-Rief, the Vastwood; g2/2", hand="w1/1").play("cast w1/1")
    game.play("activate Oran-Rief")
    assert [game.size(name) for name in ("g1/1", "g2/2", "w1/1")] == [(2, 2), (2, 2), (1, 1)]


@each(
    "choices, deck, field, tapped",
    {
        "Rampant Growth": (["pick Island"], "Island; Command Tower", ["Island"], True),
        "Farseek": (["pick Swamp"], "Forest; Swamp", ["Swamp"], True),
        "Nature's Lore": (["pick Forest"], "Forest; Swamp", ["Forest"], False),
        "Explosive Vegetation": (["pick Swamp"] * 2, "Swamp*3", ["Swamp"] * 2, True),
        "Wood Elves": (["pick Forest"], "Forest; Swamp", ["Forest", "Wood Elves"], False),
        "Farhaven Elf": (["choose", "pick Swamp"], "Swamp", ["Farhaven Elf", "Swamp"], True),
    },
)
def test_it_fetches_lands(name, choices, deck, field, tapped):
    game = cast(name, *choices[:-1], deck=deck)
    assert [option for option in game.options if "no" not in option] == choices[-1:]
    assert board(game.play(choices[-1])) == field
    assert game.permanent(choices[-1].removeprefix("pick ")).tapped == tapped


@shows("Cultivate")
def test_cultivate():
    game = cast("Cultivate", "pick Swamp", "pick Island", deck="Island; Swamp")
    assert (game.permanent("Swamp").tapped, game.zone("hand")) == (True, ["Island"])


@shows("Sylvan Ranger")
def test_sylvan_ranger():
    game = cast("Sylvan Ranger", "choose", "pick Island", deck="g1/1; Island")
    assert game.zone("hand") == ["Island"]


@shows("Evolving Wilds")
def test_evolving_wilds():
    game = table("Evolving Wilds", deck="Swamp").play("activate Evolving", "pick Swamp")
    assert (board(game), game.permanent("Swamp").tapped) == (["Swamp"], True)


@shows("Mind Stone")
def test_mind_stone_is_cashed_for_a_card():
    game = table("Mind Stone").play("activate Mind Stone")
    assert (board(game), game.count("hand")) == ([], 1)


@shows("Dragon's Hoard")
def test_dragons_hoard_draws_once_for_each_dragon():
    game = cast("g1/1", field="Dragon's Hoard", hand="Dragon Egg")
    assert not game.can("activate")
    game.play("cast Dragon Egg").play("activate Dragon's Hoard")
    assert (game.count("hand"), game.permanent("Dragon's Hoard").counters) == (1, {})


@shows("Rapacious Dragon")
def test_rapacious_dragons_treasures_pay_once():
    me = seat(field="Mountain*5", hand="Rapacious Dragon; U!")
    game = town(me, cards=PROBES).play("cast Rapacious").play("cast U!")
    assert game.zone("field").count("Treasure") == 1


@each(
    "tribe",
    {"Ballyrush Banneret": "Kithkin", "Daru Warchief": "Soldier", "Undead Warchief": "Zombie"},
)
def test_it_makes_its_tribe_cheaper(name, tribe):
    cards = [
        card(kind, cost="{2}", type=f"Creature - {kind}", toughness=1) for kind in (tribe, "Bear")
    ]
    game = town(seat(field=f"{name}; Plains", hand=f"{tribe}; Bear"), cards=cards)
    assert (game.can(f"cast {tribe}"), game.can("cast Bear")) == (True, False)
