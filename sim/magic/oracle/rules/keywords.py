"""These rules read keyword abilities, which the notation knows under their own names."""

from sim.magic.oracle.context import NO_LOSS, Context, Thing, misread_if, require
from sim.magic.oracle.grammar import constant, listed, rule, same, templates
from sim.magic.oracle.groups import Group
from sim.magic.oracle.lexicon import BASIC_LAND_TYPES, INVARIABLE
from sim.magic.oracle.rules.amounts import counted
from sim.magic.oracle.tokens import SELF
from sim.messages import Message, _


def _names(text: str) -> list[str]:
    return text.replace("\n", " ").split(", ")


PLAIN = _names("""flying, reach, first strike, double strike, deathtouch, trample, lifelink,
vigilance, haste, menace, defender, hexproof, shroud, indestructible, wither, infect, flash,
changeling, shadow, horsemanship, intimidate, skulk, convoke, delve, improvise, split second,
umbra armor""")
_WHOLE = """undying, persist, prowess, exalted, extort, evolve, flanking, battle cry, mentor,
training, melee, dethrone, riot, unleash, exploit, living weapon, storm, cascade, rebound, retrace,
jump-start, ascend, decayed, conspire, undaunted, ravenous, ingest, station, soulbond, enlist,
increment, demonstrate, gravestorm"""
_NUMBERED = """afflict, afterlife, annihilator, bushido, bloodthirst, fabricate, modular, renown,
vanishing, fading, devour, crew, mobilize, amplify, hideaway, casualty, dredge, graft, rampage,
saddle, firebending, poisonous, frenzy, absorb"""
_PRICED = """buyback, offspring, squad, replicate, flashback, escape, dash, evoke, blitz, cycling,
unearth, embalm, eternalize, encore, scavenge, outlast, ninjutsu, morph, megamorph, foretell, plot,
equip, disguise, reconfigure, web-slinging"""
ASKED_ABOUT = """kicker multikicker spectacle surge prowl madness overload entwine warp sneak mayhem
freerunning cleave""".split()  # noqa: SIM905
_ONE_MAYOR = _("a deck has one mayor")
IDLE = {
    "partner": _ONE_MAYOR,
    "friends forever": _ONE_MAYOR,
    "SUBTYPE 's companion": _ONE_MAYOR,
    "choose a SUBTYPE": _ONE_MAYOR,
    "partner — father|character|friends [& son] [select] [forever]": _ONE_MAYOR,
    "partner — SUBTYPES": _ONE_MAYOR,
    "devoid": NO_LOSS,
    "myriad": _("there is one defending player"),
}


