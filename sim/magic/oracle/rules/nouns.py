"""These rules read descriptions: "nontoken Elf cards in your graveyard with power 2 or less"."""

from dataclasses import dataclass, replace

from sim.magic.oracle.context import Context, Thing, misread_if, require
from sim.magic.oracle.grammar import constant, fallback, listed, rule, same, templates
from sim.magic.oracle.groups import Group
from sim.magic.oracle.lexicon import COLORS, INVARIABLE, PERMANENT_TYPES, TYPE_OF_SUBTYPE
from sim.magic.oracle.writing import mentions
from sim.messages import _


@dataclass(frozen=True)
class Word:
    role: str
    """The word's part of speech: `adjective`, `state`, `type`, `subtype` or `head`."""
    text: str
    plural: bool = False


def _add_the_plain_words() -> None:
    for color in COLORS:
        constant("color", color, color)
        constant("adjective", f"non{color}", Word("adjective", f"non-{color}"))
    for name in (*PERMANENT_TYPES, "instant", "sorcery"):
        constant("card_type", name, name)
        constant("noun", "sorceries" if name == "sorcery" else f"{name}s", Word("type", name, True))
        constant("adjective", f"non{name}", Word("adjective", f"non-{name}"))
    for name in ("legendary", "basic", "snow", "token"):
        constant("adjective", f"non{name}", Word("adjective", f"non-{name}"))
    for name in ("legendary", "basic", "snow", "colorless", "multicolored", "historic", "modified"):
        constant("adjective", name, Word("adjective", name))
    for name in ("tapped", "untapped", "attacking", "blocking", "blocked"):
        constant("adjective", name, Word("state", name))
    for name in ("attacking", "blocking"):
        constant("adjective", f"non{name}", Word("state", f"non-{name}"))
    for name in ("card", "spell", "permanent", "token"):
        constant("noun", name, Word("head", name))
        constant("noun", f"{name}s", Word("head", name, True))


_add_the_plain_words()
_OUTLAW = '("Assassin" or "Mercenary" or "Pirate" or "Rogue" or "Warlock")'
constant("adjective", "monocolored", Word("adjective", "non-colorless non-multicolored"))
constant("adjective", "face-down", Word("adjective", "hidden"))
constant("adjective", "unblocked", Word("state", "attacking non-blocked"))
constant("noun", "source", Word("head", "card"))
constant("noun", "sources", Word("head", "card", True))
constant("noun", "commander", Word("subtype", "commander"))
constant("noun", "commanders", Word("subtype", "commander", True))
constant("noun", "outlaw", Word("subtype", _OUTLAW))
constant("noun", "outlaws", Word("subtype", _OUTLAW, True))
rule("adjective", "{color}")(lambda _, color: Word("adjective", color))
rule("adjective", "non- {SUBTYPE}")(lambda _, name: Word("adjective", f'non-"{name}"'))
rule("noun", "{card_type}")(lambda _, name: Word("type", name))
rule("noun", "{SUBTYPE}")(lambda _, name: Word("subtype", f'"{name}"'))
rule("noun", "{SUBTYPES}")(lambda _, name: Word("subtype", f'"{name}"', True))
same("word", "{adjective}", "{noun}")
listed("run", "word", "")


@rule("run", "{run} , {adjective}")
def _negations(_: Context, run: list[Word], word: Word) -> list[Word]:
    misread_if(not all(w.text.startswith("non-") for w in (run[-1], word)))
    return [*run, word]


listed("runs", "run", ",")


@rule("kind", "{run}")
def _one_kind(context: Context, run: list[Word]) -> Group:
    return _kinds(context, [], run)


