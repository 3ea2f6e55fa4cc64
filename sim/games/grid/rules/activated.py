"""A player uses an activated ability in their own tactics phase, by paying its price."""

from __future__ import annotations

from typing import Final, cast, final

from mypy_extensions import i64

from sim.engine.abilities import Ability
from sim.engine.actions import action, card_of, detail_of
from sim.engine.cards import Card
from sim.engine.events import has_uses_left
from sim.engine.judge import Judge
from sim.engine.moves import set_tapped
from sim.engine.nodes import Effect
from sim.engine.query import abilities, conditions_hold, works_here
from sim.engine.review import THIS, Review
from sim.engine.scopes import AbilityInstance, Frame
from sim.engine.state import State
from sim.engine.terms import BATTLEFIELD, GRAVEYARD, HAND, STACK
from sim.games.grid.rules.cards import color_of, grid_card, is_a
from sim.games.grid.rules.limits import IN_COMBAT, TAPPABLE
from sim.games.grid.rules.mana import pay
from sim.games.grid.rules.spells import open_answers
from sim.games.grid.rules.state import Grid, grid, mana_of
from sim.games.grid.terms import AN_ACTIVATION, IS_USED, LAND, UNIT, USE
from sim.messages import _


@final
class Activated(Ability):
    """Its price is a tap, mana of the card's own colour, and any effects, each paid in full."""

    def __init__(self, taps: bool, mana: i64, costs: list[Effect], effect: Effect) -> None:
        super().__init__()
        self.taps: Final = taps
        self.mana: Final = mana
        self.costs: Final = costs
        self.effect: Final = effect
        self.using: Final[Effect] = Using(self)

    def events(self) -> i64:
        return 1 << IS_USED

    def counts_uses(self) -> bool:
        return True

    def rating(self, judge: Judge) -> i64:
        return judge.recurring_ability()

    def can_work(self, review: Review) -> bool:
        this = review.names[THIS].found
        if not (self.taps or self.mana or self.costs or self.uses_per_turn):
            reason = _("It could be used without end. Give it a price, or write 'once a turn:'.")
            return review.fault(self, reason)
        if not any(sort.zone in _ZONES for sort in this):
            reason = _("An ability is used on the battlefield, in hand or in the graveyard.")
            return review.fault(self, reason)
        if self.taps and not review.require(self, this, TAPPABLE):
            return False
        review.turns = frozenset([True])
        review.phases = IN_COMBAT
        review.zones &= ~(1 << STACK)
        can_be_paid = [cost.review(review) for cost in self.costs]
        return self.conditions_can_hold(review) and all(can_be_paid) and self.effect.review(review)


_ZONES: Final = [BATTLEFIELD, HAND, GRAVEYARD]


def offer_abilities(game: Grid) -> None:
    for zone in _ZONES:
        for card in game.zone(game.active, zone).cards:
            for number, ability in enumerate(abilities(game, card)):
                if isinstance(ability, Activated) and _can_use(game, card, ability):
                    game.offer(action(USE, card.index, number))


def mana_given_up(card: Card, ability: Activated) -> i64:
    """Returns the ability's mana, and that of a land which taps for the ability."""
    return ability.mana + (mana_of(card) if ability.taps and is_a(card, LAND) else i64(0))


def _can_use(game: Grid, card: Card, ability: Activated) -> bool:
    if not (works_here(ability, card) and has_uses_left(game, ability, card.ref)):
        return False
    if ability.taps and (card.tapped or (is_a(card, UNIT) and not game.can_act(grid_card(card)))):
        return False
    if mana_given_up(card, ability) > game.mana(card.controller, color_of(card)):
        return False
    scope = card.scope().fork()
    scope.viewer = card.controller
    for cost in ability.costs:
        if not cost.possible(game, scope):
            return False
    return conditions_hold(game, ability, scope) and ability.effect.possible(game, scope)


def ability_of(state: State, use: i64) -> Activated:
    return cast(Activated, abilities(state, state.cards[card_of(use)])[detail_of(use)])


def describe_use(state: State, use: i64) -> str:
    source = state.name(state.cards[card_of(use)])
    return _("use {source}: {ability}", source=source, ability=ability_of(state, use).text)


@final
class Using(Effect):
    """This procedure pays an ability's price, lets the players answer, and has its effect."""

    def __init__(self, ability: Activated) -> None:
        self.ability = ability

    def run(self, state: State, frame: Frame) -> None:
        game, ability = grid(state), self.ability
        frame.step += 1
        costs: i64 = len(ability.costs)
        if frame.step == 1:
            _tap_and_pay(game, frame, ability)
        elif frame.step <= 1 + costs:
            game.call(ability.costs[frame.step - 2])
        elif frame.step == 2 + costs:
            open_answers(game, frame.controller, AN_ACTIVATION)
        else:
            frame.finish()
            game.call(ability.effect)


def _tap_and_pay(game: Grid, frame: Frame, ability: Activated) -> None:
    card = grid_card(game.card(frame.source))
    if ability.uses_per_turn:
        game.used.append(AbilityInstance(ability, frame))
    if ability.taps:
        card.acted = is_a(card, UNIT)
        set_tapped(game, card, True)
    pay(game, frame.controller, ability.mana, color_of(card))
