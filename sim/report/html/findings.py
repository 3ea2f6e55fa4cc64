"""What a result shows, in sentences. The verdicts are the summary's own: none is made here."""

from collections.abc import Callable, Iterator

from sim.report.html import matches, skill
from sim.report.language import blanks
from sim.report.story import Measure, Story, card_label, copies_label, ends, spelled
from sim.report.study import StudyAnswer
from sim.report.terminal import percent
from sim.report.tune import rounded_inwards
from sim.report.wording import setting
from sim.runner.answer import Row

ILLEGAL = "{deck} is played although it is illegal: {problems}"
MOST_NAMED = 5

Sentences = Iterator[str]


def findings(story: Story) -> list[str]:
    """The first answers the question."""
    return matches.retold(story, [*_FINDINGS[story.command](story), *skill.sentences(story)])


def in_full(story: Story) -> list[str]:
    if not isinstance(story.answer, StudyAnswer):
        return [*findings(story), *cautions(story)]
    parts = story.answer.parts.items()
    return [f"{name}: {text}" for name, part in parts for text in in_full(Story(part, story.say))]


def cautions(story: Story) -> list[str]:
    """Whatever weakens the findings."""
    say, summary = story.say, story.summary
    found = [
        say(
            "Only {share} of the cards of {side} are fully modelled, so the real game may differ.",
            share=percent(share),
            side=story.named(name),
        )
        for name, share in story.modelled.items()
        if share < 1
    ]
    parsed = [blanks(ILLEGAL, warning) for warning in summary["warnings"]]
    illegal = dict.fromkeys(match["deck"] for match in parsed if match)
    found += [say("{deck} is not a legal deck.", deck=deck) for deck in illegal]
    played = summary.get("matches", summary)
    games = f"{played['games']:,}"
    if count := played["timeouts"]:
        found.append(say("{count} of {games} games were cut off.", count=f"{count:,}", games=games))
    if count := played["errors"]:
        text = say("{count} of {games} games raised an error.", count=f"{count:,}", games=games)
        found.append(text)
    if story.command == "tune" and _is_too_wide(summary["ci"], summary["tolerance"]):
        found.append(say("The interval is wider than the tolerance, so the answer is a rough one."))
    return [*found, *skill.cautions(story)]


def _is_too_wide(ci: list[float | None], tolerance: float) -> bool:
    low, high = ci
    return low is None or high is None or high - low > 2 * tolerance


def _run(story: Story) -> Sentences:
    say, summary = story.say, story.summary
    first, second = summary["sides"]
    text = say(
        "{side} wins {rate} against {other}.",
        side=story.named(first["name"], opens=True),
        rate=_rate(story, first),
        other=story.named(second["name"]),
    )
    verdict = [matches.stronger(story, summary["favoured"])] if "favoured" in summary else []
    yield say.sentences([text, *verdict])
    if seat := summary.get("first_player"):
        yield _first_player(story, seat, seat["favoured"])
    if (turns := summary["turns"])["mean"] is not None:
        length = say(
            "A game lasts {mean} {unit} on average, and four in five last from {low} to {high}.",
            mean=f"{turns['mean']:.1f}",
            unit=say("enemy turns") if story.enemy else say.label("turns"),
            low=turns["p10"],
            high=turns["p90"],
        )
        cut_off = [say("A game that was cut off counts as ending there.")]
        yield say.sentences([length, *cut_off * bool(summary["timeouts"])])
    yield from _tempo(story)


def _first_player(story: Story, seat: Row, favoured: str | None) -> str:
    say, rate = story.say, _rate(story, seat)
    if favoured is None:
        text = "These games cannot tell whether going first helps: the first player wins {rate}."
        return say(text, rate=rate)
    order = say("first") if favoured == "first" else say("second")
    if any(story.summary[key] for key in ("draws", "timeouts", "errors")):
        # Where some games have no winner, an even game is not a half.
        text = "Going {order} is an advantage: the first player wins {rate} of all games."
        return say(text, order=order, rate=rate)
    value, (low, high) = seat["win_rate"], seat["ci"]
    return say(
        "Going {order} is worth {points} ± {error} points over an even game: "
        "the first player wins {rate}.",
        order=order,
        points=f"{100 * abs(value - 0.5):.1f}",
        error=story.rate.change(max(high - value, value - low)).lstrip("+"),
        rate=rate,
    )


def _tempo(story: Story) -> Sentences:
    say, tempo = story.say, story.summary.get("tempo")
    if not tempo or tempo["comebacks"] is None:
        return
    if turn := tempo["decisive_turn"]:
        lead = say("Whoever leads after turn {turn} wins at least two games in three.", turn=turn)
    else:
        lead = say("At no turn is the leader shown to win two games in three.")
    share = story.rate.estimate(tempo["comebacks"], ends(tempo, "comebacks"))
    comebacks = say("Of the winners, {share} were behind at halfway.", share=share)
    yield say.sentences([lead, comebacks])


