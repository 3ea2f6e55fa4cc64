"""This module narrows down what a pronoun can mean, by the sense of the words around it.

Each test only rules a thing out. If several are left, the line is declined.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from sim.magic.oracle.groups import Group

if TYPE_CHECKING:
    from sim.magic.oracle.context import Context, Thing

    Test = Callable[[Thing], object]

_OF_PERMANENTS = ("sacrifice", "sacrifices", "destroy", "tap", "untap", "goad", "regenerate", "on")
_SPENT = ("sacrificed", "discarded")


def may_precede(thing: Thing, word: str) -> bool:
    """A card that is gone gets nothing, and only a creature has a size."""
    is_gone = thing.verb in _SPENT and "self" not in thing.nouns
    if word in ("gets", "gains", "can't") and is_gone:
        return False
    is_sizeless = "spell" in thing.nouns and "creature" not in thing.nouns
    return not (is_sizeless and word in ("gets", "power", "toughness"))


def _narrowed(candidates: list[Thing], tests: Iterator[Test]) -> list[Thing]:
    for test in tests:
        candidates = [thing for thing in candidates if test(thing)] or candidates
    return candidates


def _may_be_in_play(thing: Thing) -> bool:
    is_gone = thing.verb in (*_SPENT, "milled", "destroyed", "revealed")
    return not is_gone and "spell" not in thing.nouns and thing.quantifier != "top"


def _is_a_part_of(thing: Thing, whole: Thing, context: Context) -> bool:
    while thing.origin and not isinstance(thing.group, Group):
        thing = thing.origin
    return f"among {context.letter(whole) or '?'}" in str(thing.group)


def meant_by_pronoun(context: Context, candidates: list[Thing], word: str) -> list[Thing]:
    def tests() -> Iterator[Test]:
        before, after, latest = context.word_before, context.next_word, candidates[-1]
        if before in _OF_PERMANENTS or after in ("deals", "connives", "explores", "fights"):
            yield lambda thing: _may_be_in_play(thing) or "self" in thing.nouns
        if before == "sacrifices" and context.actor:
            yield (
                lambda thing: (
                    context.actor and context.actor.reference.endswith(f"of {_name(thing)}")
                )
            )
        if before in ("play", "cast", "reveal"):
            yield lambda thing: "card" in thing.nouns
        if before == "to" and context.is_aiming and context.dealer:
            yield lambda thing: context.dealer and thing.index != context.dealer.index
        if after in ("controller", "owner"):  # of one's own cards, a text says "you"
            yield lambda thing: "self" not in thing.nouns and thing.verb != "discarded"
        if word == "its" and context.actor and context.actor.reference.startswith("controller of"):
            yield (
                lambda thing: (
                    context.actor and context.actor.reference.endswith(f"of {_name(thing)}")
                )
            )
        if after == "deals" and latest.reference == "the other card" and context.sentences == 0:
            yield lambda thing: thing.reference == "this"
        if latest.verb not in _SPENT and latest.clause > min(t.clause for t in candidates):
            yield lambda thing: thing.verb not in _SPENT or "self" in thing.nouns
        if any(_is_a_part_of(latest, whole, context) for whole in candidates[:-1]):
            yield lambda thing: thing is latest
        if word == "it":
            yield lambda thing: thing.quantifier != "each" or thing is context.dealer

    def _name(thing: Thing) -> str:
        return thing.reference or context.letter(thing) or "?"

    return _narrowed(candidates, tests())


def meant_by_that(
    context: Context, candidates: list[Thing], noun: str, plural: bool
) -> list[Thing]:
    """With no candidate, a card may be called by what it has become, or is about to."""
    if not candidates:
        cards = [t for t in context.objects(plural) if "card" in t.nouns]
        if noun == "spell":
            return [card for card in cards if card.verb != "discarded"][-1:]
        return [card for card in cards if card.place.startswith("onto battlefield")]

    def is_called_so(thing: Thing) -> bool:
        return not isinstance(thing.group, Group) or any(noun in kind for kind in thing.group.kinds)

    def tests() -> Iterator[Test]:
        latest = candidates[-1]
        if not plural:
            yield lambda thing: thing.quantifier != "each"
        yield lambda thing: thing.reference != "host"  # a text says "enchanted creature" again
        if latest.verb not in _SPENT:
            yield lambda thing: thing.verb not in _SPENT
        if noun == "card":
            yield lambda thing: "spell" not in thing.nouns
        if noun == "creature" and all(thing.reference for thing in candidates):
            yield is_called_so
        if any(_is_a_part_of(latest, whole, context) for whole in candidates[:-1]):
            yield lambda thing: thing is latest
        if latest.is_target and latest.clause == context.clause:
            yield lambda thing: thing is not latest  # it would be "itself"
        elif all(t.is_target for t in candidates) and candidates[-2].clause < latest.clause:
            yield lambda thing: thing is latest

    return _narrowed(candidates, tests())


def keep_for_now(context: Context) -> None:
    """A card that is only to go later is still itself to the sentences that follow."""
    if context.things and context.things[-1].verb in ("exiled", "sacrificed", "destroyed"):
        origin = context.things[-1].origin
        if origin and origin.index < context.before_sentence:
            context.things[-1] = origin
