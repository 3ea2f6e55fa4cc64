"""The card that players keep on the table: a tuning's count for each turn."""

from dataclasses import dataclass

from sim.report.html.findings import cautions, measured
from sim.report.story import Story, capital
from sim.runner.answer import Row

LEAST_TURNS = 16


@dataclass(frozen=True)
class Card:
    title: str
    label: str
    counts: list[int]
    stamps: list[str]
    notes: list[str]


def cards(story: Story) -> list[Card]:
    """For the setting that reaches the target, or the nearest. A skill check adds two more."""
    summary = story.summary
    if not summary.get("schedule"):
        return []
    own = summary | {"set": {summary["knob"]: summary["value"]}}
    answer = next((row for row in summary["alternatives"] if row["reached"]), own)
    return [_card(story, row) for row in (answer, *summary.get("skill_check", {}).get("tuned", []))]


def _card(story: Story, answer: Row) -> Card:
    say, schedule, spec = story.say, answer["schedule"], story.answer.manifest.spec
    players = answer["set"].get("players") or spec.get("players") or len(story.decks)
    title = [story.enemy, say("{count} players", count=players) if players > 1 else say("solo")]
    title += [say.label(answer["players"])] if "players" in answer else []
    stamps = [say("Provisional")] * (min(story.modelled.values()) < 1)
    stamps += [say("Off target")] * (not answer["reached"])
    return Card(
        title=" · ".join(filter(None, title)),
        label=capital(say.label(schedule["label"])),
        counts=schedule["counts"][: max(LEAST_TURNS, schedule["usual_turns"])],
        stamps=stamps,
        notes=[
            measured(story, answer["set"], answer),
            say("99% of the games were over by turn {turn}.", turn=schedule["usual_turns"]),
            *cautions(story),
        ],
    )
