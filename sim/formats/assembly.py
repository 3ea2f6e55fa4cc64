"""From a list as it was written to a deck: names looked up, and the mayor and sideboard found."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from itertools import groupby

from sim.engine.errors import InputError
from sim.engine.spec import CardSpec, Deck
from sim.formats.decklist import MAX_DECK_CARDS, DeckList, Entry, Section
from sim.formats.pool import CardPool, UnknownCardError
from sim.formats.text import MAX_PROBLEMS_SHOWN, quoted, refuse

_MOST_COMMANDERS = 2
_FULL_DECKS = (60, 80, 100)
_MOST_IN_SIDEBOARD = 15
_MISSPELLING_SCORE = 85


@dataclass(frozen=True)
class Leaders:
    """How a list's mayor is found, in a game that has one."""

    can_lead: Callable[[CardSpec], bool]
    preferred: Collection[str] = ()


def assemble(
    name: str, listed: DeckList, pool: CardPool, leaders: Leaders | None, advice: str = ""
) -> Deck:
    """`advice` is added to the error where a card is unknown."""
    _set_aside(listed)
    _look_up(listed, pool, advice)
    if leaders:
        _read_blank_lines(listed, lambda entry: leaders.can_lead(pool.cards[entry.name]))
    _keep_one_leader(listed, leaders)
    if not _copies(listed, "main"):
        raise InputError(
            f"{listed.source}: there are no cards in the deck. Write COUNT NAME on each line."
        )
    pool.warnings += listed.warnings
    return Deck(
        name=name,
        cards=_copies(listed, "main"),
        side=_copies(listed, "side"),
        leader=next(iter(_copies(listed, "leader")), None),
    )


def _in(listed: DeckList, section: Section) -> list[Entry]:
    return [entry for entry in listed.entries if entry.section == section]


def _copies(listed: DeckList, section: Section) -> tuple[str, ...]:
    return tuple(entry.name for entry in _in(listed, section) for _ in range(entry.count))


def _total(entries: list[Entry]) -> int:
    return sum(entry.count for entry in entries)


def _set_aside(listed: DeckList) -> None:
    kept: list[Entry] = []
    aside: list[Entry] = []
    for entry in listed.entries:
        spare_token = entry.section == "side" and entry.printing.token
        left_out = entry.section == "outside" or spare_token or entry.count == 0
        (aside if left_out else kept).append(entry)
    listed.entries = kept
    if aside:
        names = ", ".join(quoted(entry.name) for entry in aside[:5])
        more = f" and {len(aside) - 5} more" if len(aside) > 5 else ""
        listed.warn(aside[0].line, f"listed, but not as part of the deck: {names}{more}.")
    if _total(kept) > MAX_DECK_CARDS:
        most = max(kept, key=lambda entry: entry.count)
        listed.reject(
            most.line,
            f"with these {most.count:,} the list has {_total(kept):,} cards, "
            f"and the limit is {MAX_DECK_CARDS:,}.",
        )


def _look_up(listed: DeckList, pool: CardPool, advice: str) -> None:
    """Leaves a card's id in each entry's name, or refuses with every bad line."""
    found: list[Entry] = []
    unknown = False
    challenge_set = _challenge_set(listed, pool)
    for entry in listed.entries:
        if len(listed.problems) >= MAX_PROBLEMS_SHOWN and not pool.is_card(entry.name):
            listed.reject(entry.line, f"unknown card {quoted(entry.name)}.")
            continue
        printing = replace(entry.printing, set_code=entry.printing.set_code or challenge_set)
        try:
            card = pool.find(entry.name, printing, entry.count)
        except UnknownCardError as error:
            if entry.may_be_title and not found and not _is_misspelt(entry.name, pool, error):
                listed.warn(
                    entry.line, f"{quoted(entry.name)} is no card, and was taken for a title."
                )
            else:
                listed.reject(entry.line, str(error))
                unknown = True
        except InputError as error:
            listed.reject(entry.line, str(error))
        else:
            if entry.may_be_title and not found and entry.section == "main":
                listed.warn(
                    entry.line,
                    f"{quoted(entry.name)} has no count, and was read as one card. "
                    "If it is a title, put # before it.",
                )
            found.append(replace(entry, name=card.id))
    try:
        refuse([problem for _, problem in sorted(listed.problems)])
    except InputError as error:
        raise InputError(f"{error}\n{advice}" if unknown and advice else str(error)) from None
    listed.entries = found


def _is_misspelt(text: str, pool: CardPool, error: InputError) -> bool:
    return "is a date" in str(error) or bool(pool.near(text, _MISSPELLING_SCORE))


def _challenge_set(listed: DeckList, pool: CardPool) -> str:
    """In a challenge deck's list, a name that a real card shares means the challenge card."""
    for entry in listed.entries[:10]:
        match pool.rows(entry.name):
            case [row] if row.kind == "challenge" and row.sets:
                return row.sets[0]
    return ""


def _read_blank_lines(listed: DeckList, can_lead: Callable[[Entry], bool]) -> None:
    """Where Magic's lists have no headings, a commander or a sideboard is simply set apart."""
    blocks = [list(block) for _, block in groupby(listed.entries, lambda entry: entry.block)]
    side = _in(listed, "side")
    if not _in(listed, "leader"):
        double_spaced = len(blocks) > max(4, len(listed.entries) // 4)
        ends = [blocks[-1], blocks[0]] if len(blocks) > 1 and not double_spaced else []
        for apart in [side, *ends]:
            few = 0 < _total(apart) == len(apart) <= _MOST_COMMANDERS
            if few and len(apart) < len(listed.entries) and all(map(can_lead, apart)):
                for entry in apart:
                    entry.section = "leader"
                return
    if side or _in(listed, "leader"):
        return
    total, above = _total(listed.entries), 0
    for index, block in enumerate(blocks[:-1]):
        above += _total(block)
        is_full = above in _FULL_DECKS or (len(blocks) == 2 and above > _FULL_DECKS[0])
        if is_full and total - above <= _MOST_IN_SIDEBOARD and total not in _FULL_DECKS:
            below = [entry for block in blocks[index + 1 :] for entry in block]
            for entry in below:
                entry.section = "side"
            listed.warn(
                below[0].line,
                f"the {_total(below)} cards below the blank line were read as the sideboard.",
            )
            return


def _keep_one_leader(listed: DeckList, leaders: Leaders | None) -> None:
    named = _in(listed, "leader")
    if not named:
        return
    for entry in named:
        entry.section = "main"
    if leaders is None:
        listed.warn(named[0].line, "this list has no use for a mayor, so that card is in the deck.")
        return
    chosen = next((e for e in named[:_MOST_COMMANDERS] if e.name in leaders.preferred), named[0])
    chosen.count -= 1
    listed.entries.append(Entry(1, chosen.name, chosen.line, "leader"))
    if _total(named) and chosen.name not in leaders.preferred:
        listed.warn(
            chosen.line,
            f"a deck has one mayor, so it is {chosen.name!r}, and the rest under that heading "
            "are in the deck. --mayor picks another.",
        )
