"""The numbered rules of docs/reference/city.md. C3 and C4 are in test_construction.py."""

from collections import Counter
from fractions import Fraction
from itertools import pairwise

import numpy as np
import pytest
from city_scenario import ALLY, FOE, ME, card, seat, siege, spell, town
from running import quick_run
from tables import catalog_of, new_state, new_table, play
from transcript import transcript

from sim.engine.actions import ACCEPT, PASS
from sim.engine.errors import InputError
from sim.engine.recorder import TURN_COLUMNS, BatchRecorder
from sim.engine.spec import Deck
from sim.engine.terms import DECIDED, DECK, HAND, PLAYING, TIMEOUT
from sim.games.city.game import GAME, divisor_breaks
from sim.games.city.spec import CityOptions
from sim.games.city.terms import BOSS_FALLS, CITY, HORDE, NO_CITIZENS, NO_LIFE
from sim.magic.terms import END_STEP, SECOND_MAIN

TEAM = ["elves", "soldiers", "vampires", "dragons"]
WRATH = spell("wrath", "destroy all creatures")


def plain_enemy(card_id, count=30):
    return Deck(name="foe", cards=(card_id,) * count, leader="Boss")


def curve(table, games=1):
    """The statistics by name, each over the turns of the games."""
    batch = BatchRecorder()
    results = play(table, games, batch=batch)
    names = [*TURN_COLUMNS, *(statistic.name for statistic in GAME.statistics)]
    rows = np.frombuffer(batch.turns, dtype=[(name, np.int64) for name in names])
    return results, {name: rows[name].tolist() for name in names}


def outcome(game):
    return game.state.status, game.state.winner, game.state.ending


@pytest.mark.parametrize("players", [2, 3, 4])
def test_passive_players_against_hordeling_outburst(players):
    games, turns = curve(
        new_table("city", TEAM[:players], "passive", plain_enemy("Hordeling Outburst"))
    )
    life = 80 - 10 * players
    assert turns["revealed"] == turns["scheduled"] == [1, 1, 2, 2, 3, 3]
    assert turns["revealed_total"] == [1, 2, 4, 6, 9, 12]
    assert turns["mana_value"] == [3, 3, 6, 6, 9, 9]
    assert turns["mana_value_total"] == [3, 6, 12, 18, 27, 36]
    assert turns["enemy_creatures"] == turns["enemy_power"] == [3, 6, 12, 18, 27, 36]
    assert turns["damage"] == [0, 3, 6, 12, 18, 27]
    assert turns["damage_total"][:5] == [0, 3, 9, 21, 39]
    assert turns["life"] == turns["citizens"] == [life - d for d in (0, 3, 9, 21, 39)] + [0]
    assert set(turns["blockers"]) == set(turns["reshuffles"]) == {0}
    assert set(turns["boss_hp"]) == {60}
    assert min(turns["lead"][3:]) > 0
    assert (games[0]["turns"], games[0]["winner"]) == (6, HORDE)


def test_with_divisor_3_two_passive_players_lose_on_turn_7():
    enemy = plain_enemy("Hordeling Outburst")
    games = play(new_table("city", TEAM[:2], "passive", enemy, {"reveal_divisor": 3}), 1)
    assert (games[0]["turns"], games[0]["winner"]) == (7, HORDE)


def test_c1_the_team_shares_a_turn_and_wins_at_0_hp():
    game = town(seat(field="g3/3"), seat(hand="Plains", field="w2/2"), hp=5)
    game.do("pass", "play Plains").fight("g3/3", "w2/2")
    assert outcome(game) == (DECIDED, CITY, BOSS_FALLS)


@pytest.mark.parametrize("players", [1, 6])
def test_c1_one_to_six_can_play(players):
    games = play(new_table("city", (TEAM * 2)[:players], "heuristic", "goblin-army"), 1)
    assert games[0]["status"] == DECIDED


def test_c2_the_city_loses_with_no_life():
    assert outcome(siege(enemy=seat(field="r60/1")).next_turn()) == (DECIDED, HORDE, NO_LIFE)
    assert siege(enemy=seat(field="r59/1")).next_turn().state.status == PLAYING


def test_c2_a_loss_comes_before_a_win_at_the_same_moment():
    cursed = card("cursed", "lifelink", "when you gain life, instead: you lose 60 life")
    game = town(seat(field="cursed"), cards=[cursed], hp=2).fight("cursed")
    assert (*outcome(game), game.dealt) == (DECIDED, HORDE, NO_LIFE, 2)


