"""These rules read the events that follow "when", "whenever" and "at"."""

from dataclasses import dataclass, field, replace

from sim.notation.english.context import Context, Thing, reject_if
from sim.notation.english.rules.groups import Qualifier
from sim.notation.translation import RuleSet

RULES = RuleSet()
rule, same, spellings, templates = RULES.rule, RULES.same, RULES.spellings, RULES.templates


@dataclass(frozen=True)
class Happening:
    """This is what happens to a card or a player. In `event` and `roles`, `@` stands for it."""

    event: str
    takes_it_away: bool = False
    roles: dict[str, str] = field(default_factory=dict)
    side: str = ""


@dataclass(frozen=True)
class Trigger:
    events: tuple[str, ...]
    word: str = "when"
    prefix: str = ""

    def __str__(self) -> str:
        return f"{self.prefix}{self.word} {' or when '.join(self.events)}"


def happenings(category: str, forms: dict[str, str], gone: bool = False, **roles: str) -> RuleSet:
    """Returns rules for events whose slots are things, each the event's second card."""

    def translation(event: str) -> object:
        def translate(context: Context, *others: Thing) -> Happening:
            patterns = [as_pattern(context, thing, "the other card") for thing in others]
            return Happening(event.format(*patterns), gone, roles)

        return translate

    rules = RuleSet()
    for form, event in forms.items():
        rules.rule(category, form)(translation(event))  # type: ignore[type-var]
    return rules


def as_pattern(context: Context, thing: Thing, reference: str) -> str:
    """Writes the thing as an event's pattern. From here on it is the card in that event."""
    thing = thing.settled()
    pattern = thing.selector
    if thing.is_player and not thing.reference:
        context.player = reference.replace("card", "player")
    if thing.reference not in ("this", "you", "opponent"):
        if thing.reference.startswith("(all "):
            pattern = str(thing.group)
        thing.reference, thing.plural = reference, thing.quantifier == "one or more"
        thing.quantifier = ""
    return pattern


RULES += happenings(
    "happening",
    {
        "enters|enter|arrives": "@ enters",
        "enters|enter [the] battlefield|field|play": "@ enters",
        "comes into play": "@ enters",
        "is|are put on|onto|into [the] battlefield|field": "@ enters",
        "becomes|become|is|are tapped": "@ becomes tapped",
        "taps": "@ becomes tapped",
        "becomes|become|is|are untapped": "@ becomes untapped",
        "untaps": "@ becomes untapped",
        "is|are dealt damage": "@ is dealt damage",
        "takes|take|receives damage": "@ is dealt damage",
        "is|are damaged": "@ is dealt damage",
        "takes|is [dealt] combat|battle damage": "@ is dealt damage by combat",
        "takes|is [dealt] damage from|by {thing}": "@ is dealt damage from {0}",
        "deals|deal damage": "@ deals damage",
        "deals|deal combat|battle|attack damage": "@ deals damage by combat",
        "deals|deal damage to {victim}": "@ deals damage to {0}",
        "damages {victim}": "@ deals damage to {0}",
        "hits {victim}": "@ deals damage to {0} by combat",
        "deals|deal combat|battle|attack damage to {victim}": "@ deals damage to {0} by combat",
        "draws|draw [a card]": "@ draws",
        "draws|draw a card by an effect|ability": "@ draws by an ability",
        "gains|gain life": "@ gains life",
        "loses|lose life": "@ loses life",
    },
)
RULES += happenings(
    "happening",
    {
        "attacks|attack": "@ attacks",
        "attacks alone": "@ attacks while (number of attacking cards = 1)",
    },
    attacker="@",
)
RULES += happenings(
    "happening",
    {"blocks|block [an attack]": "@ blocks", "blocks|block {thing}": "@ blocks {0}"},
    attacker="the other card",
    other="the other card",
)
RULES += happenings(
    "happening",
    {
        "dies|die": "@ dies",
        "dies|die in|by combat|battle": "@ dies by combat",
        "leaves|leave [play]": "@ leaves",
        "leaves|leave the battlefield|field": "@ leaves",
        "is|are discarded [from your hand]": "@ is discarded",
        "is|are returned to [your] hand": "@ leaves battlefield for hand",
    },
    gone=True,
)
spellings("whose_graveyard", "", "[a|the] graveyard", "its|their [owner 's] graveyard")
same("whose_graveyard", "{side} graveyard")
same("buried", "is|are put|sent into|to|in {whose_graveyard}")
same("buried", "goes|go|enters [to|into] {whose_graveyard}")


