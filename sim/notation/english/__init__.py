"""This package reads a duel's cards in the English that designers type, and writes the notation.

It is a grammar: a line is read whole or refused, and so is one whose readings differ.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache, cached_property, partial

from lark import Token
from msgspec.structs import replace

from sim.engine.errors import InputError
from sim.engine.game import Game
from sim.engine.spec import CardSpec
from sim.messages import Message, _
from sim.notation.dialect import NotUnderstoodError, Stop, Understood
from sim.notation.english.context import Context, Group, Noun, RejectedError, reject_if, text_of
from sim.notation.english.rewordings import IN_DUELS
from sim.notation.english.rules import shared_rules
from sim.notation.english.rules.abilities import Meaning
from sim.notation.english.tokens import paragraphs, tokenize
from sim.notation.everyday import EVERYDAY
from sim.notation.grammar import MAX_TOKENS
from sim.notation.reader import Reader
from sim.notation.rewording import Rewordings
from sim.notation.translation import (
    Rule,
    RuleGrammar,
    RuleSet,
    TooManyReadingsError,
    Tree,
    UnparsedError,
)
from sim.notation.writing import in_a_row


class English:
    """This dialect has the shared rules, and the nouns and keywords of a game's vocabulary."""

    rules = RuleSet()
    """What a game adds."""
    examples: Sequence[str] = ("When this enters, draw a card.",)
    unit = "card"
    destroys_at_once = True
    rewordings = Rewordings(EVERYDAY, IN_DUELS)
    lacks: Mapping[str, Message] = {}

    def __init__(self, game: Game) -> None:
        self._game = game

    @cached_property
    def _grammar(self) -> RuleGrammar:
        return RuleGrammar(_usable([*shared_rules(), *_named_by(self._game), *self.rules]))

    @property
    def words(self) -> Collection[str]:
        return self._grammar.token_types

    # A game's subclass may fill these in.

    def is_spell(self, card: CardSpec) -> bool:
        return False

    def placed(self, group: Group, is_all: bool) -> Group:
        """Returns a group with whatever the game takes for granted of where its cards lie."""
        return group

    def instructed(self, card: CardSpec, effects: str) -> str | None:
        """Returns the ability that a bare instruction is on this card, if it can have one."""
        return f"on use: {effects}" if self.is_spell(card) else None

    def paragraphs(self, card: CardSpec, lines: Sequence[str]) -> list[str]:
        return paragraphs(lines, self.is_spell(card))

    def read(
        self, card: CardSpec, lines: Sequence[str], cards: Mapping[str, CardSpec]
    ) -> Understood:
        whole = Meaning()
        for line in lines:
            meaning = self._only_meaning(card, cards, line)
            card = replace(card, **dict(meaning.fields))
            for ability in self._abilities(card, line, meaning):
                self._check(line, ability, cards)
            whole += meaning
        if whole.conditions and not whole.instructions:
            raise NotUnderstoodError(
                lines[0], _("only a spell's instructions can have a time of use.")
            )
        return Understood(self._abilities(card, lines[-1], whole), dict(whole.fields))

    def _abilities(self, card: CardSpec, line: str, meaning: Meaning) -> list[str]:
        if not meaning.instructions:
            return list(meaning.abilities)
        use = self.instructed(card, in_a_row(meaning.instructions))
        if use is None:
            raise NotUnderstoodError(line, _("it does not say when. Begin with the event."))
        return [*meaning.abilities, "".join(f"while {c}: " for c in meaning.conditions) + use]

    def _check(self, line: str, ability: str, cards: Mapping[str, CardSpec]) -> None:
        named = {id: card for id, card in cards.items() if f'"{id}"' in ability}
        bodies = {id: replace(card, abilities=()) for id, card in named.items()}  # maybe in English
        try:
            Reader(self._game, bodies).tree("ability", ability)
        except InputError as error:
            reason = _("it would mean {ability!r}, but {cause}", ability=ability, cause=error)
            raise NotUnderstoodError(line, reason) from None

    def _only_meaning(self, card: CardSpec, cards: Mapping[str, CardSpec], line: str) -> Meaning:
        tokens = tokenize(line, card.name, self.words, _traits_of([card, *cards.values()]))
        if len(tokens) > MAX_TOKENS:
            raise NotUnderstoodError(
                line,
                _("it has over {most} words. Split it into several abilities.", most=MAX_TOKENS),
            )
        try:
            trees = self._grammar.parse(tokens, "line")
        except UnparsedError:
            raise NotUnderstoodError(
                line, None, partial(self._stop, line, tokens, [card, *cards.values()])
            ) from None
        except TooManyReadingsError:
            raise NotUnderstoodError(
                line, _("it can be read in too many ways. Split it into shorter sentences.")
            ) from None
        meanings: dict[Meaning, None] = {}
        reasons: list[Message] = []
        for tree in sorted(trees, key=_abilities_in):  # the first reason is the one that is told
            try:
                meanings[self._translated(card, cards, tree)] = None
            except RejectedError as error:
                reasons += filter(None, [error.reason])
        if not meanings:
            raise NotUnderstoodError(line, next(iter(reasons), None))
        standing = [meaning for meaning in meanings if not meaning.instructions]
        is_used_once = self.is_spell(replace(card, **dict(next(iter(meanings)).fields)))
        first, *others = sorted(meanings if is_used_once else standing or meanings, key=str)
        if others:
            reason = _(
                (
                    "it can be read in two ways, {first!r} and {second!r}."
                    " Write the one that you mean."
                ),
                first=str(first),
                second=str(others[0]),
            )
            raise NotUnderstoodError(line, reason)
        return first

    def _stop(self, line: str, tokens: list[Token], cards: Iterable[CardSpec]) -> Stop:
        at = self._grammar.first_fault(tokens, "line") or 0
        # A word that no rule has could be a trait, so the parse may go some way past it.
        traits = tuple(trait.lower()[:-1] for trait in _traits_of(cards))
        for n, token in enumerate(tokens[:at]):
            could_be_a_name = (
                token[0].isupper() and n > 0 and tokens[n - 1] not in ".:" and n < at - 1
            )
            if token.type == "NAME" and not (could_be_a_name or token.lower().startswith(traits)):
                at = n
                break
        if at == len(tokens):
            return Stop(len(line), len(line))
        return Stop(tokens[at].start_pos or 0, tokens[at].end_pos or 0, tokens[at].type != "NAME")

    def _translated(self, card: CardSpec, cards: Mapping[str, CardSpec], tree: Tree) -> Meaning:
        named: list[int] = []
        quoted = partial(self._read_quoted, card, cards)
        known = [card, *(other for other in cards.values() if other.id != card.id)]
        traits = _traits_of(known)
        texts = cache(lambda: "\n".join(map(text_of, known)))
        while True:
            context = Context(
                card,
                self.is_spell(card),
                traits,
                quoted,
                self.placed,
                texts,
                self.destroys_at_once,
                named,
            )
            meaning: Meaning = tree.meaning(context)
            if context.wanted <= set(named):
                return meaning
            named = sorted(context.wanted | set(named))

    def _read_quoted(
        self, card: CardSpec, cards: Mapping[str, CardSpec], text: str
    ) -> Sequence[str]:
        try:
            meaning = self._only_meaning(self.bearer(card), cards, text)
        except NotUnderstoodError as error:
            raise RejectedError(
                error.reason or _("{text!r} is no ability that can be read.", text=text)
            ) from None
        reject_if(meaning.instructions or meaning.fields)
        return meaning.abilities

    def bearer(self, card: CardSpec) -> CardSpec:
        """Returns a card that stays in play, to stand for whatever is given a quoted ability."""
        return card


