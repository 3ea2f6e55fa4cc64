"""What a player remembers of a board is what playing it out again gives."""

import pytest
from cases import CASES
from grid_scenario import duel, side

from sim.engine.terms import HAND, PLAYING
from sim.games.grid.game import general_player
from sim.games.grid.player.army import Army, Piece
from sim.games.grid.player.combat_model import CombatModel
from sim.games.grid.player.heuristic import GridHeuristic
from sim.games.grid.rules.cards import is_a
from sim.games.grid.rules.squares import squares_in
from sim.games.grid.terms import UNIT


@pytest.mark.parametrize("name", ["grid-red-white", "grid-blue-black", "grid-provisional"])
def test_a_remembered_outcome_is_the_played_one(name):
    table = CASES[name].table("heuristic")
    table.start(1, 0)
    game, judge, scores = table.state, GridHeuristic().new_judge(table.state), set()
    while game.status == PLAYING:
        judge.take_seat(game.decider)
        fresh = GridHeuristic().new_judge(game).evaluator
        for unit in game.zone(game.decider, HAND).to_list():
            for square in squares_in(game.free_squares(unit) if is_a(unit, UNIT) else 0):
                fresh.imagine()
                fresh.add(unit, square)
                played = fresh.score(game.decider)
                assert judge.evaluator.score_with(unit, square) == played
                scores.add(played)
        game.apply(table.agents[game.decider].choose(game))
    assert len(scores) > 10


def numbers_of(thing):
    names = getattr(thing, "__mypyc_attrs__", None) or vars(thing)
    return [name for name in names if name[0] != "_" and isinstance(getattr(thing, name), int)]


PARTS = {
    "model": (CombatModel, lambda model: model),
    "attackers": (Army, lambda model: model.attackers),
    "defenders": (Army, lambda model: model.defenders),
    "attacker": (Piece, lambda model: model.attackers.pieces[0]),
    "defender": (Piece, lambda model: model.defenders.pieces[0]),
}
MEANS = ("income", "hand", "deck", "traps")
NOT_IN_PLAY_OUT = {
    *((army, name) for army in ("attackers", "defenders") for name in MEANS),
    ("attackers", "lands"),
    ("attackers", "expected_summon"),
}


@pytest.mark.parametrize("part", PARTS)
@pytest.mark.parametrize(
    ("player", "never_read"), [(GridHeuristic, NOT_IN_PLAY_OUT), (general_player, set())]
)
def test_every_number_of_a_board_is_in_its_fingerprint(part, player, never_read):
    kind, find = PARTS[part]
    valuation = player().new_judge(duel(side()).state).evaluator.valuation
    missed = set()
    for name in numbers_of(kind()):
        model = CombatModel()
        model.attacker = 0
        for army in (model.attackers, model.defenders):
            army.present = army.pieces[0].regeneration = 1
        before, number = valuation.fingerprint(model), getattr(find(model), name)
        setattr(find(model), name, not number if isinstance(number, bool) else number + 1)
        if valuation.fingerprint(model) == before:
            missed.add((part, name))
    assert len(numbers_of(kind())) >= 3
    assert missed == {pair for pair in never_read if pair[0] == part}
