"""Magic card data: its sources, its store, and the step from a row to a card."""

from sim.engine.spec import CardSpec


def is_legendary(card: CardSpec) -> bool:
    return "legendary" in getattr(card, "type", "").lower()
