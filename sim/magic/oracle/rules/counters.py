"""These rules read counters, among them those that give a card an ability."""

from sim.magic.oracle.context import Context, Thing, misread_if, require
from sim.magic.oracle.grammar import listed, rule, same, templates
from sim.magic.oracle.rules.actions import exile, move, shares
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
def _remove_all(_context: Context, kind: str, thing: Thing) -> str:
    require(thing.reference or thing.is_target or thing.is_all, _("several may be picked"))
    if thing.plural:
        removal = f"remove (number of {kind} counters on it) {kind} counters from it"
        return f"(for each of {thing.ref}: {removal})"
    return f"remove (number of {kind} counters on {thing.ref}) {kind} counters from {thing.ref}"


@rule("action", "double the number of {counter} counters on {thing}")
def _double(_: Context, kind: str, thing: Thing) -> str:
    doubling = f"put (number of {kind} counters on it) {kind} counters on it"
    return f"for each of {thing.ref}: {doubling}"


@rule("action", "distribute {number} {counter} counters among {thing}")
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
    return "X"
