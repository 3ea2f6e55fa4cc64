"""A dial is a knob that a designer might turn, with the values that they might give it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from msgspec.structs import asdict, fields

from sim.engine.spec import CardSpec
from sim.runner.spec import Spec, card_ids, coverage, distinct
from sim.runner.spec.addresses import join_address
from sim.runner.spec.builder import SpecBuilder
from sim.runner.spec.knobs import Kind, ability_numbers

MOST_STEPS = 5
ABILITIES, COPIES = "abilities", "copies"
_STAPLE = 0.2
"""A card that fills more of a deck than this, as a basic land does, keeps its numbers."""

Family = Literal["cards", "decks", "rules"]


@dataclass(frozen=True, kw_only=True)
class Dial:
    address: str
    family: Family
    field: str
    """It is a card's field, a rule's name, `abilities` or `copies`."""
    kind: str
    """Dials of one kind, such as all costs, are expected to act alike."""
    value: Any
    values: tuple[Any, ...]
    """These are the other values that it may take, in rising order."""
    card: str | None = None
    copies: tuple[int, ...] = ()
    """Each deck holds so many copies of the card that the dial acts on."""
    is_usual: bool = True
    """If not, it turns only where the user names it."""


def find_dials(builder: SpecBuilder, spec: Spec) -> list[Dial]:
    stood_in = {card for deck in spec.decks for card in coverage.stand_ins(deck)}
    held = _held_cards(builder, spec)
    cards = [spec.cards[card] for card in dict.fromkeys(c for deck in held for c in deck)]
    dials = []
    for card in (card for card in cards if card.id not in stood_in):
        copies = tuple(deck[card.id] for deck in held)
        is_staple = any(n > _STAPLE * len(d.cards) for n, d in zip(copies, spec.decks, strict=True))
        for parts, field, kind, value, values in _numbers(builder, card, cards):
            dials.append(
                Dial(
                    address=join_address(["cards", card.id, *parts]),
                    family="cards",
                    field=field,
                    kind=kind,
                    value=value,
                    values=values,
                    card=card.id,
                    copies=copies,
                    is_usual=not is_staple,
                )
            )
    lists = [dial for dial in _list_dials(spec) if dial.card not in stood_in]
    return [*dials, *lists, *_rule_dials(spec)]


def list_dial(spec: Spec, position: int, card: str) -> Dial:
    """Its address names the deck, so that a patch fits a study that seats the decks otherwise."""
    name = distinct(deck.name for deck in spec.decks)[position]
    names = [deck.name for deck in spec.decks]
    is_clear = names.count(name) < 2 and not name.isdecimal()
    count = spec.decks[position].cards.count(card)
    return Dial(
        address=join_address(["decks", name if is_clear else str(position + 1), card]),
        family="decks",
        field=COPIES,
        kind=COPIES,
        value=count,
        values=tuple(n for n in range(max(count - 4, 0), count + 5) if n != count),
        card=card,
        copies=tuple(max(count, 1) * (i == position) for i in range(len(spec.decks))),
    )


def _held_cards(builder: SpecBuilder, spec: Spec) -> list[Counter[str]]:
    """Counts each deck's cards. A token counts as often as the cards that make it."""
    held = []
    for deck in spec.decks:
        listed = Counter(card_ids([deck])) - Counter(deck.side)
        held.append(Counter[str]())
        for card, count in listed.items():
            held[-1].update(
                dict.fromkeys(coverage.reachable(builder.game, [card], spec.cards), count)
            )
    return held


def _numbers(
    builder: SpecBuilder, card: CardSpec, cards: Sequence[CardSpec]
) -> Iterator[tuple[Sequence[str], str, str, int, tuple[int, ...]]]:
    """Yields the end of an address, the field, the kind, the value and the other values."""
    peers = [asdict(c) for c in cards if getattr(c, "type", None) == getattr(card, "type", None)]
    for info in fields(card):
        value, name = getattr(card, info.name), info.encode_name
        if type(value) is not int or info.name in card.filing_fields:
            continue
        if value or info.name in card.needed_fields:
            seen = [peer[info.name] for peer in peers if type(peer[info.name]) is int]
            step = _step(value or max(seen))
            # A card stays like the others of its type, and is not priced out of play.
            low, high = min(*seen, step), max(max(seen) + step, value + 2 * step)
            yield [name], name, name, value, _around(value, step, low, high, Kind(info.type))
    for place, (_line, number) in ability_numbers(builder.game, card).items():
        value, step = number.value, _step(number.value)
        values = _around(value, step, step, max(2 * value, value + 3 * step), Kind(int))
        yield place, ABILITIES, number.form, value, values


def _list_dials(spec: Spec) -> Iterator[Dial]:
    for position, deck in enumerate(spec.decks):
        yield from (list_dial(spec, position, card) for card in dict.fromkeys(deck.cards))


def _rule_dials(spec: Spec) -> Iterator[Dial]:
    for info in fields(spec.options):
        value, name = getattr(spec.options, info.name), info.encode_name
        values: tuple[Any, ...] = ()
        if isinstance(value, bool):
            values = (not value,)
        elif isinstance(value, int):
            step = _step(value)
            values = _around(value, step, value // 2, value + MOST_STEPS * step, Kind(info.type))
        yield Dial(
            address=f"rules.{name}",
            family="rules",
            field=name,
            kind=name,
            value=value,
            values=values,
            is_usual=name != "turn_limit",
        )


def _step(value: int) -> int:
    """A step is as round as the value, and at least a tenth of it: 1 for 3, and 1000 for 4000."""
    unit = next(unit for unit in (1000, 500, 100, 1) if unit == 1 or (value and value % unit == 0))
    return next(step for step in _multiples(unit) if abs(value) <= 10 * step)


def _multiples(unit: int) -> Iterator[int]:
    while True:
        yield from (unit, 2 * unit, 5 * unit)
        unit *= 10


def _around(value: int, step: int, low: int, high: int, kind: Kind) -> tuple[int, ...]:
    least = low if kind.low is None else max(low, kind.low)
    most = high if kind.high is None else min(high, kind.high)
    near = (value + steps * step for steps in range(-MOST_STEPS, MOST_STEPS + 1) if steps)
    return tuple(each for each in near if least <= each <= most)
