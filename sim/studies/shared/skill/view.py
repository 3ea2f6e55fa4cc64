"""These blocks tell whether an answer stands with weaker and stronger players."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from sim.messages import Message, _, all_of
from sim.render.charts import Forest
from sim.render.view import Block, Caution, Plot, Table
from sim.studies.shared.context import Context
from sim.studies.shared.metrics import INTERVAL
from sim.studies.shared.skill.result import Check, SkillCheck
from sim.studies.shared.wording import GAMES, mark

_VERDICTS = {"holds": _("holds"), "fails": _("fails"), "undecided": _("undecided")}


def skill_check(
    found: SkillCheck | None,
    side: str,
    claimed: Callable[[Check, Message], Message],
    context: Context,
    of_changes: bool = False,
) -> Iterator[Block]:
    """`claimed` puts a check's claim about its subject into words."""
    if found is None:
        return
    if found.verdict == "fails":
        yield Caution(_("The answer depends on how well people play."))
    if count := found.totals.timeouts + found.totals.errors:
        yield Caution(_("{count:,} of the skill check's games did not finish.", count=count))
    for check in found.checks:
        metric = context.metric(check.metric)
        subject = metric.of(side)
        if check.claim is None:
            yield _("Skill check: there is no verdict on {subject} to check.", subject=subject)
        else:
            yield _outcome(check, claimed(check, subject))
        title = _("Skill check: {subject}", subject=subject)
        cells = metric.change_cells if of_changes else metric.cells
        rows = [
            [r.agent, _VERDICTS[r.verdict], f"{r.games:,}", *cells(r.value)] for r in check.levels
        ]
        heads = [_("Pairs"), _("Difference")] if of_changes else [GAMES, metric.title]
        yield Table(title, [_("Players"), _("Verdict"), *heads, INTERVAL], rows, words=2)
        scale = metric.change_scale() if of_changes else metric.level_scale()
        marks = [mark(level.agent, level.value) for level in check.levels]
        note = _("The weakest players are at the top. Lines are 95% intervals.")
        chart = Forest(marks, replace(scale, reference=check.reference))
        yield Plot(f"skill_{metric.name}", title, note, chart)


def _outcome(check: Check, claim: Message) -> Message:
    agents = [level.agent for level in check.levels if level.verdict == check.verdict]
    values = {"claim": claim, "agents": all_of(agents)}
    if check.verdict == "holds":
        return _("Skill check: that {claim} holds at all three levels of play.", claim=claim)
    if check.verdict == "fails":
        return _("Skill check: that {claim} fails with {agents} play.", **values)
    return _(
        "Skill check: these games cannot tell whether {claim} with {agents} play. "
        "Raising {budget} may settle it.",
        budget=all_of(["-n", "--skill-games"] if "search" in agents else ["-n"]),
        **values,
    )
