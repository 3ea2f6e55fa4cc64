"""Sums up how the cases play. Run as a script, it prints that for the build on the path."""

import hashlib
import json

from cases import CASES
from tables import play

from sim.engine import is_compiled
from sim.engine.recorder import BatchRecorder


def fingerprints():
    found = {}
    for name, case in CASES.items():
        for agent, games in (("random", 6), ("heuristic", 2)):
            batch = BatchRecorder(keep_events=True)
            play(case.table(agent), games, seed=2**62 + 5, batch=batch)
            tables = b"".join(bytes(rows) for rows in (batch.games, batch.turns, batch.events))
            found[f"{name}, {agent}"] = hashlib.sha256(tables).hexdigest()
    return found


if __name__ == "__main__":
    print(json.dumps({"compiled": is_compiled(), "fingerprints": fingerprints()}))
