"""This module compiles the lines of Classes, levellers and Spacecraft, which need some level."""

import re
from dataclasses import replace

from sim.engine.game import Game
from sim.magic.data.rows import Face
from sim.magic.oracle.reading import Reading, read_line
from sim.messages import _

_CLASS_LEVEL = re.compile(r"((?:\{[^}]+\})+): Level (\d)")
_BAND = re.compile(r"LEVEL (\d+)(?:-(\d+)|\+)")
_STATION = re.compile(r"(\d+)\+ \| (.*)")
_OTHER_THRESHOLD = re.compile(r"STATION \d|LEVEL|Level \d")
_LEVELS = 'number of "level" counters on this'


def with_levels(
    game: Game, face: Face, readings: list[tuple[str, Reading]]
) -> list[tuple[str, Reading]]:
    found: list[tuple[str, Reading]] = []
    condition = ""
    for at, (line, reading) in enumerate(readings):
        if step := _CLASS_LEVEL.fullmatch(line):
            mark = f'"level {step[2]}"'
            is_next = " and ".join(filter(None, [condition, f"not this is marked {mark}"]))
            reading = Reading((f"as a sorcery: while {is_next}: {step[1]}: mark this {mark}",))
            condition = f"this is marked {mark}"
        elif band := _BAND.fullmatch(line):
            condition = f"{_LEVELS} >= {band[1]}" + f" and {_LEVELS} <= {band[2]}" * bool(band[2])
            reading = Reading()
        elif station := _STATION.fullmatch(line):
            condition = f'number of "charge" counters on this >= {station[1]}'
            reading = read_line(game, station[2], "permanent_line")
            is_last = not any(_STATION.match(later) for later, _reading in readings[at + 1 :])
            if is_last and face.power is not None and not reading.declined:
                reading = replace(reading, abilities=(*reading.abilities, "type creature"))
            reading = _provided(condition, reading)
        elif _OTHER_THRESHOLD.match(line):
            declined = Reading(declined=_("its threshold is not modelled"))
            return found + [(later, declined) for later, _reading in readings[at:]]
        elif condition:
            if re.fullmatch(r"\d+/\d+", line):
                reading = Reading((f"base size {line}",))
            reading = _provided(condition, reading)
        found.append((line, reading))
    return found


def _provided(condition: str, reading: Reading) -> Reading:
    return replace(reading, abilities=tuple(f"while {condition}: {a}" for a in reading.abilities))
