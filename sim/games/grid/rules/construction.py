"""This module holds the grid game's deck-building rules."""

from collections import Counter
from collections.abc import Mapping

from sim.engine.construction import Building, Profile
from sim.engine.spec import Deck
from sim.games.grid.spec import GridCardSpec, GridOptions
from sim.messages import Message, _

DECK_SIZE = 40


def check_deck(
    deck: Deck, cards: Mapping[str, GridCardSpec], options: GridOptions
) -> list[Message]:
    problems: list[Message] = []
    size = len(deck.cards)
    if size != DECK_SIZE:
        fix = (
            _("remove {count}", count=size - DECK_SIZE)
            if size > DECK_SIZE
            else _("add {count}", count=DECK_SIZE - size)
        )
        problems.append(
            _(
                "it has {size} cards, and needs exactly {needed}: {fix}",
                size=size,
                needed=DECK_SIZE,
                fix=fix,
            )
        )
    held = [cards[id] for id in deck.cards]
    for name, copies in Counter(card.name for card in held if not card.basic).items():
        if copies > options.copy_limit:
            problems.append(
                _(
                    "it has {copies} copies of {name}, and the limit is {limit}: remove {excess}",
                    copies=copies,
                    name=name,
                    limit=options.copy_limit,
                    excess=copies - options.copy_limit,
                )
            )
    lands = sum(card.type == "land" for card in held)
    if lands < options.opening_lands:
        problems.append(
            _(
                "it has {lands} lands, and rules.opening_lands takes {needed}: add {missing}",
                lands=lands,
                needed=options.opening_lands,
                missing=options.opening_lands - lands,
            )
        )
    if deck.side:
        problems.append(
            _("this game has no side deck: remove those {count} cards", count=len(deck.side))
        )
    if deck.leader is not None:
        problems.append(_("this game has no mayor: move {name} into the deck", name=deck.leader))
    return problems


def _profile(card: GridCardSpec, options: GridOptions, _define: object) -> Profile:
    copies, color = None if card.basic else options.copy_limit, frozenset([card.color])
    if card.type == "land":
        return Profile(kind=card.type, copies=copies, gives=color)
    return Profile(kind=card.type, copies=copies, cost=card.cost, needs=color)


BUILDING = Building(
    size=DECK_SIZE,
    mana=range(12, 19),
    profile=_profile,
    quotas=lambda options: {"land": options.opening_lands},
)
