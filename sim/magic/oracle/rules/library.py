"""These rules read searching, looking at and digging into a library."""

from dataclasses import replace

from sim.magic.oracle.context import Context, Thing, misread_if, require
from sim.magic.oracle.grammar import constant, fallback, rule, same, templates
from sim.magic.oracle.groups import Group
from sim.magic.oracle.rules.actions import exile
from sim.magic.oracle.rules.nouns import belonging_to, qualified
from sim.magic.oracle.rules.sentences import Sentence, provided_that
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


_REVEALED = "[, reveal it|them] [, reveal that|those card|cards]"
_SEARCHED = 'credit @you with "search"'
"""Only `search` and `find` tell the triggers of a search by themselves."""
_FROM_THE_TOP = "cards from the top of your|their library"
for _form in (
    "[,|.] then shuffle|shuffles [your|their library]",
    ". then each player who searched their library this way shuffles",
    ". if you search|searched your library this way , shuffle",
):
    constant("shuffling", _form, "shuffle")


@rule("revealed_search", f"{{search}} {_REVEALED} [,] [and] put|puts")
def _revealed(_: Context, search: tuple[str, Group]) -> tuple[str, Group]:
    """Showing a card changes nothing: a team shares what it sees, and the enemy never chooses."""
    return search


same("put_search", "{revealed_search} it|them", "{revealed_search} that|the|those card|cards")


@rule("action", "{put_search} {place} {shuffling}")
def _fetch(context: Context, search: tuple[str, Group], place: str, shuffle: str) -> str:
    count, group = search
    misread_if(not place.startswith(("into", "onto")))  # a shuffle would undo it
    found = context.outcome(group.nouns, count != "1", "returned")
    found.place = place
    if (str(group)[0] == "(" and str(group)[-1] == ")") or context.letter(found):
        cards = replace(group.described("@own"), zone="deck")
        taking = context.leaving(f"put up to {count} {cards} {place}", found)
        return f"{taking}; {_SEARCHED}; {shuffle}"
    return f"search for {count} {group} and put {'it' if count == '1' else 'them'} {place}"


@rule("action", "{revealed_search} one {place} and the other {place} {shuffling}")
def _fetch_two(
    context: Context, search: tuple[str, Group], here: str, there: str, shuffle: str
) -> str:
    require(search[0] == "2", _("it finds other than two cards"))
    one = ("1", replace(search[1], plural=False))
    return sequence([_fetch(context, one, here, shuffle), _fetch(context, one, there, shuffle)])


@rule("action", "{search} that share a land type , put them {place} {shuffling}")
def _fetch_alike(_context: Context, search: tuple[str, Group], place: str, shuffle: str) -> str:
    require(search[0] == "2", _("it finds other than two cards"))
    card = replace(search[1].described("@own"), zone="deck", plural=False)
    second = f"put up to 1 {card} sharing a land type with U {place}"
    return f"(put up to 1 {card} {place}) as U; {second}; {_SEARCHED}; {shuffle}"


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
    misread_if(thing.reference == "this" and context.zone == "hand")  # that is a cost of its own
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


@rule("action", f"reveal|reveals {_FROM_THE_TOP} until you|they reveal {{count}} {{group}}")
@rule("action", f"reveal|reveals {_FROM_THE_TOP} until {{count}} {{group}} is|are revealed")
def _reveal_until(context: Context, count: str, group: Group) -> str:
    shown = context.introduce(
        Thing(context, "", "top", "", frozenset({"card"}), True, verb="revealed")
    )
    found = context.outcome(group.nouns, count != "1", "")
    wanted = group if count == "1" else f"{context.settle(count)} {group}"
    naming = f"with {context.name(found)} = it: reveal it"
    return f"reveal until {wanted} as {context.name(shown)}: {naming}"


@rule("action", f"exile|exiles {_FROM_THE_TOP} until you|they exile a|an {{group}}")
def _exile_until(context: Context, group: Group) -> str:
    exiled = context.introduce(
        Thing(context, "", "top", "", frozenset({"card"}), True, verb="exiled")
    )
    found, cards = context.outcome(group.nouns, False, ""), context.name(exiled)
    naming = f"with {context.name(found)} = (all {group} among {cards}): do nothing"
    return f"reveal until {group} as W: (exile W) as {cards}; {naming}"


@rule("action", "{search} , exile it|them {shuffling}")
def _fetch_to_exile(context: Context, search: tuple[str, Group], shuffle: str) -> str:
    require(not context.remembers_exiled, _("another card exiled it"))
    return _fetch(context, search, "into exile", shuffle)


@rule(
    "action",
    "search your {searched} for a|an {group} [, reveal it] [,] and put it {place}"
    " . if you search|searched your library this way , shuffle",
)
def _fetch_from_anywhere(context: Context, zones: str, group: Group, place: str) -> str:
    misread_if(zones == "deck")
    require(group.is_card and not group.zone, _("it searches for no card"))
    found = context.outcome(group.nouns, False, "returned")
    taking = f"put up to 1 {replace(group.described('@own'), zone=zones)} {place}"
    return f"{context.leaving(taking, found)}; {_SEARCHED}; shuffle"