def test_c2_an_empty_library_poison_and_mayor_damage_end_nothing():
    cards = [spell("greed", "draw 30"), card("toxic", "infect", power=15)]
    game = town(seat(hand="greed"), enemy=seat(field="toxic"), cards=cards).play("cast greed")
    assert game.count("deck") == 0
    assert (game.next_turn().state.status, game.lost) == (PLAYING, 0)


def test_the_turn_limit_counts_enemy_turns():
    table = new_table("city", TEAM[:2], "passive", plain_enemy("Forest"), {"turn_limit": 4})
    assert play(table, 1)[["status", "turns"]].tolist() == [(TIMEOUT, 4)]


def test_c3_the_mayor_costs_two_more_each_time_and_may_return():
    me = seat(mayor="g1/1", field="Forest*4", hand="Lightning Bolt; Mountain")
    game = town(me).play("cast g1/1", "play Mountain", "cast Lightning Bolt", "target g1/1")
    game.play("return g1/1 to the command zone", "cast g1/1")
    assert sum(land.tapped for land in game.cards(ME, 2)) == 1 + 1 + 3


def test_c3_the_mayor_may_stay_where_it_went():
    game = town(
        seat(mayor="g1/1", field="Forest", hand="kill"),
        cards=[spell("kill", "destroy 1 own creature")],
    )
    game.play("cast g1/1").play("cast kill", "leave g1/1")
    assert game.zone("graveyard") == ["g1/1", "kill"]


@pytest.mark.parametrize(("players", "life"), [(2, 60), (3, 50), (4, 40)])
def test_c5_c6_life_and_citizens_at_the_start(players, life):
    state = new_state("city", TEAM[:players], "goblin-army")
    state.reset(1, 0)
    assert state.city_life == state.citizens() == life


def test_c5_the_life_options_and_a_city_with_none():
    state = new_state("city", TEAM[:3], "goblin-army", {"life_base": 20, "life_per_player": 1})
    assert state.starting_life == 17
    with pytest.raises(InputError, match="would start with 0 life"):
        new_state("city", TEAM[:2], "goblin-army", {"life_base": 20})


def test_c5_each_opponent_costs_one_for_each_player():
    game = siege(enemy=seat(field="Infectious Horror"), more=[seat()]).next_turn()
    assert game.lost == 2 + 2 * 3


def test_c5_only_the_player_who_gains_life_sees_it():
    me, ally = seat(hand="heal", field="Bloodthirsty Aerialist"), seat(field="watcher")
    cards = [spell("heal", "you gain 3 life"), card("watcher", "when you gain life: draw 1")]
    game = town(me, ally, cards=cards).play("cast heal")
    assert (game.lost, game.size("Bloodthirsty Aerialist"), game.count("hand", ALLY)) == (
        -3,
        (3, 4),
        0,
    )


def test_c6_lost_life_kills_citizens_whose_deaths_trigger():
    game = siege(seat(field="Elenda, the Dusk Rose"), enemy=seat(field="r7/1")).next_turn()
    assert (game.state.citizens(), game.size("Elenda, the Dusk Rose")) == (53, (8, 8))


@pytest.mark.parametrize("caster", ["me", "foe"])
def test_c6_a_sweeper_from_either_side_loses_the_game(caster):
    if caster == "me":
        game = town(seat(hand="wrath"), cards=[WRATH]).play("cast wrath")
    else:
        game = siege(enemy=seat(deck="wrath"), cards=[WRATH]).next_turn()
    assert (*outcome(game), game.lost) == (DECIDED, HORDE, NO_CITIZENS, 0)


def test_c6_citizens_are_nobodys_and_their_death_costs_no_life():
    game = town(seat(hand="Lightning Bolt", field="Mountain; Glorious Anthem"))
    game.do("cast Lightning Bolt")
    assert "target citizen 0/1" in game.options
    game.play("target citizen")
    assert (game.state.citizens(), game.lost) == (59, 0)


@pytest.mark.parametrize(("restores", "citizens"), [(False, 55), (True, 60)])
def test_c6_gaining_life_brings_no_citizen_back_unless_the_option_says(restores, citizens):
    cards = [spell("hurt", "you lose 5 life"), spell("heal", "you gain 9 life")]
    game = town(
        seat(hand="hurt; heal"), cards=cards, rules={"lifegain_restores_citizens": restores}
    )
    game.play("cast hurt").play("cast heal")
    assert (game.state.city_life, game.state.citizens()) == (64, citizens)


