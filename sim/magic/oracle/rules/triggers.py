"""These rules read the events that follow "when", "whenever" and "at"."""

import re
from dataclasses import dataclass, replace

from sim.magic.oracle.context import NO_LOSS, Context, Thing, misread_if, require
from sim.magic.oracle.grammar import check_template, constant, listed, rule, same, templates
from sim.magic.oracle.groups import Group
from sim.magic.oracle.rules.things import OPPONENTS, PLAYERS, you
from sim.messages import _


@dataclass(frozen=True)
class Trigger:
    events: tuple[str, ...]
    collective: bool = False
    """Whether the ability triggers only once for several events at one time."""
    turn_player: Thing | None = None
    is_for_each_unit: bool = False
    """Whether the ability triggers for each counter of an event that has several."""

    def __str__(self) -> str:
        return " or when ".join(self.events)


def as_event_pattern(context: Context, thing: Thing, reference: str) -> str:
    """Writes the thing as an event's pattern. From here on it is the card in that event."""
    if thing.quantifier == "one or more" and isinstance(thing.group, Group):
        selector = str(replace(thing.group, plural=False))
    else:
        selector = thing.selector
    misread_if(thing.is_all)
    if thing.quantifier == "one or more":
        context.things = [t for t in context.things if t is not thing]
        if reference == "that card" and thing.nouns != {"player"}:
            context.known("the cards involved", *thing.nouns, plural=True)
            context.event_count = "" if context.event_amount else "the number involved"
            context.event_total = "the amount involved" * context.event_amount
        context.event_amount = False
    elif thing.reference not in ("this", "you"):
        is_player = thing.nouns == {"player"}
        thing.reference = reference.replace("card", "player") if is_player else reference
        thing.plural, thing.parts, thing.nouns = False, (), thing.nouns - {"self"}
        if isinstance(thing.group, Group) and "enemy" in thing.group.adjectives and not is_player:
            context.known(f"controller of {reference}", "player")
    if not thing.quantifier or selector[0] == "(":
        return selector
    return f"{'an' if selector[0] in 'aeiou' else 'a'} {selector}".replace("an other", "another")


def as_a_source(group: Group) -> Group:
    """A source is matched in whatever zone it lies, so a spell must be looked for on the stack."""
    return group.narrowed("among (all spells)") if group.noun == "spell" else group


same("subject", "{thing}")


@rule("subject", "{thing} or {thing}")
def _either(context: Context, first: Thing, second: Thing) -> Thing:
    misread_if("bare" in second.nouns)
    misread_if(first.quantifier and second.is_all)
    context.things = [t for t in context.things if t not in (first, second)]
    return context.introduce(
        Thing(context, nouns=first.nouns | second.nouns, parts=[first, second])
    )


rule("someone", "you")(you)
rule("someone", "a player")(lambda context: context.picked("1", PLAYERS))
rule("someone", "an opponent", "one of your opponents")(
    lambda context: context.picked("1", OPPONENTS)
)
same("damaged", "{someone}", "{thing}")
rule("someone", "another player")(lambda context: context.picked("1", PLAYERS.described("non-own")))
rule("damaged", "enchanted player|opponent")(lambda context: context.known("host", "player"))
rule("damaged", "defending player")(lambda t: t.picked("1", PLAYERS.described("defending")))
rule("damaged", "one or more players")(lambda context: context.picked("one or more", PLAYERS))
rule("damaged", "[one or more of] your opponents")(lambda t: t.picked("one or more", OPPONENTS))


@rule("damaged", "a player who {holding}")
def _a_player_who(context: Context, standing: str) -> Thing:
    return context.picked("1", PLAYERS.narrowed(f"for which as W ({standing.replace('#', 'W')})"))


@rule("damaged", "{someone} or {thing}")
@rule("subject", "{someone} or {thing}")
def _player_or_card(context: Context, player: Thing, card: Thing) -> Thing:
    misread_if(player.reference != "you")
    return _either(context, player, card)


@rule("damaged", "{someone} or [a] planeswalker|battle")
def _or_planeswalker(context: Context, player: Thing) -> Thing:
    context.idle.append(NO_LOSS)
    return player


