"""Cards that count, compare, name, reveal and reorder."""

from ijinden_pool import WALL, position
from ijinden_scenario import FOE, ME, card, duel, side

from sim.engine.knowledge import knows
from sim.engine.terms import DECK


def test_2_53_counts_twice():
    assert position(side(field="1-40 2-53 shrine")).power("1-40") == 6000
    assert position(side(field="1-40 2-53 shrine"), side(field="3-31")).power("1-40") == 5000


def test_4_38_names_a_card():
    for name, field in [("l2", 0), ("l3", 1)]:
        game = position(side(field="4-38"), side(field="l3", deck="l2"))
        game.do("end the turn", "use the ability", f"name {name}")
        assert (game.count("field"), game.count("graveyard", FOE)) == (field, 5 - 5 * field)


def test_2nd2_25_names_a_guardian():
    for name, left in [("l2", 0), ("l3", 1)]:
        game = position(side(field="2nd2-25"), side(field="l3", guardians="l2"))
        game.do("end the turn", "use the ability", f"name {name}")
        assert (game.count("guardians", FOE), game.count("field", FOE)) == (left, left)


def test_p9_hides_the_first_choice_until_both_are_made():
    game = position(side(hand="1-23 l1 l5", field="P-9"), side(hand="l3 l4"))
    game.card("l5").seen = game.state.everyone
    game.do("summon 1-23", "pick plain", "use the ability", "pick l5")
    assert (game.state.decider, knows(game.state, FOE, game.card("l5"))) == (FOE, False)
    game.do("pick l3", "decline")
    assert ("l5" in game.zone("graveyard"), game.ids(FOE, DECK)[-1]) == (True, "l3")


def test_discards_are_seen_by_their_cause():
    game = position(side(hand="3-43 3-48", field="P-4 P-6"), side(hand="plain")).do("summon 3-43")
    game.do("resolve 3-48", "resolve P-4")
    assert ("3-48" in game.zone("field"), game.count("hand"), game.count("graveyard", FOE)) == (
        True,
        1,
        2,
    )


def test_p1_evens_the_hands():
    assert position(side(hand="P-1 l1"), side(hand="l1*4")).do("summon P-1").count("hand", FOE) == 1


def test_1_36_wants_the_second_haikei():
    game = position(side(hand="shrine*3", field="1-36"))
    assert not game.do("use shrine").can("ability")
    assert game.do("use shrine", "use the ability").zone("face_down") == ["shrine"]
    assert not game.do("use shrine").can("ability")


def test_the_bottom_of_the_deck_can_be_seen_and_used():
    game = position(side(hand="Y-1")).do("summon Y-1", "use the ability", "choose to")
    assert game.zone("field") == ["Y-1", "plain"]
    game = position(side(hand="2-67 Y-12", field="3-41", graveyard="l1*4")).do("use Y-12")
    assert "l1" in game.do("use the ability").zone("hand")


def test_2_54_sorts_two_cards():
    game = position(side(field="2-54", deck="l1 shrine")).do("end the turn", "use the ability")
    game.do("pick shrine")
    assert (game.zone("field"), game.zone("hand")) == (["2-54", "shrine"], ["l1"])


def test_4_39_mills_down_to_an_ijin():
    game = position(side(hand="4-39"), side(deck="shrine R-13 l1 l2"))
    game.do("summon 4-39", "opponent does")
    assert game.zone("graveyard", FOE) == ["R-13", "l1", "shrine"]


def test_the_player_orders_what_goes_under_the_deck():
    for first, last in [("l1", "l2"), ("l2", "l1")]:
        game = position(side(hand="2nd1-85"), side(field="l1 l2 R-3"))
        game.do("use 2nd1-85", f"pick {first}")
        assert (game.ids(FOE, DECK)[:2], game.zone("field", FOE)) == ([last, first], ["R-3"])


