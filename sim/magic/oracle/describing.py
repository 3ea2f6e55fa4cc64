"""This module writes a face's printed numbers, colours and types in the notation."""

import re

from sim.magic.data.rows import Face


def is_plain_number(number: str) -> bool:
    return re.fullmatch(r"-?[0-9]{1,2}", number) is not None


def number_in(printed: str | None) -> int:
    return int(printed) if printed and is_plain_number(printed) else 0


def description_of(face: Face, colors: str) -> str:
    types, _dash, subtypes = face.type_line.partition(" — ")
    names = {"W": "white", "U": "blue", "B": "black", "R": "red", "G": "green"}
    words = [f"{number_in(face.power)}/{number_in(face.toughness)}"] if face.power else []
    words += [name for letter, name in names.items() if letter in colors]
    words += [f'"{subtype}"' for subtype in subtypes.split()]
    return " ".join([*words, types.lower(), f'named "{face.name}"'])
