"""This module puts into words what a field or a knob takes, from its type annotation."""

from typing import Any

from msgspec import inspect

from sim.messages import Message, _, joined, one_of, verbatim


def alternatives(annotation: Any) -> list[inspect.Type]:
    """Returns the members of a union, or the one type."""
    return _leaves(inspect.type_info(annotation))


def allowed_words(annotation: Any) -> list[str]:
    """Returns the words that a field takes, alone or in a list, or none where it takes any."""
    kinds = [getattr(kind, "item_type", kind) for kind in alternatives(annotation)]
    return list(dict.fromkeys(str(word) for kind in kinds for word in getattr(kind, "values", ())))


def describe(annotation: Any) -> Message:
    return _describe(inspect.type_info(annotation))


def _leaves(info: inspect.Type) -> list[inspect.Type]:
    if isinstance(info, inspect.Metadata):
        return _leaves(info.type)
    if isinstance(info, inspect.UnionType):
        return [leaf for part in info.types for leaf in _leaves(part)]
    return [info]


def _describe(info: inspect.Type) -> Message:
    match info:
        case inspect.Metadata() | inspect.UnionType():
            return joined(map(_describe, _leaves(info)), _(", or "))
        case inspect.IntType():
            return _bounded(_("a whole number"), info)
        case inspect.FloatType():
            return _bounded(_("a number"), info)
        case inspect.BoolType():
            return _("true or false")
        case inspect.NoneType():
            return verbatim("none")  # as it is typed
        case inspect.LiteralType():
            return one_of(info.values)
        case inspect.CollectionType():
            return _("a list, each {item}", item=_describe(info.item_type))
        case inspect.StrType() if info.pattern:
            return _("a text that matches {pattern}", pattern=info.pattern)
        case inspect.StrType():
            return _("a text")
    return _("a TOML value")


def _bounded(number: Message, info: inspect.IntType | inspect.FloatType) -> Message:
    bounds = []
    if info.ge is not None:
        bounds.append(_("from {low:,.15g}", low=info.ge))
    if info.gt is not None:
        bounds.append(_("above {low:,.15g}", low=info.gt))
    if info.le is not None:
        bounds.append(_("up to {high:,.15g}", high=info.le))
    if info.lt is not None:
        bounds.append(_("below {high:,.15g}", high=info.lt))
    if not bounds:
        return number
    return _("{number} {bounds}", number=number, bounds=joined(bounds, _(" ")))
