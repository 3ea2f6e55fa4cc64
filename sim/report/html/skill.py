"""A skill check's findings: whether the answer stands with weaker and stronger players."""

from collections.abc import Iterator

from sim.report.story import Measure, Story, spelled
from sim.runner.answer import Row


def sentences(story: Story) -> Iterator[str]:
    say, section = story.say, story.summary.get("skill_check", {})
    for check in section.get("checks", []):
        measure = Measure(check["metric"], say)
        subject = measure.subject(story.first_side)
        if check["claim"] is None:
            yield say("Skill check: there is no verdict on {subject} to check.", subject=subject)
            continue
        texts = {
            "holds": "Skill check: that {claim} holds at all three levels of play.",
            "fails": "Skill check: that {claim} fails with {agents} play.",
            "undecided": "Skill check: these games cannot tell whether {claim} with {agents} play.",
        }
        agents = [row["agent"] for row in check["levels"] if row["verdict"] == check["verdict"]]
        claim = _claim(story, check, measure, subject)
        yield say(texts[check["verdict"]], claim=claim, agents=say.each(agents))


def cautions(story: Story) -> Iterator[str]:
    say, section = story.say, story.summary.get("skill_check")
    if not section:
        return
    if section["verdict"] == "fails":
        yield say("The answer depends on how well people play.")
    if unfinished := section["timeouts"] + section["errors"]:
        yield say("{count} of the skill check's games did not finish.", count=f"{unfinished:,}")


def _claim(story: Story, check: Row, measure: Measure, subject: str) -> str:
    say, claim = story.say, check["claim"]
    if story.command == "compare":
        texts = {
            "above": "the change raises {subject}",
            "below": "the change lowers {subject}",
            "near": "the change moves {subject} by less than {margin}",
        }
    elif story.command == "tune":
        texts = {"near": "{setting} puts {subject} within {margin} of {level}"}
    else:
        texts = {
            "above": "{subject} is above {level}",
            "below": "{subject} is below {level}",
            "near": "{subject} is within {margin} of {level}",
        }
    return say(
        texts[claim],
        subject=subject,
        margin=measure.amount(check["margin"]),
        level=measure.stated(check["reference"]),
        setting=spelled(story.summary["skill_check"].get("set", {})),
    )
