"""Which decks dominate?"""

from collections.abc import Sequence
from typing import Any, cast

from msgspec.structs import replace

from sim.api.reporting import reported
from sim.api.result import Result, finish
from sim.api.shared import Names, Shared, agent_names, names, open_bench, open_lab, settings
from sim.engine.errors import InputError
from sim.runner.addresses import split_setting
from sim.runner.bench import Bench, Setting
from sim.runner.limits import MAX_POINTS
from sim.runner.siding import Siding, wants_matches
from sim.runner.spec import Spec, distinct
from sim.studies import matchups as study
from sim.studies.arms import Budget


@reported
def matchups(
    game: str,
    *decks: Names,
    enemy: Names | None = None,
    games: int | None = None,
    precision: float | None = None,
    best_of: int | None = None,
    side_plan: Names | None = None,
    **options: Any,
) -> Result:
    """Plays `games` games (4,000 by default) of every pairing of the decks.

    With a `field`, each deck plays that. In a co-operative game, every team of `players` decks
    plays each `enemy`; by default one deck sits out of each team, if there are three or more.
    With `best_of=3` or a `side_plan`, it plays matches. The other options are those of `run`.
    """
    plans, shared = names(side_plan), cast(Shared, options)
    bench = open_bench(game, shared, sided=bool(plans))
    siding = Siding(bench, plans, first_deck=None) if wants_matches(best_of, plans) else None
    budget = Budget.of(games, precision, unit="matches" if siding else "games")
    question = siding.question() if siding else {}
    if shared.get("field") is not None:
        entrants = _entrants(bench, names(decks), enemy, shared)
        first = next(iter(entrants.values()))
        with open_lab(
            "matchups", bench, first, shared, {"decks": list(entrants), **question}
        ) as lab:
            return finish(lab, *study.against_field(lab, entrants, budget, siding))
    knobs, agents = settings(shared.get("set")), agent_names(shared)
    enemies: Sequence[str | None] = names(enemy)
    lineups = [
        bench.specify(names(decks), agents, foe, mayors=names(shared.get("mayor")))
        for foe in enemies or [None]
    ]
    if bench.game.enemy:
        specs = [_teams(bench, lineup, knobs) for lineup in lineups]
        question = {"enemies": [spec.sides()[1] for spec in specs]}
        with open_lab("matchups", bench, specs[0], shared, question) as lab:
            return finish(lab, *study.against_enemies(lab, specs, budget))
    everyone = _duellists(bench, lineups[0], knobs)
    with open_lab("matchups", bench, everyone, shared, question) as lab:
        return finish(lab, *study.round_robin(lab, everyone, budget, siding))


def _duellists(bench: Bench, lineup: Spec, knobs: Sequence[Setting]) -> Spec:
    count = len(lineup.decks)
    if count < 2:
        raise InputError(f"Matchups need two decks or more, not {count}.")
    if (pairs := count * (count + 1) // 2) > MAX_POINTS:
        raise InputError(f"{count} decks make {pairs:,} matchups, and the limit is {MAX_POINTS:,}.")
    everyone = bench.change(lineup, knobs, check=False, warn_same=True)
    # As a field, since that is how a duel may hold many decks.
    bench.check(replace(everyone, shares=(1.0,) * (count - 1)))
    return everyone


def _teams(bench: Bench, lineup: Spec, knobs: Sequence[Setting]) -> Spec:
    addresses = [(split_setting(k) if isinstance(k, str) else k)[0] for k in knobs]
    if bench.game.enemy and "players" not in addresses and len(lineup.decks) > 2:
        lineup = replace(lineup, players=min(len(lineup.decks) - 1, bench.game.enemy.players[-1]))
    return bench.change(lineup, knobs)


def _entrants(
    bench: Bench, decks: Sequence[str], enemy: Names | None, shared: Shared
) -> dict[str, Spec]:
    """Each deck, by name, with the field as its opponent."""
    agents = agent_names(shared)
    foe = next(iter(names(enemy)), None)
    specs = [
        bench.change(
            bench.specify(deck, agents, foe, str(shared.get("field"))), settings(shared.get("set"))
        )
        for deck in [[deck] for deck in decks] or [[]]
    ]
    return dict(zip(distinct(spec.decks[0].name for spec in specs), specs, strict=True))