@rule("kind", "{runs} [,] or|and/or {run}")
def _kinds(_: Context, earlier: list[list[Word]], last: list[Word]) -> Group:
    misread_if(last[-1].role in ("adjective", "state"))
    misread_if(any(word.plural for run in (*earlier, last) for word in run[:-1]))
    misread_if(any(run[-1].text.startswith("non-") for run in earlier[:-1]))
    runs = [*(_spread_end(run, last) for run in earlier), last]
    if not earlier or _is_a_noun(earlier[0][-1]) or not _is_a_noun(last[0]):
        runs = _spread_start(runs, bool(earlier) and all(_is_head(run[-1]) for run in earlier))
    heads = {" ".join(w.text for w in run if _is_head(w)) or "permanent" for run in runs}
    misread_if(len(heads) > 1 or (not heads <= {"card", "spell", "permanent", "permanent card"}
               and heads != {"permanent spell"}))  # fmt: skip
    [noun] = heads
    kinds = tuple(tuple(word.text for word in run if not _is_head(word)) for run in runs)
    if noun == "permanent spell":
        noun, kinds = "spell", tuple((*kind, "non-instant", "non-sorcery") for kind in kinds)
    group = Group(kinds, noun, plural=last[-1].plural)
    misread_if(noun == "permanent" and group.nouns & {"instant", "sorcery"})
    return group


@rule("kind", "{runs} [,] and {run}")
def _both_kinds(context: Context, earlier: list[list[Word]], last: list[Word]) -> Group:
    """ "Artifacts and creatures" are cards that are either."""
    group = _kinds(context, earlier, last)
    is_distributed = last[-1].role == "head" or all(r[-1].plural for r in earlier) == group.plural
    misread_if(not (is_distributed or last[-1].role == "subtype" or earlier[0][-1].role != "type"))
    if all(run[-1].plural for run in earlier) and last[-1].text.strip('"') in INVARIABLE:
        return replace(group, plural=True)
    return replace(group, adjectives=() if group.plural else (BOTH,))


BOTH = "@both"
"""The mark on "artifact and creature", which only "each" can stand before."""


def _is_head(word: Word) -> bool:
    return word.role == "head" and word.text != "token"


def _is_a_noun(word: Word) -> bool:
    return word.role not in ("adjective", "state")


def _spread_end(run: list[Word], last: list[Word]) -> list[Word]:
    """In "Elf or Druid creature card", the first alternative shares the end of the last."""
    if run[-1].role == "head" or run[-1].plural:
        return run
    if run[-1].role in ("adjective", "state"):
        misread_if(_is_a_noun(last[0]) and (len(last) < 2 or len(run) > 1 or _is_head(last[0])))
        return run + last[1:]
    if run[-1].role == last[0].role == "subtype":
        return run + last[1:]
    return run + [word for word in last[1:] if _is_head(word) and word.text != "permanent"]


_SHARED_ADJECTIVES = (
    "basic",
    "non-token",
    "untapped",
    "tapped",
    "attacking",
    "multicolored",
    *COLORS,
)


def _spread_start(runs: list[list[Word]], has_own_heads: bool) -> list[list[Word]]:
    """In "basic Island or Swamp", the later alternatives share the start of the first."""
    first, *later = runs
    start = [word for word in first if word.role in ("adjective", "state")]
    if not start or all(run[0].role in ("adjective", "state") for run in later):
        misread_if(later and len(start) > 1 and start[0].text in ("goaded", "non-paired"))
        return runs
    is_parallel = all(run[0].role == first[len(start)].role for run in later)
    is_shared = all(word.text in _SHARED_ADJECTIVES for word in start)
    if (
        has_own_heads and all(len(run) > 1 for run in later) and not (is_parallel and is_shared)
    ):  # "basic land card or Gate card"
        return runs
    require(
        is_parallel and is_shared, _("it is unclear how far {text!r} reaches", text=start[0].text)
    )
    require(not any(word.role == "head" for word in first[:-1]), _("a list is unclear"))
    return [first, *(start + run for run in later)]


# What follows the noun.


@dataclass(frozen=True)
class Qualifier:
    words: str = ""
    adjective: str = ""
    zone: str = ""
    of_creatures: bool = False
    is_open: bool = False
    has_left: bool = False


same("group", "{kind}")


