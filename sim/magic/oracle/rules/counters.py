"""These rules read counters, among them those that give a card an ability."""

import re

from sim.magic.oracle.context import Context, Thing, misread_if, require
from sim.magic.oracle.grammar import constant, listed, rule, same, templates
from sim.magic.oracle.rules.actions import exile, shares
from sim.magic.oracle.rules.moving import move
from sim.magic.oracle.rules.predication import Predicate
from sim.magic.oracle.writing import sequence, times
from sim.messages import _

_KEYWORDS = """flying, first strike, double strike, deathtouch, haste, hexproof, indestructible,
lifelink, menace, reach, trample, vigilance"""
_ABILITIES = {f'"{name}"': name for name in _KEYWORDS.replace("\n", " ").split(", ")}
_ABILITIES['"finality"'] = "when this dies, instead it goes into exile"

Counters = tuple[str, str]
same("any_counter", "{counter}")
templates("any_counter", {kind.strip('"'): kind for kind in _ABILITIES})
rule("counters", "{count} [additional] {any_counter} counter|counters")(lambda _, n, of: (n, of))
listed("counter_list", "counters", "and", ",", ", and")


def _written(count: str, kind: str) -> str:
    return f"{count} {kind} counter{'s' * (count != '1')}"


def _with_its_ability(kind: str) -> str:
    return f"(while this has a {kind} counter: {_ABILITIES[kind]})"


@rule("action", "put|puts {counter_list} on {things} {per?}")
def _put(context: Context, counters: list[Counters], thing: Thing, per: str | None) -> str:
    require(all(kind != '"rad"' for _count, kind in counters), _("only a player gets rad counters"))

    def effect(cards: str) -> str:
        steps: list[str] = []
        for count, kind in counters:
            steps.append(f"put {_written(times(count, per), kind)} on {'it' if steps else cards}")
            if kind in _ABILITIES:
                steps.append(f"it gains {_with_its_ability(kind)} from now on")
        return sequence(steps)

    return context.handle(thing, effect)


listed("counter_options", "counters", ",")


@rule("action", "put your choice of {counter_options} [,] or {counters} on {thing}")
def _put_either(context: Context, earlier: list[Counters], last: Counters, thing: Thing) -> str:
    require(thing.reference or thing.is_target, _("several may be picked"))
    card = Thing(context, thing.ref)
    return "either " + " or ".join(
        f"({_put(context, [one], card, None)})" for one in (*earlier, last)
    )


@rule("entering", "{self} enters with your choice of {counter_options} [,] or {counters} on it")
def _enters_with_either(
    context: Context, this: str, earlier: list[Counters], last: Counters
) -> list[str]:
    return [f"as this enters: {_put_either(context, earlier, last, context.known(this, 'self'))}"]


@rule("action", "put {counter_list} on {things} and {counter_list} on {things}")
def _put_on_two(
    context: Context, these: list[Counters], first: Thing, those: list[Counters], second: Thing
) -> str:
    return sequence([_put(context, these, first, None), _put(context, those, second, None)])


@rule("action", "put a number of {counter} counters on {things} equal to {amount}")
def _put_as_many(context: Context, kind: str, thing: Thing, amount: str) -> str:
    return _put(context, [(amount, kind)], thing, None)


@rule("action", "return|returns|put|puts {things} {place} with {counter_list} on it|them")
def _move_with_counters(
    context: Context, thing: Thing, place: str, counters: list[Counters]
) -> str:
    moving = move(context, thing, place)
    return f"{moving}; {_put(context, counters, context.recall(context.things[-1:], 'it'), None)}"


@rule("action", "remove|removes {counters} from {thing}")
def _remove(context: Context, counters: Counters, thing: Thing) -> str:
    require(
        thing.reference or thing.is_target or thing.is_all or counters[0] == "1",
        _("several may be picked"),
    )
    return context.handle(thing, lambda cards: f"remove {_written(*counters)} from {cards}")


@rule("action", "remove all {counter} counters from {thing}")
def _remove_all(context: Context, kind: str, thing: Thing) -> str:
    require(thing.reference or thing.is_target or thing.is_all, _("several may be picked"))
    if thing.plural:
        removal = f"remove (number of {kind} counters on it) {kind} counters from it"
        return f"(for each of {thing.ref}: {removal})"
    count = f"number of {kind} counters on {thing.ref}"
    context.removed, context.removed_count = kind, "Y"
    if ("removal", 0) in context.granted:
        return f"(with Y = {count}: remove Y {kind} counters from {thing.ref})"
    return f"remove ({count}) {kind} counters from {thing.ref}"


@rule("action", "double the number of {counter} counters on {thing}")
def _double(_: Context, kind: str, thing: Thing) -> str:
    doubling = f"put (number of {kind} counters on it) {kind} counters on it"
    return f"for each of {thing.ref}: {doubling}"


