"""These rules read what is said of a card: "gets +1/+1 and has flying", "deals 2 damage"."""

from dataclasses import dataclass

from sim.magic.oracle.context import INDIVIDUAL, Context, Thing, misread_if, require
from sim.magic.oracle.grammar import constant, fallback, listed, rule, same, templates
from sim.magic.oracle.groups import Group
from sim.magic.oracle.lexicon import BASIC_LAND_TYPES, COLORS, CREATURE_TYPES
from sim.magic.oracle.rules.actions import shares
from sim.magic.oracle.rules.amounts import counted
from sim.magic.oracle.rules.predication import Predicate, for_each
from sim.magic.oracle.rules.things import you
from sim.magic.oracle.writing import mentions, sequence, times
from sim.messages import _

templates(
    "duration",
    {
        "until end of turn": "this turn",
        "this turn": "this turn",
        "until end of combat": "this combat",
        "this combat": "this combat",
        "until your next turn|upkeep": "until own next turn",
        "until the end of your next turn": "through own next turn",
        "for as long as {self} remains on the battlefield": "for as long as (there is {0})",
        "for as long as {self} remains tapped": (
            "for as long as (there is a tapped permanent among {0})"
        ),
        "for as long as you control {self} and {self} remains tapped": (
            "for as long as (there is an own tapped permanent among ({0} and {1}))"
        ),
        "for as long as you control {self}": (
            "for as long as (there is an own permanent among {0})"
        ),
    },
)
fallback("duration", "for the rest of the game")(lambda _: "from now on")


@fallback("duration", "until {self} leaves the battlefield")
def _until_it_leaves(_: Context, this: str) -> str:
    return f"for as long as (there is {this})"


@rule("duration", "for as long as {reference} has a|an {counter} counter on it")
def _while_it_bears(_context: Context, card: Thing, kind: str) -> str:
    require(not card.plural, _("it is unclear which one is meant"))
    return f"for as long as ({card.ref} has a {kind} counter)"


templates("sign", {"+": "+", "-": "-"})


@rule("predicate", "get|gets [an additional] {sign} {numeral} / {sign} {numeral} {scaling?}")
def _gets(
    _: Context, up: str, power: str, down: str, toughness: str, scaling: tuple[str, str] | None
) -> Predicate:
    duration, per = scaling or ("", "")
    size = f"{up}{times(power, per or None)}/{down}{times(toughness, per or None)}"
    return Predicate((size,), duration)


rule("scaling", "{duration?} {per}")(lambda _, duration, per: (duration or "", per))
rule("scaling", "{per} {duration}")(lambda _, per, duration: (duration, per))
rule("scaling", "{duration}")(lambda _, duration: (duration, ""))


@rule("predicate", "{quality} {duration?}")
def _has(context: Context, qualities: list[str], duration: str | None) -> Predicate:
    describes_token = (
        context.token and context.first_word in ("has", "have") and qualities[0][0] == "("
    )
    misread_if(describes_token and not (duration or context.duration))
    return Predicate(tuple(qualities), duration or "")


@rule("predicate", "{restriction} {duration?}")
def _restricted(_: Context, restriction: str, duration: str | None) -> Predicate:
    return Predicate((restriction,), duration or "", is_rule=True)


constant(
    "predicate",
    "can attack this turn as though it|they didn't have defender",
    Predicate(("attacks despite defender",), "this turn", is_rule=True),
)


templates(
    "requirement",
    {
        "attack|attacks": "must attack",
        "block|blocks": "must block",
        "must be blocked": "must be blocked",
    },
)
rule("predicate", "{requirement} {duration} if able")(_restricted)


@rule("predicate", "can't be blocked {duration} except by {blockers}")
def _evades_all_but(context: Context, duration: str, blockers: str) -> Predicate:
    return _restricted(context, f"cannot be blocked by creatures except (all {blockers})", duration)


@rule("predicate", "can't be blocked {duration} by {blockers}")
def _evades(context: Context, duration: str, blockers: str) -> Predicate:
    return _restricted(context, f"cannot be blocked by {blockers}", duration)


same("quality", "has|have|gain|gains {granted}")
rule("quality", "has|have base {stat} {numeral}")(lambda _, stat, size: [f"{stat} set to {size}"])
listed("lost_keywords", "plain_keyword", "and", ",", ", and")
rule("quality", "lose|loses {lost_keywords}")(lambda _, lost: [f"no {name}" for name in lost])
rule("quality", "lose|loses all abilities")(lambda _: ["no abilities"])
rule("quality", "has|have {base_size}")(lambda _, size: [size])
rule("quality", "is|are every creature type")(lambda _: ["every creature type"])
rule("quality", "isn't a {card_type}")(lambda _, name: [f"no type {name}"])
templates("base_size", {"base power and toughness {size}": "base size {0}"})


