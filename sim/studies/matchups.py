"""Every deck against every other, or every team against every enemy."""

from collections.abc import Mapping, Sequence
from itertools import combinations_with_replacement

from msgspec.structs import replace

from sim.analysis import metagame
from sim.analysis.scores import Scores, average, spread
from sim.runner import tempo
from sim.runner.answer import Row
from sim.runner.lab import Lab
from sim.runner.siding import Siding
from sim.runner.spec import Spec, distinct
from sim.studies.arms import Arm, Budget
from sim.studies.findings import Findings, findings
from sim.studies.metrics import FIRST_PLAYER, TURNS, WIN_RATE, columns, figure
from sim.studies.series import Series, overview


def round_robin(lab: Lab, everyone: Spec, budget: Budget, siding: Siding | None = None) -> Findings:
    """A duel's decks. Mirrors are played for what they say of the seats, and count nowhere else."""
    names = distinct(deck.name for deck in everyone.decks)
    arms = {}
    for i, j in combinations_with_replacement(range(len(names)), 2):
        # On shared seeds, a deck's luck would be the same against every opponent, and add up.
        # A pairing has two streams, for before and after siding, whichever decks follow it.
        stream, pair = j * (j + 1) + 2 * i, (names[i], names[j])
        spec = _seated(everyone, names, (i, j))
        arms[i, j] = _duel(lab, " vs ".join(pair), spec, pair, siding, stream)
    _play(lab, list(arms.values()), budget, siding)
    decks = range(len(names))

    def view(i: int, j: int) -> tuple[Arm, int]:
        return (arms[i, j], 0) if i <= j else (arms[j, i], 1)

    margins = {(i, j): _margin(arm) for (i, j), arm in arms.items() if i != j}
    shares = metagame.equilibrium_shares(margins, lab.seed, symmetric=True)
    played = [[view(i, j) for j in decks if j != i] for i in decks]
    standings = [_standing(names[i], played[i]) | columns("equilibrium", shares[i]) for i in decks]
    rings = metagame.cycles(metagame.significant_edges(margins))
    tables = {
        "matchups": [_cell(names[i], names[j], *view(i, j)) for i in decks for j in decks],
        "decks": _ranked(standings),
    }
    first = average([arm.scores(FIRST_PLAYER) for arm in arms.values()])
    length = average([arm.scores(TURNS) for arm in arms.values()])
    gap = spread([[arm.scores(WIN_RATE, side) for arm, side in row] for row in played])
    summary = {
        **tables,
        "turns": figure("mean", length),
        "spread": figure("value", gap),
        "first_player": figure("win_rate", first),
        "cycles": [[names[i] for i in ring] for ring in rings],
    }
    return _duel_findings(lab, summary, tables, list(arms.values()), siding)


def against_enemies(lab: Lab, specs: Sequence[Spec], budget: Budget) -> Findings:
    """A co-operative game's teams. The specifications differ only in their enemy."""
    names, teams = distinct(deck.name for deck in specs[0].decks), specs[0].seatings()
    enemies = distinct(spec.sides()[1] for spec in specs)
    arms = {
        (i, j): Arm(lab, f"{team.name} vs {enemies[j]}", _seated(spec, names, team.decks))
        for i, team in enumerate(teams)
        for j, spec in enumerate(specs)
    }
    _play(lab, list(arms.values()), budget)
    margins = {cell: _margin(arm) for cell, arm in arms.items()}

    def standings(labels: Sequence[str], side: int) -> list[Row]:
        seen = metagame.mirrored(margins) if side else margins
        shares = metagame.equilibrium_shares(seen, lab.seed, symmetric=False)
        return _ranked(
            [
                _standing(name, [(arm, side) for cell, arm in arms.items() if cell[side] == k])
                | columns("equilibrium", shares[k])
                for k, name in enumerate(labels)
            ]
        )

    decks = [
        _standing(name, [(arm, 0) for (i, _), arm in arms.items() if deck in teams[i].decks])
        for deck, name in enumerate(names)
    ]
    tables = {
        "matchups": [_cell(teams[i].name, enemies[j], arm, 0) for (i, j), arm in arms.items()],
        "decks": _ranked(decks),
        "teams": standings([team.name for team in teams], 0),
        "enemies": standings(enemies, 1),
    }
    return findings({"players": specs[0].team_size(), **tables}, tables, list(arms.values()))


