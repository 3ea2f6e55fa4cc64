"""This module writes a subject and its predicates as an effect, or as a static ability."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from sim.magic.oracle.context import INDIVIDUAL, Context, Thing, misread_if, require
from sim.magic.oracle.writing import sequence
from sim.messages import _


@dataclass(frozen=True)
class Predicate:
    """A predicate is qualities that the subject has for a while, or something that it does."""

    qualities: tuple[str, ...] = ()
    duration: str = ""
    action: Callable[[Thing], str] | None = None
    is_rule: bool = False
    """Whether this changes the rules, and so also reaches cards that come later."""


def for_each(each: Thing, effects: str) -> str:
    return f"(for each of {each.ref}: with {INDIVIDUAL} = it: {effects})"


def happen(context: Context, subject: Thing, predicates: list[Predicate]) -> str:
    """Writes predicates as an effect. A duration reaches back over the qualities before it."""
    if subject is context.individual:
        return for_each(subject, happen(context, context.one_by_one(subject), predicates))
    merged: list[Predicate] = []
    for predicate in predicates:
        earlier = merged[-1] if merged else None
        if earlier and earlier.qualities and predicate.qualities:  # noqa: SIM102
            if earlier.duration in ("", predicate.duration):
                require(
                    not (subject.is_all and predicate.is_rule), _("it mixes rules and qualities")
                )
                predicate = replace(
                    predicate, qualities=merged.pop().qualities + predicate.qualities
                )
        merged.append(predicate)
    if len(merged) > 1 and not subject.reference:
        subject = replace(subject, reference=subject.ref, quantifier="", parts=())
    return sequence(p.action(subject) if p.action else _gain(context, subject, p) for p in merged)


_OF_SPELLS = r"\(?(cannot be countered|cascade|storm|rebound)"


def _gain(context: Context, subject: Thing, predicate: Predicate) -> str:
    duration = predicate.duration or context.duration or "from now on"
    qualities = " and ".join(predicate.qualities)
    require(duration != "from now on" or not subject.is_all, _("it does not say for how long"))
    if subject.reference == "that card" and "spell" in subject.nouns:
        stays_a_spell = subject.nouns & {"instant", "sorcery"} or re.match(_OF_SPELLS, qualities)
        require(stays_a_spell, _("what a spell gains is lost as it enters"))
    if predicate.is_rule and subject.is_all and "just dealt" not in subject.picking:
        return f"{duration}: {subject.selector} have {qualities}"
    verb = "gain" if subject.plural else "gains"
    return context.handle(subject, lambda cards: f"{cards} {verb} {qualities} {duration}")


def hold(subject: Thing, predicates: list[Predicate]) -> str:
    """Writes predicates as a static ability."""
    misread_if(any(predicate.action or predicate.duration for predicate in predicates))
    misread_if(subject.quantifier == "1")
    qualities = " and ".join(quality for p in predicates for quality in p.qualities)
    if subject is subject.context.individual:
        qualities = f"each as {INDIVIDUAL} ({qualities})"
    if subject.selector == "this":
        return qualities if qualities[0].isalpha() else f"this has {qualities}"
    return f"{subject.selector} {'have' if subject.plural else 'has'} {qualities}"
