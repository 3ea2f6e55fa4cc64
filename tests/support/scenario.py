"""Sets up a position in a few lines, and plays it by the words of its replay."""

from transcript import Narrator

from sim.engine.index import register_printed
from sim.engine.terms import DECK, HAND, NOBODY, PLAYING


class Scenario:
    """A game's subclass fills the table with `put`, starts a frame, and calls `go`."""

    def __init__(self, state):
        self.state = state
        self.narrator = state.recorder = Narrator()
        state.observed = state.narrating = True
        state.skips_forced = False
        state.clear(1)

    def is_resting(self):
        """Whether to stop here even with a single option, as in a main phase."""
        raise NotImplementedError

    def put(self, seat, zone, card_id, face_down=False):
        state = self.state
        card = state.add_card(state.definitions[card_id], seat, zone)
        if face_down:
            card.face_down = True
            card.definition = state.back_of(card)
        if not face_down and zone not in (DECK, HAND):
            card.seen = state.everyone
        elif state.private_zones >> zone & 1:
            card.seen = 1 << state.team(seat)
        register_printed(state, card)
        state.steady.forget()
        return card

    def go(self):
        state = self.state
        state.advance()
        while state.status == PLAYING and state.options.size == 1 and not self.is_resting():
            state.apply(state.options.at(0))
        return self

    @property
    def options(self):
        return [self.state.describe(option) for option in self.state.options.to_list()]

    def spell_out(self, words):
        """Lets a test name cards by id."""
        definitions = self.state.definitions
        return " ".join(definitions[w].name if w in definitions else w for w in words.split(" "))

    def matching(self, words):
        wanted = self.spell_out(words)
        offered = list(zip(self.options, self.state.options.to_list(), strict=True))
        exact = [option for text, option in offered if text == wanted]
        return exact or [option for text, option in offered if wanted in text]

    def can(self, words):
        return bool(self.matching(words))

    def do(self, *choices):
        """Takes, in turn, the one option whose description holds each text."""
        for words in choices:
            found = self.matching(words)
            assert len(found) == 1, f"{words!r} among {self.options}\n{self.story}"
            self.state.apply(found[0])
            self.go()
        return self

    def cards(self, seat, zone):
        return self.state.zone(seat, zone).to_list()

    def ids(self, seat, zone):
        return [card.printed.id for card in self.cards(seat, zone)]

    def card(self, card_id, seat=NOBODY):
        """The first such card outside the decks."""
        state = self.state
        return next(
            card
            for card in (state.cards[index] for index in range(state.card_count))
            if card.printed.id == card_id and card.zone != DECK and seat in (NOBODY, card.owner)
        )

    @property
    def story(self):
        return "\n".join(self.narrator.lines)
