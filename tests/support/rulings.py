"""Plays a ruling, which is three lines: a position, what is done, and what must then be so.

    "field: Elf; Forest*2 | hand: Shock | foe field: Bear"
    "cast Shock > Bear | next turn"
    "foe graveyard has 1 Bear | Elf is 1/1"

`|` parts the items. What follows `>` answers the questions that come up, and a question with no
answer gets its first option other than declining. The stack resolves after each step, unless the
next begins with "in response". The table has no citizens, and the boss counts as a player.
"""

import re

from city_scenario import ALLY, FOE, ME, ZONES, Town, seat
from city_scenario import card as made_up

from sim.engine.actions import ACCEPT, PASS, card_of, verb_of
from sim.engine.moves import relocate
from sim.engine.terms import BATTLEFIELD, COLORS, NOBODY, NOWHERE, PLAYING, TYPES
from sim.magic import terms
from sim.magic.rules.cards import MagicDefinition
from sim.magic.rules.play_options import PLAYING_FREE
from sim.magic.rules.priority import ORDERING, Priority
from sim.magic.words.descriptions import Subtype

SEATS = {"": ME, "ally ": ALLY, "foe ": FOE}
_STEPS = {
    "combat": terms.BEGINNING_OF_COMBAT,
    "second main": terms.SECOND_MAIN,
    "end step": terms.END_STEP,
    "blockers": terms.DECLARE_BLOCKERS,
}
_PLACE = f"(|ally |foe )({'|'.join(ZONES)})"
_RULES = {"boss_counts_as_player": True, "enemy_optional": "always"}
_PROPS = [
    made_up("pause", "in exile: {0}: do nothing"),  # so that nothing resolves without a stop
    made_up("boss", type="Boss", hp=60, cost=""),
    made_up("blank", type="Artifact", cost=""),
]
_BYSTANDER = MagicDefinition("bystander", "bystander", {TYPES: terms.UNTOUCHABLE}, frozenset(), [])


def items(line):
    return [item for item in line.split(" | ") if item]


def names_in(position):
    listed = "; ".join(item.partition(": ")[2] for item in items(position))
    return {entry.partition("*")[0] for entry in listed.split("; ")}


class _Table(Town):
    def __init__(self, seats, cards, rules):
        super().__init__(seats, cards, rules)
        state = self.state
        for citizen in state.zone(NOBODY, BATTLEFIELD).to_list():
            relocate(state, citizen, NOWHERE, 0, NOBODY)
            state.add_card(_BYSTANDER, NOBODY, BATTLEFIELD)
        for number in SEATS.values():
            for held in self.cards(number, BATTLEFIELD):
                state.put_counters(held, terms.LOYALTY_COUNTER, held.printed.stats[terms.LOYALTY])
        state.rotation[0], state.rotation[1] = ALLY, ME
        state.automatic = 0  # the ruling answers for the enemy too


