"""These rules read searching, looking at and playing cards from a library or elsewhere."""

from dataclasses import replace

from sim.magic.oracle.context import Context, Thing, misread_if, require
from sim.magic.oracle.grammar import constant, rule, same, templates
from sim.magic.oracle.groups import Group
from sim.magic.oracle.writing import sequence
from sim.messages import _

templates("sought_count", {"a|an": "1", "up to {number}": "{0}", "any number of": "100"})


@rule("search", "search|searches your|their library for {sought_count} {group}")
def _search(_context: Context, count: str, group: Group) -> tuple[str, Group]:
    require(group.is_card and not group.zone, _("it searches for no card"))
    return count, replace(group, plural=count != "1")


_REVEALED = "[, reveal it|them] [, reveal that|those card|cards]"
_FROM_THE_TOP = "cards from the top of your|their library"
_SHUFFLE = "[,|.] then shuffle|shuffles [your|their library]"


@rule("revealed_search", f"{{search}} {_REVEALED} [,] [and] put|puts")
def _revealed(_: Context, search: tuple[str, Group]) -> tuple[str, Group]:
    """Showing a card changes nothing: a team shares what it sees, and the enemy never chooses."""
    return search


same("put_search", "{revealed_search} it|them", "{revealed_search} that|the|those card|cards")


@rule("action", f"{{put_search}} {{place}} {_SHUFFLE}")
def _fetch(context: Context, search: tuple[str, Group], place: str) -> str:
    count, group = search
    found = context.outcome(group.nouns, count != "1", "returned")
    if (str(group)[0] == "(" and str(group)[-1] == ")") or context.letter(found):
        cards = replace(group.described("@own"), zone="deck")
        return f"{context.leaving(f'put up to {count} {cards} {place}', found)}; shuffle"
    return f"search for {count} {group} and put {'it' if count == '1' else 'them'} {place}"


@rule("action", f"{{revealed_search}} one {{place}} and the other {{place}} {_SHUFFLE}")
def _fetch_two(context: Context, search: tuple[str, Group], here: str, there: str) -> str:
    require(search[0] == "2", _("it finds other than two cards"))
    one = ("1", replace(search[1], plural=False))
    return sequence([_fetch(context, one, here), _fetch(context, one, there)])


@rule("action", f"{{search}} that share a land type , put them {{place}} {_SHUFFLE}")
def _fetch_alike(_context: Context, search: tuple[str, Group], place: str) -> str:
    require(search[0] == "2", _("it finds other than two cards"))
    card = replace(search[1].described("@own"), zone="deck", plural=False)
    second = f"put up to 1 {card} sharing a land type with U {place}"
    return f"(put up to 1 {card} {place}) as U; {second}; shuffle"


@rule("action", f"{{search}} {_REVEALED} , then shuffle and put it|that|the [card] on top")
def _fetch_to_top(_context: Context, search: tuple[str, Group]) -> str:
    require(search[0] == "1", _("their order is a choice"))
    return f"search for 1 {search[1]} and put it on top of deck"


@rule("action", "look|looks at {thing}")
def _look(context: Context, thing: Thing) -> str:
    return context.handle(thing, "look at {}".format)


@rule("action", "reveal|reveals {thing}")
def _reveal(context: Context, thing: Thing) -> str:
    misread_if(thing.is_all and "in hand" in thing.picking)
    require("card" in thing.nouns, _("it is no card"))
    thing.verb = "revealed"
    return context.handle(thing, "reveal {}".format)


@rule("action", f"reveal|reveals {_FROM_THE_TOP} until you|they reveal a|an {{group}}")
def _reveal_until(context: Context, group: Group) -> str:
    shown = context.introduce(
        Thing(context, "", "top", "", frozenset({"card"}), True, verb="revealed")
    )
    found = context.outcome(group.nouns, False, "")
    return (
        f"reveal until {group} as {context.name(shown)}: with {context.name(found)} = it: reveal it"
    )


# Permissions. Each is a "may" of its own, which `@may` says.


@rule("action", "play|cast {thing} {play_span?}")
def _may_play(context: Context, thing: Thing, span: str | None) -> str:
    span = span or context.duration
    misread_if(not span and not thing.reference and not thing.is_target)
    require(span and (thing.reference or thing.is_target), _("it is cast at once"))
    permission = "playable" if context.first_word == "play" else "castable"
    return "@may " + context.handle(thing, lambda cards: f"{cards} gains {permission} {span}")


templates(
    "play_span",
    {
        "this turn": "this turn",
        "until end of turn": "this turn",
        "until the end of your next turn": "through own next turn",
        "for as long as it|they remains|remain exiled": "from now on",
    },
)


constant(
    "then_exiled",
    ". if that spell would be put into a|your graveyard , exile it instead",
    " then exiled",
)


@rule("action", "play|cast {thing} without paying its mana cost {then_exiled?}")
def _cast_free(context: Context, thing: Thing, afterwards: str | None) -> str:
    require(not context.duration, _("it is cast later"))
    require(thing.reference != "this" or context.zone, _("it is an alternative cost"))
    verb = context.first_word
    if isinstance(thing.group, Group) and thing.group.noun == "spell":
        require(not thing.is_target and thing.group.qualifiers, _("a spell's zone is not said"))
        thing.group = replace(thing.group, noun="card").described("non-land")
    return context.handle(thing, lambda cards: f"{verb} {cards} free{afterwards or ''}", "cast")


@rule("action", "cast a|an {group} from your hand without paying its mana cost")
def _cast_from_hand(_: Context, group: Group) -> str:
    misread_if(group.noun != "spell")
    return f"cast 1 {replace(group.described('@own', 'non-land'), noun='card', zone='hand')} free"
