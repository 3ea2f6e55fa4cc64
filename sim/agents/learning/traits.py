"""A card is known to the general player by its traits: its numbers, and the words of its trees.

No trait comes from a name, so a card that was written a minute ago has weights at once.
"""

from collections.abc import Iterator

from sim.engine.abilities import Ability, Reaction, Static
from sim.engine.cards import Definition
from sim.engine.nodes import Condition, Effect, Modifier, Node
from sim.engine.terms import COLORS, KEYWORDS, TYPES
from sim.engine.words.control import Sequence
from sim.engine.words.effects import Put
from sim.engine.words.selections import All, OnCards, Some

_THRESHOLDS = (1, 2, 3, 4, 5, 6, 8, 1000, 2000, 3000, 4000, 5000, 7000)
_SAME_SCALE = 100
"""A number is told against the thresholds that it passes by less than this factor."""


def traits_of(definition: Definition) -> list[str]:
    found = {"any card", *_numbers(definition)}
    for ability in definition.abilities:
        found.update(_occasions(ability))
        for node in ability.walk():
            found.update(_meanings(node))
    return sorted(found)


def _numbers(definition: Definition) -> Iterator[str]:
    for stat, number in enumerate(definition.stats):
        if stat in (TYPES, KEYWORDS):
            yield from (f"stat {stat} has {bit}" for bit in _bits(number))
        elif stat != COLORS and number:
            passed = (least for least in _THRESHOLDS if least <= number < least * _SAME_SCALE)
            yield from (f"stat {stat} from {least}" for least in passed)


def _occasions(ability: Ability) -> Iterator[str]:
    """Tells when and where an ability works."""
    if isinstance(ability, Reaction):
        whose = "its own" if ability.self_only else "another's"
        yield from (f"on {whose} event {kind}" for kind in _bits(ability.events()))
    if isinstance(ability, Static) and not ability.self_only:
        yield f"modifies side {ability.subject.side_sign()}"
    if ability.needs_index():
        yield from (f"works in zone {zone}" for zone in _bits(ability.zones))
    if ability.label:
        yield f"label {ability.label}"


def _meanings(node: Node) -> Iterator[str]:
    word = type(node).__name__
    if isinstance(node, Modifier):
        yield f"changes stat {node.stat}"
    elif isinstance(node, Condition):
        yield "has a condition"
    elif isinstance(node, OnCards) and isinstance(node.selection, All | Some):
        cards = node.selection.selector
        whose = "itself" if cards.is_source() else f"side {cards.side_sign()}"
        where = f" to zone {node.zone}" if isinstance(node, Put) else ""
        yield f"word {word} on {whose}{where}"
    elif isinstance(node, Effect | Ability) and not isinstance(node, Sequence | Static | Reaction):
        yield f"word {word}"


def _bits(mask: int) -> list[int]:
    return [bit for bit in range(int(mask).bit_length()) if mask >> bit & 1]
