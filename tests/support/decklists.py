"""Two small card pools, so that the readers' tests do not move with the bundled cards."""

from typing import Literal

from sim.engine.spec import CardSpec
from sim.formats.assembly import assemble
from sim.formats.deckfiles import read_deck
from sim.formats.text import decode
from sim.games.city.files.pool import CityPool
from sim.games.city.game import GAME as CITY_GAME
from sim.games.ijinden.files.pool import IjindenPool
from sim.games.ijinden.game import GAME as IJINDEN_GAME


class Card(CardSpec, frozen=True, kw_only=True):
    type: Literal["unit", "legend"] = "unit"
    color: str | tuple[str, ...] = ()
    power: int = 0
    traits: tuple[str, ...] = ()
    any_copies: bool = False
    number: int = 0

    filing_fields = ("aliases", "number")

    @property
    def is_token(self):
        return "token" in self.traits


def _magic(name, japanese="", **fields):
    return Card(id=name, name=name, aliases=(japanese,) if japanese else (), **fields)


MAGIC = [
    _magic("Forest", "森"),
    _magic("Mountain", "山"),
    _magic("Llanowar Elves", "ラノワールのエルフ"),
    _magic("Caterwauling Boggart", "がなりたてるボガート"),
    _magic("Krenko, Mob Boss", "群衆の親分、クレンコ", type="legend"),
    _magic("Wort, the Raidmother", type="legend"),
    _magic("Fire // Ice", "火 // 氷"),
    _magic("Lim-Dûl's Vault"),
    _magic("Zombie", "ゾンビ", traits=("token",)),
    _magic("Sacrifice"),
    _magic("Lava Axe"),
    _magic("Lava, Axe"),
    _magic("1996 World Champion"),
    _magic("Spider-Man 2099"),
    _magic("Hazmat Suit (Used)"),
    _magic("Circle of Protection: Red"),
]
IJINDEN = [
    Card(id="R-1", name="上杉謙信", number=1),
    Card(id="R-2", name="源義経", number=2),
    Card(id="R-12", name="ほむら", number=12),
    Card(id="R-13", name="レッドストーン", aliases=("レッドストーン (スターター)",), number=13),
    Card(id="1-2", name="織田信長", aliases=("織田信長 (第1弾)",), power=1, number=41),
    Card(id="1-21", name="織田信長", aliases=("織田信長 (第2弾)",), power=2, number=60),
    Card(id="1-26", name="メアリー1世", number=65),
    Card(id="1-48", name="聖徳太子", number=87),
    Card(id="1-61", name="レッドストーン", aliases=("レッドストーン (第1弾)",), number=100),
]


class _CityPool(CityPool):
    def can_lead(self, card):
        return card.type == "legend"

    can_lead_alone = can_lead


def pool_of(cards, stores=()):
    pool = IjindenPool(IJINDEN_GAME, []) if cards is IJINDEN else _CityPool(CITY_GAME, [])
    pool.stores = stores
    for card in cards:
        pool.add(card, own=True)
    return pool


def load(content, cards=MAGIC, mayors=(), enemy=False):
    """The deck in a file's text or bytes, and the warnings."""
    pool = pool_of(cards)
    text = decode(content.encode() if isinstance(content, str) else content, "deck")
    listed = read_deck(text, "deck", pool)
    return assemble("deck", listed, pool, mayors, is_enemy=enemy), pool.warnings
