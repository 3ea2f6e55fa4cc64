"""A host's card is read by the Oracle compiler, with the variant's words and a looser wording."""

import re
from collections.abc import Collection, Mapping, Sequence
from functools import cache, partial

from lark import Token

from sim.engine.game import Game
from sim.engine.spec import CardSpec
from sim.games.city.files.english import loose, turns, variant
from sim.games.city.files.english.examples import SENTENCES
from sim.games.city.files.english.lacks import LACKS
from sim.games.city.files.english.rewordings import REWORDINGS
from sim.games.city.files.english.tokens import as_printed, span_of, tokenize, with_tables_joined
from sim.magic.data.rows import Face
from sim.magic.oracle.faces import compile_face
from sim.magic.oracle.grammar import Grammar
from sim.magic.oracle.reading import Wording, in_wording
from sim.magic.oracle.tokens import lines_of
from sim.magic.spec import MagicCardSpec
from sim.messages import Message, _
from sim.notation.dialect import NotUnderstoodError, Stop, Understood
from sim.notation.everyday import EVERYDAY
from sim.notation.rewording import Rewordings
from sim.notation.translation import TooManyReadingsError, UnparsedError


@cache
def _grammar() -> Grammar:
    return Grammar([*loose.RULES, *variant.RULES, *turns.RULES])


class HostEnglish:
    examples = SENTENCES
    unit = "creature"
    rewordings = Rewordings(EVERYDAY, REWORDINGS)
    lacks = LACKS

    def __init__(self, game: Game) -> None:
        self._game = game
        self._twins: dict[tuple[bool, frozenset[str]], Game] = {}

    @property
    def words(self) -> Collection[str]:
        return _grammar().token_types

    def is_spell(self, card: CardSpec) -> bool:
        assert isinstance(card, MagicCardSpec)
        return not {"instant", "sorcery"}.isdisjoint(card.types)

    def paragraphs(self, card: CardSpec, lines: Sequence[str]) -> list[str]:
        return with_tables_joined(lines)

    def read(
        self, card: CardSpec, lines: Sequence[str], cards: Mapping[str, CardSpec]
    ) -> Understood:
        assert isinstance(card, MagicCardSpec)
        own = (each for each in (card, *cards.values()) if isinstance(each, MagicCardSpec))
        key = "boss" in card.types, frozenset(name for each in own for name in each.subtypes)
        wording = Wording(_grammar, partial(tokenize, self.words, *key))
        if key not in self._twins:
            self._twins[key] = in_wording(self._game, wording)
        for line in lines:
            _refuse_what_would_mislead(line)
        short_name = re.split(", | the ", card.name)[0]
        by_short_name = re.compile(rf"\b(?!{re.escape(card.name)}){re.escape(short_name)}\b")
        texts = [as_printed(line, self.is_spell(card)) for line in lines]
        if "boss" in card.types:
            texts = [by_short_name.sub("this boss", text) for text in texts]
        face = Face(
            name=card.name,
            mana_cost=card.cost,
            type_line=" — ".join(
                [" ".join([*card.supertypes, *card.types]).title(), *card.subtypes[:1]]
            ),
            oracle_text="\n".join(texts),
        )
        compiled = compile_face(self._twins[key], face, set())
        for remark in compiled.unmodelled:
            raise self._not_understood(card, wording, remark, lines)
        for remark in compiled.idle:
            line, reason = remark.values["text"], remark.values["reason"]
            raise NotUnderstoodError(
                line, _("it can never have an effect: {reason}.", reason=reason)
            )
        if any("from now on" in ability for ability in compiled.abilities):
            _refuse_a_bonus_without_end(lines)
        is_banned = any(re.search(r"\bextra turns?\b", text) for text in texts)
        return Understood(compiled.abilities, {"extra_turns": True} if is_banned else {})

    def _not_understood(
        self, card: MagicCardSpec, wording: Wording, remark: Message, lines: Sequence[str]
    ) -> NotUnderstoodError:
        """Finds the word at which the compiler stopped, if it did not stop for the sense."""
        text, reason = remark.values.get("text", lines[0]), remark.values.get("reason", remark)
        line = next((line for line in lines if line.rstrip(".") == text.rstrip(".")), text)
        tokens = wording.tokenize(
            " ".join(lines_of(text, card.name, "legendary" in card.supertypes))
        )
        starts = ("spell_line", "body") if self.is_spell(card) else ("permanent_line",)
        if any(_is_parsed(tokens, start) for start in starts):
            return NotUnderstoodError(line, _("{reason}.", reason=reason))

        def find_stop() -> Stop:
            stops = [_grammar().first_fault(tokens, start) for start in starts]
            at = max(len(tokens) if stop is None else stop for stop in stops)
            is_known = at >= len(tokens) or tokens[at].type in self.words
            return Stop(*span_of(line, tokens, at), is_known)

        return NotUnderstoodError(line, None, find_stop)


def _refuse_what_would_mislead(line: str) -> None:
    if re.search(r"\beach (player|opponent) controls\b", line):
        hint = _(
            "'each player controls' could mean one card, or one for each."
            " Begin with 'Each player', or write 'the players control'."
        )
        raise NotUnderstoodError(line, hint)
    if re.search(r"(player|opponent) may [^.]* and (draw|gain|lose|discard|create|mill)s\b", line):
        hint = _("it is unclear how far 'may' goes. Make two sentences of it.")
        raise NotUnderstoodError(line, hint)
    if re.search(r"[Pp]revent the next [^.]* to the city", line):
        hint = _("a shield goes on a player. Write 'the attacked player' for 'the city'.")
        raise NotUnderstoodError(line, hint)


def _refuse_a_bonus_without_end(lines: Sequence[str]) -> None:
    """A printed card means it to last, and a host has more often left out the duration."""
    for line in lines:
        if '"' in line:  # a quoted ability lasts, as an emblem's does
            continue
        is_one_off = re.search(r"(?i)^(when|at )|target|:|\b(an?|one) creature (gets|gains)", line)
        has_bonus = re.search(r"\bgets? [+-]|\bgains? (?!haste|control|\w+ (life|HP)|life)", line)
        if (
            is_one_off
            and has_bonus
            and not re.search("until|\\bturn|permanently|game|long as", line)
        ):
            hint = _("it does not say for how long. Add 'this turn' or 'permanently'.")
            raise NotUnderstoodError(line, hint)


def _is_parsed(tokens: Sequence[Token], start: str) -> bool:
    try:
        _grammar().parse(tokens, start)
    except UnparsedError:
        return False
    except TooManyReadingsError:
        pass
    return True
