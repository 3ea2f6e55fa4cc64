"""These rules read Ijinden's nouns and keywords, and what is done with mana and guardians."""

from dataclasses import replace

from sim.games.ijinden import terms
from sim.games.ijinden.spec import IjindenCardSpec
from sim.messages import _
from sim.notation.english.context import CARD, Context, Group, Noun, Thing, reject_if
from sim.notation.english.rules.abilities import Meaning
from sim.notation.english.rules.actions import Place, actions, move, place, verbs
from sim.notation.english.rules.amounts import times
from sim.notation.english.rules.conditions import history
from sim.notation.english.rules.groups import Qualifier
from sim.notation.english.rules.qualities import (
    Change,
    Predicate,
    Quality,
    happen,
    hold,
    restrictions,
)
from sim.notation.english.rules.things import it
from sim.notation.translation import RuleSet
from sim.notation.writing import Steps

RULES = RuleSet()
rule, same, spellings, templates = RULES.rule, RULES.same, RULES.spellings, RULES.templates

IJIN = Noun("ijin", "ijin")
for _form, _noun in [
    ("イジン", "ijin"),
    ("ハイケイ", "haikei"),
    ("マホウ", "mahou"),
    ("マリョク", "maryoku"),
]:
    spellings("noun", Group((Noun(_noun, _noun),), None), _form)
spellings("noun", Group((Noun("guardian", "guardians"),), None), "ガーディアン")
spellings("noun", Group((CARD,), None, zone="mana"), "mana", "mana [-] zone card|cards")
for _role, _state in [("attacker", "attacking"), ("blocker", "blocking")]:
    _fighter = IJIN if _role == "attacker" else CARD
    spellings("noun", Group((_fighter,), False, adjectives=(_state,)), _role)
    spellings("noun", Group((_fighter,), True, adjectives=(_state,)), f"{_role}s")
templates("zone", {"mana [zone|zones]": "mana"})
templates("state", {"equipped": "equipped"})
templates("stat", {"cost": "magic cost", "levels": "level", "パワー": "power"})
rule("qualifier", "[that is|are] blocking {reference}")(
    lambda _, it: Qualifier(f"blocking {it.settled(as_subject=True).ref}")
)
rule(
    "qualifier",
    "[that] {reference} blocks|blocked",
    "blocked by {reference}",
    "[that] {reference} is blocking",
)(lambda _, it: Qualifier(f"blocked by {it.ref}"))
rule("qualifier", "you use|summon|play|cast")(lambda context: Qualifier(side=context.side("you")))
rule("qualifier", "your|an opponent|opponents uses|summons|plays|casts|use|cast")(
    lambda t: Qualifier(side=t.side("opponent"))
)


@rule("reference", "[the] equipped ijin", "the wearer|bearer")
def _wearer(context: Context) -> Thing:
    reject_if(not context.is_worn)
    return context.known("this", IJIN)


rule("reference", "its blocker|blockers")(
    lambda t: t.known("(all cards blocking this)", plural=True)
)
templates("feature", {"[a|an] {label} [ability]": "{0}", "[any] pressure": "any pressure"})
templates("term", {"your [total] mana level|levels": "(own mana level)"})
templates("term", {"the total level|levels in|of your mana [zone]": "(own mana level)"})
templates("test", {"the level|levels in your mana zone total {bound}": "own mana level {0}"})
rule("test", "you [have] used|cast|played {some} this turn")(
    lambda _, s: history("is played", s, "own")
)

# Keywords and what a card cannot do.

for _label, _english in terms.LABELS.items():
    spellings("label", _english, _english, _label)


@rule("changes", "{sign} {numeral}")
def _of_power(_: Context, sign: str, count: str) -> list[Change]:
    """A small number, as in "guardians +1", is no power."""
    reject_if(count.isdigit() and int(count) < 100)
    return [Change("power", sign, count)]


