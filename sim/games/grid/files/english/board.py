"""These rules read the grid's nouns, and where on the board a card is."""

from dataclasses import replace

from sim.messages import _
from sim.notation.english.context import Context, Group, Noun, Thing, reject_if
from sim.notation.english.rules.groups import Qualifier
from sim.notation.english.rules.qualities import (
    size_change,
)
from sim.notation.english.rules.things import definite
from sim.notation.translation import RuleSet
from sim.notation.writing import Steps

RULES = RuleSet()
rule, same, spellings, templates = RULES.rule, RULES.same, RULES.spellings, RULES.templates

UNIT = Noun("unit", "units")
_ROWS = ["front", "middle", "back"]
CREATURE = Noun("creature", "creatures")
for _form, _side, _plural in [
    ("enemy", "enemy", False),
    ("enemies", "enemy", True),
    ("ally", "own", False),
    ("allies", "own", True),
]:
    spellings("noun", Group((UNIT,), _plural, _side), _form)
spellings("noun", Group((CREATURE,), False, adjectives=("attacking",)), "attacker")
spellings("noun", Group((CREATURE,), True, adjectives=("attacking",)), "attackers")
spellings("noun", Group((CREATURE,), False, adjectives=("blocking",)), "blocker")
templates("state", {"damaged|wounded|injured": "damaged", "undamaged": "non-damaged"})
templates("state", {"attacked|defending": "attacked", "set": "face-down"})
templates("adjective", {"adjacent|neighboring|neighbouring": "adjacent"})
templates("stat", {"range": "reach", "mana cost|value": "cost", "attack power": "power"})
rule("changes", "{sign} {numeral} / {sign} {numeral} / {sign} {numeral}")(size_change)

# Where a card is.

_IN_FRONT, _BEHIND = "@in front of ", "@behind "


def in_front_or_behind(words: str, side: str, is_all: bool) -> str:
    """Settles a qualifier that was marked with `@`, now that its group is known."""
    if not words.startswith("@"):
        return words
    if side == "enemy" and words == f"{_IN_FRONT}this":
        return "in this line" if is_all else "facing this"
    return f"{'anywhere ' * is_all}{words[1:]}"


def _anchor(thing: Thing) -> str:
    """Returns the card from which others are found. Of "it", that is the sentence's subject."""
    return thing.settled(as_subject=thing.has_two_meanings()).ref


same("landmark", "{reference}")
rule("landmark", "the {head}")(definite)
rule("landmark", "target|a|an {head}")(lambda context, group: context.picked("one", group))
rule("landmark", "this land|square")(lambda context: context.known("this"))
templates("rank", {"line|column|lane": "line", "area|row": "area", "square": "square"})
templates("area", {"area {NUMBER}": "{0}", "front area|row": "1", "middle area|row": "2"})
templates("area", {"back|rear area|row": "3"})


def _within(rank: str, anchor: str) -> str:
    joint = "on" if rank == "square" else "in"
    return f"{joint} this {rank}" if anchor == "this" else f"{joint} the {rank} of {anchor}"


def _ranked(context: Context) -> str:
    """In "the same line", a line that was chosen or another card's comes before this card's."""
    others = [t for t in context.things if not (t.plural or t.is_player or t.reference == "this")]
    return others[-1].ref if others and context.is_spell else "this"


templates(
    "location",
    {
        "in|on|at [the] {area}": "in area {0}",
        "on this land": "on this square",
        "here": "on this square",
        "on this": "on this square",
        "in|within [its] reach|range": "in reach of this",
    },
)
rule("location", "in|on this [same] {rank}")(lambda _, rank: _within(rank, "this"))
rule("location", "in|on the {rank} [that|where] this is [set] [in|on]")(
    lambda _, rank: _within(rank, "this")
)
rule("location", "in|on {possessor} [own|new] {rank}")(
    lambda _, of, rank: _within(rank, _anchor(of))
)
rule("location", "in|on the {rank} [that] {reference} moved|moves to|into")(
    lambda _, rank, of: _within(rank, _anchor(of))
)
rule("location", "in|on [the] same {rank}")(lambda context, rank: _within(rank, _ranked(context)))
rule("location", "in|on [the] same {rank} as {landmark}")(
    lambda _, rank, of: _within(rank, _anchor(of))
)
for _form, _words in {
    "[directly|immediately] adjacent|next to": "adjacent to ",
    "beside": "beside ",
    "to the left and|or right of": "beside ",
    "on either side of": "beside ",
    "[on the square] in front of": _IN_FRONT,
    "ahead of": _IN_FRONT,
    "[on the square] behind": _BEHIND,
    "[on the square] directly|immediately|right in front of": "in front of ",
    "[on the square] directly|immediately|right behind": "behind ",
    "facing|opposite": "facing ",
    "in|within reach|range of": "in reach of ",
}.items():
    rule("location", f"{_form} {{landmark}}")(lambda _, of, words=_words: words + _anchor(of))
