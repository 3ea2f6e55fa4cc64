from typing import Annotated

import typer

import sim
from sim.cli.options import Cards, Game, Json, Mayor, Set
from sim.cli.output import show, warn


def check(
    game: Game,
    deck: Annotated[str, typer.Argument(metavar="DECK", help="A bundled name, file or deck code.")],
    as_enemy: Annotated[bool, typer.Option("--as-enemy", help="Check an enemy's list.")] = False,
    cards: Cards = None,
    mayor: Mayor = None,
    set: Set = None,
    strict: Annotated[
        bool, typer.Option("--strict", help="Also exit with 1 if a card is not fully modelled.")
    ] = False,
    json: Json = False,
) -> None:
    """Is this deck legal, and is every card modelled? Exits with 1 if it is illegal."""
    from sim.report.check import describe

    found = sim.check(game, deck, as_enemy=as_enemy, cards=cards, mayor=mayor, set=set)
    warn(found["warnings"])
    show(found, describe(found), json)
    if not found["legal"] or (strict and found["modelled"] < 1):
        raise typer.Exit(1)
