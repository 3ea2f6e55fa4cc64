"""These limits are well above real use. Past one, a command refuses at once."""

from sim.engine.errors import InputError
from sim.messages import _

MAX_GAMES = 1_000_000_000
MAX_SEED = 2**63 - 1
MAX_JOBS = 1_024
MAX_PRACTICE = 1_000_000
MAX_POINTS = 5_000
MAX_SEATINGS = 1_000
MAX_DECK_SIZE = 10_000
MAX_SETTING_LENGTH = 10_000


def whole_number(name: str, value: object, low: int, high: int) -> int:
    """Returns `value`, if it is a whole number from `low` to `high`. NumPy's integers count."""
    if not isinstance(value, bool) and hasattr(value, "__index__"):
        number: int = value.__index__()
        if low <= number <= high:
            return number
    raise InputError(
        _(
            "{name} must be a whole number from {low:,} to {high:,}, not {value}.",
            name=name,
            low=low,
            high=high,
            value=repr(value),
        )
    )
