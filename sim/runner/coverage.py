"""How much of a deck the simulation really models."""

from collections import Counter
from collections.abc import Mapping

from sim import notation
from sim.engine.game import Game
from sim.engine.spec import CardSpec, Deck, Support
from sim.runner.spec import Spec


def counted_cards(game: Game, spec: Spec, deck: Deck) -> Counter[str]:
    """Copies by id, of the leader and the main deck. A boss counts only if it has a gap to show."""
    leader = [deck.leader] if deck.leader else []
    if deck == spec.enemy:
        leader = [boss for boss in leader if omissions(game, boss, spec.cards)]
    return Counter([*leader, *deck.cards])


def reachable(game: Game, start: list[str], cards: Mapping[str, CardSpec]) -> list[str]:
    """These ids, and those of the cards that their abilities name, and so on."""
    found = list(dict.fromkeys(start))
    for card in found:
        found += sorted((notation.named_cards(game, cards[card]) & cards.keys()) - set(found))
    return found


def omissions(game: Game, card: str, cards: Mapping[str, CardSpec]) -> list[str]:
    """What the simulation leaves out of a card, and of the tokens that it makes."""
    if not any(other.unmodelled for other in cards.values()):
        return []
    tokens = [cards[token] for token in reachable(game, [card], cards)[1:]]
    return [*cards[card].unmodelled, *(f"{t.name}: {gap}" for t in tokens for gap in t.unmodelled)]


def support(game: Game, card: str, cards: Mapping[str, CardSpec]) -> Support:
    own = cards[card].support
    return "partial" if own == "full" and omissions(game, card, cards) else own


def unmodelled_shares(game: Game, spec: Spec, side: int) -> dict[str, float]:
    """By id, the share of a side's cards that each card not fully modelled makes up."""
    copies: dict[str, float] = {}
    for seating in spec.seatings():
        players = [spec.decks[position] for position in seating.decks]
        decks = [players, [spec.enemy]][side] if spec.enemy else [players[side]]
        counts = sum((counted_cards(game, spec, deck) for deck in decks), Counter[str]())
        for card, count in counts.items():
            copies[card] = copies.get(card, 0.0) + seating.share * count / counts.total()
    return {card: share for card, share in copies.items() if omissions(game, card, spec.cards)}