@pytest.mark.parametrize(
    ("rule", "hands"), [("literal", [7, 7, 5, 4]), ("commander", [7, 7, 6, 5])]
)
def test_c7_mulligans(rule, hands):
    state = new_state("city", TEAM[:2], "goblin-army", {"mulligan": rule})
    for taken, hand in enumerate(hands):
        state.reset(1, 0)
        for answer in [ACCEPT] * taken + [PASS]:
            state.apply(answer)
        while state.decider == ME:
            state.apply(state.options.at(0))
        assert (state.zone(ME, HAND).size, state.zone(ME, DECK).size) == (hand, 59 - hand)


@pytest.mark.parametrize(
    ("players", "rules", "turns"), [(2, {}, 4), (3, {}, 3), (4, {}, 3), (3, {"setup_turns": 0}, 1)]
)
def test_c8_the_opening_turns_have_draws_and_no_attack(players, rules, turns):
    table = new_table("city", TEAM[:players], "heuristic", "goblin-army", rules)
    opening = "\n".join(transcript(table, 1, 0)).partition("Enemy turn 1")[0]
    assert opening.count("City turn") == turns
    assert "soldiers draws" in opening.partition("City turn 2")[0]
    assert "attacking" not in opening


def test_c9_each_revealed_card_resolves_before_the_next_is_cast():
    enemy = seat(deck="Goblin Gathering*2; Goblin Rally")
    game = siege(enemy=enemy, rules={"reveal_schedule": [2]}).next_turn()
    assert (game.zone("field", FOE), game.zone("deck", FOE)) == (["Goblin"] * 5, ["Goblin Rally"])


def test_c9_players_can_respond():
    cancel = spell("cancel", "counter target spell")
    game = siege(seat(hand="cancel"), enemy=seat(deck="Goblin Rally"), cards=[cancel])
    game.until("cast cancel").play("cast cancel").next_turn()
    assert (game.zone("field", FOE), game.zone("graveyard", FOE)) == ([], ["Goblin Rally"])


def test_c9_x_is_0_and_what_cannot_be_cast_stays_in_exile():
    cards = [
        spell("shatter", "destroy target enchantment"),
        spell("drain", "each enemy player loses (X plus 1) life", cost="{X}{B}"),
    ]
    game = siege(
        enemy=seat(deck="Forest; shatter; drain"), cards=cards, rules={"reveal_schedule": [3]}
    )
    assert (game.next_turn().zone("exile", FOE), game.lost) == (["Forest", "shatter"], 2)
    assert game.count("hand", FOE) == 0


@pytest.mark.parametrize(
    ("rules", "counts"),
    [
        ({}, [1, 1, 2, 2, 3, 3]),
        ({"reveal_divisor": 3}, [1, 1, 1, 2, 2, 2]),
        ({"reveal_divisor": 0.5}, [2, 4, 6, 8, 10, 12]),
        ({"reveal_offset": 2}, [2, 2, 3, 3, 4, 4]),
        ({"reveal_offset": -2}, [0, 0, 1, 1, 2, 2]),
        ({"reveal_cap": 2}, [1, 1, 2, 2, 2, 2]),
        ({"reveal_schedule": [0, 4, 1]}, [0, 4, 1, 1, 1, 1]),
    ],
)
def test_c9_reveal_rules(rules, counts):
    table = new_table("city", TEAM[:2], "passive", plain_enemy("Forest"), rules | {"turn_limit": 6})
    assert curve(table)[1]["revealed"] == counts


def test_c9_the_divisor_is_exact():
    assert CityOptions(reveal_divisor=1.4).reveals(21)[-1] == 15
    assert [sum(CityOptions(reveal_divisor=d).reveals(8)) for d in (2, 1.99)] == [20, 24]


def test_the_schedule_changes_at_each_break_and_nowhere_else():
    breaks = divisor_breaks(CityOptions(), 4)
    assert {Fraction(2), Fraction(4, 3), Fraction(1, 10)} <= set(breaks)
    for low, high in pairwise(breaks):
        below, above, end = (
            CityOptions(reveal_divisor=float(d)).reveals(4)
            for d in (low - 1e-9, low + 1e-9, high - 1e-9)
        )
        assert below != above == end


