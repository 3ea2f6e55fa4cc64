"""The deck-building rules for a player, and the few that an enemy's list has."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping

from sim.engine.spec import Deck
from sim.games.city.spec import CityOptions, MagicCardSpec

DECK_SIZE = 60
MIN_CREATURES = 20

_Cards = Mapping[str, MagicCardSpec]


def check_deck(deck: Deck, cards: _Cards, options: CityOptions) -> list[str]:
    listed = [cards[id] for id in (*deck.cards, *filter(None, [deck.leader]))]
    distinct = list(dict.fromkeys(listed))
    problems = [*_check_counts(listed), *_check_cards(distinct, options)]
    if deck.leader is None:
        problems.append(
            "it names no mayor (C3): put a legendary creature under a 'Mayor' heading,"
            " or give --mayor"
        )
    else:
        problems += _check_against_mayor(cards[deck.leader], distinct)
    return problems


def _check_counts(listed: list[MagicCardSpec]) -> Iterator[str]:
    if len(listed) != DECK_SIZE:
        verb = "add" if len(listed) < DECK_SIZE else "remove"
        yield (
            f"it has {len(listed)} cards with its mayor, and needs exactly {DECK_SIZE} (C3):"
            f" {verb} {abs(len(listed) - DECK_SIZE)}"
        )
    creatures = sum("creature" in card.types for card in listed)
    if creatures < MIN_CREATURES:
        yield (
            f"it has {creatures} creatures, and needs {MIN_CREATURES} (C4):"
            f" add {MIN_CREATURES - creatures}"
        )
    limited = [card for card in listed if not (card.any_copies or "basic" in card.supertypes)]
    for name, copies in Counter(card.name for card in limited).items():
        if copies > 1:
            yield f"it has {copies} copies of {name}, and the limit is 1 (C4): remove {copies - 1}"


def _check_cards(cards: list[MagicCardSpec], options: CityOptions) -> Iterator[str]:
    banned = {name.casefold() for name in options.banned}
    for card in cards:
        if card.extra_turns:
            yield f"{card.name} gives extra turns, and such cards are banned (C4): remove it"
        elif any(name.casefold() in banned for name in (card.name, *card.aliases)):
            yield f"{card.name} is on the house list, rules.banned (C4): remove it"
        if card.is_token or "boss" in card.types:
            yield f"{card.name} is a {'token' if card.is_token else 'boss'}, not a card: remove it"


def _check_against_mayor(mayor: MagicCardSpec, cards: list[MagicCardSpec]) -> Iterator[str]:
    if "legendary" not in mayor.supertypes or "creature" not in mayor.types:
        yield f"its mayor, {mayor.name}, is not a legendary creature (C3): choose another"
    elif _is_changeling(mayor):
        yield f"its mayor, {mayor.name}, has changeling (C3): choose another"
    for card in cards:
        shares_a_type = set(card.subtypes) & set(mayor.subtypes) or _is_changeling(card)
        if "creature" in card.types and not shares_a_type and card is not mayor:
            yield (
                f"{card.name} shares no creature type with the mayor, {mayor.name} (C4):"
                f" replace it with a creature of the type {' or '.join(mayor.subtypes) or 'of it'}"
            )
        if outside := [color for color in card.color_identity if color not in mayor.color_identity]:
            yield (
                f"{card.name} has {_symbols(outside)} in its colour identity, and the mayor's is"
                f" {_symbols(list(mayor.color_identity)) or 'colourless'} (C4): remove it"
            )


def _is_changeling(card: MagicCardSpec) -> bool:
    lines = (line.lower().partition("(")[0] for line in card.abilities + card.unmodelled)
    return any("changeling" in map(str.strip, re.split(r",| and ", line)) for line in lines)


def _symbols(colors: list[str]) -> str:
    return "".join(f"{{{color}}}" for color in colors)


def check_enemy(deck: Deck, cards: _Cards, options: CityOptions) -> list[str]:
    problems = [
        f"{cards[id].name} is a boss, not a card of the list: move it under [boss]"
        for id in dict.fromkeys(deck.cards)
        if "boss" in cards[id].types
    ]
    if deck.leader is None or "boss" not in cards[deck.leader].types:
        problems.append("its boss must have type = 'Boss' (C17): leave the type out of [boss]")
    return problems
