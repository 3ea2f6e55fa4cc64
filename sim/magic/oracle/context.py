"""The context holds what a line has spoken of so far, so that its pronouns can be resolved.

A thing gets a letter only if something refers to it later. So a line is read again until it asks
for no new letters.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from sim.magic.oracle.antecedents import may_precede, meant_by_pronoun, meant_by_that
from sim.magic.oracle.groups import Group
from sim.magic.oracle.writing import mentions, sequence
from sim.messages import Message, _

_LETTERS = "ABCDEFGHIJKLMNOPQ"
INDIVIDUAL = "T"
"""The letter of each card or player in turn, where a clause speaks of them one by one."""
NO_LOSS = _("the card's data or the rules see to it")
"""The reason for text that needs no ability, and yet is not idle."""


class DeclinedError(Exception):
    """The text is not modelled, and this is why."""

    def __init__(self, reason: Message) -> None:
        super().__init__(reason)
        self.reason = reason


class MisreadingError(Exception):
    """The grammar allows this reading and English does not, so only the others count."""


def require(holds: object, reason: Message) -> None:
    if not holds:
        raise DeclinedError(reason)


def misread_if(holds: object) -> None:
    if holds:
        raise MisreadingError


@dataclass(eq=False)
class Thing:
    """This is what a noun phrase means: cards or players. It has a `reference`, or is picked."""

    context: Context
    reference: str = ""
    quantifier: str = ""
    group: Group | str = ""
    nouns: frozenset[str] = frozenset()
    plural: bool = False
    parts: Sequence[Thing] = ()
    """The things that "A and B" joins."""
    verb: str = ""
    """How this ability moved the thing: `exiled`, `sacrificed` and so on."""
    place: str = ""
    """Where it was put, if the verb does not tell."""
    formerly: str = ""
    """The reference of the card of the event, if this is what that became."""
    origin: Thing | None = None
    """What the thing was before this ability moved it."""
    is_hidden: bool = False
    """Whether only "this way" can refer to the thing, since pronouns mean an earlier one."""
    index: int = -1
    clause: int = 0
    """The number of the clause that last spoke of the thing."""

    @property
    def is_target(self) -> bool:
        return self.quantifier.endswith("target")

    @property
    def is_all(self) -> bool:
        return self.quantifier in ("all", "each")

    @property
    def selection(self) -> str:
        require(not self.parts, _("two things share a verb that takes one"))
        if self.reference or (self.is_target and (self.context.letter(self) or self.context.actor)):
            return self.ref
        return self.picking

    @property
    def picking(self) -> str:
        require(isinstance(self.group, str) or self.group.is_placed, _("a card's zone is not said"))
        return f"{self.quantifier} {self.group}"

    @property
    def ref(self) -> str:
        if self.parts:
            return f"({' and '.join(part.ref for part in self.parts)})"
        if self.reference:
            return self.reference
        if self.quantifier == "top":
            return self.picking
        return (
            f"({self.picking.replace('each', 'all', 1)})"
            if self.is_all
            else self.context.name(self)
        )

    @property
    def selector(self) -> str:
        """Returns the thing as the subject of an event or a static ability, with no picking."""
        if self.parts:
            return f"({' or '.join(part.selector for part in self.parts)})"
        misread_if(not (self.reference or self.is_all or self.quantifier == "1"))
        return self.reference or str(self.group)

    def __format__(self, form: str) -> str:
        return str(getattr(self, form or "selection"))


@dataclass
class Context:
    read_quoted: Callable[[str], Sequence[str]]
    remembers_exiled: bool
    """Whether another of the card's abilities speaks of what this one exiles."""
    xs: int
    """The number of times that the line says X."""
    named: list[int]
    """The things that have a letter in this reading."""
    granted: frozenset[tuple[str, int]] = frozenset()
    """What an earlier reading wished that it had known, such as which sentence is replaced."""
    wishes: set[tuple[str, int]] = field(default_factory=set)
    wanted: set[int] = field(default_factory=set)
    things: list[Thing] = field(default_factory=list)
    """The things so far, in the order in which they were last spoken of."""
    before_branch: list[Thing] = field(default_factory=list)
    in_other_branch: list[Thing] = field(default_factory=list)
    """The things known before this sentence's effects, and before the last sentence's."""
    before_flip: list[Thing] | None = None
    """The things known before the first outcome of a coin's flip."""
    introduced: int = 0
    before_sentence: int = 0
    before_sequel: int = 0
    """How many things had been introduced before this sentence, and before its last comma."""
    recalled: set[int] = field(default_factory=set)
    """The things that the current sentence has referred back to."""
    preludes: list[list[str]] = field(default_factory=lambda: [[]])
    """The named targets of the ability, and of each mode that is open."""
    settled: list[str] = field(default_factory=list)
    """Amounts that must be worked out before another player acts."""
    pooled: set[str] = field(default_factory=set)
    """The letters of what several players have done."""
    clause: int = 0
    sentences: int = 0
    word_before: str = ""
    first_word: str = ""
    next_word: str = ""
    """The first word of the phrase in hand, and those on either side of it."""
    targets: list[Thing] = field(default_factory=list)
    """All the targets so far, even those that have moved."""
    tapped: list[Thing] = field(default_factory=list)
    ballot: tuple[str, ...] = ()
    yet_to_come: set[int] = field(default_factory=set)
    """The things of a delayed trigger, of which the rest of the ability cannot speak."""
    premise: str = ""
    """The latest condition, of which "the difference" or "those counters" may speak."""
    amounts: list[str] = field(default_factory=list)
    """The amounts so far, of which "that much" may mean the last."""
    before_amount: int = 0
    """How many things had been introduced before that last amount."""
    is_offered: bool = False
    """Whether the actor's verbs follow a "may", and so have no ending."""
    was_conditional: bool = False
    """Whether the last sentence had a condition."""
    tidies_up: bool = False
    """Whether the sentence speaks of "the rest"."""
    actor: Thing | None = None
    """The player who is the subject of the sentence, unless that is you."""
    dealer: Thing | None = None
    """The card that is the subject of the clause."""
    last_dealer: Thing | None = None
    victim: Thing | None = None
    """The thing that last dealt damage, and the thing that it was dealt to."""
    individual: Thing | None = None
    """The thing, such as "each creature", of whose members this clause speaks one by one."""
    each_player: Group | None = None
    """The players of a "for each opponent", until a target has been shared out among them."""
    token: str = ""
    copied: Thing | None = None
    """What the latest tokens were described as, or were plain copies of."""
    removed: str = ""
    removed_count: str = "X"
    """The kind of counter of which the ability has removed some, and the name of their number."""
    copied_card: Thing | None = None
    duration: str = ""
    zone: str = ""
    """Where the card must be for the ability to work."""
    event_amount: bool = False
    event_count: str = ""
    """What "that many" is where an ability answers several events at once."""
    event_total: str = ""
    """The same, where it is the sum of their amounts."""
    excludes_itself: bool = False
    """Whether the line speaks of permanents other than the card itself, as a spell cannot."""
    shows_hand: bool = False
    is_aiming: bool = False
    """Whether the words in hand say what damage is dealt to."""
    counts_resolutions: bool = False
    last_counted: Group | None = None
    x_in_target: bool = False
    needs: set[str] = field(default_factory=set)
    gives: set[str] = field(default_factory=set)
    """What links one of a card's abilities to another, such as a chosen type."""
    idle: list[Message] = field(default_factory=list)

    def letter(self, thing: Thing) -> str:
        return _LETTERS[self.named.index(thing.index)] if thing.index in self.named else ""

    def name(self, thing: Thing) -> str:
        self.wanted.add(thing.index)
        require(len(self.wanted) <= len(_LETTERS), _("it speaks of too many things"))
        return self.letter(thing) or "?"

    def wants(self, wish: str, number: int) -> None:
        """Has the line read again, with something other than a letter known in advance."""
        self.wishes.add((wish, number))

    def introduce(self, thing: Thing) -> Thing:
        thing.index, thing.clause = self.introduced, self.clause
        self.introduced += 1
        self.things = [t for t in self.things if not t.reference or t.reference != thing.reference]
        self.things.append(thing)
        if thing.is_target:
            self.targets.append(thing)
            self.x_in_target |= mentions(f"{thing.quantifier} {thing.group}", "X")
            if letter := self.letter(thing):
                self.preludes[-1].append(f"choose {thing.picking} as {letter}: ")
        return thing

    def known(self, reference: str, *nouns: str, plural: bool = False) -> Thing:
        return self.introduce(Thing(self, reference, nouns=frozenset(nouns), plural=plural))

    def picked(self, quantifier: str, group: Group) -> Thing:
        plural = group.plural or quantifier in ("all", "each")
        return self.introduce(Thing(self, "", quantifier, group, group.nouns, plural))

    def outcome(self, nouns: frozenset[str], plural: bool, verb: str) -> Thing:
        """Introduces the cards that an effect leaves behind."""
        return self.introduce(Thing(self, nouns=nouns, plural=plural, verb=verb))

    def leaving(self, effect: str, outcome: Thing) -> str:
        letter = self.letter(outcome)
        return f"({effect}) as {letter}" if letter else effect

    def handle(self, thing: Thing, effect: Callable[[str], str], verb: str = "") -> str:
        """Writes an effect on a thing. With a `verb` it moves, and becomes a new object."""
        if thing.parts:
            known = self.introduced
            steps = [self.handle(part, effect, verb) for part in thing.parts]
            if verb:
                moved = [t for t in self.things if t.index >= known]
                self.things = [t for t in self.things if t.index != thing.index]
                self.outcome(thing.nouns, True, verb).parts = moved
            return sequence(steps)
        moved_self = [t for t in self.things if "self" in t.nouns and t.verb]
        if thing.reference == "this" and moved_self:  # it is a new object by now
            thing = replace(moved_self[-1], reference=self.name(moved_self[-1]))
        letter = self.letter(thing)
        if (thing.is_all or thing.quantifier == "top") and letter:
            text = f"with {letter} = {thing.ref}: {effect(letter)}"
        elif letter and not (thing.reference or thing.is_target):
            text = f"({effect(thing.picking)}) as {letter}"
        else:
            text = effect(thing.selection)
        if not verb:
            return text
        if thing.plural or not thing.reference:
            self.event_amount, self.event_count, self.event_total = False, "", ""
        origin = next((t for t in self.things if t.index == thing.index), None)
        self.things = [t for t in self.things if t.index != thing.index]
        outcome = self.outcome(thing.nouns, thing.plural, verb)
        outcome.origin = origin
        outcome.formerly = thing.reference if thing.reference == "that card" else ""
        return self.leaving(text, outcome)

    def recall(self, candidates: Sequence[Thing], words: str) -> Thing:
        """Returns the one candidate, as something that needs no picking."""
        require(candidates, _("{words!r} refers to nothing that is modelled", words=words))
        require(len(candidates) == 1, _("{words!r} could mean two things", words=words))
        [thing] = candidates
        require(thing.index not in self.yet_to_come, _("a later effect needs these facts"))
        self.recalled.add(thing.index)
        self.things = [*(t for t in self.things if t is not thing), thing]
        thing.clause = self.clause
        if "self" in thing.nouns and thing.verb == "sacrificed":
            return replace(thing, reference="this")
        reference = thing.ref if thing.parts else thing.reference or self.name(thing)
        return replace(thing, reference=reference, quantifier="", parts=())

    def before_moves(self, since: int) -> list[Thing]:
        """Returns the things as they were before the moves that made those from this index on."""
        earlier: list[Thing] = []
        for known in self.things:
            thing: Thing | None = known
            while thing and thing.verb and thing.index >= since:
                thing = thing.origin
            if thing and (
                thing is known or thing.is_target or thing.index < since or thing.reference
            ):
                earlier.append(thing)
        return earlier

    def name_targets(self) -> None:
        """Has the sentence's targets chosen ahead of its effects, which may then go anywhere."""
        for target in self.targets:
            if target.index >= self.before_sentence:
                self.name(target)

    def counters_removed(self) -> str:
        self.wants("removal", 0)
        return self.removed_count

    def spoken(self, count: str) -> str:
        """Notes an amount. One that "that much" will mean is worked out once, as X."""
        is_replaced = ("replaced", self.sentences) in self.granted
        if ("amount", len(self.amounts)) in self.granted and not is_replaced:
            require(
                self.xs == 0 and not mentions(count, f"{INDIVIDUAL}|Y") and "@" not in count,
                _("it is unclear when X is set"),
            )
            self.settled.append(f"with X = {count}: ")
            count = "X"
        self.amounts.append(count)
        self.before_amount = self.introduced
        return count

    def set_aside(self, thing: Thing) -> None:
        """Puts a thing that only helped to describe another out of a pronoun's way."""
        for known in [t for t in self.things if t.index == thing.index]:
            self.things.remove(known)
            self.things.insert(0, known)
            known.clause = -1

    def one_by_one(self, each: Thing) -> Thing:
        """Returns any one member of "each ...", for the rest of the clause that says so."""
        require(each.clause == self.clause, _("it is unclear which one is meant"))
        self.individual = each
        return Thing(self, INDIVIDUAL, nouns=each.nouns)

    def objects(self, plural: bool) -> list[Thing]:
        cards = [t for t in self.things if t.nouns != {"player"} and not t.is_hidden]
        return [t for t in cards if t.plural == plural or t.quantifier == "each"]

    def pronoun(self, word: str, plural: bool = False, before: str = "") -> Thing:
        """Returns the latest thing, unless a reader could take the pronoun for another."""
        candidates = self.objects(plural)
        if before == "deals" and self.last_dealer and self.last_dealer.reference == "this":
            candidates = [self.known("this", "self")]  # "it deals 4 damage instead"
        if len(candidates) > 1:
            candidates = [t for t in candidates if may_precede(t, before)]
        if len(candidates) > 1:
            rival, latest = candidates[-2:]
            is_spent = latest.verb in ("sacrificed", "discarded")
            is_apart = rival.clause < latest.clause or latest.verb == "created"
            if (
                (is_apart and latest.clause < self.clause and not is_spent)
                or (is_apart and latest.is_target and self._owner_acts(latest))
                or (before == "can't" and latest is self.victim and latest.is_target)
            ):
                candidates = [latest]
            elif self.dealer and latest.index == self.dealer.index and word == "its":
                is_plain = latest.is_target or latest.index in self.recalled
                is_plain |= latest.quantifier == "each" or latest.reference == "host"
                candidates = [latest] if is_plain else candidates
        if len(candidates) > 1:
            candidates = meant_by_pronoun(self, candidates, word)
        if not plural and candidates == [self.dealer] and candidates[0].quantifier == "each":
            return self.one_by_one(candidates[0])
        require(
            plural or all(t.quantifier != "each" for t in candidates),
            _("{word!r} is each one", word=word),
        )
        return self.recall(candidates, word)

    def _owner_acts(self, thing: Thing) -> bool:
        return self.actor is not None and self.actor.reference == f"owner of {thing.ref}"

    def that(self, noun: str, plural: bool = False) -> Thing:
        def fits(thing: Thing) -> bool:
            if noun == "card":
                return "token" not in thing.nouns
            return noun in thing.nouns or (noun == "permanent" and "spell" not in thing.nouns)

        candidates = [t for t in self.objects(plural) if fits(t) and "self" not in t.nouns]
        counted = self.last_counted
        if plural and not candidates and counted and noun in counted.nouns - {"card"}:
            return self.picked("all", counted)
        if noun == "card":
            candidates = [t for t in candidates if "card" in t.nouns] or candidates
        if len(candidates) == 2 and candidates[0].reference and candidates[1].is_target:
            is_an_earlier_sentence = candidates[1].index < self.before_sentence
            candidates = candidates[1:] if is_an_earlier_sentence else candidates
        elif len(candidates) > 1 and candidates[-1].index < self.before_sentence:
            rival, latest = candidates[-2:]
            is_the_topic = latest.is_target or latest.verb in ("returned", "exiled")
            is_the_topic |= noun == "token" and latest.verb == "created"
            candidates = [latest] if is_the_topic and rival.clause < latest.clause else candidates
        if len(candidates) != 1:
            candidates = meant_by_that(self, candidates, noun, plural)
        require(
            plural or all(t.quantifier != "each" for t in candidates),
            _("{noun!r} is each one", noun=noun),
        )
        return self.recall(candidates, f"that {noun}")

    def that_player(self) -> Thing:
        candidates = [t for t in self.things if "player" in t.nouns and t.reference != "you"]
        if len(candidates) > 1:
            rival, latest = candidates[-2:]
            stands_for_it = latest.reference == f"controller of {self.letter(rival) or '?'}"
            candidates = [latest] if latest.verb == "chosen" or stands_for_it else candidates
        if candidates and candidates[-1].is_all and self.actor is None:
            return self.one_by_one(candidates[-1])
        require(not any(t.is_all for t in candidates), _("'that player' is each one"))
        return self.recall([t for t in candidates if t.is_target] or candidates, "that player")

    def moved(self, verb: str) -> Thing:
        verbs = verb.split(" or ")
        moved = [t for t in self.things if t.verb in verbs]
        moved = self.tapped if verb == "tapped" else moved
        if not moved and "milled" in verbs:
            moved = [t for t in self.things if t.verb == "returned" and t.place == "into graveyard"]
        return self.recall(moved, f"{verb} this way")

    def settle(self, count: str) -> str:
        """A count that speaks of you is worked out before another player takes your place."""
        if self.actor is None or not mentions(count, "own|you|enemy|allied"):
            return count
        is_free = ("removal", 0) not in self.granted and not any(
            "with Y" in step for step in self.settled
        )
        require(is_free and "@" not in count, _("an amount speaks of two players"))
        self.settled.append(f"with Y = {count}: ")
        return "Y"
