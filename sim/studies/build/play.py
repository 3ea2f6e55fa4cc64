"""A build screens many lists, races the best of them, and measures the winner on fresh seeds."""

import numpy as np
from msgspec import UNSET
from msgspec.structs import replace

from sim.agents import HEURISTIC, PRACTISED, needs_practice
from sim.analysis.lists.space import Guess
from sim.engine.errors import InputError
from sim.messages import _
from sim.runner.spec import ENEMY, Spec
from sim.runner.spec.knobs import find_deck
from sim.studies.build.aims import Aim, Targets, Wins
from sim.studies.build.bench import Bench
from sim.studies.build.final import Final
from sim.studies.build.footing import Footing
from sim.studies.build.options import Options
from sim.studies.build.result import DECK_FILE, ENEMY_FILE, Result
from sim.studies.build.screening import Screening
from sim.studies.shared.search.play import Search
from sim.studies.shared.session import Session
from sim.studies.tune import options as tune
from sim.studies.tune.targets import read_targets

_CONFIRMING, _RACING = 0.22, 0.22
"""The share of all the games for fresh seeds, and the share of the rest for the last race."""
_PRACTISED_SLOWDOWN, _A_GAME_OF_PRACTICE = 1.7, 7
"""Practised players slow a search by this factor. Its two practices cost so many of its games."""


def play(options: Options, session: Session) -> Result:
    builder, given = session.builder, session.specify(check=False)
    position = _position(options, given)
    aim, bench = _aim(options, session, given, position), Bench(options, builder, given, position)
    _check_can_change(bench)
    table = builder.check(bench.seated(given, bench.draft))
    runner = session.open(table, _question(bench, aim, position))
    knob = bench.stock.rules.difficulty
    footing = Footing(builder, knob) if knob and position != ENEMY else None
    paced = footing.slowest(table) if footing and not options.set else table
    search = _search(options, session, paced, bench.stock.rules.games)
    settings = footing.even(search, _unpractised(table)) if footing else {}
    evened = footing.at(table, settings) if footing else table
    screened = _unpractised(evened)
    if footing and len(table.decks) > 1:  # alone, a deck's cards tell more, and in shorter games
        alone = _unpractised(table.seating_only([0]))
        screened = footing.at(alone, footing.even(search, alone))
    screening = Screening(bench, aim, runner.seed)
    screening.conduct(search, screened, int((1 - _RACING) * search.left))
    final = Final(session, search, bench, aim, evened, table if settings else None)
    result = final.confirm(final.race(screening), screening.likeliest)
    if options.out is not None and runner.folder:
        file = runner.folder.path / (ENEMY_FILE if position == ENEMY else DECK_FILE)
        runner.folder.write(file, result.listing.text.encode(errors="replace"))
    return replace(result, set=settings)


def _position(options: Options, spec: Spec) -> int:
    if spec.given is not UNSET:
        raise InputError(_("A list is built for whole games, so `build` takes no --given."))
    if not spec.decks:
        raise InputError(_("Give the deck to build first, and then those that it plays with."))
    if (position := find_deck(spec, options.of)) not in (0, ENEMY):
        raise InputError(_("`build` changes the first deck, or the enemy. Name that deck first."))
    return position


def _aim(options: Options, session: Session, spec: Spec, position: int) -> Aim:
    if position == ENEMY:
        asked = tune.Options.read({"game": options.game, "decks": (), "target": options.target})
        return Targets(read_targets(asked, spec, session.builder.game.tuning))
    if options.target:
        raise InputError(_("--target is for --of enemy. A deck is built to win."))
    return Wins()


def _check_can_change(bench: Bench) -> None:
    any_guess = Guess.linear(np.zeros(len(bench.ids)))
    if bench.task == "swap" and bench.space.neighbour(bench.draft, any_guess) is None:
        raise InputError(
            _(
                "{deck} is legal, and no swap is possible. Allow --swaps, widen the --pool, or "
                "--keep fewer cards.",
                deck=bench.given.name,
            )
        )


def _question(bench: Bench, aim: Aim, position: int) -> dict[str, object]:
    space = bench.space
    return {
        "of": position,
        "swaps": bench.swaps,
        "keep": {card: int(n) for card, n in zip(bench.ids, space.least, strict=True) if n},
        "pool": dict(zip(bench.ids, space.most.tolist(), strict=True)),
        "target": [[each.metric.name, each.band.low, each.band.high] for each in aim.targets],
    }


def _search(options: Options, session: Session, table: Spec, games: int) -> Search:
    """--minutes must time some games before there is anything to practise."""
    practice = session.runner.coach.games_a_deck(table) * len(table.decks)
    if not (practice and set(table.agents) <= {PRACTISED, HEURISTIC}):
        return Search(session, options, table, games, _CONFIRMING)
    later = _A_GAME_OF_PRACTICE * practice
    paced = _unpractised(table)
    return Search(session, options, paced, games, _CONFIRMING, later, _PRACTISED_SLOWDOWN)


def _unpractised(table: Spec) -> Spec:
    """No player can practise hundreds of lists, so the heuristic screens them."""
    return replace(table, agents=tuple(HEURISTIC if needs_practice(a) else a for a in table.agents))