@rule("quality", "is|are the chosen type in addition to its|their other [creature] types")
def _the_chosen_type(context: Context) -> list[str]:
    context.needs.add("a chosen type")
    return ["the chosen type"]


@dataclass(frozen=True)
class Shape:
    """A shape is what a card becomes: its size, colours and types."""

    size: str | None
    colors: list[str] | None
    subtypes: list[str]
    types: list[str]

    def qualities(self, keeps_colors: bool, keeps_types: bool) -> list[str]:
        found = [f"base size {self.size}"] if self.size else []
        for at, color in enumerate(self.colors or []):
            found.append(f"{'' if at or keeps_colors else 'only '}color {color}")
        found += ["no color"] * (self.colors == [])
        adds = keeps_types or {"artifact", "creature"} <= set(self.types)
        for at, name in enumerate(self.types):
            found.append(f"{'' if at or adds else 'only '}type {name}")
        plain = CREATURE_TYPES | BASIC_LAND_TYPES.keys()
        plain |= {"Food", "Clue", "Treasure"} if keeps_types else set()
        require(set(self.subtypes) <= plain, _("such a subtype has rules of its own"))
        for at, name in enumerate(self.subtypes):
            found.append(f'{"" if at or keeps_types else "only "}trait "{name}"')
        letters = [BASIC_LAND_TYPES[name] for name in self.subtypes if name in BASIC_LAND_TYPES]
        if letters:
            require(len(letters) == len(self.subtypes), _("such a subtype has rules of its own"))
            found += [] if keeps_types else ["no printed abilities"]  # CR 305.7
            found += [f"({{T}}: add {{{letter}}})" for letter in letters]
        return found


@rule("shape", "[a|an] {size?} {colors?} {subtypes} {card_types?}")
def _shape(
    _: Context,
    size: str | None,
    colors: list[str] | None,
    subtypes: list[str],
    types: list[str] | None,
) -> Shape:
    return Shape(size, colors, subtypes, types or [])


rule("shape", "a|an {size?} {colors?} {card_types}")(lambda _, s, c, types: Shape(s, c, [], types))
rule("shape", "{colors?} {SUBTYPES}")(lambda _, colors, name: Shape(None, colors, [name], []))
rule("shape", "{size} {colors?} {subtypes?} creatures")(
    lambda _, size, colors, subtypes: Shape(size, colors, subtypes or [], ["creature"])
)
rule("shape", "a legendary {size} {colors?} {subtypes} creature")(
    lambda _, size, colors, subtypes: Shape(size, colors, subtypes, ["creature", "legendary"])
)
rule("shape", "artifacts")(lambda _: Shape(None, None, [], ["artifact"]))
rule("shape", "{colors}")(lambda _, colors: Shape(None, colors, [], []))
rule("shape_text", "with {granted}")(lambda _, granted: granted)
rule("shape_text", "with [base] power and toughness each equal to {amount}")(
    lambda _, size: [f"base size {size}/{size}"]
)
rule("shape_text", "with {base_size}")(lambda _, size: [size])
rule("shape_text", "with {base_size} and {granted}")(lambda _, size, granted: [size, *granted])
constant(
    "quality",
    "is|are every basic land type in addition to its|their other types",
    Shape(None, None, list(BASIC_LAND_TYPES), []).qualities(False, True),
)
constant("quality", "is|are|becomes legendary", ["type legendary"])
constant("quality", "is|are all colors", [f"color {color}" for color in COLORS])
constant("keeping", "in addition to its|their other [creature|land] types", (False, True))
constant("keeping", "in addition to its|their other colors and types", (True, True))
constant("keeping", "that's still a land|planeswalker", (False, True))


@rule("quality", "become|becomes|is|are {shape} {shape_text?} {keeping?}")
def becoming(
    _: Context, shape: Shape, granted: list[str] | None, keeping: tuple[bool, bool] | None
) -> list[str]:
    return [*shape.qualities(*keeping or (False, False)), *(granted or [])]


@rule("predicate", "is|become|becomes {shape} {shape_text?} {duration?} . it's still a land")
@rule("predicate", "become {shape} {shape_text?} {duration?} . they're still lands")
def _animated(
    context: Context, shape: Shape, granted: list[str] | None, duration: str | None
) -> Predicate:
    return Predicate(tuple(becoming(context, shape, granted, (False, True))), duration or "")