def test_c9_revealing_until_a_nontoken_card():
    enemy = seat(deck="Zombie*3; Walking Corpse; Zombie Giant")
    game = siege(enemy=enemy, rules={"reveal_until_nontoken": True}).next_turn()
    assert game.zone("field", FOE) == ["Walking Corpse"] + ["Zombie"] * 3
    only_tokens = siege(enemy=seat(deck="Zombie*3"), rules={"reveal_until_nontoken": True})
    assert only_tokens.next_turn().zone("field", FOE) == ["Zombie"] * 3


def test_c10_it_then_casts_its_hand_in_order():
    game = siege(enemy=seat(deck="r1/1", hand="r3/3; r2/2")).next_turn()
    assert game.ids(FOE, 2) == ["boss", "r1/1", "r3/3", "r2/2"]


def test_c11_the_graveyard_and_exile_are_reshuffled_when_a_card_is_needed():
    enemy = seat(deck="r1/1", graveyard="Zombie", exile="r3/3")
    game = siege(enemy=enemy, rules={"reveal_schedule": [1, 1, 9]}).next_turn()
    assert (game.state.ledger.reshuffles, game.count("deck", FOE)) == (0, 0)
    assert game.next_turn(3).zone("field", FOE) == ["Zombie", "r1/1", "r3/3"]
    assert (game.state.ledger.reshuffles, game.state.ledger.revealed) == (1, 2)


def test_c11_cards_that_are_still_to_be_cast_stay_out_of_the_reshuffle():
    game = siege(enemy=seat(deck="Goblin Rally"), rules={"reveal_schedule": [3]}).next_turn()
    assert (game.zone("field", FOE), game.state.ledger.reshuffles) == (["Goblin"] * 4, 0)


@pytest.mark.parametrize(("haste", "lost"), [(False, 2), (True, 5)])
def test_c12_it_attacks_with_all_that_can(haste, lost):
    game = siege(enemy=seat(field="r1/1*2", deck="r3/3"), rules={"enemy_haste": haste})
    assert game.next_turn().lost == lost


def test_c12_it_never_blocks():
    assert town(seat(field="g2/2"), enemy=seat(field="r9/9")).fight("g2/2").dealt == 2


def test_c13_the_rotation_goes_by_the_mayors_mana_value():
    table = new_table("city", TEAM[::-1], "passive", plain_enemy("Forest"), {"turn_limit": 6})
    attacked = [
        line.split()[-1] for line in transcript(table, 1, 0) if line.startswith("Enemy turn")
    ]
    assert attacked == ["elves", "vampires", "soldiers", "dragons", "elves", "vampires"]


def test_c13_ties_are_settled_at_random():
    state = new_state("city", ["dragons", "elves", "elves"], "goblin-army")
    orders = Counter()
    for index in range(60):
        state.reset(1, index)
        orders[tuple(state.attacked_on(turn) for turn in range(1, 7))] += 1
    assert set(orders) == {(1, 2, 0) * 2, (2, 1, 0) * 2}
    assert min(orders.values()) > 18


@pytest.mark.parametrize(("dispatch", "lost", "blockers"), [(0, 3, 2), (1, 2, 3), (2, 1, 4)])
def test_c14_each_other_player_dispatches_one_blocker(dispatch, lost, blockers):
    game = siege(
        seat(field="g2/2*2"),
        seat(field="w2/2*3"),
        seat(field="r1/1*5"),
        rules={"dispatch": dispatch},
    )
    game.until("block with")
    while game.can("block with"):
        game.do("block with")
        if game.can("stop"):
            game.do("stop r1/1 1/1 (attacking)")
    assert (game.next_turn().lost, game.state.ledger.blockers) == (lost, blockers)
    assert game.zone("field", ALLY) == ["w2/2"] * 3


def test_c15_it_picks_evenly_among_cards_not_kinds():
    shock = spell("shock", "destroy target non-citizen creature")
    game = town(seat(field="g1/1*3; g2/2"), enemy=seat(deck="shock"), cards=[shock])
    state, start, hits = game.state, game.state.clone(), 0
    for key in range(120):
        state.copy_from(start)
        state.seed(key)
        hits += "g2/2" in game.next_turn().zone("graveyard")
    assert 18 <= hits <= 42  # a quarter; by kinds it would be a half


def test_c15_it_uses_no_activated_ability():
    pinger = card("pinger", "defender", "{T}: each enemy player loses 1 life")
    assert siege(enemy=seat(field="pinger"), cards=[pinger]).next_turn().lost == 0


