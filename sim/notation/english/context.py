"""The context holds what a line has spoken of so far, so that its pronouns can be resolved.

A thing gets a letter only if something refers to it later. So a line is read again until it asks
for no new letters.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace

from sim.engine.spec import CardSpec
from sim.messages import Message, _
from sim.notation.writing import Steps

_LETTERS = "ABCDEFGHIJKLMNOPQ"


class RejectedError(Exception):
    """The grammar allows this reading and its sense does not. A reason is worth telling."""

    def __init__(self, reason: Message | None = None) -> None:
        self.reason = reason


def reject_if(holds: object, reason: Message | None = None) -> None:
    if holds:
        raise RejectedError(reason)


def text_of(card: CardSpec) -> str:
    return "\n".join([*card.abilities, card.text])


@dataclass(frozen=True)
class Noun:
    singular: str
    plural: str


CARD = Noun("card", "cards")
PLAYER = Noun("player", "players")


@dataclass(frozen=True)
class Group:
    """A group describes cards, such as "other red creatures you control"."""

    nouns: tuple[Noun, ...]
    plural: bool | None
    """None for a noun, such as Ijin, that does not tell."""
    side: str = ""
    adjectives: tuple[str, ...] = ()
    zone: str = ""
    qualifiers: tuple[str, ...] = ()
    is_possessed: bool = False
    """Whether it begins with a word such as "your", and so needs no article."""
    is_closed: bool = False
    """Whether it ends in a phrase to which any further words would belong."""

    def described(self, adjective: str) -> Group:
        return replace(self, adjectives=(adjective, *self.adjectives))

    def on_side(self, side: str) -> Group:
        reject_if(side and self.side not in ("", side))
        return replace(self, side=side or self.side)

    def __str__(self) -> str:
        if PLAYER in self.nouns and len(self.nouns) > 1:
            cards = replace(self, nouns=tuple(noun for noun in self.nouns if noun != PLAYER))
            return f"({cards} or {Group((PLAYER,), self.plural, self.side)})"
        noun = "/".join(noun.plural if self.plural else noun.singular for noun in self.nouns)
        others = [word for word in self.adjectives if word == "other"]
        adjectives = [word for word in self.adjectives if word != "other"]
        zone = f"in {self.zone}" if self.zone else ""
        qualifiers = sorted(self.qualifiers, key=lambda q: q.startswith(("among ", "with the ")))
        return " ".join(filter(None, [*others, self.side, *adjectives, noun, zone, *qualifiers]))


@dataclass(eq=False)
class Thing:
    """This is what a noun phrase means: cards or players. It has a `reference`, or is picked."""

    context: Context
    reference: str = ""
    quantifier: str = ""
    group: Group = Group((CARD,), None)
    plural: bool = False
    is_bare: bool = False
    """Whether it has no article, as in "adjacent creatures"."""
    is_unnumbered: bool = False
    """Whether nothing tells one from all, as in "your opponent's Ijin"."""
    is_gone: bool = False
    """Whether it is off the battlefield by now."""
    has_moved: bool = False
    is_discarded: bool = False
    rivals: Sequence[Thing] = ()
    """What a pronoun may stand for, the latest last. Its verb settles which."""
    index: int = -1
    clause: int = 0

    @property
    def is_player(self) -> bool:
        return self.group.nouns == (PLAYER,)

    @property
    def is_all(self) -> bool:
        return self.quantifier == "all"

    @property
    def picking(self) -> str:
        return self.reference or f"{self.quantifier} {self.group}"

    @property
    def selector(self) -> str:
        """Returns the thing as the subject of an event or a static ability, with no picking."""
        thing = self.settled()
        reject_if(not (thing.reference or thing.quantifier in ("all", "one", "one or more")))
        if thing.reference or thing.is_all:
            return thing.reference or str(thing.group)
        text = str(replace(thing.group, plural=False))
        return f"{'an' if text[0] in 'aeiou' else 'a'} {text}".replace("an other", "another")

    @property
    def ref(self) -> str:
        """Returns the thing as something that the ability knows, and so has it named."""
        thing = self.settled()
        if thing.has_moved and thing is self.context.handled:
            return "them" if thing.plural else "it"
        if thing.quantifier == "top":
            return self.context.name(thing)
        return thing.reference or self.context.name(thing)

    def settled(self, on_field: bool = False, as_subject: bool = False) -> Thing:
        """Returns what a pronoun stands for: the latest thing of which its verb can be true."""
        if not self.rivals:
            return self
        fitting = [thing for thing in self.rivals if not (on_field and thing.is_gone)]
        *earlier, latest = fitting or self.rivals
        if as_subject and earlier and earlier[-1].clause == latest.clause:
            return earlier[-1]
        return latest

    def has_two_meanings(self) -> bool:
        present = [thing for thing in self.rivals if not thing.is_gone]
        return len(present) > 1 and present[-1].clause == present[-2].clause

    def __format__(self, form: str) -> str:
        return str(getattr(self, form or "ref"))


@dataclass
class Context:
    card: CardSpec
    is_spell: bool
    """Whether the card is used once, so that a bare instruction is what it does."""
    traits: Collection[str]
    read_quoted: Callable[[str], Sequence[str]]
    placed: Callable[[Group, bool], Group]
    """The game's reading of where a group lies, given whether all of it is meant."""
    texts: Callable[[], str]
    """Gives all that the card and the others of its catalog say."""
    destroys_at_once: bool
    """Whether a destroyed card has left by the next step, so that no pronoun finds it."""
    named: Sequence[int] = ()
    """The things that have a letter in this reading."""
    wanted: set[int] = field(default_factory=set)
    things: list[Thing] = field(default_factory=list)
    introduced: int = 0
    choices: list[Thing | str] = field(default_factory=list)
    """What must be chosen before the clause in hand: a thing with a letter, or an opening."""
    handled: Thing | None = None
    """The thing that the notation's `it` stands for."""
    victim: Thing | None = None
    """The thing that was last dealt damage."""
    roles: dict[str, str] = field(default_factory=dict)
    """The references that the event gives to words such as "the attacker"."""
    actor: str = ""
    """The player who is the subject of the clause, unless that is you."""
    player: str = ""
    """The player whom "they" would mean."""
    shown: Group | None = None
    """The hand or the graveyard that has been spoken of as a whole."""
    verb: str = ""
    """What was done to the `handled` thing."""
    is_worn: bool = False
    """Whether the words in hand are what equipment gives to its wearer."""
    counter: str = ""
    """The name of the counters that were last spoken of."""
    duration: str = ""
    zone: str = ""
    """Where the card must be for the ability to work."""
    clause: int = 0
    word_before: str = ""
    first_word: str = ""
    next_word: str = ""

    @property
    def own_text(self) -> str:
        return text_of(self.card)

    def begin_ability(self) -> None:
        self.things, self.roles, self.handled, self.victim = [], {}, None, None
        self.player, self.zone, self.shown = "", "", None

    def side(self, whose: str) -> str:
        """Returns `own` or `enemy` for "you", "opponent" or "they", as the one who acts sees it."""
        if not self.actor and self.player == "you" and whose != "opponent":
            return "own"  # "its controller ... their deck"
        if not self.actor:
            self.player = "" if self.player == "you" else self.player
            reject_if(whose == "they" and self.player not in ("", "opponent"), _UNCLEAR_WHOSE)
            self.player = self.player or "opponent" * (whose != "you")
            return "own" if whose == "you" else "enemy"
        reject_if(whose != "they" and self.actor != "opponent", _UNCLEAR_WHOSE)
        return "enemy" if whose == "you" else "own"

    def introduce(self, thing: Thing) -> Thing:
        thing.index, thing.clause = self.introduced, self.clause
        self.introduced += 1
        self.things = [t for t in self.things if not t.reference or t.reference != thing.reference]
        self.things.append(thing)
        if thing.index in self.named:
            self.choices.append(thing)
        return thing

    def known(self, reference: str, noun: Noun = CARD, plural: bool = False) -> Thing:
        was = next((thing for thing in self.things if thing.reference == reference), None)
        group = Group((noun,), plural)
        gone = bool(was and was.is_gone)
        return self.introduce(Thing(self, reference, group=group, plural=plural, is_gone=gone))

    def picked(self, quantifier: str, group: Group) -> Thing:
        plural = quantifier.removesuffix(" random") not in ("one", "up to one")
        group = replace(group, plural=plural)
        gone = bool(group.zone)
        return self.introduce(Thing(self, "", quantifier, group, plural, is_gone=gone))

    def name(self, thing: Thing) -> str:
        reject_if(
            not thing.quantifier, _("the card has moved by then. Speak of it right after its move.")
        )
        self.wanted.add(thing.index)
        reject_if(len(self.wanted) > len(_LETTERS), _("it speaks of too many things."))
        return _LETTERS[self.named.index(thing.index)] if thing.index in self.named else "?"

    def pronoun(self, word: str, rivals: Sequence[Thing]) -> Thing:
        reject_if(not rivals, _("{word!r} stands for nothing. Name the card.", word=word))
        return replace(rivals[-1], reference="", quantifier="", is_bare=False, rivals=rivals)

    def selection(self, thing: Thing, on_field: bool = True) -> str:
        """Returns the thing as the object of an effect, which leaves it as the notation's `it`."""
        reject_if(thing.is_bare and thing.group.plural is None, HOW_MANY)
        meant = thing.settled(on_field)
        if thing.rivals:
            is_lost = meant.has_moved and meant is not self.handled
            reject_if(is_lost, _("the card has moved by then. Speak of it right after its move."))
            meant.clause = self.clause
            self.things = [*(t for t in self.things if t is not meant), meant]
        text = meant.ref if thing.rivals or meant.index in self.named else meant.picking
        self.handled, self.verb = meant, ""
        return text

    def number_handled(self, group: Group | None = None) -> str:
        """Returns how many cards, or how many of a group, the last effect has dealt with."""
        cards = replace(group, plural=True) if group else None
        if not (self.verb == "destroy" and self.destroys_at_once):
            return f"(number of {cards} among them)" if cards else "(number of them)"
        reject_if(not self.is_spell, _COUNT_FIRST)
        return f"(times this turn (this destroys {cards or 'cards'}))"

    def begin_other_branch(self) -> None:
        """Forgets the moves of the branch before, which has not happened here."""
        self.handled = None
        for thing in self.things:
            thing.has_moved = False

    def end_clause(self, *steps: str) -> Steps:
        """Returns a clause's steps, after the choices that they rest on."""
        openings = [
            choice
            if isinstance(choice, str)
            else f"choose {choice.picking} as {self.name(choice)}:"
            for choice in self.choices
        ]
        self.choices = []
        self.clause += 1
        return (*openings, *steps)


_UNCLEAR_WHOSE = _("it is unclear whose cards are meant. Write 'your' or 'your opponent's'.")
HOW_MANY = _("it does not say how many. Write 'a' or 'all' before the noun.")
_COUNT_FIRST = _("only a spell can count what it has destroyed. Count the cards before they go.")