# What happens to a card. `@` stands for it.
templates(
    "happening",
    {
        "enters|enter": "@ enters",
        "dies|die": "@ dies",
        "attacks|attack": "@ attacks",
        "blocks|block": "@ blocks",
        "attacks alone": "@ attacks while (number of attacking creatures = 1)",
        "attack|attacks you [or a planeswalker you control]": "@ attacks while (you are defending)",
        "becomes|become blocked": "@ becomes blocked",
        "becomes|become tapped": "@ becomes tapped",
        "becomes|become untapped": "@ becomes untapped",
        "leaves|leave the battlefield": "@ leaves",
        "is|are put into a graveyard from the battlefield": "@ dies",
        "is|are put into a graveyard from anywhere": "@ enters graveyard",
        "enters from a graveyard": "@ enters battlefield from graveyard",
        "is|are put into exile from the battlefield": "@ leaves battlefield for exile",
        "is|are put into a graveyard from anywhere other than the battlefield": (
            "@ enters graveyard from deck or hand or stack or exile or command zone"
        ),
        "is turned face up": '@ is credited with "turning face up"',
        "transforms into ~": "@ turns over",
        "connives": '@ is credited with "connive"',
        "attacks while saddled": '@ attacks while (that card is marked "saddled")',
        "becomes the target of a spell or ability you control": "@ is targeted from an own card",
        "explores": "@ explores",
        "fights": "@ fights",
        "attacks and isn't blocked": "@ is unblocked",
        "enters|enter from your graveyard": (
            "@ enters battlefield from graveyard while (that card is a card owned by you)"
        ),
        "enters|enter from your hand": (
            "@ enters battlefield from hand while (that card is a card owned by you)"
        ),
        "enters|enter from exile": "@ enters battlefield from exile",
        "enters|enter tapped": "@ enters while (that card is tapped)",
        "leaves|leave the battlefield without dying": (
            "@ leaves battlefield for deck or hand or exile or command zone"
        ),
        "is|are exiled from the battlefield": "@ leaves battlefield for exile",
        "dies|die or is|are put into exile": "@ leaves battlefield for graveyard or exile",
        "is|are returned to [its owner 's] [a player 's] hand": "@ leaves battlefield for hand",
        "is|are returned to your hand [from the battlefield]": (
            "@ leaves battlefield for hand while (that card is a card owned by you)"
        ),
        "is|are put into a player 's graveyard from the battlefield": "@ dies",
        "is|are put into exile from {own_zones}": (
            "@ enters exile from {0} while (that card is a card owned by you)"
        ),
        "is|are sacrificed": "@ is sacrificed",
        "is|are tapped for mana": '@ is credited with "tapping for mana"',
        "becomes crewed": '@ is credited with "being crewed"',
        "becomes saddled": '@ becomes marked "saddled"',
        "becomes renowned": '@ becomes marked "renowned"',
        "evolves": '@ is credited with "evolving"',
        "fight": "@ fights",
        "attack you and aren't blocked": "@ is unblocked while (you are defending)",
        "exploits a creature": "@ exploits",
        "becomes the target of a spell or ability": "@ is targeted",
        "becomes monstrous": '@ becomes marked "monstrous"',
        "becomes level {NUMBER}": '@ becomes marked "level {0}"',
        "enters untapped": "@ enters while (that card is untapped)",
        "enters|enter under your control": "@ enters while (that card is own)",
        "enters|enter under an opponent 's control": "@ enters while (that card is enemy)",
    },
)
listed("happenings", "happening", "or", ",", ", or")
templates("own_zones", {"your {zone}": "{0}", "your {zone} or|and/or [your] {zone}": "{0} or {1}"})


@rule("happening", "becomes the target of a spell or ability an opponent controls")
def _targeted_by_enemy(context: Context) -> str:
    context.known("controller of the other card", "player")
    return "@ is targeted from an enemy card"


@rule("happening", "is|are dealt {combat?} damage")
def _is_damaged(context: Context, combat: str | None) -> str:
    context.event_amount = True
    return f"@ is dealt damage{combat or ''}"


@rule("happening", "deals|deal {combat?} damage")
def _deals(context: Context, combat: str | None) -> str:
    context.event_amount = True
    return f"@ deals damage{combat or ''}"


@rule("happening", "deals|deal {combat?} damage to {damaged}")
def _deals_to(context: Context, combat: str | None, victim: Thing) -> str:
    context.event_amount = True
    return f"@ deals damage to {as_event_pattern(context, victim, 'the other card')}{combat or ''}"


constant("combat", "combat", " by combat")
constant("combat", "noncombat", " by an ability")


@rule("happening", "blocks {thing}")
def _blocks(context: Context, attacker: Thing) -> str:
    return f"@ blocks {as_event_pattern(context, attacker, 'the other card')}"


