"""Text for a person, kept as a value until it is shown in that person's language."""

from collections.abc import Callable, Iterable, Sequence
from math import isfinite
from typing import Any, Self


class Message(str):
    """A message is its English text, and remembers the template and the values that made it.

    The template is a literal in `str.format` style, which the catalogue of translations knows.
    A value that is a message is translated too. Any other value stands as it is.
    """

    template: str
    values: dict[str, Any]

    def __new__(cls, template: str, /, **values: object) -> Self:
        plain = {name: _storable(value) for name, value in values.items()}
        message = super().__new__(cls, cls._fill(template, plain))
        message.template, message.values = template, plain
        return message

    def __getnewargs_ex__(self) -> tuple[tuple[str], dict[str, Any]]:
        return (self.template,), self.values

    def worded(self, translate: Callable[[str], str]) -> str:
        """The text, with each template in it replaced by what `translate` gives."""
        values = {
            name: value.worded(translate) if isinstance(value, Message) else value
            for name, value in self.values.items()
        }
        return self._fill(translate(self.template), values)

    @staticmethod
    def _fill(template: str, values: dict[str, Any]) -> str:
        return template.format_map(values)


class _Capitalised(Message):
    def worded(self, translate: Callable[[str], str]) -> str:
        # Only the English is capitalised, since a translation may open with a user's own name.
        text: str = self.values["text"].worded(translate)
        return str(self) if text == self.values["text"] else text

    @staticmethod
    def _fill(template: str, values: dict[str, Any]) -> str:
        text = template.format_map(values)
        return text[:1].upper() + text[1:]


_ = Message
"""Marks a template for the catalogue, under gettext's usual name."""


def _storable(value: object) -> object:
    if isinstance(value, BaseException) and len(value.args) == 1:
        value = value.args[0] if isinstance(value.args[0], Message) else value
    return value if value is None or isinstance(value, str | int | float) else str(value)


def plural(one: str, many: str, /, count: int, **values: object) -> Message:
    """Chooses between two templates by `count`, which either may show."""
    return Message(one if count == 1 else many, count=count, **values)


def verbatim(text: object) -> Message:
    """Text that no language changes: a name, a path, a number or another program's error."""
    return Message("{text}", text=text)


def label(word: str) -> Message:
    """A word that was marked elsewhere and kept as plain text, such as a stored zone's name."""
    return Message(word.replace("{", "{{").replace("}", "}}"))


_KEPT: dict[str, Message] = {}


def kept(text: str) -> str:
    """Plain text for a field that msgspec must encode. `recalled` finds its message again."""
    if isinstance(text, Message):
        _KEPT[str(text)] = text
    return str(text)


def recalled(text: str) -> Message:
    """The message that this process `kept` as this text, or else the text as it stands."""
    return _KEPT.get(text) or verbatim(text)


def to_plain(value: Any) -> Any:
    """Returns a message, or one of its values, as JSON can hold it. `from_plain` undoes it."""
    if isinstance(value, Message):
        return [str(value.template), {name: to_plain(item) for name, item in value.values.items()}]
    if isinstance(value, float):
        return float(value) if isfinite(value) else {"float": str(value)}
    return value


def from_plain(value: Any) -> Any:
    if isinstance(value, list):
        return Message(value[0], **{name: from_plain(item) for name, item in value[1].items()})
    return float(value["float"]) if isinstance(value, dict) else value


def capitalised(text: str) -> str:
    """A message as it opens a sentence or a title. A user's own text stays as it is."""
    return _Capitalised("{text}", text=text) if isinstance(text, Message) else text


def joined(parts: Iterable[object], separator: str = "") -> Message:
    values = {f"_{index}": part for index, part in enumerate(parts)}
    template = "{separator}".join(f"{{{name}}}" for name in values)
    return Message(template, separator=separator, **values)


def listed(parts: Iterable[object]) -> Message:
    """Joins the parts as "a, b, c"."""
    return joined(parts, _(", "))


def all_of(parts: Sequence[object]) -> Message:
    """Joins the parts as "a, b and c"."""
    if len(parts) < 2:
        return joined(parts)
    return _("{some} and {last}", some=listed(parts[:-1]), last=parts[-1])


def one_of(parts: Sequence[object]) -> Message:
    """Joins the parts as "a, b or c"."""
    if len(parts) < 2:
        return joined(parts)
    return _("{some} or {last}", some=listed(parts[:-1]), last=parts[-1])


def sentences(*parts: str) -> Message:
    """Runs whole sentences together, and leaves out the empty ones."""
    return joined(filter(None, parts), _(" "))
