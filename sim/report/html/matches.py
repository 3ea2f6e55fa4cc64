"""What a report says of best-of-three matches."""

from collections.abc import Iterator

from sim.report.matches import STAGES
from sim.report.story import Story, ends
from sim.runner.answer import Row


def retold(story: Story, findings: list[str]) -> list[str]:
    """A command's usual findings, with those of its matches, and with what each is of."""
    say, matches = story.say, story.summary.get("matches")
    if not matches:
        return findings
    unsided = [say("No deck sides: all three games are played with the main decks.")]
    unsided *= not matches["side_plans"]
    if "sides" not in matches:
        headline = say("Best of three: {finding}", finding=findings[0])
        note = say("Win rates are of matches, but the first player's and the length are of game 1.")
        return [headline, *findings[1:], note, *unsided]
    game_1 = [say("Game 1: {finding}", finding=finding) for finding in findings]
    return [*_of_run(story, matches), *unsided, *game_1]


def rates(story: Story, row: Row) -> list[str]:
    """Of matches, of games before siding, and of games after it."""
    stages = [story.rate.estimate(row[stage], ends(row, stage)) for stage in STAGES]
    return [story.rate.estimate(row["win_rate"], ends(row)), *stages]


def stronger(story: Story, favoured: str | None) -> str:
    if favoured is None:
        return story.say("These games cannot tell which is stronger.")
    return story.say("{side} is favoured.", side=story.named(favoured, opens=True))


def _of_run(story: Story, matches: Row) -> Iterator[str]:
    say, (first, second) = story.say, matches["sides"]
    side, (rate, before, after) = story.named(first["name"], opens=True), rates(story, first)
    text = say(
        "{side} wins {rate} of best-of-three matches against {other}.",
        side=side,
        rate=rate,
        other=story.named(second["name"]),
    )
    yield say.sentences([text, stronger(story, matches["favoured"])])
    text = "{side} wins {before} of games before siding, and {after} after."
    yield say(text, side=side, before=before, after=after)
