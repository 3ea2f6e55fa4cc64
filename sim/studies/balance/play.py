"""`balance` looks at a format, searches if it misses a goal, and confirms what it found."""

from collections import Counter
from collections.abc import Sequence

from sim.analysis.intervals import ALPHA
from sim.analysis.scores import average, simultaneous
from sim.engine.errors import InputError
from sim.messages import _
from sim.runner.limits import whole_number
from sim.runner.practice.coach import Coach
from sim.runner.spec import Spec
from sim.studies.balance import notes
from sim.studies.balance.changes import Change, Patch, list_changes
from sim.studies.balance.figures import RoundRobin
from sim.studies.balance.format import Format
from sim.studies.balance.goals import Goals, Shortfall
from sim.studies.balance.options import Options
from sim.studies.balance.result import Note, Result, Rung
from sim.studies.balance.scope import Scope
from sim.studies.balance.search import PatchSearch
from sim.studies.balance.trials import Trials
from sim.studies.matchups.play import duellists
from sim.studies.shared.arms import Arm, pooled
from sim.studies.shared.search.play import Search
from sim.studies.shared.session import Session

MAX_DECKS, MAX_CHANGES = 12, 12
GAMES_A_DECK = 25_000
_CONFIRMING, _HEADLINE = 0.4, 0.72
"""The first is a share of all games. The headline has the second of those, and notes the rest."""
_LOOKS = (0.07, 0.2, 0.4)
"""The unchanged format gets up to these shares of the search's games, while it is in doubt."""
_MOST_PRACTICES = 4
"""The confirmation shares its games among so many, since one practice's luck would swamp them."""
_LATER_PRACTICE = 4 + _MOST_PRACTICES
"""Practice under the leading patches takes about as long as this many times its first games."""
_SLOWDOWN = 1.3
"""Setting up its many trials and fitting the model slow a search by about this factor."""


def play(options: Options, session: Session) -> Result:
    most = whole_number("--max-changes", options.max_changes, 1, MAX_CHANGES)
    spec = _specify(options, session)
    changes, goals = _changes_and_goals(options, session, spec, most)
    format = Format(session.builder, spec, changes)
    question = {"band": goals.band, "lopsided": goals.lopsided, "first_player": goals.first_player}
    limits = {"max_changes": most, "vary": options.vary, "keep": options.keep}
    runner = session.open(spec, question | limits)
    runner.coach.plan(format.duels(()))
    later = _LATER_PRACTICE * len(spec.decks) * runner.coach.games_a_deck(spec)
    games = GAMES_A_DECK * len(spec.decks)
    search = Search(session, options, format.duel((), 0), games, _CONFIRMING, later, _SLOWDOWN)
    trials = Trials(format, search, runner)

    confirming = int(search.games * _CONFIRMING * _HEADLINE / len(format.pairings))
    ceiling = trials.unchanged[0].point.total.ceiling
    practices = min(max(int(confirming / ceiling), 1), _MOST_PRACTICES)

    finder, patch, before, ladder = None, Patch(), None, []
    if _misses(format, trials, search, goals):
        unchanged = RoundRobin(format.names, trials.unchanged)
        before, ladder = unchanged.measured(runner.seed), [unchanged.rung({})]
        undecided = trials.undecided()
        shortfall = Shortfall(goals, len(spec.decks), confirming, undecided, practices * ceiling)
        finder = PatchSearch(format, trials, search, shortfall, most, runner.seed)
        patch = finder.run()

    session.builder.change(spec, format.settings(patch).items(), check=False)  # for its warnings
    rounds = _confirm(format, search, runner.coach, patch, practices)
    after, arms = RoundRobin(format.names, list(map(pooled, zip(*rounds, strict=True)))), rounds[-1]
    patch_notes, rungs = _explain(format, search, finder, patch) if finder and patch else ([], [])
    verdicts, measured = after.goals(goals), after.measured(runner.seed)
    if runner.folder:
        notes.write_files(runner.folder, format, patch, runner.notices)
    return Result(
        set=format.settings(patch),
        reached=all(goal.verdict == "met" for goal in verdicts),
        band=list(goals.band),
        lopsided=goals.lopsided,
        max_changes=most,
        was_searched=finder is not None,
        goals=verdicts,
        notes=patch_notes,
        ladder=[*ladder, *rungs, after.rung(format.settings(patch))] if patch else [],
        before=before if before and patch else measured,
        after=measured,
        effort=search.effort(arms[next(iter(format.touched(patch)), 0)]),
        common=search.common(arms),
    )


