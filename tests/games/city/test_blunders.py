"""Moves that no person would make, each tried with cards that the heuristic has never seen."""

import pytest
from city_cards import board, horde, table
from city_scenario import card, seat, siege, spell, town

from sim.engine.terms import PLAYING
from sim.magic.terms import FIRST_MAIN

PACT = (
    "choose target player as A: draw 3; choose a creature type;"
    " (with X = number of chosen-type creatures controlled by A: A does: draw X; you lose X life)"
)

WAKE = card("wake", "when an own creature dies: each enemy player loses 3 life", toughness=9)


def with_citizens(count):
    return {"life_base": 20 + count}


@pytest.mark.parametrize(
    ("cards", "field", "foe"),
    [
        ([spell("risk", "draw 9; you lose 2 life; you lose 2 life; you lose 2 life")], "", ""),
        ([spell("risk", "draw 9; 6 times: you lose 1 life")], "", ""),
        (
            [
                spell(
                    "risk",
                    "create 6 (5/5 green creature) tokens; lose (number of own creatures) life",
                )
            ],
            "",
            "",
        ),
        (
            [
                spell("risk", "create 6 (5/5 green creature) tokens"),
                card("toll", "when another own creature enters: you lose 1 life"),
            ],
            "toll",
            "",
        ),
        (
            [
                spell("risk", "destroy all enemy creatures"),
                card("toll", "when an own creature dies: deal 1 damage to target enemy player"),
            ],
            "",
            "toll; r3/3*5",
        ),
    ],
    ids=["in steps", "repeated", "counted later", "own trigger", "enemy's trigger"],
)
@pytest.mark.parametrize("citizens", [6, 60])
def test_it_plays_a_costly_card_only_if_the_city_survives(cards, field, foe, citizens):
    game = table(field, hand="risk", foe=foe, cards=cards, rules=with_citizens(citizens))
    game.trust_this_turn()
    assert (game.state.status, "risk" in game.zone("hand")) == (PLAYING, citizens == 6)


def test_it_casts_no_pact_for_more_than_the_citizens():
    """The count is foreseen by the mayor's tribe, and another type is then chosen."""
    me = seat(field="g1/1*20", hand="pact", deck="Forest*20", mayor="Elenda, the Dusk Rose")
    game = town(me, cards=[spell("pact", PACT)], rules=with_citizens(20), hp=40)
    game.state.lists[0] += [game.state.definitions["g1/1"]]
    game.trust_this_turn()
    assert game.state.status == PLAYING


def test_it_makes_no_attack_whose_triggers_end_the_game():
    toll = card("toll", "when an enemy creature attacks: deal 1 damage to target enemy player")
    game = table("g9/9*8", foe="toll", cards=[toll], rules=with_citizens(6))
    assert game.trust_this_turn().state.status == PLAYING


@pytest.mark.parametrize(
    "shot", ["destroy target enemy creature", "deal 9 damage to target enemy creature"]
)
@pytest.mark.parametrize("citizens", [3, 60])
def test_it_makes_no_winning_attack_whose_first_kill_ends_the_game(shot, citizens):
    cards = [card("hunter", f"when this attacks: {shot}", power=9), WAKE]
    game = table("hunter", foe="wake; r5/5*5", cards=cards, rules=with_citizens(citizens))
    game.state.boss_hp = 9
    game.trust_this_turn()
    assert (game.state.status == PLAYING, game.state.boss_hp > 0) == (citizens == 3,) * 2


def test_it_counts_the_deaths_that_it_has_already_aimed():
    shot = "when this attacks: deal 5 damage to any target"
    cards = [card("hunter", "vigilance", shot, power=9), WAKE]
    game = table("hunter*4", foe="wake; r9/5*5", cards=cards, rules=with_citizens(7))
    assert (game.trust_this_turn().state.status, game.dealt >= 36) == (PLAYING, True)


@pytest.mark.parametrize(
    "text",
    [
        "when an enemy creature dies: exile that card",
        "when an enemy creature enters: destroy that card",
        "when another own creature dies: exile that card",
        "when own upkeep begins: you lose 1 life",
    ],
)
def test_it_keeps_its_own_great_creature(text):
    patron = card("patron", text, power=12, toughness=12)
    game = table("patron", hand="Swords to Plowshares", cards=[patron]).trust_this_turn()
    assert board(game) == ["patron"]


