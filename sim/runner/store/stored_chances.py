"""This module finds the chance of winning for a point of any result folder."""

from sim.registry import load_game
from sim.runner.spec import Spec
from sim.runner.store.answer import StoredPoint
from sim.runner.store.chances import Chances
from sim.runner.store.folder import Folder, tally_name
from sim.runner.store.tally import Tally, TurnHistograms


def stored_chances(folder: Folder, point: StoredPoint, spec: Spec) -> Chances:
    """An unfinished study has no tally, and an old one's has no positions. Their rows are read."""
    game = load_game(spec.game)
    if (folder.path / tally_name(point.number)).exists():
        tally = folder.tally(point.number)
        if len(tally.positions.cells):
            return tally.chance(game)
    from sim.runner.store.parquet import read_part

    tally = Tally()
    for part in folder.parts().get(point.number, []):
        rows = read_part(folder, point.number, spec, part, game.statistic_names)[0]
        positions = TurnHistograms.of_positions(rows, game)
        tally += Tally(Tally.of(rows, {}).outcomes, positions=positions)
    return tally.chance(game)
