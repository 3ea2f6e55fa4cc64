"""Any game is played through this small interface, which also counts turns and ends games."""

from __future__ import annotations

from typing import final

from librt.vecs import append
from mypy_extensions import i64, mypyc_attr

from sim.engine.errors import IllegalActionError
from sim.engine.hooks import Hooks
from sim.engine.index import expire, register_printed
from sim.engine.knowledge import resample
from sim.engine.streams import subkey
from sim.engine.terms import (
    DECIDED,
    DECK,
    DRAW,
    NOBODY,
    NOWHERE,
    PLAYING,
    THIS_TURN,
    TIMEOUT,
    UNTIL_OWN_TURN,
)
from sim.engine.work import (
    MAX_DECISIONS_A_TURN,
)


@mypyc_attr(allow_interpreted_subclasses=True)
class State(Hooks):
    """A state is a game in progress, which an agent plays and a game subclasses.

    It is built in layers, each with a job and a file: `Position`, `Narration`, `Flow` and `Hooks`.
    """

    # What an agent uses.

    @final
    def reset(self, seed: i64, index: i64) -> None:
        """Starts game `index`, and plays up to its first decision."""
        self.lay_out(seed, index)
        self.advance()

    @final
    def lay_out(self, seed: i64, index: i64) -> None:
        """Shuffles the decks of game `index`, and deals nothing yet."""
        self.clear(subkey(seed, index))
        self.stacked = None
        self.first = self.active = index & 1
        for seat in range(self.seats):
            self._lay_deck(seat)

    @final
    def apply(self, chosen: i64) -> None:
        """Takes one of `options`, and plays on to the next choice among two or more."""
        if self.decider == NOBODY or not self.options.has(chosen):
            raise IllegalActionError(f"action {chosen} is not among {self.options.to_list()}")
        self.decisions += 1
        self._answer(self.decider, chosen)
        if self.decisions - self.decisions_before_turn > MAX_DECISIONS_A_TURN:
            self.status = TIMEOUT
        self.advance()

    @final
    def clone(self) -> State:
        """Returns a new state in the same position. This is slow: keep it and use `copy_from`."""
        twin = self.new_state()
        twin.copy_from(self)
        return twin

    def resample(self, key: i64) -> None:
        resample(self, key)

    @final
    def describe(self, chosen: i64) -> str:
        """Describes an option as a verb phrase, with nothing that the decider cannot see."""
        return self.frame.node.describe(self, self.frame, chosen)

    @final
    def _lay_deck(self, seat: i64) -> None:
        """Lays out a seat's deck in the order that `shuffle` would give it."""
        definitions = self.lists[seat]
        order = self.shuffles[seat].permutation(len(definitions))
        deck = self.zone(seat, DECK)
        while len(self.cards) < self.card_count + len(definitions):
            self.cards = append(self.cards, self.new_card(len(self.cards)))
        for slot in order:
            card = self.cards[self.card_count]
            card.version = 0
            card.become_new(definitions[slot], seat, DECK)
            register_printed(self, card)
            deck.add(card)
            self.card_count += 1

    # Turns and endings, which the rules of a game call.

    def begin_turn(self, seat: i64) -> None:
        """Counts a turn of the game's length, or cuts the game off at the turn limit."""
        if self.turn >= self.turn_limit:
            self.status = TIMEOUT
        else:
            if self.turn == 0 and self.observed:
                self.recorder.dealt(self)
            self.turn += 1
            self.hand_over(seat)

    @final
    def hand_over(self, seat: i64) -> None:
        """Makes it the turn of a seat's team."""
        self.active = seat
        self.steps = 0
        self.decisions_before_turn = self.decisions
        if self.used or self.history:
            self.used.clear()
            self.history.clear()
        for holder in range(NOBODY, self.seats):
            gone = self.zone(holder, NOWHERE)
            while gone.size:
                token = gone.top()
                gone.remove(token)
                self.spare.add(token)
            if self.durations >> UNTIL_OWN_TURN & 1 and self.team(holder) == self.team(seat):
                expire(self, UNTIL_OWN_TURN, holder)
        if self.stacked is not None:
            self.stacked.after_set_up(self)
        if self.observed:
            self.recorder.turn_began(self)

    @final
    def end_turn(self) -> None:
        expire(self, THIS_TURN)

    @final
    def record_turn(self) -> None:
        """Records a counted turn as it ends. The playout records the last turn itself."""
        done = self.work.done
        self.recorder.turn_ended(self)
        self.work.set(done)  # who listens must not change where a game is cut off

    @final
    def decide(self, winner: i64, ending: i64) -> None:
        """Ends the game with a win for a side, or with a draw for `NOBODY`."""
        if self.status == PLAYING:
            self.status = DRAW if winner == NOBODY else DECIDED
            self.winner = winner
            self.ending = ending
