"""These rules read Ijinden's events, labels, legacies and equipment."""

from dataclasses import replace

from sim.games.ijinden.files.english.cards import IJIN, card_of
from sim.messages import _
from sim.notation.english.context import Context, Group, Thing, reject_if
from sim.notation.english.rules.abilities import Meaning
from sim.notation.english.rules.sentences import Clause, Sentence, flow, in_order_to
from sim.notation.english.rules.triggers import Happening, Trigger, as_pattern, done_to, happenings
from sim.notation.translation import RuleSet
from sim.notation.writing import in_a_row

RULES = RuleSet()
rule, same, spellings, templates = RULES.rule, RULES.same, RULES.spellings, RULES.templates

# Events.

RULES += happenings(
    "happening",
    {
        "is|are summoned": "@ enters by a summon",
        "enters|enter [the battlefield] by a summon": "@ enters by a summon",
        "is|are destroyed": "@ is destroyed",
        "is|are destroyed in|by battle|combat": "@ is destroyed by battle",
        "is|are destroyed by an ability|effect": "@ is destroyed by an ability",
        "loses a|its fight|battle": "@ is destroyed by battle",
        "is|are|becomes|become blocked": "@ is blocked",
        "wins its|an attack": "@ wins its attack",
        "wins a fight|battle as an|the attacker": "@ wins its attack",
        "wins a fight|battle while attacking": "@ wins its attack",
        "wins a|its fight|battle": "@ wins a fight",
        "wins in battle": "@ wins a fight",
        "is|are used|cast": "@ is played",
        "is|are placed as mana": "@ enters mana by a placement",
        "wins a fight|battle while blocking": "@ wins a fight while (that card is blocking)",
        "wins a fight|battle as a|the blocker": "@ wins a fight while (that card is blocking)",
    },
)
rule("mana_zone", "{side} mana [zone]")(lambda _, side: side)
spellings("mana_zone", "", "[a|the] mana [zone]")
rule("happening", "is|are placed [face up] in|into {mana_zone} [face up]")(
    lambda _, side: Happening("@ enters mana by a placement", side=side)
)
rule("happening", "enters|enter {mana_zone}", "is|are put in|into {mana_zone}")(
    lambda _, side: Happening("@ enters mana", side=side)
)


@rule("happening", "destroys|defeats {picked} [in|by] [a] [battle|combat|fight]")
def _defeats(context: Context, loser: Thing) -> Happening:
    pattern = as_pattern(context, loser, "the other card")
    loser.is_gone = True
    return Happening(f"@ defeats {pattern}")


RULES += happenings(
    "happening",
    {"is|becomes blocked by {picked}": "@ is blocked while (there is {0} blocking that card)"},
)
RULES += happenings(
    "participle",
    {
        "summoned": "@ enters by a summon",
        "destroyed": "@ is destroyed",
        "blocked": "@ is blocked",
        "placed [face up] in your mana zone": "@ enters mana by a placement",
    },
)
RULES += happenings(
    "deed",
    {
        "summon|summons": "@ enters by a summon",
        "use|uses|cast|casts|play|plays": "@ is played",
        "lose|loses": "@ leaves",
    },
)


@rule(
    "event",
    "{holder} place|places {thing} [face up] in|into [your|their|the] mana [zone] [face up]",
)
def _places(context: Context, whose: str, thing: Thing) -> object:
    return done_to(context, whose, Happening("@ enters mana by a placement"), thing)


@rule("happening", "is|are placed [face up]")
@rule("participle", "placed [face up]")
def _is_placed(context: Context) -> Happening:
    """A Haikei is placed on the battlefield, and a Maryoku in the mana zone."""
    card = context.things[-1] if context.things else context.known("this")
    is_this = card.reference == "this"
    kinds = {card_of(context).type} if is_this else {noun.singular for noun in card.group.nouns}
    reject_if(kinds - {"haikei", "maryoku", "card"}, _("say where it is placed."))
    return Happening("@ enters" if "haikei" in kinds else "@ enters mana by a placement")


rule("event", "{holder} place|places mana")(
    lambda t, whose: Trigger((f"an {t.side(whose)} card enters mana by a placement",))
)
rule("happening", "is|are placed on|onto the battlefield")(lambda _: Happening("@ enters"))
rule("event", "{holder} place|places {thing} [face up]")(
    lambda context, whose, thing: done_to(context, whose, _is_placed(context), thing)
)
rule("event", "{holder} place|places|put|puts {thing} on|onto the battlefield")(
    lambda context, whose, thing: done_to(context, whose, Happening("@ enters"), thing)
)


