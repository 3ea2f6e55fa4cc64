"""This module runs study files, and opens what was stored."""

import dataclasses
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from sim.api.calls import conduct, document_options
from sim.api.result import Result
from sim.api.study_files import Part, bundled_texts, read_study
from sim.engine.errors import InputError, did_you_mean
from sim.engine.replay.story import Replay
from sim.formats.text import located
from sim.messages import _, listed, sentences
from sim.render.language import choose_language
from sim.render.view import Table, View
from sim.runner.replay.stories import HIGHLIGHTS
from sim.runner.store.answer import FORMAT, Answer, Manifest
from sim.runner.store.folder import REPORT, STUDY, SUMMARY, Folder, pretty_json
from sim.runner.store.resuming import check_empty, locked, resumable
from sim.studies import study_module
from sim.studies.shared.kinds import Name
from sim.studies.shared.options import FileOptions

_REHEARSAL: dict[str, Any] = {"games": 1, "jobs": 1, "quiet": True, "keep_rows": False}
_REHEARSAL |= {"events": False, "out": None, "cluster": None, "practice": 0}


class _Contents(msgspec.Struct):
    format: int
    title: str
    questions: dict[str, str]
    """Each key is a part's name, which is that of its folder."""


class Study(Result):
    """This holds a study file's results. `study["name"]` is one part's, with its games."""

    def __init__(
        self, contents: _Contents, parts: Mapping[str, Result], folder: Folder | None, language: str
    ) -> None:
        self.parts, self._contents = dict(parts), contents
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
        super().__init__(Answer(manifest, summary, tables, {}), folder, language)

    def __getitem__(self, name: str) -> Result:
        return self.parts[name]

    def _view(self) -> View:
        title, questions = self._contents.title, self._contents.questions
        known = bundled_texts(title)
        views = [
            dataclasses.replace(
                part._view(), title=known.get(questions[name], questions[name]), name=name
            )
            for name, part in self.parts.items()
        ]
        return View(known.get(title, title), list(_side_by_side(views)), parts=views)

    def _highlights(self, kinds: Sequence[str] = HIGHLIGHTS) -> Replay:
        """A later part adds only its closest game, so that a long study's page stays small."""
        told = {
            name: part._highlights(("closest",) if number else kinds)
            for number, (name, part) in enumerate(self.parts.items())
        }
        stories = tuple(
            story._replace(
                title=_("{part}: {game}", part=name, game=story.title),
                notes=(*_point_note(self.parts[name]), *story.notes),
            )
            for name, games in told.items()
            for story in games.stories
        )
        missing = [located(name, g.conclusion) for name, g in told.items() if g.conclusion]
        return Replay(_("Games to watch"), stories, sentences(*missing))

    def _has_errors(self) -> bool:
        return any(part._has_errors() for part in self.parts.values())

    def _stored(self) -> Folder:
        parts = listed(self.parts)
        raise InputError(_("A study's games belong to its parts. Name one: {parts}.", parts=parts))


def _point_note(part: Result) -> list[str]:
    """One heading stands over the games of all the parts, so it cannot name their points."""
    note = _("It was played at the point {point!r}.", point=part._usual_point())
    return [note] if len(part.points) > 1 else []


def _side_by_side(parts: Sequence[View]) -> Iterator[Table]:
    """One table for each kind of overview that several parts give."""
    overviews = [(part.name, table) for part in parts for table in part.tables("overview")]
    for title, table in {table.title: table for _name, table in overviews}.items():
        rows = [[name, *row] for name, t in overviews if t.title == title for row in t.rows]
        if len(rows) > 1:
            yield Table(title, [_("Part"), *table.columns], rows, table.words + 1)


