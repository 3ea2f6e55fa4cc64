"""A view becomes one self-contained page, or a notebook's output."""

import base64
import hashlib
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined

from sim.engine.replay.story import Replay
from sim.messages import _
from sim.render.font import web_font
from sim.render.language import translated
from sim.render.plots import figures
from sim.render.replay import packing
from sim.render.view import TableCard, View

_FONT_GOES_HERE = "/* font */"


def page(view: View, language: str, version: str, games: Replay) -> str:
    """The report. `games` are there to watch, and their conclusion may say why there are none."""
    words = {
        "space": _(" "),
        "by_turn": _("Turn by turn"),
        "warnings": _("Warnings"),
        "reproduce": _("To reproduce it"),
        "no_command": _(
            "The command was not recorded. manifest.json has the decks, cards, rules and seed."
        ),
        "footer": _(
            "Simulated with Tenbin {version}. The figures describe these computer players, and "
            "people may play differently.",
            version=version,
        ),
    }
    values = translated({"view": view, "words": words}, language) | _player(games, language)
    return _with_its_font(_environment().get_template("report.html").render(values))


def card_page(cards: Sequence[TableCard], language: str) -> str:
    """The table cards alone, each a printed page."""
    values = {"cards": translated(list(cards), language), "language": language}
    return _with_its_font(_environment().get_template("cards.html").render(values))


def replay_page(replay: Replay, language: str) -> str:
    template = _environment().get_template("replay.html")
    return _with_its_font(template.render(_player(replay, language)))


def replay_frame(replay: Replay, language: str) -> str:
    """The page in a frame, which keeps its keys and styles apart from a notebook's."""
    values = {"title": translated(replay.title, language), "page": replay_page(replay, language)}
    return _environment().get_template("frame.html").render(values)


def _player(replay: Replay, language: str) -> dict[str, object]:
    """The values of player.html. The page's policy lets no script run but this one."""
    script = (files("sim.render") / "templates" / "replay.js").read_text("utf-8")
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    player = replay.stories and {
        "script": script,
        "script_hash": f"sha256-{digest}",
        "data": packing.data(replay, language),
        "words": translated(packing.words(), language),
    }
    watch = translated({"title": replay.title, "note": replay.conclusion}, language)
    return {"language": language, "player": player, "watch": watch}


def _with_its_font(text: str) -> str:
    font = web_font(text)
    face = font and f"@font-face {{ font-family: Embedded; src: url({_url('font/woff', font)}); }}"
    head, end_of_head, body = text.partition("<title>")
    return head.replace(_FONT_GOES_HERE, face or "") + end_of_head + body


def fragment(view: View, language: str) -> str:
    """The findings, and the first plot and table."""
    return _environment().get_template("notebook.html").render(view=translated(view, language))


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("sim.render"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["image"] = lambda plot: _url("image/svg+xml", figures.svg(plot))
    environment.filters["width"] = lambda plot: figures.size(plot)[0]
    environment.globals["usual_width"] = figures.WIDTH
    return environment


def _url(kind: str, data: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(data).decode()}"