@rule("action", "distribute {count} {counter} counters among {thing}")
def _distribute(_: Context, count: str, kind: str, thing: Thing) -> str:
    return f"divide {count} among {shares(thing)}: put Y {kind} counters on it"


@rule("entering", "{self} enters with a|an {any_counter} counter on it")
def _enters_with_ability(context: Context, this: str, kind: str) -> list[str]:
    misread_if(kind not in _ABILITIES)
    context.known(this, "self")
    return [f"enters with 1 {kind} counter", _with_its_ability(kind)[1:-1]]


@rule("action", "get|gets {count} poison counter|counters")
def _poison(_: Context, count: str) -> str:
    return f'put {count} "poison" counters on @you'


@rule("action", "remove a counter from {thing}")
def _remove_any(context: Context, thing: Thing) -> str:
    return context.handle(thing, "remove any one counter from {}".format)


def _one_bearer(thing: Thing) -> str:
    require(not thing.plural and (thing.reference or thing.is_target), _("several may be picked"))
    return thing.ref


@rule("action", "remove up to {number} counters from {thing}")
def _remove_up_to(_: Context, count: str, thing: Thing) -> str:
    return f"({count} times: may remove any one counter from {_one_bearer(thing)})"


@rule("action", "remove {number} counters from {thing}")
def _remove_several(_: Context, count: str, thing: Thing) -> str:
    """Too few counters cannot pay a cost, though an effect takes what there is."""
    card = _one_bearer(thing)
    removing = f"({count} times: remove any one counter from {card})"
    short = f"the impossible; remove all counters from {card}"
    return f"(if number of counters on {card} >= {count}: {removing}, otherwise: {short})"


@rule("action", "remove all counters from {thing}")
def _remove_every_kind(context: Context, thing: Thing) -> str:
    return context.handle(thing, "remove all counters from {}".format)


@rule("action", "put {possessor} counters on {thing}")
def _pass_on(context: Context, bearer: Thing, heir: Thing) -> str:
    return context.handle(heir, lambda cards: f"put the counters of {bearer.ref} on {cards}")


@rule("action", "double the number of each kind of counter on {thing}")
def _double_every_kind(_: Context, thing: Thing) -> str:
    return f"for each of {thing.ref}: put the counters of it on it"


@rule("action", "move {counters} from {thing} onto {thing}")
def _move(_context: Context, counters: Counters, giver: Thing, taker: Thing) -> str:
    """Counters move only if both cards are there (CR 122.5)."""
    count, kind = counters
    require(count == "1" and kind not in _ABILITIES, _("several may be picked"))
    require(all(t.reference or t.is_target for t in (giver, taker)), _("several may be picked"))
    taking, giving = (
        f"remove 1 {kind} counter from {giver.ref}",
        f"put 1 {kind} counter on {taker.ref}",
    )
    return f"(if there is {taker.ref}: pay ({taking}): {giving})"


@rule("action", "exile {things} with {counter_list} on it|them")
def _exile_with_counters(context: Context, thing: Thing, counters: list[Counters]) -> str:
    moving = exile(context, thing)
    return f"{moving}; {_put(context, counters, context.recall(context.things[-1:], 'it'), None)}"


@rule("cost", "remove any number of {counter} counters from {self}")
def _remove_some(context: Context, kind: str, this: str) -> str:
    require(context.xs == 0, _("it is unclear when X is set"))
    context.removed = kind
    return f"remove X {kind} counters from {context.known(this, 'self').ref}"


@rule("tally", "{counter?} counter|counters removed this way")
def _removed(context: Context, kind: str | None) -> str:
    is_known = context.removed and kind in (None, context.removed)
    require(is_known, _("{words!r} refers to nothing that is modelled", words="removed this way"))
    return context.counters_removed()


rule("counters", "another {any_counter} counter")(lambda _, kind: ("1", kind))
rule("counters", "a number of {any_counter} counters equal to {amount}")(lambda _, of, n: (n, of))
rule("counters", "half {count} {any_counter} counters , rounded {rounding}")(
    lambda _, count, kind, rounding: (f"(half of {count} rounded {rounding})", kind)
)
rule("action", "put {counter} counters on {things} equal to {amount}")(_put_as_many)
listed("counter_kinds", "any_counter", ",")


@rule("action", "put your choice of a|an {counter_kinds} [,] or {any_counter} counter on {thing}")
def _put_either_kind(context: Context, earlier: list[str], last: str, thing: Thing) -> str:
    return _put_either(context, [("1", kind) for kind in earlier], ("1", last), thing)


rule("action", "put {counters} or {counters} on {thing}")(
    lambda context, first, second, thing: _put_either(context, [first], second, thing)
)