def test_2nd1_87_needs_three_cards_in_one_graveyard():
    assert not position(side(hand="2nd1-87", graveyard="l1*2"), side(graveyard="l1*2")).can("use")
    game = position(side(hand="2nd1-87"), side(graveyard="l1*4")).do("use 2nd1-87")
    game.do("pick l1", "pick no more") if game.count("graveyard", FOE) == 0 else game.do(
        "pick no more"
    )
    assert (game.count("graveyard", FOE), game.zone("hand")) == (1, ["plain"])


def test_face_down_mana_can_be_chosen_by_its_face():
    game = position(side(hand="4-77", face_down="4-67 R-13")).do(
        "place 4-77 as mana", "use the ability"
    )
    assert game.zone("face_down") == ["R-13"]


def test_2nd2_53_exposes_the_enemys_mana():
    game = position(side(hand="2nd2-53"), side(mana="", face_down="R-13 l1")).do("use 2nd2-53")
    assert (game.zone("mana", FOE), game.zone("graveyard", FOE)) == (["R-13"], ["l1"])
    assert not position(side(hand="2nd2-53", mana="P-16"), side(hand="l1*2")).can("use")


def test_stones_are_known_by_name():
    assert position(side(field="2nd1-48", mana="3-79")).state.mana_level(ME) == 3
    assert position(side(field="2nd1-48", mana="1-58")).state.mana_level(ME) == 1


def test_colours_are_matched_and_counted():
    game = position(side(hand="1-43", mana="1-69*3"), side(field="R-1 1-77"))
    assert not game.do("summon 1-43", "use the ability").can("pick R-1")
    game = position(side(hand="2-69", field="Y-9 Y-2"), side(field="shrine*5")).do("use 2-69")
    game.do(*["pick shrine"] * 4)
    assert (game.count("field", FOE), game.count("hand")) == (1, 4)


def test_magic_needs_its_colour():
    for mana, buried in [("rainbow*2", []), ("1-61*4", ["l1"])]:
        game = position(side(hand="2-57", mana=mana), side(guardians="l1")).do("use 2-57")
        assert game.zone("graveyard", FOE) == buried
    game = position(side(hand="4-8", graveyard="2-57 B-12")).do("summon 4-8")
    assert game.zone("hand") == ["2-57"]


def test_4_60_takes_cards_with_a_namesake():
    game = position(
        side(hand="4-60"),
        side(hand="l1 l2 l2 l3 R-13*2", field="l4", graveyard="l3 l4", guardians="l1*2"),
    )
    game.do("use 4-60")
    assert (game.zone("hand", FOE), game.count("field", FOE), game.count("guardians", FOE)) == (
        ["R-13", "R-13", "l1"],
        0,
        2,
    )


def test_4_56_draws_one_for_every_five_levels():
    game = position(side(hand="4-56 4-46")).do("use 4-56")
    assert game.count("hand") == 3


def test_4_55_compares_powers():
    for enemy, mine, theirs in [("i500", [], ["i500"]), ("i1000", [], []), ("i1500", ["l1"], [])]:
        game = position(side(hand="4-55", field="l1"), side(field=enemy)).do("use 4-55")
        assert (game.zone("graveyard"), game.zone("graveyard", FOE)) == (["4-55", *mine], theirs)


def test_2nd1_52_compares_two_milled_cards():
    game = position(side(field="2nd1-52", deck="l1"), side(deck="l2", guardians="l3*2"))
    assert game.attack("2nd1-52").do("use the ability").zone("hand", FOE) == ["l3"]


def test_2nd1_88_empties_the_lower_hand():
    game = position(side(hand="2nd1-88 l5"), side(hand="l1 l3")).do("use 2nd1-88")
    assert (game.count("hand"), game.count("hand", FOE)) == (1, 0)


def test_2nd1_86_is_bounded_by_the_mana_level_after_its_cost():
    game = position(side(hand="2nd1-86", mana="Y-13*5", graveyard="l4 l5")).do("use 2nd1-86")
    assert game.zone("field") == ["l4"]


