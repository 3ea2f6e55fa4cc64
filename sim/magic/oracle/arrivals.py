"""What several players put onto the battlefield enters together, so each card sees the rest."""

import re

from sim.magic.oracle.context import Thing, require
from sim.messages import _

_ARRIVAL = re.compile(r"\(?(?:may )?put (\w+) [^;:]* in (hand|graveyard)[^;:]* onto battlefield")


def as_one_arrival(players: Thing, deed: str) -> str:
    """Returns the players' deed as one effect, or nothing if it brings no cards in."""
    arrival = _ARRIVAL.match(deed)
    if not (arrival and players.is_all):
        return ""
    together = deed.replace("@own ", "", 1)
    needs_no_choice = players.picking == "each player" and arrival[1] in ("all", "each")
    require(needs_no_choice and "@" not in together, _("each player has cards of their own"))
    return together