def _specify(options: Options, session: Session) -> Spec:
    game = session.builder.game
    if game.enemy:
        raise InputError(
            _(
                "`balance` evens decks that play each other, and in {game} they play together "
                "against an enemy. `tenbin tune {game} DECK...` sets its difficulty, and "
                "`tenbin matchups {game} DECK...` shows which deck is strongest.",
                game=game.name,
            )
        )
    if options.field is not None or options.given is not None:
        raise InputError(
            _(
                "`balance` plays whole games of each deck against each other one, so it takes "
                "neither --field nor --given. Name all the decks."
            )
        )
    if not 2 <= len(options.decks) <= MAX_DECKS:
        counts = {"most": MAX_DECKS, "count": len(options.decks)}
        raise InputError(_("`balance` takes 2 to {most} decks, not {count}.", **counts))
    spec = duellists(options, session)
    given = Counter(zip(spec.decks, spec.agents, strict=True))
    (deck, _agent), times = given.most_common(1)[0]
    # Its games against itself would pull its win rate into the band. A mirror alone tests the seat.
    if 1 < times < len(spec.decks):
        raise InputError(
            _("{deck} is given {times} times. Name each deck once.", deck=deck.name, times=times)
        )
    return spec


def _changes_and_goals(
    options: Options, session: Session, spec: Spec, most: int
) -> tuple[list[Change], Goals]:
    builder = session.builder
    standard = builder.game.options(turn_limit=spec.options.turn_limit)
    rules_are_open = options.first_player is not None or spec.options != standard
    dials = Scope(builder, spec).chosen(options.vary, options.keep, rules_are_open)
    changes = [each for each in list_changes(builder, spec, dials) if len(each.turns) <= most]
    if not changes:
        raise InputError(
            _(
                "--vary, --keep and --max-changes leave nothing to change. A list keeps its size, "
                "so it takes two changes, to two of its cards."
            )
        )
    return changes, Goals.of(options, any(dial.family == "rules" for dial in dials))


def _misses(format: Format, trials: Trials, search: Search, goals: Goals) -> bool:
    """Whether the unchanged format is shown to miss a goal. Luck alone must start no search."""
    games = search.left // len(format.pairings)
    for share in _LOOKS:
        count = max(int(games * share / 2), 1) * 2
        if search.play(trials.unchanged, count) < count:
            return False
        alpha = ALPHA if share == _LOOKS[-1] else simultaneous(len(format.pairings) * len(_LOOKS))
        looked = RoundRobin(format.names, trials.unchanged, for_these_players=True)
        verdicts = {goal.verdict for goal in looked.goals(goals, alpha)}
        if "missed" in verdicts or "undecided" not in verdicts:
            return "missed" in verdicts
    return False


def _confirm(
    format: Format, search: Search, coach: Coach, patch: Patch, practices: int
) -> list[list[Arm]]:
    """Plays every pairing on fresh seeds, once for each practice. The usual practice is last."""
    labels = [format.label((), place) for place in range(len(format.pairings))]
    specs = dict(zip(labels, format.duels(patch), strict=True))
    streams = {label: place for place, label in enumerate(labels)}
    share, rounds = (_HEADLINE if patch else 1) / practices, []
    for done, seed in enumerate(reversed(range(practices))):
        coach.plan(format.duels(patch), seed)
        rounds.append(search.confirm(specs, share / (1 - done * share), streams=streams))
    return rounds


def _explain(
    format: Format, search: Search, finder: PatchSearch, patch: Patch
) -> tuple[list[Note], list[Rung]]:
    """Measures each change by itself, and the best of each smaller size, on more fresh seeds."""
    sizes = range(1, len(format.settings(patch)))
    smaller = [best for knobs in sizes if (best := finder.best_of_size(knobs))]
    places = range(len(format.pairings))
    patches: Sequence[Patch] = [(), *((change,) for change in patch), *smaller]
    cases = {(format.seen_in(p, place), place): None for p in patches for place in places}
    labels = [f"{format.label(*case)}, for the notes" for case in cases]
    specs = {label: format.duel(*case) for label, case in zip(labels, cases, strict=True)}
    streams = {label: place for label, (_part, place) in zip(labels, cases, strict=True)}
    arms = dict(zip(cases, search.confirm(specs, streams=streams), strict=True))

    def under(part: Patch) -> RoundRobin:
        return RoundRobin(format.names, [arms[format.seen_in(part, at), at] for at in places])

    found = []
    for change in patch:
        deck = finder.most_moved(change)
        pairs = zip(under((change,)).wins(deck), under(()).wins(deck), strict=True)
        found.append(
            Note(
                knobs=notes.turns_of(format, change),
                deck=None if deck is None else format.names[deck],
                difference=average([new - old for new, old in pairs]),
            )
        )
    return found, [under(part).rung(format.settings(part)) for part in smaller]
