"""This module estimates who will win as a turn begins, for a search that stops there.

The weights are rounded from a logistic regression of the winner on these terms, over games of the
heuristic against itself. They are in hundredths of the log-odds.
"""

from __future__ import annotations

from mypy_extensions import i64

from sim.engine.terms import BATTLEFIELD, DECK, HAND, TYPES
from sim.games.ijinden.player.judge import IjindenJudge
from sim.games.ijinden.terms import IJIN, LEVEL_TO_USE


def estimate_lead(judge: IjindenJudge, side: i64) -> i64:
    active = judge.game.active
    lead = _assets(judge, active) - _assets(judge, 1 - active) - 40
    spare = judge.race.spare_blockers(1 - active)
    lead += 350 if spare < 0 else 75 if spare == 0 else 35 if spare == 1 else 0
    spare = judge.race.spare_blockers(active)
    lead -= 50 if spare < 0 else 25 if spare == 0 else 0
    return lead if side == active else -lead


def _assets(judge: IjindenJudge, seat: i64) -> i64:
    game = judge.game
    judge.take_seat(seat)
    level = game.mana_level(seat)
    total = 16 * min(level, 4) + 17 * min(level, 7) - 60 * max(0, 8 - game.zone(seat, DECK).size)
    if game.mana_colors(seat):
        total += 35
    return total + _battlefield(judge, seat) + _hand(judge, seat, level)


def _battlefield(judge: IjindenJudge, seat: i64) -> i64:
    game = judge.game
    total: i64 = 0
    strongest: i64 = 0
    for card in game.zone(seat, BATTLEFIELD).cards:
        if card.face_down:
            total += 36
        elif game.is_ijin(card):
            power = min(game.power(card), 8000)
            strongest = max(strongest, power)
            total += 35 + power // 150 + judge.abilities(card.definition) // 3
        else:
            total += judge.body(card) // 8
    return total + strongest // 100


def _hand(judge: IjindenJudge, seat: i64, level: i64) -> i64:
    worth: i64 = 0
    ijin: i64 = 0
    next_summon: i64 = 0
    for card in judge.game.zone(seat, HAND).cards:
        worth += judge.card_now(card)
        stats = card.printed.stats
        if stats[TYPES] & IJIN:
            ijin += 1
            if stats[LEVEL_TO_USE] <= level + 1:
                next_summon = max(next_summon, judge.token(card.printed))
    return worth // 9 + 26 * min(ijin, 2) + next_summon // 6