@rule("happening", "{buried}")
def _buried(context: Context, side: str) -> Happening:
    """A guardian or a unit goes there from the battlefield, since only there is it one."""
    subject = context.things[-1] if context.things else Thing(context)
    nouns = {noun.singular for noun in subject.group.nouns}
    if subject.reference == "this":
        nouns = {getattr(context.card, "type", "")}
    dies = not nouns.isdisjoint(("guardian", "creature", "object", "unit"))
    return Happening("@ dies" if dies else "@ enters graveyard", True, side=side)


@rule("happening", "{buried} from {whose_zone}")
def _buried_from(_: Context, side: str, zone: Qualifier) -> Happening:
    return Happening(f"@ enters graveyard from {zone.zone}", True, side=zone.side or side)


rule("happening", "{buried} from {battlefield}")(
    lambda _, side, _field: Happening("@ dies", True, side=side)
)
rule("happening", "goes|go|moves from {whose_zone} to {whose_graveyard}")(
    lambda context, zone, side: _buried_from(context, side, zone)
)
rule("happening", "enters [the battlefield] from {whose_zone}")(
    lambda _, zone: Happening(f"@ enters battlefield from {zone.zone}", side=zone.side)
)
rule("happening", "leaves {whose_zone}")(
    lambda _, zone: Happening(f"@ leaves {zone.zone}", True, side=zone.side)
)
rule("happening", "enters|enter [the battlefield] under {side} control")(
    lambda _, side: Happening("@ enters", side=side)
)
rule("happening", "enters|enter [on] {side} battlefield|field|side")(
    lambda _, side: Happening("@ enters", side=side)
)
RULES.listed("happenings", "happening", "or")
same("subject", "{victim}")


@rule("event", "{subject} {happenings}")
def happens(context: Context, subject: Thing, events: list[Happening]) -> Trigger:
    reject_if(subject.is_bare and subject.group.plural is None)
    prefix = "once for all at a time: " * (subject.quantifier == "one or more")
    if not subject.reference:
        subject.group = subject.group.on_side(events[0].side)
    pattern = as_pattern(context, subject, "that card")
    subject = subject.settled()
    subject.is_gone = all(event.takes_it_away for event in events)
    if len(events) == 1:
        context.roles = {k: v.replace("@", subject.reference) for k, v in events[0].roles.items()}
    return Trigger(tuple(event.event.replace("@", pattern) for event in events), prefix=prefix)


@rule("event", "{self} or {picked} {happenings}")
def _this_or_another(
    context: Context, this: str, others: Thing, events: list[Happening]
) -> Trigger:
    others.reference = f"({this} or {others.selector})"
    return happens(context, others, events)


@rule("event", "{participle}")
def happens_to_this(context: Context, event: Happening) -> Trigger:
    """Reads "when summoned"."""
    return happens(context, context.known("this"), [event])


RULES += happenings("participle", {"attacking": "@ attacks"}, attacker="@")
RULES += happenings("participle", {"blocking": "@ blocks"}, attacker="the other card")
RULES += happenings("participle", {"damaged": "@ is dealt damage"})
RULES += happenings("participle", {"discarded": "@ is discarded"}, gone=True)


@rule("event", "{holder} {deed} {thing}")
def done_to(context: Context, whose: str, event: Happening, thing: Thing) -> Trigger:
    """Reads an event in which a player does something to a card of theirs."""
    return happens(context, thing, [replace(event, side=context.side(whose))])


