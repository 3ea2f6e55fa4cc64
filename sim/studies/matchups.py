"""Every deck against every other, or every team against every enemy, on shared seeds."""

from collections.abc import Mapping, Sequence
from itertools import combinations_with_replacement

from msgspec.structs import replace

from sim.analysis import metagame
from sim.analysis.scores import Scores, average
from sim.runner import tempo
from sim.runner.answer import Row
from sim.runner.lab import Lab
from sim.runner.spec import Spec, distinct
from sim.studies.arms import Arm, Budget
from sim.studies.findings import Findings, findings
from sim.studies.metrics import FIRST_PLAYER, TURNS, WIN_RATE, columns, figure


def round_robin(lab: Lab, everyone: Spec, budget: Budget) -> Findings:
    """A duel's decks. Mirrors are played for what they say of the seats, and count nowhere else."""
    names = distinct(deck.name for deck in everyone.decks)
    arms = {
        (i, j): Arm(lab, f"{names[i]} vs {names[j]}", _seated(everyone, names, (i, j)))
        for i, j in combinations_with_replacement(range(len(names)), 2)
    }
    _play(lab, list(arms.values()), budget)
    decks = range(len(names))

    def view(i: int, j: int) -> tuple[Arm, int]:
        return (arms[i, j], 0) if i <= j else (arms[j, i], 1)

    margins = {(i, j): _margin(arm) for (i, j), arm in arms.items() if i != j}
    shares = metagame.equilibrium_shares(margins, lab.seed, symmetric=True)
    standings = [
        _standing(names[i], [view(i, j) for j in decks if j != i])
        | columns("equilibrium", shares[i])
        for i in decks
    ]
    rings = metagame.cycles(metagame.significant_edges(margins))
    tables = {
        "matchups": [_cell(names[i], names[j], *view(i, j)) for i in decks for j in decks],
        "decks": _ranked(standings),
    }
    first = average([arm.scores(FIRST_PLAYER) for arm in arms.values()])
    summary = {
        **tables,
        "first_player": figure("win_rate", first),
        "cycles": [[names[i] for i in ring] for ring in rings],
    }
    return findings(summary, tables, list(arms.values()))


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


def against_field(lab: Lab, specs: Mapping[str, Spec], budget: Budget) -> Findings:
    """Each deck, by name, against a field whose shares are given."""
    arms = {name: Arm(lab, f"{name} vs field", spec) for name, spec in specs.items()}
    _play(lab, list(arms.values()), budget)
    cells = []
    for name, arm in arms.items():
        # Named apart from the first deck, so that the columns are the same in every row.
        for table, opponent in enumerate(distinct(deck.name for deck in arm.spec.decks[1:])):
            wins = arm.scores(WIN_RATE)[arm.games["table"] == table]
            row = {"name": name, "opponent": opponent, "point": arm.name, "games": len(wins)}
            cells.append(row | figure("win_rate", wins.estimate()))
    decks = [_standing(n, [(arm, 0)]) | tempo.summary(arm.point.total) for n, arm in arms.items()]
    tables = {"matchups": cells, "decks": _ranked(decks)}
    return findings(tables, tables, list(arms.values()))


def _seated(everyone: Spec, names: Sequence[str], seats: Sequence[int]) -> Spec:
    return replace(
        everyone,
        decks=tuple(replace(everyone.decks[i], name=names[i]) for i in seats),
        agents=tuple(everyone.agents[i] for i in seats),
        players=None,
    )


def _play(lab: Lab, arms: Sequence[Arm], budget: Budget) -> None:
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
    return row | columns("turns", arm.scores(TURNS).estimate()) | tempo.summary(total)


def _standing(name: str, played: Sequence[tuple[Arm, int]]) -> Row:
    """One side's mean win rate over some matchups."""
    mean = average([arm.scores(WIN_RATE, side) for arm, side in played])
    return {"name": name, "games": mean.games, **figure("win_rate", mean)}


def _ranked(rows: list[Row]) -> list[Row]:
    return sorted(rows, key=lambda row: -row["win_rate"])