def against_field(
    lab: Lab, specs: Mapping[str, Spec], budget: Budget, siding: Siding | None = None
) -> Findings:
    """Each deck, by name, against a field whose shares are given."""
    arms = {
        name: _duel(lab, f"{name} vs field", spec, [name, *_opponents(spec)], siding)
        for name, spec in specs.items()
    }
    _play(lab, list(arms.values()), budget, siding)
    cells = []
    for name, arm in arms.items():
        for table, opponent in enumerate(_opponents(arm.spec)):
            here = arm.games["table"] == table
            wins = arm.scores(WIN_RATE)[here]
            row = {"name": name, "opponent": opponent, "point": arm.name, "games": len(wins)}
            cells.append(row | figure("win_rate", wins.estimate()) | arm.details(0, here))
    decks = [
        _standing(name, [(arm, 0)]) | arm.details(0) | tempo.summary(arm.point.total)
        for name, arm in arms.items()
    ]
    tables = {"matchups": cells, "decks": _ranked(decks)}
    return _duel_findings(lab, tables, tables, list(arms.values()), siding)


def _opponents(spec: Spec) -> list[str]:
    """Named apart from the first deck, so that the columns are the same in every row."""
    return distinct(deck.name for deck in spec.decks[1:])


def _duel(
    lab: Lab, name: str, spec: Spec, decks: Sequence[str], siding: Siding | None, stream: int = 0
) -> Arm:
    if siding is None:
        return Arm(lab, name, spec, stream)
    return Series(lab, name, spec, siding.after_siding(spec, decks), stream)


def _duel_findings(
    lab: Lab, summary: Row, tables: dict[str, list[Row]], arms: list[Arm], siding: Siding | None
) -> Findings:
    if siding is None:
        return findings(summary, tables, arms)
    series = [arm for arm in arms if isinstance(arm, Series)]
    return findings(
        summary | {"matches": overview(lab, series, siding)},
        tables | {"side_plans": siding.applied},
        [*arms, *(sided for arm in series for sided in arm.sided)],
    )


def _seated(everyone: Spec, names: Sequence[str], seats: Sequence[int]) -> Spec:
    return replace(
        everyone,
        decks=tuple(replace(everyone.decks[i], name=names[i]) for i in seats),
        agents=tuple(everyone.agents[i] for i in seats),
        players=None,
    )


def _play(lab: Lab, arms: Sequence[Arm], budget: Budget, siding: Siding | None = None) -> None:
    if siding:
        siding.tell_of_unused()
    budget.spend(lab, arms, lambda: (arm.scores(WIN_RATE) for arm in arms))


def _margin(arm: Arm) -> Scores:
    return arm.scores(WIN_RATE, 0) - arm.scores(WIN_RATE, 1)


def _cell(name: str, opponent: str, arm: Arm, side: int) -> Row:
    wins, total = arm.scores(WIN_RATE, side), arm.point.total
    row = {"name": name, "opponent": opponent, "point": arm.name, "games": len(wins)}
    row |= figure("win_rate", wins.estimate()) | {
        "draws": total.draws,
        "unfinished": total.unfinished,
    }
    if arm.spec.enemy is None:
        goes_first = arm.games["first"] == side
        row |= columns("going_first", wins[goes_first].estimate())
        row |= columns("going_second", wins[~goes_first].estimate())
        row |= columns("first_player", arm.scores(FIRST_PLAYER).estimate())
    return (
        row
        | arm.details(side)
        | columns("turns", arm.scores(TURNS).estimate())
        | tempo.summary(total)
    )


def _standing(name: str, played: Sequence[tuple[Arm, int]]) -> Row:
    """One side's mean win rate over some matchups."""
    mean = average([arm.scores(WIN_RATE, side) for arm, side in played])
    return {"name": name, "games": mean.games, **figure("win_rate", mean)}


def _ranked(rows: list[Row]) -> list[Row]:
    return sorted(rows, key=lambda row: -row["win_rate"])
