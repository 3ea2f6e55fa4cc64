"""These rules read searching, looking at and digging into a library."""

from dataclasses import replace

from sim.magic.oracle.context import Context, Thing, misread_if, require
from sim.magic.oracle.grammar import rule, same, templates
from sim.magic.oracle.groups import Group
from sim.magic.oracle.rules.sentences import provided_that
from sim.magic.oracle.writing import sequence
from sim.messages import _

templates("sought_count", {"a|an": "1", "up to {number}": "{0}", "any number of": "100"})
same("sought_count", "up to {that_many}")


@rule("search", "search|searches your|their library for {sought_count} {group}")
def _search(_context: Context, count: str, group: Group) -> tuple[str, Group]:
    require(group.is_card and not group.zone, _("it searches for no card"))
    return count, replace(group, plural=count != "1")


@rule("search", "{search} , where x is {amount}")
def _search_for_x(_context: Context, search: tuple[str, Group], amount: str) -> tuple[str, Group]:
    misread_if(search[0] != "X")
    return amount, search[1]


@rule("search", "search your library for a|an {kind} [,] or a|an {kind}")
@rule("search", "search your library for a|an {kind} , a|an {kind} , or a|an {kind}")
def _search_for_either(context: Context, *kinds: Group) -> tuple[str, Group]:
    require(all(kind.noun == "card" for kind in kinds), _("a list is unclear"))
    return _search(context, "1", Group(tuple(k for kind in kinds for k in kind.kinds), "card"))


@rule(
    "action",
    "search {whose} library for {sought_count} {group} [,] and exile it|them"
    " . then that player shuffles",
)
def _extract(context: Context, player: Thing, count: str, group: Group) -> str:
    require(player.is_target and not context.remembers_exiled, _("it is unclear which player"))
    _count, group = _search(context, count, group)
    cards = replace(group, zone="deck").narrowed(f"controlled by {player.ref}")
    return f"exile up to {count} {cards}; ({player.ref} does: shuffle)"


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
    context.shows_hand |= isinstance(thing.group, Group) and thing.group.zone == "hand"
    return context.handle(thing, "look at {}".format)


@rule("action", "reveal|reveals {thing}")
def _reveal(context: Context, thing: Thing) -> str:
    misread_if(thing.is_all and "in hand" in thing.picking)
    require("card" in thing.nouns, _("it is no card"))
    if thing.reference:  # pronouns go on meaning the card, whether or not it was revealed
        shown = context.outcome(thing.nouns, thing.plural, "revealed")
        shown.is_hidden = True
        return context.leaving(f"reveal {thing.ref}", shown)
    if context.actor and context.actor.plural:
        shown = context.outcome(thing.nouns, True, "revealed")
        shown.is_hidden = True
        if not context.letter(shown):
            return context.handle(thing, "reveal {}".format)
        return context.leaving(f"reveal {thing.selection}", shown)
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


@rule("action", f"exile|exiles {_FROM_THE_TOP} until you|they exile a|an {{group}}")
def _exile_until(context: Context, group: Group) -> str:
    exiled = context.introduce(
        Thing(context, "", "top", "", frozenset({"card"}), True, verb="exiled")
    )
    found, cards = context.outcome(group.nouns, False, ""), context.name(exiled)
    naming = f"with {context.name(found)} = (all {group} among {cards}): do nothing"
    return f"reveal until {group} as W: (exile W) as {cards}; {naming}"


@rule("action", f"{{search}} , exile it|them {_SHUFFLE}")
def _fetch_to_exile(context: Context, search: tuple[str, Group]) -> str:
    require(not context.remembers_exiled, _("another card exiled it"))
    return _fetch(context, search, "into exile")


@rule(
    "action",
    "search your {searched} for a|an {group} [, reveal it] [,] and put it {place}"
    " . if you search|searched your library this way , shuffle",
)
def _fetch_from_anywhere(context: Context, zones: str, group: Group, place: str) -> str:
    require(group.is_card and not group.zone, _("it searches for no card"))
    found = context.outcome(group.nouns, False, "returned")
    taking = f"put up to 1 {replace(group.described('@own'), zone=zones)} {place}"
    return f"{context.leaving(taking, found)}; shuffle"


templates(
    "searched",
    {
        "library": "deck",
        "library and/or graveyard": "deck or graveyard",
        "graveyard , hand [,] and/or library": "deck or hand or graveyard",
    },
)


@rule("untaken", "if you don't put the|that card into your hand ,")
@rule("untaken", "if you don't put the|that card onto the battlefield ,")
def _untaken(context: Context) -> str:
    context.things = list(context.in_other_branch)
    context.clause += 1
    return f"there is {context.that('card').ref}"


rule("statement", "{untaken} {defined}")(provided_that)
