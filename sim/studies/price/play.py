"""A pricing seats each card in its hosts, rules out the plainly wrong costs, and tries the rest."""

from collections.abc import Sequence

from sim.engine.errors import InputError
from sim.engine.spec import CardSpec
from sim.messages import Message, _, joined
from sim.runner.limits import MAX_POINTS
from sim.runner.spec import Spec, coverage
from sim.studies.price import subjects
from sim.studies.price.benches import Bench, Carpenter
from sim.studies.price.figures import describe, ranked
from sim.studies.price.handicap import STEPS, handicaps
from sim.studies.price.hosts import Host, playable, seat_hosts
from sim.studies.price.options import Options
from sim.studies.price.result import NotPriced, Result
from sim.studies.price.trials import Trials
from sim.studies.shared.search.play import Search
from sim.studies.shared.session import Session

GAMES_FOR_ONE_CARD, GAMES_FOR_EACH_MORE = 20_000, 8_000
CONFIRMING = 0.75
"""The search only rules costs out, so most of the games go to the answer."""


def play(options: Options, session: Session) -> Result:
    builder, catalog = session.builder, session.builder.catalog
    pricing = subjects.pricing_of(builder.game)
    cost = subjects.cost_named(builder.game, options.cost)
    if options.given is not None:
        raise InputError(_("`price` deals its own games, and takes no --given."))
    asked, rival = subjects.asked_cards(options, catalog), subjects.rival_card(options, catalog)
    lists = [] if rival else catalog.load_decks(options.standard or pricing.decks)
    standard = list(dict.fromkeys(card for deck in lists for card in deck.cards))
    pool, hosts = seat_hosts(builder, options, pricing, [*asked, *rival, *standard])
    fair = [pool.cards[c] for c in standard if not coverage.omissions(builder.game, c, pool.cards)]
    carpenter = Carpenter(
        builder,
        pricing,
        cost,
        [card for card in fair if pricing.kind(card)],
        pool.cards[rival[0]] if rival else None,
    )
    homes, left_out = _homes(carpenter, [pool.cards[card] for card in asked], hosts, options)
    used = [host for host in hosts if any(host in some for some in homes.values())]
    for host in used:
        builder.check(host.spec)
    benches = [[carpenter.bench(card, host) for host in some] for card, some in homes.items()]
    _check_size(benches, len(used))
    question = {"decks": [host.name for host in used], "cards": asked, "cost": cost.name}
    runner = session.open(pool, question | {"replace": rival, "standard": standard})
    runner.coach.plan([playable(builder, spec) for spec in _practised(benches)])
    games = GAMES_FOR_ONE_CARD + GAMES_FOR_EACH_MORE * (len(benches) - 1)
    search = Search(session, options, playable(builder, used[0].spec), games, CONFIRMING)
    trials = Trials(search, builder, used, handicaps(search, builder, used, options.set))
    found = trials.conduct(benches)
    cards = ranked([describe(each, carpenter, len(found)) for each in found])
    watched = next(e for e in found if e.card.id == cards[0].price.card).as_written()
    return Result(
        cost_name=cost.name,
        against=carpenter.rival.name if carpenter.rival else None,
        cards=cards,
        prices=[card.price for card in cards],
        costs=[row for card in cards for row in card.costs],
        decks=[row for card in cards for row in card.decks],
        not_priced=left_out,
        effort=search.effort(watched[0]),
        common=search.common(watched),
    )


def _homes(
    carpenter: Carpenter, cards: Sequence[CardSpec], hosts: Sequence[Host], options: Options
) -> tuple[dict[CardSpec, list[Host]], list[NotPriced]]:
    """Returns the hosts of each card that can be priced, and why the others cannot."""
    homes, left_out = {}, []
    for card in cards:
        if reason := _unfit(carpenter, card, hosts[0].spec):
            left_out.append(NotPriced(card.id, card.name, reason))
            continue
        obstacles = {host: carpenter.obstacle(card, host) for host in hosts}
        causes = [_("{place}: {cause}", place=h.name, cause=c) for h, c in obstacles.items() if c]
        values = {"card": card.name, "causes": joined(causes, _("; "))}
        if len(causes) == len(hosts):
            reason = _("No deck could play {card} ({causes}). Name one that could.", **values)
            left_out.append(NotPriced(card.id, card.name, reason))
            continue
        homes[card] = [host for host in hosts if not obstacles[host]]
        if causes and options.decks and len(cards) == 1:
            carpenter.builder.notices.add(_("{card} is left out of a deck ({causes}).", **values))
    if not homes:
        raise InputError(joined([each.reason for each in left_out], "\n"))
    return homes, left_out


def _unfit(carpenter: Carpenter, card: CardSpec, spec: Spec) -> Message | None:
    for each in filter(None, [card, carpenter.rival]):
        if not carpenter.pricing.kind(each) or (each is card and carpenter.cost.of(card) is None):
            return _("{card} has no {cost} to price.", card=each.name, cost=carpenter.cost.title)
        if coverage.omissions(carpenter.builder.game, each.id, spec.cards):
            return _("{card} is not fully modelled, so any price would mislead.", card=each.name)
    return None


def _check_size(benches: Sequence[Sequence[Bench]], hosts: int) -> None:
    """Each point may be played twice: in the search, and on fresh seeds."""
    every = [bench for some in benches for bench in some]
    shared = {spec.decks for bench in every for spec in bench.standard_lists()}
    points = sum(len(bench.at_cost) for bench in every) + len(shared) + hosts * (STEPS + 1)
    if 2 * points > MAX_POINTS:
        raise InputError(
            _(
                "These {count:,} cards need up to {points:,} points, and the limit is {limit:,}. "
                "Price them in smaller files, or name fewer decks.",
                count=len(benches),
                points=2 * points,
                limit=MAX_POINTS,
            )
        )


def _practised(benches: Sequence[Sequence[Bench]]) -> list[Spec]:
    """The players practise once: with each card cheap and dear, and with the standard's cards."""
    specs = []
    for bench in (bench for some in benches for bench in some):
        versions = list(bench.at_cost.values())
        specs += [versions[len(versions) // 5], versions[len(versions) // 2]]
        specs += bench.standard_lists()
    return specs
