"""This module plays the steps of a team's turn (CR 500 to 514, and 805)."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.engine.actions import ACCEPT, NO_ANSWER, PASS, PICK, card_of
from sim.engine.cards import NO_COUNTERS, Card
from sim.engine.events import phase_begins
from sim.engine.index import InstanceFilter, drop
from sim.engine.judge import Judge
from sim.engine.moves import draw, move, set_tapped
from sim.engine.nodes import Effect
from sim.engine.query import abilities_lost_at, value
from sim.engine.scopes import AbilityInstance, Frame, Scope
from sim.engine.state import State
from sim.engine.terms import BATTLEFIELD, BY_COMBAT, BY_RULE, GRAVEYARD, HAND, NOBODY, THIS_TURN
from sim.engine.words.control import May
from sim.engine.words.effects import Place, Put
from sim.engine.words.references import This
from sim.engine.words.selections import All
from sim.magic.rules.cards import face, magic_card
from sim.magic.rules.combat import (
    ATTACKING,
    BLOCKING,
    end_combat,
)
from sim.magic.rules.combat_damage import DEALING_COMBAT_DAMAGE, anyone_strikes_first
from sim.magic.rules.control import end_claims
from sim.magic.rules.daytime import close_spell_count, pass_the_time
from sim.magic.rules.phasing import change_phases
from sim.magic.rules.priority import PRIORITY, RESPONSES
from sim.magic.rules.standing import upholds_an_effect
from sim.magic.rules.state import Magic, magic
from sim.magic.terms import (
    BEGINNING_OF_COMBAT,
    BEGINS_IN_PLAY,
    CLEANUP,
    COMBAT_DAMAGE,
    DECLARE_ATTACKERS,
    DECLARE_BLOCKERS,
    DOES_NOT_UNTAP,
    DRAW_STEP,
    END_OF_COMBAT,
    END_STEP,
    EXTRA_HAND_SIZE,
    FIRST_MAIN,
    FIRST_STRIKE_DAMAGE,
    HAND_SIZE,
    LORE,
    MAY_STAY_TAPPED,
    PHASING,
    SECOND_MAIN,
    SKIPS_DRAW_STEP,
    SKIPS_UPKEEP,
    STUN,
    THROUGH_OWN_TURN,
    UNTAP,
    UNTAPS_WITH_OTHERS,
    UPKEEP,
)
from sim.messages import _

# How far a step has got.
_BEGINNING: Final = 0
ACTING: Final = 1


# The field of a `Turn` frame.
_PROGRESS: Final = 0  # how far the step has got


class Turn(Effect):
    """This effect plays one turn, in which `frame.step` is the turn's step."""

    def run(self, state: State, frame: Frame) -> None:
        game = magic(state)
        if frame[_PROGRESS] == _BEGINNING:
            if frame.step > CLEANUP:
                frame.finish()
                return
            if game.extra_combats and (frame.step == SECOND_MAIN or frame.step == END_STEP):
                game.extra_combats -= 1
                end_combat(game)
                frame.step = BEGINNING_OF_COMBAT
            while self._is_skipped(game, frame.step):
                frame.step += 1
            if game.narrating:
                game.pause()
            game.phase = frame.step
            game.step_began = len(game.history)
            frame[_PROGRESS] = ACTING
            if game.floating:
                game.empty_pools(frame.step == UNTAP)
            self.begin_step(game, frame.step)
            if game.frame is not frame:
                return
        step = frame.step
        if step == CLEANUP:
            _clean_up(game)
        frame.step += 1
        frame[_PROGRESS] = _BEGINNING
        if self._gives_priority(game, step):
            game.begin_for(game.active, PRIORITY)
        elif step != UNTAP and (game.needs_state_check or game.waiting):
            game.begin_for(game.active, RESPONSES)

    def _is_skipped(self, game: Magic, step: i64) -> bool:
        if step == UPKEEP:
            return _team_skips(game, SKIPS_UPKEEP)
        if step == DRAW_STEP:  # a player with no draw of its own has none to skip
            return _team_skips(game, SKIPS_DRAW_STEP) and game.has_resources(game.active)
        if step == FIRST_STRIKE_DAMAGE:
            return game.attackers == 0 or not anyone_strikes_first(game)
        return (step == DECLARE_BLOCKERS or step == COMBAT_DAMAGE) and game.attackers == 0

    def _gives_priority(self, game: Magic, step: i64) -> bool:
        """Returns whether the step gives priority with an empty stack.

        Where it does not, the next step offers all that this one would.
        """
        if step == DECLARE_ATTACKERS or step == END_OF_COMBAT:
            return game.attackers > 0
        return step != UNTAP and step != DRAW_STEP and step != COMBAT_DAMAGE and step != CLEANUP

    def begin_step(self, game: Magic, step: i64) -> None:
        """Carries out the turn-based actions, and triggers abilities as the step begins."""
        if step == UNTAP:
            _untap(game)
        elif step == DRAW_STEP:
            for seat in range(game.seats):
                if game.is_active(seat):
                    draw(game, seat, 1)
            game.needs_state_check = True
        elif step == FIRST_MAIN:
            if game.has_sagas:
                _advance_sagas(game)
        elif step == DECLARE_ATTACKERS:
            if game.may_attack():
                game.begin_for(game.active, ATTACKING)
        elif step == DECLARE_BLOCKERS:
            game.begin_for(game.defender, BLOCKING)
        elif step == FIRST_STRIKE_DAMAGE or step == COMBAT_DAMAGE:
            game.begin(DEALING_COMBAT_DAMAGE, game.cards[game.active].scope(), BY_COMBAT)
        elif step == SECOND_MAIN:
            end_combat(game)
        elif step == CLEANUP:
            _discard_to_hand_size(game)
        phase_begins(game, game.active, step)


