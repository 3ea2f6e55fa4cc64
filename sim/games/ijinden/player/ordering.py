"""These functions bring forward a card that gains by coming before the turn's other plays."""

from __future__ import annotations

from mypy_extensions import i64

from sim.engine.abilities import Ability, Triggered
from sim.engine.cards import Card, Definition
from sim.engine.scopes import Event
from sim.engine.terms import BATTLEFIELD, COLORS, ENTERS, HAND, TYPES
from sim.engine.words.effects import Draw
from sim.games.ijinden.player.judge import IjindenJudge
from sim.games.ijinden.rules.offers import meets_conditions
from sim.games.ijinden.terms import BY_USE, HAIKEI, IJIN, LEVEL, MANA


def gains_before_placing(card: Definition, face_down: bool) -> bool:
    """Tells whether a card answers a placement, or may draw a Maryoku to place instead."""
    if card.events >> ENTERS + MANA & 1:
        for ability in card.indexed_abilities:
            if ability.events() >> ENTERS + MANA & 1:
                return True
    if face_down and card.events >> ENTERS + BATTLEFIELD & 1:
        for ability in card.abilities:
            arrives = isinstance(ability, Triggered) and ability.self_only
            if arrives and ability.events() >> ENTERS + BATTLEFIELD & 1 and _draws(ability):
                return True
    return False


def _draws(ability: Ability) -> bool:
    return any(isinstance(node, Draw) for node in ability.walk())


def unlocks_a_better_summon(judge: IjindenJudge, placed: Card, face_down: bool, ijin: Card) -> bool:
    game = judge.game
    level, colors = judge.mana_level_and_colors(game.decider)
    level += i64(1) if face_down else placed.printed.stats[LEVEL]
    colors |= i64(0) if face_down else placed.printed.stats[COLORS]
    for card in game.zone(game.decider, HAND).cards:
        is_rival = card is not placed and card.printed.stats[TYPES] & IJIN != 0
        if is_rival and meets_conditions(game, card, level, colors):
            gain = judge.card_in(card, BATTLEFIELD, 0) - judge.card_in(ijin, BATTLEFIELD, 0)
            if gain > 0:
                return True
    return False


def answers_to_come(judge: IjindenJudge, card: Card) -> i64:
    """Prices the triggers of a card in hand, if it came before the Haikei that can be used now."""
    worth: i64 = 0
    if card.printed.events >> ENTERS + BATTLEFIELD & 1:
        for ability in card.printed.indexed_abilities:
            if isinstance(ability, Triggered) and ability.events() >> ENTERS + BATTLEFIELD & 1:
                worth += _answers_to_haikei(judge, card, ability)
    return worth


def _answers_to_haikei(judge: IjindenJudge, watcher: Card, ability: Triggered) -> i64:
    game = judge.game
    level, colors = judge.mana_level_and_colors(watcher.owner)
    worth: i64 = 0
    for card in game.zone(watcher.owner, HAND).cards:
        is_haikei = card is not watcher and card.printed.stats[TYPES] & HAIKEI != 0
        if is_haikei and meets_conditions(game, card, level, colors):
            scope = judge.imagine(watcher.scope())
            scope.event = Event(ENTERS + BATTLEFIELD, card.ref, 0, BY_USE, card.ref)
            if ability.trigger.subject.describes(game, scope, card):
                worth += ability.effect.worth(judge, scope)
    return worth
