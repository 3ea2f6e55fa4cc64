"""This module numbers the variant's own types, teams and endings."""

from typing import Final

from sim.engine.terms import MAX_STATS
from sim.magic.terms import GAME_TYPE

BOSS: Final = GAME_TYPE
CITIZEN: Final = GAME_TYPE << 1

# Characteristics of a player, which count down from the last that there is room for.
EXTRA_REVEALS: Final = MAX_STATS - 1
EXTRA_DISPATCHES: Final = MAX_STATS - 2

# Teams.
CITY: Final = 0
HORDE: Final = 1

# Endings.
BOSS_FALLS: Final = 0
NO_LIFE: Final = 1
NO_CITIZENS: Final = 2
