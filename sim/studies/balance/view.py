"""This view tells the patch, what it reaches, and what it does not."""

from collections.abc import Iterator, Sequence

from sim.analysis.scores import Estimate
from sim.messages import Message, _, plural, sentences
from sim.render.charts import Curves, Scale
from sim.render.view import Block, Plot, Table, percent
from sim.runner.spec.addresses import spell
from sim.studies.balance.result import Goal, Measured, Note, Result, Turn
from sim.studies.matchups.view import NO_FIGURE, matrix, with_reach
from sim.studies.shared.context import Context
from sim.studies.shared.games import view as games
from sim.studies.shared.metrics import FIRST_PLAYER, INTERVAL, TURNS, WIN_RATE
from sim.studies.shared.search.view import effort_spent
from sim.studies.shared.wording import LINES, MOST_NAMED, REACH, curve, flags, mark, rates, spelled


def view(result: Result, context: Context) -> Iterator[Block]:
    yield _headline(result)
    yield from map(_patch_note, result.notes)
    yield from _shortcomings(result, context)
    yield from _first_player(result)
    lengths = {"length": TURNS.estimate(result.after.turns.mean)}
    if not result.set:
        yield _("A game lasts {length}.", **lengths)
    else:
        old = TURNS.estimate(result.before.turns.mean)
        yield _("A game lasts {length}, and without the patch {old}.", old=old, **lengths)
        yield _(
            "To play it, add {flags} to any study. With --out, it is stored as patch.toml for "
            "--patch, and its changed cards as cards.toml for --cards.",
            flags=flags(result.set),
        )
    yield effort_spent(result.effort)
    yield from _decks(result, context)
    stages = [("matchups", _("Each row's win rate against each column"), result.after)]
    if result.set:
        stages = [
            ("before", _("Before: each row's win rate against each column"), result.before),
            ("after", _("After: each row's win rate against each column"), result.after),
        ]
    names = dict.fromkeys(row.name for row in result.after.matchups)
    both = [row.win_rate.value for row in (*result.before.matchups, *result.after.matchups)]
    for name, title, stage in stages:
        wins = {(row, column): NO_FIGURE for row in names for column in names}
        wins |= {(row.name, row.opponent): row.win_rate for row in stage.matchups}
        yield from matrix(context, name, title, _("Win rate (%)"), wins, both)
    yield from _ladder(result, context)
    yield from games.deciding_cards(context, result.common)


def _headline(result: Result) -> Message:
    best, *_between, worst = result.after.decks
    measured = _(
        "On fresh seeds, the decks win from {lowest} for {worst} to {highest} for {best}.",
        lowest=WIN_RATE.estimate(worst.win_rate),
        worst=worst.name,
        highest=WIN_RATE.estimate(best.win_rate),
        best=best.name,
    )
    return sentences(_verdict(result), measured)


def _verdict(result: Result) -> Message:
    count, band = len(result.set), _bounds(*result.band)
    is_missed = any(goal.verdict == "missed" for goal in result.goals)
    if result.reached:
        if not count:
            return _(
                "Nothing need change: every deck is within {band}, and no pairing is lopsided.",
                band=band,
            )
        return plural(
            "Balanced: 1 change brings every deck within {band}, with no lopsided pairing.",
            "Balanced: {count} changes bring every deck within {band}, with no lopsided pairing.",
            count,
            band=band,
        )
    if count and is_missed:
        return plural(
            "Not balanced: the best patch that was found, of 1 change, falls short.",
            "Not balanced: the best patch that was found, of {count} changes, falls short.",
            count,
        )
    if count:
        return plural(
            "Undecided: 1 change may balance the decks, but these games cannot show it.",
            "Undecided: {count} changes may balance the decks, but these games cannot show it.",
            count,
        )
    if result.was_searched:
        return _("Not balanced: no change that was tried is shown to help.")
    if is_missed:
        return _("Not balanced, but the search had too few games to see that, and tried no change.")
    return _(
        "Undecided: these games cannot tell if the decks are balanced, so nothing is proposed."
    )


