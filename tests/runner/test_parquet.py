from dataclasses import replace

import pandas as pd
from running import builder_and_spec

from sim.runner.replay.replays import read_part
from sim.runner.store.folder import Folder
from sim.runner.store.parquet import encode_part
from sim.runner.store.tally import Tally, count_cards
from sim.runner.workers.jobs import Simulation


def test_a_part_reads_back_as_it_was_played(tmp_path):
    spec, games, folder = builder_and_spec()[1], range(4, 8), Folder(tmp_path)
    rows = replace(Simulation(spec).play(1, games, True), errors={7: "失敗"}, ended_by={5: "R-1"})
    cards = count_cards(rows)
    folder.write_part(0, games, encode_part("base", spec, rows, cards, ["games", "turns"]))
    again = Tally.of(*read_part(folder, 0, spec, games))
    assert again == Tally.of(rows, cards)
    assert again.ended_by == {(rows.games["winner"][1], "R-1"): 1}
    stored = pd.read_parquet(tmp_path / "games")
    assert stored.dropna(subset="ended_by")[["game", "ended_by"]].values.tolist() == [[5, "R-1"]]