def _team_skips(game: Magic, keyword: i64) -> bool:
    """A team skips a step if any of its players does (CR 805.8)."""
    if game.keywords_named & keyword:
        for seat in range(game.seats):
            if game.is_active(seat) and game.has_keyword(game.cards[seat], keyword):
                return True
    return False


def _advance_sagas(game: Magic) -> None:
    for seat in range(game.seats):
        if game.is_active(seat):
            for card in game.field(seat):
                if face(card).last_chapter and abilities_lost_at(game, card) == 0:
                    game.put_counters(card, LORE, 1, BY_RULE)


def _untap(game: Magic) -> None:
    game.turn_began = game.clock
    game.needs_state_check = True
    if game.phased_out or game.rules_named & PHASING:
        change_phases(game)
    if game.daytime:
        pass_the_time(game)
    for seat in range(game.seats):
        if game.is_active(seat):
            game.lands_played[seat] = 0
            for card in game.field(seat):
                permanent = magic_card(card)
                permanent.summoning_sick = False
                if card.tapped and not (
                    permanent.skips_untap or game.has_keyword(card, DOES_NOT_UNTAP)
                ):
                    if game.keywords_named & MAY_STAY_TAPPED and game.has_keyword(
                        card, MAY_STAY_TAPPED
                    ):
                        game.begin(_UNTAPPING_BY_CHOICE, card.scope(), BY_RULE)
                    else:
                        untap(game, card)
                permanent.skips_untap = False
            game.touch(seat)
        elif game.keywords_named & UNTAPS_WITH_OTHERS:
            for card in game.field(seat):
                if card.tapped and game.has_keyword(card, UNTAPS_WITH_OTHERS):
                    untap(game, card)


def untap(game: Magic, card: Card) -> None:
    if card.counters is not NO_COUNTERS and STUN in card.counters:
        game.put_counters(card, STUN, -1)
    else:
        set_tapped(game, card, False)
        magic_card(card).tapped_by = NOBODY


