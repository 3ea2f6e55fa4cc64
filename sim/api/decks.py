"""A deck that Python gives as a dict, a list or a DataFrame becomes the text of a deck list.

So it is read, checked and reported as a file would be, and a result's command can repeat it.
"""

import csv
import io
import os
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from itertools import count
from numbers import Real
from typing import Any

from sim.catalog import Catalog, deck_names
from sim.engine.errors import InputError
from sim.messages import _
from sim.positions.reading import counted
from sim.registry import load_game
from sim.studies.shared.kinds import names

_SECTIONS = {"mayor": "Commander", "main": "Main", "side": "Sideboard"}


def deck_arguments(
    given: Iterable[Any], game: str, card_files: Any = None, stem: str = "deck"
) -> list[str]:
    """Returns the arguments that a command takes. Each one given is a deck, or a list of decks."""
    catalog, numbers = cache(lambda: Catalog(load_game(game), names(card_files))), count(1)

    def is_card(text: str) -> bool:
        is_file = os.path.exists(text.rpartition("=")[2])  # noqa: PTH110 (it may be a long code)
        if is_file or "=" in text or "\n" in text.strip() or text in deck_names(load_game(game)):
            return False
        return counted(text, lambda _name: False)[0] != text.strip() or catalog().is_card(text)

    def arguments(each: Any) -> list[str]:
        if isinstance(each, str | os.PathLike) or not isinstance(each, Iterable):
            next(numbers)
            return names(each)
        each = each if _is_table(each) else list(each)
        if _is_table(each) or _is_list_of_cards(each, is_card):
            return [_written(each, f"{stem}{next(numbers)}")]
        return [argument for item in each for argument in arguments(item)]

    return [argument for each in given for argument in arguments(each)]


def _is_table(given: Any) -> bool:
    return isinstance(given, Mapping) or hasattr(given, "to_csv")


def _is_row(item: Any) -> bool:
    """Tells whether the item is a card with its count, as a pair or as a record."""
    if isinstance(item, Mapping):
        return "main" not in item and any(isinstance(value, str) for value in item.values())
    return (
        isinstance(item, tuple | list) and len(item) == 2 and any(isinstance(v, Real) for v in item)
    )


def _is_list_of_cards(items: list[Any], is_card: Callable[[str], bool]) -> bool:
    """Any other list is one of decks. A few misspelt cards are left to the list's reader."""
    if items and all(map(_is_row, items)):
        return True
    is_text = all(isinstance(item, str) for item in items)
    return is_text and 2 * sum(map(is_card, items)) > len(items)


def _written(deck: Any, name: str) -> str:
    if not (isinstance(deck, Mapping) and "main" in deck):
        return f"{getattr(deck, 'attrs', {}).get('name', name)}={_csv(_rows(deck))}"
    if unknown := [key for key in deck if key != "name" and key not in _SECTIONS]:
        raise InputError(
            _(
                "A deck with `main` may have `name`, `side` and `mayor`, not {key!r}.",
                key=unknown[0],
            )
        )
    rows = [
        row | {"section": section}
        for key, section in _SECTIONS.items()
        for row in _rows([deck[key]] if isinstance(deck.get(key), str) else deck.get(key, ()))
    ]
    return f"{deck.get('name', name)}={_csv(rows)}"


def _rows(cards: Any) -> list[dict[str, Any]]:
    if hasattr(cards, "columns"):
        is_indexed = cards.index.name is not None or cards.index.inferred_type == "string"
        table = cards.reset_index(names=cards.index.name or "card") if is_indexed else cards
        return list(table.astype(object).where(table.notna(), "").to_dict("records"))
    if hasattr(cards, "to_csv") and cards.dtype.kind in "iuf":
        cards = list(cards.items())
    return [_row(item) for item in (cards.items() if isinstance(cards, Mapping) else cards)]


def _row(item: Any) -> dict[str, Any]:
    if isinstance(item, Mapping):
        return dict(item)
    if isinstance(item, str):
        card, copies = counted(item, lambda _name: False)
        return {"count": copies, "card": card}
    if isinstance(item, tuple | list) and len(item) == 2:
        card, copies = item if isinstance(item[0], str) else item[::-1]
        if isinstance(card, str) and isinstance(copies, Real) and not isinstance(copies, bool):
            return {"count": copies, "card": card}
    raise InputError(_("A deck's entry is a card and its copies, not {item}.", item=repr(item)))


def _csv(rows: list[dict[str, Any]]) -> str:
    if not rows:
        raise InputError(_("A deck that is given in Python holds no card."))
    text = io.StringIO()
    columns = list(dict.fromkeys(key for row in rows for key in row))
    writer = csv.DictWriter(text, columns, lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()
