"""A position, the small interface through which any game is played, and the hooks that it fills."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from sim.engine.actions import ACCEPT, PASS, Numbers, action, card_of, detail_of, verb_of
from sim.engine.cards import NO_DEFINITION, Card, Definition, Zone, index_of
from sim.engine.errors import IllegalActionError, RunawayError
from sim.engine.index import EMPTY_INDEX, Index, enlist_printed, expire, release_modifiers
from sim.engine.knowledge import knows, look_alike, resample
from sim.engine.moves import carry_out_damage, carry_out_draw, carry_out_moves, move_all
from sim.engine.nodes import Effect
from sim.engine.query import value
from sim.engine.recorder import Recorder
from sim.engine.scopes import AbilityInstance, Event, Frame, Scope
from sim.engine.spec import Setup
from sim.engine.streams import DICE, SHUFFLES, Stream, subkey
from sim.engine.terms import (
    BATTLEFIELD,
    BY_RULE,
    DECIDED,
    DECK,
    DRAW,
    DRAWS,
    GRAVEYARD,
    HAND,
    IS_DAMAGED,
    NOBODY,
    NOWHERE,
    PLAYING,
    SEAT,
    STACK,
    THIS_TURN,
    TIMEOUT,
    UNTIL_OWN_TURN,
)
from sim.engine.work import (
    MAX_CARDS,
    MAX_DECISIONS_A_TURN,
    MAX_DEPTH,
    MAX_STEPS_A_TURN,
    MAX_WAITING,
    Work,
    of_a_decision,
    of_a_step,
)


class State:
    """Holds only what play changes, beside pointers to rules that never do.

    It is reset and copied into, and not allocated anew. Card `n` stands for the player in seat `n`.
    """

    def __init__(
        self,
        setup: Setup,
        definitions: Mapping[str, Definition],
        rules: Effect,
        teams: list[int],
        zone_names: list[str],
    ) -> None:
        """`rules` is the procedure that plays a whole game, and `teams` gives each seat's side."""
        self.setup = setup
        self.definitions = definitions
        self.rules = rules
        self.zone_names = zone_names
        self.seats: i64 = len(teams)
        self.teams: Final = vec[i64](teams + [NOBODY])  # seat -1 is nobody's
        self.everyone: i64 = (2 << max(teams)) - 1
        self.turn_limit: i64 = setup.options.turn_limit
        self.lists = [[definitions[card] for card in deck.cards] for deck in setup.decks]
        self.ranked = [definitions[card] for card in sorted(definitions)]
        self.ranks = {definition: rank for rank, definition in enumerate(self.ranked)}
        self.bits_differ = len({card.bit for card in self.ranked}) == len(self.ranked)
        self.players = [Definition("", deck.name, {}, frozenset(), []) for deck in setup.decks]
        self.automatic: i64 = 0
        """A bit for each seat whose choices are left to the dice."""
        self.private_zones: i64 = 1 << HAND
        """Where a player may look at their own hidden cards."""
        self.remembered: i64 = 0
        self.has_replacements = False
        for definition in definitions.values():
            self.remembered |= definition.remembers
            self.has_replacements |= definition.has_replacements

        self.cards = vec[Card]()
        self.card_count: i64 = 0
        self.zones_a_seat: i64 = len(zone_names)
        self.zones: Final = vec[Zone]([Zone() for _ in range((len(teams) + 1) * len(zone_names))])
        self.spare: Final = Zone()
        """Cards of tokens that are long gone, for new tokens to use."""
        self.modifiers: Final = Index()
        self.triggers: Final = Index()
        self.replacements: Final = Index()
        self.durations: i64 = 0
        self.changed_keywords: i64 = 0
        """Those that any modifier of this game has given or taken. The rest are as printed."""
        self.bystanders_changed = True
        """Whether a card that nobody controls may have changed since a game last cleared this."""
        self.waiting: list[AbilityInstance] = []
        """Triggered abilities, oldest first. When and how they resolve is up to the game."""
        self.waited_before: i64 = 0
        """How many of them are older than the running step, whose events are simultaneous."""
        self.used: list[AbilityInstance] = []
        self.history: list[Event] = []
        """This turn's events of the `remembered` kinds."""
        self.shuffles: Final = vec[Stream]([Stream() for _ in teams])
        self.dice: Final = Stream()

        self.frame = Frame(rules)
        self.frames = vec[Frame]([self.frame])
        self.depth: i64 = 1
        self.source_zone: i64 = NOBODY
        """Where the card of the running ability was as that began. It is the game's to set."""
        self.decider: i64 = NOBODY
        self.options: Final = Numbers()
        """The decider's legal actions."""

        self.first: i64 = 0
        self.active: i64 = 0
        self.turn: i64 = 0
        self.clock: i64 = 0
        self.steps: i64 = 0
        self.work: Final = Work()
        self.in_play: i64 = 0
        """Cards on the battlefield and abilities that wait, as last counted. It prices work."""
        self.ran_away = False
        """Whether play was broken off, which may leave scratch space in any condition."""
        self.decisions: i64 = 0
        self.decisions_before_turn: i64 = 0
        self.status: i64 = PLAYING
        self.winner: i64 = NOBODY
        self.ending: i64 = NOBODY

        self.recorder = Recorder()
        self.observed = False
        """Whether the recorder wants to hear of each card."""
        self.narrating = False
        self.skips_forced = True
        """Turn it off to step through the choices that have only one answer."""

    # The interface of a game.

    def reset(self, seed: i64, index: i64) -> None:
        """Starts game `index`, and plays up to its first decision."""
        self.clear(subkey(seed, index))
        self.first = self.active = index & 1
        for seat in range(self.seats):
            self._lay_deck(seat)
        self.advance()

    def apply(self, chosen: i64) -> None:
        """Takes one of `options`, and plays on to the next choice among two or more."""
        if self.decider == NOBODY or not self.options.has(chosen):
            raise IllegalActionError(f"action {chosen} is not among {self.options.to_list()}")
        self.decisions += 1
        self._answer(self.decider, chosen)
        if self.decisions - self.decisions_before_turn > MAX_DECISIONS_A_TURN:
            self.status = TIMEOUT
        self.advance()

    def clone(self) -> State:
        """A new state in the same position. This is slow: keep it, and use `copy_from`."""
        twin = self.new_state()
        twin.copy_from(self)
        return twin

    def copy_from(self, other: State) -> None:
        """Takes the position of a state of the same setup. A game extends this."""
        while len(self.cards) < other.card_count:
            self.cards = append(self.cards, self.new_card(len(self.cards)))
        self.card_count = other.card_count
        cards = self.cards
        originals = other.cards
        for index in range(other.card_count):
            cards[index].copy_from(originals[index])
        for index in range(i64(len(self.zones))):
            if self.zones[index].size or other.zones[index].size:
                self.zones[index].copy_from(other.zones[index], cards)
        self.spare.copy_from(other.spare, self.cards)
        self._copy_abilities(other)
        self._copy_frames(other)
        for seat in range(self.seats):
            self.shuffles[seat].position = other.shuffles[seat].position
        self.dice.position = other.dice.position
        self.first = other.first
        self.active = other.active
        self.turn = other.turn
        self.clock = other.clock
        self.steps = other.steps
        self.work.set(other.work.done)
        self.in_play = other.in_play
        self.ran_away = other.ran_away
        self.decisions = other.decisions
        self.decisions_before_turn = other.decisions_before_turn
        self.status = other.status
        self.winner = other.winner
        self.ending = other.ending

    def resample(self, key: i64) -> None:
        resample(self, key)

    def describe(self, chosen: i64) -> str:
        """One of `options` as a verb phrase, with nothing in it that the decider cannot see."""
        return self.frame.node.describe(self, self.frame, chosen)

    def evaluate(self, side: i64) -> i64:
        """How far ahead a side stands by what all can see, in hundredths of a card."""
        raise NotImplementedError

    def measure(self, side: i64, row: Numbers) -> None:
        """Adds the game's statistics for the turn that is ending."""
        raise NotImplementedError

    def sketch(self) -> list[str]:
        """The position, in a few lines for a replay."""
        raise NotImplementedError

    # What a game fills in, or may.

    def ended_by(self) -> str:
        """The id of the card that decided the game by itself, or "" if no single card did."""
        return ""

    def new_state(self) -> State:
        raise NotImplementedError

    def new_card(self, index: i64) -> Card:
        raise NotImplementedError

    def clear(self, key: i64) -> None:
        """Empties the table and seats the players. A game extends this."""
        self.seed(key)
        for zone in self.zones:
            zone.shrink(0)
        self.spare.shrink(0)
        self.modifiers.copy_from(EMPTY_INDEX)
        self.triggers.copy_from(EMPTY_INDEX)
        self.replacements.copy_from(EMPTY_INDEX)
        self.waiting.clear()
        self.used.clear()
        self.history.clear()
        self.card_count = self.durations = self.turn = self.clock = self.steps = 0
        self.decisions = self.decisions_before_turn = self.changed_keywords = 0
        self.work.set(0)
        self.in_play = 0
        self.ran_away = False
        self.bystanders_changed = True
        self.status = PLAYING
        self.decider = self.winner = self.ending = self.source_zone = NOBODY
        self.options.clear()
        for seat in range(self.seats):
            self.add_card(self.players[seat], seat, SEAT).seen = self.everyone
        self.depth = 0
        self.begin(self.rules, self.cards[0].scope(), BY_RULE)

    def carry_out(self, event: Event) -> None:
        """Makes a proposed event happen. A game extends this for its own kinds."""
        if event.destination != NOBODY:
            if self.find(event.subject) is not None:
                carry_out_moves(self, [event])
        elif event.kind == DRAWS:
            carry_out_draw(self, index_of(event.subject), event.amount)
        elif event.kind == IS_DAMAGED:
            carry_out_damage(self, event)
        else:
            raise NotImplementedError(f"no rule carries out events of kind {event.kind}")

    def number(self, card: Card, stat: i64) -> i64:
        """A numeric characteristic as abilities read it, for a game that bounds it."""
        return value(self, card, stat)

    def last_known(self, scope: Scope, ref: i64) -> Card | None:
        """A card that has left, as it last was, in a game that keeps more than its events do."""
        return None

    def host_of(self, scope: Scope) -> i64:
        """The ref of the card to which an ability's source is attached."""
        host = self.card(scope.source).host
        return NOBODY if host == NOBODY else self.cards[host].ref

    def follow_source(self, waiting: AbilityInstance) -> None:
        """Lets an ability that saw a move find its own card, if that has moved at the same time."""
        if waiting.held_since == 0 or waiting.listed_as is None:
            waiting.source = self.card(waiting.source).ref

    def leaves_with_others(self, card: Card) -> None:
        """Called for each of several cards that move at one moment, before any has gone."""

    def card_to_draw(self, seat: i64) -> Card | None:
        deck = self.zone(seat, DECK)
        return deck.top() if deck.size else None

    def destroy(self, cards: list[Card]) -> None:
        move_all(self, cards, GRAVEYARD)

    def can_destroy(self, card: Card) -> bool:
        return True

    def lets_destroy(self, scope: Scope, card: Card) -> bool:
        """Whether this ability may destroy the card, for a game in which that depends on whose."""
        return self.can_destroy(card)

    def can_untap(self, card: Card) -> bool:
        return True

    def can_move(self, scope: Scope, card: Card, zone: i64) -> bool:
        """Whether an ability may put the card there."""
        return card.zone != SEAT

    def take_damage(self, dealer: Card, target: Card, amount: i64) -> None:
        target.damage += amount

    def leaves_battlefield(self, card: Card) -> None:
        """Called just before, to take the card out of combat and off its attachments."""

    def has_moved(self, card: Card, origin: i64, manner: i64) -> None:
        """Called once a card is in its new zone, before any ability sees it there."""

    def has_turned(self, card: Card) -> None:
        """Called once a card has been tapped or untapped, before any ability sees that."""

    def unprevented(self, dealer: Card, target: Card, amount: i64) -> i64:
        """How much of some damage the game's own rules let through."""
        return amount

    def is_dealing(self) -> bool:
        """Whether the game is still being set up, when no move is told or recorded."""
        return self.turn == 0

    def back_of(self, card: Card) -> Definition:
        """What the card counts as while it is face down where it is."""
        return NO_DEFINITION

    def known_types(self, card: Card) -> i64:
        """The types of which all know a hidden card to have one, or 0."""
        return 0

    def can_choose(self, scope: Scope, card: Card) -> bool:
        """Whether an ability may single this card out."""
        return True

    def lets_react(self, instance: AbilityInstance) -> bool:
        """The last word on whether a trigger or a replacement answers its event."""
        return True

    def stand_alike(self, first: Card, second: Card) -> bool:
        """Whether the game's own rules see no difference between two cards that look alike."""
        return (first.entered == self.turn) == (second.entered == self.turn)

    # Seats, zones and cards.

    def team(self, seat: i64) -> i64:
        return self.teams[seat]

    def zone(self, seat: i64, kind: i64) -> Zone:
        return self.zones[(seat + 1) * self.zones_a_seat + kind]

    def card(self, ref: i64) -> Card:
        """The card of a ref or an index, wherever it is now."""
        index = index_of(ref)
        return self.cards[index]

    def find(self, ref: i64) -> Card | None:
        """The card of a ref, unless it has moved since."""
        card = self.card(ref)
        return card if card.ref == ref else None

    def add_card(self, definition: Definition, owner: i64, zone: i64) -> Card:
        """Adds a card that nobody has seen, with no event, and sets none of its abilities going."""
        if self.spare.size:
            card = self.spare.top()
            self.spare.remove(card)
            card.version += 1
        else:
            if self.card_count == len(self.cards):
                self.cards = append(self.cards, self.new_card(self.card_count))
            card = self.cards[self.card_count]
            card.version = 0
            self.card_count += 1
            if self.card_count > MAX_CARDS:
                raise RunawayError
        card.become_new(definition, owner, zone)
        self.zone(owner, zone).add(card)
        return card

    def _lay_deck(self, seat: i64) -> None:
        """In the order that `shuffle` would give it."""
        definitions = self.lists[seat]
        order = self.shuffles[seat].permutation(len(definitions))
        first = self.card_count
        while len(self.cards) < first + len(definitions):
            self.cards = append(self.cards, self.new_card(len(self.cards)))
        for slot in order:
            card = self.cards[self.card_count]
            card.version = 0
            card.become_new(definitions[slot], seat, DECK)
            enlist_printed(self, card)
            self.card_count += 1
        self.zone(seat, DECK).cards = self.cards[first : self.card_count]

    def seed(self, key: i64) -> None:
        for seat in range(self.seats):
            self.shuffles[seat].seed(key, SHUFFLES, seat)
        self.dice.seed(key, DICE, 0)

    def tick(self) -> i64:
        self.clock += 1
        return self.clock

    # Frames and questions.

    def advance(self) -> None:
        try:
            while self.decider == NOBODY and self.status == PLAYING:
                frame = self.frame
                if frame.done:
                    self._pop()
                else:
                    self.count_step()
                    if self.steps & 15 == 0:
                        self._count_in_play()
                    self.work.add(of_a_step(self.in_play))
                    self.waited_before = len(self.waiting)
                    frame.node.run(self, frame)
            if self.status == PLAYING:
                self._count_in_play()
                self.work.add(of_a_decision(self.in_play, self.options.size))
        except RunawayError:
            self.break_off()

    def break_off(self) -> None:
        """Ends the game as a timeout, after a `RunawayError`."""
        self.status = TIMEOUT
        self.decider = NOBODY
        self.ran_away = True
        release_modifiers(self)

    def count_step(self) -> None:
        """A player's thinking counts as work too, so this may raise in `Agent.choose`."""
        if self.status == PLAYING:
            self.work.add(1)
            if self.decider == NOBODY:
                self.steps += 1
                if self.steps > MAX_STEPS_A_TURN or len(self.waiting) > MAX_WAITING:
                    raise RunawayError

    def _count_in_play(self) -> None:
        self.in_play = len(self.waiting)
        for seat in range(NOBODY, self.seats):
            self.in_play += self.zone(seat, BATTLEFIELD).size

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

    def begin_for(self, seat: i64, procedure: Effect) -> Frame:
        return self.begin(procedure, self.cards[seat].scope(), BY_RULE)

    def call(self, node: Effect) -> Frame:
        """Starts a part of the running ability, which shares its names for cards."""
        frame = self.begin(node, self.frame, self.frame.cause)
        frame.hands_back = True
        return frame

    def offer(self, choice: i64) -> None:
        self.options.add(choice)

    def offer_card(self, seat: i64, verb: i64, card: Card, detail: i64 = 0) -> None:
        """Offers an action on a card, unless it is on offer for one that looks the same.

        The dice get every card, so that each is as likely as any other.
        """
        for position in range(i64(0) if self.automatic >> seat & 1 else self.options.size):
            offered = self.options.at(position)
            if verb_of(offered) == verb and detail_of(offered) == detail:
                rival = self.cards[card_of(offered)]
                maybe = rival.printed is card.printed or not knows(self, seat, card)
                if maybe and look_alike(self, seat, rival, card):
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

    def ask_whether(self, seat: i64) -> None:
        self.offer(PASS)
        self.offer(ACCEPT)
        self.ask(seat)

    # Turns and endings.

    def begin_turn(self, seat: i64) -> None:
        """Counts a turn of the game's length, or cuts the game off at the turn limit."""
        if self.turn >= self.turn_limit:
            self.status = TIMEOUT
        else:
            self.turn += 1
            self.hand_over(seat)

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
                self.spare.add(gone.top())
                gone.shrink(gone.size - 1)
            if self.durations >> UNTIL_OWN_TURN & 1 and self.team(holder) == self.team(seat):
                expire(self, UNTIL_OWN_TURN, holder)

    def end_turn(self) -> None:
        expire(self, THIS_TURN)

    def record_turn(self) -> None:
        """Call once for each counted turn, as it ends. The playout does so for the last."""
        done = self.work.done
        self.recorder.turn_ended(self)
        self.work.set(done)  # who listens must not change where a game is cut off

    def decide(self, winner: i64, ending: i64) -> None:
        """Ends the game with a win for a side, or with a draw for `NOBODY`."""
        if self.status == PLAYING:
            self.status = DRAW if winner == NOBODY else DECIDED
            self.winner = winner
            self.ending = ending

    # Replays and event tables. Check `narrating` or `observed` first: text is costly.

    def name(self, card: Card) -> str:
        """The card as a replay or the decider would call it."""
        viewer = self.decider
        if viewer != NOBODY and not knows(self, viewer, card):
            hidden = f"a hidden card in the {self.zone_names[card.zone]}"
            return f"a {card.definition.name or 'face-down card'}" if card.face_down else hidden
        if card.face_down and card.definition.name:
            return f"{card.definition.name} ({card.printed.name})"
        return card.printed.name

    def goes_without_saying(self, card: Card, zone: i64) -> bool:
        """Whether a replay has already told of this move, in the action that made it."""
        return zone == STACK

    def say(self, line: str) -> None:
        self.recorder.say(line)

    def note(self, card: Card, event: str) -> None:
        self.recorder.note(self, card, event)

    def report_move(self, card: Card, zone: i64, manner: i64) -> None:
        self.recorder.moving(self, card, zone, manner)

    def _answer(self, seat: i64, chosen: i64) -> None:
        self.decider = NOBODY
        if self.narrating and (chosen != PASS or self.options.size > 1):
            self.recorder.choosing(self, seat, chosen)
        self.frame.answer = chosen
        self.options.clear()

    def _pop(self) -> None:
        finished = self.frame
        self.depth -= 1
        self.frame = self.frames[self.depth - 1]
        if finished.hands_back:
            self.frame.bindings = finished.bindings

    def _copy_abilities(self, other: State) -> None:
        self.modifiers.copy_from(other.modifiers)
        self.triggers.copy_from(other.triggers)
        self.replacements.copy_from(other.replacements)
        self.durations = other.durations
        self.changed_keywords = other.changed_keywords
        self.bystanders_changed = other.bystanders_changed
        if self.waiting or other.waiting:
            self.waiting = other.waiting.copy()
        if self.used or other.used:
            self.used = other.used.copy()
        if self.history or other.history:
            self.history = other.history.copy()

    def _copy_frames(self, other: State) -> None:
        while len(self.frames) < other.depth:
            self.frames = append(self.frames, Frame(self.rules))
        for depth in range(other.depth):
            self.frames[depth].copy_from(other.frames[depth])
        self.depth = other.depth
        self.frame = self.frames[other.depth - 1]
        self.source_zone = other.source_zone
        self.decider = other.decider
        self.options.copy_from(other.options)
