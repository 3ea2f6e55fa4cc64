"""A game that is nearly always won ranks no card, so a host's enemy is first made its match."""

from collections.abc import Sequence
from math import sqrt

from sim.runner.spec.addresses import split_setting
from sim.runner.spec.builder import SpecBuilder
from sim.studies.price.hosts import Host, playable
from sim.studies.shared.kinds import Setting
from sim.studies.shared.metrics import WIN_RATE
from sim.studies.shared.search.play import Search
from sim.studies.shared.values import point_name

STEPS = 7
_GAMES_A_STEP = 100
_SHARE = 0.3
"""At most this share of the search's games goes to the handicaps."""


def handicaps(
    search: Search, builder: SpecBuilder, hosts: Sequence[Host], fixed: Sequence[Setting]
) -> dict[Host, dict[str, int]]:
    """Returns, for each host, the setting at which it wins about half of its games."""
    plan = builder.game.tuning
    addresses = [split_setting(each)[0] if isinstance(each, str) else each[0] for each in fixed]
    if builder.game.enemy is None or plan is None or plan.team_knob is None:
        return {host: {} for host in hosts}
    knob = builder.knob(hosts[0].spec, plan.team_knob).address
    if any(builder.knob(hosts[0].spec, address).address == knob for address in addresses):
        return {host: {} for host in hosts}
    games = min(_GAMES_A_STEP, int(_SHARE * search.left / (STEPS * len(hosts))))
    bounds = dict.fromkeys(hosts, plan.knobs[plan.team_knob])

    def middle(host: Host) -> dict[str, int]:
        return {knob: round(sqrt(bounds[host][0] * bounds[host][1]))}

    for _step in range(STEPS):
        arms = {
            host: search.arm(
                f"{host.name} {point_name(middle(host))}",
                playable(builder, builder.change(host.spec, middle(host).items(), check=False)),
                stream=len(hosts),
            )
            for host in hosts
        }
        if not search.play(arms.values(), games):
            break
        for host, arm in arms.items():
            (low, high), tried = bounds[host], middle(host)[knob]
            bounds[host] = (tried, high) if arm.scores(WIN_RATE).mean > 0.5 else (low, tried)
    return {host: middle(host) for host in hosts}
