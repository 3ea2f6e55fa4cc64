"""This module puts pieces of the notation together, with the brackets that they need."""

import re

Steps = tuple[str, ...]
"""Effects in a row. One that ends in a colon, such as `choose ...:`, opens all that follow it."""


def outline(text: str) -> str:
    """Returns the text with whatever is in brackets or quotes blanked out."""
    kept, depth, quoted = [], 0, False
    for letter in text:
        quoted ^= letter == '"'
        depth += letter == "(" and not quoted
        kept.append("_" if depth or quoted else letter)
        depth -= letter == ")" and not quoted
    return "".join(kept)


def atom(effects: str) -> str:
    """Returns the effects as one effect, in brackets if need be."""
    return f"({effects})" if re.search("[;:]", outline(effects)) else effects


def is_opening(step: str) -> bool:
    return step.endswith(":")


def in_a_row(steps: Steps) -> str:
    steps = tuple(s for n, s in enumerate(steps) if steps[n : n + 2] != ("shuffle", "shuffle"))
    *earlier, last = (*steps, "do nothing") if not steps or is_opening(steps[-1]) else steps
    return " ".join([*(step if is_opening(step) else f"{atom(step)};" for step in earlier), last])


def split_openings(steps: Steps) -> tuple[Steps, Steps]:
    """Returns the steps that only choose something, and the rest."""
    return tuple(filter(is_opening, steps)), tuple(s for s in steps if not is_opening(s))
