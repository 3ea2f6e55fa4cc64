"""This module turns a written list into a deck: it looks names up, and sets aside the unplayed."""

from collections.abc import Collection
from dataclasses import replace

from sim.engine.errors import InputError
from sim.engine.spec import Deck
from sim.formats.decklist import (
    MAX_DECK_CARDS,
    DeckList,
    Entry,
    Section,
    some_of,
    total_of,
)
from sim.formats.misreadings import is_misspelt, other_cause
from sim.formats.pool import CardPool, UnknownCardError
from sim.formats.text import MAX_PROBLEMS_SHOWN, located, quoted, refuse
from sim.messages import _, joined


def assemble(
    name: str,
    listed: DeckList,
    pool: CardPool,
    leaders: Collection[str] = (),
    *,
    is_enemy: bool = False,
) -> Deck:
    """The deck's leader is one of `leaders` if it can be. An enemy plays its tokens."""
    _set_aside(listed, pool, plays_tokens=is_enemy)
    _look_up(listed, pool)
    if pool.has_leaders and not is_enemy:
        pool.find_leader(listed, leaders)
    elif named := listed.section("leader"):
        for entry in named:
            entry.section = "main"
        listed.warn(named[0], _("this list has no use for a mayor, so that card is in the deck."))
    if not _copies(listed, "main"):
        cause = _("there are no cards in the deck. Write COUNT NAME on each line.")
        raise InputError(joined([located(listed.source, cause), *listed.warnings], "\n"))
    pool.warnings += listed.warnings
    return Deck(
        name=name,
        cards=_copies(listed, "main"),
        side=_copies(listed, "side"),
        leader=next(iter(_copies(listed, "leader")), None),
    )


def _copies(listed: DeckList, section: Section) -> tuple[str, ...]:
    return tuple(entry.name for entry in listed.section(section) for _copy in range(entry.count))


def _set_aside(listed: DeckList, pool: CardPool, plays_tokens: bool) -> None:
    kept: list[Entry] = []
    aside: list[Entry] = []
    for entry in listed.entries:
        if entry.among_tokens and pool.is_token(entry):
            entry.section = "main" if plays_tokens else "outside"
        spare_token = entry.section == "side" and entry.printing.token
        left_out = entry.section == "outside" or spare_token or entry.count == 0
        (aside if left_out else kept).append(entry)
    listed.entries = kept
    if aside:
        names = some_of([entry.name for entry in aside])
        listed.warn(aside[0], _("listed, but not as part of the deck: {names}.", names=names))
    if total_of(kept) > MAX_DECK_CARDS:
        most = max(kept, key=lambda entry: entry.count)
        cause = _(
            "with these {count:,} the list has {total:,} cards, and the limit is {limit:,}. "
            "Lower the count.",
            count=most.count,
            total=total_of(kept),
            limit=MAX_DECK_CARDS,
        )
        listed.reject(most, cause)


def _look_up(listed: DeckList, pool: CardPool) -> None:
    """Leaves a card's id in each entry's name, or refuses with every bad line."""
    found: list[Entry] = []
    advice = ""
    usual_set = pool.usual_set(listed)
    for entry in listed.entries:
        text, may_be_title = quoted(entry.name), entry.may_be_title and not found
        if len(listed.problems) >= MAX_PROBLEMS_SHOWN and not pool.is_card(entry.name):
            listed.reject(entry, _("unknown card {text}.", text=text))
            continue
        printing = replace(entry.printing, set_code=entry.printing.set_code or usual_set)
        try:
            card = pool.find(entry.name, printing, entry.count)
        except UnknownCardError as error:
            if cause := other_cause(entry.name, pool.is_card):
                listed.reject(entry, cause)
            elif may_be_title and entry.section == "main" and not is_misspelt(entry.name, pool):
                listed.warn(entry, _("{text} is no card, and was taken for a title.", text=text))
            else:
                listed.reject(entry, error)
                advice = pool.advice
        except InputError as error:
            listed.reject(entry, error)
        else:
            if may_be_title and entry.section == "main":
                remark = _(
                    "{text} has no count, and was read as one card. "
                    "If it is a title, put # before it.",
                    text=text,
                )
                listed.warn(entry, remark)
            found.append(replace(entry, name=card.id))
    try:
        refuse([problem for _line, problem in sorted(listed.problems)])
    except InputError as error:
        raise InputError(joined([error, advice] if advice else [error], "\n")) from None
    listed.entries = found
