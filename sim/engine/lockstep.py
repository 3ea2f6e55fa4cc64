"""A changed copy of a game repeats the real game's choices, to show if the change matters."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.engine.actions import PASS, IntList, card_of, verb_of
from sim.engine.cards import Card
from sim.engine.playout import GameTable
from sim.engine.recorder import BatchRecorder, Recorder
from sim.engine.state import State
from sim.engine.terms import DECK, GRAVEYARD, NOBODY, PLAYING

_MODULUS: Final = 4_398_046_511_093
"""A prime that keeps a hash within 63 bits, so that compiled code does not overflow."""


@final
class LockstepCopy:
    """A lockstep copy is a game whose cards lack something that the real game's have.

    No agent plays it, since an agent that reads a card may play otherwise for a text that does
    nothing. It sits out the questions that only the real game asks.
    """

    def __init__(self, state: State, emptied_spell: str = "") -> None:
        """`emptied_spell` is the id of a spell that lost its effect, and so is easier to use."""
        self.state = state
        self.emptied_spell = emptied_spell
        self.has_diverged = False
        """Whether the copy has differed from the real game."""

    def follow(self, real: State, chosen: i64) -> None:
        """Makes the real game's choice, if it is on offer. Both stand at the same question."""
        state = self.state
        if (
            chosen == PASS
            and state.options.has(PASS)
            and _meaning(state, PASS) != _meaning(real, PASS)
        ):
            return  # the real game lets an ability go by, which this one never had
        state.dice.position = real.dice.position
        if state.options.to_list() == real.options.to_list():
            state.apply(chosen)
            return
        # An ability's number within its card may differ, so options go by what they say.
        allowed = [_meaning(real, option) for option in real.options.to_list()]
        offered = {_meaning(state, option): option for option in state.options.to_list()}
        for meaning, option in offered.items():
            if meaning not in allowed and not self._uses_emptied_spell(option):
                self.has_diverged = True
        if (wanted := _meaning(real, chosen)) in offered:
            state.apply(offered[wanted])

    def decline_emptied_spell(self, real: State) -> None:
        """Declines each chance that only the emptied spell gives the copy."""
        state = self.state
        while self.emptied_spell and state.status == PLAYING and not same_question(state, real):
            options = state.options.to_list()
            if [option for option in options if not self._uses_emptied_spell(option)] != [PASS]:
                return
            state.apply(PASS)

    def _uses_emptied_spell(self, option: i64) -> bool:
        card = self.state.cards[card_of(option)]
        return self.emptied_spell != "" and card.printed.id == self.emptied_spell


def _meaning(state: State, option: i64) -> str:
    return f"{verb_of(option)} {card_of(option)} {state.describe(option)}"


def same_question(one: State, other: State) -> bool:
    if one.decider != other.decider or one.turn != other.turn or one.depth != other.depth:
        return False
    for depth in range(one.depth):
        mine, theirs = one.frames[depth], other.frames[depth]
        if mine.step != theirs.step or mine.source != theirs.source:
            return False
        if type(mine.node) is not type(theirs.node) or mine.node.text != theirs.node.text:
            return False
    return True


@final
class RecordedGame:
    """This record holds the choices of one game of a study, and the cards that took part."""

    def __init__(self, seed: i64, index: i64) -> None:
        self.seed = seed
        self.index = index
        self.choices: list[int] = []
        self._batch = BatchRecorder(keep_events=True, keep_turns=False)
        self._outside_at_end: set[str] = set()

    def has(self, card: str) -> bool:
        """Tells whether a card of this id was ever outside a deck."""
        return card in self._outside_at_end or card in self._batch.words

    def record(self, table: GameTable) -> None:
        state = table.state
        table.listen(self._batch, True)
        table.start(self.seed, self.index)
        while state.status == PLAYING:
            self.choices.append(table.agents[state.decider].choose(state))
            state.apply(self.choices[-1])
        table.listen(Recorder(), False)
        for number in range(state.card_count):
            if state.cards[number].zone != DECK:
                self._outside_at_end.add(state.cards[number].printed.id)


def play_in_lockstep(
    real: State, recording: RecordedGame, copies: list[LockstepCopy], lead: i64
) -> None:
    """Plays a recorded game again, and marks the copies that cannot play it alike.

    `lead` is the position of that statistic, which is an opinion and so is not compared.
    """
    real.reset(recording.seed, recording.index)
    for copy in copies:
        copy.state.reset(recording.seed, recording.index)
    for chosen in recording.choices:
        if not copies:
            return
        position = _position(real, lead)
        for copy in copies:
            state = copy.state
            if state.turn < real.turn:
                copy.decline_emptied_spell(real)
                copy.has_diverged = state.turn < real.turn
            elif copy.emptied_spell and _position(state, lead) == position:
                copy.decline_emptied_spell(real)
            if same_question(state, real) and _position(state, lead) == position:
                copy.follow(real, chosen)
        copies = [copy for copy in copies if not copy.has_diverged]
        real.apply(chosen)
    for copy in copies:
        copy.decline_emptied_spell(real)
        copy.has_diverged = _position(copy.state, lead) != _position(real, lead)


def _position(state: State, lead: i64) -> i64:
    """Hashes what lies on the table. Characteristics count only by what they bring about."""
    digest = _mix(_mix(state.turn, state.status), state.winner)
    for seat in range(NOBODY, state.seats):
        for kind in range(state.zones_a_seat):
            zone = state.zone(seat, kind)
            if zone.size == 0:
                continue
            digest = _mix(_mix(digest, kind), zone.size)
            if kind == DECK or kind == GRAVEYARD:  # what lies deeper tells once it comes out
                digest = _with_card(digest, zone.top())
            else:
                for card in zone.cards:
                    digest = _with_card(digest, card)
    row = IntList()
    for side in range(2 if state.turn else 0):
        row.clear()
        state.measure(side, row)
        for column in range(row.size):
            if column != lead:
                digest = _mix(digest, row.at(column))
    return digest


def _with_card(digest: i64, card: Card) -> i64:
    digest = _mix(_mix(digest, hash(card.printed.id)), card.index)
    digest = _mix(_mix(_mix(digest, card.controller), card.seen), card.damage)
    digest = _mix(_mix(digest, card.host), card.blocks)
    digest = _mix(digest, int(card.tapped) + 2 * int(card.face_down) + 4 * int(card.attacking))
    if card.counters:
        digest = _mix(digest, hash(frozenset(card.counters.items())))
    return digest


def _mix(digest: i64, number: i64) -> i64:
    return (digest * 1_000_003 + (number & 0xFFFF_FFFF)) % _MODULUS
