"""These rules let other cards pay to lower a card's level or magic cost as it is played."""

from __future__ import annotations

from typing import Final, cast, final

from mypy_extensions import i64

from sim.engine.actions import NO_ANSWER, PASS, card_of
from sim.engine.cards import Card
from sim.engine.judge import Judge
from sim.engine.nodes import Effect
from sim.engine.query import abilities, conditions_hold, works_here
from sim.engine.scopes import AbilityInstance, Frame, Scope
from sim.engine.state import State
from sim.engine.terms import BY_ABILITY, GRAVEYARD
from sim.engine.words.selections import offer_picks, picked_cards, suitable
from sim.games.ijinden.rules.cards import Discount
from sim.games.ijinden.rules.state import Ijinden, ijinden
from sim.games.ijinden.terms import COST, MANA
from sim.messages import _

MAGIC_COST: Final = "magic cost"
"""The name under which a Mahou's frames hold what is to be paid."""


@final
class _Offer:
    """An offer is one discount on the card being played, with the cards that pay for it."""

    def __init__(self, game: Ijinden, instance: AbilityInstance, played: Card) -> None:
        self.instance = instance
        discount = cast(Discount, instance.ability)
        self.payment = discount.payment
        able = suitable(game, instance, discount.payers.selector, discount.payment)
        self.able = [card for card in able if card is not played]
        self.room: i64 = discount.payers.most.value(game, instance)
        self.paying: list[Card] = []

    def has_room_for(self, card: Card) -> bool:
        return len(self.paying) < self.room and card in self.able


def _offers(game: Ijinden, played: Card, stat: i64) -> list[_Offer]:
    offers: list[_Offer] = []
    holders = [played] + game.field(played.owner)
    holders += game.zone(played.owner, MANA).to_list()
    for holder in holders + game.zone(played.owner, GRAVEYARD).to_list():
        for ability in abilities(game, holder):
            if isinstance(ability, Discount) and ability.stat == stat:
                instance = AbilityInstance(ability, holder.scope())
                instance.held_since = 0
                works = works_here(ability, holder) and conditions_hold(game, ability, instance)
                if (
                    works
                    and ability.played.describes(game, instance, played)
                    and game.lets_react(instance)
                ):
                    offers.append(_Offer(game, instance, played))
    return offers


def _taker(offers: list[_Offer], card: Card) -> _Offer | None:
    for offer in offers:
        if card in offer.paying:
            return None
    for offer in offers:
        if offer.has_room_for(card):
            return offer
    return None


def _share_out(offers: list[_Offer], cards: list[Card]) -> i64:
    """Gives each card to the first offer with room for it, and counts those that found one."""
    taken: i64 = 0
    for card in cards:
        offer = _taker(offers, card)
        if offer is not None:
            offer.paying.append(card)
            taken += 1
    return taken


def _able(offers: list[_Offer]) -> list[Card]:
    return list({card.index: card for offer in offers for card in offer.able}.values())


def best_discount(game: Ijinden, played: Card, stat: i64) -> i64:
    offers = _offers(game, played, stat)
    return _share_out(offers, _able(offers))


# The fields of a `TakingDiscount` frame.
_SHORTFALL: Final = 0  # the fewest cards that will do
_DISCOUNTED_STAT: Final = 1


def begin_discount(game: Ijinden, stat: i64, shortfall: i64) -> None:
    """Offers discounts on the running frame's card, which needs at least `shortfall` taken off."""
    frame = game.call(TAKING_DISCOUNT)
    frame[_DISCOUNTED_STAT] = stat
    frame[_SHORTFALL] = shortfall


@final
class TakingDiscount(Effect):
    """The player picks cards that lower one characteristic of the card that is being used."""

    def run(self, state: State, frame: Frame) -> None:
        game = ijinden(state)
        answer = frame.take_answer()
        if answer != NO_ANSWER and answer != PASS:
            frame.picked.add(card_of(answer))
        offers = _offers(game, game.card(frame.source), frame[_DISCOUNTED_STAT])
        paid = _share_out(offers, picked_cards(game, frame))
        left = [card for card in _able(offers) if _taker(offers, card) is not None]
        if answer != PASS and left:
            if paid >= frame[_SHORTFALL]:
                game.offer(PASS)
            offer_picks(game, frame, left)
            game.ask(frame.controller)
            return
        frame.finish()
        due = frame.lookup(MAGIC_COST)
        if due is not None:
            frame.bind_number(MAGIC_COST, max(0, due.number - paid))
        frame.cause = BY_ABILITY
        own_zone = game.source_zone
        for offer in offers:
            frame.source = offer.instance.source
            game.source_zone = game.card(frame.source).zone
            offer.payment.apply(game, frame, offer.paying)
        game.source_zone = own_zone

    def worth_of_answer(self, judge: Judge, scope: Scope, answer: i64) -> i64:
        if answer == PASS:
            return 0
        game = ijinden(judge.state)
        frame = game.frame
        card = game.cards[card_of(answer)]
        offer = _taker(_offers(game, game.card(scope.source), frame[_DISCOUNTED_STAT]), card)
        assert offer is not None
        worth = offer.payment.worth_on(judge, scope, card)
        due = scope.lookup(MAGIC_COST)
        if frame[_DISCOUNTED_STAT] == COST and due is not None and frame.picked.size < due.number:
            saved = [judge.card_now(mana) for mana in game.zone(scope.controller, MANA).cards]
            worth += min(saved) if saved else 0
        return worth

    def describe(self, state: State, frame: Frame, answer: i64) -> str:
        if answer == PASS:
            return _("take no further discount") if frame.picked.size else _("take no discount")
        return _("take a discount with {card}", card=state.name(state.cards[card_of(answer)]))


TAKING_DISCOUNT: Final = TakingDiscount()