@pytest.mark.parametrize(("rule", "low", "high"), [("always", 40, 40), ("random", 10, 30)])
def test_c15_optional_triggers(rule, low, high):
    enemy = seat(field="Quest for the Goblin Lord", deck="Goblin Rally*10")
    game = siege(enemy=enemy, rules={"enemy_optional": rule, "reveal_schedule": [10]}).next_turn()
    assert low <= game.permanent("Quest for the Goblin Lord").counters["quest"] <= high


def test_c16_the_enemy_is_an_opponent_with_no_life():
    game = town(seat(hand="Vampire Sovereign", field="Swamp*5")).play("cast Vampire Sovereign")
    assert (game.dealt, game.lost) == (0, -3)


def test_c17_the_boss_is_no_target_and_only_combat_hurts_it():
    cards = [
        spell("doom", "destroy target permanent"),
        spell("storm", "deal 5 damage to each enemy permanent; deal 5 damage to each enemy player"),
        spell(
            "purge",
            "destroy all enemy permanents; exile all enemy cards;"
            " opponent does: sacrifice 1 permanent",
        ),
    ]
    game = town(seat(hand="doom; storm; purge", field="g1/1"), cards=cards).do("cast doom")
    assert not game.can("boss")
    game.play("target g1/1").play("cast storm").play("cast purge")
    assert (game.dealt, game.ids(FOE, 2)) == (0, ["boss"])


def test_c17_a_plain_list_gets_a_boss_of_60_hp(tmp_path):
    (path := tmp_path / "list.txt").write_text("30 Hordeling Outburst\n")
    boss = catalog_of("city").cards[catalog_of("city").load_enemy(path).leader]
    assert (boss.hp, boss.abilities) == (60, ())


@pytest.mark.parametrize(("is_player", "tokens"), [(False, []), (True, ["Soldier"])])
def test_c17_the_boss_is_no_player_unless_the_option_says(is_player, tokens):
    game = town(seat(field="Precinct Captain"), rules={"boss_counts_as_player": is_player})
    game.fight("Precinct Captain")
    assert (game.dealt, game.zone("field")) == (2, ["Precinct Captain", *tokens])


def test_c18_no_card_wins_the_game():
    trump = spell("trump", "you win the game; opponent loses the game", compiled=True)
    game = town(seat(hand="trump"), cards=[trump]).play("cast trump")
    assert (game.state.status, game.zone("graveyard")) == (PLAYING, ["trump"])


@pytest.mark.parametrize(("barrier", "loss"), [("Moat", 4), ("Ghostly Prison", 3)])
def test_c19_a_barrier_buys_one_turn(barrier, loss):
    game = siege(seat(field=barrier), enemy=seat(field="r5/5")).next_turn()
    assert (game.lost, game.dealt, game.zone("removed")) == (0, loss, [barrier])
    assert game.enemy_turn(ME).next_turn(3).lost == 5


def test_c19_a_tax_hinders_only_when_its_player_is_attacked():
    game = siege(ally=seat(field="Ghostly Prison"), enemy=seat(field="r5/5")).next_turn()
    assert (game.lost, game.zone("field", ALLY)) == (5, ["Ghostly Prison"])


@pytest.mark.parametrize(
    "enemy", [seat(deck="r5/5"), seat(field="Mordor Trebuchet"), seat(field="Wind Drake")]
)
def test_c19_nothing_happens_for_a_sick_a_defending_or_a_free_creature(enemy):
    game = siege(seat(field="Moat"), enemy=enemy).next_turn()
    assert (game.dealt, game.zone("field")) == (0, ["Moat"])


def test_c19_nothing_happens_after_a_spell():
    calm = spell("calm", "all enemy creatures gain cannot attack this turn")
    game = siege(seat(hand="calm", field="Moat"), enemy=seat(field="r5/5"), cards=[calm])
    game.play("cast calm").next_turn()
    assert (game.lost, game.dealt, game.zone("field")) == (0, 0, ["Moat"])


def test_c19_one_of_several_goes_at_random():
    game = town(seat(field="Moat; Ghostly Prison; Glorious Anthem"), enemy=seat(field="r5/5"))
    start, removed = game.state.clone(), set()
    for key in range(12):
        game.state.copy_from(start)
        game.state.seed(key)
        removed.add(tuple(game.enemy_turn(ME).next_turn().zone("removed")))
    assert removed == {("Moat",), ("Ghostly Prison",)}


