"""The judge's caches and shortcuts give what working everything out again gives."""

import pytest
from cases import CASES

from sim.engine.terms import PLAYING
from sim.engine.words.amounts import Constant
from sim.engine.words.selections import OnCards, Some, suitable
from sim.engine.words.selectors import Group
from sim.games.ijinden.player.judge import IjindenJudge


def judged_decisions(name):
    table = CASES[name].table("heuristic")
    table.start(1, 0)
    game, judge = table.state, IjindenJudge(table.state)
    while game.status == PLAYING:
        judge.take_seat(game.decider)
        yield game, judge
        game.apply(table.agents[game.decider].choose(game))


@pytest.mark.parametrize("name", ["ijinden-red-blue", "ijinden-green-fes"])
def test_the_mana_read_for_a_decision_is_the_present_mana(name):
    for game, judge in judged_decisions(name):
        for seat in (0, 1, 0):
            present = game.mana_level(seat), game.mana_colors(seat)
            assert judge.mana_level_and_colors(seat) == present


def picks_one_of_a_group(node):
    if not (isinstance(node, OnCards) and isinstance(node.selection, Some)):
        return False
    most = node.selection.most
    return (
        isinstance(node.selection.selector, Group)
        and isinstance(most, Constant)
        and most.number == 1
    )


def test_a_single_pick_is_worth_its_best_candidate():
    with_twins = 0
    for game, judge in judged_decisions("ijinden-red-blue"):
        scope = judge.imagine(game.cards[game.decider].scope())
        nodes = [node for card in game.ranked for line in card.abilities for node in line.walk()]
        for effect in filter(picks_one_of_a_group, nodes):
            cards = suitable(game, scope, effect.selection.selector, effect)
            worths = [effect.worth_on(judge, scope, card) for card in cards]
            assert effect.selection.worth(judge, scope, effect) == max(worths, default=0)
            with_twins += sum(card.face_down for card in cards) > 1
    assert with_twins > 10