class Ruling:
    def __init__(self, position, cards):
        zones = {number: {} for number in SEATS.values()}
        for item in items(position):
            whose, zone, listed = re.fullmatch(_PLACE + ": (.*)", item).groups()
            zones[SEATS[whose]][zone] = listed
        zones[ALLY]["exile"] = "pause"
        seats = [seat(**zones[number]) for number in (ME, ALLY, FOE)]
        self.game = _Table(seats, [*cards, *_PROPS], _RULES).go()
        self.state = self.game.state
        self.answers = []

    # What is done.

    def play(self, line):
        for step in items(line):
            deed, *answers = step.removeprefix("in response ").split(" > ")
            if not step.startswith("in response "):
                self.resolve()
            self.answers += answers
            self.take(deed)
            self.go_on(lambda: isinstance(self.state.frame.node, Priority))
        self.resolve()
        assert not self.answers, f"never asked: {self.answers}\n{self.game.story}"
        return self

    def resolve(self):
        state = self.state
        self.go_on(lambda: isinstance(state.frame.node, Priority) and not state.stack)

    def go_on(self, until):
        while self.state.status == PLAYING and not until():
            self.state.apply(self.answer())

    def answer(self):
        state, options = self.state, self.state.options.to_list()
        if isinstance(state.frame.node, Priority):
            return PASS
        for option, text in zip(options, self.game.options, strict=True):
            if self.answers and state.frame.node is not ORDERING and self.fits(option, text):
                del self.answers[0]
                return option
        is_a_declaration = self.game.options[0] in ("attack with no more", "block no more")
        return PASS if is_a_declaration else next((o for o in options if o != PASS), PASS)

    def fits(self, option, text):
        words = self.answers[0]
        if words in ("yes", "no"):
            return option == (ACCEPT if words == "yes" else PASS) and "attack with" not in text
        if words.startswith("foe's "):
            return words[6:] in text and self.state.cards[card_of(option)].controller == FOE
        return text.partition(" ")[2] == words if words in ("me", "ally", "foe") else words in text

    def take(self, deed):
        state, game = self.state, self.game
        verb, _, name = deed.partition(" ")
        if deed == "resolve one":
            top = state.stack[-1]
            self.go_on(lambda: top not in state.stack and isinstance(state.frame.node, Priority))
        elif deed == "next turn":
            turn = state.turn
            self.go_on(lambda: state.turn > turn and state.active == ME and game.is_resting())
        elif verb == "to":
            self.go_on(lambda: state.phase >= _STEPS[name])
        elif verb == "attack":
            self.answers[:0] = [f"attack with {one}" for one in name.split("; ")]
            self.go_on(lambda: state.phase >= terms.DECLARE_ATTACKERS)
        elif verb == "foe":
            name = name.removeprefix("casts ")
            card = next(c for c in game.cards(FOE, ZONES["hand"]) if name in c.printed.name)
            state.options.clear()
            state.frame[0] = 0  # the passes so far
            PLAYING_FREE.start(state, FOE, card)
            state.decider = NOBODY
            state.advance()
        else:
            self.go_on(lambda: state.decider == ME or not state.stack)
            state.apply(self.option_for(verb, name))

    def option_for(self, verb, name):
        """`use Elf 2` is the second of the card's abilities that are on offer."""
        game, state = self.game, self.state
        if verb != "use":
            assert game.can(f"{verb} {name}"), f"{verb} {name}: {game.options}\n{game.story}"
            return game.matching(f"{verb} {name}")[0]
        name, number = re.fullmatch(r"(.*?)(?: (\d))?", name).groups("1")
        uses = [o for o in state.options.to_list() if verb_of(o) == terms.ACTIVATE]
        uses = [o for o in uses if name in state.name(state.cards[card_of(o)])]
        assert len(uses) >= int(number), f"use {name}: {game.options}\n{game.story}"
        return uses[int(number) - 1]

    # What must be so.

    def untrue(self, line):
        return [claim for claim in items(line) if not self.holds(claim)]

    def holds(self, claim):
        game = self.game
        if found := re.fullmatch(_PLACE + r" has (\d+) ?(.*)", claim):
            whose, zone, count, name = found.groups()
            return len(self.named(name, SEATS[whose], zone)) == int(count)
        if found := re.fullmatch(r"(life|boss) ([-+]\d+)", claim):
            return -(game.lost if found[1] == "life" else game.dealt) == int(found[2])
        whose, name, verb, what = re.fullmatch(
            "(ally |foe |)(.*) (is|has|lacks) (.*)", claim.replace(" is not ", " lacks ")
        ).groups()
        cards = self.named(name, SEATS[whose], "field")
        return any(self.is_so(card, what) != (verb == "lacks") for card in cards)

    def named(self, name, number, zone):
        cards = self.game.cards(number, ZONES[zone])
        cards = [
            card for card in cards if card.printed.id not in ("boss", "blank") or zone == "hand"
        ]
        return [c for c in cards if name in ("", c.definition.name.partition(" // ")[0])]

    def is_so(self, card, what):
        state = self.state
        if re.fullmatch(r"-?\d+/-?\d+", what):
            return what == f"{state.power(card)}/{state.toughness(card)}"
        if found := re.fullmatch(r"(\d+) (.*)", what):
            count = card.damage if found[2] == "damage" else card.counters.get(found[2], 0)
            return count == int(found[1])
        if what in terms.KEYWORD_BITS:
            return state.has_keyword(card, terms.KEYWORD_BITS[what])
        if what in terms.TYPE_BITS:
            return state.number(card, TYPES) & terms.TYPE_BITS[what] != 0
        if what in terms.COLOR_NAMES:
            return state.number(card, COLORS) >> terms.COLOR_NAMES.index(what) & 1 != 0
        if what == "tapped":
            return card.tapped
        assert what[0].isupper(), f"{what!r} is no quality"
        return Subtype(what).passes(state, card.scope(), card)
