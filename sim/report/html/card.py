"""The card that players keep on the table: a tuning's count for each turn."""

from dataclasses import dataclass

from sim.report.html.findings import cautions, measured
from sim.report.story import Story, capital

LEAST_TURNS = 20
"""So many are shown, if any game lasted that long."""


@dataclass(frozen=True)
class Card:
    title: str
    label: str
    counts: list[int]
    stamps: list[str]
    notes: list[str]


def card(story: Story) -> Card | None:
    """For the setting that reaches the target, or else for the nearest."""
    say, summary = story.say, story.summary
    if not summary.get("schedule"):
        return None
    own = summary | {"set": {summary["knob"]: summary["value"]}}
    answer = next((row for row in summary["alternatives"] if row["reached"]), own)
    schedule, spec = answer["schedule"], story.answer.manifest.spec
    players = answer["set"].get("players") or spec.get("players") or len(story.decks)
    stamps = [say("Provisional")] * (min(story.modelled.values()) < 1)
    stamps += [say("Off target")] * (not answer["reached"])
    return Card(
        title=say("{enemy} · players: {players}", enemy=story.enemy or "", players=players),
        label=capital(say.label(schedule["label"])),
        counts=schedule["counts"][: max(LEAST_TURNS, schedule["usual_turns"])],
        stamps=stamps,
        notes=[
            measured(story, answer["set"], answer),
            say("99% of the games were over by turn {turn}.", turn=schedule["usual_turns"]),
            *cautions(story),
        ],
    )
