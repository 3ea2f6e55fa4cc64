"""The commands that play more than one point."""

import re
from itertools import islice
from typing import Annotated, Any

from typer import Option
from typer.core import TyperCommand

import sim
from sim.cli.options import (
    BestOf,
    Decks,
    Game,
    Games,
    Precision,
    SidePlan,
    SkillCheck,
    SkillGames,
    study,
)

Metric = Annotated[
    str, Option(metavar="NAME", help="win_rate (the first side's), first_player or turns.")
]


class WithSwaps(TyperCommand):
    """Typer has no repeatable option of three values, so each value gets a `--swap` of its own."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        spread: list[str] = []
        words = iter(args)
        for word in words:
            option, equals, attached = word.partition("=")
            if option != "--swap":
                spread.append(word)
                continue
            values = [attached, *islice(words, 2)] if equals else list(islice(words, 3))
            if len(values) < 3 or not re.fullmatch(r"\d{1,9}", values[2]):
                raise sim.InputError(
                    f"--swap takes OUT IN COUNT, as in `R-1 R-2 2`, not {' '.join(values)!r}."
                )
            spread += [f"--swap={value}" for value in values]
        return super().parse_args(ctx, spread)


@study
def compare(
    game: Game,
    decks: Decks,
    change: Annotated[
        list[str] | None,
        Option(metavar="KNOB=VALUE", help="A knob to change. Repeated, they make one change."),
    ] = None,
    swap: Annotated[
        list[str] | None,
        Option(
            metavar="OUT IN COUNT",
            help="A candidate: the first deck with COUNT copies of OUT replaced by IN. Repeatable.",
        ),
    ] = None,
    with_: Annotated[
        list[str] | None,
        Option("--with", metavar="DECK", help="A candidate for the first deck. Repeatable."),
    ] = None,
    metric: Metric = "win_rate",
    margin: Annotated[
        float | None,
        Option(metavar="M", help="A smaller difference counts as the same (0.01, or 0.1 turns)."),
    ] = None,
    games: Games = None,
    precision: Precision = None,
    sequential: Annotated[
        bool, Option("--sequential", help="Stop as soon as it is settled. Then -n is the most.")
    ] = False,
    skill_check: SkillCheck = False,
    skill_games: SkillGames = None,
    **shared: Any,
) -> "sim.Result":
    """Does this change matter, and by how much? Without -n, plays until that is settled."""
    words = swap or []
    swaps = [(words[i], words[i + 1], int(words[i + 2])) for i in range(0, len(words), 3)]
    return sim.compare(
        game,
        decks,
        change=change,
        swap=swaps,
        with_=with_,
        metric=metric,
        margin=margin,
        games=games,
        precision=precision,
        sequential=sequential,
        skill_check=skill_check,
        skill_games=skill_games,
        **shared,
    )


@study
def sweep(
    game: Game,
    decks: Decks,
    vary: Annotated[
        list[str],
        Option(metavar="KNOB=VALUES", help="1,2,3 or 1..4:0.5 or [1,1,2],[1,2,2]. Once or twice."),
    ],
    metric: Metric = "win_rate",
    games: Games = None,
    precision: Precision = None,
    **shared: Any,
) -> "sim.Result":
    """How does the result move with one or two knobs? Plays 4,000 games at each point."""
    return sim.sweep(
        game, decks, vary=vary, metric=metric, games=games, precision=precision, **shared
    )


@study
def tune(
    game: Game,
    decks: Decks,
    vary: Annotated[
        list[str], Option(metavar="KNOB", help="A numeric knob. KNOB=LOW..HIGH bounds the search.")
    ],
    target: Annotated[float, Option(metavar="T", help="The result to reach, such as 0.6.")],
    tolerance: Annotated[
        float | None, Option(metavar="D", help="How near counts as reached (0.02, or 0.2 turns).")
    ] = None,
    metric: Metric = "win_rate",
    games: Games = None,
    precision: Precision = None,
    skill_check: SkillCheck = False,
    skill_games: SkillGames = None,
    **shared: Any,
) -> "sim.Result":
    """Which value of a knob gives this result? Confirms it on fresh seeds."""
    if len(vary) > 1:
        raise sim.InputError("A tuning takes one --vary. Fix the other knob with --set, or sweep.")
    return sim.tune(
        game,
        decks,
        vary=vary[0],
        target=target,
        tolerance=tolerance,
        metric=metric,
        games=games,
        precision=precision,
        skill_check=skill_check,
        skill_games=skill_games,
        **shared,
    )


@study
def matchups(
    game: Game,
    decks: Decks,
    enemy: Annotated[
        list[str] | None,
        Option(metavar="NAME", help="In a co-operative game, an enemy for the teams. Repeatable."),
    ] = None,
    games: Games = None,
    precision: Precision = None,
    best_of: BestOf = None,
    side_plan: SidePlan = None,
    **shared: Any,
) -> "sim.Result":
    """Which decks dominate? Plays 4,000 games of each pairing."""
    return sim.matchups(
        game,
        decks,
        enemy=enemy,
        games=games,
        precision=precision,
        best_of=best_of,
        side_plan=side_plan,
        **shared,
    )


@study
def impact(
    game: Game,
    decks: Decks,
    of: Annotated[
        str, Option(metavar="DECK", help="Whose cards: a deck's position or name, or `enemy`.")
    ] = "1",
    metric: Metric = "win_rate",
    games: Games = None,
    precision: Precision = None,
    **shared: Any,
) -> "sim.Result":
    """Which cards carry the first deck? Plays 4,000 games with each one made a blank."""
    return sim.impact(game, decks, of=of, metric=metric, games=games, precision=precision, **shared)
