"""A replay is told in a few lines a turn, or in full."""

from collections.abc import Iterator

from sim.engine.replay.story import Replay, Story, Turn
from sim.messages import _, joined, sentences
from sim.render.replay.wording import chance_of, swing_to, translator


def lines(replay: Replay, full: bool, language: str) -> list[str]:
    return list(map(translator(replay, language), _replay(replay, full)))


def _replay(replay: Replay, full: bool) -> Iterator[str]:
    if not replay.conclusion:
        for story in replay.stories:
            yield from _story(story, full)
        return
    for story in replay.stories:
        yield joined(["## ", story.title])
        yield from _story(story, full)
        yield ""
    yield joined(["## ", replay.conclusion])


def _story(story: Story, full: bool) -> Iterator[str]:
    yield from (*story.notes, "") if story.notes else ()
    standing = ""
    for turn in story.turns:
        yield turn.heading
        yield from _moves(turn) if full else (_indented(line, 1) for line in turn.summary)
        is_news = turn.standing != standing and not full  # the sketch has the same numbers
        standing = turn.standing
        if outlook := sentences(standing if is_news else "", *_outlook(story, turn)):
            yield _indented(outlook, 1)
        yield ""
    yield story.verdict


def _moves(turn: Turn) -> Iterator[str]:
    for move in turn.moves:
        for number, line in enumerate(move.lines):
            yield _indented(line, 2 if number and move.has_cause else 1)
    yield from (_indented(line, 2) for line in turn.sketch)


def _outlook(story: Story, turn: Turn) -> Iterator[str]:
    if turn.chance is not None and turn is not story.turns[-1]:
        yield _("{clause}.", clause=chance_of(story, turn.chance))
    if turn.swing:
        yield swing_to(story, turn.swing)


def _indented(line: str, depth: int) -> str:
    return joined(["  " * depth, line])
