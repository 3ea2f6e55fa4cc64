"""This module compiles one face of a card: its lines, and what links them."""

import re
from dataclasses import dataclass, field, replace

from sim.engine.game import Game
from sim.magic.data.rows import Face
from sim.magic.oracle.context import NO_LOSS, DeclinedError
from sim.magic.oracle.drawbacks import is_harmless
from sim.magic.oracle.levels import with_levels
from sim.magic.oracle.reading import Reading, read_line
from sim.magic.oracle.tokens import PARAGRAPH, SELF, lines_of
from sim.magic.oracle.variants import (
    changes_the_spell,
    uncleft,
    with_numbered_kickers,
    with_variant,
    with_whole_card_keywords,
)
from sim.messages import Message, _

_NO_INSTRUCTION = re.compile(
    r"(As an additional cost|Cast this spell|This spell (can't|costs)|Spend only|When you c"
    r"|Flashback |Strive —|~ costs)|[^.]*$|[\w -]+—|[^.\"]*: "
)
_ON_ARRIVAL = re.compile(
    "(both .addit|on use|enters|as this enters|(while [^:]*: )?when this (enters|is cast)[:,])"
)


_MISSING_LINKS = {
    "a back face": _("it needs a back face, which is not modelled"),
    "a chosen color": _("it needs a chosen color, which is not modelled"),
    "a chosen player": _("it needs a chosen player, which is not modelled"),
    "a chosen type": _("it needs a chosen type, which is not modelled"),
    "a type for each player": _("it needs a chosen type, which is not modelled"),
    "an exiled card": _("it needs an exiled card, which is not modelled"),
}
_SIDE_USE = re.compile(
    r"additional|optional|cycling|flashback|kicker|costs|while|in |overload|entwine|convoke"
)
"""The start of an ability that gives a spell with no effect nothing when it is cast."""


@dataclass
class CompiledFace:
    abilities: list[str] = field(default_factory=list)
    idle: list[Message] = field(default_factory=list)
    unmodelled: list[Message] = field(default_factory=list)
    loses_a_drawback: bool = False
    """Whether something that was left out might have made the card worse."""


def compile_face(game: Game, face: Face, gives: set[str]) -> CompiledFace:
    """`gives` is what the rest of the card offers its lines, such as a back face."""
    if face.missing:
        lack = _("the card data lacks the text of {name}", name=face.name)
        return CompiledFace(unmodelled=[lack], loses_a_drawback=True)
    is_spell = re.search("Instant|Sorcery", face.type_line) is not None
    lines = lines_of(
        with_numbered_kickers(face.oracle_text), face.name, "Legendary" in face.type_line
    )
    readings = _spell_readings(game, lines) if is_spell else _permanent_readings(game, lines)
    if not is_spell:
        readings = with_whole_card_keywords(game, face, with_levels(game, face, readings))
    gives = gives.union(*(reading.gives for _line, reading in readings))
    compiled = CompiledFace()
    for line, reading in readings:
        text = line.replace(SELF, face.name).replace(f" {PARAGRAPH} ", " ")
        if reason := reading.declined or _missing_link(face, reading, gives, readings):
            compiled.unmodelled.append(_with_reason(text, reason))
            is_whole_effect = is_spell and not _is_no_instruction(line)
            is_blank = is_whole_effect and all(
                _SIDE_USE.match(a) for _line, other in readings for a in other.abilities
            )
            compiled.loses_a_drawback |= not (is_blank or is_harmless(line))
        else:
            compiled.abilities += [a.replace('"~"', f'"{face.name}"') for a in reading.abilities]
            compiled.idle += [_with_reason(text, why) for why in reading.idle if why != NO_LOSS]
    return compiled


def _with_reason(text: str, reason: Message) -> Message:
    return _("{text} [{reason}]", text=text, reason=reason)


def _permanent_readings(game: Game, lines: list[str]) -> list[tuple[str, Reading]]:
    readings = [read_line(game, line, "permanent_line") for line in lines]
    if any("an exiled card" in reading.needs for reading in readings):
        readings = [read_line(game, line, "permanent_line", True) for line in lines]
    readings = [
        replace(reading, gives=reading.gives | {"an exiled card"})
        if any(ability.startswith("hideaway") for ability in reading.abilities)
        else reading
        for reading in readings
    ]
    return list(zip(lines, readings, strict=True))


def _spell_readings(game: Game, lines: list[str]) -> list[tuple[str, Reading]]:
    """Reads a spell's instructions as one, since a later line may speak of an earlier."""
    readings, instructions = {}, []
    for line in lines:
        reading = read_line(game, line, "spell_line")
        is_trigger = any(ability.startswith("when ") for ability in reading.abilities)
        if _is_no_instruction(line) or not (reading.declined or is_trigger):
            readings[line] = reading
        else:
            instructions.append(line)
    if not instructions:
        return list(readings.items())
    body = f" {PARAGRAPH} ".join(instructions)
    is_cleft = any(line.startswith("Cleave ") for line in readings)
    reading = read_line(game, uncleft(body) if is_cleft else body, "body")
    for line in list(readings):
        if line.startswith("As an additional cost") and reading.declined:
            whole = read_line(game, f"{line} {PARAGRAPH} {body}", "body")
            if not whole.declined:
                reading = whole
                del readings[line]
        elif changes_the_spell(line) and not reading.declined:
            try:
                readings[line], reading = with_variant(game, line, body, reading)
            except DeclinedError as error:
                readings[line] = Reading(declined=error.reason)
    return [*readings.items(), (body, reading)]


def _is_no_instruction(line: str) -> bool:
    has_modes = "•" in line or line.startswith("Spree")
    return _NO_INSTRUCTION.match(line) is not None and not has_modes


def _missing_link(
    face: Face, reading: Reading, gives: set[str], readings: list[tuple[str, Reading]]
) -> Message | None:
    missing = reading.needs - gives
    costs = [
        a for _line, other in readings for a in other.abilities if a.startswith("additional cost")
    ]
    has_x = re.search(r"\bX\b", " ".join([face.mana_cost, *costs])) is not None
    if has_x and all(_ON_ARRIVAL.match(ability) for ability in reading.abilities):
        missing -= {"X"}
    if not missing:
        return None
    need = min(missing)
    return _MISSING_LINKS.get(need, _("it needs {keyword}, which is not modelled", keyword=need))
