"""Writes down all that the rules tell, with every choice and ability in the notation's words.

A replay leaves much of that out, for a person's sake. Tests of the rules want all of it.
"""

from sim.engine.recorder import Recorder
from sim.engine.terms import AT_BOTTOM, DECK, DRAW, FACE_DOWN, HAND, NOWHERE, TIMEOUT


class Narrator(Recorder):
    def __init__(self):
        self.lines, self._repeated, self._repeats = [], "", 0

    def moving(self, state, card, zone, manner):
        if state.is_dealing() or zone == NOWHERE or state.goes_without_saying(card, zone):
            return
        name, place = state.name(card), state.zone_names[zone]
        if zone == DECK:
            place = f"{'bottom' if manner & AT_BOTTOM else 'top'} of the {place}"
        if card.zone == DECK and zone == HAND:
            self.say(f"{state.name(state.cards[card.owner])} draws {name}")
        elif card.zone == NOWHERE:
            self.say(f"a {name} token appears")
        else:
            self.say(f"{name} goes to the {place}{', face down' if manner & FACE_DOWN else ''}")

    def choosing(self, state, seat, chosen):
        if state.frame.node.is_worth_telling(state, state.frame, chosen):
            self._add(f"  {state.name(state.cards[seat])}: {state.describe(chosen)}")

    def resolving(self, state, source, text):
        self.say(f"{state.name(source)}: {text}")

    def say(self, line):
        self._add(f"    {line}")

    def heading(self, state, heading):
        if self.lines:
            self.sketch(state)
            self._add("")
        self._add(str(heading))

    def sketch(self, state):
        for line in state.sketch():
            self.say(line)

    def _add(self, line):
        if line and line == self._repeated:
            self._repeats += 1
            self.lines[-1] = f"{line} (×{self._repeats})"
        else:
            self._repeated, self._repeats = line, 1
            self.lines.append(line)


def transcript(table, seed, index):
    """Plays a game, and returns its lines."""
    narrator, state = Narrator(), table.state
    table.listen(narrator, True, True)
    table.play(seed, index)
    seats = [seat for seat in range(state.seats) if state.team(seat) == state.winner]
    won = "Won by " + " and ".join(state.name(state.cards[seat]) for seat in seats)
    verdict = {TIMEOUT: "Cut off", DRAW: "A draw"}.get(state.status, won)
    narrator.lines += ["", f"{verdict} in turn {state.turn}."]
    narrator.sketch(state)
    return narrator.lines