def _compare(story: Story) -> Sentences:
    say, summary = story.say, story.summary
    change = say("“{name}”", name=story.candidate(summary["change"]))
    yield _effect(story, summary, change)
    yield say(
        "It is {base} in the base and {changed} with the change, over {pairs} pairs of games.",
        base=story.measure.stated(summary["base"]),
        changed=story.measure.stated(summary["changed"]),
        pairs=f"{summary['pairs']:,}",
    )
    if candidates := summary.get("candidates"):
        text = "{change} led a race of {count} candidates, and was measured again on fresh seeds."
        yield say(text, change=change, count=len(candidates))
        if rivals := [story.candidate(row["name"]) for row in candidates[1:] if not row["dropped"]]:
            yield say("The race did not rule out {names}.", names=_some(story, rivals))
    for row in summary["differences"]:
        if row["metric"] != summary["metric"] and row["verdict"] in ("better", "worse"):
            yield _effect(story, row, say("The change"))


def _effect(story: Story, row: Row, change: str) -> str:
    measure = Measure(row["metric"], story.say)
    texts = {
        "better": "{change} raises {subject} by {amount} ({ends}).",
        "worse": "{change} lowers {subject} by {amount} ({ends}).",
        "same": "{change} moves {subject} by less than {amount} ({ends}).",
        "undecided": "These games cannot tell whether {change} moves {subject} ({ends} {unit}).",
    }
    size = story.summary["margin"] if row["verdict"] == "same" else row["difference"]
    return story.say(
        texts[row["verdict"]],
        change=change,
        subject=measure.subject(story.first_side),
        amount=measure.amount(size or 0),
        ends=measure.changes(ends(row)),
        unit=measure.unit,
    )


def _sweep(story: Story) -> Sentences:
    say, measure, points = story.say, story.measure, story.summary["points"]
    low, high = (pick(points, key=lambda row: row["value"]) for pick in (min, max))
    if not story.summary["moves"]:
        knobs = say.either(story.summary["knobs"])
        text = "These games cannot tell whether {subject} depends on {knobs}."
        yield say(text, subject=story.subject, knobs=knobs)
    if low["value"] == high["value"]:
        text = "At every point, {subject} is {level}."
        yield say(text, subject=story.subject, level=measure.stated(low["value"]))
        return
    yield say(
        "Across the sweep, {subject} runs from {low} at {low_point} to {high} at {high_point}.",
        subject=story.subject,
        low=measure.estimate(low["value"], low["ci"]),
        low_point=spelled({knob: low[knob] for knob in story.summary["knobs"]}),
        high=measure.estimate(high["value"], high["ci"]),
        high_point=spelled({knob: high[knob] for knob in story.summary["knobs"]}),
    )


def _tune(story: Story) -> Sentences:
    say, summary, measure = story.say, story.summary, story.measure
    outcomes = {
        "reached": "{setting} reaches the target of {target}, to within {tolerance}.",
        "out_of_range": "No value of {knob} from {low} to {high} was found to give {target}.",
        "between_steps": "No value of {knob} gives {target}: the target lies between two steps.",
        "not_monotone": "Not settled: the result both rises and falls as {knob} goes from {low} "
        "to {high}.",
        "unfinished": "Not settled: the unfinished games could change the answer.",
        "unconfirmed": "Not confirmed: {setting} met the target of {target} in the search, but "
        "not on fresh seeds. More games may settle it.",
    }
    chosen = {summary["knob"]: summary["value"]}
    values = {
        "knob": summary["knob"],
        "target": measure.stated(summary["target"]),
        "tolerance": measure.amount(summary["tolerance"]),
        "low": setting(summary["searched"][0]),
        "high": setting(summary["searched"][1]),
    }
    if other := reaching_alternative(story):
        yield say(outcomes["reached"], setting=spelled(other["set"]), **values)
        yield measured(story, other["set"], other)
    yield say(outcomes[summary["outcome"]], setting=spelled(chosen), **values)
    yield measured(story, chosen, summary)
    if summary["outcome"] == "out_of_range" and summary["value"] in summary["searched"]:
        text = "That is the end of the search. To widen it, give --vary {knob}=LOW..HIGH."
        yield say(text, **values)
    if (span := summary["range"]) and span["low"] != span["high"]:
        closed = "Values from {low} to {high} were found to work."
        half_open = "Values from {low} up to, but not including, {high} were found to work."
        low, high = map(setting, rounded_inwards(span))
        yield say(closed if span["includes_high"] else half_open, low=low, high=high)
    for row in summary["alternatives"]:
        if row is not other:
            yield say.sentences([measured(story, row["set"], row), say("That misses it too.")])
    for row in summary.get("skill_check", {}).get("tuned", []):
        players = say(
            "For {players} ({agent}):", players=say.label(row["players"]), agent=row["agent"]
        )
        missed = [say("That is the nearest found, and misses the target.")] * (not row["reached"])
        yield say.sentences([players, measured(story, row["set"], row), *missed])


def reaching_alternative(story: Story) -> Row | None:
    """Other settings that reach a target that lies between two steps of the knob."""
    return next((row for row in story.summary["alternatives"] if row["reached"]), None)


