"""The grid game's deck-building rules."""

from collections import Counter
from collections.abc import Mapping

from sim.engine.spec import Deck
from sim.games.grid.spec import GridCardSpec, GridOptions

DECK_SIZE = 40


def check_deck(deck: Deck, cards: Mapping[str, GridCardSpec], options: GridOptions) -> list[str]:
    problems = []
    excess = len(deck.cards) - DECK_SIZE
    if excess:
        fix = f"remove {excess}" if excess > 0 else f"add {-excess}"
        problems.append(f"it has {len(deck.cards)} cards, and needs exactly {DECK_SIZE}: {fix}")
    listed = [cards[id] for id in deck.cards]
    for name, copies in Counter(card.name for card in listed if not card.basic).items():
        if copies > options.copy_limit:
            problems.append(
                f"it has {copies} copies of {name}, and the limit is {options.copy_limit}:"
                f" remove {copies - options.copy_limit}"
            )
    lands = sum(card.type == "land" for card in listed)
    if lands < options.opening_lands:
        problems.append(
            f"it has {lands} lands, and rules.opening_lands takes {options.opening_lands}:"
            f" add {options.opening_lands - lands}"
        )
    if deck.side:
        problems.append(f"this game has no side deck: remove those {len(deck.side)} cards")
    if deck.leader is not None:
        problems.append(f"this game has no mayor: move {deck.leader} into the deck")
    return problems
