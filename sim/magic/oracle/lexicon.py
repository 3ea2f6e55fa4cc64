"""These are the closed lists of Magic's English: subtypes, numbers and ability words."""

from sim.magic.rules.subtypes import SUBTYPES_BY_TYPE

CREATURE_TYPES = frozenset(
    """Advisor Aetherborn Alien Ally Angel Antelope Ape Archer Archon Armadillo Army Artificer
    Assassin Assembly-Worker Astartes Atog Aurochs Avatar Azra Badger Balloon Barbarian Bard
    Basilisk Bat Bear Beast Beaver Beeble Beholder Berserker Bird Bison Boar Bringer Brushwagg
    Blinkmoth Llama
    Camarid Camel Capybara Caribou Carrier Cat Centaur Cephalid Child Chimera Citizen Cleric Clown
    Cockatrice Construct Coward Coyote Crab Crocodile Custodes Cyberman Cyclops Dalek Dauthi Demigod
    Demon Deserter Detective Devil Dinosaur Djinn Doctor Dog Dragon Drake Dreadnought Drix Drone
    Druid Dryad Dwarf Echidna Efreet Egg Elder Eldrazi Elemental Elephant Elf Elk Employee Eternal
    Eye Faerie Ferret Fish Flagbearer Fox Fractal Frog Fungus Gamer Gamma Gargoyle Germ Giant
    Giraffe Gith Glimmer Gnoll Gnome Goat Goblin God Golem Gorgon Graveborn Gremlin Griffin Guest
    Hag Halfling Hamster Harpy Head Hedgehog Hellion Hero Hippo Hippogriff Homarid Homunculus Horror
    Horse Human Hydra Hyena Illusion Imp Incarnation Inhuman Inkling Inquisitor Insect Jackal
    Jellyfish Juggernaut Kangaroo Kavu Kirin Kithkin Knight Kobold Kor Kraken Kree Lamia Lammasu
    Leech Lemur Leviathan Lhurgoyf Licid Lizard Lobster Manticore Masticore Mercenary Merfolk
    Metathran Minion Minotaur Mite Mole Monger Mongoose Monk Monkey Moogle Moonfolk Mount Mouse
    Mutant Myr Mystic Naga Nautilus Necron Nephilim Nightmare Nightstalker Ninja Noble Noggle Nomad
    Nymph Octopus Ogre Ooze Orb Orc Orgg Otter Ouphe Ox Oyster Pangolin Peasant Pegasus Pentavite
    Performer Pest Phelddagrif Phoenix Phyrexian Pilot Pincher Pirate Plant Platypus Porcupine
    Possum Praetor Primarch Prism Processor Rabbit Raccoon Ranger Rat Rebel Reflection Reveler Rhino
    Rigger Robot Rogue Sable Salamander Samurai Sand Saproling Satyr Scarecrow Scientist Scion
    Scorpion Scout Sculpture Seal Serf Serpent Servo Shade Shaman Shapeshifter Shark Sheep Siren
    Skeleton Skrull Skunk Slith Sliver Sloth Slug Snail Snake Soldier Soltari Sorcerer Spawn Specter
    Spellshaper Sphinx Spider Spike Spirit Splinter Sponge Spy Squid Squirrel Starfish Surrakar
    Survivor Symbiote Synth Tentacle Tetravite Thalakos Thopter Thrull Tiefling Toy Treefolk
    Trilobite Triskelavite Troll Turtle Tyranid Unicorn Utrom Vampire Varmint Vedalken Villain
    Volver Wall Walrus Warlock Warrior Weasel Weird Werewolf Whale Wizard Wolf Wolverine Wombat Worm
    Wraith Wurm Yeti Zombie Zubera""".split()  # noqa: SIM905
)
BASIC_LAND_TYPES = {"Plains": "W", "Island": "U", "Swamp": "B", "Mountain": "R", "Forest": "G"}
TYPE_OF_SUBTYPE = dict.fromkeys(CREATURE_TYPES, "creature") | {
    subtype: card_type for card_type, names in SUBTYPES_BY_TYPE.items() for subtype in names.split()
}

_IRREGULAR_PLURALS = {
    "Ally": "Allies",
    "Army": "Armies",
    "Cyclops": "Cyclopes",
    "Dwarf": "Dwarves",
    "Elf": "Elves",
    "Fungus": "Fungi",
    "Harpy": "Harpies",
    "Hero": "Heroes",
    "Homunculus": "Homunculi",
    "Mercenary": "Mercenaries",
    "Mouse": "Mice",
    "Ox": "Oxen",
    "Pegasus": "Pegasi",
    "Werewolf": "Werewolves",
    "Wolf": "Wolves",
}
INVARIABLE = frozenset(
    """Aetherborn Astartes Djinn Efreet Eldrazi Elk Equipment Fish Kavu Kithkin Kor Kree Merfolk
    Moonfolk Myr Plains Samurai Sheep Spawn Treefolk Vedalken""".split()  # noqa: SIM905
)
SINGULAR = {
    _IRREGULAR_PLURALS.get(name, name + ("es" if name.endswith(("s", "x", "ch")) else "s")): name
    for name in TYPE_OF_SUBTYPE
}

NUMBERS = {
    word: number
    for number, word in enumerate(
        """one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
        sixteen seventeen eighteen nineteen twenty""".split(),  # noqa: SIM905
        start=1,
    )
}
COLORS = ("white", "blue", "black", "red", "green")
PERMANENT_TYPES = ("creature", "land", "artifact", "enchantment", "planeswalker", "battle")

ABILITY_WORDS = frozenset(
    """adamant, addendum, alliance, battalion, bloodrush, celebration, channel, chroma, cohort,
    constellation, converge, corrupted, coven, delirium, descend 4, descend 8, disappear, domain,
    eerie, eminence, enrage, fateful hour, fathomless descent, ferocious, flurry, formidable,
    grandeur, hellbent, heroic, imprint, infusion, inspired, kinship, landfall, lieutenant,
    magecraft, metalcraft, morbid, opus, pack tactics, paradox, parley, radiance, raid, rally,
    renew, repartee, revolt, spell mastery, survival, threshold, undergrowth, valiant, vivid,
    void, will of the council, council's dilemma, secret council, tempting offer,
    join forces""".replace("\n   ", "").split(", ")
)
"""The words that stand before a dash and have no meaning in the rules (CR 207.2c)."""

COUNTERS_WITH_RULES = frozenset(
    """flying strike deathtouch decayed exalted haste hexproof indestructible lifelink menace reach
    shadow trample vigilance finality poison rad defense ticket""".split()  # noqa: SIM905
)
"""Counters that do something of their own accord, which the engine's plain counters would not."""
