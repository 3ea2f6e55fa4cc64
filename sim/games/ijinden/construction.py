"""Ijinden's deck-building rules."""

from collections import Counter
from collections.abc import Mapping

from sim.engine.spec import Deck
from sim.games.ijinden.spec import IjindenCardSpec, IjindenOptions

MIN_CARDS = 40
MAX_COPIES = 4
MAX_LIMITED = 2
MAX_SIDE = 10
MAX_WITH_SIDE = 60


def check_deck(
    deck: Deck, cards: Mapping[str, IjindenCardSpec], options: IjindenOptions
) -> list[str]:
    problems = []
    main, side = len(deck.cards), len(deck.side)
    if main < MIN_CARDS:
        problems.append(f"it has {main} cards, and needs {MIN_CARDS}: add {MIN_CARDS - main}")
    limited = [cards[id] for id in deck.cards + deck.side if not cards[id].any_copies]
    for name, copies in Counter(card.name for card in limited).items():
        if copies > MAX_COPIES:
            ids = ", ".join(dict.fromkeys(card.id for card in limited if card.name == name))
            problems.append(
                f"it has {copies} copies of {name} ({ids}), and the limit is {MAX_COPIES}:"
                f" remove {copies - MAX_COPIES}"
            )
    problems += _breaches([cards[id] for id in deck.cards + deck.side], options.regulation)
    if side > MAX_SIDE:
        problems.append(
            f"its side deck has {side} cards, and the limit is {MAX_SIDE}: remove {side - MAX_SIDE}"
        )
    if side and main + side > MAX_WITH_SIDE:
        problems.append(
            f"it has {main + side} cards with its side deck, and the limit is {MAX_WITH_SIDE}:"
            f" remove {main + side - MAX_WITH_SIDE}"
        )
    if deck.leader is not None:
        problems.append(f"Ijinden has no mayor: move {deck.leader} into the deck")
    return problems


def _breaches(held: list[IjindenCardSpec], regulation: str) -> list[str]:
    problems = []
    for name, copies in Counter(card.name for card in held).items():
        printings = [card for card in held if card.name == name]
        if any(regulation in card.banned_in for card in printings):
            problems.append(f"the {regulation} regulation bans {name}: remove {copies}")
        elif copies > MAX_LIMITED and any(regulation in card.limited_in for card in printings):
            problems.append(
                f"it has {copies} copies of {name}, and the {regulation} regulation allows"
                f" {MAX_LIMITED}: remove {copies - MAX_LIMITED}"
            )
    return problems
