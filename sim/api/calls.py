"""Each study's Python call is made from its options."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from inspect import Parameter, Signature, signature
from typing import Any, Protocol

from sim.api.decks import deck_arguments
from sim.api.result import Result
from sim.render.language import choose_language
from sim.render.terminal import warn
from sim.studies import study_module
from sim.studies.shared.options import PlayOptions, StudyOptions
from sim.studies.shared.session import Session


class StudyCall(Protocol):
    def __call__(self, game: str, *decks: Any, **options: Any) -> Result: ...


@cache
def study_call(study: str) -> StudyCall:
    declared: type[StudyOptions] = study_module(study, "options").Options

    def call(game: str, *decks: Any, **options: Any) -> Result:
        own = [each.name for each in declared.declared("argument")[1:-1]]
        leading = dict(zip((name for name in own if name not in options), decks, strict=False))
        given = with_decks(game, decks[len(leading) :], leading | options)
        return conduct(study, declared.read(given))

    call.__name__ = call.__qualname__ = study
    call.__doc__ = f"{declared.purpose} {declared.method}"
    document_options(call, declared)
    return call


def with_decks(game: str, decks: Sequence[Any], options: dict[str, Any]) -> dict[str, Any]:
    """Return a call's keywords, with each deck among them as a command would take it."""
    given = {"game": game, **options}
    given["decks"] = deck_arguments(decks, game, options.get("cards"))
    stems = {"with_": "version", "enemy": "enemy", "standard": "standard", "pool": "pool"}
    for key, stem in stems.items():
        if options.get(key) is not None:
            given[key] = deck_arguments([options[key]], game, options.get("cards"), stem)
    return given


def document_options(call: Callable[..., Result], declared: type[PlayOptions]) -> None:
    """Spell out a call's `**options` in its signature and its docstring."""
    *parameters, _options = signature(call).parameters.values()
    lines = [call.__doc__ or "", ""]
    for each in declared.declared("question", "conduct", "python"):
        parameters.append(Parameter(each.name, Parameter.KEYWORD_ONLY, default=each.default))
        lines.append(f"{each.name}: {each.help}")
    call.__doc__ = "\n".join(lines)
    call.__signature__ = Signature(parameters)  # type: ignore[attr-defined]


def conduct(study: str, options: StudyOptions, command: Sequence[str] = ()) -> Result:
    """Play a study and store its answer, with a report if it has a folder of the user's."""
    language = choose_language(options.lang)
    with Session(study, options, partial(warn, language=language)) as session:
        found = study_module(study, "play").play(session.options, session)
        answer = session.finish(found, command)
        result = Result(answer, session.runner.folder, language)
    if options.out is not None and options.report:
        result.report()
    return result
