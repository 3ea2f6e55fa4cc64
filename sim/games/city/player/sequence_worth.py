"""This module values a sequence of effects whose later steps refer to the cards of earlier ones."""

from __future__ import annotations

from mypy_extensions import i64

from sim.engine.cards import Card
from sim.engine.nodes import Effect
from sim.engine.scopes import IT, Scope
from sim.engine.terms import BATTLEFIELD
from sim.engine.words.control import Choose, May, steps_of
from sim.engine.words.effects import Put
from sim.engine.words.life import ChangeLife
from sim.engine.words.selections import All, OnCards, Some, suitable
from sim.games.city.player.prices import Prices
from sim.magic.rules.targets import Target, worth_of_targeting
from sim.magic.words.copies import CreateCopies
from sim.magic.words.naming import NameOutcome


def worth_of_steps(judge: Prices, steps: list[Effect], scope: Scope) -> i64:
    departed = judge.departed
    total: i64 = 0
    for at, step in enumerate(steps):
        total += step.worth(judge, scope)
        if at + 1 < len(steps):
            scope = _after(judge, step, scope)
    judge.departed = departed
    return total


def _after(judge: Prices, step: Effect, scope: Scope) -> Scope:
    name = step.name if isinstance(step, NameOutcome) else IT
    last = _last_of(step)
    if not isinstance(last, OnCards) or isinstance(last, (ChangeLife, Choose, CreateCopies)):
        return scope
    cards = _expected(judge, last, scope)
    if isinstance(last, Put):
        judge.departed = judge.departed + [card for card in cards if card.zone == BATTLEFIELD]
    later = scope.fork()
    later.bind(IT, cards)
    if name != IT:
        later.bind(name, cards)
    return later


def _last_of(step: Effect) -> Effect:
    if isinstance(step, (NameOutcome, May)):
        return _last_of(steps_of(step.effect)[-1])
    return step


def _expected(judge: Prices, effect: OnCards, scope: Scope) -> list[Card]:
    """Returns the cards that the effect would handle, as its player would pick them."""
    game, selection = judge.game, effect.selection
    if isinstance(selection, All):
        return suitable(game, scope, selection.selector, effect)
    if isinstance(selection, Target):
        if scope.lookup(selection.name) is not None:
            return selection.still_legal(game, scope)
        cards, least, most = selection.candidates(game, scope), selection.least, selection.most
    elif isinstance(selection, Some):
        cards = suitable(game, scope, selection.selector, effect)
        least, most = selection.least, selection.most
    else:
        return []
    worths: list[int] = [worth_of_targeting(judge, scope, effect, card) for card in cards]
    picked: list[Card] = []
    while cards and len(picked) < most.value(game, scope):
        best = worths.index(max(worths))
        if worths.pop(best) <= 0 and len(picked) >= least.value(game, scope):
            break
        picked.append(cards.pop(best))
    return picked