@rule("event", "{thing} is destroyed|defeated [in battle] by {picked}")
def _is_defeated(context: Context, loser: Thing, winner: Thing) -> Trigger:
    reject_if(winner.group.nouns != (IJIN,) or loser.reference not in ("", "this"))
    if "attacking" in winner.group.adjectives:
        reject_if("guardian" not in str(loser.group))
        winner.group = replace(winner.group, adjectives=())
    lost = as_pattern(context, loser, "the other card")
    loser.is_gone = True
    return Trigger((f"{as_pattern(context, winner, 'that card')} defeats {lost}",))


rule("event", "you attack with {numeral} or more ijin")(
    lambda _, least: Trigger(
        (f"an own ijin attacks while (number of attacking ijin >= {least})",),
        prefix="once for all at a time: ",
    )
)


@rule("happening", "is|are played")
def _is_played(context: Context) -> Happening:
    return Happening("@ enters" if context.things[-1].reference == "this" else "@ is played")


rule("event", "{holder} place|places a card face [-] down [in|into your|their mana zone]")(
    lambda t, whose: Trigger((f"an {t.side(whose)} face-down card enters mana by a placement",))
)
RULES += happenings(
    "happening",
    {
        "is put|sent into|to the|your graveyard to pay a|the [magic] cost [of a mahou]": (
            "@ leaves mana for graveyard by use"
        ),
        "is used|spent to pay [for] a [magic] cost|mahou": "@ leaves mana for graveyard by use",
        "is put|sent into|to the|your graveyard to pay for a mahou": (
            "@ leaves mana for graveyard by use"
        ),
        "is used|spent to pay a mahou 's [magic] cost": "@ leaves mana for graveyard by use",
    },
    gone=True,
)
rule("event", "a|one [of] {side?} legacy|legacies activates", "a {side?} legacy is used|activated")(
    lambda _, side: Trigger((f"a legacy ability of {side or ''} cards activates",))
)
spellings(
    "event",
    Trigger(("a legacy ability of own cards activates",)),
    "you use|activate a legacy",
    "a legacy of yours activates",
)


rule("event", "a|an|one [of] {side?} {label} ability|abilities activates|resolves|triggers")(
    lambda _, side, label: Trigger((f"a {label} ability of {side or ''} cards activates",))
)
rule("facts", "{side?} {label} abilities do not trigger|activate")(
    lambda _, side, label: [
        f"{label} abilities of {side or ''} cards{' in graveyard' * (label == 'legacy')}"
        " do not trigger"
    ]
)
rule("facts", "[you] [may|can] ignore the color condition of {group}")(
    lambda _, cards: [f"{replace(cards, zone='hand')} can be played without their color"]
)
rule("tally", "{head} that entered {side} battlefield this turn")(
    lambda _, cards, side: f"(times this turn ({cards.on_side(side)} enters))"
)


@rule("facts", "{side?} legacies do not activate|trigger")
@rule("facts", "{side?} legacies cannot be used|activated")
def _no_legacies(context: Context, side: str | None) -> list[str]:
    reject_if(context.first_word == "their", _("name the player whose legacies they are."))
    return [f"legacy abilities of {side or ''} cards in graveyard do not trigger"]


spellings(
    "facts",
    ["legacy abilities of cards in graveyard do not trigger"],
    "neither|no player can|may use|activate legacies",
    "players cannot use|activate legacies",
)
rule("facts", "{holder} cannot use|activate legacies")(
    lambda t, whose: [f"legacy abilities of {t.side(whose)} cards in graveyard do not trigger"]
)


@rule("reference", "the ijin that destroyed|defeated it|this", "the ijin it fought|battled")
def _victor(context: Context) -> Thing:
    context.roles["killer"] = "an ijin defeats this"
    return context.known("that card", IJIN)


@rule("ability", "{threat} {alternative}")
def _instead_of_destruction(_: Context, threat: tuple[str, Thing], sentence: Sentence) -> Meaning:
    """A destroyed card waits for its triggers, which may move it or undo the destruction."""
    pattern, card = threat
    effects = in_a_row(sentence.steps)
    effects = effects if card.has_moved else f"pay ({effects}): undestroy {card.reference}"
    text = (
        f"whenever {pattern} is destroyed: {f'may ({effects})' if sentence.optional else effects}"
    )
    return Meaning((text,), ends_in_effects=True)


