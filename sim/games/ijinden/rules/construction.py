"""This module holds Ijinden's deck-building rules."""

from collections import Counter
from collections.abc import Mapping

from sim.engine.construction import Building, Profile
from sim.engine.spec import Deck
from sim.games.ijinden.spec import IjindenCardSpec, IjindenOptions
from sim.messages import Message, _, listed

MIN_CARDS = 40
MAX_COPIES = 4
MAX_LIMITED = 2
MAX_SIDE = 10
MAX_WITH_SIDE = 60


def check_deck(
    deck: Deck, cards: Mapping[str, IjindenCardSpec], options: IjindenOptions
) -> list[Message]:
    problems: list[Message] = []
    main, side = len(deck.cards), len(deck.side)
    if main < MIN_CARDS:
        problems.append(
            _(
                "it has {size} cards, and needs {needed}: add {missing}",
                size=main,
                needed=MIN_CARDS,
                missing=MIN_CARDS - main,
            )
        )
    limited = [cards[id] for id in deck.cards + deck.side if not cards[id].any_copies]
    for name, copies in Counter(card.name for card in limited).items():
        if copies > MAX_COPIES:
            ids = listed(dict.fromkeys(card.id for card in limited if card.name == name))
            problems.append(
                _(
                    "it has {copies} copies of {name} ({ids}), and the limit is {limit}: "
                    "remove {excess}",
                    copies=copies,
                    name=name,
                    ids=ids,
                    limit=MAX_COPIES,
                    excess=copies - MAX_COPIES,
                )
            )
    problems += _regulation_problems(
        [cards[id] for id in deck.cards + deck.side], options.regulation
    )
    if side > MAX_SIDE:
        problems.append(
            _(
                "its side deck has {size} cards, and the limit is {limit}: remove {excess}",
                size=side,
                limit=MAX_SIDE,
                excess=side - MAX_SIDE,
            )
        )
    if side and main + side > MAX_WITH_SIDE:
        problems.append(
            _(
                "it has {size} cards with its side deck, and the limit is {limit}: remove {excess}",
                size=main + side,
                limit=MAX_WITH_SIDE,
                excess=main + side - MAX_WITH_SIDE,
            )
        )
    if deck.leader is not None:
        problems.append(_("Ijinden has no mayor: move {name} into the deck", name=deck.leader))
    return problems


def _regulation_problems(held: list[IjindenCardSpec], regulation: str) -> list[Message]:
    problems: list[Message] = []
    for name, copies in Counter(card.name for card in held).items():
        printings = [card for card in held if card.name == name]
        if any(regulation in card.banned_in for card in printings):
            problems.append(
                _(
                    "the {regulation} regulation bans {name}: remove {copies}",
                    regulation=regulation,
                    name=name,
                    copies=copies,
                )
            )
        elif copies > MAX_LIMITED and any(regulation in card.limited_in for card in printings):
            problems.append(
                _(
                    "it has {copies} copies of {name}, and the {regulation} regulation allows"
                    " {limit}: remove {excess}",
                    copies=copies,
                    name=name,
                    regulation=regulation,
                    limit=MAX_LIMITED,
                    excess=copies - MAX_LIMITED,
                )
            )
    return problems


def _profile(card: IjindenCardSpec, options: IjindenOptions, _define: object) -> Profile:
    limit = MAX_LIMITED if options.regulation in card.limited_in else MAX_COPIES
    copies, colors = None if card.any_copies else limit, frozenset[str](card.colors)
    if card.type == "maryoku":
        return Profile(kind=card.type, copies=copies, gives=colors)
    return Profile(kind=card.type, copies=copies, cost=card.level, needs=colors)


def _objection(card: IjindenCardSpec, _leader: None, options: IjindenOptions) -> Message | None:
    return next(iter(_regulation_problems([card], options.regulation)), None)


# Any card can be placed face down as mana, so Maryoku are needed only for colour and speed.
BUILDING = Building(
    size=MIN_CARDS,
    mana=range(7, 17),
    profile=_profile,
    objection=_objection,
    may_be_larger=True,
    has_side_deck=True,
)
