"""Magic card data: its sources, its store, and the step from a row to a card."""

from sim.engine.spec import CardSpec


def is_legendary(card: CardSpec) -> bool:
    """Whether a list that sets the card apart could mean it as the commander."""
    return "legendary" in getattr(card, "supertypes", ())
