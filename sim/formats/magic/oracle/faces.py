"""Compiles one face of a card: its lines, and what links them."""

import re
from dataclasses import dataclass, field

from sim.formats.magic.oracle.drawbacks import is_harmless
from sim.formats.magic.oracle.reading import Reading, read_line
from sim.formats.magic.oracle.tokens import PARAGRAPH, SELF, lines_of
from sim.formats.magic.rows import Face

_NO_INSTRUCTION = re.compile(
    r"(As an additional cost|Cast this spell|This spell (can't|costs)|Spend only|When you c)"
    r"|[^.]*$|[\w -]+—|[^.\"]*: "
)
_ON_ARRIVAL = re.compile(
    "(on use|enters|as this enters|(while [^:]*: )?when this (enters|is cast)[:,])"
)


@dataclass
class CompiledFace:
    abilities: list[str] = field(default_factory=list)
    idle: list[str] = field(default_factory=list)
    unmodelled: list[str] = field(default_factory=list)
    loses_a_drawback: bool = False
    """Whether something that was left out might have made the card worse."""


def compile_face(face: Face, gives: set[str]) -> CompiledFace:
    """`gives` is what the rest of the card offers its lines, such as a back face."""
    if face.missing:
        return CompiledFace(unmodelled=[f"the card data lacks the text of {face.name}"])
    is_spell = re.search("Instant|Sorcery", face.type_line) is not None
    lines = lines_of(face.oracle_text, face.name, "Legendary" in face.type_line)
    readings = _spell_readings(lines) if is_spell else _permanent_readings(lines)
    gives = gives.union(*(reading.gives for _, reading in readings))
    compiled = CompiledFace()
    for line, reading in readings:
        text = line.replace(SELF, face.name).replace(f" {PARAGRAPH} ", " ")
        if reason := reading.declined or _missing_link(face, reading, gives, readings):
            compiled.unmodelled.append(f"{text} [{reason}]")
            is_whole_effect = is_spell and not _NO_INSTRUCTION.match(line)
            compiled.loses_a_drawback |= not (is_whole_effect or is_harmless(line))
        else:
            compiled.abilities += [a.replace('"~"', f'"{face.name}"') for a in reading.abilities]
            compiled.idle += [f"{text} [{reason}]" for reason in reading.idle]
    return compiled


def _permanent_readings(lines: list[str]) -> list[tuple[str, Reading]]:
    readings = [read_line(line, "permanent_line") for line in lines]
    if any("an exiled card" in reading.needs for reading in readings):
        readings = [read_line(line, "permanent_line", True) for line in lines]
    for at, line in enumerate(lines):
        if re.match(r"LEVEL \d|STATION \d|\d+\+ \||.*: Level \d$|To solve", line):
            # What follows works only at a level, which the line by itself does not say.
            readings[at:] = [Reading(declined="levels are not modelled")] * (len(lines) - at)
            break
    return list(zip(lines, readings, strict=True))


def _spell_readings(lines: list[str]) -> list[tuple[str, Reading]]:
    """The instructions are read as one, since a later line may speak of an earlier."""
    readings, instructions = [], []
    for line in lines:
        reading = read_line(line, "spell_line")
        is_trigger = any(ability.startswith("when ") for ability in reading.abilities)
        if (_NO_INSTRUCTION.match(line) and "•" not in line) or not (
            reading.declined or is_trigger
        ):
            readings.append((line, reading))
        else:
            instructions.append(line)
    if instructions:
        body = f" {PARAGRAPH} ".join(instructions)
        readings.append((body, read_line(body, "body")))
    return readings


def _missing_link(
    face: Face, reading: Reading, gives: set[str], readings: list[tuple[str, Reading]]
) -> str:
    missing = reading.needs - gives
    costs = [a for _, other in readings for a in other.abilities if a.startswith("additional cost")]
    has_x = re.search(r"\bX\b", " ".join([face.mana_cost, *costs])) is not None
    if has_x and all(_ON_ARRIVAL.match(ability) for ability in reading.abilities):
        missing -= {"X"}
    return f"it needs {min(missing)}, which is not modelled" if missing else ""
