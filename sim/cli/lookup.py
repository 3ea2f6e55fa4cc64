"""These commands look decks, cards and games up, and play nothing."""

import atexit
import gc
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

from typer import Argument, Exit, Option

from sim.cli import output
from sim.cli.parameters import Cards, Game, Json, Mayor, Set
from sim.messages import _, joined


def check(
    game: Game,
    deck: Annotated[str, Argument(metavar="DECK", help=_("A bundled name, file or deck code."))],
    as_enemy: Annotated[bool, Option("--as-enemy", help=_("Check an enemy's list."))] = False,
    cards: Cards = None,
    mayor: Mayor = None,
    set: Set = None,
    strict: Annotated[
        bool, Option("--strict", help=_("Also exit with 1 if a card is not fully modelled."))
    ] = False,
    json: Json = False,
) -> None:
    with _collector_paused():
        from sim.api.check import check_deck

        found = check_deck(game, deck, as_enemy, cards or (), mayor or (), set)
        output.warn(*found.warnings)
        output.show(found.paragraphs(), found, json)
    if not found.legal or (strict and found.modelled < 1):
        raise Exit(1)


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A short command leaves little garbage, so Python need not look for it, then or at exit."""
    atexit.register(gc.freeze)
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


def list_games(
    game: Annotated[str | None, Argument(metavar="[GAME]", help=_("Only this game."))] = None,
    words: Annotated[
        bool, Option("--words", help=_("List the words in which abilities are written."))
    ] = False,
    json: Json = False,
) -> None:
    from sim import registry
    from sim.api import listing

    found = listing.list_games(game, words)
    output.warn(*([] if game else registry.problems()))
    output.show(found.words() if words else found.paragraphs(), found, json)


def show_card(
    game: Game,
    card: Annotated[list[str], Argument(metavar="CARD", help=_("An id or a name."))],
    cards: Cards = None,
    json: Json = False,
) -> None:
    from sim.api.check import SUPPORT
    from sim.api.listing import card_fields
    from sim.catalog import Catalog
    from sim.formats.templates import card_toml, typed_lines
    from sim.registry import load_game

    catalog = Catalog(load_game(game), cards or ())
    found = catalog.find_card(" ".join(card))
    output.warn(*catalog.warnings)
    if json:
        output.show([], card_fields(found), json)
    else:
        support = _("support: {support}", support=SUPPORT[found.support])
        typed = typed_lines(catalog.as_typed(found.id) or found, found)
        output.show_file(joined(["# ", support, "\n", typed, card_toml(found)]))


def search_cards(
    game: Game,
    text: Annotated[
        list[str] | None, Argument(metavar="[TEXT]", help=_("Without it, every card."))
    ] = None,
    color: Annotated[
        list[str] | None,
        Option("--color", "--colour", metavar="COLOR", help=_("Only cards of this colour.")),
    ] = None,
    type: Annotated[
        list[str] | None,
        Option("--type", metavar="TYPE", help=_("Only cards of this type, subtype or trait.")),
    ] = None,
    cost: Annotated[
        str | None, Option("--cost", metavar="RANGE", help=_("Only cards that cost this: 3, 2..4."))
    ] = None,
    level: Annotated[
        str | None, Option("--level", metavar="RANGE", help=_("Only cards of this level."))
    ] = None,
    set: Annotated[
        list[str] | None,
        Option("--set", metavar="SET", help=_("Only cards of this set, or of this card file.")),
    ] = None,
    cards: Cards = None,
    json: Json = False,
) -> None:
    from sim.api.listing import card_fields, card_table
    from sim.catalog import Catalog
    from sim.formats.search import Search, read_range
    from sim.registry import load_game

    catalog = Catalog(load_game(game), cards or ())
    ranges = read_range("--cost", cost), read_range("--level", level)
    found = catalog.search(
        Search(" ".join(text or ()), color or (), type or (), set or (), *ranges)
    )
    output.warn(*catalog.warnings)
    output.show([card_table(found)], {"cards": [*map(card_fields, found)]}, json)
