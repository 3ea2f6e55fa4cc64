"""A tournament plays a round robin, a field, or teams against enemies."""

from collections.abc import Mapping, Sequence
from itertools import combinations, combinations_with_replacement

from msgspec.structs import replace

from sim.analysis import metagame
from sim.analysis.scores import Estimate, Scores, average, spread
from sim.engine.errors import InputError
from sim.messages import _
from sim.runner.figures import measure
from sim.runner.game_runner import GameRunner
from sim.runner.limits import MAX_POINTS
from sim.runner.spec import Spec, distinct
from sim.runner.spec.addresses import split_setting
from sim.runner.spec.siding import Siding, wants_matches
from sim.studies.matchups import result
from sim.studies.matchups.options import Options
from sim.studies.matchups.result import Matchup, Result, Standing
from sim.studies.shared.arms import Arm, Budget
from sim.studies.shared.matches.play import Series, overview
from sim.studies.shared.metrics import FIRST_PLAYER, TURNS, WIN_RATE
from sim.studies.shared.options import StudyOptions
from sim.studies.shared.session import Session

Pairings = Mapping[tuple[int, int], Arm]
"""Each key holds the positions of two decks, the lower first."""


def play(options: Options, session: Session) -> Result:
    tournament = Tournament(options, session)
    if options.field is not None:
        return tournament.against_field()
    return tournament.against_enemies() if session.builder.game.enemy else tournament.round_robin()


class Tournament:
    def __init__(self, options: Options, session: Session) -> None:
        self._options, self._session, self._builder = options, session, session.builder
        of_matches = wants_matches(options.best_of, options.side_plan)
        self._siding = Siding(self._builder, options.side_plan, None) if of_matches else None
        self._question = self._siding.question() if self._siding else {}
        self._budget = Budget.of(options)

    def round_robin(self) -> Result:
        """Mirrors are played for what they say of the seats, and count nowhere else."""
        everyone = duellists(self._options, self._session)
        runner, names = self._session.open(everyone, self._question), _names(everyone)
        arms, decks = {}, range(len(names))
        runner.coach.plan([seated(everyone, pair) for pair in combinations(decks, 2)])
        for i, j in combinations_with_replacement(decks, 2):
            # On shared seeds, a deck's luck would be the same against every opponent, and add up.
            # A pairing has two streams, for before and after siding, whichever decks follow it.
            stream, pair = j * (j + 1) + 2 * i, (names[i], names[j])
            arms[i, j] = self._duel(
                runner, " vs ".join(pair), seated(everyone, (i, j)), pair, stream
            )
        self._play(runner, list(arms.values()))
        cells, standings = cross_table(names, arms, runner.seed)
        rings = metagame.cycles(metagame.significant_edges(_margins(arms)))
        found = self._result(runner, list(arms.values()), cells, standings)
        found.round_robin = result.RoundRobin(
            result.Mean(average([arm.scores(TURNS) for arm in arms.values()])),
            result.Spread(spread([wins_of(arms, deck) for deck in decks])),
            result.FirstPlayer(average([arm.scores(FIRST_PLAYER) for arm in arms.values()])),
            [[names[i] for i in ring] for ring in rings],
        )
        return found

    def against_enemies(self) -> Result:
        """Play each team of a co-operative game against each enemy."""
        enemies = [[enemy] for enemy in self._options.enemy] or [[]]
        specs = [self._teams(self._session.line_up(self._options.decks, each)) for each in enemies]
        runner = self._session.open(specs[0], {"enemies": [spec.sides()[1] for spec in specs]})
        teams, foes = specs[0].seatings(), distinct(spec.sides()[1] for spec in specs)
        arms = {
            (i, j): Arm(runner, f"{team.name} vs {foes[j]}", seated(spec, team.decks))
            for i, team in enumerate(teams)
            for j, spec in enumerate(specs)
        }
        self._play(runner, list(arms.values()))
        margins = {cell: _wins(arm, 0) - _wins(arm, 1) for cell, arm in arms.items()}

        def standings(names: Sequence[str], side: int) -> list[Standing]:
            seen = metagame.mirrored(margins) if side else margins
            shares = metagame.equilibrium_shares(seen, runner.seed, symmetric=False)
            rows = []
            for k, name in enumerate(names):
                wins = [_wins(arm, side) for cell, arm in arms.items() if cell[side] == k]
                rows.append(_standing(name, wins, shares[k]))
            return _ranked(rows)

        cells = [_matchup(teams[i].name, foes[j], arm, 0) for (i, j), arm in arms.items()]
        decks = [
            _standing(name, [_wins(a) for (i, _j), a in arms.items() if deck in teams[i].decks])
            for deck, name in enumerate(_names(specs[0]))
        ]
        return replace(
            self._result(runner, list(arms.values()), cells, decks),
            players=specs[0].team_size(),
            teams=standings([team.name for team in teams], 0),
            enemies=standings(foes, 1),
        )

    def against_field(self) -> Result:
        session, entered = self._session, [[deck] for deck in self._options.decks] or [[]]
        lineups = [session.line_up(deck, self._options.enemy) for deck in entered]
        specs = [session.builder.change(lineup, self._options.set) for lineup in lineups]
        names = distinct(spec.decks[0].name for spec in specs)
        runner = session.open(specs[0], {"decks": names, **self._question})
        runner.coach.plan(specs)
        # Named apart from the first deck, so that the columns are the same in every row.
        opponents = distinct(deck.name for deck in specs[0].decks[1:])
        arms = [
            self._duel(runner, f"{name} vs field", spec, [name, *opponents])
            for name, spec in zip(names, specs, strict=True)
        ]
        self._play(runner, arms)
        cells, decks = [], []
        for name, arm in zip(names, arms, strict=True):
            for table, opponent in enumerate(opponents):
                here = arm.games["table"] == table
                wins = _wins(arm)[here].estimate()
                cell = Matchup(name, opponent, arm.name, wins.games, wins)
                cell.stages = arm.stages(0, here) if isinstance(arm, Series) else None
                cells.append(cell)
            decks.append(_standing(name, [_wins(arm)]))
            decks[-1].stages = arm.stages(0) if isinstance(arm, Series) else None
            decks[-1].tempo = measure.tempo_of(arm.point.total)
        return self._result(runner, arms, cells, decks)

    def _teams(self, lineup: Spec) -> Spec:
        """Unless told otherwise, one of three decks or more sits out of each team."""
        rules, knobs = self._builder.game.enemy, self._options.set
        addresses = [(split_setting(k) if isinstance(k, str) else k)[0] for k in knobs]
        if rules and "players" not in addresses and len(lineup.decks) > 2:
            lineup = replace(lineup, players=min(len(lineup.decks) - 1, rules.players[-1]))
        return self._builder.change(lineup, knobs)

    def _duel(
        self, runner: GameRunner, name: str, spec: Spec, decks: Sequence[str], stream: int = 0
    ) -> Arm:
        if self._siding is None:
            return Arm(runner, name, spec, stream)
        return Series(runner, name, spec, self._siding.after_siding(spec, decks), stream)

    def _play(self, runner: GameRunner, arms: Sequence[Arm]) -> None:
        if self._siding:
            self._siding.tell_of_unused()
        self._budget.spend(runner, arms, lambda: map(_wins, arms))

    def _result(
        self, runner: GameRunner, arms: list[Arm], cells: list[Matchup], decks: list[Standing]
    ) -> Result:
        series = [arm for arm in arms if isinstance(arm, Series)]
        shown = [*arms, *(sided for arm in series for sided in arm.sided)]
        return Result(
            matchups=cells,
            decks=_ranked(decks),
            matches=overview(runner, series, self._siding) if self._siding else None,
            common=measure.common(runner, [arm.point for arm in shown]),
        )


