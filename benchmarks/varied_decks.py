"""Random decks for training the general player. No published list is among them."""

from collections import defaultdict
from functools import cache

from sim.engine.spec import Deck

DECK_SIZE = 40
COLORS = ["red", "blue", "green", "yellow", "purple"]


def ijinden_decks(cards, dice):
    """Yields decks of one colour or two, with about the usual mix of types and levels."""
    by_type = defaultdict(list)
    for card in cards.values():
        by_type[card.type].append(card)

    @cache
    def appeals(kind, colors):
        return [_appeal(card, colors) for card in by_type[kind]]

    while True:
        colors = frozenset(dice.sample(COLORS, 2 if dice.random() < 0.4 else 1))
        counts = {"maryoku": dice.randint(10, 16), "ijin": dice.randint(10, 22)}
        counts["haikei"] = dice.randint(0, DECK_SIZE - sum(counts.values()))
        counts["mahou"] = DECK_SIZE - sum(counts.values())
        chosen = []
        for kind, count in counts.items():
            part = []
            while len(part) < count:
                [card] = dice.choices(by_type[kind], appeals(kind, colors))
                if card.id not in part:
                    part += [card.id] * dice.randint(2, 4)
            chosen += part[:count]
        yield Deck(name="random", cards=tuple(chosen))


def _appeal(card, colors):
    if not card.colors:
        return 0.3
    if colors.isdisjoint(card.colors):
        return 0
    if card.type == "maryoku":
        return 1 if colors.issuperset(card.colors) else 0.3
    return 2 if card.level <= 3 else 1 if card.level <= 6 else 0.5


DECKS = {"ijinden": ijinden_decks}
