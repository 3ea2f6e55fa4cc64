"""These rules read static abilities that let cards be played from elsewhere, or in other ways."""

from dataclasses import dataclass, replace

from sim.magic.oracle.context import Context, Thing, misread_if, require
from sim.magic.oracle.grammar import constant, rule, same, templates
from sim.magic.oracle.groups import Group
from sim.magic.oracle.rules.nouns import Qualifier, qualified
from sim.magic.oracle.rules.predication import Predicate, hold
from sim.messages import _


@dataclass(frozen=True)
class Leave:
    """A leave is some kinds of card, and whether lands are among them."""

    kinds: tuple[Group, ...]
    has_lands: bool = False


@rule("cast_leave", "cast [a|an] {group}")
def _cast(_: Context, spells: Group) -> Leave:
    misread_if(spells.noun != "spell" or any("among" in words for words in spells.qualifiers))
    return Leave((replace(spells, noun="card", plural=True),))


@rule("land_leave", "play [a|an] {kind}")
def _play(_: Context, cards: Group) -> Leave:
    misread_if("land" not in cards.nouns and cards != Group(noun="card", plural=True))
    return Leave((replace(cards, noun="card", plural=True),), has_lands=True)


@rule("leave", "{land_leave} and|or {cast_leave}")
def _play_and_cast(_: Context, lands: Leave, spells: Leave) -> Leave:
    return Leave((*lands.kinds, spells.kinds[0].described("non-land")), has_lands=True)


same("leave", "{cast_leave}", "{land_leave}")
constant("whence", "from your graveyard", Qualifier("", "own", "graveyard"))
constant("whence", "from your hand", Qualifier("", "own", "hand"))
constant("whence", "from the top of your library", Qualifier("among top 1 of own deck"))
rule("whence", "from among {counted}")(lambda _, cards: Qualifier(f"among (all {cards})"))


@rule("whence", "exiled with {self}")
def _exiled_with(context: Context, this: str) -> Qualifier:
    misread_if(this != "this")
    context.needs.add("an exiled card")
    return Qualifier("among the remembered cards")


@rule("way", "by {means} {in_place}")
def _by_paying(_: Context, costs: list[str], preposition: str) -> str:
    return f" {preposition} ({', '.join(costs)})"


constant("way", "without paying its|their mana cost|costs", " free")
constant("once", "once during each of your turns ,", "once a turn: while it is own turn: ")
constant("once", "once each turn ,", "once a turn: ")


@rule("fact", "{once?} you may {leave} {whence} {way?} {any_mana?} {then_exiled?}")
def _allowed(
    context: Context, once: str | None, leave: Leave, whence: Qualifier, *terms: str | None
) -> str:
    misread_if(whence.zone == "hand" and not terms[0])
    kinds = [str(qualified(context, replace(k, is_closed=False), whence)) for k in leave.kinds]
    cards = kinds[0] if len(kinds) == 1 else f"({' or '.join(kinds)})"
    permit = "playable" if leave.has_lands else "castable"
    return f"{once or ''}{cards} have {permit}{''.join(filter(None, terms))}"


@rule("fact", "you may cast {group} without paying their mana costs")
def _for_nothing(context: Context, spells: Group) -> str:
    whence = Qualifier("", "own", "hand or command zone")
    return _allowed(context, None, _cast(context, spells), whence, " free")


# Keywords whose cost is the card's own.

_ITS_COST = "pay the mana cost of this"
templates(
    "lent_keyword",
    {
        "flashback": 'castable as "flashback" then exiled',
        **{name: f"({name} {_ITS_COST})" for name in ("embalm", "encore", "scavenge", "unearth")},
    },
)
_EQUAL = (
    "the|its flashback|embalm|encore|scavenge|unearth|escape cost is equal to"
    " its|that|the [card 's] mana cost"
)


@rule("fact", f"{{doer}} has|have {{lent_keyword}} . {_EQUAL}")
def _lent(_context: Context, cards: Thing, quality: str) -> str:
    require("in graveyard" in cards.selector, _("a card's zone is not said"))
    return hold(cards, [Predicate((quality,))])


@rule("fact", f"{{doer}} has|have escape . {_EQUAL} plus {{cost}}")
def _lent_escape(context: Context, cards: Thing, cost: str) -> str:
    return _lent(context, cards, f'castable as "escape" with ({cost})')
