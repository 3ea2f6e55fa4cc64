"""`build` takes these options."""

from collections.abc import Sequence

from sim.messages import _
from sim.studies.impact.options import DECK
from sim.studies.shared.kinds import FILES, TEXTS, WHOLE
from sim.studies.shared.options import SearchOptions, option
from sim.studies.tune.options import TARGETS


class Options(SearchOptions):
    purpose = _("What is the best legal list within a few swaps of this one?")
    method = _(
        "It improves the first deck, completes it if it is short, or cuts it if it is too long. "
        "A swap is recommended only if fresh seeds show a gain."
    )

    swaps: int | None = option(
        WHOLE,
        "N",
        _("The most swaps, each one copy out and one in: 8, or 0 for a list to cut or complete."),
    )
    pool: Sequence[str] = option(
        FILES, "CARDS", _("Add only from this list of the cards you own, or this set. Repeatable.")
    )
    keep: Sequence[str] = option(
        TEXTS, "CARD", _('Keep every copy of this card, or as many as in "2 CARD". Repeatable.')
    )
    of: str = option(DECK, "DECK", _("`enemy` builds the enemy's list, toward the targets."), "1")
    target: Sequence[str] = option(
        TARGETS, "T", _("With --of enemy: a target as `tune` takes it. By default, the game's own.")
    )
