from typing import Any

import sim
from sim.cli.options import (
    BestOf,
    Decks,
    Game,
    Games,
    Precision,
    SidePlan,
    SkillCheck,
    SkillGames,
    study,
)


@study
def run(
    game: Game,
    decks: Decks,
    games: Games = None,
    precision: Precision = None,
    skill_check: SkillCheck = False,
    skill_games: SkillGames = None,
    best_of: BestOf = None,
    side_plan: SidePlan = None,
    **shared: Any,
) -> "sim.Result":
    """Who wins, how often, and how fast? Plays 10,000 games unless told otherwise."""
    return sim.run(
        game,
        decks,
        games=games,
        precision=precision,
        skill_check=skill_check,
        skill_games=skill_games,
        best_of=best_of,
        side_plan=side_plan,
        **shared,
    )
