"""This module finds lines that are like a refused one and can be read.

An offer keeps the draft's numbers, sides, verbs, denials and duration. Even so it may mean
something else, and so it lists each word that it changes.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import islice
from math import log

from rapidfuzz import fuzz, process

from sim.messages import Message, _, listed
from sim.notation.clauses import Attempt, Fault, Part, parts_of
from sim.notation.dialect import Understood

_MOST_OFFERS = 2
_MOST_TRIALS = 30
_MOST_EXAMPLES = 3
_NUMBERS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_NUMBER = re.compile(rf"(?i)(?<![/+-])\b(?:\d+|{'|'.join(_NUMBERS[2:])})\b(?!/)")
_KEPT = {
    "own": "you your yours own friendly allied ally",
    "enemy": "opponent enemy enemies opposing",
    "not": "not no cannot can't don't doesn't never without unless",
    "may": "may",
    "random": "random",
    "other": "other another",
    "turn": "turn",
    "permanently": "permanently",
    "every": "all each every",
}


def _stems(text: str) -> list[str]:
    words = re.findall(
        r"[-+]?\d+/[-+\d/]+|-\d+|\w+(?:'t)?", text.lower().replace("’", "'").replace("'s", "")
    )
    words = [str(_NUMBERS.index(word)) if word in _NUMBERS[2:] else word for word in words]
    return [word.removesuffix("s") if len(word) > 3 else word for word in words]


_SENSE_OF = {word: sense for sense, words in _KEPT.items() for word in _stems(words)}
_VERBS = _stems(
    "attack block counter create deal destroy die discard draw enter exile heal look lose mill"
    " move pay prevent return reveal sacrifice search shuffle summon swap tap untap win"
)
_NOUNS = _stems("boss citizen city cost damage guardian land level life mana power reach toughness")
_NEVER_ADDED = {"enemy", "not", "may", *_VERBS, *_NOUNS}
_SLIGHT = {"a", "an", "the", "of", "to", "that", "this", "it", "is", "are", "and", "on", "in"}


def _essentials(text: str) -> set[str]:
    senses = (_SENSE_OF.get(stem, stem) for stem in _stems(text))
    return {sense for sense in senses if sense in {*_KEPT, *_VERBS, *_NOUNS} or sense[-1].isdigit()}


def _keeps(draft: str, offer: str) -> bool:
    wanted, found = _essentials(draft), _essentials(offer)
    return wanted <= found and not any(e in _NEVER_ADDED or e[-1].isdigit() for e in found - wanted)


def _distance(draft: str, offer: str) -> float:
    """To lose a word of the draft's is worse than to add one."""
    typed, offered = Counter(_stems(draft)), Counter(_stems(offer))
    changed = [*(typed - offered).elements()] * 2 + [*(offered - typed).elements()]
    return sum(0.2 if word in _SLIGHT else 1 for word in changed)


def examples_like(text: str, examples: Sequence[str], most: int = _MOST_EXAMPLES) -> list[str]:
    """Returns the examples that share the rarest words with a text."""
    words = {example: set(_stems(example)) - _SLIGHT for example in examples}
    uses = Counter(word for found in words.values() for word in found)
    wanted = {word for word in _stems(text) if not word[-1].isdigit()}

    def likeness(example: str) -> float:
        shared = words[example] & wanted
        if len(shared) < 2 and shared.isdisjoint(_VERBS) and len(wanted) > 2:
            return 0
        rarity = sum(log(len(words) / uses[word]) * (1 + (word in _VERBS)) for word in shared)
        return rarity / (len(words[example]) + 8)

    return sorted(filter(likeness, words), key=likeness, reverse=True)[:most]


def offers_for(
    fault: Fault, examples: Sequence[str], words: Collection[str], attempt: Attempt
) -> list[str]:
    """Returns whole lines in which only the part at fault differs."""
    part = fault.part
    if respelt := readable(map(part.replaced_by, _respellings(fault, words)), attempt, 1):
        return respelt
    if fault.stop.start == len(part.text) and (whole := readable(_with_durations(part), attempt)):
        return whole
    models = [each.text for line in examples for each in parts_of(line) if each.role == part.role]
    drafts = {*_omissions(fault)}
    for model in examples_like(part.text, models, 8):
        drafts.update(_blends(fault, _with_numbers_of(part.text, model)))
    kept = sorted(text for text in drafts - {part.text} if _keeps(part.text, text))
    near = [text for text in kept if _distance(part.text, text) <= len(_stems(part.text))]
    near.sort(key=lambda text: _distance(part.text, text))
    return readable(map(part.replaced_by, near), attempt)


