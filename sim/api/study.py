"""Any of the studies, from a file that can be kept and rerun."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

import sim
from sim.api.reporting import command_line, record
from sim.api.result import Result
from sim.api.shared import Name, names
from sim.engine.errors import InputError, did_you_mean
from sim.report.language import Language
from sim.report.study import StudyAnswer
from sim.runner.answer import FORMAT, Manifest
from sim.runner.claim import check_empty, locked, resumable
from sim.runner.folder import REPORT, STUDY, SUMMARY, Folder, pretty_json
from sim.studies.files import Part, read_study

_REHEARSAL = {"games": 1, "jobs": 1, "quiet": True, "events": False, "keep_rows": False}


class _Contents(msgspec.Struct):
    format: int
    title: str
    questions: dict[str, str]
    """By the name of each part, which is that of its folder."""


class Study(Result):
    """The results of a study file. `study["name"]` is one part's, with its games and replays."""

    def __init__(
        self, contents: _Contents, parts: Mapping[str, Result], folder: Folder | None
    ) -> None:
        self.parts = dict(parts)
        answers = {name: part._answer for name, part in parts.items()}
        summaries = [answer.summary for answer in answers.values()]
        totals = ("games", "draws", "timeouts", "errors", "decisions", "seconds")
        summary: dict[str, Any] = {
            "format": FORMAT,
            "command": "study",
            "title": contents.title,
            **{key: round(sum(each[key] for each in summaries), 3) for key in totals},
            "parts": [
                {"name": name, "question": contents.questions[name], **answer.summary}
                for name, answer in answers.items()
            ],
            "warnings": list(dict.fromkeys(text for s in summaries for text in s["warnings"])),
        }
        tables = {
            f"{number}-{table}": rows
            for number, answer in enumerate(answers.values(), 1)
            for table, rows in answer.tables.items()
        }
        tables["parts"] = [
            {"part": number}
            | {key: value for key, value in part.items() if not isinstance(value, list | dict)}
            for number, part in enumerate(summary["parts"], 1)
        ]
        manifest = replace(next(iter(answers.values())).manifest, command="study")
        super().__init__(StudyAnswer(manifest, summary, tables, {}, answers), folder)

    def __getitem__(self, name: str) -> Result:
        return self.parts[name]

    def _stored(self) -> Folder:
        raise InputError(f"A study's games belong to its parts. Name one: {', '.join(self.parts)}.")


def study(
    file: Name,
    *,
    only: str | Sequence[str] | None = None,
    games: int | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    cluster: str | None = None,
    out: Name | None = None,
    lang: str = "en",
    report: bool = True,
    quiet: bool = False,
    keep_rows: bool = True,
) -> Study:
    """Runs a study file, or a bundled study by its name. Each part is stored in `out`/its name.

    `games` and `seed` override the file's, and `only` picks parts by name.
    """
    lang, read = Language(lang).code, read_study(str(file))
    parts = _chosen(read.parts, names(only))
    overrides = {k: v for k, v in {"games": games, "seed": seed}.items() if v is not None}
    # One game of each part finds a misspelt deck or knob in the last before the first is played.
    rehearsed = [(part, _run(part, overrides | _REHEARSAL)._answer.manifest) for part in parts]
    contents = _Contents(FORMAT, read.title, {part.name: part.question for part in read.parts})
    how = {"jobs": jobs, "cluster": cluster, "quiet": quiet, "report": False}

    def conduct(part: Part, place: Path | None) -> Result:
        result = _run(part, overrides | how | {"out": place, "keep_rows": keep_rows})
        again = {"only": part.name, "games": games, "seed": result.summary["seed"]}
        record(result, command_line(study, [file], again))
        return result

    if out is None:
        return Study(contents, {part.name: conduct(part, None) for part in parts}, None)
    folder = Folder(Path(out).expanduser())
    with locked(folder, lambda: _check_resumable(folder, contents, rehearsed, seed)):
        folder.write(folder.path / STUDY, pretty_json(contents))
        for name in (SUMMARY, REPORT):
            (folder.path / name).unlink(missing_ok=True)
        results = {part.name: conduct(part, folder.path / part.name) for part in parts}
        stored = load_study(folder)
        folder.write(folder.path / SUMMARY, pretty_json(stored.summary))
        if report:
            stored.report(lang=lang)
    return Study(contents, results, folder)


def load_study(folder: Folder) -> Study:
    """The parts that have finished."""
    contents = folder.read(STUDY, _Contents)
    done = [name for name in contents.questions if (folder.path / name / SUMMARY).exists()]
    if not done:
        raise InputError(f"No part of the study in {folder.path} has finished. Run it again.")
    return Study(contents, {name: sim.load(folder.path / name) for name in done}, folder)


def _chosen(parts: Sequence[Part], only: Sequence[str]) -> list[Part]:
    known = [part.name for part in parts]
    for name in only:
        if name not in known:
            raise InputError(
                f"--only {name}: there is no such part.{did_you_mean(name, known)} "
                f"The parts are {', '.join(known)}."
            )
    return [part for part in parts if not only or part.name in only]


def _run(part: Part, overrides: Mapping[str, Any]) -> Result:
    options = {"with_" if key == "with" else key: value for key, value in part.options.items()}
    command: Callable[..., Result] = getattr(sim, part.command)
    try:
        return command(options.pop("game"), options.pop("decks"), **(options | dict(overrides)))
    except InputError as error:
        raise InputError(f"{part.place} ({part.name}): {error}") from None


def _check_resumable(
    folder: Folder, wanted: _Contents, parts: Sequence[tuple[Part, Manifest]], seed: int | None
) -> None:
    """Refuses a folder that holds anything but this study, which may have gained parts since."""
    path = folder.path
    if not (path / STUDY).exists():
        check_empty(path)
        return
    for name in folder.read(STUDY, _Contents).questions:
        if name not in wanted.questions and (path / name).exists():
            raise InputError(
                f"--out {path} holds another study, with a part called {name}. "
                f"Name a new folder, or delete {path / name} if that part is no longer wanted."
            )
    for part, manifest in parts:
        asked = replace(manifest, events=part.options.get("events", False))
        resumable(Folder(path / part.name), asked, seed is not None or "seed" in part.options)
