"""The views of what there is to play with: games, decks, agents, knobs and cards."""

from typing import Any

from rich.text import Text

from sim.report.check import label
from sim.report.terminal import View, heading, table


def describe_games(listed: dict[str, Any]) -> View:
    for game in listed["games"]:
        lines = [f"Decks: {', '.join(game['decks'])}"]
        lines += [f"Enemies: {', '.join(game['enemies'])}"] if game["enemies"] else []
        yield Text.assemble(heading(f"{game['name']}: {game['title']}\n"), "\n".join(lines))
        rows = [[k["knob"], k["shown"], k["takes"], k["description"]] for k in game["knobs"]]
        yield table("", ["Knob", "Default", "Takes", "Meaning"], rows, words=4)
    yield table("", ["Agent", "How it plays"], listed["agents"].items(), words=2)
    yield f"Studies, for `tenbin study`: {', '.join(listed['studies'])}"


def describe_words(listed: dict[str, Any]) -> View:
    for game in listed["games"]:
        for category, forms in game["words"].items():
            yield Text.assemble(
                heading(f"{game['name']}: {category}"), *(f"\n  {f}" for f in forms)
            )


def describe_cards(cards: list[dict[str, Any]]) -> View:
    apart = ("id", "name", "aliases", "abilities", "unmodelled", "support")
    rows = [
        [
            label(card["id"], card["name"]),
            ", ".join(f"{key} {_shown(value)}" for key, value in card.items() if key not in apart),
            card["support"],
        ]
        for card in cards
    ]
    yield table("", ["Card", "", "Modelled"], rows, words=3) if rows else "No card matches."


def _shown(value: object) -> str:
    return ", ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