def completions(line: str, unit: str, attempt: Attempt) -> list[str]:
    """Returns the line with what it may have left unsaid: a duration, a number or a noun."""

    def drafts() -> Iterator[str]:
        for part in reversed(parts_of(line)):
            yield from _with_durations(part)
        for pronoun in re.finditer(r"(?i)\bit\b", line):
            part = Part(line[: pronoun.start()], pronoun[0], line[pronoun.end() :])
            yield from map(part.replaced_by, ("this", f"that {unit}"))
        for event in ("When this enters", "At the beginning of your turn"):
            if parts_of(line)[0].role != "event":
                yield f"{event}, {line[0].lower()}{line[1:]}"

    return readable(drafts(), attempt)


def _with_durations(part: Part) -> Iterator[str]:
    if part.role == "statement" and "turn" not in _stems(part.text):
        yield part.replaced_by(f"{part.text} this turn")
        yield part.replaced_by(f"{part.text} permanently")


def readable(lines: Iterable[str], attempt: Attempt, most: int = _MOST_OFFERS) -> list[str]:
    """Returns the first few lines that can be read, each with a meaning of its own."""
    by_meaning: dict[str, str] = {}
    for line in islice(lines, _MOST_TRIALS):
        if isinstance(meaning := attempt(line), Understood):
            by_meaning.setdefault(str(meaning), line)
            if len(by_meaning) == most:
                break
    return list(by_meaning.values())


def _respellings(fault: Fault, words: Collection[str]) -> Iterator[str]:
    text, (start, end, is_known) = fault.part.text, fault.stop
    if not is_known:
        near = process.extract(text[start:end].lower(), sorted(words), scorer=fuzz.ratio, limit=3)
        yield from (text[:start] + word + text[end:] for word, score, _at in near if score >= 75)


def _omissions(fault: Fault) -> Iterator[str]:
    """Yields the part without a few words at its stop, or without its end."""
    words = fault.part.text.split()
    at = len(fault.part.text[: fault.stop.start].split())
    for start in range(max(at - 3, 0), min(at + 1, len(words))):
        for end in {*range(max(at, start + 1), at + 5), len(words)}:
            if rest := words[:start] + words[end:]:
                yield " ".join(rest)


def _with_numbers_of(text: str, model: str) -> str:
    numbers = iter(_NUMBER.findall(text))
    return _NUMBER.sub(lambda own: next(numbers, own[0]), model)


def _blends(fault: Fault, model: str) -> Iterator[str]:
    """Yields a model, and the texts that pass between it and the part at a word of both."""
    own, other = fault.part.text.split(), (model[0].lower() + model[1:]).split()
    stop = len(fault.part.text[: fault.stop.start].split())
    yield " ".join(other)
    for here, word in enumerate(own):
        for there in (n for n, each in enumerate(other) if _stems(each) == _stems(word)):
            yield " ".join(other[:there] + own[here:])
            if here <= stop:
                yield " ".join(own[:here] + other[there:])


def changes(line: str, offer: str) -> Message:
    """Says in which words an offer differs from the line."""
    typed, offered = (re.findall(r"[^\s,.:;]+", text) for text in (line, offer))
    matcher = SequenceMatcher(None, list(map(str.lower, typed)), list(map(str.lower, offered)))
    found = []
    for kind, start, end, new_start, new_end in matcher.get_opcodes():
        old, new = " ".join(typed[start:end]), " ".join(offered[new_start:new_end])
        if kind == "replace":
            found.append(_("says {new!r} for {old!r}", new=new, old=old))
        elif kind == "delete":
            found.append(_("leaves out {old!r}", old=old))
        elif kind == "insert":
            found.append(_("adds {new!r}", new=new))
    return listed(found)
