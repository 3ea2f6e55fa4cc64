"""This module keeps a player from ending the game, or from costing its team more than it gains."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.agents.foresight import Foresight
from sim.agents.tolls import EITHER, FOE, OWN, UNBOUNDED, Tolls, most_of, reach
from sim.engine.abilities import Ability, Grant, Static, Triggered
from sim.engine.actions import PASS, PICK, card_of, verb_of
from sim.engine.agent import Agent
from sim.engine.cards import Card, Definition
from sim.engine.nodes import Modifier, Node, Selection, Selector
from sim.engine.scopes import AbilityInstance
from sim.engine.state import State
from sim.engine.terms import (
    ABILITIES,
    ATTACKS,
    BATTLEFIELD,
    DEALS_DAMAGE,
    ENTERS,
    GRAVEYARD,
    HAND,
    IS_DAMAGED,
    LEAVES,
    NOBODY,
    PLAYING,
    SEAT,
    TOUGHNESS,
)
from sim.engine.words.control import Choose, ForEach, May
from sim.engine.words.effects import Destroy, Put
from sim.engine.words.life import ChangeLife
from sim.engine.words.modifiers import ChangeNumber
from sim.engine.words.selections import All, OnCards, Some
from sim.engine.words.selectors import Group
from sim.games.city.player.judge import CityJudge
from sim.games.city.rules.state import City, city
from sim.magic.rules.cards import Choice, Spell
from sim.magic.rules.combat import ATTACKING
from sim.magic.rules.priority import Priority, ability_in
from sim.magic.rules.targets import Target
from sim.magic.terms import ACTIVATE, IS_TARGETED, PLAY_LAND, STEP_NAMES
from sim.magic.words.copies import BecomeCopy
from sim.magic.words.counters import ChangeCounters
from sim.magic.words.life import DealDamageFrom, Fight
from sim.magic.words.permanents import DestroyWithoutRegeneration, ExileUntilLeaves, Sacrifice
from sim.magic.words.qualities import Boost

_A_FEW: Final = 4
_MANY: Final = 8
"""The enemy's spells bring many more arrivals than one play of the team's does."""
_LIFE_FOR_MANA: Final = 8
"""The life that any play may cost, through painful lands and Phyrexian mana."""
_BY_VIOLENCE: Final = (
    1 << LEAVES + BATTLEFIELD
    | 1 << ENTERS + GRAVEYARD
    | 1 << IS_DAMAGED
    | 1 << DEALS_DAMAGE
    | 1 << IS_TARGETED
)
_A_TRIFLE: Final = 60
"""A loss that is let pass, since the audit does not see all that an action gains."""


@final
class CityTolls(Tolls):
    """Citizens are creatures, so whatever sweeps the battlefield has a toll without bound.

    So has a text that may force the team to take its own permanents away.
    """

    def __init__(self, game: City) -> None:
        super().__init__(game)
        self.game: Final = game
        self.bits |= 1  # any play has a toll here
        self._is_violent: Final[dict[Definition, bool]] = {}

    def of_word(self, node: Node, side: i64) -> i64:
        if isinstance(node, OnCards) and _removes(node) and _sweeps(node.selection, side):
            return UNBOUNDED
        if isinstance(node, ForEach) and _is_wide(node.cards, side) and _removals(node):
            return UNBOUNDED
        if isinstance(node, Choose) and _sweeps(node.selection, side) and _removals(node):
            return UNBOUNDED
        if isinstance(node, Static) and _shrinks(node.modifier) and _is_wide(node.subject, side):
            return UNBOUNDED
        if side != FOE and (isinstance(node, BecomeCopy) or _may_misfire(node)):
            return UNBOUNDED
        if isinstance(node, DealDamageFrom):
            return self.of_loss(node.selection, most_of(node.amount), side)
        if isinstance(node, ChangeLife) and side == OWN and isinstance(node.selection, Target):
            return 0  # the enemy is there to be aimed at
        return super().of_word(node, side)

    def of_loss(self, selection: Selection, amount: i64, side: i64) -> i64:
        """The players share their life, so a loss to each of them counts for each."""
        if not isinstance(selection, (All, Some, Target)):
            return amount
        selector = selection.selector
        if isinstance(selector, Group) and (selector.zones >> SEAT & 1 == 0):
            return min(amount, 1)  # a citizen at most
        if reach(selector, side) == FOE or (side == OWN and isinstance(selection, Target)):
            return 0
        return amount * city(self.state).enemy if isinstance(selector, Group) else amount

    def at_stake(self, chosen: i64) -> i64:
        """Boards are large and trials dear, so each kind of question counts only what it can do."""
        game = self.game
        question, card = game.frame.node, game.cards[card_of(chosen)]
        if isinstance(question, Priority):
            return self._of_the_stack() if chosen == PASS else self._of_a_play(card)
        if question is ATTACKING:
            toll = i64(0) if chosen == PASS else self.lying_in_wait(1 << ATTACKS | _BY_VIOLENCE)
            return toll if toll and _is_first_attacker(game) else i64(0)
        if verb_of(chosen) == PICK and card.controller == game.enemy:
            return self.lying_in_wait(_BY_VIOLENCE)
        if isinstance(question, Choice) and game.stack:
            return self.of_instance(game.stack[-1])
        return self.of(question, EITHER)

    def most_events(self, watcher: AbilityInstance, kind: i64) -> i64:
        most = super().most_events(watcher, kind)
        return min(most, _A_FEW) if _BY_VIOLENCE >> kind & 1 else most  # a sweep has its own toll

    def _of_the_stack(self) -> i64:
        toll = _MANY * self.lying_in_wait(~(1 << ATTACKS))
        for instance in self.game.stack:
            toll += self.of_instance(instance)
        return toll

    def _of_a_play(self, card: Card) -> i64:
        toll = _LIFE_FOR_MANA + self.of_card(card, 0)
        for instance in self.game.modifiers.of(ABILITIES):
            if card.zone != BATTLEFIELD and _grants_an_arrival(instance.ability):
                toll += self.of_instance(instance)
        is_violent = self._is_violent.get(card.definition)
        if is_violent is None:
            is_violent = any(_removals(ability) for ability in card.definition.abilities)
            self._is_violent[card.definition] = is_violent
        return toll + self.lying_in_wait(~(1 << ATTACKS | (0 if is_violent else _BY_VIOLENCE)))


def _is_first_attacker(game: City) -> bool:
    """The trial of the first attacker goes on to declare the rest, and so serves for them all."""
    return not any(card.attacking for seat in range(game.enemy) for card in game.field(seat))


def _grants_an_arrival(ability: Ability) -> bool:
    if isinstance(ability, Static) and isinstance(ability.modifier, Grant):
        for granted in ability.modifier.abilities:
            if granted.events() >> ENTERS + BATTLEFIELD & 1:
                return True
    return False


def _removals(node: Node) -> list[OnCards]:
    return [part for part in node.walk() if isinstance(part, OnCards) and _removes(part)]


def _removes(effect: OnCards) -> bool:
    if isinstance(effect, Boost):
        return any(_shrinks(modifier) for modifier in effect.modifiers)
    if isinstance(effect, ChangeCounters):
        return effect.kind.startswith("-")
    return isinstance(
        effect,
        (
            Destroy,
            DestroyWithoutRegeneration,
            Put,
            ExileUntilLeaves,
            Sacrifice,
            DealDamageFrom,
            Fight,
        ),
    )


def _shrinks(modifier: Modifier) -> bool:
    is_toughness = isinstance(modifier, ChangeNumber) and modifier.stat == TOUGHNESS
    return is_toughness and not modifier.only_raises and not _grows(modifier)


def _grows(modifier: Modifier) -> bool:
    return isinstance(modifier, ChangeNumber) and modifier.amount.typical() > 0


def _sweeps(selection: Selection, side: i64) -> bool:
    return isinstance(selection, All) and _is_wide(selection.selector, side)


def _is_wide(selector: Selector, side: i64) -> bool:
    """Tells whether a selector can find many permanents that are not the enemy's."""
    groups = [part for part in selector.walk() if isinstance(part, Group)]
    return any(g.zones >> BATTLEFIELD & 1 and reach(g, side) != FOE for g in groups)


