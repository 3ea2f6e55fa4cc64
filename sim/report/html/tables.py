"""The tables of a report, with every cell already in words."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from sim.report.html.matches import rates
from sim.report.matches import plan_cells
from sim.report.matchups import is_mirror
from sim.report.plots.studies import standings
from sim.report.story import Measure, Story, card_label, ends, often_reached
from sim.report.study import round_robins
from sim.report.terminal import percent
from sim.report.wording import setting
from sim.runner.answer import Row


@dataclass(frozen=True)
class Table:
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[object]]
    words: int = 1
    """How many columns, from the left, hold words and not figures."""
    note: str = ""
    folded: bool = False


Tables = Iterator[Table]


def tables(story: Story) -> list[Table]:
    usual = [table for source in _SOURCES[story.command] for table in source(story) if table.rows]
    if "matches" not in story.summary:
        return usual
    retitled = [replace(table, title=story.of_game_1(table.title)) for table in usual]
    return [table for table in _matches(story) if table.rows] + retitled


def unmodelled(story: Story) -> Table:
    say = story.say
    return Table(
        say("Cards that are not fully modelled"),
        [say("Card"), say("Side"), say("Left out"), say("Share of cards"), say("Drawn in")],
        [
            [
                row["name"],
                story.side(row["side"]),
                row["left_out"],
                percent(row["share"]),
                percent(row["drawn"]),
            ]
            for row in story.table("unmodelled")
        ],
        words=3,
    )


def side_by_side(story: Story) -> Table:
    """Of a study file. It has no rows unless several parts are round robins."""
    say = story.say
    first, turns = Measure("first_player", say), Measure("turns", say)
    parts = round_robins(story.summary) if story.command == "study" else []
    rows = [
        [
            part["name"],
            part["decks"][0]["name"],
            part["decks"][-1]["name"],
            story.rate.gap(part["spread"]["value"], ends(part["spread"])),
            first.estimate(part["first_player"]["win_rate"], ends(part["first_player"])),
            turns.estimate(part["turns"]["mean"], ends(part["turns"])),
        ]
        for part in parts
    ]
    decks = [say("Highest"), say("Lowest"), say("Gap between them")]
    columns = [say("Part"), *decks, first.title, turns.title]
    return Table(say("The matchups side by side"), columns, rows, words=3)


def _matches(story: Story) -> Tables:
    say = story.say
    heads = [
        say("Matches"),
        say("Matches won"),
        say("Games won before siding"),
        say("After siding"),
    ]
    for name, title, labels in (
        ("match_sides", say("Who wins the match"), {"name": say("Side")}),
        ("match_opponents", story.seatings["opponents"][0], {"name": say("Opponent")}),
        (
            "matchups",
            say("Before and after siding"),
            {"name": say("Deck"), "opponent": say("Opponent")},
        ),
    ):
        rows = [
            [*(story.side(row[key]) for key in labels), f"{row['matches']:,}", *rates(story, row)]
            for row in story.table(name)
            if not ("point" in row and is_mirror(row))
        ]
        yield Table(title, [*labels.values(), *heads], rows, len(labels))
    scores = [
        [f"{row['won']}-{row['lost']}", f"{row['matches']:,}", percent(row["share"])]
        for row in story.table("match_scores")
    ]
    yield Table(say("How matches end"), [say("Score"), say("Matches"), say("Share")], scores)
    columns = [say("Deck"), say("Opponent"), say("Out"), say("In")]
    yield Table(say("Siding"), columns, plan_cells(story.table("side_plans")), words=4)


def _sides(story: Story) -> Tables:
    say = story.say
    seats = [say("Going first"), say("Going second")] * bool(story.table("seats"))
    rows = [
        [story.side(row["name"]), f"{row['wins']:,}", *_level(story.rate, row, "win_rate")]
        + [percent(seat["win_rate"]) for seat in story.table("seats", side=row["name"])]
        for row in story.table("sides")
    ]
    yield Table(say("Who wins"), [say("Side"), say("Wins"), *_heads(story.rate), *seats], rows)


def _seatings(story: Story) -> Tables:
    say = story.say
    for name, (title, kind) in story.seatings.items():
        rows = [
            [r["name"], percent(r["share"]), f"{r['games']:,}", *_level(story.rate, r, "win_rate")]
            for r in story.table(name)
        ]
        yield Table(title, [kind, say("Share"), say("Games"), *_heads(story.rate)], rows)


def _endings(story: Story) -> Tables:
    say, summary = story.say, story.summary
    counts = [
        (story.side(row["winner"]), say.label(row["ending"]), row["games"])
        for row in summary["endings"]
    ]
    others = {"draws": say("a draw"), "timeouts": say("cut off"), "errors": say("an error")}
    counts += [(say("nobody"), how, summary[key]) for key, how in others.items() if summary[key]]
    rows = [[winner, how, f"{n:,}", percent(n / summary["games"])] for winner, how, n in counts]
    columns = [say("Winner"), say("Ending"), say("Games"), say("Share")]
    yield Table(say("How games end"), columns, rows, words=2)


def _by_turn(story: Story) -> Tables:
    say, labels = story.say, story.statistics

    def means(title: str, turn: str, key: str, rows: Sequence[Row]) -> Table:
        lines = [
            [row[key], f"{row['games']:,}", *(f"{row[name]:z,.1f}" for name in labels)]
            for row in often_reached(rows)
        ]
        return Table(title, [turn, say("Games"), *labels.values()], lines, folded=True)

    for side in dict.fromkeys(row["side"] for row in story.table("tempo")):
        title = say("Means by turn: {side}", side=story.side(side))
        yield means(title, say("Own turn"), "round", story.table("tempo", side=side))
    yield means(say("Means by turn"), say("Enemy turn"), "turn", story.table("reveal_curve"))


def _compare(story: Story) -> Tables:
    say, measure = story.say, story.measure
    heads = [say("Base"), say("Changed"), say("Difference"), say("95% interval")]
    verdicts = {
        "better": say("higher"),
        "worse": say("lower"),
        "same": say("the same"),
        "undecided": say("undecided"),
    }

    def figures(each: Measure, row: Row) -> list[str]:
        return [each.level(row["base"]), each.level(row["changed"]), *_change(each, row)]

    rows = [
        [each.title, verdicts[row["verdict"]], *figures(each, row)]
        for row in story.table("differences")
        for each in [Measure(row["metric"], say)]
    ]
    note = say("A difference between rates is in percentage points.")
    yield Table(say("What the change does"), ["", say("Verdict"), *heads], rows, 2, note)
    rows = [
        [
            f"{row['rank']}. {story.candidate(row['name'])}",
            say("dropped") if row["dropped"] else say("not ruled out") * (row["rank"] > 1),
            f"{row['games']:,}",
            measure.level(row["changed"]),
            *_change(measure, row),
        ]
        for row in story.table("candidates")
    ]
    columns = [say("Candidate"), "", say("Games"), measure.title, *heads[2:]]
    yield Table(say("The race"), columns, rows, 2, say("The intervals hold together, at 95%."))
    for name, (title, kind) in story.seatings.items():
        rows = [[r["name"], percent(r["share"]), *figures(measure, r)] for r in story.table(name)]
        yield Table(title, [kind, say("Share"), *heads], rows)


def _sweep(story: Story) -> Tables:
    say, knobs, points = story.say, story.summary["knobs"], story.table("points")
    others = [
        Measure(name, say)
        for name in ("win_rate", "first_player", "turns")
        if name != story.measure.metric and name in points[0]
    ]
    rows = [
        [
            *(setting(row[knob]) for knob in knobs),
            *_level(story.measure, row, "value"),
            *(other.level(row[other.metric]) for other in others),
            percent(row["comebacks"]),
            f"{row['games']:,}",
        ]
        for row in points
    ]
    columns = [*knobs, *_heads(story.measure), *(other.title for other in others)]
    yield Table(say("Each point"), [*columns, say("Comebacks"), say("Games")], rows, len(knobs))


def _tune(story: Story) -> Tables:
    say = story.say
    rows = [
        [setting(row["value"]), f"{row['games']:,}", *_level(story.measure, row, "measured")]
        for row in story.table("trials")
    ]
    columns = [story.summary["knob"], say("Games"), *_heads(story.measure)]
    yield Table(say("The search for the target"), columns, rows)


def _matchups(story: Story) -> Tables:
    say, rate = story.say, story.rate
    kinds = {"decks": say("Deck"), "teams": say("Team"), "enemies": say("Enemy")}
    for name, title in standings(story).items():
        standing = story.table(name)
        columns, note = [kinds[name], *_heads(rate)], ""
        rows = [[row["name"], *_level(rate, row, "win_rate")] for row in standing]
        if "equilibrium" in standing[0] and len(standing) > 1:
            columns.append(say("Equilibrium share"))
            note = say("The equilibrium is the mix of choices that no other choice can exploit.")
            for line, row in zip(rows, standing, strict=True):
                line.append(rate.estimate(row["equilibrium"], ends(row, "equilibrium")))
        yield Table(title, columns, rows, note=note)
    rows = [
        [row["name"], row["opponent"], f"{row['games']:,}", *_level(rate, row, "win_rate")]
        for row in story.table("matchups")
    ]
    pair = [say("Team"), say("Enemy")] if story.enemy else [say("Deck"), say("Opponent")]
    if "matches" not in story.summary:
        yield Table(say("Each matchup"), [*pair, say("Games"), *_heads(rate)], rows, 2, folded=True)


def _impact(story: Story) -> Tables:
    say, measure = story.say, story.measure
    rows = [
        [
            card_label(row),
            row["copies"],
            *_change(measure, row, "impact"),
            measure.change(row["per_copy"]),
            percent(row["win_rate_when_drawn"]),
            percent(row["played"]),
        ]
        for row in story.table("cards")
    ]
    impact = [say("Impact ({unit})", unit=measure.unit), say("95% interval"), say("Per copy")]
    columns = [say("Card"), say("Copies"), *impact, say("Wins when drawn"), say("Played in")]
    note = say("Wins when drawn is no measure of worth: longer games draw more cards.")
    yield Table(say("Each card"), columns, rows, note=note)


def _skill_check(story: Story) -> Tables:
    say = story.say
    verdicts = {"holds": say("holds"), "fails": say("fails"), "undecided": say("undecided")}
    for check in story.summary.get("skill_check", {}).get("checks", []):
        measure, is_paired = Measure(check["metric"], say), story.command == "compare"
        figures = _change if is_paired else _level
        heads = [say("Difference"), say("95% interval")] if is_paired else _heads(measure)
        rows = [
            [r["agent"], verdicts[r["verdict"]], f"{r['games']:,}", *figures(measure, r, "value")]
            for r in check["levels"]
        ]
        title = say("Skill check: {subject}", subject=measure.subject(story.first_side))
        yield Table(title, [say("Players"), say("Verdict"), say("Games"), *heads], rows, words=2)


def _heads(measure: Measure) -> list[str]:
    return [measure.title, measure.say("95% interval")]


def _level(measure: Measure, row: Row, column: str) -> list[str]:
    return [measure.level(row[column]), measure.levels(ends(row))]


def _change(measure: Measure, row: Row, column: str = "difference") -> list[str]:
    return [measure.change(row[column]), measure.changes(ends(row))]


_SOURCES: dict[str, list[Callable[[Story], Tables]]] = {
    "run": [_sides, _skill_check, _seatings, _endings, _by_turn],
    "compare": [_compare, _skill_check],
    "sweep": [_sweep],
    "tune": [_tune, _skill_check, _seatings, _by_turn],
    "matchups": [_matchups],
    "impact": [_impact],
}