@rule("group", "{group} {qualifier}")
def qualified(_context: Context, group: Group, qualifier: Qualifier) -> Group:
    is_a_place = qualifier.zone or qualifier.words.startswith("among ")
    ends_in_permanents = group.is_card and not mentions(" ".join(group.qualifiers), "cards?")
    misread_if(group.is_closed and not (is_a_place and ends_in_permanents))
    misread_if(qualifier.zone and group.zone)
    is_a_union = str(group).startswith("(") and str(group).endswith(")")
    misread_if(is_a_union and qualifier.words.startswith("picked "))
    misread_if(qualifier.zone and not group.is_card)
    misread_if(group.zone in ("graveyard", "hand") and qualifier.words.endswith(" counter"))
    if qualifier.of_creatures and len(group.kinds) > 1:
        creatures = ["creature" in Group((kind,)).nouns for kind in group.kinds]
        if creatures[-1] and not (any(creatures[:-1]) or group.is_qualified):
            return replace(group, of_the_last=(qualifier.words,), is_qualified=True, is_closed=True)
        require(all(creatures), _("it is unclear what {words!r} describes", words=qualifier.words))
    return replace(
        group,
        adjectives=(*group.adjectives, *filter(None, [qualifier.adjective])),
        qualifiers=(*group.qualifiers, *filter(None, [qualifier.words])),
        zone=group.zone or qualifier.zone,
        is_qualified=True,
        is_closed=qualifier.is_open,
        has_left=group.has_left or qualifier.has_left,
    )


def belonging_to(player: Thing) -> Qualifier:
    sides = {"you": "own", "@you": "@own", "(all defending players)": "defending"}
    if player.reference in sides:
        return Qualifier(adjective=sides[player.reference])
    if not player.is_target and not player.reference:
        assert isinstance(player.group, Group)
        return Qualifier(adjective=" ".join(player.group.adjectives))
    return Qualifier(f"controlled by {player.ref}")


@rule("qualifier", "{owner} control|controls")
def _controlled(_context: Context, player: Thing) -> Qualifier:
    qualifier = belonging_to(player)
    require(qualifier != Qualifier(), _("it is unclear whose they are"))
    return qualifier


@rule("qualifier", "in|from {whose_zone}")
def _in_zone(_: Context, zone: Qualifier) -> Qualifier:
    return zone


templates("zone", {"graveyard|graveyards": "graveyard", "hand|hands": "hand", "library": "deck"})
rule("whose_zone", "{whose} {zone}")(lambda _, who, zone: replace(belonging_to(who), zone=zone))
constant("whose_zone", "a|all graveyard|graveyards", Qualifier(zone="graveyard"))
constant("whose_zone", "graveyards", Qualifier(zone="graveyard"))
constant("qualifier", "you don't control", Qualifier(adjective="non-own"))
constant("qualifier", "you own", Qualifier("owned by you"))
constant("qualifier", "on the battlefield", Qualifier())
constant("qualifier", "that entered this turn", Qualifier("that entered this turn"))
rule("qualifier", "named {NAME}")(lambda _, name: Qualifier(f'named "{name}"'))
constant("qualifier", "named ~", Qualifier('named "~"'))
constant("qualifier", "not named ~", Qualifier('not (named "~")'))
rule("qualifier", "other than {reference}")(lambda _, thing: Qualifier(f"except {thing.ref}"))
rule("qualifier", "[from] among {reference}")(lambda _, cards: Qualifier(f"among {cards.ref}"))


@rule("qualifier", "of {chosen}", "that are {chosen}", "that are of {chosen}")
def _of_chosen(_: Context, adjective: str) -> Qualifier:
    return Qualifier(adjective=adjective)


@rule("qualifier", "that aren't|isn't of {chosen}")
def _not_of_chosen(_: Context, adjective: str) -> Qualifier:
    return Qualifier(adjective=f"non-{adjective}")


@rule("chosen", "the chosen type", "that type")
def _chosen_type(context: Context) -> str:
    context.needs.add("a chosen type")
    return "chosen-type"


