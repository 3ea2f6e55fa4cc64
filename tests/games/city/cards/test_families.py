"""The bundled cards that differ from one another only in their numbers."""

from city_cards import board, cast, each, horde, slain, spent, table
from city_scenario import FOE, card

from sim.magic.terms import KEYWORD_BITS


def keywords(game, name):
    return " ".join(word for word in KEYWORD_BITS if game.has(name, word))


@each(
    "power, words",
    {
        "Elite Vanguard": (2, ""),
        "Walking Corpse": (2, ""),
        "Rotting Fensnake": (5, ""),
        "Zombie": (2, ""),
        "Zombie Giant": (5, ""),
        "Thornweald Archer": (2, "reach deathtouch"),
        "Longbow Archer": (2, "reach first strike"),
        "Fencing Ace": (2, "double strike"),
        "Aerial Responder": (2, "flying lifelink vigilance"),
        "Vampire of the Dire Moon": (1, "deathtouch lifelink"),
        "Gifted Aetherborn": (2, "deathtouch lifelink"),
        "Child of Night": (2, "lifelink"),
        "Bishop's Soldier": (2, "lifelink"),
        "Vampire Nighthawk": (2, "flying deathtouch lifelink"),
        "Volcanic Dragon": (4, "flying haste"),
        "Wind Drake": (2, "flying"),
        "Air Elemental": (4, "flying"),
        "Serra Angel": (4, "flying vigilance"),
        "Mahamoti Djinn": (5, "flying"),
    },
)
def test_a_creature_with_only_keywords_attacks(name, power, words):
    game = table(name).fight(name)
    assert (game.dealt, keywords(game, name)) == (power, words)
    assert game.lost == (-power if "lifelink" in words else 0)


@each(
    "kind, bonus, words, reach",
    {
        "Elvish Archdruid": ("Elf", (1, 1), "", "others"),
        "Imperious Perfect": ("Elf", (1, 1), "", "others"),
        "Dwynen, Gilt-Leaf Daen": ("Elf", (1, 1), "", "others"),
        "Veteran Armorsmith": ("Soldier", (0, 1), "", "others"),
        "Veteran Swordsmith": ("Soldier", (1, 0), "", "others"),
        "Valiant Veteran": ("Soldier", (1, 1), "", "others"),
        "Field Marshal": ("Soldier", (1, 1), "first strike", "everyone's others"),
        "Daru Warchief": ("Soldier", (1, 2), "", "itself"),
        "Rhox Pikemaster": ("Soldier", (0, 0), "first strike", "others"),
        "Captain of the Watch": ("Soldier", (1, 1), "vigilance", "others"),
        "Legion Lieutenant": ("Vampire", (1, 1), "", "others"),
        "Captivating Vampire": ("Vampire", (1, 1), "", "others"),
        "Crucible of Fire": ("Dragon", (3, 3), "", "others"),
        "Dropkick Bomber": ("Goblin", (1, 1), "", "others"),
        "Caterwauling Boggart": ("Elemental", (0, 0), "menace", "itself"),
        "Orcish Siegemaster": ("Goblin", (0, 0), "trample", "others"),
        "Goblin Rabblemaster": ("Goblin", (0, 0), "must attack", "others"),
        "Death Baron": ("Zombie", (1, 1), "deathtouch", "others"),
        "Undead Warchief": ("Zombie", (2, 1), "", "itself"),
        "Honor of the Pure": ("W", (1, 1), "", "others"),
        "Bad Moon": ("B", (1, 1), "", "everyone's others"),
        "Empyrean Eagle": ("flying", (1, 1), "flying", "others"),
        "Thunderclap Wyvern": ("flying", (1, 1), "flying", "others"),
        "Favorable Winds": ("flying", (1, 1), "flying", "others"),
    },
)
def test_a_lord(name, kind, bonus, words, reach):
    """`kind` is a creature type, a colour's letter, or a keyword."""
    marks = {"color": kind} if len(kind) == 1 else {"type": f"Creature - {kind}"}
    abilities = [kind] if kind.islower() else []
    cards = [card(i, *abilities, power=2, toughness=2, **marks) for i in ("mine", "theirs")]
    game = table(f"{name}; mine; stranger", ally="theirs", cards=[*cards, card("stranger")])
    grown = (2 + bonus[0], 2 + bonus[1])
    assert (game.size("mine"), keywords(game, "mine")) == (grown, words)
    assert (game.size("stranger"), keywords(game, "stranger")) == ((2, 2), "")
    assert game.size("theirs") == (grown if reach.startswith("everyone") else (2, 2))
    printed, own = game.state.setup.cards[name], bonus if reach == "itself" else (0, 0)
    assert game.size(name) == (printed.power + own[0], printed.toughness + own[1])