def _patch_note(note: Note) -> Message:
    moved = FIRST_PLAYER.subject if note.deck is None else WIN_RATE.of(note.deck)
    return _(
        "{change}. By itself, it moves {subject} by {size} points ({ends}).",
        change=_in_words(note.knobs),
        subject=moved,
        size=WIN_RATE.change(note.difference.value),
        ends=WIN_RATE.changes(note.difference),
    )


def _in_words(turns: Sequence[Turn]) -> Message:
    first = turns[0]
    values = {"card": first.card, "old": spell(first.old), "new": spell(first.new)}
    if first.deck is not None:
        coming = turns[1]
        return _(
            "{deck}: {card} {old} → {new} copies, and {other} {fewer} → {more}",
            deck=first.deck,
            other=coming.card,
            fewer=coming.old,
            more=coming.new,
            **values,
        )
    if first.card is None:
        return _("{knob}: {old} → {new}", knob=first.knob, old=values["old"], new=values["new"])
    if first.new_text is not None:
        return _("{card}: {old} → {new} in “{text}”", text=first.new_text, **values)
    return _("{card}: {field} {old} → {new}", field=first.field, **values)


def _shortcomings(result: Result, context: Context) -> Iterator[Message]:
    missed = [goal for goal in result.goals if goal.verdict == "missed"]
    # What is in doubt matters only once nothing is plainly wrong.
    told = missed or [goal for goal in result.goals if goal.verdict == "undecided"]
    for goal in told[:MOST_NAMED]:
        yield _missed(goal) if missed else _undecided(goal)
    if told[MOST_NAMED:]:
        yield _("The table of goals has {count} more like these.", count=len(told) - MOST_NAMED)
    if missed and result.was_searched:
        yield _("Allow more with --max-changes, --vary or --keep, or give more games with -n.")
    elif told and context.header.practice and context.header.practice.kept:
        yield _(
            "Part of that doubt comes from practice, and more games leave it. A wider --band may "
            "settle it, or --agent heuristic, which is weaker."
        )
    elif told:
        yield _("More games, with -n or --minutes, may settle it.")


def _missed(goal: Goal) -> Message:
    rate, band = WIN_RATE.estimate(goal.measured), _bounds(goal.low, goal.high)
    if goal.kind == "pairing":
        return _(
            "{name} beats {opponent} in {rate} of games, which is over {most}.",
            name=goal.name,
            opponent=goal.opponent,
            rate=rate,
            most=percent(goal.high),
        )
    return _("{name} wins {rate}, which is outside {band}.", name=_who(goal), rate=rate, band=band)


def _undecided(goal: Goal) -> Message:
    rate, band = WIN_RATE.estimate(goal.measured), _bounds(goal.low, goal.high)
    if goal.kind == "pairing":
        return _(
            "{name} beats {opponent} in {rate} of games, which may be over {most}.",
            name=goal.name,
            opponent=goal.opponent,
            rate=rate,
            most=percent(goal.high),
        )
    return _(
        "{name} wins {rate}, which may be outside {band}.", name=_who(goal), rate=rate, band=band
    )


def _who(goal: Goal) -> str:
    return _("The first player") if goal.name is None else goal.name


def _first_player(result: Result) -> Iterator[Message]:
    seat, (low, high) = result.after.first_player.win_rate, result.band
    goal = next((goal for goal in result.goals if goal.kind == "first_player"), None)
    rate = WIN_RATE.estimate(seat)
    if goal is None and (seat.low > high or seat.high < low):
        yield _(
            "The first player wins {rate}, which is not fair. That comes from the rules, which "
            "were left alone: --first-player {low}..{high} has them changed too.",
            rate=rate,
            low=low,
            high=high,
        )
    elif goal is None or goal.verdict == "met":
        yield _("The first player wins {rate}.", rate=rate)


