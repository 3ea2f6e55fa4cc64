"""These functions tell how much of a deck the simulation really models."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from msgspec.structs import replace

from sim import notation
from sim.engine.game import Game
from sim.engine.spec import CardSpec, Deck, StandIn, Support
from sim.messages import Message, _, joined, recalled
from sim.runner.spec import Spec


def counted_cards(game: Game, spec: Spec, deck: Deck) -> Counter[str]:
    """Counts the leader's and main deck's copies by id. A boss counts only if it has a gap."""
    leader = [deck.leader] if deck.leader else []
    if deck == spec.enemy:
        leader = [boss for boss in leader if omissions(game, boss, spec.cards)]
    return Counter([*leader, *deck.cards])


def reachable(game: Game, start: list[str], cards: Mapping[str, CardSpec]) -> list[str]:
    """Returns these ids, and those of the cards that their abilities name, and so on."""
    found = list(dict.fromkeys(start))
    for card in found:
        found += sorted((notation.named_cards(game, cards[card]) & cards.keys()) - set(found))
    return found


def omissions(game: Game, card: str, cards: Mapping[str, CardSpec]) -> list[Message]:
    """Returns what the simulation leaves out of a card, and of the tokens that it makes."""
    if not any(other.unmodelled for other in cards.values()):
        return []
    tokens = [cards[token] for token in reachable(game, [card], cards)[1:]]
    gaps = [joined([t.name, recalled(gap)], ": ") for t in tokens for gap in t.unmodelled]
    return [*map(recalled, cards[card].unmodelled), *gaps]


def support(game: Game, card: str, cards: Mapping[str, CardSpec]) -> Support:
    own = cards[card].support
    return "partial" if own == "full" and omissions(game, card, cards) else own


def stand_ins(deck: Deck) -> dict[str, StandIn]:
    """Returns the stand-ins for the cards of a deck, its side deck and its leader, by card id."""
    held = {*deck.cards, *deck.side, deck.leader}
    return {card: stand_in for card, stand_in in deck.stand_ins_by_card().items() if card in held}


def stand_in_names(spec: Spec, deck: Deck) -> dict[str, str]:
    """Returns the name of the card that lends its text, for each card that has a stand-in."""
    return {card: spec.cards[stand_in.model].name for card, stand_in in stand_ins(deck).items()}


def unmarked_stand_ins(spec: Spec) -> list[Message]:
    """Returns a line to head a replay, for each stand-in that goes by its card's own name."""
    return [
        _("In {deck}, {card} borrows text from {model}.", deck=deck.name, card=name, model=model)
        for deck in spec.all_decks()
        for card, model in stand_in_names(spec, deck).items()
        if (name := spec.cards[card].name) == spec.cards[deck.stand_ins_by_card()[card].id].name
    ]


def as_played(deck: Deck) -> Deck:
    """Returns the deck with each stand-in in its card's slot."""
    ids = {card: stand_in.id for card, stand_in in deck.stand_ins_by_card().items()}
    return replace(
        deck,
        cards=tuple(ids.get(card, card) for card in deck.cards),
        side=tuple(ids.get(card, card) for card in deck.side),
        leader=deck.leader and ids.get(deck.leader, deck.leader),
    )


class Gap(NamedTuple):
    """A gap is a card on one side that is not fully modelled."""

    card: str
    share: float
    """The card's share of the side's cards."""
    plays_as: str
    """The id under which the card's events are counted: its stand-in's, or else its own."""
    stand_in: str | None
    """The name of the card whose text this card plays with."""


def gaps(game: Game, spec: Spec, side: int) -> list[Gap]:
    """Returns a side's gaps. A card comes twice if two decks have different stand-ins for it."""
    shares: dict[tuple[str, StandIn | None], float] = {}
    for seating in spec.seatings():
        players = [spec.decks[position] for position in seating.decks]
        decks = [players, [spec.enemy]][side] if spec.enemy else [players[side]]
        counted = [(deck.stand_ins_by_card(), counted_cards(game, spec, deck)) for deck in decks]
        total = sum(counts.total() for _assigned, counts in counted)
        for assigned, counts in counted:
            for card, count in counts.items():
                key = card, assigned.get(card)
                shares[key] = shares.get(key, 0.0) + seating.share * count / total
    return [
        Gap(card, share, stand_in.id, spec.cards[stand_in.model].name)
        if stand_in
        else Gap(card, share, card, None)
        for (card, stand_in), share in shares.items()
        if omissions(game, card, spec.cards)
    ]


def unmodelled_shares(game: Game, spec: Spec, side: int) -> dict[str, float]:
    """Returns the share of a side's cards that each card not fully modelled makes up, by id."""
    shares: dict[str, float] = {}
    for gap in gaps(game, spec, side):
        shares[gap.card] = shares.get(gap.card, 0.0) + gap.share
    return shares