def test_it_picks_the_modes_that_hurt_the_enemy():
    command = spell(
        "command",
        "choose 2 of (destroy all artifacts) or (destroy all enchantments)"
        " or (destroy all creatures with mana value <= 3)"
        " or (destroy all creatures with mana value >= 4)",
    )
    relic = card("relic", "when an enemy creature dies: exile that card", type="Artifact")
    game = table("relic; g2/2", hand="command", foe="Grave Titan*2", cards=[command, relic])
    game.trust_this_turn()
    assert (board(game), horde(game)) == (["g2/2", "relic"], [])


@pytest.mark.parametrize("target", ["Glorious Anthem", ""])
def test_it_casts_no_creature_whose_granted_trigger_costs_more_than_it_brings(target):
    text = "own creatures have (when this enters: destroy target enchantment)"
    cards = [card("hive", text), card("mite", power=1, toughness=1)]
    game = table(f"hive; g2/2*6; {target}", hand="mite", cards=cards).trust_this_turn()
    assert ("mite" in board(game)) == (target == "")


@pytest.mark.parametrize(
    "blank", [card("dud", type="Artifact", cost=""), spell("dud", "do nothing", cost="{9}")]
)
def test_it_discards_a_blank_before_its_last_land(blank):
    me = seat(field="Forest*8", hand="loot; dud; Forest*2")
    game = town(me, cards=[blank, spell("loot", "discard 1")]).play("cast loot")
    assert "dud" in game.trust_this_turn().zone("graveyard")


@pytest.mark.parametrize(("field", "hand"), [("Forest*9", ""), ("", "Forest")])
def test_a_land_that_returns_a_land_does_not_return_itself(field, hand):
    texts = ["enters tapped", "when this enters: return 1 own land to hand", "{T}: add {G}{G}"]
    karoo = card("karoo", *texts, type="Land", cost="")
    game = town(seat(field=field, hand=f"karoo; {hand}"), cards=[karoo]).trust_this_turn()
    assert ("karoo" if field else "Forest") in game.zone("field")


@pytest.mark.parametrize(("hp", "attacks"), [(12, True), (1500, False)])
def test_it_keeps_blockers_home_while_the_boss_is_far_from_falling(hp, attacks):
    game = town(ally=seat(field="w4/1*2"), enemy=seat(field="r1/9*2"), hp=hp)
    assert (game.trust_this_turn().dealt > 0) == attacks


@pytest.mark.parametrize(
    ("cost", "source"),
    [("{G}", "{T}, pay 1 life: add {G}"), ("{G/P}", "{T}: add {C}")],
    ids=["a painful land", "Phyrexian mana"],
)
@pytest.mark.parametrize("citizens", [1, 30])
def test_it_does_not_pay_for_a_spell_with_the_last_citizen(cost, source, citizens):
    cards = [card("giant", cost=cost, power=9), card("well", source, type="Land", cost="")]
    game = town(seat(field="well", hand="giant"), cards=cards, rules=with_citizens(citizens))
    game.state.city_life += 10
    game.trust_this_turn()
    assert (game.state.status, game.zone("hand")) == (PLAYING, ["giant"] * (citizens == 1))


@pytest.mark.parametrize("citizens", [6, 60])
def test_it_answers_the_permanent_by_which_an_enemys_spell_would_end_the_game(citizens):
    cards = [
        card("drum", "when another own creature enters: each enemy player loses 1 life"),
        spell("rally", "create 4 (0/1 red creature) tokens"),
    ]
    me, enemy = seat(field="Plains", hand="Swords to Plowshares"), seat("rally", field="drum")
    rules = {"reveal_schedule": [1], **with_citizens(citizens)}
    game = siege(me, None, enemy, cards=cards, rules=rules)
    game.trust(lambda state: state.phase > FIRST_MAIN)
    assert (game.state.status, "drum" in horde(game)) == (PLAYING, citizens == 60)
