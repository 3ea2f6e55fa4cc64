"""The card that players keep on the table: a tuning's count for each turn."""

from dataclasses import dataclass

from sim.catalog import load_game
from sim.report.html.findings import cautions, measured, reaching_alternative
from sim.report.story import Story, capital, spelled
from sim.runner.addresses import split_setting
from sim.runner.answer import Row

LEAST_TURNS = 16


@dataclass(frozen=True)
class Card:
    title: str
    label: str
    counts: list[int]
    settings: list[str]
    """What players must change besides the counts, such as the boss's HP."""
    stamps: list[str]
    notes: list[str]


def cards(story: Story) -> list[Card]:
    """For the setting that reaches the target, or the nearest. A skill check adds two more."""
    summary = story.summary
    if not summary.get("schedule"):
        return []
    own = summary | {"set": {summary["knob"]: summary["value"]}}
    answer = reaching_alternative(story) or own
    return [_card(story, row) for row in (answer, *summary.get("skill_check", {}).get("tuned", []))]


def _card(story: Story, answer: Row) -> Card:
    say, schedule, spec = story.say, answer["schedule"], story.answer.manifest.spec
    players = answer["set"].get("players") or spec.get("players") or len(story.decks)
    title = [story.enemy, say("{count} players", count=players) if players > 1 else say("solo")]
    title += [say.label(answer["players"])] if "players" in answer else []
    stamps = [say("Provisional")] * (min(story.modelled.values()) < 1)
    stamps += [say("Off target")] * (not answer["reached"])
    knobs = dict(map(split_setting, story.settings)) | answer["set"]
    counting = load_game(spec["game"]).schedule
    shown = ("players", counting.explicit, *counting.breaks) if counting else ()
    return Card(
        title=" · ".join(filter(None, title)),
        label=capital(say.label(schedule["label"])),
        counts=schedule["counts"][: max(LEAST_TURNS, schedule["usual_turns"])],
        settings=[spelled({knob: value}) for knob, value in knobs.items() if knob not in shown],
        stamps=stamps,
        notes=[
            measured(story, answer["set"], answer),
            say("99% of the games were over by turn {turn}.", turn=schedule["usual_turns"]),
            *cautions(story),
        ],
    )