templates("plain_keyword", {name: name for name in PLAIN})
same("keyword_quality", "{plain_keyword}")
templates("keyword_quality", {"fear": "fear", "phasing": "phasing"})
templates("keyword_quality", {"toxic {NUMBER}": "toxic {0}"})
templates("keyword_ability", {name: name for name in _names(_WHOLE)})
templates("keyword_ability", {f"{name} {{NUMBER}}": f"{name} {{0}}" for name in _names(_NUMBERED)})
templates("keyword_ability", {f"{name} {{price}}": f"{name} {{0}}" for name in _names(_PRICED)})
templates("keyword_ability", {f"{land.lower()}walk": f'"{land}" walk' for land in BASIC_LAND_TYPES})
templates(
    "keyword_ability",
    {
        "level up {price}": "level up {0}",
        "for mirrodin !": (
            'when this enters: create 1 (2/2 red "Rebel" creature) token; attach this to it'
        ),
        "job select": 'when this enters: create 1 (1/1 "Hero" creature) token; attach this to it',
        "nonbasic landwalk": "non-basic walk",
        "desertwalk": '"Desert" walk',
        "snow landwalk": "snow walk",
        "artifact landwalk": "artifact walk",
        "artifact landcycling {price}": "cycling {0} for artifact land cards",
        "recover {one_price}": "recover {0}",
        "impending {NUMBER} — {mana}": "impending {0} {1}",
        "bloodthirst x": (
            "enters with (total this turn (enemy players are dealt damage)) +1/+1 counters"
        ),
        "devour {kind} {NUMBER}": (
            "as this enters: sacrifice any number of other own {0};"
            " put ({1} x number of them) +1/+1 counters on this"
        ),
        "commander ninjutsu {price}": "in hand or command zone: ninjutsu {0}",
        "reinforce x — {mana}": (
            "in hand: {0}, discard this: put X +1/+1 counters on target creature"
        ),
        "legendary landwalk": "legendary walk",
        "soulshift {NUMBER}": (
            'when this dies: may return target own "Spirit" card in graveyard'
            " with mana value <= {0} to hand"
        ),
        "transmute {mana}": (
            "in hand: as a sorcery: {0}, discard this:"
            " search for 1 card with mana value = (mana value of this) and put it into hand"
        ),
        "miracle {mana}": "miracle {0}",
        "start your engines !": "start your engines",
        "partner with {PARTNER}": (
            'when this enters: target player does: may search for 1 card named "{0}"'
            " and put it into hand"
        ),
        "ward {one_price}": "ward {0}",
        "echo {one_price}": "echo {0}",
        "cumulative upkeep {one_price}": "cumulative upkeep {0}",
        "ripple {NUMBER}": (
            "when this is cast: may (look at top {0} of own deck as L: reveal L;"
            " ({0} times: may cast 1 card sharing a name with this among L free);"
            " put L under deck in any order)"
        ),
        "suspend {NUMBER} — {mana}": "suspend {0} {1}",
        "basic landcycling {price}": "cycling {0} for basic land cards",
        "equip {kind} {mana}": "equip {1} to {0}",
        "champion a|an {kind}": "champion {0}",
        "affinity for {kind}": "costs (number of own {0}) less",
        "enchant {host_group}": "enchant {0}",
        "reinforce {NUMBER} — {mana}": (
            "in hand: {1}, discard this: put {0} +1/+1 counters on target creature"
        ),
    },
)
for _name in (*BASIC_LAND_TYPES, "Sliver", "Wizard"):
    _typecycling = {f"{_name.lower()}cycling {{price}}": f'cycling {{0}} for "{_name}" cards'}
    templates("keyword_ability", _typecycling)
templates("asked_about", {name: name for name in ASKED_ABOUT})


@rule("keyword_ability", "{asked_about} {price}")
def _optional_cost(context: Context, name: str, price: str) -> str:
    context.gives.add(name.removeprefix("multi"))
    if name in ("kicker", "madness") and "{X}" in price:
        context.gives.add("X")
    return f"{name} {price}"


@rule("keyword_ability", "tribute|teamwork {NUMBER}")
def _asked_about_later(context: Context, number: str) -> str:
    context.gives.add(context.first_word)
    return f"{context.first_word} {number}"


@rule("any_line", "firebending|mobilize x , where x is {amount} .")
def _of_a_variable_size(context: Context, amount: str) -> list[str]:
    return [f"{context.first_word} {amount}"]


@rule("any_line", "cumulative upkeep {mana} or {mana}")
def _either_upkeep(_: Context, first: str, second: str) -> list[str]:
    misread_if(len(first) != 3 or len(second) != 3)
    return [f"cumulative upkeep {first[:2]}/{second[1:]}"]


@rule("any_line", "equip {mana} or {mana}")
def _two_equip_costs(_: Context, *prices: str) -> list[str]:
    return [f"equip {price}" for price in prices]


@rule("any_line", "kicker {mana} and/or {mana}")
def _two_kickers(context: Context, *prices: str) -> list[str]:
    costs = {f"kicker {number}": price for number, price in enumerate(prices, 1)}
    context.gives |= set(costs)
    return [f'optional cost "{name}": {price}' for name, price in costs.items()]


same("price", "{mana}")
rule("price", "— {costs} .")(lambda _, costs: ", ".join(costs))
same("one_price", "{mana}")
rule("one_price", "— {costs} .")(lambda _, costs: f"({'; '.join(costs)})")


@rule("host_group", "{group}")
def _host_group(_context: Context, group: Group) -> str:
    require(not group.is_card, _("it enchants a card"))
    return str(group)