def study(file: Name, **options: Any) -> Study:
    """Run a study file, or a bundled study by its name. `games` and `seed` override the file's."""
    asked = FileOptions.read({"file": file, **options})
    language, read = choose_language(asked.lang), read_study(asked.file)
    parts = _chosen(read.parts, asked.only)
    overrides = {k: v for k, v in options.items() if k != "only" and v is not None}
    # One game of each part finds a misspelt deck or knob in the last before the first is played.
    # The first needs that only to be compared with what a folder holds.
    doubted = parts[1:] if asked.out is None else parts
    rehearsed = [(part, _rehearse(part, overrides)) for part in doubted]
    contents = _Contents(FORMAT, read.title, {part.name: part.question for part in read.parts})

    def play(part: Part, place: Path | None) -> Result:
        again = ["study", asked.file, "--only", part.name]
        again += ["--games", str(asked.games)] if asked.games else []
        again += [] if asked.practice is None else ["--practice", str(asked.practice)]
        return _run(part, overrides | {"out": place, "report": False}, again)

    if asked.out is None:
        return Study(contents, {part.name: play(part, None) for part in parts}, None, language)
    folder = Folder(Path(asked.out).expanduser())
    with locked(folder, lambda: _check_resumable(folder, contents, rehearsed, asked.seed)):
        folder.write_json(STUDY, contents, pretty=True)
        for name in (SUMMARY, REPORT):
            (folder.path / name).unlink(missing_ok=True)
        results = {part.name: play(part, folder.path / part.name) for part in parts}
        stored = _load_study(folder, language)
        folder.write(folder.path / SUMMARY, pretty_json(stored.summary))
        if asked.report:
            stored.report()
    return Study(contents, results, folder, language)


document_options(study, FileOptions)


def load(path: Name, lang: str | None = None) -> Result:
    """Open a folder that was written with `out`, to print in the language `lang`."""
    folder, language = Folder(Path(path).expanduser()), choose_language(lang)
    if (folder.path / STUDY).exists():
        return _load_study(folder, language)
    return Result(folder.answer(), folder, language)


def _load_study(folder: Folder, language: str) -> Study:
    """The parts that have finished."""
    contents = folder.read(STUDY, _Contents)
    done = [name for name in contents.questions if (folder.path / name / SUMMARY).exists()]
    if not done:
        raise InputError(
            _("No part of the study in {path} has finished. Run it again.", path=folder.path)
        )
    folders = {name: Folder(folder.path / name) for name in done}
    parts = {name: Result(each.answer(), each, language) for name, each in folders.items()}
    return Study(contents, parts, folder, language)


def _chosen(parts: Sequence[Part], only: Sequence[str]) -> list[Part]:
    known = [part.name for part in parts]
    for name in only:
        if name not in known:
            values = {"name": name, "near": did_you_mean(name, known), "all": listed(known)}
            raise InputError(
                _("--only {name}: there is no such part.{near} The parts are {all}.", **values)
            )
    return [part for part in parts if not only or part.name in only]


def _run(part: Part, overrides: Mapping[str, Any], command: Sequence[str] = ()) -> Result:
    try:
        options = study_module(part.command, "options").Options.read({**part.options, **overrides})
        return conduct(part.command, options, command)
    except InputError as error:
        values = {"place": part.place, "name": part.name, "cause": error}
        raise InputError(_("{place} ({name}): {cause}", **values)) from None


def _rehearse(part: Part, overrides: Mapping[str, Any]) -> Manifest:
    """Returns the manifest that the part will have, which names the practice left out here."""
    manifest = _run(part, {**overrides, **_REHEARSAL})._answer.manifest
    practice = {**part.options, **overrides}.get("practice")
    return replace(manifest, question=manifest.question | {"practice": practice})


def _check_resumable(
    folder: Folder, wanted: _Contents, parts: Sequence[tuple[Part, Manifest]], seed: int | None
) -> None:
    """Refuse a folder that holds anything but this study, which may have gained parts since."""
    path = folder.path
    if not (path / STUDY).exists():
        check_empty(path)
        return
    for name in folder.read(STUDY, _Contents).questions:
        if name not in wanted.questions and (path / name).exists():
            raise InputError(
                _(
                    "--out {path} holds another study, with a part called {name}. "
                    "Name a new folder, or delete {part} if that part is no longer wanted.",
                    path=path,
                    name=name,
                    part=path / name,
                )
            )
    for part, manifest in parts:
        asked = replace(manifest, events=part.options.get("events", False))
        resumable(Folder(path / part.name), asked, seed is not None or "seed" in part.options)
