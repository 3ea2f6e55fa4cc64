"""Each stored file carries its checksum within itself, so that both are written as one.

The first release stored files without one. Damage that strikes a checksum's label makes a file look
like those, and leaves its content as it was.
"""

import json
from hashlib import sha256
from typing import Any

KEY = "checksum"
"""The key under which a JSON object keeps its checksum."""
_LABEL, _ZEROS = b"tenbin-sha256:", b"0" * 64
BLANK = _LABEL + _ZEROS
"""The bytes that keep the checksum's place in a binary file."""


def of_value(value: object) -> str:
    """Returns the checksum of plain JSON values, not of their text: Git may change line ends."""
    return sha256(json.dumps(value).encode()).hexdigest()


def with_checksum(fields: dict[str, Any]) -> dict[str, Any]:
    return fields | {KEY: of_value(fields)}


def filled_in(data: bytes) -> bytes:
    """Returns the bytes with their checksum in place of the last `BLANK`."""
    before, _, after = data.rpartition(BLANK)
    return before + _LABEL + sha256(data).hexdigest().encode() + after


def is_altered(data: bytes) -> bool:
    """Returns whether the bytes hold a checksum that is not theirs."""
    before, label, rest = data.rpartition(_LABEL)
    return bool(label) and filled_in(before + BLANK + rest[len(_ZEROS) :]) != data
