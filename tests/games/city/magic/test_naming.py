"""Names for cards within an ability, and descriptions that look past a card."""

from city_scenario import ALLY, FOE, card, seat, spell, town


def cast(effect, *choices, cards=(), ally=None, enemy=None, **zones):
    me = seat(**zones | {"hand": f"it; {zones.get('hand', '')}"})
    return town(me, ally, enemy, cards=[spell("it", effect), *cards]).play("cast it", *choices)


def test_a_letter_outlasts_later_effects():
    game = cast("(exile all own creatures) as A; mill 1; put A onto battlefield", field="g1/1")
    assert (game.zone("field"), game.count("graveyard")) == (["g1/1"], 2)


def test_what_each_player_handles_adds_up():
    effect = "(each allied player does: (mill 2) as part of A); you lose (number of A) life"
    assert cast(effect).lost == 4


def test_with_goes_on_when_it_names_nothing():
    assert cast("with A = (all own creatures): tap A; you lose 1 life").lost == 1


def test_for_some_asks_of_each_in_turn():
    effect = "if for some player U (number of lands controlled by U >= 2): you lose 1 life"
    assert cast(effect, field="Forest", ally=seat(field="Forest")).lost == 0
    assert cast(effect, ally=seat(field="Forest*2")).lost == 1


def test_you_can_asks_whether_it_could_be_done_in_full():
    effect = "if you can (discard 2): you lose 1 life"
    assert [cast(effect, hand=hand).lost for hand in ("Forest", "Forest*2")] == [0, 1]


def test_dealt_damage_remembers_who_dealt_it():
    effect = (
        "deal 1 damage to all red creatures; destroy all creatures dealt damage from this this turn"
    )
    assert cast(effect, enemy=seat(field="r2/2; g2/2")).zone("field", FOE) == ["g2/2"]


def test_attachments_and_counters_modify_a_creature():
    axe = card("axe", type="Artifact - Equipment")
    effect = (
        "attach (all own artifacts) to all own green creatures;"
        ' put 3 "mud" counters on all own red creatures;'
        " you lose (number of modified creatures plus number of counters on (all own creatures)"
        " plus 10 x number of artifacts attached to (all own green creatures)) life"
    )
    assert cast(effect, field="axe; g1/1; r1/1; w1/1", cards=[axe]).lost == 2 + 3 + 10


def test_commander_colors_are_those_of_its_identity():
    mayor = card("mayor", cost="{G}", identity="GUB")
    me = seat(hand="it", mayor="mayor")
    game = town(me, cards=[mayor, spell("it", "you lose (commander colors) life")])
    assert game.play("cast it").lost == 3


def test_the_top_of_another_players_deck():
    game = cast("exile top 1 of the deck of (all non-own allied players)", ally=seat(deck="g1/1"))
    assert (game.zone("exile", ALLY), game.count("exile")) == (["g1/1"], 0)


def test_a_color_can_be_barred_from_the_choice():
    game = cast("choose a color other than red")
    assert game.options == ["choose white", "choose blue", "choose black", "choose green"]
