"""This module refuses a line of a card that can do nothing, and cautions about idle parts."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from sim.engine.abilities import Ability, Replacement, Static
from sim.engine.cards import Definition
from sim.engine.errors import InputError
from sim.engine.game import Caution
from sim.engine.limits import CardSort, Limits
from sim.engine.nodes import Modifier
from sim.engine.review import THIS, Referent, Review
from sim.engine.spec import Deck
from sim.engine.terms import HAND, TYPES
from sim.messages import Message, _, sentences


def check_abilities(limits: Limits, lines: list[Ability], types: int, home: int) -> list[Message]:
    """Returns a note for each part that cannot work. Raises if a whole line can do nothing."""
    nodes = [node for line in lines for node in line.walk()]
    changes_types = any(isinstance(node, Modifier) and node.stat == TYPES for node in nodes)
    notes: list[Message] = []
    for line in lines:
        review = Review(limits, frozenset([CardSort(HAND, types, True)]))
        review.expects_the_unusual = changes_types
        works = [_review_printed(review.fork(), member, home) for member in line.members()]
        faults = [_told(line, part, reason) for part, reason in review.faults]
        if not any(works):
            why = sentences(*faults)
            raise InputError(_("{text!r} would never do anything. {why}", text=line.text, why=why))
        notes += [_("In {text!r}: {why}", text=line.text, why=fault) for fault in faults]
    return notes


def _review_printed(review: Review, ability: Ability, home: int) -> bool:
    _put_where_it_works(review, ability, home)
    this = review.this_in(ability.zones or 1 << home)
    if isinstance(ability, Static) and ability.plain_keywords():
        this = review.this_in()
    elif ability.needs_index() and not (ability.zones or isinstance(ability, Replacement)):
        this = review.limits.standing.met_by(this)
    if ability.uses_zones() and not this:
        if ability.zones & 1 << home or not ability.zones:
            return review.fault(ability, review.limits.standing.reason)
        return review.fault(ability, _("A card of this type is never there. Name another zone."))
    if ability.uses_zones():
        review.fault_if_unusual(ability, this)
    review.names[THIS] = Referent(this or review.this_in())
    return ability.review(review)


def _put_where_it_works(review: Review, ability: Ability, home: int) -> None:
    """Adds the zones that a text implies: a card's change to its own cost works in hand."""
    if not (ability.zones or (isinstance(ability, Static) and ability.plain_keywords())):
        for need in ability.needs_of_its_card(review.limits):
            if need.follows_use and need.met_by(review.this_in()):
                ability.zones |= need.zones | 1 << home


def _told(line: Ability, part: str, reason: Message) -> Message:
    if part in ("", line.text):
        return reason
    return sentences(_("{part!r} cannot work there.", part=part), reason)


def idle_parts(
    deck: Deck,
    is_enemy: bool,
    cards: Mapping[str, Any],
    definitions: Mapping[str, Definition],
    options: Any,
) -> list[Caution]:
    """Serves as the `CautionCheck` of a game whose `define` keeps the `check_abilities` notes."""
    cautions: list[Caution] = []
    for id in dict.fromkeys(filter(None, (deck.leader, *deck.cards))):
        card = definitions[id]
        for note in card.idle_parts:
            text = _("Part of {name} has no effect. {note}", name=card.name, note=note)
            cautions.append(Caution(id, "idle", text))
    return cautions
