"""Which plots a result has. The first is the one that answers its question."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from sim.report.plots import games, studies
from sim.report.plots.plot import Plot
from sim.report.story import Story, spelled
from sim.report.study import StudyAnswer

Source = Callable[[Story], Iterator[Plot]]

_GAMES: list[Source] = [
    games.reveal_curve,
    games.survival,
    games.seatings,
    games.lengths,
    games.squares,
    games.leaders,
    games.by_turn,
]


def _at_the_answer(story: Story) -> Iterator[Plot]:
    """A tuning's other plots are of its confirming games alone."""
    chosen = spelled({story.summary["knob"]: story.summary["value"]})
    note = story.say("With {setting}.", setting=chosen)
    for source in _GAMES:
        for plot in source(story):
            yield replace(plot, note=story.say.sentences(filter(None, [note, plot.note])))


SOURCES: dict[str, list[Source]] = {
    "run": [games.win_rates, studies.skill_check, *_GAMES],
    "compare": [studies.compare, studies.skill_check],
    "sweep": [studies.sweep],
    "tune": [studies.tune, studies.skill_check, _at_the_answer],
    "matchups": [studies.matchups],
    "impact": [studies.impact],
}


def plots(story: Story) -> list[Plot]:
    if isinstance(story.answer, StudyAnswer):
        return [
            replace(plot, name=f"{name}/{plot.name}")
            for name, part in story.answer.parts.items()
            for plot in plots(Story(part, story.say))
        ]
    usual = [plot for source in SOURCES[story.command] for plot in source(story)]
    retitled = [replace(plot, title=story.of_game_1(plot.title)) for plot in usual]
    return [*games.matches(story), *retitled]