templates(
    "restriction",
    {
        "can't attack": "cannot attack",
        "can't block": "cannot block",
        "can't attack or block": "cannot attack and cannot block",
        "can't be blocked": "cannot be blocked",
        "can't be blocked by {blockers}": "cannot be blocked by {0}",
        "can't be blocked except by {blockers}": "cannot be blocked by creatures except (all {0})",
        "can't be blocked except by two or more creatures": "menace",
        "can't block or be blocked": "cannot block and cannot be blocked",
        "can't be blocked by more than one creature": "at most one blocker",
        "must be blocked if able": "must be blocked",
        "block|blocks each combat if able": "must block",
        "is|are goaded": "must attack and the goad",
        "can't be sacrificed": "cannot be sacrificed",
        "can't be the target|targets of spells or abilities": "shroud",
        "can block only {blockers}": "can block only {0}",
        "can attack as though it|they didn't have defender": "attacks despite defender",
        "attack|attacks each combat if able": "must attack",
        "doesn't|don't untap during your untap step": "does not untap",
        "doesn't|don't untap during its|their controller|controllers 's untap step|steps": (
            "does not untap"
        ),
        "assign|assigns combat damage equal to its toughness rather than its power": (
            "deals damage by toughness"
        ),
    },
)


@rule("blockers", "{group}")
def _blockers(context: Context, group: Group) -> str:
    return counted(context, group)


@rule("restriction", "can't block {group}")
def _cannot_block_these(context: Context, attackers: Group) -> str:
    misread_if(attackers.adjectives or not attackers.plural)
    return f"can block only creatures except (all {counted(context, attackers)})"


# Actions.


def _action(form: str, template: str) -> None:
    def translate(context: Context) -> Predicate:
        return Predicate(action=lambda thing: context.handle(thing, template.format))

    rule("predicate", form)(translate)


_action(
    "doesn't|don't untap during its|their controller|controllers 's next untap step|steps",
    "{} skips the next untap",
)
_action("doesn't|don't untap during that player 's next untap step", "{} skips the next untap")
_action("doesn't|don't untap during your next untap step", "{} skips the next untap")
_action("phases|phase out", "{} phases out")
rule("predicate", "endures {numeral}")(
    lambda _, count: Predicate(action=lambda thing: f"{thing.ref} endures {count}")
)
rule("predicate", "explores {repeats}")(
    lambda _, count: Predicate(action=lambda thing: f"({count} times: {thing.ref} explores)")
)
rule("predicate", "explores|explore [again]")(
    lambda _: Predicate(action=lambda thing: f"{thing.ref} explores")
)
rule("predicate", "connives|connive")(
    lambda _: Predicate(action=lambda thing: f"{thing.ref} connives")
)


@rule("predicate", "fight|fights {thing}")
def _fights(context: Context, foe: Thing) -> Predicate:
    return Predicate(action=lambda it: context.handle(foe, lambda them: f"{it.ref} fights {them}"))


Damage = tuple[str, Thing]


@rule("aiming", "to")
def _aiming(context: Context) -> bool:
    """A card that deals damage to itself says so, so "it" is another."""
    was_aiming, context.is_aiming = context.is_aiming, True
    if context.next_word == "it" and context.dealer and context.dealer.reference == "this":
        context.things = [thing for thing in context.things if thing.reference != "this"]
    return was_aiming


@rule("aim", "{aiming} {victims}")
def _aim(context: Context, was_aiming: bool, victims: Thing) -> Thing:
    context.is_aiming = was_aiming
    return victims


rule("blow", "{count} damage {aim} {per?}")(lambda _, n, who, per: (times(n, per), who))
rule("blow", "damage equal to {amount} {aim}")(lambda t, amount, who: (t.spoken(amount), who))
rule("blow", "damage {aim} equal to {amount}")(lambda t, who, amount: (t.spoken(amount), who))
rule("blow", "half {count} damage , rounded {rounding} , {aim}")(
    lambda _, count, rounding, who: (f"(half of {count} rounded {rounding})", who)
)
rule("blow", "an additional {count} damage {aim}", "{count} additional damage {aim}")(
    lambda _, count, who: (count, who)
)
listed("blows", "blow", "and", ",", ", and")


@rule("blow", "{count} damage")
def _to_the_same(context: Context, count: str) -> Damage:
    """Reads damage to the last victim, as in "it deals 4 damage instead"."""
    misread_if(context.victim is None)
    assert context.victim is not None
    return count, context.victim if context.victim.is_all else context.recall(
        [context.victim], "the same"
    )


