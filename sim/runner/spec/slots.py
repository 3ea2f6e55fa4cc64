"""These functions change some of a deck's cards in place, so that two versions draw alike."""

from collections import Counter
from collections.abc import Sequence


def align(base: Sequence[str], wanted: Sequence[str]) -> tuple[str, ...]:
    """Returns the cards of `wanted`, with as many as can be in their slots of `base`."""
    unplaced = Counter(wanted)
    slots: list[str | None] = [None] * len(wanted)
    for slot, card in enumerate(base[: len(wanted)]):
        if unplaced[card]:
            unplaced[card] -= 1
            slots[slot] = card
    rest = unplaced.elements()
    return tuple(next(rest) if card is None else card for card in slots)


def with_copies(cards: Sequence[str], card: str, copies: int) -> tuple[str, ...]:
    return align(cards, [other for other in cards if other != card] + [card] * copies)