@rule("event", "{subject} {happenings}")
def happens(context: Context, subject: Thing, happenings: list[str]) -> Trigger:
    collective = subject.quantifier == "one or more"
    is_a_source = all(happening.startswith("@ deals") for happening in happenings)
    if isinstance(subject.group, Group) and subject.group.is_card and not is_a_source:
        require(not subject.group.zone, _("a card's zone is in the event"))
        require(not any("dies" in h for h in happenings), _("a card that dies is no token"))
        subject.group = subject.group.described("non-token")
    if isinstance(subject.group, Group) and is_a_source:
        subject.group = as_a_source(subject.group)
    if len(happenings) > 1:  # what one event names is not there in the other
        context.things = [thing for thing in context.things if "the other" not in thing.reference]
        context.event_amount = False
    is_one_card = subject.reference in ("this", "host")
    pattern = as_event_pattern(context, subject, "that card")
    events = tuple(h.replace("@", pattern, 1) for h in happenings)
    is_hurt = happenings in (["@ is dealt damage"], ["@ is dealt damage by combat"])
    if is_one_card and (is_hurt or happenings == ["@ deals damage by combat"]):
        # Blows that land together are one event.
        context.event_total = (
            "the amount involved" if is_hurt else f"(total this step ({events[0]}))"
        )
        # An ability that speaks of "this" alone is never collective.
        return Trigger((re.sub("^this", "a card among this", events[0]),), collective=True)
    if collective and happenings == ["@ attacks"]:
        context.event_count = f"(times this step ({events[0]}))"
        context.things = [t for t in context.things if t.reference != "the cards involved"]
        context.known(f"(all attacking {subject.group})", "creature", plural=True)
    return Trigger(events, collective)


@rule("event", "{reference} becomes blocked by {thing}")
def _blocked_by(context: Context, attacker: Thing, blocker: Thing) -> Trigger:
    first, second = (
        as_event_pattern(context, blocker, "that card"),
        as_event_pattern(context, attacker, "the other card"),
    )
    return Trigger((f"{first} blocks {second}",), blocker.quantifier == "one or more")


@rule("event", "{thing} is|are put into {whose} graveyard from {origin}")
def _buried(context: Context, thing: Thing, whose: Thing, origin: str) -> Trigger:
    if isinstance(thing.group, Group):
        owner = "you" if whose.reference == "you" else "opponent"
        require(whose.reference == "you" or whose.quantifier == "1", _("it is unclear whose"))
        group = replace(thing.group, qualifiers=(f"owned by {owner}", *thing.group.qualifiers))
        thing.group = group.described("non-token") if group.is_card else group
    else:
        require(thing.reference == "this" and whose.reference == "you", _("it is unclear whose"))
    collective = thing.quantifier == "one or more"
    return Trigger((f"{as_event_pattern(context, thing, 'that card')} {origin}",), collective)


templates(
    "origin",
    {
        "anywhere": "enters graveyard",
        "the battlefield": "dies",
        "anywhere other than the battlefield": (
            "enters graveyard from deck or hand or stack or exile or command zone"
        ),
        "your library": "enters graveyard from deck",
    },
)


@rule("event", "{thing} leave|leaves your graveyard")
def _leaves_graveyard(context: Context, thing: Thing) -> Trigger:
    return done_to(context, you(context), "leaves graveyard", thing)


@rule("event", "{someone} {verb_of_event} {thing}")
def done_to(context: Context, player: Thing, event: str, thing: Thing) -> Trigger:
    """Reads an event in which a player does something to a card that they control."""
    collective = thing.quantifier == "one or more"
    if isinstance(thing.group, Group):
        misread_if((thing.group.noun == "spell") != (event == "is cast"))
        misread_if("land play" in event and "land" not in thing.nouns)
        side = player.group.adjectives if isinstance(player.group, Group) else ("own",)
        theirs = f"controlled by {context.letter(player) or '?'}"  # "they control" says no more
        thing.group = thing.group.described(*side).without(theirs)
        if event == "leaves graveyard":
            thing.group = thing.group.described("non-token")
    else:
        misread_if("commander" in thing.nouns and event == "is cast")
        require(thing.reference == "this" and player.reference == "you", _("it is unclear whose"))
    context.things = [t for t in context.things if t is not player]
    pattern = as_event_pattern(context, thing, "that card")
    if player.reference != "you" and not collective:
        context.known("controller of that card", "player")
    return Trigger((f"{pattern} {event}",), collective)


templates(
    "verb_of_event",
    {
        "cast|casts": "is cast",
        "sacrifice|sacrifices": "is sacrificed",
        "discard|discards": "is discarded",
        "cycle|cycles": "is cycled",
        "cycle or discard": "is discarded",
    },
)


@rule("event", "{someone} cast|casts {thing} {cast_origin}")
def _cast_from(context: Context, player: Thing, spell: Thing, origin: str) -> Trigger:
    if isinstance(spell.group, Group):
        spell.group = spell.group.narrowed(origin)
        return done_to(context, player, "is cast", spell)
    casting = done_to(context, player, "is cast", spell)
    return Trigger((f"{casting} while (this is a card {origin})",))