@rule(
    "action",
    "return|put {things} {place} with a number of {counter} counters on it equal to {amount}",
)
def _move_with_as_many(context: Context, thing: Thing, place: str, kind: str, count: str) -> str:
    return _move_with_counters(context, thing, place, [(count, kind)])


@rule("action", "remove those counters", "remove [all of] them [all] [from it]")
def _remove_those(context: Context) -> str:
    """Reads what follows "if there are three or more such counters on it"."""
    asked = re.fullmatch(r"number of (\S+) counters on (this|host|[A-Q]) >= \w+", context.premise)
    misread_if(not asked)
    assert asked is not None
    return _remove_all(context, asked[1], Thing(context, asked[2]))


@rule("action", "put those counters on|onto {thing}")
def _put_those(context: Context, heir: Thing) -> str:
    asked = re.fullmatch(r"(this|that card|[A-Q]) has a counter", context.premise)
    require(asked, _("{words!r} refers to nothing that is modelled", words="those counters"))
    assert asked is not None
    return _pass_on(context, Thing(context, asked[1]), heir)


@rule("action", "put {possessor} {counter} counters on|onto {thing}")
def _pass_on_a_kind(context: Context, bearer: Thing, kind: str, heir: Thing) -> str:
    return _put(context, [(f"(number of {kind} counters on {bearer.ref})", kind)], heir, None)


def _pair(giver: Thing, taker: Thing) -> tuple[str, str]:
    is_known = all((t.reference or t.is_target) and not t.plural for t in (giver, taker))
    require(is_known, _("several may be picked"))
    return giver.ref, taker.ref


@rule("action", "move all counters from {thing} onto {thing}")
def _move_all(_: Context, first: Thing, second: Thing) -> str:
    giver, taker = _pair(first, second)
    return (
        f"(if there is {giver} and there is {taker}:"
        f" put the counters of {giver} on {taker}; remove all counters from {giver})"
    )


@rule("action", "move any number of {counter} counters from {thing} onto {thing}")
def _move_some(context: Context, kind: str, first: Thing, second: Thing) -> str:
    giver, taker = _pair(first, second)
    require(context.xs == 0, _("it is unclear when X is set"))
    return (
        f"(if there is {taker}: with any X:"
        f" pay (remove X {kind} counters from {giver}): put X {kind} counters on {taker})"
    )


@rule("action", "remove {counters} from {reference} {per}")
def _remove_per(context: Context, counters: Counters, thing: Thing, per: str) -> str:
    return _remove(context, (times(counters[0], per), counters[1]), thing)


@rule("predicate", "enter|enters with {counter_list} on it|them {per?}")
def _will_enter_with(context: Context, counters: list[Counters], per: str | None) -> Predicate:
    """Reads what is said of a spell, or of a card that the ability has just brought in."""
    misread_if(
        not any("spell" in t.nouns or t.place or t.verb == "created" for t in context.things)
    )

    def action(card: Thing) -> str:
        if "spell" not in card.nouns:
            misread_if(not (card.place.startswith("onto") or card.verb == "created"))
            return _put(context, counters, card, per)
        require(
            not any(kind in _ABILITIES for _count, kind in counters),
            _("a spell cannot be given that"),
        )
        return sequence(
            f"{card.ref} will enter with {_written(times(count, per), kind)}"
            for count, kind in counters
        )

    return Predicate(action=action)


@rule("action", "get|gets {count} rad counter|counters")
@rule("action", "get|gets a number of rad counters equal to {amount}")
def _irradiated(context: Context, count: str) -> str:
    return f"get {context.settle(count)} rad counters"


constant("counter", "rad", '"rad"')
templates(
    "standing", {"has|have {how_many} rad counter|counters": 'number of "rad" counters on # {0}'}
)
templates(
    "action",
    {
        "get|gets an amount of {energy} equal to {amount}": (
            'put ({0} x {1}) "energy" counters on @you'
        ),
        "get|gets {number} {energy}": 'put ({1} x {0}) "energy" counters on @you',
        "get|gets {energy} {per}": 'put ({0} x {1}) "energy" counters on @you',
        "pay|pays an amount of {energy} equal to {amount}": (
            'remove ({0} x {1}) "energy" counters from @you'
        ),
        "lose|loses all counters": "remove all counters from @you",
    },
)


@rule("action", "pay any amount of {energy}")
def _pay_some_energy(context: Context, count: str) -> str:
    require(context.xs == 0 and count == "1", _("it is unclear when X is set"))
    context.removed = '"energy"'
    return '(with any X: remove X "energy" counters from @you)'


@rule("term", "the amount of {energy} paid this way")
def _energy_paid(context: Context, count: str) -> str:
    misread_if(count != "1")
    return _removed(context, '"energy"')