@rule("event", "a|any|either player {deed} {thing}")
def _done_by_anyone(context: Context, event: Happening, thing: Thing) -> Trigger:
    context.player = "controller of that card"
    return happens(context, thing, [event])


RULES += happenings("deed", {"discard|discards": "@ is discarded"}, gone=True)
RULES += happenings("deed", {"attack|attacks with": "@ attacks"}, attacker="@")
templates("ordinal", {"first": "1", "second": "2", "third": "3"})
rule("event", "you draw your {ordinal} card each|in [a] turn")(
    lambda _, nth: Trigger((f"you draw for time {nth} this turn",))
)


def _narrowed(trigger: Trigger, condition: str) -> Trigger:
    if not condition:
        return trigger
    return replace(trigger, events=tuple(f"{e} while ({condition})" for e in trigger.events))


rule("event", "{event} while {condition}")(lambda _, event, test: _narrowed(event, test))
rule("event", "{event} during|on {side} turn")(
    lambda _, e, side: _narrowed(e, f"it is {side} turn")
)
rule("event", "{event} for the first time each|in [a] turn")(
    lambda _, trigger: replace(trigger, prefix=f"once a turn: {trigger.prefix}")
)
same("trigger", "when {event}")
rule("trigger", "whenever {event}", "each|every time {event}")(
    lambda _, t: replace(t, word="whenever")
)
rule("trigger", "the first time {event} each|in [a] turn", "the first time each turn {event}")(
    lambda _, trigger: replace(trigger, prefix=f"once a turn: {trigger.prefix}")
)


@rule("trigger", "{trigger} [,] or|and when|whenever {event}")
def _two_events(context: Context, first: Trigger, second: Trigger) -> Trigger:
    context.roles = {}
    return replace(first, events=first.events + second.events)


for _forms, _event in {
    ("on entry|enter|entering|arrival|play", "etb|enter|enters"): Happening("@ enters"),
    ("on attack",): Happening("@ attacks", roles={"attacker": "@"}),
    ("on block",): Happening("@ blocks", roles={"attacker": "the other card"}),
    ("on death", "death"): Happening("@ dies", True),
}.items():
    rule("heading", *_forms)(lambda context, event=_event: happens_to_this(context, event))

# Phases. A game says which begins and ends its turn, as `first_phase` and `last_phase`.

same("whose_turn", "{side}", "each of {side}", "each {side}")


@rule("whose_turn", "each|every [player 's]")
def _any_turn(context: Context) -> str:
    context.player = "the turn player"
    return "each"


templates("moment", {"{whose_turn} {phase}": "{0} {1}"})
rule("moment", "{whose_turn} {first_phase}")(lambda _, side, phase: f"{side} {phase}")
rule("trigger", "at [the] beginning|start of {moment}", "when {moment} begins|starts")(
    lambda _, moment: Trigger((f"{moment} begins",))
)


@rule("trigger", "at|during|in|on {whose_turn} {brief_phase}")
@rule("trigger", "at [the] end of {whose_turn} {last_phase}", "when {whose_turn} {last_phase} ends")
def _in_phase(_: Context, side: str, phase: str) -> Trigger:
    return Trigger((f"{side} {phase} begins",))


rule("heading", "{brief_phase}")(lambda _, phase: Trigger((f"own {phase} begins",)))
rule("later", "at [the] end of [the|this] {last_phase}")(lambda _, phase: f"each {phase} begins")
rule("later", "at|during [the beginning|start of] the next {phase}")(
    lambda _, p: f"each {p} begins"
)
rule("later", "at|during [the beginning|start of] {side} next {phase}")(
    lambda _, side, phase: f"{side} {phase} begins"
)
rule("later", "at [the] beginning|start of {side} next {first_phase}")(
    lambda _, side, phase: f"{side} {phase} begins"
)