constant("host_group", "player", "players")
constant("host_group", "opponent", "enemy players")
same("shunned", "{color}")
templates("shunned", {"everything": "cards", "multicolored": "multicolored cards"})
templates("shunned", {"each color": "non-colorless cards", "all colors": "non-colorless cards"})
templates("shunned", {"monocolored": "non-colorless non-multicolored cards"})


@rule("shunned", "{SUBTYPE}")
def _shunned_spells(_: Context, subtype: str) -> str:
    misread_if(subtype != "Arcane")
    return f'"{subtype}" cards'


@rule("shunned", "{kind}")
def _shunned(context: Context, kind: Group) -> str:
    misread_if(not (kind.plural or kind.nouns & {*INVARIABLE}))
    misread_if(kind.noun == "spell" and not kind.nouns & {"instant", "sorcery"})
    return counted(context, kind)


templates(
    "shunned", {"instants": "instant cards", "sorceries": "sorcery cards", "snow": "snow cards"}
)
templates("shunned", {"mana value {bound}": "cards with mana value {0}"})
templates("shunned", {"each of your opponents": "enemy cards"})


listed("shunned_list", "shunned", "and from", ", from", ", and from")


@rule("keyword_quality", "protection from {shunned_list}")
def _protection(_: Context, sources: list[str]) -> str:
    return " and ".join(f"protection from {source}" for source in sources)


same("grant", "{keyword_quality}")
templates("grant", {"{keyword_ability}": "({0})", "all creature types": "every creature type"})


@rule("grant", "{QUOTED}")
def _quoted(context: Context, text: str) -> str:
    holder = context.dealer.reference if context.dealer else ""
    if holder == "host" and not (text.count(SELF) > 1 and "nattach" in text):
        text = text.replace(SELF, "the lender")  # no card says so
    return " and ".join(f"({ability})" for ability in context.read_quoted(text))


@rule("reference", "the lender")
def _lender(context: Context) -> Thing:
    """Reads the name of the Aura or Equipment that grants the ability."""
    misread_if(context.next_word == "'s")  # it may be gone before its controller is named
    moved = [thing for thing in context.things if "lender" in thing.nouns and thing.verb]
    return context.recall(moved, "it") if moved else context.known('the attached "~"', "lender")


listed("granted", "grant", "and", ",", ", and")
same("keyword", "{keyword_quality}", "{keyword_ability}")


def _idle(name: str, reason: Message) -> None:
    def translate(context: Context) -> str:
        context.idle.append(reason)
        return ""

    rule("keyword", name)(translate)


for _name, _reason in IDLE.items():
    _idle(_name, _reason)
listed("keywords", "keyword", ",", ";")


@rule("any_line", "{keywords}")
def _keywords(_: Context, keywords: list[str]) -> list[str]:
    plain = [keyword for keyword in keywords if keyword in PLAIN]
    return [a for a in (" and ".join(plain), *(k for k in keywords if k not in plain)) if a]


@rule("any_line", "disturb {price}")
def _disturb(context: Context, price: str) -> list[str]:
    context.needs.add("a back face")
    return [f"disturb {price}"]


constant("any_line", "aftermath", [])  # the word for the face says it


@rule("any_line", "daybound|nightbound")
def _bound_to_a_time(context: Context) -> list[str]:
    context.needs.add("a back face")
    return [context.first_word]


@rule("any_line", "bargain")
def _bargain(context: Context) -> list[str]:
    context.gives.add("bargain")
    return ["bargain"]


rule("any_line", "equip {mana} . {limits}")(
    lambda _, cost, limits: [" ".join([*map(str.strip, limits), f"equip {cost}"])]
)


@rule("static_line", "to solve — {condition} .")
def _to_solve(context: Context, condition: str) -> list[str]:
    context.gives.add("solving")
    unsolved = f'not this is marked "solved" and ({condition})'
    return [f'when own end step begins, if {unsolved}: mark this "solved"']


@rule("static_line", "solved — {permanent_line}")
def _solved(context: Context, abilities: list[str]) -> list[str]:
    context.needs.add("solving")
    return [f'while this is marked "solved": {ability}' for ability in abilities]


@rule("static_line", "max speed — {permanent_line}")
def _at_max_speed(_: Context, abilities: list[str]) -> list[str]:
    return [f'while your rank in "speed" = 4: {ability}' for ability in abilities]
