"""These rules read the grid's own events and phases."""

from sim.notation.english.context import Context, Thing
from sim.notation.english.rules.triggers import Happening, as_pattern, happenings, happens_to_this
from sim.notation.translation import RuleSet

RULES = RuleSet()
rule, same, spellings, templates = RULES.rule, RULES.same, RULES.spellings, RULES.templates


RULES += happenings(
    "happening",
    {
        "is|are summoned|played": "@ enters",
        "moves|move|moved": "@ moves",
        "is|are moved": "@ moves",
        "moves|move [from one square] to another|a|an [adjacent|new] [square]": "@ moves",
        "regenerates|regenerate": "@ regenerates",
        "is|are regenerated": "@ regenerates",
        "attacks|attack [the|your] player|opponent [directly]": "@ attacks opponent",
        "attacks|attack {thing}": "@ attacks {0}",
        "sets|set a spell": "@ sets a spell",
        "attacks|attack you [directly]": "@ attacks you",
        "is|are dealt damage and survives|survive": (
            "@ is dealt damage while (toughness of that card > 0)"
        ),
        "survives damage": "@ is dealt damage while (toughness of that card > 0)",
        "deals counter damage": "@ deals damage by combat while (it is enemy turn)",
    },
)
RULES += happenings(
    "happening",
    {
        "is|are attacked": "@ is attacked",
        "is|are attacked by {thing}": "@ is attacked from {0}",
        "receives an attack": "@ is attacked",
        "becomes|is [chosen|declared|selected] [as] the|a target of an attack": "@ is attacked",
    },
    attacker="the other card",
    other="the other card",
)
RULES += happenings(
    "happening",
    {
        "is|are destroyed|killed": "@ dies",
        "is|are destroyed|killed in|by combat|battle": "@ dies by combat",
        "is|are destroyed|killed by an attack": "@ dies by combat",
    },
    gone=True,
)
RULES += happenings("participle", {"summoned|played|set": "@ enters", "moved|moving": "@ moves"})
RULES += happenings("participle", {"attacked": "@ is attacked"}, attacker="the other card")
RULES += happenings("participle", {"destroyed": "@ dies"}, gone=True)
RULES += happenings("deed", {"summon|summons": "@ enters", "move|moves": "@ moves"})
spellings("manner", " by combat", "in|by combat|battle", "with an|its attack", "by attacking")


@rule("happening", "destroys|destroy|kills {picked} {manner?}")
def _destroys(context: Context, victim: Thing, manner: str | None) -> Happening:
    pattern = as_pattern(context, victim, "the other card")
    victim.is_gone = True
    return Happening(f"@ destroys {pattern}{manner or ''}")


@rule("happening", "moves|move [to|into|onto] {spot}", "enters {spot}")
def _moves_to(context: Context, where: str) -> Happening:
    there = f" while (that card is {where})"
    return Happening(
        f"@ moves{there}" + f" or when @ enters{there}" * (context.first_word == "enters")
    )


rule("happening", "is summoned [on|onto|in|to] {spot}")(
    lambda _, where: Happening(f"@ enters while (that card is {where})")
)
rule("happening", "is summoned [on|onto] or moves|moved to|onto|into {spot}")(
    lambda _, where: Happening(
        f"@ enters while (that card is {where}) or when @ moves while (that card is {where})"
    )
)
templates("spot", {"[the] {area}": "in area {0}", "this land|square": "on this square"})
templates(
    "spot", {"here": "on this square", "this|its line": "in this line", "this area": "in this area"}
)
templates(
    "spot", {"an adjacent square": "adjacent to this", "next|adjacent to this": "adjacent to this"}
)
rule("trigger", "after {self} attacks", "after attacking")(
    lambda context, *_this: happens_to_this(context, Happening("@ becomes tapped by combat"))
)
rule("trigger", "after {self} moves", "after moving")(
    lambda context, *_this: happens_to_this(context, Happening("@ moves"))
)
templates("phase", {"upkeep step|phase": "upkeep"})
templates("brief_phase", {"upkeep [step|phase]": "upkeep", "end phase|step": "end phase"})
templates("first_phase", {"turn|turns": "upkeep"})
templates("last_phase", {"turn|turns": "end phase"})