templates("bonus", {"attack|アタック": "attack", "block|ブロック": "block"})
rule("changes", "{bonus} {sign} {numeral}")(lambda _, bonus, sign, n: [Change(bonus, sign, n)])
rule("changes", "{sign} {numeral} {bonus}")(lambda _, sign, n, bonus: [Change(bonus, sign, n)])
templates("keyword", {"pressure 2": "double pressure", "pressure 3": "triple pressure"})
_EVERY_COLOR = " and ".join(f"color {name}" for name in terms.COLOR_BITS)
spellings("ability", Meaning(("fading",)), "fading|消耗|exhaustion|depletion|shoumou|shomo")
RULES += restrictions(
    {
        "can|may attack [on] the turn it|they enter|enters [the battlefield]": "haste",
        "can|may attack right away": "haste",
        "can|may attack immediately": "haste",
        "can|may block [even] while|when tapped": "watcher",
        "count|counts as {color}": "color {0}",
        "is|are also {color}": "color {0}",
        "count|counts|is|are [as] every|all|any color|colors": _EVERY_COLOR,
        "count|counts|is|are [as] both {color} and {color}": "color {0} and color {1}",
        "count|counts as {color} and {color}": "color {0} and color {1}",
        "count|counts as level {NUMBER} [in your mana zone]": "level set to {0}",
        "count|counts as {NUMBER} levels": "level set to {0}",
    }
)
templates("agency", {"by [card] abilities|effects": "by abilities"})
templates(
    "agency",
    {"by [your|the] opponent|enemy|opposing ['s] [card] abilities|effects": "by enemy abilities"},
)
templates(
    "agency",
    {"by mahou your|an opponent|opponents uses|casts|use|cast": "by enemy abilities in stack"},
)
templates("agency", {"by mahou [effects]": "by abilities in stack"})
templates(
    "agency", {"by [your|the] opponent|enemy|opposing ['s] mahou": "by enemy abilities in stack"}
)
RULES += restrictions(
    {
        "cannot be blocked": "@ cannot be blocked by cards",
        "cannot be blocked by {counted}": "@ cannot be blocked by {0}",
        "can only be blocked by {counted}": "@ cannot be blocked by cards except (all {0})",
        "cannot be blocked except by {counted}": "@ cannot be blocked by cards except (all {0})",
        "cannot be chosen|targeted {agency?}": "@ cannot be chosen {0}",
        "cannot be destroyed in|by battle|combat": "@ cannot be destroyed in battle",
        "cannot be destroyed {agency?}": "@ cannot be destroyed {0}",
        "cannot be returned to [your|the] hand {agency?}": "@ cannot go to hand {0}",
        "cannot leave [the battlefield] {agency?}": "@ cannot leave {0}",
    },
    is_law=True,
)
RULES += restrictions(
    {
        "do|does not untap [during|in|at your|its|their start phase]": "@ cannot untap",
        "cannot untap": "@ cannot untap",
        "cannot draw [cards]": "@ cannot draw",
        "cannot draw [cards] by|through [card] effects|abilities": "@ cannot draw by abilities",
        "cannot battle": "@ cannot battle",
        "cannot [be used to] pay [for] [a] magic cost|costs": "@ cannot pay magic costs",
    },
    is_law=True,
    is_harm=True,
)
for _whose in ("its|their", "its|their controller|owner 's", "the|your opponent 's", "the"):
    spellings("next_start", "", f"during|in|on {_whose} next start|turn [phase]")


@rule("predicate", "do|does not untap {next_start}")
def _stays_tapped(context: Context, _when: str) -> Predicate:
    """The ban ends as one's own turn begins, and so holds only the opponent's cards."""
    reject_if(all(t.reference == "this" or t.group.side == "own" for t in context.things))
    return Predicate((Quality(law="{} cannot untap", is_harm=True),), "until own next turn")


rule("predicate", "must block {reference} [this turn] [if able]")(
    lambda _, it: Predicate(
        action=lambda blocker: (f"{blocker} must block {it.settled(as_subject=True).ref}",)
    )
)
rule("predicate", "stop|stops attacking")(
    lambda _: Predicate(action=lambda it: (f"withdraw {it}",))
)
rule("predicate", "is destroyed")(lambda _: Predicate(action=lambda it: (f"destroy {it}",)))


@rule("predicate", "is not destroyed", "is no longer destroyed")
def _is_saved(context: Context) -> Predicate:
    """ "It" is the card that was destroyed, and not one that has paid to save it."""
    destroyed = context.things[0].reference
    return Predicate(action=lambda it: (f"undestroy {destroyed if it == 'it' else it}",))


@rule("occurrence", "{counted} cannot block {reference} {duration}")
def _cannot_block_it(context: Context, blockers: str, attacker: Thing, until: str) -> Steps:
    law = Quality(law=f"{{}} cannot be blocked by {blockers}")
    return happen(context, attacker, [Predicate((law,), until)])


rule("facts", "{counted} cannot block {thing}")(
    lambda t, blockers, attacker: hold(
        t, attacker, [Predicate((Quality(law=f"{{}} cannot be blocked by {blockers}"),))]
    )
)


@rule("facts", "{side} mahou cannot target|choose {thing}")
def _cannot_target(context: Context, side: str, cards: Thing) -> list[str]:
    reject_if(side != "enemy")
    law = Quality(law="{} cannot be chosen by enemy abilities in stack")
    return hold(context, cards, [Predicate((law,))])


@rule("facts", "{player} cannot use|play|summon|cast {group}")
def _cannot_use(context: Context, player: Thing, group: Group) -> list[str]:
    side = {"you": "own", "opponent": "enemy"}.get(player.reference, "")
    return [f"{replace(group.on_side(side), zone='hand', plural=True)} cannot be played"]