def duellists(options: StudyOptions, session: Session) -> Spec:
    """Returns the one specification that holds every deck of a round robin."""
    lineup = session.line_up(options.decks, options.enemy)
    if (count := len(lineup.decks)) < 2:
        raise InputError(_("Matchups need two decks or more, not {count}.", count=count))
    if (pairs := count * (count + 1) // 2) > MAX_POINTS:
        sizes = {"count": count, "pairs": pairs, "limit": MAX_POINTS}
        raise InputError(
            _("{count} decks make {pairs:,} matchups, and the limit is {limit:,}.", **sizes)
        )
    everyone = session.builder.change(lineup, options.set, check=False, warn_same=True)
    # As a field, since that is how a duel may hold many decks.
    session.builder.check(replace(everyone, shares=(1.0,) * (count - 1)))
    return everyone


def cross_table(
    names: Sequence[str], arms: Pairings, seed: int
) -> tuple[list[Matchup], list[Standing]]:
    """Returns each pairing as either deck sees it, and the decks from the best down."""
    decks = range(len(names))
    shares = metagame.equilibrium_shares(_margins(arms), seed, symmetric=True)
    cells = [
        _matchup(names[i], names[j], arm, int(i > j))
        for i in decks
        for j in decks
        if (arm := arms.get((min(i, j), max(i, j))))
    ]
    return cells, _ranked([_standing(names[i], wins_of(arms, i), shares[i]) for i in decks])


def wins_of(arms: Pairings, deck: int) -> list[Scores]:
    """Returns a deck's wins against each other deck."""
    return [_wins(arm, pair.index(deck)) for pair, arm in arms.items() if pair.count(deck) == 1]


def _margins(arms: Pairings) -> dict[tuple[int, int], Scores]:
    return {(i, j): _wins(arm, 0) - _wins(arm, 1) for (i, j), arm in arms.items() if i != j}


def _names(spec: Spec) -> list[str]:
    return distinct(deck.name for deck in spec.decks)


def seated(everyone: Spec, seats: Sequence[int]) -> Spec:
    names = zip(everyone.decks, _names(everyone), strict=True)
    decks = tuple(replace(deck, name=name) for deck, name in names)
    return replace(everyone, decks=decks).seating_only(seats)


def _wins(arm: Arm, side: int = 0) -> Scores:
    return arm.scores(WIN_RATE, side)


def _matchup(name: str, opponent: str, arm: Arm, side: int) -> Matchup:
    wins, total = _wins(arm, side), arm.point.total
    cell = Matchup(
        name=name,
        opponent=opponent,
        point=arm.name,
        games=len(wins),
        win_rate=wins.estimate(),
        draws=total.draws,
        unfinished=total.unfinished,
        stages=arm.stages(side) if isinstance(arm, Series) else None,
        turns=arm.scores(TURNS).estimate(),
        tempo=measure.tempo_of(total),
    )
    if arm.spec.enemy is None:
        goes_first = arm.games["first"] == side
        cell.going_first = wins[goes_first].estimate()
        cell.going_second = wins[~goes_first].estimate()
        cell.first_player = arm.scores(FIRST_PLAYER).estimate()
    return cell


def _standing(name: str, wins: Sequence[Scores], share: Estimate | None = None) -> Standing:
    mean = average(wins)
    return Standing(name, mean.games, mean, equilibrium=share)


def _ranked(rows: list[Standing]) -> list[Standing]:
    return sorted(rows, key=lambda row: -row.win_rate.value)