@rule("predicate", "deal|deals {blows}")
def _deals(context: Context, damages: list[Damage]) -> Predicate:
    def action(dealer: Thing) -> str:
        if dealer.plural:
            is_of_another = any(
                mentions(n, "(power|toughness) of (this|that|[A-Q])") for n, _who in damages
            )
            is_plain = dealer.quantifier == "each" or not (dealer.parts or is_of_another)
            require(is_plain, _("several cards deal damage"))
            return for_each(dealer, action(context.one_by_one(dealer)))
        if dealer.reference == INDIVIDUAL:
            context.name_targets()
        context.last_dealer = dealer
        verb = "deal" if dealer.ref == "this" else f"{dealer.ref} deals"
        context.victim = damages[-1][1]
        return sequence(
            for_each(victim, f"{verb} {count} damage to {INDIVIDUAL}")
            if victim is context.individual
            else context.handle(victim, f"{verb} {count} damage to {{}}".format)
            for count, victim in damages
        )

    return Predicate(action=action)


@rule("predicate", "deal|deals {count} damage divided as you choose among {shared_by}")
@rule("predicate", "deals damage equal to {amount} divided as you choose among {shared_by}")
def _divides(_: Context, count: str, targets: str) -> Predicate:
    division = f"divide {count} among {targets}"
    return Predicate(action=lambda dealer: f"{division}: {dealer.ref} deals Y damage to it")


rule("shared_by", "{thing}")(lambda _, thing: shares(thing))
_ANY = "target (creature/planeswalker/battle or player)"
templates(
    "shared_by",
    {
        "any number of targets": f"any number of {_ANY}",
        "one or two targets": f"1 to 2 {_ANY}",
        "one , two , or three targets": f"1 to 3 {_ANY}",
    },
)
listed("predicates", "predicate", "and", ",", ", and", ", then")


@rule("doer", "{things} [each] [also]")
def _doer(context: Context, thing: Thing) -> Thing:
    context.dealer = thing
    return thing


@rule("doer", "you and|, {things}")
def _you_too(context: Context, things: Thing) -> Thing:
    return Thing(context, plural=True, parts=[you(context), things])


@rule("predicate", "become|becomes [a] copy|copies of {thing} {duration?} {exceptions?}")
def _copies(context: Context, model: Thing, duration: str | None, but: str | None) -> Predicate:
    ending = " ".join(filter(None, [but, duration or context.duration or "from now on"]))
    return Predicate(action=lambda it: f"{it.ref} becomes a copy of {model.selection} {ending}")


@rule("predicate", "gain|gains {options} {duration?}")
def _chooses(context: Context, options: list[str], span: str | None) -> Predicate:
    duration = span or context.duration
    misread_if(not duration)

    def action(thing: Thing) -> str:
        return "either " + " or ".join(f"({thing.ref} gains {one} {duration})" for one in options)

    return Predicate(action=action)


@rule("predicate", "become|becomes the {variable} of your choice {duration?}")
def _becomes_any(context: Context, options: list[str], duration: str | None) -> Predicate:
    return _chooses(context, options, duration)


constant("variable", "color", [f"only color {color}" for color in COLORS])
constant(
    "variable",
    "basic land type",
    [
        " and ".join(Shape(None, None, [name], []).qualities(False, False))
        for name in BASIC_LAND_TYPES
    ],
)


@rule("predicate", "gets {change} or {change} {duration}")
def _either_size(context: Context, first: str, second: str, duration: str) -> Predicate:
    return _chooses(context, [first, second], duration)


templates("change", {"{sign} {numeral} / {sign} {numeral}": "{0}{1}/{2}{3}"})
listed("keyword_options", "plain_keyword", ",")
rule("options", "your choice of {keyword_options} [,] or {plain_keyword}")(lambda _, a, b: [*a, b])
constant(
    "options",
    "protection from the color of your choice",
    [f"protection from {color}" for color in COLORS],
)


@rule("predicate", "gain|gains flashback until end of turn . {flashback_cost}")
def _flashback(_: Context, terms: str) -> Predicate:
    return Predicate((f'castable as "flashback" {terms}',), "this turn")


constant("flashback_cost", "the flashback cost is equal to its mana cost", "then exiled")


@rule("action", "double {doubled} {duration}")
def _double(_: Context, doubled: tuple[str, Thing], duration: str) -> str:
    change, thing = doubled
    naming = "with X = power of it: with Y = toughness of it"
    return f"for each of {thing.ref}: {naming}: it gains {change} {duration}"


templates("doubling", {"toughness": "+0/+Y", "power": "+X/+0", "power and toughness": "+X/+Y"})
rule("doubled", "the {doubling} of {thing}")(lambda _, change, thing: (change, thing))
rule("doubled", "{possessor} {doubling}")(lambda _, thing, change: (change, thing))