@each(
    "token, count, size, words",
    {
        "Raise the Alarm": ("Soldier", 2, (1, 1), ""),
        "Captain's Call": ("Soldier", 3, (1, 1), ""),
        "Resolute Reinforcements": ("Soldier", 1, (1, 1), ""),
        "Captain of the Watch": ("Soldier", 3, (2, 2), "vigilance"),
        "Queen's Commission": ("Vampire", 2, (1, 1), "lifelink"),
        "Call to the Feast": ("Vampire", 3, (1, 1), "lifelink"),
        "Paladin of the Bloodstained": ("Vampire", 1, (1, 1), "lifelink"),
        "Elvish Promenade": ("Elf Warrior", 2, (1, 1), ""),
        "Dwynen's Elite": ("Elf Warrior", 1, (1, 1), ""),
        "Midnight Haunting": ("Spirit", 2, (1, 1), "flying"),
        "Spectral Procession": ("Spirit", 3, (1, 1), "flying"),
        "Talrand's Invocation": ("Drake", 2, (2, 2), "flying"),
        "Goblin Gathering": ("Goblin", 3, (1, 1), ""),
        "Goblin Rally": ("Goblin", 4, (1, 1), ""),
        "Hordeling Outburst": ("Goblin", 3, (1, 1), ""),
        "Grave Titan": ("Zombie", 2, (2, 2), ""),
    },
)
def test_it_makes_tokens(name, token, count, size, words):
    game = cast(name, field="g1/1*2", ally="g1/1", graveyard="Goblin Gathering; Goblin Rally")
    assert (board(game).count(token), game.size(token)) == (count, size)
    assert keywords(game, token) == words


@each(
    "token, size, words",
    {
        "Doomed Traveler": ("Spirit", (1, 1), "flying"),
        "Martyr of Dusk": ("Vampire", (1, 1), "lifelink"),
        "Dragon Egg": ("Dragon", (2, 2), "flying"),
    },
)
def test_it_leaves_a_token(name, token, size, words):
    game = slain(name)
    assert (board(game), game.size(token), keywords(game, token)) == ([token], size, words)
    assert game.can("activate Dragon: {R}") == (token == "Dragon")


@each(
    "cards, lost",
    {
        "Elvish Visionary": (1, 0),
        "Cloudkin Seer": (1, 0),
        "Harmonize": (3, 0),
        "Dusk Legion Zealot": (1, 1),
        "Night's Whisper": (2, 2),
        "Inspiring Cleric": (0, -4),
        "Vampire Sovereign": (0, -3),
        "Maggot Carrier": (0, 2),
    },
)
def test_it_draws_cards_or_changes_life(name, cards, lost):
    game = cast(name)
    assert (game.count("hand"), game.lost, game.dealt) == (cards, lost, 0)


VICTIMS = "r3/3; b4/4; Mordor Trebuchet; Bad Moon; Sol Ring"


@each(
    "targets",
    {
        "Doom Blade": ["citizen", "r3/3"],
        "Go for the Throat": ["citizen", "r3/3", "b4/4"],
        "Mortify": ["citizen", "r3/3", "b4/4", "Mordor", "Bad"],
        "Reclamation Sage": ["Mordor", "Bad", "Sol"],
    },
)
def test_what_it_can_destroy(name, targets):
    game = cast(name, foe=VICTIMS)
    assert [option.split()[1] for option in game.options] == targets
    game.play(f"target {targets[-1]}", *["choose to"] * (name == "Reclamation Sage"))
    assert [dead.split()[0] for dead in game.zone("graveyard", FOE)] == targets[-1:]


@each("choices", {"Lightning Bolt": [], "Blaze": ["choose X = 3"]})
def test_it_deals_three_damage(name, choices):
    assert horde(cast(name, *choices, "target r3/3", foe="r3/3")) == []
    assert cast(name, *choices, "target r4/4", foe="r4/4").permanent("r4/4").damage == 3


@each(
    "price, others",
    {
        "Dragon Hatchling": (1, (0, 0)),
        "Furnace Whelp": (1, (0, 0)),
        "Shivan Dragon": (1, (0, 0)),
        "Skyship Stalker": (1, (0, 0)),
        "Scourge of Valkas": (1, (0, 0)),
        "Lathliss, Dragon Queen": (2, (1, 0)),
        "Moonveil Dragon": (1, (1, 1)),
    },
)
def test_it_breathes_fire(name, price, others):
    """`others` is what another Dragon and an Elf get."""
    game = table(f"{name}; Dragon Egg; g0/1")
    power, toughness = game.size(name)
    game.play("+1/+0").play("+1/+0")
    assert (game.size(name), spent(game)) == ((power + 2, toughness), 2 * price)
    assert (game.size("Dragon Egg")[0], game.size("g0/1")[0]) == tuple(2 * n for n in others)
    assert game.next_turn().size(name) == (power, toughness)


@each(
    "price, size, words",
    {
        "Bonesplitter": (1, (3, 1), ""),
        "Swiftfoot Boots": (1, (1, 1), "haste hexproof"),
        "Loxodon Warhammer": (3, (4, 1), "trample lifelink"),
    },
)
def test_equipment(name, price, size, words):
    game = table(f"{name}; g1/1; g2/2", ally="w1/1").play("equip")
    assert len(game.options) == 2
    game.play("target g1/1")
    assert (spent(game), game.size("g1/1"), keywords(game, "g1/1")) == (price, size, words)


@each(
    "size",
    {
        "Jagged-Scar Archers": 3,
        "Heedless One": 4,
        "Drove of Elves": 4,
        "Crusader of Odric": 4,
        "Soulless One": 3,
    },
)
def test_its_size_is_a_count(name, size):
    green = card("totem", type="Enchantment", cost="{G}")
    position = {"ally": "g1/1", "foe": "Zombie", "graveyard": "Walking Corpse; g1/1"}
    game = table(f"{name}; g1/1*2; w1/1; totem", cards=[green], **position)
    assert game.size(name) == (size, size)
