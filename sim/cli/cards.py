from typing import Annotated

import typer

from sim.cli import carddata, output
from sim.cli.options import Cards, Game, Json

app = typer.Typer(no_args_is_help=True, help="Look cards up, and get Magic's card data.")
app.command("fetch")(carddata.fetch)
app.command("import")(carddata.import_)


@app.command()
def show(
    game: Game,
    card: Annotated[list[str], typer.Argument(metavar="CARD", help="An id or a name.")],
    cards: Cards = None,
    json: Json = False,
) -> None:
    """One card as the simulation plays it, in TOML to copy into a --cards file."""
    from sim.api.listing import card_fields
    from sim.catalog import Catalog, load_game
    from sim.formats.templates import card_toml

    catalog = Catalog(load_game(game), cards or ())
    found = catalog.find_card(" ".join(card))
    output.warn(catalog.warnings)
    if json:
        output.show(card_fields(found), [], json)
    else:  # not as a view, which would wrap a long ability
        print(f"# support: {found.support}\n{card_toml(found)}", end="")


@app.command()
def search(
    game: Game,
    text: Annotated[
        list[str] | None, typer.Argument(metavar="[TEXT]", help="Without it, every card.")
    ] = None,
    cards: Cards = None,
    json: Json = False,
) -> None:
    """The cards with this text in their id, name or abilities."""
    from sim.api.listing import card_fields
    from sim.catalog import Catalog, load_game
    from sim.report.listing import describe_cards

    catalog = Catalog(load_game(game), cards or ())
    found = [card_fields(card) for card in catalog.search(" ".join(text or ()))]
    output.warn(catalog.warnings)
    output.show({"cards": found}, describe_cards(found), json)