def _abilities_in(tree: Tree) -> int:
    within = sum(_abilities_in(child) for child in tree.children if isinstance(child, Tree))
    return within + (tree.rule.category == "whole_ability")


def _traits_of(cards: Iterable[CardSpec]) -> set[str]:
    return {trait for card in cards for trait in getattr(card, "traits", ())}


def _named_by(game: Game) -> RuleSet:
    """Returns rules for the words with which a vocabulary names its types, colours and so on."""
    rules = RuleSet()
    for category, forms in game.vocabulary.forms().items():
        for form in forms:
            first = " ".join(word.partition("|")[0] for word in form.split())
            if category == "noun":
                singular, _bar, plural = form.partition("|")
                noun = Noun(singular, plural or singular)
                rules.constant(category, singular, Group((noun,), False if plural else None))
                rules.constant(category, plural or f"{singular}s", Group((noun,), True))
            elif category in ("color", "stat", "phase", "keyword") and not form.startswith(
                ("cannot", "does")
            ):
                rules.constant(category, form, first)
    return rules


def _usable(rules: list[Rule]) -> list[Rule]:
    """Drops the rules that need a category for which this game has no rule."""
    while True:
        categories = {rule.category for rule in rules}
        kept = [
            rule
            for rule in rules
            if all(name in categories or name.isupper() for name in rule.needs)
        ]
        if len(kept) == len(rules):
            return kept
        rules = kept