templates("location", {"in line|lane|column": "in this line"})
templates("location", {"in front": f"{_IN_FRONT}this", "behind": f"{_BEHIND}this"})
templates("location", {"on [an] adjacent square|squares": "adjacent to this"})
rule("qualifier", "[that is|are] [standing] {location}")(lambda _, words: Qualifier(words))
rule("circumstance", "{area}")(lambda _, area: Qualifier(f"in area {area}"))
rule("circumstance", "[they are] {location}")(lambda _, words: Qualifier(words.removeprefix("@")))


@rule("picked", "the nearest|closest|frontmost|first {head} in this|its line")
def _nearest(context: Context, group: Group) -> Thing:
    reject_if(group.side != "enemy")
    return context.picked("one", replace(group, qualifiers=("facing this",)))


rule("qualifier", "on|in {side} {area}")(lambda _, side, area: Qualifier(f"in area {area}", side))
rule("qualifier", "in areas|area {NUMBER} and|or [area] {NUMBER}")(
    lambda _, *areas: Qualifier(_not_in(*areas))
)


def _not_in(first: str, second: str) -> str:
    left = {"1", "2", "3"} - {first, second}
    reject_if(len(left) != 1)
    return f"except (all cards in area {left.pop()})"


@rule("location", "in|on that {rank}", "in|on the chosen {rank}")
def _in_that(context: Context, rank: str) -> str:
    if context.roles.get(rank):
        return f"in that {rank}"
    return _within(
        rank, context.pronoun(f"that {rank}", [t for t in context.things if not t.plural]).ref
    )


def _choose_rank(context: Context, rank: str) -> str:
    reject_if(rank == "square", _("a square cannot be chosen. Choose a card, a line or an area."))
    context.choices.append("choose a line:" if rank == "line" else "choose an area:")
    context.roles[rank] = rank
    return f"in that {rank}"


rule("location", "in a|an|one|target [single|chosen] {rank}")(_choose_rank)


@rule("action", "choose|pick|select a|an|one {rank}")
def _choose(context: Context, rank: str) -> Steps:
    _choose_rank(context, rank)
    return ()


@rule("victim", "any target")
def _any_target(context: Context) -> Thing:
    return Thing(context, "one (unit or player)")


rule("reference", "host")(lambda context: context.known("host", UNIT))


rule("reference", "the|its [attack] target", "the defender")(
    lambda context: context.known("(all attacked units)", UNIT)
)


@rule("reference", "the {noun} that destroyed|killed it|this", "its killer|destroyer")
def _killer(context: Context, group: Group | None = None) -> Thing:
    context.roles["killer"] = f"a {group or 'card'} destroys this"
    return context.known("that card", CREATURE)


rule("qualifier", "in a|one area of|on {side} field|side")(
    lambda context, side: Qualifier(_choose_rank(context, "area"), side)
)
spellings(
    "qualifier",
    Qualifier("except (all lands on the square of (all units))"),
    "with no unit on it",
    "without a unit on it",
)
spellings(
    "head",
    Group(
        (Noun("land", "lands"),),
        False,
        qualifiers=("except (all lands on the square of (all units))",),
    ),
    "unoccupied land",
)
templates("term", {"the excess [damage]": "that much"})
rule(
    "occurrence", "[the] excess damage is dealt to {victim}", "[the] excess damage goes to {victim}"
)(lambda context, victim: (f"deal that much damage to {context.selection(victim)}",))
rule("action", "deal [the] excess damage to {victim}")(
    lambda context, victim: (f"deal that much damage to {context.selection(victim)}",)
)
rule("head", "front|middle|back row")(
    lambda t: Group((UNIT,), True, qualifiers=(f"in area {_ROWS.index(t.first_word) + 1}",))
)