@final
class _UntappingByChoice(Effect):
    def run(self, state: State, frame: Frame) -> None:
        answer = frame.take_answer()
        if answer == NO_ANSWER:
            state.ask_whether(frame.controller)
            return
        frame.finish()
        if answer == ACCEPT:
            untap(magic(state), state.card(frame.source))

    def worth_of_answer(self, judge: Judge, scope: Scope, answer: i64) -> i64:
        is_busy = upholds_an_effect(magic(judge.state), judge.state.card(scope.source))
        return 1 if (answer == PASS) == is_busy else 0

    def describe(self, state: State, frame: Frame, answer: i64) -> str:
        card = state.name(state.card(frame.source))
        if answer == ACCEPT:
            return _("untap {card}", card=card)
        return _("leave {card} tapped", card=card)


_UNTAPPING_BY_CHOICE: Final = _UntappingByChoice()


def _excess(game: Magic, seat: i64) -> i64:
    limit = max(HAND_SIZE + value(game, game.cards[seat], EXTRA_HAND_SIZE), 0)
    return game.zone(seat, HAND).size - limit


def _discard_to_hand_size(game: Magic) -> None:
    for seat in range(game.seats):
        if game.is_active(seat) and _excess(game, seat) > 0:
            game.begin_for(seat, DISCARDING)


@final
class Discarding(Effect):
    def run(self, state: State, frame: Frame) -> None:
        answer = frame.take_answer()
        if answer != NO_ANSWER:
            move(state, state.cards[card_of(answer)], GRAVEYARD)
        elif _excess(magic(state), frame.controller) <= 0:
            frame.finish()
        else:
            for card in state.zone(frame.controller, HAND).cards:
                state.offer_card(frame.controller, PICK, card)
            state.ask(frame.controller)

    def worth_of_answer(self, judge: Judge, scope: Scope, answer: i64) -> i64:
        return -judge.card_now(judge.state.cards[card_of(answer)])

    def describe(self, state: State, frame: Frame, answer: i64) -> str:
        return _("discard {card}", card=state.name(state.cards[card_of(answer)]))


def _clean_up(game: Magic) -> None:
    for seat in range(NOBODY, game.seats):
        for card in game.field(seat):
            permanent = magic_card(card)
            permanent.damage = permanent.regenerations = permanent.shield = 0
            permanent.targeted = False
            if permanent.reverts_to is not None:
                game.become(card, permanent.reverts_to)
                permanent.reverts_to = None
        if seat != NOBODY:
            magic_card(game.cards[seat]).shield = 0
    if game.claims:
        end_claims(game, THIS_TURN)
    close_spell_count(game)
    if game.durations >> THIS_TURN & 1:
        game.needs_state_check = True
    if game.durations >> THROUGH_OWN_TURN & 1:
        game.needs_state_check = True
        drop(game, _SetUpEarlier(game))
    game.extra_combats = 0
    game.end_turn()


@final
class _SetUpEarlier(InstanceFilter):
    """This filter finds what lasts through the active team's next turn, and predates this one."""

    def __init__(self, game: Magic) -> None:
        self.game = game

    def matches(self, instance: AbilityInstance) -> bool:
        earlier = instance.until == THROUGH_OWN_TURN and instance.timestamp <= self.game.turn_began
        return earlier and self.game.is_active(instance.controller)


TURN: Final = Turn()
DISCARDING: Final = Discarding()


def put_opening_cards_in_play(game: Magic) -> None:
    """Lets each player begin the game with the cards that allow it (CR 103.6)."""
    if game.keywords_named & BEGINS_IN_PLAY:
        for seat in range(game.seats):
            for card in game.zone(seat, HAND).cards:
                if game.has_keyword(card, BEGINS_IN_PLAY):
                    game.begin(_BEGINNING_IN_PLAY, card.scope(), BY_RULE)


_BEGINNING_IN_PLAY: Final = May(Put(All(This()), Place(0, BATTLEFIELD)))
_BEGINNING_IN_PLAY.effect.text = _("begin the game with the card in play")
