from typing import Annotated

import typer

from sim.cli.options import Json
from sim.cli.output import show


def list_(
    game: Annotated[str | None, typer.Argument(metavar="[GAME]", help="Only this game.")] = None,
    words: Annotated[
        bool, typer.Option("--words", help="List the words in which abilities are written.")
    ] = False,
    json: Json = False,
) -> None:
    """The games, their decks and knobs, and the agents."""
    from sim.api.listing import list_games
    from sim.report.listing import describe_games, describe_words

    listed = list_games(game, words)
    show(listed, describe_words(listed) if words else describe_games(listed), json)
