"""The compiled core under Python's checking allocator, which stops at a stray write."""

import os
import subprocess
import sys

LONG_CHAINS = """
from sim.engine.abilities import Ability
from sim.engine.scopes import AbilityInstance, Event, Scope

scope = Scope(0, 0)
for number in range(1000):
    scope.bind_number("name", number)
    event = Event(0, 0, 0, 0, 0)
    event.replaced_by = AbilityInstance(Ability(), scope)
    scope.event = event
del scope, event
print("freed")
"""


def test_long_chains_of_names_and_events_are_freed_cleanly():
    """Python frees a deep chain by way of each object's GC header, which `acyclic` takes away."""
    done = subprocess.run(
        [sys.executable, "-P", "-c", LONG_CHAINS],
        env=os.environ | {"PYTHONMALLOC": "debug"},
        capture_output=True,
        errors="replace",
    )
    assert (done.returncode, done.stdout) == (0, "freed\n"), done.stderr
