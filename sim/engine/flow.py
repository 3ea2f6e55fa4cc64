"""A stack of frames runs the rules, and stops whenever a player is asked a question."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Final, final

from librt.vecs import append, vec
from mypy_extensions import i64, mypyc_attr

from sim.engine.actions import ACCEPT, PASS, IntList, action, card_of, detail_of, verb_of
from sim.engine.cards import Card, Definition, Zone
from sim.engine.errors import RunawayError
from sim.engine.index import release_modifiers
from sim.engine.knowledge import knows, look_alike
from sim.engine.markers import NotCopied
from sim.engine.narration import Narration
from sim.engine.nodes import Effect
from sim.engine.scopes import Frame, Scope
from sim.engine.spec import Setup
from sim.engine.terms import (
    BATTLEFIELD,
    BY_RULE,
    NOBODY,
    PLAYING,
    TIMEOUT,
)
from sim.engine.work import (
    MAX_DEPTH,
    MAX_STEPS_A_TURN,
    MAX_WAITING,
    work_of_decision,
    work_of_step,
)

if TYPE_CHECKING:
    from sim.engine.state import State


@mypyc_attr(allow_interpreted_subclasses=True)
class Flow(Narration):
    """This layer of `State` holds all control flow, so any decision is a point at which to copy."""

    def __init__(
        self,
        setup: Setup,
        definitions: Mapping[str, Definition],
        rules: Effect,
        teams: list[int],
        zone_names: list[str],
    ) -> None:
        """`rules` is the procedure that plays a whole game, and `teams` gives each seat's side."""
        super().__init__(setup, definitions, teams, zone_names)
        self.rules: NotCopied[Effect] = rules
        self.automatic: NotCopied[i64] = 0
        """A bit for each seat whose choices are left to the dice."""
        self.frame = Frame(rules)
        self.frames = vec[Frame]([self.frame])
        self.depth: i64 = 1
        self.source_zone: i64 = NOBODY
        """The zone of the running ability's card as the ability began. The game sets it."""
        self.options: Final = IntList()
        """The decider's legal actions."""

        self.steps: i64 = 0
        self.in_play: i64 = 0
        """The last count of cards on the battlefield and waiting abilities, which prices work."""
        self._battlefields: Final[NotCopied[vec[Zone]]] = vec[Zone](
            [self.zone(seat, BATTLEFIELD) for seat in range(NOBODY, self.seats)]
        )
        self.ran_away = False
        """Whether play was broken off, which may leave scratch space in any condition."""
        self.decisions: i64 = 0
        self.decisions_before_turn: i64 = 0
        self.waited_before: i64 = 0
        """The number of waiting abilities that are older than the running step."""
        self.skips_forced: NotCopied[bool] = True
        """Whether a choice with only one answer is made without asking the player."""

    def clear(self, key: i64) -> None:
        super().clear(key)
        self.steps = self.in_play = self.decisions = self.decisions_before_turn = 0
        self.waited_before = 0
        self.ran_away = False
        self.source_zone = NOBODY
        self.options.clear()
        self.depth = 0
        self.begin(self.rules, self.cards[0].scope(), BY_RULE)

    def copy_from(self, other: State) -> None:
        super().copy_from(other)
        while len(self.frames) < other.depth:
            self.frames = append(self.frames, Frame(self.rules))
        for depth in range(other.depth):
            self.frames[depth].copy_from(other.frames[depth])
        self.depth = other.depth
        self.frame = self.frames[other.depth - 1]
        self.source_zone = other.source_zone
        self.options.copy_from(other.options)
        self.steps = other.steps
        self.in_play = other.in_play
        self.waited_before = other.waited_before
        self.ran_away = other.ran_away
        self.decisions = other.decisions
        self.decisions_before_turn = other.decisions_before_turn

    # Frames.

    @final
    def advance(self) -> None:
        """Runs frames until somebody must decide, or the game is over."""
        state = self.as_state()
        try:
            while self.decider == NOBODY and self.status == PLAYING:
                frame = self.frame
                if frame.done:
                    self._pop()
                else:
                    self.steps += 1
                    self.waited_before = len(self.waiting)
                    if self.steps > MAX_STEPS_A_TURN or self.waited_before > MAX_WAITING:
                        raise RunawayError
                    if self.steps & 15 == 0:
                        self._count_in_play()
                    self.work.add(1 + work_of_step(self.in_play))
                    frame.node.run(state, frame)
            if self.status == PLAYING:
                self._count_in_play()
                self.work.add(work_of_decision(self.in_play, self.options.size))
        except RunawayError:
            self.break_off()

    @final
    def break_off(self) -> None:
        """Ends the game as a timeout, after a `RunawayError`."""
        self.status = TIMEOUT
        self.decider = NOBODY
        self.ran_away = True
        release_modifiers(self.as_state())

    @final
    def count_step(self) -> None:
        self.count_steps(1)

    @final
    def count_steps(self, steps: i64) -> None:
        """Counts steps of work. An agent's thinking counts too, so `Agent.choose` may raise."""
        if self.status == PLAYING:
            self.work.add(steps)
            if self.decider == NOBODY:
                self.steps += steps
                if self.steps > MAX_STEPS_A_TURN or len(self.waiting) > MAX_WAITING:
                    raise RunawayError

    @final
    def _count_in_play(self) -> None:
        in_play: i64 = len(self.waiting)
        for battlefield in self._battlefields:
            in_play += battlefield.size
        self.in_play = in_play

    @final
    def begin(self, node: Effect, scope: Scope, cause: i64) -> Frame:
        """Starts an ability or a procedure of the rules, on top of whatever is running."""
        if self.depth == len(self.frames):
            if self.depth >= MAX_DEPTH:
                raise RunawayError
            self.frames = append(self.frames, Frame(node))
        frame = self.frames[self.depth]
        frame.start(node, scope, cause)
        self.frame = frame
        self.depth += 1
        return frame

    @final
    def begin_for(self, seat: i64, procedure: Effect) -> Frame:
        return self.begin(procedure, self.cards[seat].scope(), BY_RULE)

    @final
    def call(self, node: Effect) -> Frame:
        """Starts a part of the running ability, which shares its names for cards."""
        frame = self.begin(node, self.frame, self.frame.cause)
        frame.hands_back = True
        return frame

    @final
    def _pop(self) -> None:
        finished = self.frame
        self.depth -= 1
        self.frame = self.frames[self.depth - 1]
        if finished.hands_back:
            self.frame.bindings = finished.bindings

    # Questions.

    @final
    def offer(self, choice: i64) -> None:
        self.options.add(choice)

    @final
    def offer_card(self, seat: i64, verb: i64, card: Card, detail: i64 = 0) -> None:
        """Offers an action on a card, unless it is on offer for one that looks the same.

        The dice get every card, so that each is as likely as any other.
        """
        for position in range(i64(0) if self.automatic >> seat & 1 else self.options.size):
            offered = self.options.at(position)
            if verb_of(offered) == verb and detail_of(offered) == detail:
                rival = self.cards[card_of(offered)]
                maybe = rival.printed is card.printed or not knows(self, seat, card)
                if maybe and look_alike(self.as_state(), seat, rival, card):
                    return
        self.options.add(action(verb, card.index, detail))

    def ask(self, seat: i64) -> None:
        """Puts what was offered to a player. The running frame runs again with the answer."""
        if self.options.size == 1 and self.skips_forced:
            self._answer(seat, self.options.at(0))
        elif self.automatic >> seat & 1:
            self._answer(seat, self.options.at(self.dice.below(self.options.size)))
        elif self.options.size == 0:
            raise RuntimeError("a question was asked with no answer on offer")
        else:
            self.decider = seat

    @final
    def ask_whether(self, seat: i64) -> None:
        self.offer(PASS)
        self.offer(ACCEPT)
        self.ask(seat)

    @final
    def ask_about_mulligan(self, seat: i64) -> None:
        """Asks whether to take a new hand, unless the game's start has the seat keep its first."""
        self.offer(PASS)
        if self.stacked is None or self.stacked.allows_mulligan(seat):
            self.offer(ACCEPT)
        self.ask(seat)

    @final
    def _answer(self, seat: i64, chosen: i64) -> None:
        self.decider = NOBODY
        if self.narrating and (chosen != PASS or self.options.size > 1):
            self.recorder.choosing(self.as_state(), seat, chosen)
        self.frame.answer = chosen
        self.options.clear()
