"""These words are the effects that only Ijinden has."""

from __future__ import annotations

from typing import Final, cast, final

from mypy_extensions import i64

from sim.engine.cards import Card
from sim.engine.events import happened
from sim.engine.judge import Judge
from sim.engine.limits import FACE_HIDDEN, CardSorts, lying_in
from sim.engine.nodes import (
    Amount,
    Effect,
    Selection,
)
from sim.engine.review import Referent, Review
from sim.engine.scopes import Frame, Scope
from sim.engine.state import State
from sim.engine.terms import (
    ATTACKS,
    BATTLEFIELD,
    FACE_DOWN,
    GRAVEYARD,
)
from sim.engine.vocabulary import Vocabulary
from sim.engine.words.effects import LOSE, LOSES, WIN, WINS
from sim.engine.words.selections import OnCards
from sim.games.ijinden import terms
from sim.games.ijinden.player.judge import IjindenJudge
from sim.games.ijinden.player.race import GAME_POINT
from sim.games.ijinden.rules.battle import end_battle
from sim.games.ijinden.rules.cards import ijinden_card
from sim.games.ijinden.rules.limits import BATTLE_PHASES, NO_RIGHTS, ON_FIELD
from sim.games.ijinden.rules.state import ijinden
from sim.games.ijinden.rules.using import Resolving
from sim.games.ijinden.terms import MANA
from sim.messages import _

WORDS: Final = Vocabulary()


@final
class Flip(OnCards):
    """This effect turns cards over where they are."""

    def __init__(self, face_down: bool, selection: Selection) -> None:
        super().__init__(selection)
        self.face_down = face_down

    def suits(self, state: State, scope: Scope, card: Card) -> bool:
        return card.face_down != self.face_down and (card.zone == MANA or card.zone == BATTLEFIELD)

    def apply(self, state: State, frame: Frame, cards: list[Card]) -> None:
        for card in cards:
            if state.narrating:
                name = state.name(card)
                if self.face_down:
                    state.say(_("{card} turns face down", card=name))
                else:
                    state.say(_("{card} turns face up", card=name))
            ijinden(state).turn_over(card, self.face_down)

    def worth_on(self, judge: Judge, scope: Scope, card: Card) -> i64:
        manner = i64(FACE_DOWN) if self.face_down else i64(0)
        gain = judge.card_in(card, card.zone, manner) - judge.card_now(card)
        return judge.favor(scope, card.controller) * gain

    def review_on(self, review: Review, sorts: CardSorts) -> bool:
        there = lying_in(1 << MANA | 1 << BATTLEFIELD, sorts)
        backs = frozenset(
            s for s in there if s.types & (FACE_HIDDEN if s.zone == MANA else terms.GUARDIAN)
        )
        if turned := there - backs if self.face_down else backs:
            review.fault_if_unusual(self, turned)
            return True
        reason = _(
            "Only a card on the battlefield or in the mana zone turns over, to its other side."
        )
        return bool(sorts) and review.fault(self, reason)

    def afterwards(self, review: Review, sorts: CardSorts) -> Referent:
        review.mark_moved(self.selection.pronoun())
        return Referent(review.limits.as_moved(sorts, 1 << MANA | 1 << BATTLEFIELD), sorts)


WORDS.add("effect", "flip {selection}", Flip, True)
WORDS.add("effect", "turn {selection} face up", Flip, False)


@final
class Undestroy(OnCards):
    """This effect cancels a card's destroyed state."""

    def suits(self, state: State, scope: Scope, card: Card) -> bool:
        return ijinden_card(card).destroyed != 0

    def apply(self, state: State, frame: Frame, cards: list[Card]) -> None:
        for card in cards:
            ijinden_card(card).destroyed = 0
            ijinden_card(card).drained = False
            if state.narrating:
                state.say(_("{card} is no longer destroyed", card=state.name(card)))

    def worth_on(self, judge: Judge, scope: Scope, card: Card) -> i64:
        gain = cast(IjindenJudge, judge).body(card) - judge.card_now(card)
        return judge.favor(scope, card.controller) * gain

    def review_on(self, review: Review, sorts: CardSorts) -> bool:
        return bool(review.require(self, sorts, ON_FIELD))


WORDS.add("effect", "undestroy {selection}", Undestroy)


@final
class DenyLegacy(OnCards):
    """This effect has destroyed cards go to the graveyard as Drain sends them."""

    def suits(self, state: State, scope: Scope, card: Card) -> bool:
        return ijinden_card(card).destroyed != 0

    def apply(self, state: State, frame: Frame, cards: list[Card]) -> None:
        for card in cards:
            ijinden_card(card).drained = True

    def worth_on(self, judge: Judge, scope: Scope, card: Card) -> i64:
        return -judge.favor(scope, card.controller) * judge.card_in(card, GRAVEYARD, 0)

    def review_on(self, review: Review, sorts: CardSorts) -> bool:
        return bool(review.require(self, sorts, ON_FIELD))


WORDS.add("effect", "{selection} leaves|leave no legacy", DenyLegacy)


