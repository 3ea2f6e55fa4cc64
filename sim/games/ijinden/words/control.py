"""These words take control of the opponent's cards, for good or for the turn."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.engine.cards import Card
from sim.engine.judge import Judge
from sim.engine.limits import CardSorts, Requirement, lying_in
from sim.engine.nodes import Selection
from sim.engine.review import Referent, Review
from sim.engine.scopes import Frame, Scope
from sim.engine.state import State
from sim.engine.terms import BATTLEFIELD, NOBODY
from sim.engine.vocabulary import Vocabulary
from sim.engine.words.modifiers import BORROW, GAIN_CONTROL
from sim.games.ijinden.rules.cards import ChangesControl, ijinden_card
from sim.games.ijinden.rules.state import ijinden
from sim.games.ijinden.terms import HAIKEI, IJIN
from sim.messages import _

WORDS: Final = Vocabulary()

_FACE_UP: Final = Requirement(
    IJIN | HAIKEI, 1 << BATTLEFIELD, _("Only an Ijin or a Haikei on the battlefield changes sides.")
)


@final
class GainControl(ChangesControl):
    """This effect takes a card as it lies. An Ijin is then new, and needs haste to attack."""

    def __init__(self, is_loan: bool, selection: Selection) -> None:
        super().__init__(selection)
        self.is_loan = is_loan

    def suits(self, state: State, scope: Scope, card: Card) -> bool:
        is_free = card.zone == BATTLEFIELD and not card.face_down and card.host == NOBODY
        return is_free and card.controller != scope.controller

    def apply(self, state: State, frame: Frame, cards: list[Card]) -> None:
        for card in cards:
            taken = ijinden_card(card)
            taken.borrowed = self.is_loan and not taken.borrowed
            ijinden(state).change_sides(card)

    def worth_on(self, judge: Judge, scope: Scope, card: Card) -> i64:
        if not self.is_loan:
            return judge.card_now(card) + judge.token(card.definition)
        game = ijinden(judge.state)
        is_before_own_battle = scope.controller == game.active and not game.battled
        if not (is_before_own_battle or card.attacking):
            return 0
        return judge.readiness(card) + judge.card_now(card) // 2

    def review_on(self, review: Review, sorts: CardSorts) -> bool:
        cards = review.require(self, sorts, _FACE_UP)
        theirs = review.on_side(False, cards)
        return bool(theirs) or (bool(cards) and review.fault(self, _("The card is yours already.")))

    def afterwards(self, review: Review, sorts: CardSorts) -> Referent:
        return Referent(lying_in(1 << BATTLEFIELD, review.limits.everything))


WORDS.adapt(GAIN_CONTROL, GainControl, False)
WORDS.adapt(BORROW, GainControl, True)
