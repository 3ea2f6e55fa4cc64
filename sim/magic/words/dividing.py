"""These words divide damage or counters among targets, as the spell is cast (CR 601.2d)."""

from __future__ import annotations

from typing import Final, cast, final

from mypy_extensions import i64

from sim.engine.actions import NO_ANSWER, PASS, PICK, card_of, detail_of
from sim.engine.cards import Card
from sim.engine.errors import InputError
from sim.engine.judge import Judge
from sim.engine.nodes import Amount, Effect, Selection
from sim.engine.scopes import IT, Binding, Frame, Scope
from sim.engine.state import State
from sim.engine.vocabulary import Vocabulary
from sim.engine.words.selections import picked_cards
from sim.magic.rules.cards import Choice
from sim.magic.rules.state import magic
from sim.magic.rules.targets import Choosing, Target
from sim.messages import _

WORDS: Final = Vocabulary()


@final
class Divide(Choosing):
    """This effect runs another for each target, with that card as `it` and its share as Y."""

    def __init__(self, total: Amount, selection: Selection, effect: Effect) -> None:
        if not isinstance(selection, Target):
            raise InputError(
                _("'divide' is among targets, as in 'among up to 3 target creatures'.")
            )
        self.total = total
        self.target = selection
        self.effect = effect

    def binds_names(self) -> list[str]:
        return [IT, "Y"]

    def choices(self) -> list[Choice]:
        return [_Sharing(self)]

    def share_of(self, card: Card) -> str:
        return f"share {id(self)} {card.index}"

    def run(self, state: State, frame: Frame) -> None:
        frame.finish()
        for card in reversed(self.target.still_legal(state, frame)):
            share = cast(Binding, frame.lookup(self.share_of(card))).number
            state.begin(self.effect, _with_share(frame, card, share), frame.cause)

    def worth_of_share(self, judge: Judge, scope: Scope, card: Card, share: i64) -> i64:
        return self.effect.worth(judge, _with_share(scope, card, share))

    def worth(self, judge: Judge, scope: Scope) -> i64:
        """Deals the shares out as `_Sharing` would: the best worth for each point first."""
        cards = self.target.candidates(judge.state, scope)
        left, places = (
            self.total.value(judge.state, scope),
            self.target.most.value(judge.state, scope),
        )
        total: i64 = 0
        while left > 0 and places > 0 and cards:
            best, best_share, most = cards[0], left, i64(0)
            for card in cards:
                for share in range(1, min(left, _LARGEST_SHARE_TRIED) + 1):
                    worth = self.worth_of_share(judge, scope, card, share)
                    if worth * best_share > most * share:
                        best, best_share, most = card, share, worth
            cards.remove(best)
            total, left, places = total + most, left - best_share, places - 1
        return total


_LARGEST_SHARE_TRIED: Final = 8


def _with_share(scope: Scope, card: Card, share: i64) -> Scope:
    shared = scope.fork()
    shared.bind(IT, [card])
    shared.bind_number("Y", share)
    return shared


# The field of a `_Sharing` frame.
_POINTS_GIVEN: Final = 0


@final
class _Sharing(Choice):
    """Each answer is a target and its share."""

    def __init__(self, division: Divide) -> None:
        self.division = division

    def possible(self, state: State, scope: Scope) -> bool:
        target = self.division.target
        return len(target.candidates(state, scope)) >= target.least.value(state, scope)

    def run(self, state: State, frame: Frame) -> None:
        division, answer = self.division, frame.take_answer()
        if answer != NO_ANSWER and answer != PASS:
            frame.picked.add(card_of(answer))
            frame[_POINTS_GIVEN] += detail_of(answer)
            frame.bind_number(division.share_of(state.cards[card_of(answer)]), detail_of(answer))
        left = division.total.value(state, frame) - frame[_POINTS_GIVEN]
        cards = [
            c for c in division.target.candidates(state, frame) if not frame.picked.has(c.index)
        ]
        places = min(division.target.most.value(state, frame) - frame.picked.size, len(cards))
        if answer == PASS or left <= 0 or places <= 0:
            frame.finish()
            division.target.fix(state, frame, picked_cards(state, frame))
            return
        if frame.picked.size == 0 and division.target.least.value(state, frame) == 0:
            state.offer(PASS)
        for card in cards:
            for share in range(left if places == 1 else i64(1), left + 1):
                state.offer_card(frame.controller, PICK, card, share)
        state.ask(frame.controller)

    def count_targets(self, state: State, scope: Scope, only_legal: bool) -> i64:
        return self.division.target.count_chosen(state, scope, only_legal)

    def worth_of_answer(self, judge: Judge, scope: Scope, answer: i64) -> i64:
        if answer == PASS:
            return 0
        card, share = judge.state.cards[card_of(answer)], detail_of(answer)
        worth = self.division.worth_of_share(judge, scope, card, share)
        return 100 * worth // share if worth else share  # what is of no use is got rid of at once

    def describe(self, state: State, frame: Frame, answer: i64) -> str:
        if answer == PASS:
            return _("target nothing")
        return _(
            "give {amount} to {card}",
            amount=detail_of(answer),
            card=magic(state).describe_card(state.cards[card_of(answer)]),
        )


WORDS.add("clause", "divide {count} among {selection}: {effects}", Divide)