@rule("chosen", "the chosen color", "that color")
def _chosen_color(context: Context) -> str:
    context.needs.add("a chosen color")
    return "chosen-color"


@rule("qualifier", "that's [a|an] {kind}", "that are {kind}")
def _that_is(_: Context, kind: Group) -> Qualifier:
    return Qualifier(adjective=as_adjective(kind))


@rule("qualifier", "that isn't a|an {kind}", "that aren't {kind}")
def _that_is_not(_: Context, kind: Group) -> Qualifier:
    return Qualifier(adjective=f"non-{as_adjective(kind)}")


def as_adjective(kind: Group) -> str:
    require(
        kind.noun == "permanent" and {len(words) for words in kind.kinds} == {1}, _("a long kind")
    )
    words = [word for (word,) in kind.kinds]
    return words[0] if len(words) == 1 else f"({' or '.join(words)})"


@rule("qualifier", "that shares|share a {shared} with {reference}")
@rule("qualifier", "that shares|share at least one {shared} with {reference}")
def _sharing(context: Context, quality: str, thing: Thing) -> Qualifier:
    was_a_spell = thing.verb and "spell" in thing.nouns
    require(not was_a_spell, _("a later effect needs these facts"))  # it may have been face down
    context.set_aside(thing)
    return Qualifier(f"sharing a {quality} with {thing.ref}")


@rule("qualifier", "with the same name as {reference}")
def _namesake(_: Context, thing: Thing) -> Qualifier:
    return Qualifier(f"sharing a name with {thing.ref}")


templates("shared", {"creature type": "creature type", "color": "color"})
templates("shared", {"card type": "card type"})


@rule("qualifier", "[that was] dealt damage by {reference} this turn")
def _wounded(context: Context, dealer: Thing) -> Qualifier:
    context.things = [thing for thing in context.things if thing.reference != "this"]
    return Qualifier(f"dealt damage from {dealer.ref} this turn")


@rule("qualifier", "{moved} this way", "that was|were {moved} this way")
def this_way(context: Context, verb: str) -> Qualifier:
    """What is indestructible is not destroyed, and what is exiled instead reaches no graveyard."""
    moved = context.moved(verb)
    where = {"destroyed": "not (in battlefield)", _BURIED: "not (not (in graveyard))"}.get(verb)
    cards = f"(all cards {where} among {moved.ref})" if where else moved.ref
    has_left = moved.verb in ("destroyed", "exiled", "sacrificed", "returned")
    return Qualifier(f"among {cards}", has_left=has_left)


for _verb in ("destroyed", "exiled", "sacrificed", "discarded", "milled", "revealed", "returned"):
    constant("moved", _verb, _verb)
constant("moved", "chosen", "chosen")
_BURIED = "destroyed or milled"
for _form in ("put into a|your|their graveyard", "put into graveyards", "that died"):
    constant("moved", _form, _BURIED)


@rule("qualifier", "with {plain_keyword}")
def _with_keyword(_: Context, keyword: str) -> Qualifier:
    return Qualifier(f"with {keyword}", of_creatures=True)


@rule("qualifier", "without {plain_keyword}")
def _without_keyword(_: Context, keyword: str) -> Qualifier:
    return Qualifier(f"without {keyword}", of_creatures=True)


@rule("qualifier", "with a|an {counter} counter on it|them", "with {counter} counters on it|them")
def _with_counter(_: Context, counter: str) -> Qualifier:
    return Qualifier(f"with a {counter} counter")


constant("qualifier", "with [a] counter|counters on it|them", Qualifier("with a counter"))
constant("qualifier", "with no counters on it|them", Qualifier("without a counter"))


@rule("qualifier", "with no {counter} counters on it|them")
def _without_counter(_: Context, counter: str) -> Qualifier:
    return Qualifier(f"without a {counter} counter")


@fallback("qualifier", "with {stat} {bound}")
def _with_stat(_: Context, stat: str, bound: str) -> Qualifier:
    is_open = bound.endswith(")")
    return Qualifier(f"with {stat} {bound}", of_creatures=stat != "mana value", is_open=is_open)


