"""`moves` takes these options."""

from sim.messages import _
from sim.studies.shared.options import StudyOptions


class Options(StudyOptions):
    purpose = _("Which move is best here?")
    method = _("It plays each legal move of the --given position on the same 4,000 seeds.")