def _decks(result: Result, context: Context) -> Iterator[Block]:
    title = _("Each deck against the field")
    before, after = (_rates(stage) for stage in (result.before, result.after))
    if result.set:
        columns: list[str] = [_("Deck"), _("Before"), INTERVAL, _("After"), INTERVAL]
        rows = [
            [name, *WIN_RATE.cells(old), *WIN_RATE.cells(after[name])]
            for name, old in before.items()
        ]
        marks = [
            each
            for name, old in before.items()
            for each in (
                mark(_("{deck}, before", deck=name), old, solid=False),
                mark(_("{deck}, after", deck=name), after[name]),
            )
        ]
    else:
        columns = [_("Deck"), *WIN_RATE.columns]
        rows = [[name, *WIN_RATE.cells(rate)] for name, rate in after.items()]
        marks = [mark(name, rate) for name, rate in after.items()]
    yield Table(title, columns, rows)
    yield rates(context, "decks", title, marks)
    yield _goals(result.goals, is_shown=sum(g.verdict != "met" for g in result.goals) > MOST_NAMED)


def _rates(stage: Measured) -> dict[str, Estimate]:
    return {row.name: row.win_rate for row in stage.decks}


def _goals(goals: Sequence[Goal], is_shown: bool) -> Table:
    verdicts = {"met": _("met"), "missed": _("missed"), "undecided": _("undecided")}
    rows = [
        [
            _("{name} against {opponent}", name=goal.name, opponent=goal.opponent)
            if goal.opponent is not None
            else _who(goal),
            _bounds(goal.low, goal.high),
            verdicts[goal.verdict],
            *WIN_RATE.cells(goal.measured),
        ]
        for goal in goals
    ]
    return Table(
        _("The goals, on fresh seeds"),
        [_("Goal"), _("Bounds"), _("Verdict"), *WIN_RATE.columns],
        rows,
        words=3,
        note=_("A goal is met only if its whole interval lies within its bounds."),
        place="main" if is_shown else "report only",
    )


def _ladder(result: Result, context: Context) -> Iterator[Block]:
    if not result.ladder:
        return
    title = _("What each number of changes can buy")
    has_seat = any(goal.kind == "first_player" for goal in result.goals)
    rows = [
        [
            rung.changes,
            f"{rung.highest} {with_reach(rung.highest_rate)}",
            f"{rung.lowest} {with_reach(rung.lowest_rate)}",
            with_reach(rung.most_lopsided),
            *([with_reach(rung.first_player)] if has_seat else []),
        ]
        for rung in result.ladder
    ]
    columns = [_("Changes"), _("Highest"), _("Lowest"), _("Worst pairing")]
    note = ""
    if context.header.practice:
        note = _(
            "In the notes and the smaller patches, the players had practised with the whole patch."
        )
    yield Table(
        title,
        [*columns, FIRST_PLAYER.title] if has_seat else columns,
        rows,
        note=sentences(REACH, note),
        wide=True,
    )
    smaller = [[rung.changes, spelled(rung.set)] for rung in result.ladder[1:-1]]
    yield Table(_("The smaller patches"), [_("Changes"), _("The best patch found")], smaller, 2)
    lines = [
        curve(_("Highest"), ((rung.changes, rung.highest_rate) for rung in result.ladder)),
        curve(_("Lowest"), ((rung.changes, rung.lowest_rate) for rung in result.ladder)),
    ]
    if has_seat:
        seat = ((rung.changes, rung.first_player) for rung in result.ladder)
        lines.append(curve(FIRST_PLAYER.title, seat))
    chart = Curves(lines, Scale(_("Changes"), whole=True), WIN_RATE.level_scale(even=True), "bars")
    yield Plot("ladder", title, LINES, chart)


def _bounds(low: float, high: float) -> Message:
    return _("{low} to {high}", low=f"{100 * low:.4g}%", high=f"{100 * high:.4g}%")