def test_c19_a_permanent_that_taps_hinders():
    icy = card("icy", "{T}: tap target creature", type="Artifact", cost="{4}")
    game = siege(seat(field="icy"), enemy=seat(field="r5/5"), cards=[icy])
    game.play("activate icy", "target r5/5").next_turn()
    assert (game.lost, game.dealt, game.zone("removed")) == (0, 4, ["icy"])


def test_c19_a_mayor_does_not_return_and_the_loss_can_fell_the_boss():
    mayor = card("magus", "creatures cannot attack", cost="{1}")
    for hp, status in ((2, PLAYING), (1, DECIDED)):
        game = town(
            seat(mayor="magus", field="Forest"), enemy=seat(field="r5/5"), cards=[mayor], hp=hp
        )
        game.play("cast magus").next_turn()
        assert (game.zone("removed"), game.zone("command"), game.state.status) == (
            ["magus"],
            [],
            status,
        )


KING = catalog_of("city").cards["The Goblin King"].abilities


def king_rolls(wanted, me=None, enemy=None):
    """The enemy's turn, from the first seed under which the Goblin King rolls these numbers."""
    game = town(me, enemy=enemy, boss=KING)
    start = game.state.clone()
    for key in range(500):
        game.state.copy_from(start)
        game.state.seed(key)
        game.narrator.lines.clear()
        game.enemy_turn(ME).to_step(4)
        if [
            int(line.split()[2][0]) for line in game.narrator.lines if "it rolls" in line
        ] == wanted:
            return game
    raise AssertionError(f"no seed rolls {wanted}")


def test_the_goblin_kings_1_and_4_last_for_the_turn():
    game = king_rolls([1], enemy=seat(field="r1/1"))
    assert game.size("r1/1") == (2, 2)
    assert game.next_turn().size("r1/1") == (1, 1)
    game = king_rolls([4], seat(field="g0/5"), seat(field="r1/1")).block(("g0/5", "r1/1"))
    assert game.next_turn().size("g0/5") == (-2, 3)
    assert (game.size("r1/1"), game.has("r1/1", "wither")) == ((1, 1), False)


def test_the_goblin_kings_2_casts_one_more():
    game = king_rolls([2], enemy=seat(deck="r1/1; r2/2; r3/3"))
    assert (game.zone("field", FOE), game.state.ledger.revealed) == (["r1/1", "r2/2"], 2)


def test_the_goblin_kings_3_destroys_the_toughest_hexproof_or_not():
    game = king_rolls([3], seat(field="g9/1; g1/2; Drove of Elves"), seat(field="r1/9"))
    assert game.zone("graveyard") == ["Drove of Elves"]


def test_the_goblin_kings_5_counts_every_creature_but_a_citizen():
    game = king_rolls([5], seat(field="g1/1"), seat(field="r1/1; r9/9")).block(("g1/1", "r1/1"))
    assert (game.next_turn().zone("field", FOE), game.lost) == (["Goblin", "Goblin", "r9/9"], 9)


def test_the_goblin_kings_6_rolls_again():
    game = king_rolls([6, 6, 1])
    assert (game.zone("field", FOE), game.size("Goblin")) == (["Goblin"] * 2, (2, 2))


def test_damage_from_attacking_goblins_cannot_be_prevented():
    me = seat(hand="Fog", field="Forest; Kor Firewalker")
    game = siege(me, enemy=seat(field="r2/9; r3/3; b5/5"), boss=KING[:1])
    game.block(("Kor Firewalker", "r2/9")).play("cast Fog").to_step(SECOND_MAIN)
    assert (game.lost, game.zone("graveyard")) == (3, ["Fog", "Kor Firewalker"])


def test_hundreds_of_tokens_are_all_there_and_are_one_option():
    swarm = spell("swarm", 'create 700 (1/1 red "Goblin" creature with haste) tokens')
    game = siege(
        seat(field="g2/2"), enemy=seat(deck="swarm"), cards=[swarm], rules={"life_base": 900}
    )
    game.until("block with").do("block with g2/2").to_step(END_STEP)
    assert (game.lost, game.state.citizens(), len(game.zone("field", FOE))) == (699, 181, 699)


def test_the_side_that_leads_a_long_game_at_halfway_usually_wins():
    knobs = {"rules.reveal_divisor": 3, "boss.hp": 300}
    result = quick_run("vampires", "dragons", game="city", agent="heuristic", set=knobs, games=30)
    assert result.summary["sides"][0]["win_rate"] > 0.7
    assert result.summary["tempo"]["comebacks"] < 0.3