@rule("ability", "{once} [during|on|in your turn|main] [phase] ,|: {sentences}")
@rule("ability", "tap [this] [and|,|+] {action?} : {sentences}")
def _at_will(*_parts: object) -> None:
    reject_if(
        True,
        _(
            "Ijinden has no abilities to use at will. Begin with 'At"
            " the start of your main phase, you may'."
        ),
    )


templates("brief_phase", {f"{name} phase": f"{name} phase" for name in ("start", "draw", "end")})
templates("first_phase", {"turn|turns": "start phase"})
templates("last_phase", {"turn|turns": "end phase"})

# Labels, legacies and equipment.


@rule("ability", "{label} :|- {ability}", "( {label} ) {ability}")
def _labelled(_: Context, label: str, meaning: Meaning) -> Meaning:
    reject_if(label == "legacy")
    return meaning.prefixed(f"{label} - ")


for _name, *_readings in [
    ("冥府発動", "meifu [hatsudou|hatsudo]", "underworld|netherworld activation|cast"),
    ("魔力化", "maryokuka|manafication|manafy", "mana conversion"),
    ("復元", "fukugen|restoration|restore"),
    ("反魂", "hangon"),
    ("木霊", "kodama"),
    ("喪神", "soushin|soshin"),
]:
    spellings("bequest", _name, _name, *_readings)


@rule("legacy_word", "legacy|遺業能力|遺業 :|-", "( legacy ) [:]")
def _legacy_begins(context: Context) -> str:
    reject_if(card_of(context).legacy, _("a card has one legacy. Join the two with 'and'."))
    context.is_spell = False
    context.known("this").is_gone = True
    context.clause += 1
    return ""


def _legacy(text: str) -> Meaning:
    return Meaning(fields=(("legacy", text),), ends_in_effects=True)


rule("ability", "{legacy_word?} {bequest} [REMARK]")(lambda _, _word, name: _legacy(name))


spellings(
    "resolving",
    "冥府発動",
    "[you] [may|can] resolve|use|cast|activate {self} [for free]",
    "[you] [may|can] resolve|use|cast|activate {self} without paying its|the [magic] cost",
)
rule("ability", "{legacy_word} {resolving}")(lambda _, _word, name: _legacy(name))


@rule("ability", "{ability} [.] ( {bequest} )")
def _named_legacy(_: Context, meaning: Meaning, name: str) -> Meaning:
    reject_if(meaning != _legacy(name))
    return meaning


@rule("ability", "{legacy_word} {sentences}")
def _own_legacy(_: Context, _word: str, sentences: list[Sentence]) -> Meaning:
    """A legacy is always optional, and one that has a name is known by it."""
    first, *rest = sentences
    text = in_a_row(flow([replace(first, optional=False), *rest]))
    named = {"put this into mana face down": "魔力化", "put this into mana": "復元"}
    return _legacy(named.get(text, text))


@rule("ability", "{legacy_word} {plain} to {clauses}")
def _legacy_at_a_price(context: Context, word: str, cost: Sentence, rest: list[Clause]) -> Meaning:
    return _own_legacy(context, word, [in_order_to(context, replace(cost, optional=True), rest)])


@rule("equipping", "equip|equipment|装備 :|-|.")
@rule(
    "equipping", "equip|equipment|装備 [to] {wearer} :|-|.", "equip|equipment|装備 ( {wearer} ) :|-"
)
def _equipping(context: Context, wearer: str = "an ijin") -> str:
    context.is_worn = True
    return wearer


@rule("equipping_from_graveyard", "equip [to] {wearer?} from the|your graveyard :|-")
def _from_graveyard(context: Context, wearer: str | None) -> str:
    return _equipping(context, wearer or "an ijin")


@rule("wearer", "[a|an] {group}")
def _wearer(_: Context, ijin: Group) -> str:
    reject_if(ijin.zone)
    return f"{'an' if str(ijin)[0] in 'aeiou' else 'a'} {ijin}"


rule("ability", "{equipping_from_graveyard} {abilities}")(
    lambda _, wearer, meaning: meaning.prefixed(f"in graveyard: equips {wearer}: ")
)


@rule("action", "equip {self} to it [from the|your battlefield|graveyard]")
def _equip_this(*_parts: object) -> None:
    reject_if(
        True,
        _(
            "an Equip line says this already. Leave it out, and begin that line with 'Equip:',"
            " 'Equip a purple Ijin:' or 'Equip from your graveyard:'."
        ),
    )


rule("ability", "{equipping} {abilities}")(lambda _, wearer, of: of.prefixed(f"equips {wearer}: "))
