"""This module builds a card from the fields that a user wrote, or says why it cannot."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

import msgspec
from msgspec.structs import replace

from sim.engine.errors import InputError, did_you_mean
from sim.engine.spec import CardSpec
from sim.formats.kinds import allowed_words, describe
from sim.formats.text import place, quoted
from sim.messages import Message, _, all_of, listed, plural, sentences


@dataclass
class WrittenCard:
    """This is a user's card, with the place that a message about it should point to."""

    spec: CardSpec
    source: str
    line: int | None
    text: str = ""
    """The file's text from the card's line on."""

    def place_of_fault(self, check: Callable[[CardSpec], object]) -> Message:
        """Returns the line of the text that `check` refuses, or else the card's own."""
        at = self.text.find(text) if (text := _faulty_text(self.spec, check)) else -1
        return place(self.source, self.line and self.line + self.text.count("\n", 0, max(at, 0)))


def _faulty_text(card: CardSpec, check: Callable[[CardSpec], object]) -> str:
    """Returns the text without which the card would not have its fault."""

    def fault(**changes: Any) -> tuple[object, ...]:
        try:
            check(replace(card, **changes))
        except InputError as error:
            return error.args
        return ()

    whole = fault()
    for field in msgspec.structs.fields(card):
        if field.default == "" and fault(**{field.name: ""}) != whole:
            lines = str(getattr(card, field.name)).splitlines()
            starts = ("\n".join(lines[: count + 1]) for count in range(len(lines)))
            faulty = next((text for text in starts if fault(**{field.name: text}) == whole), "")
            return faulty.rpartition("\n")[2]
    for count, text in enumerate(["", *card.abilities]):
        if fault(abilities=card.abilities[:count]) == whole:
            return text
    return ""


class FieldError(InputError):
    def __init__(self, field: str, cause: Message) -> None:
        super().__init__(cause)
        self.field = field


@cache
def field_types(card_type: type[CardSpec]) -> dict[str, Any]:
    return {field.encode_name: field.type for field in msgspec.structs.fields(card_type)}


def build_card(card_type: type[CardSpec], fields: Mapping[str, Any]) -> CardSpec:
    types = field_types(card_type)
    for key in fields:
        if key not in types:
            fix = did_you_mean(key, types) or _(" The fields are {fields}.", fields=listed(types))
            raise FieldError(key, _("there is no field {key!r}.{fix}", key=key, fix=fix))
    for key in ("name", "id"):
        if isinstance(fields[key], str) and not fields[key].strip():
            raise FieldError(key, _("{key!r} is empty. Give the card one.", key=key))
    try:
        card = msgspec.convert(fields, card_type)
    except msgspec.ValidationError:
        raise _first_fault(card_type, fields) from None
    if missing := [field for field in card.needed_fields if field not in fields]:
        raise _lacking(missing, types)
    return card


def _first_fault(card_type: type[CardSpec], fields: Mapping[str, Any]) -> FieldError:
    types = field_types(card_type)
    for key, value in fields.items():
        try:
            msgspec.convert(value, types[key])
        except msgspec.ValidationError:
            return FieldError(key, _wrong_value(key, value, types[key]))
    required = [field.name for field in msgspec.structs.fields(card_type) if field.required]
    return _lacking([field for field in required if field not in fields], types)


def _wrong_value(key: str, value: object, annotation: Any) -> Message:
    is_text = isinstance(value, str)
    return _(
        "{key} takes {kind}, not {value}.{near}",
        key=key,
        kind=describe(annotation),
        value=_("the text {text}", text=quoted(str(value))) if is_text else str(value)[:60],
        near=did_you_mean(str(value), allowed_words(annotation)),
    )


def _lacking(missing: list[str], types: Mapping[str, Any]) -> FieldError:
    cause = plural(
        "it needs a value for {fields}.",
        "it needs values for {fields}.",
        len(missing),
        fields=all_of([repr(field) for field in missing]),
    )
    fix = ""
    if words := allowed_words(types[missing[0]]):
        fix = _("Choose {field} from {words}.", field=missing[0], words=listed(words))
    elif missing[0] == "cost" and types["cost"] is str:
        fix = _('For a card with no cost, write cost = "", or - in a sheet.')
    elif types[missing[0]] is not str:
        fix = _("A number that is left out is never taken for 0.")
    return FieldError(missing[0], sentences(cause, fix))
