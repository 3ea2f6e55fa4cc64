"""These functions read what the user owns, and what must stay in the list."""

import os
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from sim.catalog import Catalog, deck_names
from sim.engine.errors import InputError
from sim.engine.spec import Deck
from sim.formats.names import fold
from sim.formats.text import located, quoted
from sim.messages import _, listed, sentences
from sim.positions.reading import counted
from sim.runner.limits import MAX_DECK_SIZE


def read_pool(catalog: Catalog, arguments: Sequence[str]) -> Counter[str] | None:
    """Returns the copies of each card that may be used, or None if any card may."""
    if not arguments:
        return None
    sets = catalog.sets()
    by_key = {fold(name): cards for name, cards in sets.items()}
    owned = Counter[str]()
    for argument in arguments:
        is_file = os.path.isfile(os.path.expanduser(argument))  # noqa: PTH111, PTH113 (a long code)
        if not is_file and fold(argument) in by_key:
            owned.update(dict.fromkeys(by_key[fold(argument)], MAX_DECK_SIZE))
            continue
        try:
            own_set = catalog.written_in(Path(argument).expanduser()) if is_file else []
            owned.update(_collection(catalog, argument, own_set))
        except InputError as error:
            is_list = is_file or "\n" in argument or argument in deck_names(catalog.game)
            hint = "" if is_list else _("The sets are {names}.", names=listed(sorted(sets)))
            raise InputError(sentences(located("--pool", error), hint)) from None
    return owned


def _collection(catalog: Catalog, argument: str, own_set: Sequence[str]) -> Counter[str]:
    """A file of the user's own cards offers any number of each, unless it counts them."""
    once_each = Counter(own_set)
    is_card_table = own_set and argument.lower().endswith(".toml")
    copies = once_each if is_card_table else Counter(catalog.load_collection(argument))
    return Counter(dict.fromkeys(own_set, MAX_DECK_SIZE)) if copies == once_each else copies


def read_kept(catalog: Catalog, texts: Sequence[str], deck: Deck) -> Counter[str]:
    """Returns the copies to keep, by id. A name stands for each printing that the list holds."""
    held, kept = Counter([*deck.cards, *filter(None, [deck.leader])]), Counter[str]()
    for text in texts:
        name, copies = counted(text, catalog.is_card)
        cards = [name] if name in held else [c for c in held if catalog.cards[c].name == name]
        try:
            cards = cards or [catalog.find_card(name).id]
        except InputError as error:
            raise InputError(located("--keep", error)) from None
        there = Counter({card: held[card] for card in cards})
        wanted = there.total() if name == text.strip() else copies
        if not 0 < wanted <= there.total():
            raise InputError(
                _(
                    "--keep {text}: {deck} holds {held} of that card. Keep no more than the list "
                    "has, or add the card to it.",
                    text=quoted(text),
                    deck=deck.name,
                    held=there.total(),
                )
            )
        kept |= Counter(list(there.elements())[:wanted])
    return kept
