from dataclasses import dataclass

from sim.messages import _
from sim.studies.shared.options import MatchOptions, SkillOptions


@dataclass(frozen=True, kw_only=True)
class Options(MatchOptions, SkillOptions):
    purpose = _("Who wins, how often, and how fast?")
    method = _("It plays 10,000 games unless told otherwise.")
