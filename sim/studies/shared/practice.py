"""Any study's view ends with what its decks gained by practice, if they had any."""

from sim.messages import _, sentences
from sim.render.view import Block, Table
from sim.runner.practice.records import Practice
from sim.studies.shared.metrics import INTERVAL, WIN_RATE


def what_was_gained(practice: Practice) -> Block:
    if not practice.games:
        return _("The games of practice did not finish, so the heuristic played instead.")
    note = _(
        "The decks first practised for {count:,} games. A gain is over the heuristic, and is "
        "measured against it, on other games.",
        count=practice.games,
    )
    if practice.kept:
        outcome = _(
            "The study's intervals allow for what other practice would have taught, so they "
            "narrow little past a few thousand games."
        )
    else:
        outcome = _("On the whole it did not help, so the heuristic played instead.")
    return Table(
        _("What practice gained"),
        [_("Deck"), _("Gain (points)"), INTERVAL],
        [[deck.name, *WIN_RATE.change_cells(deck.gain)] for deck in practice.decks],
        note=sentences(note, outcome),
    )