templates(
    "cast_origin",
    {
        "from your|a|their {zone}": "cast from {0}",
        "from exile": "cast from exile",
        "from your graveyard or from exile": "cast from graveyard or exile",
        "from anywhere other than your|their hand|hands": "not (cast from hand)",
    },
)
templates("ordinal", {"first": "1", "second": "2", "third": "3", "fourth": "4"})
_LATER_ORDINALS = "fifth sixth seventh eighth ninth tenth eleventh twelfth"
templates("ordinal", {word: str(n) for n, word in enumerate(_LATER_ORDINALS.split(), 5)})


@rule(
    "event",
    "you cast your {ordinal} {group} each turn",
    "you cast your {ordinal} {group} in a turn",
)
def _nth_spell(context: Context, ordinal: str, kind: Group) -> Trigger:
    [event] = done_to(context, you(context), "is cast", context.picked("1", kind)).events
    return Trigger((f"{event} for time {ordinal} this turn",))


@rule("event", "you cast your first {kind} during each opponent 's turn")
def _first_spell_on_their_turn(context: Context, kind: Group) -> Trigger:
    return Trigger((f"{_nth_spell(context, '1', kind)} while (it is enemy turn)",))


@rule("event", "{someone} {life_event}")
def _life_changes(context: Context, player: Thing, event: str) -> Trigger:
    context.event_amount = True
    return Trigger((f"{as_event_pattern(context, player, 'that card')} {event}",))


templates(
    "life_event",
    {"gain|gains life": "gains life", "lose|loses life": "loses life"},
)


@rule("event", "{someone} draw|draws a card")
def draws(context: Context, player: Thing) -> Trigger:
    return Trigger((f"{as_event_pattern(context, player, 'that card')} draws",))


def plain_event(form: str, event: str, collective: bool = False) -> None:
    check_template(form, event)
    rule("event", form)(lambda _, *slots: Trigger((event.format(*slots),), collective))


plain_event("you draw your {ordinal} card each turn", "you draw for time {0} this turn")
plain_event("you draw your {ordinal} card in a turn", "you draw for time {0} this turn")
plain_event("you attack", "an own creature attacks", collective=True)
plain_event("you create one or more tokens", "you create tokens")


@rule("event", "one or more {counter} counters are put on {thing}")
def gets_counters(context: Context, counter: str, thing: Thing) -> Trigger:
    context.event_amount = True
    return Trigger((f"{as_event_pattern(context, thing, 'that card')} gets {counter} counters",))


@rule("event", "{event} for the first time each turn")
def _first_time(_context: Context, trigger: Trigger) -> Trigger:
    [event, *others] = trigger.events
    is_one_subject = trigger.collective or not event.startswith(("a ", "an ", "another "))
    is_one_subject |= " own " in event and event.endswith(("is cycled", "is discarded"))
    require(not others and is_one_subject, _("it is unclear whose first time"))
    return replace(trigger, events=(f"{event} for time 1 this turn",))


@rule("event", "{event} for the first time during each of your turns")
def _first_time_on_own_turn(context: Context, trigger: Trigger) -> Trigger:
    return _while(context, _first_time(context, trigger), "it is own turn")


same("trigger", "when|whenever {event}")


@rule("trigger", "{trigger} and when|whenever {event}", "{trigger} [,] or {event}")
def two_events(context: Context, first: Trigger, second: Trigger) -> Trigger:
    """What either event names is not there in the other."""
    is_lone = all(event.startswith("this ") for event in first.events)
    require(first.collective == second.collective or is_lone, _("two events count differently"))
    require(
        not (first.is_for_each_unit or second.is_for_each_unit), _("two events count differently")
    )
    context.things = [thing for thing in context.things if thing.reference == "this"]
    context.event_amount, context.event_count, context.event_total = False, "", ""
    return Trigger(first.events + second.events, second.collective)


@rule("event", "{event} while {condition}")
def _while(_: Context, trigger: Trigger, condition: str) -> Trigger:
    return replace(trigger, events=tuple(f"{e} while ({condition})" for e in trigger.events))


@rule("event", "{reference} blocks or becomes blocked by {thing}")
def _meets(context: Context, fighter: Thing, foe: Thing) -> Trigger:
    """The foe has a different place in each of the two events."""
    own, other = fighter.ref, as_event_pattern(context, foe, "that card")
    context.things = [t for t in context.things if t.reference != "the cards involved"]
    context.event_count = ""
    foe.reference = f"(all cards except {own} among (that card and the other card))"
    return Trigger((f"{own} blocks {other}", f"{other} blocks {own}"))


@rule("event", "you're dealt {combat?} damage")
def _you_are_damaged(context: Context, combat: str | None) -> Trigger:
    context.event_amount = True
    return Trigger((f"you are dealt damage{combat or ''}",))


@rule("event", "you cast or copy {thing}")
def _cast_or_copied(context: Context, spell: Thing) -> Trigger:
    [event] = done_to(context, you(context), "is cast", spell).events
    return Trigger((event, event.replace(" is cast", " is copied")))