def test_2nd2_10_empties_the_deck_for_2nd1_70():
    game = position(side(hand="2nd2-10", field="2nd1-70", deck="l8"), side(hand="l1"))
    game.do("summon 2nd2-10", "use the ability", "choose to", "use the ability")
    assert ("l8" in game.zone("field"), game.count("deck"), game.count("hand", FOE)) == (
        True,
        10,
        0,
    )


def test_2nd2_58_also_resolves_when_discarded():
    game = position(side(hand="3-43 2nd2-58"), side(hand="l1*4")).do(
        "summon 3-43", "use the ability"
    )
    assert game.count("hand") == 3


def test_try_does_as_much_as_it_can():
    game = position(side(field="3-49"), side(guardians=WALL)).attack("3-49")
    assert game.do("use the ability", "choose to").count("guardians") == 1


def test_p10_pays_more_for_more():
    game = position(side(), side(field="P-10")).do("end the turn", "mill 2")
    assert (game.state.placements, game.state.summons, game.count("hand", FOE)) == (2, 2, 1)


def test_4_36_loses_the_game_even_as_a_guardian():
    game = position(side(field="l1"), side(guardians="4-36", graveyard="plain*4")).attack("l1")
    assert game.block("l1", "a guardian").state.winner == ME


def test_4_50_makes_the_turn_player_choose():
    game = position(side(field="4-50"), side(field="l1 l2")).do("end the turn")
    assert game.state.decider == FOE
    assert game.do("pick l1", "end the turn").zone("graveyard") == ["4-50"]


def test_2_63_raises_a_small_ijin_for_its_owner():
    assert position(side(hand="2-63"), side(guardians="l6")).do("use 2-63").zone("field", FOE) == [
        "l6"
    ]
    assert position(side(hand="2-63"), side(guardians="l7")).do("use 2-63").zone("field", FOE) == []


def test_3_65_may_keep_a_haikei_or_a_mahou():
    assert position(side(hand="3-65", deck="l1")).do("use 3-65").zone("face_down") == ["l1"]
    game = position(side(hand="3-65", deck="shrine")).do("use 3-65", "reveal")
    assert game.zone("hand") == ["shrine"]


def test_2nd2_56_returns_the_highest_level():
    game = position(side(hand="2nd2-56", field="l3"), side(field="l2 shrine", guardians=WALL))
    assert game.do("use 2nd2-56").zone("hand") == ["l3"]


def test_events_know_their_cause():
    watcher = card(
        "spy",
        "when an ijin enters by a summon: draw 1",
        "when a haikei enters by use: mill 1",
        "when an ijin is destroyed by battle: gain 1 summon",
    )
    game = position(side(hand="l1 l2 2nd1-77 shrine", field="spy"), side(field="i5000"), [watcher])
    game.do("summon l1", "use 2nd1-77", "use shrine").attack("l2").block("l2", "i5000")
    assert (game.count("hand"), game.count("deck"), game.state.summons) == (1, 8, 1)


def test_a_gain_can_last_for_one_battle():
    hero = card("hero", "when this attacks: this gains power +1000 this battle")
    game = position(side(field="hero"), side(guardians=WALL), [hero]).attack("hero")
    assert (game.power("hero"), game.block("hero", "a guardian").power("hero")) == (1000, 0)


def test_an_ability_given_to_the_enemy_lasts_by_the_givers_turns():
    curse = card("curse", "when this enters: all enemy ijin gain (power -500) until own next turn")
    game = position(side(hand="curse"), side(field="l1"), [curse]).do("summon curse")
    assert game.do("end the turn").power("l1") == 500
    assert game.do("end the turn").power("l1") == 1000


def test_rights_can_be_said_of_a_player():
    patron = card("patron", "when this enters: you gain 2 summons; you gain 1 placement")
    game = duel(side(hand="patron"), cards=[patron]).do("summon")
    assert (game.state.summons, game.state.placements) == (2, 2)
