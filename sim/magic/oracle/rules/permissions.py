"""These rules read leave to play a card. Each is a "may" of its own, which `@may` says."""

from dataclasses import replace

from sim.magic.oracle.context import Context, Thing, misread_if, require
from sim.magic.oracle.grammar import constant, fallback, rule, same, templates
from sim.magic.oracle.groups import Group
from sim.magic.oracle.rules.nouns import Qualifier, qualified
from sim.magic.oracle.rules.things import picked
from sim.messages import _

_UNTIL_END_STEP = "until own end step"
templates(
    "play_span",
    {
        "this turn": "this turn",
        "until end of turn": "this turn",
        "until the end of your next turn": "through own next turn",
        "for as long as it|they remains|remain exiled": "from now on",
        "for as long as that card remains exiled": "from now on",
        "until your next turn": "until own next turn",
        "until the beginning of your next upkeep": "until own next turn",
        "until your next end step": _UNTIL_END_STEP,
        "for as long as you control {self}": "for as long as (there is an own permanent among {0})",
        "for as long as {self} remains on the battlefield": "for as long as (there is {0})",
    },
)


constant(
    "then_exiled",
    ". if that spell would be put into a|your graveyard , exile it instead",
    " then exiled",
)


constant(
    "any_mana",
    "[,] and mana of any type can be spent to cast it|them|that|those [spell|spells]",
    " using any mana",
)
constant(
    "any_mana",
    ". mana of any type can be spent to cast [a] spell|spells this way",
    " using any mana",
)
_AS_ANY_COLOR = "you may spend mana as though it were mana of any color|type to cast"
constant(
    "any_mana", f"[,] and {_AS_ANY_COLOR} it|them|that|those [spell|spells]", " using any mana"
)
constant("any_mana", f". if you cast a spell this way , {_AS_ANY_COLOR} it", " using any mana")
constant(
    "then_exiled",
    ". if a spell cast this way would be put into a|your graveyard , exile it instead",
    " then exiled",
)


def _as_cards(thing: Thing) -> None:
    """The "spells from among them" are cards until they are cast."""
    if isinstance(thing.group, Group) and thing.group.noun == "spell":
        require(
            not thing.is_target and (thing.group.qualifiers or thing.group.zone),
            _("a spell's zone is not said"),
        )
        thing.group = replace(thing.group, noun="card").described("non-land")


def _permission(context: Context, thing: Thing, terms: str, span: str) -> str:
    is_whole_set = thing.is_all and "among" in thing.picking
    misread_if(not (thing.reference or thing.is_target or is_whole_set))
    require(context.actor is None, _("it is unclear who acts"))
    permission = "castable" if context.first_word == "cast" else "playable"
    if span == _UNTIL_END_STEP:
        is_over = "(it is own turn and it is the end step)"
        lasting = f"while not {is_over}: {thing.ref} have {permission}{terms}"
        return (
            f"@may (if it is own turn and not it is the end step: (this turn: {lasting}),"
            f" otherwise: through own next turn: {lasting})"
        )
    return "@may " + context.handle(thing, lambda it: f"{it} gains {permission}{terms} {span}")


@rule("action", "play|cast {played} {play_span?} {any_mana?} {then_exiled?}")
@rule("action", "look at and play {played} {play_span?} {any_mana?} {then_exiled?}")
def _may_play(
    context: Context, thing: Thing, span: str | None, mana: str | None, afterwards: str | None
) -> str:
    terms, span = (mana or "") + (afterwards or ""), span or context.duration
    if span:
        return _permission(context, thing, terms, span)
    misread_if(not (thing.reference or thing.is_target or "among" in str(thing.group)))
    is_in_hand = thing.reference == "this" and not context.zone
    misread_if(thing.is_all)
    require(context.first_word == "cast" and not is_in_hand, _("it is cast at once"))
    return context.handle(thing, lambda cards: f"cast {cards}{terms}", "cast")


@rule("played", "{thing}")
def _played(_: Context, thing: Thing) -> Thing:
    misread_if(
        isinstance(thing.group, Group)
        and thing.group.noun == "spell"
        and not thing.group.qualifiers
    )
    _as_cards(thing)
    return thing


same("played", "lands and cast spells from among {reference}", "{reference} from exile")


@fallback("played", "{quantifier} {group} from {whose_zone} {qualifier?}")
def _spell_from(
    context: Context, count: str, spells: Group, zone: Qualifier, more: Qualifier | None
) -> Thing:
    misread_if(spells.noun != "spell")
    cards = qualified(
        context, replace(spells.described("non-land"), noun="card", is_closed=False), zone
    )
    return picked(context, count, qualified(context, cards, more) if more else cards)


@rule("lasting", "until your next end step ,")
def _until_end_step(context: Context) -> str:
    misread_if(context.next_word != "you")
    context.duration = _UNTIL_END_STEP
    return "the end step"


@rule("lasting", "for as long as it|that|they|those [card|cards] remains|remain exiled ,")
def _while_exiled(context: Context) -> str:
    context.duration = "from now on"
    return context.duration


@rule("action", "cast {played} by {means} rather than paying its mana cost")
def _cast_for(context: Context, thing: Thing, costs: list[str]) -> str:
    require(thing.reference != "this" and not thing.plural, _("it is an alternative cost"))
    require(thing.reference and not context.duration, _("the price is not known in time"))
    casting = f"cast {thing.ref} free"
    return f"(if you can ({casting}): pay ({'; '.join(costs)}): {casting})"


_FREE = "without paying its|their mana cost|costs"


@rule("action", f"play|cast {{played}} {{play_span?}} {_FREE} {{play_span?}} {{then_exiled?}}")
def _cast_free(
    context: Context, thing: Thing, before: str | None, after: str | None, afterwards: str | None
) -> str:
    terms = f" free{afterwards or ''}"
    if span := before or after or context.duration:
        return _permission(context, thing, terms, span)
    require(thing.reference != "this" or context.zone, _("it is an alternative cost"))
    verb = context.first_word
    if thing.is_all:
        thing.quantifier = "any number of"
    elif thing.plural and thing.reference and context.word_before == "may":
        thing = picked(context, "any number of", Group(noun="card").narrowed(f"among {thing.ref}"))
    return context.handle(thing, lambda cards: f"{verb} {cards}{terms}", "cast")


@rule("action", "look at {reference} for as long as it|they remains|remain exiled")
def _may_look(_: Context, cards: Thing) -> str:
    return f"@may look at {cards.ref}"


@rule("action", "cast a|an {group} from your hand without paying its mana cost")
def _cast_from_hand(_: Context, group: Group) -> str:
    misread_if(group.noun != "spell")
    return f"cast 1 {replace(group.described('@own', 'non-land'), noun='card', zone='hand')} free"


@rule("link", "if you cast a|that spell this way")
def _if_cast(context: Context) -> str:
    misread_if(context.things[-1:] and context.things[-1].verb != "cast")
    return "if you do"


@fallback("qualifier", "from among [the] cards {moved} this way")
def _among_moved(context: Context, verb: str) -> Qualifier:
    return Qualifier(f"among {context.moved(verb).ref}")
