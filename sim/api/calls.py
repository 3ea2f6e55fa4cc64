"""Each study as a Python call, made from its options."""

from collections.abc import Sequence
from functools import cache, partial
from inspect import Parameter, Signature
from typing import Any, Protocol

from sim.api.result import Result
from sim.render.language import choose_language
from sim.render.terminal import warn
from sim.studies import study_module
from sim.studies.shared.kinds import Names
from sim.studies.shared.options import REQUIRED, StudyOptions
from sim.studies.shared.session import Session


class StudyCall(Protocol):
    def __call__(self, game: str, *decks: Names, **options: Any) -> Result: ...


@cache
def study_call(study: str) -> StudyCall:
    declared: type[StudyOptions] = study_module(study, "options").Options

    def call(game: str, *decks: Names, **options: Any) -> Result:
        return conduct(study, declared.read({"game": game, "decks": decks, **options}))

    keywords = declared.declared("question", "conduct", "python")
    described = (f"{each.name}: {each.help}" for each in keywords)
    call.__name__ = call.__qualname__ = study
    call.__doc__ = "\n".join([f"{declared.purpose} {declared.method}\n", *described])
    call.__signature__ = Signature(  # type: ignore[attr-defined]
        [Parameter("game", Parameter.POSITIONAL_OR_KEYWORD)]
        + [Parameter("decks", Parameter.VAR_POSITIONAL)]
        + [
            Parameter(each.name, Parameter.KEYWORD_ONLY, default=default)
            for each in keywords
            for default in [Parameter.empty if each.default is REQUIRED else each.default]
        ]
    )
    return call


def conduct(study: str, options: StudyOptions, command: Sequence[str] = ()) -> Result:
    """Plays a study and stores its answer, with a report if it has a folder of the user's."""
    language = choose_language(options.lang)
    with Session(study, options, partial(warn, language=language)) as session:
        answer = session.finish(study_module(study, "play").play(options, session), command)
        result = Result(answer, session.lab.folder, language)
    if options.out is not None and options.report:
        result.report()
    return result