def measured(story: Story, settings: Row, row: Row) -> str:
    return story.say(
        "With {setting}, {subject} is {level} in {games} games on fresh seeds.",
        setting=spelled(settings),
        subject=story.subject,
        level=story.measure.estimate(row["measured"], row["ci"]),
        games=f"{row['fresh_games']:,}",
    )


def _matchups(story: Story) -> Sentences:
    say, summary = story.say, story.summary
    best, *rest = summary.get("teams", summary["decks"])
    opponents = {row["opponent"] for row in summary["matchups"]} - {best["name"]}
    others = say("these enemies") if story.enemy else say("the field")
    values = {
        "name": best["name"],
        "rate": _rate(story, best),
        "others": opponents.pop() if len(opponents) == 1 else others,
    }
    close = [row["name"] for row in rest if row["ci"][1] >= best["ci"][0]]
    if rest and not close:
        yield say("{name} is clearly the best: it wins {rate} against {others}.", **values)
    else:
        texts = [say("{name} wins {rate} against {others}.", **values)]
        if close:
            text = "These games cannot tell whether it is better than {names}."
            texts.append(say(text, names=_some(story, close)))
        yield say.sentences(texts)
    if len(rest) > 1 and all(rest[-1]["ci"][1] < row["ci"][0] for row in [best, *rest[:-1]]):
        text = "{name} is clearly the weakest, at {rate}."
        yield say(text, name=rest[-1]["name"], rate=_rate(story, rest[-1]))
    if len(enemies := summary.get("enemies", [])) > 1:
        yield _hardest(story, *enemies)
    if seat := summary.get("first_player"):
        low, high = seat["ci"]
        # A draw lowers the first player's share, and gives the second player nothing.
        behind = high < 0.5 and not summary["draws"]
        yield _first_player(story, seat, "first" if low > 0.5 else "second" if behind else None)
    if spread := summary.get("spread"):
        yield say(
            "The highest and the lowest deck are {gap} apart, and a game lasts {length}.",
            gap=story.rate.gap(spread["value"], ends(spread)),
            length=Measure("turns", say).estimate(summary["turns"]["mean"], ends(summary["turns"])),
        )
    if cycles := summary.get("cycles"):
        rings = [" → ".join([*ring, ring[0]]) for ring in cycles]
        yield say("Each deck beats the next in a circle: {rings}.", rings=_some(story, rings))


def _hardest(story: Story, enemy: Row, *others: Row) -> str:
    if any(row["ci"][1] >= enemy["ci"][0] for row in others):
        return story.say("These games cannot tell which enemy is the hardest.")
    text = "{name} is clearly the hardest enemy: it wins {rate}."
    return story.say(text, name=enemy["name"], rate=_rate(story, enemy))


def _impact(story: Story) -> Sentences:
    say, summary, measure = story.say, story.summary, story.measure
    cards = summary["cards"]
    shown = [row for row in cards if row["significant"]]
    if helping := [row for row in shown if row["impact"] > 0]:
        yield say(
            "{card} is measured to add the most to {subject}: {amount} ({ends}) over a blank.",
            card=copies_label(helping[0]),
            subject=story.subject,
            amount=measure.amount(helping[0]["impact"]),
            ends=measure.changes(helping[0]["ci"]),
        )
        close = [r for r in cards if r is not helping[0] and r["ci"][1] >= helping[0]["ci"][0]]
        if close:
            text = "These games cannot tell whether it is better than {names}."
            yield say(text, names=_some(story, [card_label(row) for row in close]))
        if (each := max(helping, key=lambda row: row["per_copy"])) is not helping[0]:
            text = "Copy for copy, {card} is measured to add the most: {amount} each."
            yield say(text, card=card_label(each), amount=measure.amount(each["per_copy"]))
    else:
        text = "These games cannot tell whether any card of {deck} adds to {subject}."
        yield say(text, deck=summary["deck"], subject=story.subject)
    if lowering := [card_label(row) for row in shown if row["impact"] < 0]:
        text = "A blank gives a higher figure than {names}."
        yield say(text, names=_some(story, lowering))
    yield say(
        "{shown} of the {count} cards are shown to differ from a blank. With them all, {subject} "
        "is {level}.",
        shown=len(shown),
        count=len(cards),
        subject=story.subject,
        level=measure.estimate(summary["base"]["value"], summary["base"]["ci"]),
    )


def _rate(story: Story, row: Row) -> str:
    return story.rate.estimate(row["win_rate"], ends(row))


def _some(story: Story, names: list[str]) -> str:
    if len(names) <= MOST_NAMED:
        return story.say.each(names)
    listed = story.say.listed(names[:MOST_NAMED])
    return story.say("{names} and {count} more", names=listed, count=len(names) - MOST_NAMED)


_FINDINGS: dict[str, Callable[[Story], Sentences]] = {
    "run": _run,
    "compare": _compare,
    "sweep": _sweep,
    "tune": _tune,
    "matchups": _matchups,
    "impact": _impact,
}