templates("stat", {"power": "power", "toughness": "toughness", "mana value": "mana value"})
templates(
    "bound",
    {
        "{numeral}": "= {0}",
        "{numeral} or less|fewer": "<= {0}",
        "{numeral} or greater|more": ">= {0}",
        "equal to {amount}": "= {0}",
        "less than {amount}": "< {0}",
        "greater than {amount}": "> {0}",
        "less than or equal to {amount}": "<= {0}",
        "greater than or equal to {amount}": ">= {0}",
    },
)
templates(
    "counter",
    {
        "+ {NUMBER} / + {NUMBER}": "+{0}/+{1}",
        "- {NUMBER} / - {NUMBER}": "-{0}/-{1}",
        "{COUNTER}": '"{0}"',
    },
)


@rule("others", "other|another {group}")
def _others(context: Context, group: Group) -> Group:
    return other(context, group)


same("others", "{group}")


def other(context: Context, group: Group) -> Group:
    """Narrows a group to exclude the card itself, or the one thing of its kind spoken of."""
    kinds = group.nouns & {*PERMANENT_TYPES, *TYPE_OF_SUBTYPE} or group.nouns
    rivals = [t for t in context.things if t.nouns & kinds and "self" not in t.nouns and not t.verb]
    if rivals == [context.dealer] and rivals[0].quantifier == "each":
        return group.narrowed(f"except {context.one_by_one(rivals[0]).ref}")
    if not rivals or (group.plural and all("bare" in t.nouns for t in rivals)):
        context.excludes_itself |= group.noun == "permanent"
        return group.described("other")
    is_plain = all(
        t.is_target or t.reference == "host" or t.index in context.recalled for t in rivals
    )
    require(
        is_plain and not any("self" in t.nouns for t in context.things), _("'other' is unclear")
    )
    exceptions = [f"except {rival.ref}" for rival in rivals]
    return replace(group, qualifiers=(*group.qualifiers, *exceptions))


@rule("qualifier", "attached to {reference}")
def _attached(_: Context, host: Thing) -> Qualifier:
    return Qualifier(f"attached to {host.ref}")


constant("qualifier", "that entered the battlefield this turn", Qualifier("that entered this turn"))
constant("whose_zone", "your hand or [your] graveyard", Qualifier("", "own", "hand or graveyard"))
templates("extreme", {"greatest|highest": "highest", "least|lowest": "lowest"})


@rule("group", "{kind} with the {extreme} {stat} among {group}")
def _extreme(_context: Context, kind: Group, extreme: str, stat: str, among: Group) -> Group:
    require((kind.kinds, kind.noun) == (among.kinds, among.noun), _("it compares two groups"))
    best = among.narrowed(f"with the {extreme} {stat}")
    if not (among.is_card or among.adjectives or among.qualifiers):
        best = among.narrowed(f"among (all {best})")  # "you control" must not narrow the rivals
    return replace(best, plural=kind.plural, is_closed=True)


templates("comparative", {"lesser": "<", "greater": ">"})
templates("comparative", {"equal or lesser": "<=", "equal or greater": ">="})


@rule("qualifier", "with {comparative} {stat}")
def _compared(context: Context, sign: str, stat: str) -> Qualifier:
    misread_if(context.next_word == "than")
    rival = context.recall(context.objects(False), "lesser")
    is_a_restriction = context.next_word == "this" and rival.reference != "this"
    require(not is_a_restriction, _("it is unclear which one is meant"))
    return Qualifier(f"with {stat} {sign} ({stat} of {rival.ref})")


@rule("qualifier", "exiled with {reference}")
def _exiled_with(context: Context, thing: Thing) -> Qualifier:
    require(thing.reference == "this", _("another card exiled it"))
    context.needs.add("an exiled card")
    return Qualifier("among the remembered cards")


@rule("qualifier", "[from] among the [milled] cards milled this way", "from among the milled cards")
def _among_milled(context: Context) -> Qualifier:
    return this_way(context, "milled")
