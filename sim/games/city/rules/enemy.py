"""In its turn the enemy reveals and casts, attacks, and then clears what stood in its way."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.engine.cards import Card
from sim.engine.moves import move
from sim.engine.nodes import Effect
from sim.engine.query import value
from sim.engine.scopes import AbilityInstance, Frame
from sim.engine.state import State
from sim.engine.terms import BATTLEFIELD, HAND, KEYWORDS, NOBODY, TYPES
from sim.games.city.rules.state import City, city
from sim.games.city.terms import CITY, EXTRA_REVEALS
from sim.magic.rules.cards import magic_card
from sim.magic.rules.combat import can_attack
from sim.magic.rules.play_options import FREE, PLAYING_FREE, faces_at_once
from sim.magic.rules.priority import RESPONSES
from sim.magic.rules.state import Magic
from sim.magic.rules.turn import Turn
from sim.magic.terms import (
    ATTACK_TAX,
    DECLARE_ATTACKERS,
    DOES_NOT_UNTAP,
    DRAW_STEP,
    MANA_VALUE,
    REMOVED,
    SECOND_MAIN,
    TOKEN_CARD,
    UPKEEP,
)
from sim.messages import _


@final
class EnemyTurn(Turn):
    def begin_step(self, game: Magic, step: i64) -> None:
        if step == DRAW_STEP:  # it has none: this is the rest of its upkeep
            game.phase = UPKEEP
            game.begin_for(game.active, REVEALING)
            return
        if step == DECLARE_ATTACKERS:
            _note_hindrances(city(game))
            city(game).ledger.blockers = city(game).count_blockers()
        elif step == SECOND_MAIN:
            _remove_a_hindrance(city(game))
        super().begin_step(game, step)


# The field of a `Revealing` frame.
_NEXT_TO_CAST: Final = 0  # a position in `frame.picked`


@final
class Revealing(Effect):
    """This effect casts the revealed cards and then the hand.

    `frame.picked` is the list of their refs.
    """

    def run(self, state: State, frame: Frame) -> None:
        game = city(state)
        if frame.step == 0:
            frame.step = 1
            _reveal(game)
            frame.picked.copy_from(game.to_cast)
        if frame.step == 1 and frame[_NEXT_TO_CAST] == frame.picked.size:
            frame.step = 2
            game.to_cast.clear()
            for held in game.zone(game.enemy, HAND).cards:
                frame.picked.add(held.ref)
        if frame[_NEXT_TO_CAST] == frame.picked.size:
            frame.finish()
            return
        card = game.find(frame.picked.at(frame[_NEXT_TO_CAST]))
        frame[_NEXT_TO_CAST] += 1
        if card is not None:
            game.begin_for(game.enemy, RESPONSES)
            cast_for_free(game, card)


def _reveal(game: City) -> None:
    left = game.schedule[game.turn - 1] + value(game, game.cards[game.enemy], EXTRA_REVEALS)
    while left > 0:
        card = game.exile_top_card()
        if card is None:
            break
        if not (game.reveals_until_nontoken and card.printed.stats[TYPES] & TOKEN_CARD):
            left -= 1
    if game.narrating:
        cards = [game.card(ref) for ref in game.to_cast.to_list()]
        if cards:
            game.say(_("the enemy reveals {cards}", cards=game.list_cards(cards)))
        else:
            game.say(_("the enemy reveals nothing"))


def cast_for_free(game: City, card: Card) -> None:
    game.to_cast.remove(card.ref)
    castable = len(faces_at_once(game, game.enemy, card, FREE)) > 0
    if game.narrating:
        game.pause()
        name = game.name(card)
        if castable:
            game.say(_("the enemy casts {card}", card=name))
        else:
            game.say(_("the enemy cannot cast {card}", card=name))
    if castable:
        PLAYING_FREE.start(game, game.enemy, card)


def _note_hindrances(game: City) -> None:
    """Switches the city's modifiers off, and on one at a time, to see which stop a creature."""
    game.hindrances.clear()
    for card in game.field(game.enemy):
        if game.is_creature(card) and not (can_attack(game, card) and game.may_attack()):
            suspects = _suspects(game, card)
            if not (suspects or card.tapped):
                continue
            game.steady.busy_stats = -1
            for instance in suspects:
                instance.busy = True
            tapped, card.tapped = card.tapped, False
            free = can_attack(game, card) and game.may_attack()
            culprits = _culprits(game, card, suspects, tapped) if free else []
            card.tapped = tapped
            for instance in suspects:
                instance.busy = False
            game.steady.busy_stats = 0
            for ref in culprits:
                if not game.hindrances.has(ref):
                    game.hindrances.add(ref)


def _suspects(game: City, card: Card) -> list[AbilityInstance]:
    shared = game.modifiers.of(KEYWORDS) + game.modifiers.of(ATTACK_TAX)
    instances = shared + card.pinned + game.cards[game.defender].pinned
    return [instance for instance in instances if _is_of_the_city(game, instance.source)]


def _culprits(game: City, card: Card, suspects: list[AbilityInstance], tapped: bool) -> list[int]:
    refs: list[int] = []
    held = False
    for instance in suspects:
        instance.busy = False
        holds = tapped and value(game, card, KEYWORDS) & DOES_NOT_UNTAP != 0
        held = held or holds
        if holds or not (can_attack(game, card) and game.may_attack()):
            refs.append(instance.source)
        instance.busy = True
    if tapped and not held:
        tapper = magic_card(card).tapped_by
        return refs + [tapper] if _is_of_the_city(game, tapper) else []
    return refs


def _is_of_the_city(game: City, ref: i64) -> bool:
    card = None if ref == NOBODY else game.find(ref)
    return card is not None and card.zone == BATTLEFIELD and game.team(card.controller) == CITY


def _remove_a_hindrance(game: City) -> None:
    if game.hindrances.size == 0:
        return
    refs = [ref for ref in game.hindrances.to_list() if _is_of_the_city(game, ref)]
    game.hindrances.clear()
    if refs:
        card = game.card(refs[game.dice.below(len(refs))])
        loss = value(game, card, MANA_VALUE)
        if game.narrating:
            game.say(
                _(
                    "{card} hindered the attack, and the boss pays {loss} HP for it",
                    card=game.name(card),
                    loss=loss,
                )
            )
        game.lose_life(game.boss, loss)
        move(game, card, REMOVED)


ENEMY_TURN: Final = EnemyTurn()
REVEALING: Final = Revealing()
