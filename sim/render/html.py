"""A view becomes one self-contained page, or a notebook's output."""

import base64
from collections.abc import Sequence
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from sim.messages import _
from sim.render.font import web_font
from sim.render.language import translated
from sim.render.plots import figures
from sim.render.view import TableCard, View

_FONT_GOES_HERE = "/* font */"


def page(view: View, language: str, version: str) -> str:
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
    values = translated({"view": view, "words": words, "language": language}, language)
    return _with_its_font(_environment().get_template("report.html").render(values))


def card_page(cards: Sequence[TableCard], language: str) -> str:
    """The table cards alone, each a printed page."""
    values = {"cards": translated(list(cards), language), "language": language}
    return _with_its_font(_environment().get_template("cards.html").render(values))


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
