"""The view of a deck's check."""

from typing import Any

from rich.text import Text

from sim.report.terminal import View, heading, percent, table


def describe(found: dict[str, Any]) -> View:
    cards = found["cards"]
    verdict = "is legal" if found["legal"] else "is not legal"
    modelled = "all" if found["modelled"] == 1 else f"only {percent(found['modelled'])}"
    count = sum(card["count"] for card in cards)
    yield Text.assemble(
        heading(
            f"{found['deck']} {verdict}, and {modelled} of its {count} cards are fully modelled."
        ),
        *(f"\n  {problem}" for problem in found["problems"]),
    )
    columns = ["Card", "Modelled", "Left out"] if found["modelled"] < 1 else ["Card"]
    rows = [
        [
            f"{card['count']:>2} {label(card['id'], card['name'])}",
            card["support"],
            " / ".join(card["left_out"]),
        ]
        for card in cards
    ]
    yield table("", columns, [row[: len(columns)] for row in rows], words=3)
    if found["code"]:
        yield f"Deck code: {found['code']}"


def label(card_id: str, name: str) -> str:
    return name if card_id == name else f"{name} ({card_id})"
