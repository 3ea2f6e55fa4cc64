"""This module puts pieces of the notation together, with the brackets that they need."""

import re
from collections.abc import Iterable

from sim.notation.writing import outline

_NAMING = re.compile(
    r"\bwith [A-Z] = [^:]*:|\b(look at|reveal|pick|find) [^:;]* as [A-Z]:|roll d\d+:"
)


def sequence(steps: Iterable[str]) -> str:
    """Joins steps. One that only names something stays open, so that the rest sees the name."""
    *earlier, last = [step for step in steps if step] or ["do nothing"]
    return "; ".join([*(f"({step})" if _is_open(step) else step for step in earlier), last])


def _is_open(step: str) -> bool:
    return ":" in _NAMING.sub("", outline(step))


def unquoted(text: str) -> str:
    return re.sub(r'"[^"]*"', '""', text)


def mentions(text: str, words: str) -> bool:
    """Returns whether the text has the pattern `words`, other than marked with `@`."""
    return re.search(rf"(?<![@\w])(?:{words})\b", unquoted(text)) is not None


def as_theirs(text: str) -> str:
    """Marks the words of an ability that another player gets, whose "you" is that player."""
    return re.sub(
        r'("[^"]*")|(?<![@\w])(own|you|enemy|allied|target)\b', lambda m: m[1] or f"@{m[2]}", text
    )


def bare(count: str) -> str:
    """Returns a count as an amount, which needs no brackets."""
    return count[1:-1] if count[0] == "(" and set(outline(count)) == {"_"} else count


def times(count: str, factor: str | None) -> str:
    if factor is None or count == "0":
        return count
    if count == "1":
        return factor
    return f"({count} x {factor})"


def negated(condition: str) -> str:
    if re.search(" (and|or) ", outline(condition)) or not condition.startswith("there is a "):
        return f"not ({condition})"
    return condition.replace("there is a ", "there is no ", 1)


def with_x(text: str, amount: str) -> str:
    """Returns the text with the amount in the place of each X."""
    return re.sub(r'("[^"]*"|\{X\})|\bX\b', lambda found: found[1] or amount, text)


_POLISH = {
    r"\ba (?=(own|enemy|artifact|enchantment|attacking|untapped)\b)": "an ",
    r"\ban (own )?other ": r"another \1",
    r"(as [A-Z]:|roll d\d+:) do nothing;": r"\1",
    r"\byou (gain|lose|draw)s\b": r"you \1",
    r"(?<![\dX)] )(?<!of )target \(creature/planeswalker/battle or player\)": "any target",
    r"\(1 x (\((?:[^()]|\([^()]*\))*\))\)": r"\1",
    r"choose (target (?:enemy )?player) as A: A (gains|loses)(?!.*\bA\b)": r"\1 \2",
}


def tidied(ability: str) -> str:
    """Returns the ability as a person would write it."""
    for pattern, replacement in _POLISH.items():
        ability = re.sub(pattern, replacement, ability)
    return ability
