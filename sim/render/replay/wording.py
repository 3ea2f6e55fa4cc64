"""The text and the page of a replay share these words."""

from collections.abc import Callable, Mapping
from typing import Any

from sim.engine.replay.story import Drawing, Replay, Story
from sim.messages import Message, _
from sim.render.language import translated


def translator(replay: Replay, language: str) -> Callable[[str], str]:
    """Returns a function that puts a text into the language, with any card names that it has."""
    stories = replay.stories if language == "ja" else ()
    names = {name: japanese for story in stories for name, japanese in story.japanese_names}
    return lambda text: str(translated(_renamed(text, names) if names else text, language))


def _renamed(value: Any, names: Mapping[str, str]) -> Any:
    if isinstance(value, Drawing):
        return value
    if isinstance(value, Message):
        values = {blank: _renamed(each, names) for blank, each in value.values.items()}
        return type(value)(value.template, **values)
    return names.get(value, value)


def chance_of(story: Story, chance: float) -> Message:
    """A game that is not over is never given as 0% or 100%."""
    shown = chance if chance in (0, 1) else min(max(chance, 0.01), 0.99)
    return _("Chance for {side}: {chance:.0%}", side=story.sides[0], chance=shown)


def swing_to(story: Story, swing: float) -> Message:
    side = story.sides[0 if swing > 0 else 1]
    return _(
        "A turning point: {points:.0f} points towards {side}.", side=side, points=100 * abs(swing)
    )
