"""Puts the page together. It reads the summary and the small tables, and never a game's rows."""

import base64
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from sim.engine.errors import InputError
from sim.report.font import web_font
from sim.report.html import findings
from sim.report.html.card import Card, cards
from sim.report.html.tables import Table, side_by_side, tables, unmodelled
from sim.report.plots import gallery
from sim.report.plots.plot import WIDTH, Plot
from sim.report.story import Story
from sim.report.study import StudyAnswer
from sim.runner.folder import UNFINISHED

_FONT_GOES_HERE = "/* font */"


@dataclass(frozen=True)
class Section:
    """One command's result. A study file has one for each part."""

    heading: str
    lineup: str
    provenance: str
    findings: list[str]
    cautions: list[str]
    cards: list[Card]
    plots: list[Plot]
    tables: list[Table]
    warnings: list[str]
    unmodelled: Table
    command: str | None


def write(story: Story, file: Path) -> Path:
    data, draft = page(story).encode(errors="replace"), file.parent / f".{file.name}{UNFINISHED}"
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(data)
        draft.replace(file)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise InputError(f"Cannot write {file}: {error.strerror or error}.") from None
    return file


def page(story: Story) -> str:
    template = _environment().get_template("report.html")
    text = template.render(
        say=story.say,
        title=_title(story),
        is_study=isinstance(story.answer, StudyAnswer),
        sections=_sections(story),
        overview=side_by_side(story),
        version=story.answer.manifest.tenbin,
    )
    font = web_font(text)
    face = font and f"@font-face {{ font-family: Embedded; src: url({_url('font/woff', font)}); }}"
    head, end_of_head, body = text.partition("<title>")
    return head.replace(_FONT_GOES_HERE, face or "") + end_of_head + body


def fragment(story: Story) -> str:
    """What a notebook shows: the findings, and the first plot and table."""
    return _environment().get_template("notebook.html").render(sections=_sections(story))


def _sections(story: Story) -> list[Section]:
    if not isinstance(story.answer, StudyAnswer):
        return [_section(story, "")]
    return [
        _section(
            Story(story.answer.parts[part["name"]], story.say), part["question"] or part["name"]
        )
        for part in story.summary["parts"]
    ]


def _section(story: Story, heading: str) -> Section:
    say, summary, manifest = story.say, story.summary, story.answer.manifest
    return Section(
        heading=heading,
        lineup=_lineup(story),
        provenance=say(
            "{game}: {games} games, {agents} play, seed {seed}. Brackets hold 95% intervals.",
            game=say.label(manifest.title),
            games=f"{summary.get('matches', summary)['games']:,}",
            agents=say.each(list(dict.fromkeys(manifest.spec["agents"]))),
            seed=summary["seed"],
        ),
        findings=findings.findings(story),
        cautions=findings.cautions(story),
        cards=cards(story),
        plots=gallery.plots(story),
        tables=tables(story),
        warnings=[say.warning(text) for text in summary["warnings"]],
        unmodelled=unmodelled(story),
        command=story.answer.command_line,
    )


def _lineup(story: Story) -> str:
    """Who played, and under which changes, for a reader who never saw the command."""
    say, decks, enemies = story.say, story.decks, [story.enemy] if story.enemy else []
    if story.command == "matchups":
        decks = sorted(row["name"] for row in story.table("decks"))
        enemies = sorted(row["name"] for row in story.table("enemies"))
    lists = {
        "Decks: {names}.": decks,
        "Against: {names}.": enemies,
        "Changed: {names}.": story.settings,
    }
    return say.sentences(
        say(text, names=say.listed(names)) for text, names in lists.items() if names
    )


def _title(story: Story) -> str:
    say, summary = story.say, story.summary
    if story.command == "study":
        return say.label(summary["title"])
    titles = {
        "run": "Who wins, and how fast?",
        "compare": "Does this change matter?",
        "sweep": "How does the result move?",
        "tune": "Which value gives this result?",
        "matchups": "Which decks dominate?",
        "impact": "Which cards carry the deck?",
    }
    return say(titles[story.command])


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("sim.report.html"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["image"] = lambda plot: _url("image/svg+xml", plot.svg())
    environment.globals["usual_width"] = WIDTH
    return environment


def _url(kind: str, data: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(data).decode()}"
