"""These rules read what several cards become, and the rarer changes to one."""

from sim.magic.oracle.context import Context
from sim.magic.oracle.grammar import constant, fallback, rule, templates
from sim.magic.oracle.lexicon import BASIC_LAND_TYPES, COLORS
from sim.magic.oracle.rules.predicates import Shape

_PLURAL_TYPES = {f"{name}s": name for name in ("creature", "artifact", "enchantment", "land")}
templates("plural_type", _PLURAL_TYPES)


@fallback("shape", "{size?} {colors?} {subtypes?} {card_types?} {plural_type}")
def _several(
    _: Context,
    size: str | None,
    colors: list[str] | None,
    subtypes: list[str] | None,
    types: list[str] | None,
    last: str,
) -> Shape:
    return Shape(size, colors, subtypes or [], [*(types or []), last])


rule("shape", "{size} {colors?} {subtypes?} {SUBTYPES}")(
    lambda _, size, colors, subtypes, last: Shape(size, colors, [*(subtypes or []), last], [])
)
rule("shape_text", "with {base_size} , {granted}")(lambda _, size, granted: [size, *granted])
constant("keeping", "that are still lands", (False, True))
constant("keeping", "in addition to its|their other colors", (True, True))
constant("quality", "has|have no abilities", ["no abilities"])
constant("quality", "become|becomes all colors", [f"color {color}" for color in COLORS])
constant("quality", "isn't an artifact", ["no type artifact"])
constant(
    "quality",
    "gain|gains all basic land types",
    Shape(None, None, list(BASIC_LAND_TYPES), []).qualities(False, True),
)


@rule("quality", "become|becomes a legendary {subtypes} in addition to its other types")
def _a_legend(_: Context, subtypes: list[str]) -> list[str]:
    return ["type legendary", *Shape(None, None, subtypes, []).qualities(False, True)]