rule("occurrence", "{player} cannot use|play|summon|cast {group} {duration}")(
    lambda context, player, group, until: (f"{until}: {_cannot_use(context, player, group)[0]}",)
)
templates("less_or_more", {"less|fewer|lower": "-", "more|higher": "+"})


@rule("restriction", "cost|costs {numeral} {less_or_more} [magic] [cost] [to use|play|cast] {per?}")
def _costs(context: Context, count: str, sign: str, per: str | None) -> list[Quality]:
    """Only a Mahou has a cost. What another card costs is its level."""
    in_clause = [thing for thing in context.things if thing.clause == context.clause]
    subject = (in_clause or context.things or [context.known("this")])[0]
    is_this = subject.reference == "this"
    is_mahou = card_of(context).type == "mahou" if is_this else "mahou" in str(subject.group)
    stat = "magic cost" if is_mahou else "level to use"
    return [Quality(f"{stat} {sign}{times(count, per)}", zone="hand")]


@rule(
    "restriction",
    (
        "cost|costs|need|needs|require|requires {numeral} {less_or_more}"
        " level|levels [to summon|use|play] {per?}"
    ),
)
@rule(
    "restriction",
    (
        "cost|costs|need|needs|require|requires {numeral} level|levels"
        " {less_or_more} [to summon|use|play] {per?}"
    ),
)
@rule("restriction", "cost|costs {numeral} {less_or_more} to summon {per?}")
@rule(
    "restriction",
    "is|are|count|counts [as] {numeral} level|levels {less_or_more} to summon|use|play {per?}",
)
def _needs_levels(_: Context, count: str, sign: str, per: str | None) -> list[Quality]:
    return [Quality(f"level to use {sign}{times(count, per)}", zone="hand")]


@rule("facts", "{side} mahou ['s] magic cost|costs is|are {changed}")
def _costs_of_mahou(_: Context, side: str, change: str) -> list[str]:
    return [f"{side} mahou in hand have magic cost {change}"]


def card_of(context: Context) -> IjindenCardSpec:
    assert isinstance(context.card, IjindenCardSpec)
    return context.card


# Mana and guardians.

spellings("face", " face down", "face [-] down", "facedown")
spellings("face", "", "face [-] up")


@rule("place", "into|in|to {owners?} mana [zone] [,] {face?}")
def _into_mana(context: Context, side: str | None, face: str | None) -> Place:
    """Where the text does not say, a Maryoku lies face up, and any other card face down."""
    if face is None:
        moved = context.things[-1] if context.things else context.known("this")
        is_this = moved.reference == "this"
        is_maryoku = (
            card_of(context).type == "maryoku" if is_this else "maryoku" in str(moved.group)
        )
        is_equipment = any("worn" in thing.group.adjectives for thing in context.things)
        face = "" if is_maryoku or is_equipment else " face down"
    return Place(f"into mana{face}", side or "")


rule("place", "{face} into|in|to {owners?} mana [zone]")(
    lambda t, face, side: _into_mana(t, side, face)
)
spellings(
    "place", Place("into mana face down"), "as [a] face [-] down mana", "as mana face [-] down"
)
_AS_GUARDIAN = "onto battlefield as guardian"
spellings(
    "onto_field",
    "",
    "[face down] onto|on|to the|your battlefield|field [face down]",
    "into play [face down]",
    "face [-] down",
    "down",
)
spellings(
    "place", Place(_AS_GUARDIAN), "{onto_field?} as [a] [new] [face - down] guardian|guardians"
)
RULES += place("to|into|among {owners} guardians", _AS_GUARDIAN)


@rule(
    "action",
    (
        "gain|gains|add|adds|get|gets {count} [new|more|extra|additional]"
        " guardian|guardians [from the top of your|their deck]"
    ),
)
@rule("action", "gain|add {count} guardian|guardians from your deck")
def _gain_guardians(context: Context, count: str) -> Steps:
    context.handled = None
    return (f"put top {count} of own deck {_AS_GUARDIAN}",)


templates("rights", {"{count} additional|extra|more {right}": "{0} {1}"})
templates("right", {"summon|summons": "summons", "[mana] placement|placements": "placements"})
RULES += actions(
    {
        "gain|gains|get|gets [+] {count} [additional|extra|more] {right} [this turn]": (
            "gain {0} {1}"
        ),
        "gain|get {rights} and {rights} [this turn]": "(gain {0}; gain {1})",
        "battle one more|additional|extra time [this turn]": "battle again",
        "gain|get an additional|extra battle [this turn]": "battle again",
        "end the|your|this turn": "end the turn",
        "battle again [this turn]": "battle again",
        "battle a second time this turn": "battle again",
    }
)
for _form, _right in [
    ("summon {count} additional|extra|more [ijin|time|times]", "summons"),
    ("summon {again} [ijin]", "summons"),
    (
        "place {count} additional|extra|more mana|card|cards|maryoku [in|into your mana zone]",
        "placements",
    ),
    ("place mana {count} additional|extra|more time|times", "placements"),
    ("make {count} additional|extra|more [mana] placement|placements", "placements"),
]:
    rule("occurrence", f"you may|can {_form} this turn")(
        lambda _, count, right=_right: (f"gain {count} {right}",)
    )


