"""Each game is played beside a twin that keeps nothing, and the two must never differ."""

import random

import pytest
from city_scenario import card, seat, spell, town
from city_twins import play_beside_uncached_twin, play_games_beside_twins
from tables import new_table


@pytest.mark.parametrize(
    ("decks", "enemy", "agent"),
    [
        (["elves", "soldiers"], "goblin-army", "random"),
        (["vampires", "dragons"], "zombie-horde", "random"),
        (["elves", "vampires"], "sky-raid", "heuristic"),
    ],
)
def test_caches_change_nothing(decks, enemy, agent):
    table = new_table("city", decks, agent, enemy, {"reveal_divisor": 3, "turn_limit": 8})
    assert play_games_beside_twins(table, games=2) > 100


def charm(name, text):
    return card(name, text, type="Enchantment")


CHANGERS = [
    card("lord", 'other own "Elf" creatures have +1/+1', type="Creature - Elf"),
    card("banner", "{1}: untap target creature", "own attacking creatures have +1/+1"),
    card("swarm", 'this has size equal to number of "Elf" creatures', "{T}: add {G}"),
    card("shy", "while this is untapped: own creatures have +0/+1", "{T}: draw 1"),
    card("blade", "host has +2/+1", "equip {0}", type="Artifact - Equipment"),
    charm("rites", "own creatures have ({T}: add {G})"),
    charm("rush", "own creatures have haste"),
    charm("thrift", "own spells have cost -1"),
    charm("plague", "enemy creatures have -0/-1"),
    card("idol", "as this enters: choose a creature type", "chosen-type creatures have +1/+1"),
    spell("grow", "target creature gains +0/+3 this turn", cost="{G}"),
    spell("wilt", "target creature gains -1/-1 this turn", cost="{2}"),
    spell("mute", "target permanent gains no abilities this turn", cost="{1}"),
    spell("adopt", 'target creature gains trait "Elf" this turn', cost="{1}"),
    spell("zap", "deal 2 damage to target creature", cost="{3}"),
    spell("steal", "gain control of target creature", cost="{2}"),
    spell("sprout", 'create 2 (1/1 green "Elf" creature) tokens', cost="{2}"),
    spell("surge", "add {G}{G}{G}"),
]


@pytest.mark.parametrize("seed", range(4))
def test_caches_follow_cards_that_change_what_they_hold(seed):
    dice = random.Random(seed)

    def player():
        names = [spec.id for spec in dice.sample(CHANGERS, 14)]
        return seat(hand=";".join(names[:9]), deck=";".join(names[9:]), field="Forest*3;g1/1*3")

    enemy = seat(field="r1/2*3", deck="r2/2*9")
    state = town(player(), player(), enemy, cards=CHANGERS, hp=500).state
    compared = play_beside_uncached_twin(state, lambda s: dice.choice(s.options.to_list()), 150)
    assert compared > 50


def test_mana_from_a_trigger_wakes_a_player_who_had_none():
    well = charm("well", "when an enemy creature enters: add {G}")
    me, enemy = seat(field="well", hand="grow"), seat(deck="r2/2*3")
    game = town(me, enemy=enemy, cards=[*CHANGERS, well])
    assert not game.can("cast grow")
    assert game.until("cast grow").state.turn == 3  # in response to the second of two spells
    assert game.can("cast grow")
