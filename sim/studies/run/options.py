"""`run` takes these options."""

from sim.messages import _
from sim.studies.shared.options import MatchOptions, SkillOptions


class Options(MatchOptions, SkillOptions):
    purpose = _("Who wins, how often, and how fast?")
    method = _("It plays 10,000 games unless told otherwise.")