def _at_once(context: Context, count: str, right: str) -> list[str]:
    """What one may do each turn, one may also do in the turn in which the card arrives."""
    arrives = "enters mana" if card_of(context).type == "maryoku" else "enters"
    return [f"when this {arrives}, if it is own turn: gain {count} {right}"]


same("more_mana", "{count} additional|extra|more mana|card|cards [in|into your mana zone]")
spellings("again", "1", "again|another", "once more", "a second")
rule("occurrence", "+ {NUMBER} {right} [this turn]")(lambda _, n, right: (f"gain {n} {right}",))
rule(
    "facts",
    "you may|can place {more_mana} each|per|every turn",
)(lambda t, count: [*_at_once(t, count, "placements"), f"you have extra placements +{count}"])
rule(
    "facts",
    (
        "you get|have|gain {count} additional|extra|more [mana]"
        " placement|placements each|per|every turn"
    ),
)(lambda _, count: [f"you have extra placements +{count}"])
rule("facts", "you get|have|gain {count} additional|extra|more summon|summons each|per|every turn")(
    lambda _, count: [f"when own main phase begins: gain {count} summons"]
)
rule("facts", "you may|can summon {count} additional|extra|more ijin each|per|every turn")(
    lambda t, count: [
        *_at_once(t, count, "summons"),
        f"when own main phase begins: gain {count} summons",
    ]
)
RULES += verbs(
    {
        "turn|turns|flip|flips {things} face [-] down": "flip {}",
        "turn|turns|flip|flips {things} face [-] up": "turn {} face up",
        "remove {things} from [the] battle|combat": "withdraw {}",
        "withdraw {things}": "withdraw {}",
        "stop {things} from attacking": "withdraw {}",
    }
)


@rule("action", "summon {things} for free", "summon {things} without using|spending a summon")
@rule("action", "summon {things} [,] ignoring its level|conditions [and color]")
def _summon(context: Context, things: list[Thing]) -> Steps:
    return move(context, things, Place("onto battlefield"))


# Control, forced attacks and equipment.

RULES += verbs({"gain|take control of {things} [permanently]": "gain control of {}"})


@rule("action", "gain|take control of {thing} {duration}")
def _borrow(context: Context, thing: Thing, until: str) -> Steps:
    reject_if(until != "this turn", None if until == "from now on" else _FOR_THE_TURN)
    return (f"gain control of {context.selection(thing)} this turn",)


_FOR_THE_TURN = _("a card changes sides 'this turn' or 'permanently'.")
RULES += restrictions(
    {
        "must attack [each|every turn] [if able]": "@ must attack",
        "attacks|attack each|every turn if able": "@ must attack",
    },
    is_law=True,
    is_harm=True,
)
spellings("noun", Group((CARD,), None, adjectives=("worn",)), "equipment|equipments")
rule("qualifier", "[equipped|attached] on|to {reference}")(
    lambda _, wearer: Qualifier(f"worn by {wearer.ref}")
)
rule("test", "{reference} has {enough} equipment|equipments")(
    lambda _, wearer, bound: f"(number of cards worn by {wearer.ref}) {bound}"
)
rule("test", "{holder} have|has maryoku of {enough} [different] colors [in your|their mana zone]")(
    lambda t, whose, bound: f"(colors among {t.side(whose)} maryoku) {bound}"
)
rule("test", "{whose_zone} has|contains {enough} [different] colors [of maryoku]")(
    lambda _, zone, bound: f"(colors among {zone.side} cards in {zone.zone}) {bound}"
)
rule("qualifier", "of that|its color")(lambda t: Qualifier(f"sharing a color with {it(t).ref}"))
spellings("unused", "", "cannot be used|activated", "do|does not activate|trigger")


@rule("occurrence", "its|their legacy|legacies {unused}")
def _denied_its_legacy(context: Context, _unused: str) -> Steps:
    reject_if(context.verb != "destroy")
    return ("it leaves no legacy",)


templates("being_played", {"each|every turn": "is played"})
rule("facts", "triggered abilities of {counted} do not trigger|activate")(
    lambda _, cards: [f"triggered abilities of {cards} do not trigger"]
)