templates(
    "searched",
    {
        "library": "deck",
        "library and/or|and graveyard": "deck or graveyard",
        "graveyard , hand [,] and/or|and library": "deck or hand or graveyard",
    },
)


@rule("untaken", "if you don't put the|that card into your hand ,")
@rule("untaken", "if you don't put the|that card onto the battlefield ,")
@rule("untaken", "if you don't cast it|that [card] [this way] ,")
def _untaken(context: Context) -> str:
    context.things = list(context.in_other_branch)
    context.clause += 1
    return f"there is {context.that('card').ref}"


rule("statement", "{untaken} {defined}")(provided_that)


# Any other search names what it finds, for the clauses that follow.

rule("sought", "{sought_count} {group}")(lambda _, count, group: [(count, group)])
rule("sought", "all {group}")(lambda _, group: [("100", group)])
rule("sought", "{number} {group}")(lambda _, count, group: [(count, group)])
rule("sought", "a number of {group} equal to {amount}")(lambda _, group, count: [(count, group)])
rule("sought", "up to x {group} , where x is {amount} [,]")(lambda _, group, n: [(n, group)])
rule("sought_cards", "a|an {group}")(lambda _, group: [group])
rule("sought_cards", "{sought_cards} , a|an {group}")(lambda _, earlier, group: [*earlier, group])
rule("sought", "{sought_cards} [,] and|and/or a|an {group}")(
    lambda _, earlier, last: [("1", group) for group in (*earlier, last)]
)


@rule("sought", "{sought_cards} [,] or a|an {group}")
def _either_card(_: Context, earlier: list[Group], last: Group) -> list[tuple[str, list[Group]]]:
    return [("1", [*earlier, last])]


@fallback("action", "search|searches {whose} {searched} for {sought}")
def _find(
    context: Context, player: Thing, zones: str, sought: list[tuple[str, Group | list[Group]]]
) -> str:
    require(not player.plural, _("it is unclear which player"))
    whose, nouns, text = belonging_to(player), {"card"}, ""
    letters: list[str] = []
    for count, wanted in sought:
        groups = [wanted] if isinstance(wanted, Group) else wanted
        require(
            all(group.is_card and not group.zone for group in groups), _("it searches for no card")
        )
        apart = [f"except {letter}" for letter in letters]
        placed = [
            str(
                qualified(
                    context, replace(group, is_closed=False), replace(whose, zone=zones)
                ).narrowed(*apart)
            )
            for group in groups
        ]
        cards = placed[0] if len(placed) == 1 else f"({' or '.join(placed)})"
        letters.append(
            context.name(Thing(context, index=context.outcome(frozenset(), False, "").index))
        )
        context.things.pop()
        text += f"{'pick' if text else 'find'} up to {count} {cards} as {letters[-1]}: "
        nouns.update(*(group.nouns for group in groups))
    reference = letters[0] if len(letters) == 1 else f"({' and '.join(letters)})"
    is_several = len(letters) > 1 or sought[0][0] != "1"
    context.known(reference, *nouns, plural=is_several).verb = "found"
    return f"{text}do nothing"


@rule("action", "shuffle|shuffles [your|their library]")
def _shuffle(context: Context) -> str:
    """A shuffle would lose the cards that were found and have yet to move."""
    require(
        not any(thing.verb == "found" for thing in context.things), _("their order is a choice")
    )
    context.things = [t for t in context.things if not (t.plural and t.quantifier == "top")]
    return "shuffle"


@fallback("statement", "if you search|searched your library this way , shuffle")
def _shuffle_if_searched(context: Context) -> Sentence:
    context.recalled.update(range(context.introduced))
    return Sentence((_shuffle(context),))


@rule("thing", "[a number of] cards from the top of your library equal to {amount}")
@rule("thing", "cards equal to {amount} from the top of your library")
def _top_so_many(context: Context, count: str) -> Thing:
    return context.introduce(
        Thing(context, "", "top", f"{count} of own deck", frozenset({"card"}), True)
    )


@rule("action", "exile a card from the top of your library [face down] {per}")
def _exile_per(context: Context, count: str) -> str:
    return exile(context, _top_so_many(context, count))


@fallback("action", "draw|draws {cards} and reveal|reveals it|them")
def _draw_and_reveal(context: Context, count: str) -> str:
    drawn = context.outcome(frozenset({"card"}), count != "1", "revealed")
    naming = f"with {context.name(drawn)} = (all @own cards in hand except W)"
    return f"with W = (all @own cards in hand): draw {count}; {naming}: reveal {drawn.ref}"


@fallback("action", "draw {cards} , then discard one of them")
def _draw_and_discard_one(_: Context, count: str) -> str:
    discarding = "put 1 @own card in hand except W into graveyard"
    return f"(with W = (all @own cards in hand): draw {count}; {discarding})"
