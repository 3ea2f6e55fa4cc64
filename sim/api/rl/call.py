"""`sim.env` sets a game up as a study would, and hands it to PettingZoo."""

from functools import partial
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from sim.api.calls import with_decks
from sim.engine.errors import InputError, did_you_mean
from sim.messages import _
from sim.render.language import choose_language
from sim.render.terminal import warn
from sim.runner.agents.own_agents import name_of
from sim.studies.shared.options import StudyOptions
from sim.studies.shared.session import Session

if TYPE_CHECKING:
    from sim.api.rl.environment import Environment

_OPTIONS = (
    *("enemy", "field", "set", "cards", "mayor", "given", "practice"),
    *("allow_illegal", "strict", "no_stand_ins", "lang", "quiet"),
)


def env(
    game: str, *decks: Any, others: Any = None, render_mode: str | None = None, **options: Any
) -> "Environment":
    """Return the game as a PettingZoo environment, in which each player's seat is an agent.

    With `others`, that agent of Tenbin's plays every seat but the first. The `options` are those of
    a study that decide the games, such as `set`, `enemy` and `given`.
    """
    if find_spec("pettingzoo") is None:
        raise ImportError(_('sim.env needs PettingZoo. Install it: pip install "tenbin[rl]"'))
    from sim.api.rl.environment import Environment

    if unknown := [name for name in options if name not in _OPTIONS]:
        raise TypeError(f"There is no option {unknown[0]!r}.{did_you_mean(unknown[0], _OPTIONS)}")
    if render_mode not in (None, "ansi", "human"):
        raise InputError(_('render_mode is "ansi" or "human", not {mode!r}.', mode=render_mode))
    asked = StudyOptions.read(with_decks(game, decks, options))
    with Session("env", asked, partial(warn, language=choose_language(asked.lang))) as session:
        spec = session.specify()
        if others is not None:
            spec = session.builder.check(replace(spec, agents=(name_of(others),) * len(spec.decks)))
            spec = session.open(spec).coach.prepared(spec)
    seats = len(spec.seatings()[0].decks)
    return Environment(spec, range(seats if others is None else 1), render_mode)
