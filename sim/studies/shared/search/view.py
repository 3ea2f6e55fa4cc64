"""Every search tells what it spent in the same words."""

from sim.messages import Message, _, sentences
from sim.studies.shared.search.result import Effort


def effort_spent(effort: Effort) -> Message:
    spent = _(
        "The search played {searched:,} games, and then {confirmed:,} on fresh seeds.",
        searched=effort.searched,
        confirmed=effort.confirmed,
    )
    if effort.minutes is None:
        return spent
    again = f"-n {effort.budget}"
    if effort.stop_at is not None:
        again += f" --stop-at {effort.stop_at}"
    repeat = _("With this seed, {flags} in place of --minutes repeats it.", flags=again)
    return sentences(spent, repeat)
