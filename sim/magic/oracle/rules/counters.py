"""Counters, with those that give a card an ability."""

from sim.magic.oracle.discourse import Discourse, Thing, misread_if, require
from sim.magic.oracle.grammar import listed, rule, same, templates
from sim.magic.oracle.rules.deeds import move, shares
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


@rule("deed", "put|puts {counter_list} on {things} {per?}")
def _put(talk: Discourse, counters: list[Counters], thing: Thing, per: str | None) -> str:
    def effect(cards: str) -> str:
        steps: list[str] = []
        for count, kind in counters:
            steps.append(f"put {_written(times(count, per), kind)} on {'it' if steps else cards}")
            if kind in _ABILITIES:
                steps.append(f"it gains {_with_its_ability(kind)} from now on")
        return sequence(steps)

    return talk.handle(thing, effect)


@rule("deed", "put {counter_list} on {things} and {counter_list} on {things}")
def _put_on_two(
    talk: Discourse, these: list[Counters], first: Thing, those: list[Counters], second: Thing
) -> str:
    return sequence([_put(talk, these, first, None), _put(talk, those, second, None)])


@rule("deed", "put a number of {counter} counters on {things} equal to {amount}")
def _put_as_many(talk: Discourse, kind: str, thing: Thing, amount: str) -> str:
    return _put(talk, [(amount, kind)], thing, None)


@rule("deed", "return|returns|put|puts {things} {place} with {counter_list} on it|them")
def _move_with_counters(talk: Discourse, thing: Thing, place: str, counters: list[Counters]) -> str:
    moving = move(talk, thing, place)
    return f"{moving}; {_put(talk, counters, talk.recall(talk.things[-1:], 'it'), None)}"


@rule("deed", "remove|removes {counters} from {thing}")
def _remove(talk: Discourse, counters: Counters, thing: Thing) -> str:
    require(thing.reference or thing.is_target or counters[0] == "1", _("several may be picked"))
    return talk.handle(thing, lambda cards: f"remove {_written(*counters)} from {cards}")


@rule("deed", "remove all {counter} counters from {reference}")
def _remove_all(_talk: Discourse, kind: str, thing: Thing) -> str:
    require(not thing.plural, _("each has its own number"))
    return f"remove (number of {kind} counters on {thing.ref}) {kind} counters from {thing.ref}"


@rule("deed", "double the number of {counter} counters on {thing}")
def _double(_: Discourse, kind: str, thing: Thing) -> str:
    doubling = f"put (number of {kind} counters on it) {kind} counters on it"
    return f"for each of {thing.ref}: {doubling}"


@rule("deed", "distribute {number} {counter} counters among {thing}")
def _distribute(_: Discourse, count: str, kind: str, thing: Thing) -> str:
    return f"divide {count} among {shares(thing)}: put Y {kind} counters on it"


@rule("entering", "{self} enters with a|an {any_counter} counter on it")
def _enters_with_ability(talk: Discourse, this: str, kind: str) -> list[str]:
    misread_if(kind not in _ABILITIES)
    talk.known(this, "self")
    return [f"enters with 1 {kind} counter", _with_its_ability(kind)[1:-1]]


@rule("deed", "get|gets {count} poison counter|counters")
def _poison(_: Discourse, count: str) -> str:
    return f'put {count} "poison" counters on @you'
