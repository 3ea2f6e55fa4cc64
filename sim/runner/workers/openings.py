"""This module follows one deck through its own first turns: its draws, its plays and its mana."""

from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING

from sim.engine.cards import Card
from sim.engine.errors import RunawayError
from sim.engine.game import Game
from sim.engine.playout import GameTable
from sim.engine.recorder import Recorder
from sim.engine.state import State
from sim.engine.terms import BATTLEFIELD, DECK, ERROR, FACE_DOWN, HAND, PLAYING
from sim.runner.spec import CardSet, Followed
from sim.runner.store.rows import Rows
from sim.runner.store.tally import CardCount, CardCounts

if TYPE_CHECKING:
    from sim.runner.workers.jobs import Simulation

# What is counted for each own turn. The first two are of a card or a set, and the rest of the deck.
DRAWN, IN_PLAY = "drawn", "in play"
FOLLOWED, REACHED, SHORT, NO_COLOR, STUMBLED = (
    "followed",
    "reached",
    "short",
    "no color",
    "stumbled",
)
MULLIGAN = "mulligan"
THE_DECK = ""


def by_turn(what: str, turn: int) -> str:
    """Returns the name under which a tally counts this, beside the cards' events."""
    return f"{what} by {turn}"


def set_key(number: int) -> str:
    return f"set {number}\n"  # no card's id holds a line break


def count_openings(
    simulation: "Simulation", followed: Followed, seed: int, rows: Rows
) -> CardCounts:
    """Plays these games' first turns again. The counts are by 0 for going first, or 1."""
    counts: Counter[tuple[int, str, str]] = Counter()
    for index, status in rows.games[["game", "status"]].tolist():
        decks = simulation.decks_of(index)
        if followed.deck in decks and status != ERROR:
            seat, table = decks.index(followed.deck), simulation.table_of(index, is_reused=True)
            found = Follower(simulation.game, followed, seat).follow(table, seed, index)
            counts.update((int(table.state.first != seat), *each) for each in found)
    return {key: CardCount(games, 0, games) for key, games in counts.items()}


class Follower(Recorder):
    def __init__(self, game: Game, followed: Followed, seat: int) -> None:
        self._game, self._followed, self._seat = game, followed, seat
        self._turn = 0
        self._is_own_turn = False
        self._drawn: dict[int, str] = {}
        self._in_play: dict[int, str] = {}
        """These two give each card's id by its index, so that no card counts twice."""
        self._found: list[tuple[str, str]] = []

    def follow(self, table: GameTable, seed: int, index: int) -> list[tuple[str, str]]:
        """Plays a game's first turns, and returns each subject and each thing that held of it."""
        state = table.state
        table.listen(self, True)
        try:
            table.start(seed, index)
            while state.status == PLAYING and (
                self._turn < self._followed.turns or self._is_own_turn
            ):
                state.apply(table.agents[state.decider].choose(state))
        except RunawayError:
            state.break_off()
        self._end_turn(state, is_whole=False)
        # To leave out the games that are over would favour the draws that make games long.
        deck = state.zone(self._seat, DECK).to_list()
        while self._turn < self._followed.turns:
            self._turn += 1
            self._drawn |= {card.index: card.printed.id for card in deck[-1:]}
            del deck[-1:]
            self._found += self._cards_so_far()
        return [(THE_DECK, FOLLOWED), *dict.fromkeys(self._found)]

    def turn_began(self, state: State) -> None:
        self._end_turn(state, is_whole=True)
        if state.team(state.active) == state.team(self._seat) and self._turn < self._followed.turns:
            self._turn += 1
            self._is_own_turn = True

    def note(self, state: State, card: Card, event: str) -> None:
        if card.owner != self._seat or card.token:
            return
        if event == "opening":
            self._drawn[card.index] = card.printed.id
        elif event == "played":
            self._in_play[card.index] = card.printed.id
        elif event == MULLIGAN:
            self._found.append((THE_DECK, MULLIGAN))

    def dealt(self, state: State) -> None:
        self._drawn |= {c.index: c.printed.id for c in state.zone(self._seat, HAND).to_list()}

    def moving(self, state: State, card: Card, zone: int, manner: int) -> None:
        if card.owner != self._seat or card.token:
            return
        if zone == HAND and not state.is_dealing():
            self._drawn[card.index] = card.printed.id
        elif zone == BATTLEFIELD and not manner & FACE_DOWN:
            self._in_play[card.index] = card.printed.id

    def _end_turn(self, state: State, is_whole: bool) -> None:
        if self._is_own_turn:
            self._is_own_turn = False
            self._found += self._cards_so_far()
            if is_whole and self._game.mana_standing:
                mana, lacks_color = self._game.mana_standing(state, self._seat)
                held = {REACHED: True, SHORT: mana < self._turn, NO_COLOR: lacks_color}
                held[STUMBLED] = held[SHORT] or lacks_color
                self._found += [
                    (THE_DECK, by_turn(what, self._turn)) for what in held if held[what]
                ]

    def _cards_so_far(self) -> Iterator[tuple[str, str]]:
        for what, cards in ((DRAWN, self._drawn), (IN_PLAY, self._in_play)):
            copies, name = Counter(cards.values()), by_turn(what, self._turn)
            yield from ((card, name) for card in copies)
            for number, wanted in enumerate(self._followed.sets):
                if _is_met(wanted, copies):
                    yield set_key(number), name


def _is_met(wanted: CardSet, copies: Counter[str]) -> bool:
    found = (copies[card] >= count for card, count in wanted.copies.items())
    return all(found) if wanted.needs_all else any(found)
