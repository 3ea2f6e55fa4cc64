"""These subtypes are not creature types, and so a changeling lacks them (CR 205.3)."""

from typing import Final

SUBTYPES_BY_TYPE: Final = {
    "land": """Cave Desert Forest Gate Island Lair Locus Mine Mountain Plains Planet Power-Plant
        Sphere Swamp Tower Town Urza's""",
    "enchantment": """Aura Background Cartouche Case Class Curse Plan Role Room Rune Saga Shard
        Shrine""",
    "artifact": """Attraction Blood Bobblehead Clue Contraption Equipment Food Fortification Gold
        Incubator Infinity Junk Lander Map Mutagen Powerstone Spacecraft Stone Treasure Vehicle
        Vibranium""",
    "spell": "Adventure Arcane Chorus Lesson Omen Trap",
    "battle": "Siege",
    "planeswalker": """Ajani Aminatou Angrath Arlinn Ashiok Bahamut Basri Bolas Calix Chandra Comet
        Dack Dakkon Daretti Davriel Dellian Dihada Domri Dovin Ellywick Elminster Elspeth Estrid
        Freyalise Garruk Gideon Grist Guff Huatli Jace Jared Jaya Jeska Kaito Karn Kasmina Kaya
        Kiora Koth Liliana Lolth Lukka Minsc Mordenkainen Nahiri Narset Niko Nissa Nixilis Oko
        Quintorius Ral Rowan Saheeli Samut Sarkhan Serra Sivitri Sorin Szat Tamiyo Tasha Teferi
        Teyo Tezzeret Tibalt Tyvar Ugin Urza Venser Vivien Vraska Vronos Will Windgrace Wrenn
        Xenagos Yanggu Yanling Zariel""",
}
OTHER_SUBTYPES: Final = frozenset(" ".join(SUBTYPES_BY_TYPE.values()).split())
