"""These functions check a player's deck, and an enemy's list, against the deck-building rules."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping

from sim.engine.cards import Definition
from sim.engine.construction import Building, Profile
from sim.engine.spec import Deck
from sim.games.city.spec import CityOptions
from sim.magic.rules.cards import ManaAbility
from sim.magic.rules.costs import ManaCost
from sim.magic.spec import MagicCardSpec
from sim.magic.terms import ANY_COLOR, MANA_LETTERS
from sim.magic.words.library import Search
from sim.messages import Message, _, joined

DECK_SIZE = 60
MIN_CREATURES = 20

_Cards = Mapping[str, MagicCardSpec]


def check_deck(deck: Deck, cards: _Cards, options: CityOptions) -> list[Message]:
    listed = [cards[id] for id in (*deck.cards, *filter(None, [deck.leader]))]
    distinct = list(dict.fromkeys(listed))
    problems = [*_check_counts(listed), *_check_cards(distinct, options)]
    if deck.leader is None:
        problems.append(
            _(
                "it names no mayor (C3): put a legendary creature under a 'Mayor' heading,"
                " or give --mayor"
            )
        )
    else:
        problems += _check_against_mayor(cards[deck.leader], distinct)
    return problems


def _check_counts(listed: list[MagicCardSpec]) -> Iterator[Message]:
    size = len(listed)
    if size != DECK_SIZE:
        fix = (
            _("remove {count}", count=size - DECK_SIZE)
            if size > DECK_SIZE
            else _("add {count}", count=DECK_SIZE - size)
        )
        yield _(
            "it has {size} cards with its mayor, and needs exactly {needed} (C3): {fix}",
            size=size,
            needed=DECK_SIZE,
            fix=fix,
        )
    creatures = sum("creature" in card.types for card in listed)
    if creatures < MIN_CREATURES:
        yield _(
            "it has {creatures} creatures, and needs {needed} (C4): add {missing}",
            creatures=creatures,
            needed=MIN_CREATURES,
            missing=MIN_CREATURES - creatures,
        )
    limited = [card for card in listed if not (card.any_copies or "basic" in card.supertypes)]
    for name, copies in Counter(card.name for card in limited).items():
        limit = max(card.copy_limit for card in limited if card.name == name)
        if copies > limit:
            yield _(
                "it has {copies} copies of {name}, and the limit is {limit} (C4): remove {excess}",
                copies=copies,
                name=name,
                limit=limit,
                excess=copies - limit,
            )


def _check_cards(cards: list[MagicCardSpec], options: CityOptions) -> Iterator[Message]:
    banned = {name.casefold() for name in options.banned}
    for card in cards:
        if card.extra_turns:
            yield _(
                "{name} gives extra turns, and such cards are banned (C4): remove it",
                name=card.name,
            )
        elif any(name.casefold() in banned for name in (card.name, *card.aliases)):
            yield _("{name} is on the house list, rules.banned (C4): remove it", name=card.name)
        if card.is_token:
            yield _("{name} is a token, not a card: remove it", name=card.name)
        elif "boss" in card.types:
            yield _("{name} is a boss, not a card: remove it", name=card.name)


def _check_against_mayor(mayor: MagicCardSpec, cards: list[MagicCardSpec]) -> Iterator[Message]:
    if "legendary" not in mayor.supertypes or "creature" not in mayor.types:
        yield _(
            "its mayor, {name}, is not a legendary creature (C3): choose another", name=mayor.name
        )
    elif _is_changeling(mayor):
        yield _("its mayor, {name}, has changeling (C3): choose another", name=mayor.name)
    for card in cards:
        shares_a_type = set(card.subtypes) & set(mayor.subtypes) or _is_changeling(card)
        if "creature" in card.types and not shares_a_type and card is not mayor:
            replace_it = _(
                "replace it with a creature of the type {types}",
                types=joined(mayor.subtypes, _(" or ")),
            )
            yield _(
                "{name} shares no creature type with the mayor, {mayor} (C4): {fix}",
                name=card.name,
                mayor=mayor.name,
                fix=replace_it if mayor.subtypes else _("choose a mayor that has one"),
            )
        if outside := [color for color in card.color_identity if color not in mayor.color_identity]:
            yield _(
                "{name} has {outside} in its colour identity, and the mayor's is"
                " {identity} (C4): remove it",
                name=card.name,
                outside=_symbols(outside),
                identity=_symbols(list(mayor.color_identity)) or _("colourless"),
            )


def _is_changeling(card: MagicCardSpec) -> bool:
    lines = (line.lower().partition("(")[0] for line in card.abilities + card.unmodelled)
    return any("changeling" in map(str.strip, re.split(r",| and ", line)) for line in lines)


def _symbols(colors: list[str]) -> str:
    return "".join(f"{{{color}}}" for color in colors)


def check_enemy(deck: Deck, cards: _Cards, options: CityOptions) -> list[Message]:
    problems: list[Message] = [
        _("{name} is a boss, not a card of the list: move it under [boss]", name=cards[id].name)
        for id in dict.fromkeys(deck.cards)
        if "boss" in cards[id].types
    ]
    if deck.leader is None or "boss" not in cards[deck.leader].types:
        problems.append(_("its boss must have type = 'Boss' (C17): leave the type out of [boss]"))
    return problems


def _profile(
    card: MagicCardSpec, _options: CityOptions, define: Callable[[MagicCardSpec], Definition]
) -> Profile:
    kinds = [kind for kind in ("creature", "land", "instant", "sorcery") if kind in card.types]
    return Profile(
        kind=kinds[0] if kinds else "permanent",
        copies=None if card.any_copies or "basic" in card.supertypes else card.copy_limit,
        cost=int(ManaCost(card.cost).mana_value),
        needs=frozenset(card.colors if card.cost else ""),
        gives=_colors_given(define(card)) if "land" in card.types else None,
        is_unique="legendary" in card.supertypes,
    )


def _colors_given(land: Definition) -> frozenset[str]:
    """A land that fetches another, or whose colour depends on the game, counts for all of them."""
    mask = 0
    for ability in land.abilities:
        if isinstance(ability, ManaAbility):
            for part in (part for way in ability.ways for part in way):
                mask |= part.kinds or ANY_COLOR
        elif any(isinstance(node, Search) for node in ability.walk()):
            mask |= ANY_COLOR
    return frozenset(c for bit, c in enumerate(MANA_LETTERS) if (mask & ANY_COLOR) >> bit & 1)


def _objection(card: MagicCardSpec, mayor: MagicCardSpec, options: CityOptions) -> Message | None:
    return next(iter([*_check_cards([card], options), *_check_against_mayor(mayor, [card])]), None)


BUILDING = Building(
    size=DECK_SIZE - 1,
    mana=range(21, 27),
    profile=_profile,
    objection=_objection,
    quotas=lambda _options: {"creature": MIN_CREATURES - 1},
    has_leader=True,
    games=20_000,
    difficulty="boss.hp",
)
