"""`price` takes these options."""

import os
from collections.abc import Sequence

from sim.messages import _
from sim.studies.shared.kinds import FILE, FILES, GIVEN, TEXT
from sim.studies.shared.options import SearchOptions, option

ALL = "all"
_CARD_FILES = (".toml", ".csv", ".tsv", ".xlsx")


class Options(SearchOptions):
    purpose = _("What should this card cost?")
    method = _(
        "It plays the card at each cost in the decks that could play it, and then the game's cards "
        "of that cost in its place. It ranks a file's cards from too strong to too weak."
    )

    card: str = option(
        FILE,
        "[CARD]",
        _("A card, or a card file. By default `all`, every card of --cards."),
        ALL,
        role="argument",
    )
    decks: Sequence[str] = option(
        FILES,
        "[DECK...]",
        _("The decks to put it in. By default, the bundled ones that could play it."),
        role="argument",
    )
    cost: str | None = option(
        TEXT, "NAME", _("Which cost, where a card has two. In ijinden: level or cost.")
    )
    replace: str | None = option(
        TEXT, "CARD", _("Put it in this card's place, and price it against this card alone.")
    )
    standard: Sequence[str] = option(
        FILES, "DECK", _("A deck whose cards count as fairly priced. Repeatable.")
    )
    given: str | None = option(GIVEN, "", "A pricing takes none.", role="python")

    def __post_init__(self) -> None:
        if self.card_file and self.card not in self.cards:
            object.__setattr__(self, "cards", (*self.cards, self.card))

    @property
    def card_file(self) -> bool:
        """Whether CARD names a file. A card may be called anything, so pathlib would raise."""
        if self.card.lower().endswith(_CARD_FILES):  # a misspelt file is reported as one
            return True
        return os.path.isfile(os.path.expanduser(self.card))  # noqa: PTH111, PTH113
