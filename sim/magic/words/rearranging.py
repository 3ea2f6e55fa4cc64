"""These words move a card without the usual moves: deep into a library, or out of combat."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.engine.cards import Card
from sim.engine.judge import Judge
from sim.engine.nodes import Amount, Effect
from sim.engine.scopes import IT, Frame, Scope
from sim.engine.state import State
from sim.engine.terms import DECK, NOBODY
from sim.engine.vocabulary import Vocabulary
from sim.engine.words.references import Named
from sim.engine.words.selections import OnCards
from sim.magic.rules.judge import magic_judge
from sim.magic.rules.state import magic
from sim.magic.words.shorthand import define

WORDS: Final = Vocabulary()


@final
class Sink(Effect):
    """This effect moves `it`, which is in a library, to just beneath some of the top cards."""

    def __init__(self, depth: Amount) -> None:
        self.depth = depth

    def needs_name(self) -> str:
        return IT

    def run(self, state: State, frame: Frame) -> None:
        frame.finish()
        for card in Named(IT).collect(state, frame):
            if card.zone == DECK:
                deck = state.zone(card.owner, DECK)  # a new place in the same zone is no move
                deck.remove(card)
                above = deck.to_list()[max(deck.size - self.depth.value(state, frame), 0) :]
                deck.add(card)
                for other in above:
                    deck.remove(other)
                    deck.add(other)

    def worth(self, judge: Judge, scope: Scope) -> i64:
        return 0


WORDS.add("effect", "sink it by {count}", Sink)
define(
    WORDS,
    "effect",
    "put {selection} beneath top {count} of deck",
    "(put # on top of deck; sink it by ##)",
)


@final
class LeaveCombat(OnCards):
    def suits(self, state: State, scope: Scope, card: Card) -> bool:
        return card.attacking or card.blocks != NOBODY

    def apply(self, state: State, frame: Frame, cards: list[Card]) -> None:
        for card in cards:
            magic(state).remove_from_combat(card)

    def worth_on(self, judge: Judge, scope: Scope, card: Card) -> i64:
        referee = magic_judge(judge)
        gain = referee.rescue(card) - referee.missed_combat(card)
        return judge.favor(scope, card.controller) * gain


WORDS.add("effect", "remove {selection} from combat", LeaveCombat)
