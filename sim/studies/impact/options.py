"""`impact` takes these options."""

from sim.messages import _
from sim.studies.shared.kinds import Kind
from sim.studies.shared.options import MetricOptions, option

DECK = Kind(str, str | int, _("a deck's name or position"), str)


class Options(MetricOptions):
    purpose = _("Which cards carry a deck?")
    method = _("It plays 4,000 games, and then the same again with each card made a blank.")

    of: str = option(DECK, "DECK", _("Whose cards: a deck's position or name, or `enemy`."), "1")
