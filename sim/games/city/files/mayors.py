"""This module infers what Magic's lists leave unsaid: the commander, and the sideboard's start."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from itertools import groupby, pairwise

from sim.engine.spec import CardSpec
from sim.formats.decklist import DeckList, Entry, total_of
from sim.formats.names import fold
from sim.messages import _

_MOST_COMMANDERS = 2
_FULL_DECKS = (60, 80, 100)
_MOST_IN_SIDEBOARD = 15
_SORTED_SHARE = 0.9
"""Sites differ on where punctuation sorts, so a sorted list has a few names out of order."""


@dataclass(frozen=True)
class Leaders:
    """This record says how a list's mayor is found, in a game that has one."""

    can_lead: Callable[[CardSpec], bool]
    """A test of a card that a list sets apart, which may be a partner or a Background."""
    can_lead_alone: Callable[[CardSpec], bool]
    preferred: Collection[str] = ()


def read_layout(listed: DeckList, cards: Mapping[str, CardSpec], leaders: Leaders) -> None:
    """Finds a mayor and a sideboard that no heading names. Each entry's name is a card's id."""
    if listed.section("leader"):
        return
    first = _legend_on_top(listed, cards, leaders)
    if first and first.printing.set_code and _stands_before_sorted(listed.section("main")):
        first.section = "leader"
    elif apart := _legends_apart(listed, lambda entry: leaders.can_lead(cards[entry.name])):
        for entry in apart:
            entry.section = "leader"
    else:
        _find_sideboard(listed)
        if first and not _is_first_by_chance(listed.section("main"), cards, leaders):
            first.section = "leader"
            remark = _(
                "the list names no mayor, so it is the first card, {name!r}. "
                "A Mayor heading or --mayor picks another.",
                name=first.name,
            )
            listed.warn(first, remark)


def _legend_on_top(
    listed: DeckList, cards: Mapping[str, CardSpec], leaders: Leaders
) -> Entry | None:
    main = listed.section("main")
    if len(main) < 2 or any(entry.name in leaders.preferred for entry in listed.entries):
        return None
    first = main[0]
    is_single = total_of(entry for entry in main if entry.name == first.name) == 1
    fits = is_single and not first.has_heading and leaders.can_lead_alone(cards[first.name])
    return first if fits else None


def _is_sorted(entries: list[Entry]) -> bool:
    steps = [fold(one.name) <= fold(other.name) for one, other in pairwise(entries)]
    return len(steps) > 1 and sum(steps) >= _SORTED_SHARE * len(steps)


def _stands_before_sorted(main: list[Entry]) -> bool:
    """Moxfield writes the commanders, and then the other cards by name."""
    below = main[1 : _MOST_COMMANDERS + 1]
    is_out_of_order = any(fold(entry.name) < fold(main[0].name) for entry in below)
    return is_out_of_order and any(_is_sorted(main[start:]) for start in (1, _MOST_COMMANDERS))


def _is_first_by_chance(main: list[Entry], cards: Mapping[str, CardSpec], leaders: Leaders) -> bool:
    """TappedOut sorts the commander in with the rest, so any legend of the list may be it."""
    has_rival = any(leaders.can_lead_alone(cards[entry.name]) for entry in main[1:])
    by_name = len(main) > _MOST_IN_SIDEBOARD and _is_sorted(main)
    return has_rival and by_name and not (main[0].printing.set_code or _stands_before_sorted(main))


def _blocks(listed: DeckList) -> list[list[Entry]]:
    return [list(block) for _number, block in groupby(listed.entries, lambda entry: entry.block)]


def _legends_apart(listed: DeckList, can_lead: Callable[[Entry], bool]) -> list[Entry]:
    blocks = _blocks(listed)
    double_spaced = len(blocks) > max(4, len(listed.entries) // 4)
    ends = [blocks[-1], blocks[0]] if len(blocks) > 1 and not double_spaced else []
    for apart in [listed.section("side"), *ends]:
        few = 0 < total_of(apart) == len(apart) <= _MOST_COMMANDERS
        if few and len(apart) < len(listed.entries) and all(map(can_lead, apart)):
            return apart
    return []


def _find_sideboard(listed: DeckList) -> None:
    if listed.section("side"):
        return
    blocks, total, above = _blocks(listed), total_of(listed.entries), 0
    for index, block in enumerate(blocks[:-1]):
        above += total_of(block)
        is_full = above in _FULL_DECKS or (len(blocks) == 2 and above > _FULL_DECKS[0])
        if is_full and total - above <= _MOST_IN_SIDEBOARD and total not in _FULL_DECKS:
            below = [entry for block in blocks[index + 1 :] for entry in block]
            for entry in below:
                entry.section = "side"
            remark = _(
                "the {count} cards below the blank line were read as the sideboard.",
                count=total_of(below),
            )
            listed.warn(below[0], remark)
            return


def keep_one_leader(listed: DeckList, leaders: Leaders) -> None:
    named = listed.section("leader")
    if not named:
        return
    for entry in named:
        entry.section = "main"
    chosen = next((e for e in named[:_MOST_COMMANDERS] if e.name in leaders.preferred), named[0])
    chosen.count -= 1
    listed.entries.append(Entry(1, chosen.name, chosen.line, "leader"))
    if total_of(named) and chosen.name not in leaders.preferred:
        remark = _(
            "a deck has one mayor, so it is {name!r}, and the rest under that heading "
            "are in the deck. --mayor picks another.",
            name=chosen.name,
        )
        listed.warn(chosen, remark)
