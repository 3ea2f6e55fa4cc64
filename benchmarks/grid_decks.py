"""Random decks of the grid game, of the bundled cards and of variants that a seed invents."""

import random

from msgspec.structs import replace

from sim.catalog import Catalog
from sim.engine.spec import Deck, Setup
from sim.notation import define_cards
from sim.registry import load_game

GAME = load_game("grid")
DECK_SIZE = 40
COLORS = ["red", "blue", "green", "black", "white"]
VARIANTS = 8
OTHER_RULES = [
    {"summoning_sickness": True},
    {"draw_on_death": False},
    {"set_cost": 0},
    {"spells_need_setting": False},
    {"opening_lands": 2},
    {"land_stacking": True},
    {"life": 30},
]


class Workshop:
    """A workshop invents cards once, and then sets up games between decks of them."""

    def __init__(self, seed):
        self.dice = random.Random(seed)
        self.cards = dict(Catalog(GAME).cards)
        bundled = [card for card in self.cards.values() if card.type != "land"]
        creatures = [card for card in bundled if card.type == "creature"]
        for card in bundled:
            for number in range(VARIANTS):
                id = f"{card.id}-{number}"
                changes = self._changes(card, creatures)
                self.cards[id] = replace(card, id=id, name=id, aliases=(), **changes)
        self.definitions = define_cards(GAME, self.cards)

    def _changes(self, card, creatures):
        dice = self.dice
        step = dice.choice([-1, 0, 0, 1])
        changes = {"cost": max(min(card.cost, 1), card.cost + step), "color": dice.choice(COLORS)}
        if card.type == "creature":
            changes["power"] = max(0, card.power + step * dice.randint(0, 1) + dice.randint(-1, 1))
            changes["toughness"] = max(1, card.toughness + step + dice.randint(-1, 1))
            changes["reach"] = max(1, card.reach + dice.choice([-1, 0, 0, 0, 1]))
            changes["abilities"] = dice.choice([card, dice.choice(creatures)]).abilities
        return changes

    def deck(self):
        """Returns a deck with about the usual mix of types. One in eight has two colours."""
        dice = self.dice
        colors = dice.sample(COLORS, 2 if dice.random() < 1 / 8 else 1)
        cards = [card for card in self.cards.values() if card.color in colors]
        lands = [card.id for card in cards if card.type == "land"]
        creatures = [card.id for card in cards if card.type == "creature"]
        others = [card.id for card in cards if card.type not in ("land", "creature")]
        chosen = (lands * DECK_SIZE)[: dice.randint(14, 18)]
        chosen += self._copies(creatures, dice.randint(14, 20))
        return Deck(name="random", cards=(*chosen, *self._copies(others, DECK_SIZE - len(chosen))))

    def _copies(self, ids, count):
        ids = self.dice.sample(ids, count)
        return [id for id in ids for _ in range(self.dice.randint(1, 3))][:count]

    def state(self, is_mirror, rules):
        first = self.deck()
        return self.seat([first, first if is_mirror else self.deck()], rules)

    def seat(self, decks, rules):
        ids = sorted({id for deck in decks for id in deck.cards})
        cards = {id: self.cards[id] for id in ids}
        setup = Setup(options=GAME.options(**rules), decks=tuple(decks), cards=cards)
        return GAME.new_state(setup, {id: self.definitions[id] for id in ids})
