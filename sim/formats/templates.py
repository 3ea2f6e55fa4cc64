"""This module writes cards back as TOML, and the commented files that `tenbin new` gives."""

import json
import re
import textwrap
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

import msgspec

from sim.engine.spec import CardSpec, Deck
from sim.formats.cardfields import field_types
from sim.formats.kinds import allowed_words
from sim.messages import Message, _, joined

_REMARKS = {
    "name": _("shown in results; the id where it is left out"),
    "abilities": _("one sentence for each, in plain English or the notation"),
}


def card_toml(card: CardSpec) -> Message:
    """Returns a table that `--cards` reads back as the same card."""
    fields = _stated(card)
    del fields["id"]
    if card.name == card.id:
        del fields["name"]
    return _table(f"cards.{_key(card.id)}", fields, {})


def typed_lines(typed: CardSpec, understood: CardSpec) -> Message:
    """Returns comments with the lines that were typed in English, if there are any."""
    lines = [line for line in typed.abilities if line not in understood.abilities]
    lines += filter(str.strip, typed.text.splitlines())
    worded = {name: getattr(typed, name) for name in typed.worded_fields}
    lines += [
        f"{name}: {text}"
        for name, text in worded.items()
        if text not in ("", getattr(understood, name))
    ]
    if not lines:
        return joined([])
    quoted = "".join(f"#   {' '.join(line.split())}\n" for line in lines)
    return _("# You wrote:\n{lines}# It is understood as:\n", lines=quoted)


def best_example(deck: Deck, cards: Mapping[str, CardSpec]) -> CardSpec:
    """Returns the first card that shows both an ability and numbers, where the deck has one."""
    played = [cards[card] for card in deck.cards]
    return max(played, key=lambda card: (bool(card.abilities), bool(getattr(card, "power", 0))))


def cards_template(game: str, example: CardSpec) -> Message:
    fields = textwrap.wrap(", ".join(field_types(type(example))), 72)
    comments = _(
        "# Your own cards for {game}. Use them with --cards FILE, and name them in a deck by id or "
        "name.\n"
        "# A card that has the id of a bundled card replaces it.\n"
        "#\n"
        "# The fields are {fields}.\n"
        "# `tenbin cards show {game} CARD` shows any bundled card to borrow from.\n"
        "\n"
        "# The id stands in the heading. This card starts as a copy of {example}.\n",
        game=game,
        fields="\n# ".join(fields),
        example=example.name,
    )
    return joined([comments, _copy("cards.MY-1", "My First Card", example)])


def enemy_template(game: str, model: Deck, cards: Mapping[str, CardSpec]) -> Message:
    """Returns the `model` enemy under another name, with one card of its own."""
    counts = Counter(model.cards)
    example = best_example(model, cards)
    counts -= Counter([example.id])
    lines = "".join(f"{count} {name}\n" for name, count in counts.items())
    return _(
        "# An enemy for {game}, which starts as a copy of {model}.\n"
        "# Check it:  tenbin check {game} FILE --as-enemy\n"
        "# Play it:   tenbin run {game} DECK DECK --enemy FILE\n"
        "\n"
        "# COUNT NAME on each line. Keep this list above the first [heading].\n"
        "{deck}\n"
        "# Without this table, the boss is that of a plain list.\n"
        "{boss}\n"
        "# The enemy's own cards, as many as you like. This one starts as a copy of {example}.\n"
        "{card}",
        game=game,
        model=model.name,
        deck=f'deck = """\n{lines}1 My Minion\n"""\n',
        boss=_copy("boss", "My Boss", cards[model.leader or ""]),
        example=example.name,
        card=_copy('cards."My Minion"', "My Minion", example),
    )


def deck_text(deck: Deck, cards: Mapping[str, CardSpec]) -> str:
    """Returns a list that is read back as the same deck."""
    mayor = f"Mayor\n{_lines([deck.leader], cards)}\nDeck\n" if deck.leader else ""
    side = f"\nSideboard\n{_lines(deck.side, cards)}" if deck.side else ""
    return mayor + _lines(deck.cards, cards) + side


def enemy_text(enemy: Deck, cards: Mapping[str, CardSpec], own: Iterable[str]) -> str:
    """Returns a file for `--enemy`, with the boss and the definitions of the user's `own` cards."""
    boss = _stated(cards[enemy.leader or ""])
    del boss["id"]
    listed = _lines(enemy.cards, cards).replace("\\", "\\\\").replace('"', '\\"')
    tables = [_table("boss", boss, {}), *(card_toml(cards[card]) for card in own)]
    return "\n".join([f'deck = """\n{listed}"""\n', *tables])


def _lines(ids: Iterable[str], cards: Mapping[str, CardSpec]) -> str:
    return "".join(
        f"{count} {card}\n"
        if card == cards[card].name
        else f"{count} {card}  # {cards[card].name}\n"
        for card, count in Counter(ids).items()
    )


def _stated(card: CardSpec) -> dict[str, Any]:
    """Returns the fields that differ from their defaults, or that a card file must give."""
    stated = {*msgspec.to_builtins(card), *card.needed_fields}
    return {field: getattr(card, field) for field in field_types(type(card)) if field in stated}


def _copy(heading: str, name: str, card: CardSpec) -> Message:
    fields = {
        k: v for k, v in _stated(card).items() if k not in ("id", "name", *card.filing_fields)
    }
    words = {field: ", ".join(allowed_words(t)) for field, t in field_types(type(card)).items()}
    if heading == "boss":
        words |= {
            key: _("the knob boss.{field}", field=key) for key in fields if type(fields[key]) is int
        }
    return _table(heading, {"name": name} | fields, words | _REMARKS)


def _table(heading: str, fields: Mapping[str, Any], remarks: Mapping[str, str]) -> Message:
    pieces = [f"[{heading}]\n"]
    for field in sorted(fields, key=["abilities", "unmodelled"].count):
        value, remark = fields[field], ["  # ", remarks[field]] if remarks.get(field) else []
        if field in ("abilities", "unmodelled"):
            items = "".join(f"    {_value(item)},\n" for item in value)
            pieces += [f"{field} = [", *remark, f"\n{items}]\n"]
        elif value is not None:
            pieces += [f"{field} = {_value(value)}", *remark, "\n"]
    return joined(pieces)


def _key(text: str) -> str:
    return text if re.fullmatch(r"[A-Za-z0-9_-]+", text) else json.dumps(text, ensure_ascii=False)


def _value(value: Any) -> str:
    if isinstance(value, dict):
        pairs = [f"{_key(key)} = {_value(item)}" for key, item in value.items() if item is not None]
        return f"{{ {', '.join(pairs)} }}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_value, value))}]"
    if isinstance(value, str) and '"' in value and "'" not in value and value.isprintable():
        return f"'{value}'"
    return json.dumps(value, ensure_ascii=False)
