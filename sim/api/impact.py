"""Which cards carry a deck?"""

from typing import Unpack

from sim.api.reporting import reported
from sim.api.result import Result, finish
from sim.api.shared import Names, Shared, open_lab, prepare
from sim.runner.knobs import find_deck
from sim.studies import impact as study
from sim.studies.arms import Budget
from sim.studies.metrics import find_metric


@reported
def impact(
    game: str,
    *decks: Names,
    of: str | int = 1,
    metric: str = "win_rate",
    games: int | None = None,
    precision: float | None = None,
    **shared: Unpack[Shared],
) -> Result:
    """Plays `games` games (4,000 by default), then the same again with each card made a blank.

    `of` is the deck: its position from 1, its name, or `"enemy"`.
    """
    budget = Budget.of(games, precision)
    bench, spec = prepare(game, decks, shared)
    looked_at, position = find_metric(metric, spec), find_deck(spec, str(of))
    with open_lab("impact", bench, spec, shared, {"of": position, "metric": metric}) as lab:
        return finish(lab, *study.impact(lab, bench, spec, position, looked_at, budget))
