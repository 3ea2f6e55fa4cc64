"""Does this change matter, and by how much?"""

from collections.abc import Sequence
from typing import Unpack

from sim.api.reporting import reported
from sim.api.result import Result, finish
from sim.api.shared import Names, Settings, Shared, names, open_lab, prepare, settings
from sim.engine.errors import InputError
from sim.runner.addresses import spell
from sim.runner.bench import Bench
from sim.runner.limits import MAX_DECK_SIZE, whole_number
from sim.runner.spec import Spec, distinct
from sim.studies.arms import Budget
from sim.studies.compare import BASE, MOST_GAMES, Comparison
from sim.studies.metrics import find_metric, positive
from sim.studies.skill import SkillCheck, search_games

Swap = tuple[str, str, int]
"""The card that leaves, the card that takes its place, and how many copies."""


@reported
def compare(
    game: str,
    *decks: Names,
    change: Settings | None = None,
    swap: Swap | Sequence[Swap] = (),
    with_: Names | None = None,
    metric: str = "win_rate",
    margin: float | None = None,
    games: int | None = None,
    precision: float | None = None,
    sequential: bool = False,
    skill_check: bool = False,
    skill_games: int | None = None,
    **shared: Unpack[Shared],
) -> Result:
    """Plays the base and a change on the same shuffles and dice, and reports the difference.

    `change` is one candidate, and so is each `swap` and each deck of `with_`. Several are raced,
    and the winner is measured again on fresh seeds. With neither `games` nor `precision`, or with
    `sequential`, it plays until the question is settled.
    """
    if sequential and precision is not None:
        raise InputError("Give --sequential or --precision, not both: each says when to stop.")
    budget = Budget.of(games, precision, MOST_GAMES)
    skill = search_games(skill_check, skill_games)
    bench, spec = prepare(game, decks, shared)
    looked_at = find_metric(metric, spec)
    largest = 1 if looked_at.is_rate else spec.options.turn_limit
    margin = looked_at.margin if margin is None else positive("--margin", margin, largest)
    candidates = _candidates(bench, spec, change, swap, names(with_), names(shared.get("mayor")))
    question = {"candidates": list(candidates), "metric": metric}
    with open_lab("compare", bench, spec, shared, question) as lab:
        until_settled = sequential or (games is None and precision is None)
        comparison = Comparison(lab, looked_at, margin, budget, until_settled)
        found = comparison.conduct(spec, candidates)
        if skill:
            changed = candidates[found[0]["change"]]
            found = SkillCheck(lab, spec, skill, found).of_comparison(comparison, changed)
        return finish(lab, *found)


def _candidates(
    bench: Bench,
    spec: Spec,
    change: Settings | None,
    swaps: Swap | Sequence[Swap],
    versions: Sequence[str],
    mayors: Sequence[str],
) -> dict[str, Spec]:
    found = []
    if knobs := settings(change):
        name = " ".join(k if isinstance(k, str) else f"{k[0]}={spell(k[1])}" for k in knobs)
        found.append((name, bench.change(spec, knobs, warn_same=True)))
    for swap in [swaps] if swaps and isinstance(swaps[0], str) else swaps:
        if not isinstance(swap, tuple | list) or len(swap) != 3:
            raise InputError(f"A swap is OUT, IN and COUNT, as in ('R-1', 'R-2', 2), not {swap!r}.")
        out, in_, count = str(swap[0]), str(swap[1]), swap[2]
        count = whole_number("The COUNT of --swap", count, 1, MAX_DECK_SIZE)
        name = f"{count} {in_} for {out}"
        try:
            found.append((name, bench.swap(spec, 0, out, in_, count)))
        except InputError as error:
            raise InputError(f"--swap {out} {in_} {count}: {error}") from None
    for version in versions:
        deck = bench.catalog.load_deck(version, mayors)
        found.append((deck.name, bench.with_deck(spec, 0, deck)))
    if not found:
        raise InputError(
            "There is nothing to compare. Give --change KNOB=VALUE, --swap OUT IN COUNT or "
            "--with DECK."
        )
    _, *unique = distinct([BASE, *(name for name, _ in found)])
    return dict(zip(unique, (changed for _, changed in found), strict=True))
