"""This module compiles the lines of Classes and levellers, which work only at some level."""

import re
from dataclasses import replace

from sim.magic.oracle.reading import Reading
from sim.messages import _

_CLASS_LEVEL = re.compile(r"((?:\{[^}]+\})+): Level (\d)")
_BAND = re.compile(r"LEVEL (\d+)(?:-(\d+)|\+)")
_OTHER_THRESHOLD = re.compile(r"STATION \d|\d+\+ \||To solve|LEVEL|Level \d")
_LEVELS = 'number of "level" counters on this'


def with_levels(readings: list[tuple[str, Reading]]) -> list[tuple[str, Reading]]:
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
        elif _OTHER_THRESHOLD.match(line):
            declined = Reading(declined=_("its threshold is not modelled"))
            return found + [(later, declined) for later, _reading in readings[at:]]
        elif condition:
            if re.fullmatch(r"\d+/\d+", line):
                reading = Reading((f"base size {line}",))
            abilities = tuple(f"while {condition}: {ability}" for ability in reading.abilities)
            reading = replace(reading, abilities=abilities)
        found.append((line, reading))
    return found
