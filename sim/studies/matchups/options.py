"""`matchups` takes these options."""

from sim.messages import _
from sim.studies.shared.options import MatchOptions


class Options(MatchOptions):
    purpose = _("Which decks dominate?")
    method = _(
        "It plays 4,000 games of each pairing. With a --field, each deck plays that. In a "
        "co-operative game, each team plays each --enemy, which may be repeated."
    )
