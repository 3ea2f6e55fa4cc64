"""Cautions tell what a reader must know of the decks and cards, before trusting the figures."""

from collections.abc import Iterator, Sequence

from msgspec import UNSET

from sim.messages import Message, _, all_of, one_of
from sim.runner.game_runner import GameRunner, Point
from sim.runner.replay.idle import idle_abilities
from sim.runner.spec import card_ids
from sim.runner.spec.builder import SpecBuilder

MOST_NAMED = 5
"""The most cards that one caution lists. The warnings name them all."""


def about_cards(runner: GameRunner, builder: SpecBuilder) -> Iterator[Message]:
    """A short sentence for each kind. The details become warnings."""
    points = [point for point in runner.points.values() if point.total.games and not point.is_trial]
    yield from (_("{deck} is not a legal deck.", deck=deck) for deck in builder.illegal_decks)
    enders, threats = _warned_of(runner, _game_enders(points, builder)), _threats(points)
    if names := [name for name in enders if name in threats]:
        yield _("One card can end a game by itself: {cards}.", cards=one_of(names))
    names = _warned_of(runner, _idle_cards(points, builder))
    if len(names) > MOST_NAMED:
        yield _("Some text of {count} cards was never seen to do anything.", count=len(names))
    elif names:
        yield _("Some text of {cards} was never seen to do anything.", cards=all_of(names))


def _warned_of(runner: GameRunner, warnings: list[tuple[str, Message]]) -> list[str]:
    runner.notices.add(*(warning for _name, warning in warnings))
    return list(dict.fromkeys(name for name, _warning in warnings))


def _game_enders(points: Sequence[Point], builder: SpecBuilder) -> list[tuple[str, Message]]:
    found, seen = [], set[object]()
    for spec in (point.spec for point in points):
        for position in spec.positions():
            cards = {(position, spec.cards[card]) for card in card_ids([spec.deck(position)])}
            cautions = [] if cards <= seen else builder.cautions(spec, position)
            found += [(spec.cards[c.card].name, c.text) for c in cautions if c.kind == "ends_game"]
            seen |= cards
    return found


def _threats(points: Sequence[Point]) -> set[str]:
    """Returns the names of the enemy's cards, and of the cards that did end a game.

    A player can hold such a card back, and then it weakens no answer.
    """
    names = set()
    for point in points:
        spec = point.spec
        cards = {card for _side, card in point.total.ended_by}
        cards.update(card_ids([spec.enemy]) if spec.enemy else ())
        names |= {spec.cards[card].name for card in cards & spec.cards.keys()}
    return names


def _idle_cards(points: Sequence[Point], builder: SpecBuilder) -> list[tuple[str, Message]]:
    """The user's own abilities that did nothing at any of a few points that hold them."""
    holders: dict[str, list[Point]] = {}
    for point in (each for each in points if each.spec.given is UNSET):  # a text needs its chance
        for card in builder.own_cards(point.spec):
            holders.setdefault(card, []).append(point)
    examined: dict[Point, list[str]] = {}
    for card, some in holders.items():
        for point in {max(some, key=lambda each: each.total.games), some[0], some[-1]}:
            examined.setdefault(point, []).append(card)
    idle = {
        point: idle_abilities(point.spec, point.record.seed, point.total.games, examined[point])
        for point in points
        if point in examined
    }
    found = {}
    for point, abilities in idle.items():
        for ability in abilities:
            card, text = ability.card, ability.text
            alike = [p for p in idle if card in examined[p] and _has_alike(p, point, card, text)]
            if all(any((a.card, a.text) == (card, text) for a in idle[other]) for other in alike):
                warning = _("At {point}: {cause}", point=point.name, cause=ability.message)
                found[card, text] = ability.name, warning if points[1:] else ability.message
    return list(found.values())


def _has_alike(point: Point, other: Point, card: str, text: str) -> bool:
    """Whether the card has this line at the first point, as it does at the other."""
    return text in point.spec.cards[card].abilities or text not in other.spec.cards[card].abilities