def _may_misfire(node: Node) -> bool:
    """Tells whether a trigger must remove some permanent, and perhaps one of the team's."""
    if not isinstance(node, Triggered) or isinstance(node.effect, May):
        return False
    for removal in _removals(node.effect):
        target = removal.selection
        is_aimed = isinstance(target, Target) and _is_wide(target.selector, OWN)
        if is_aimed and not isinstance(removal, DealDamageFrom):
            return True
    return False


@final
class CityForesight(Foresight):
    def __init__(self, judge: CityJudge, guide: Agent) -> None:
        super().__init__(judge.game, guide, CityTolls(judge.game))
        self.game: Final = judge.game
        self.judge: Final = judge
        self._step: i64 = NOBODY
        self._is_survived = False
        """Whether the city outlasted the enemy's stack in the copy, in that step."""

    def forget(self) -> None:
        self._step = NOBODY

    def pass_or_last_stand(self) -> i64:
        """Lets the enemy's stack resolve, unless that loses the game and some answer does not.

        A trial runs until the stack is empty, so one that is survived serves for the step. After
        one that is lost, each further spell is a new chance: the danger may just have entered.
        """
        game = self.game
        if not game.stack or game.stack[-1].controller != game.enemy:
            return PASS
        step = len(STEP_NAMES) * game.turns_taken + game.phase
        is_new_chance = not self._is_survived and isinstance(game.stack[-1].ability, Spell)
        if not ((step != self._step or is_new_chance) and self.is_risky(PASS)):
            return PASS
        self._step, self._is_survived = step, not self.is_lost(self.try_out(PASS))
        if not self._is_survived:
            for option in game.options.to_list():
                if option != PASS and not self.is_lost(self.try_out(option)):
                    return option
        return PASS

    def margin(self, seat: i64) -> i64:
        return min(self.game.citizens(), self.game.city_life)

    def is_at_rest(self, state: State) -> bool:
        return isinstance(state.frame.node, Priority) and not city(state).stack

    def backfires(self, chosen: i64, trial: State) -> bool:
        """Audits a spell or an ability: it must gain as much as the permanents that it costs."""
        game = self.game
        if trial.status != PLAYING or not self.is_at_rest(game) or verb_of(chosen) == PLAY_LAND:
            return False
        self.judge.read_position()
        is_paid_for = verb_of(chosen) == ACTIVATE and len(ability_in(game, chosen).costs) > 0
        loss: i64 = 0
        for seat in range(game.enemy):
            for card in game.field(seat):
                if not (is_paid_for and card.index == card_of(chosen)):
                    loss += self._worth_if_gone(card, trial)
        if loss <= _A_TRIFLE:
            return False
        return loss > _A_TRIFLE + self._gain(city(trial))

    def _worth_if_gone(self, card: Card, trial: State) -> i64:
        return i64(0) if trial.find(card.ref) is not None else self.judge.death_now(card)

    def _gain(self, after: City) -> i64:
        game, judge = self.game, self.judge
        gain = judge.life_price * (after.citizens() - game.citizens())
        gain += judge.damage_price * (game.boss_hp - after.boss_hp)
        for card in game.field(game.enemy):
            gain += self._worth_if_gone(card, after)
        for seat in range(game.enemy):
            gain += judge.draws(
                seat, max(after.zone(seat, HAND).size - game.zone(seat, HAND).size, 0)
            )
            for card in after.field(seat):
                before = game.find(card.ref) if card.index < game.card_count else None
                if before is None:
                    gain += judge.token(card.definition)
                elif game.is_creature(before):
                    gain += (after.power(card) - game.power(before)) * judge.point_of_power(before)
        return gain
