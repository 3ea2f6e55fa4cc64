"""These rules read the tokens that a card describes, and where they come."""

import re

from sim.games.grid.files.english.board import CREATURE
from sim.games.grid.files.english.playing import card_of
from sim.notation.english.context import Context, Group, Thing, reject_if
from sim.notation.english.rules.actions import actions
from sim.notation.english.rules.amounts import times
from sim.notation.english.rules.groups import trait_named
from sim.notation.english.rules.qualities import Quality
from sim.notation.translation import RuleSet
from sim.notation.writing import Steps

RULES = RuleSet()
rule, same, spellings, templates = RULES.rule, RULES.same, RULES.spellings, RULES.templates

RULES.listed("title", "NAME", "")
rule("token_name", "{title}")(lambda _, words: " ".join(words))
same("token_name", "{QUOTED}")
rule("size", "{NUMBER} / {NUMBER}")(lambda _, power, toughness: f"{power}/{toughness}/1")
templates("size", {"{NUMBER} / {NUMBER} / {NUMBER}": "{0}/{1}/{2}"})
templates("size", {"{NUMBER} / {NUMBER} [,] reach {NUMBER}": "{0}/{1}/{2}"})
spellings("token_spot", "", "{empty_square}", "on|onto your|the field|battlefield")
templates(
    "token_spot",
    {
        "on|in this|its|the [same] square|land": "on the square of this",
        "here": "on the square of this",
        "on|in [empty|free] adjacent [empty|free] squares|lands": "adjacent to this",
        "in its place": "on the square of this",
        "on|in an|any [empty|free] adjacent [empty|free] square|land [with a land]": (
            "adjacent to this"
        ),
        "on|in an|any empty|free square|land adjacent|next to this|it": "adjacent to this",
        "[on an empty square|land] in this|its line": "in the line of this",
        "[on an empty square|land] in this|its area": "in the area of this",
        "[on the square] in front of this|it": "in front of this",
        "[on the square] behind this|it": "behind this",
    },
)
templates("token_spot", {"in|on|to [your] {area}": "in area {0}"})
templates("token_spot", {"{empty_square} in [your] {area}": "in area {1}{0}"})
spellings("token_noun", "", "[creature] token|tokens", "creature|creatures")


@rule("figure", "{size} {color?} {token_name?} {token_noun}")
def _figure(context: Context, size: str, color: str | None, name: str | None, _noun: str) -> str:
    return f'{size} {color or card_of(context).color} "{name or "Token"}" creature'


@rule("figure", "{size} {color?} {token_name}")
def _named_alone(context: Context, size: str, color: str | None, name: str) -> str:
    """The name of "two 1/1 Wolves" is a trait's plural, or else ends in a plain s."""
    singular = trait_named(context, name) or re.sub("(?<![su])s$", "", name)
    return _figure(context, size, color, singular, "")


@rule("figure", "{figure} with|and {having}")
def _with_qualities(_: Context, figure: str, qualities: list[Quality]) -> str:
    modifiers = [q.modifier or f"({q.law.format('this')})" for q in qualities]
    reject_if(" with " in figure or any(text.startswith("reach") for text in modifiers))
    return f"{figure} with {' and '.join(modifiers)}"


@rule("figure", "{figure} with|and|, reach {NUMBER}", "{figure} with|and|, {NUMBER} reach")
@rule("figure", "{figure} ( reach {NUMBER} )")
def _with_reach(_: Context, figure: str, reach: str) -> str:
    power, toughness, rest = figure.split("/", 2)
    return f"{power}/{toughness}/{reach} {rest.partition(' ')[2]}"


@rule(
    "action", "create|creates|summon|summons|put|make|spawn {count} {figure} {token_spot?} {per?}"
)
def _create(context: Context, count: str, figure: str, spot: str | None, per: str | None) -> Steps:
    count = times(count, per)
    tokens = Thing(context, group=Group((CREATURE,), None), plural=count != "1", has_moved=True)
    context.handled = context.introduce(tokens)
    return (f"create {count} ({figure}) token{'s' * tokens.plural} {spot or ''}".strip(),)


rule(
    "action", "create|summon|put a|an {figure} on each [of your] empty|free {squares} {token_spot?}"
)(lambda context, figure, _squares, spot: _create(context, "9", figure, spot, None))
spellings("squares", "", "land|lands|square|squares [you control]")
RULES += actions({"create {count} {QUOTED} token|tokens": 'create {0} "{1}" tokens'})
