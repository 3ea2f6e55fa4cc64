"""`openings` takes these options."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from sim.messages import _
from sim.studies.impact.options import DECK
from sim.studies.shared import kinds
from sim.studies.shared.options import StudyOptions, option

AND = " + "


def _sets(given: Any) -> list[str]:
    """A set is text, or a list of its cards."""
    several = [given] if isinstance(given, str) else given
    return [AND.join(kinds.names(each)) for each in several]


SETS = replace(kinds.TEXTS, written=str | list[str | list[str]], read=_sets)


class Options(StudyOptions):
    purpose = _("When do a deck's cards come, and which should be in the opening hand?")
    method = _(
        "It plays 4,000 games, and then the same again with each card dealt into the opening hand."
    )

    of: str = option(DECK, "DECK", _("Whose cards: a deck's position or name."), "1")
    turns: int = option(kinds.WHOLE, "N", _("Follow so many of the deck's own turns (6)."), 6)
    all_of: Sequence[str] = option(
        SETS, "CARDS", _('Also follow cards that are all wanted, as in "A + 2 B". Repeatable.')
    )
    any_of: Sequence[str] = option(
        SETS, "CARDS", _('Also follow cards of which any will do, as in "A + B". Repeatable.')
    )
