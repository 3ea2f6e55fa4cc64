"""This module counts each turn's spells, by which day and night change (CR 731)."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from sim.engine.cards import Card
from sim.engine.terms import KEYWORDS
from sim.magic.rules.mechanics import code_of, note_deed
from sim.magic.rules.turning import reverse_of, turn_over
from sim.magic.terms import DAY, DAYBOUND, NIGHT, NIGHTBOUND
from sim.messages import _

if TYPE_CHECKING:
    from sim.magic.rules.state import Magic


def close_spell_count(game: Magic) -> None:
    """Makes this turn's count of spells the last turn's."""
    game.spells_last_turn = game.most_spells_last_turn = game.most_own_spells_last_turn = 0
    for seat in range(game.seats):
        count, game.spells_cast[seat] = game.spells_cast[seat], 0
        game.spells_last_turn += count
        game.most_spells_last_turn = max(game.most_spells_last_turn, count)
        if game.is_active(seat):
            game.most_own_spells_last_turn = max(game.most_own_spells_last_turn, count)


def pass_the_time(game: Magic) -> None:
    """A turn with no spell brings the night, and one with two from a player brings the day."""
    if game.most_own_spells_last_turn != 1:
        set_daytime(game, i64(DAY) if game.most_own_spells_last_turn else i64(NIGHT))


def set_daytime(game: Magic, daytime: i64) -> None:
    if game.daytime == daytime:
        return
    was, game.daytime = game.daytime, daytime
    if game.narrating:
        game.say(_("it becomes day") if daytime == DAY else _("it becomes night"))
    for seat in range(game.seats):
        for card in game.field(seat):
            if game.has_keyword(card, i64(NIGHTBOUND) if daytime == DAY else i64(DAYBOUND)):
                turn_over(game, card)
    if was:
        note_deed(game, game.cards[game.active], _CHANGE_OF_DAYTIME)


_CHANGE_OF_DAYTIME: Final = code_of("change of daytime")


def enter_by_daytime(game: Magic, card: Card) -> None:
    """A daybound permanent brings the day if there is none, and enters transformed at night."""
    keywords = card.definition.stats[KEYWORDS]
    if game.daytime == 0 and keywords & (DAYBOUND | NIGHTBOUND):
        set_daytime(game, i64(DAY) if keywords & DAYBOUND else i64(NIGHT))
    elif game.daytime == NIGHT and keywords & DAYBOUND:
        game.become(card, reverse_of(card) or card.definition)
