"""From a row of card data to a card."""

import re

from sim.formats.magic.rows import Face, Row
from sim.games.city.spec import MagicCardSpec

_REMINDER = re.compile(r"\s*\([^()]*\)")
_EXTRA_TURN = re.compile(r"\btakes? (an|\w+) extra turns?\b", re.IGNORECASE)


def compile_card(row: Row) -> MagicCardSpec:
    """The front face's printed characteristics. All of the rules text is left unmodelled."""
    front, *others = row.faces
    numbers = {"power": front.power, "toughness": front.toughness, "loyalty": front.loyalty}
    printed = {field: value for field, value in numbers.items() if value is not None}
    plain = {field: int(value) for field, value in printed.items() if _is_plain(value)}
    unmodelled = [f"its {field} is {printed[field]}" for field in printed if field not in plain]
    unmodelled += _rules_text(front)
    for face in others:
        unmodelled += [f"its other part, {face.name}", *_rules_text(face)]
    text = "\n".join(face.oracle_text for face in row.faces)
    return MagicCardSpec(
        id=row.id,
        name=row.name,
        aliases=(row.name_ja,) if row.name_ja else (),
        cost=front.mana_cost,
        type=front.type_line,
        color="".join(row.colors),
        identity="".join(row.color_identity),
        power=plain.get("power", 0),
        toughness=plain.get("toughness", 0),
        loyalty=plain.get("loyalty", 0),
        any_copies="A deck can have any number of cards named" in text,
        extra_turns=_EXTRA_TURN.search(text) is not None,
        unmodelled=tuple(unmodelled),
    )


def _is_plain(number: str) -> bool:
    return re.fullmatch(r"-?[0-9]{1,2}", number) is not None


def _rules_text(face: Face) -> list[str]:
    if face.missing:
        return [f"the card data lacks the text of {face.name}"]
    return [
        line.strip() for line in _REMINDER.sub("", face.oracle_text).split("\n") if line.strip()
    ]
