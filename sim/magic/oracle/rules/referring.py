"""These rules read the rarer ways to point at a card or a player, or to name one more target."""

from sim.magic.oracle.context import Context, Thing, misread_if, require
from sim.magic.oracle.grammar import constant, fallback, rule, templates
from sim.magic.oracle.groups import Group
from sim.magic.oracle.rules.nouns import other
from sim.magic.oracle.rules.sentences import Clause
from sim.magic.oracle.rules.things import ANY_TARGET, EITHER, both, picked
from sim.messages import _


@fallback("reference", "that|the|those {kind}")
def _that_kind(context: Context, kind: Group) -> Thing:
    """Reads "that creature card" as the one thing that was called so."""
    words = {word.strip('"') for alternative in kind.kinds for word in alternative}
    misread_if(
        not words
        or (kind.plural != (context.first_word == "those") and context.first_word != "the")
    )
    things = [
        t for t in context.objects(kind.plural) if "self" not in t.nouns and t.quantifier != "each"
    ]
    fitting = [thing for thing in things if words <= thing.nouns]
    if not fitting and len(kind.kinds) > 1:
        fitting = [thing for thing in things if words & thing.nouns]
    misread_if(not fitting)
    return context.recall(fitting, f"that {kind}")


@fallback("reference", "that|the {moved} {kind}")
def _moved_kind(context: Context, verb: str, kind: Group) -> Thing:
    moved = [t for t in context.things if t.verb in (verb, "") and t.plural == kind.plural]
    fitting = [thing for thing in moved if kind.nouns <= thing.nouns | {"card"}]
    misread_if(not fitting or not any(thing.verb == verb for thing in context.things))
    return context.recall(fitting, f"the {verb} {kind}")


@rule("reference", "the creature|permanent {whose_side}")
def _on_that_side(context: Context, sides: set[str]) -> Thing:
    targets = [t for t in context.things if t.is_target and isinstance(t.group, Group)]
    fitting = [t for t in targets if isinstance(t.group, Group) and sides & {*t.group.adjectives}]
    misread_if(not fitting)
    return context.recall(fitting, "the creature")


constant("whose_side", "you control", {"own"})
constant("whose_side", "you don't control", {"non-own"})
constant("whose_side", "an opponent controls", {"enemy"})


@rule("reference", "the other creature")
def _the_other_one(context: Context) -> Thing:
    in_event = [t for t in context.things if t.reference not in ("", "this", "host")]
    return context.recall([t for t in in_event if "creature" in t.nouns], "the other creature")


@rule("reference", "both creatures")
def _both_creatures(context: Context) -> Thing:
    pair = [t for t in context.things if not t.plural and t.nouns & {"creature", "self"}]
    require(len(pair) == 2, _("{words!r} could mean two things", words="both creatures"))
    return Thing(context, f"({pair[0].ref} and {pair[1].ref})", nouns=pair[1].nouns, plural=True)


@rule("clause", "those|the [chosen] creatures fight each other")
def _fight_each_other(context: Context) -> Clause:
    pair = [target for target in context.targets if not target.plural]
    require(len(pair) == 2 == len(context.targets), _("it is unclear which one is meant"))
    return Clause(f"{pair[0].ref} fights {pair[1].ref}")


@rule("action", "choose {thing} and {thing}")
def _choose_two(context: Context, first: Thing, second: Thing) -> str:
    misread_if(not (first.is_target and second.is_target))
    require(context.actor is None, _("another player picks the target"))
    names = f"({context.name(first)} and {context.name(second)})"
    context.known(names, *(first.nouns | second.nouns), plural=True)
    return ""


@rule("possessor", "their")
def _of_each_of_them(context: Context) -> Thing:
    is_of_a_size = context.next_word in ("power", "toughness")
    misread_if(not (is_of_a_size and context.dealer and context.dealer.plural))
    assert context.dealer is not None
    return context.one_by_one(context.dealer)


def _apart_from_targets(context: Context) -> list[str]:
    misread_if(not context.targets)
    return [f"except {context.name(target)}" for target in context.targets]


@rule("thing", "a second|third target {group}")
def _further_target(context: Context, group: Group) -> Thing:
    return picked(context, "target", group.narrowed(*_apart_from_targets(context)))


@fallback("thing", "another target {group}")
def _after_a_move(context: Context, group: Group) -> Thing:
    """The first target has moved by now, and was still in its place as this one was chosen."""
    misread_if(any("self" in thing.nouns for thing in context.things))
    misread_if(
        not all(
            target.nouns & group.nouns - {"permanent"} or "permanent" in target.nouns
            for target in context.targets
        )
    )
    return _further_target(context, group)


@fallback("thing", "up to {number} other target {group}")
def _others_after_a_move(context: Context, count: str, group: Group) -> Thing:
    misread_if(any("self" in thing.nouns for thing in context.things))
    return picked(context, f"up to {count} target", group.narrowed(*_apart_from_targets(context)))


@rule("thing", "[each of] {other_targeting} {group}")
def _several_other_targets(context: Context, quantifier: str, group: Group) -> Thing:
    return picked(context, quantifier, other(context, group))


templates(
    "other_targeting",
    {
        "{number} other target": "{0} target",
        "one or two other target": "1 to 2 target",
        "up to {that_many} other target": "up to {0} target",
    },
)
templates("targeting", {"up to twice x target": "up to (2 x X) target"})


@rule("thing", "each of {quantifier} {others}")
def _each_of_some(context: Context, quantifier: str, group: Group) -> Thing:
    misread_if(not group.plural or quantifier in ("all", "each"))
    return picked(context, quantifier, group)


@rule("victim", "another target", "a second|third target")
def _one_more_victim(context: Context) -> Thing:
    return _more_victims(context, "")


@rule("victim", "each of {target_count} other targets")
def _more_victims(context: Context, count: str) -> Thing:
    apart = " ".join(_apart_from_targets(context))
    group = f"(creature/planeswalker/battle {apart} or player {apart})"
    return context.introduce(
        Thing(context, "", f"{count} target".strip(), group, EITHER, bool(count))
    )


@rule("victim", "each of those permanents and/or players")
def _the_same_victims(context: Context) -> Thing:
    return context.recall([t for t in context.targets if t.group == ANY_TARGET], "those")


@rule("victim", "the player or planeswalker that creature is attacking")
def _the_attacked(context: Context) -> Thing:
    return context.known("(all defending players)", "player")


@rule("thing", "a|an {group} or a|an {group}")
def _either_kind(context: Context, first: Group, second: Group) -> Thing:
    """Reads "a Plains card or a creature card with haste from among them" as one choice."""
    misread_if(not (first.is_card and second.is_card and second.is_placed))
    misread_if(context.word_before not in ("put", "reveal", "return", "exile"))
    one, another = context.picked("1", first), context.picked("1", second)
    either = both(context, [one], another)
    context.things.remove(either)
    union = f"({one.group} or {another.group})"
    return context.introduce(Thing(context, "", "1", union, either.nouns))


@rule("things", "a|an {group} and/or a|an {group}")
def _one_of_either(context: Context, first: Group, second: Group) -> Thing:
    misread_if(not (first.is_card and second.zone))
    return both(context, [context.picked("up to 1", first)], context.picked("up to 1", second))
