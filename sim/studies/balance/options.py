"""`balance` takes these options."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from sim.messages import _
from sim.studies.shared.kinds import KNOBS, NUMBER, TEXT, TEXTS, WHOLE, spell_setting
from sim.studies.shared.options import SearchOptions, option


def _span(given: Any) -> str:
    return "..".join(map(str, given)) if isinstance(given, tuple | list) else str(given)


def _varied(given: Any) -> list[str]:
    return [spell_setting(each, several=True) for each in KNOBS.read(given)]


SPAN = replace(TEXT, written=str | list[float], described=_('"LOW..HIGH" in quotes'), read=_span)
VARIED = replace(KNOBS, read=_varied)


class Options(SearchOptions):
    purpose = _("What is the smallest patch that evens these decks?")
    method = _(
        "It tries changes to cards' numbers, to lists and to rules, and measures the best patch "
        "again on fresh seeds. By default it plays up to 25,000 games for each deck."
    )

    band: str = option(
        SPAN, "LOW..HIGH", _("Each deck's win rate against the rest (0.45..0.55)."), "0.45..0.55"
    )
    lopsided: float | None = option(
        NUMBER, "RATE", _("The most that a deck may win against any one other (0.65).")
    )
    first_player: str | None = option(
        SPAN, "LOW..HIGH", _("The first player's win rate. With it, rules may change too.")
    )
    max_changes: int = option(WHOLE, "N", _("The most knobs that the patch may set (4)."), 4)
    vary: Sequence[str] = option(
        VARIED,
        "WHAT",
        _(
            "Change only this: cards, decks, rules, a card, a deck, a field, or "
            "KNOB[=LOW..HIGH]. Repeatable."
        ),
    )
    keep: Sequence[str] = option(
        TEXTS, "WHAT", _("Leave this as it is. It is named as for --vary. Repeatable.")
    )
