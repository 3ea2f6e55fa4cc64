"""These functions read what the user owns, and what must stay in the list."""

import os
from collections import Counter
from collections.abc import Sequence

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
            owned.update(catalog.load_collection(argument))
        except InputError as error:
            is_list = is_file or "\n" in argument or argument in deck_names(catalog.game)
            hint = "" if is_list else _("The sets are {names}.", names=listed(sorted(sets)))
            raise InputError(sentences(located("--pool", error), hint)) from None
    return owned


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