@final
class GainRights(Effect):
    """This effect gives placements or summons. Only the turn player has any use for them."""

    def __init__(self, summons: bool, count: Amount) -> None:
        self.summons = summons
        self.count = count

    def run(self, state: State, frame: Frame) -> None:
        frame.finish()
        game = ijinden(state)
        count = self._allowed(game, frame)
        if count <= 0:
            return
        if frame.controller == game.active:
            if self.summons:
                game.summons += count
            else:
                game.placements += count
        kind = terms.GAINS_SUMMONS if self.summons else terms.GAINS_PLACEMENTS
        happened(game, kind, game.cards[frame.controller], count)

    def worth(self, judge: Judge, scope: Scope) -> i64:
        count = self._allowed(judge.state, scope)
        return cast(IjindenJudge, judge).rights(scope.controller, self.summons, count)

    def _allowed(self, state: State, scope: Scope) -> i64:
        rule_changes = ijinden(state).rule_changes_against(scope, state.cards[scope.controller])
        if rule_changes & terms.NO_MORE_PLACEMENTS and not self.summons:
            return 0
        return self.count.value(state, scope)

    def review(self, review: Review) -> bool:
        in_time = review.can_be_turn(True) and review.phases != 1 << terms.END_PHASE
        return self.count.review(review) and (in_time or review.fault(self, NO_RIGHTS))


WORDS.add("effect", "gain {count} summon|summons", GainRights, True)
WORDS.add("effect", "gain {count} placement|placements", GainRights, False)
WORDS.alias(
    "effect", "{reference} gains|gain {count} summon|summons", "({0} does: gain {1} summons)"
)
WORDS.alias(
    "effect",
    "{reference} gains|gain {count} placement|placements",
    "({0} does: gain {1} placements)",
)


@final
class StopAttacking(OnCards):
    def suits(self, state: State, scope: Scope, card: Card) -> bool:
        return card.attacking

    def apply(self, state: State, frame: Frame, cards: list[Card]) -> None:
        for card in cards:
            ijinden(state).withdraw(card)
            if state.narrating:
                state.say(_("{card} stops attacking", card=state.name(card)))

    def worth_on(self, judge: Judge, scope: Scope, card: Card) -> i64:
        return -judge.favor(scope, card.controller) * cast(IjindenJudge, judge).race.attack(card)

    def review_on(self, review: Review, sorts: CardSorts) -> bool:
        return bool(review.in_battle(self, sorts, ATTACKS))


WORDS.add("effect", "withdraw {selection}", StopAttacking)


@final
class EndTheTurn(Effect):
    """This effect ends the battle and skips the other phases. Waiting abilities still resolve."""

    def run(self, state: State, frame: Frame) -> None:
        frame.finish()
        game = ijinden(state)
        game.cut_short = True
        end_battle(game)
        if game.narrating:
            game.say(_("the turn ends"))

    def worth(self, judge: Judge, scope: Scope) -> i64:
        active = judge.state.active
        return -judge.favor(scope, active) * cast(IjindenJudge, judge).race.rest_of_turn()


WORDS.add("effect", "end the turn", EndTheTurn)
WORDS.add("effect", "resolve this for free", Resolving)


@final
class ExtraBattle(Effect):
    """An extra battle begins in one's own main phase, once all waiting abilities have resolved."""

    def run(self, state: State, frame: Frame) -> None:
        frame.finish()
        if _is_own_main_phase(state, frame):
            ijinden(state).extra_battles += 1

    def worth(self, judge: Judge, scope: Scope) -> i64:
        if not _is_own_main_phase(judge.state, scope):
            return 0
        return cast(IjindenJudge, judge).race.extra_battle()

    def review(self, review: Review) -> bool:
        in_main = review.phases & (1 << terms.MAIN_PHASE | BATTLE_PHASES) != 0
        reason = _("A player battles only in their own main phase. Change the trigger.")
        return (in_main and review.can_be_turn(True)) or review.fault(self, reason)


def _is_own_main_phase(state: State, scope: Scope) -> bool:
    phase = ijinden(state).phase
    in_main = phase == terms.MAIN_PHASE or phase >= terms.ATTACK_STEP
    return in_main and scope.controller == state.active


WORDS.add("effect", "battle again", ExtraBattle)


@final
class EndTheGame(Effect):
    def __init__(self, wins: bool) -> None:
        self.wins = wins

    def run(self, state: State, frame: Frame) -> None:
        frame.finish()
        state.decide(frame.controller if self.wins else 1 - frame.controller, terms.BY_CARD)

    def worth(self, judge: Judge, scope: Scope) -> i64:
        return 5 * GAME_POINT if self.wins else -5 * GAME_POINT


WORDS.adapt(WIN, EndTheGame, True)
WORDS.adapt(LOSE, EndTheGame, False)
WORDS.reword(WINS, "({0} does: win the game)")
WORDS.reword(LOSES, "({0} does: lose the game)")


@final
class Try(Effect):
    """This effect does as much as it can, so `may` and `either` offer it even in part."""

    def __init__(self, effect: Effect) -> None:
        self.effect = effect

    def run(self, state: State, frame: Frame) -> None:
        frame.finish()
        state.call(self.effect)

    def worth(self, judge: Judge, scope: Scope) -> i64:
        return self.effect.worth(judge, scope)

    def review(self, review: Review) -> bool:
        return self.effect.review(review)


WORDS.add("effect", "try ({effects})", Try)
WORDS.alias(
    "effect",
    "put {reference} on top of or under deck",
    "either (put {0} on top of deck) or (put {0} under deck)",
)
