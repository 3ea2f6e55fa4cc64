"""The cautions about a deck's cards, and the refusal of text that can never work."""

import pytest
from city_scenario import card, spell
from city_trial import Case
from tables import catalog_of

from sim.engine.errors import InputError
from sim.engine.spec import Deck
from sim.games.city.game import GAME
from sim.games.city.spec import CityOptions
from sim.notation import define_card, define_cards

PLAYER, ENEMY, BOTH, NEITHER = {False}, {True}, {False, True}, set()


def made(text, **fields):
    is_spell = text.startswith("on use:")
    return card("it", text, **({"type": "Sorcery"} if is_spell else {}) | fields)


def cautions(spec, is_enemy, kind, **rules):
    deck, definitions = Deck(name="", cards=("it", "it")), {"it": define_card(GAME, spec, {})}
    found = GAME.cautions(deck, is_enemy, {"it": spec}, definitions, CityOptions(**rules))
    return [caution.text for caution in found if caution.kind == kind]


def sides(spec, kind):
    return {is_enemy for is_enemy in BOTH if cautions(spec, is_enemy, kind)}


ENDINGS = {
    "on use: destroy all creatures without regeneration": BOTH,
    "on use: destroy all non-own creatures": BOTH,
    "on use: exile all non-land permanents with mana value <= 3": BOTH,
    "on use: return all non-blue creatures to hand": BOTH,
    "on use: shuffle all token creatures into deck": BOTH,
    "on use: deal 1 damage to each (creature without flying or player)": BOTH,
    "on use: for each creature: destroy it": BOTH,
    "on use: destroy all creatures with the lowest power": BOTH,
    "on use: put 1 -1/-1 counter on each creature": BOTH,
    "on use: all creatures gain base size 1/0 this turn": BOTH,
    "on use: choose one of (draw 1) or (destroy all creatures)": BOTH,
    "on use: each player loses (number of creatures) life": BOTH,
    "on use: set the life of each player to 0": BOTH,
    'when own creatures enters: all non-"Zombie" creatures gain -1/-1 this turn': BOTH,
    "non-black creatures have -1/-1": BOTH,
    "own creatures have (when this dies: deal 1 damage to each creature)": BOTH,
    "when a creature dies: each player loses 1 life": BOTH,
    "{1}: deal 1 damage to each creature": PLAYER,
    "when this enters: may pay ({2}): destroy all creatures": PLAYER,
    'both (kicker {1}) and (when this enters, if paid "kicker": destroy all creatures)': PLAYER,
    "when a creature dies: you lose 1 life": PLAYER,
    "when a creature dies: each enemy player loses 1 life": ENEMY,
    "when a creature dies: target player loses 1 life": ENEMY,
    "on use: choose target creature as A: exile all creatures sharing a name with A": ENEMY,
    "on use: destroy all enemy creatures": NEITHER,
    "on use: destroy all non-token creatures": NEITHER,
    "on use: destroy all creatures with power >= 4": NEITHER,
    "on use: deal 2 damage to each creature with flying": NEITHER,
    "on use: destroy all attacking creatures": NEITHER,
    "on use: deal 1 damage to each defending creature": NEITHER,
    "on use: all creatures gain -2/-0 this turn": NEITHER,
    "on use: each player does: sacrifice all own creatures": NEITHER,
    "on use: for each creature: it deals (power of it) damage to it": NEITHER,
    "on use: destroy 2 target creatures": NEITHER,
    "when a non-token creature dies: each player loses 1 life": NEITHER,
    "when a creature dies: controller of that card loses 1 life": NEITHER,
}


@pytest.mark.parametrize("text", ENDINGS)
def test_what_can_end_the_game(text):
    assert sides(made(text), "ends_game") == ENDINGS[text]


def test_the_enemys_x_is_0():
    quake = spell("it", "deal X damage to each creature", cost="{X}")
    assert (sides(quake, "ends_game"), sides(quake, "idle")) == (PLAYER, ENEMY)
    march = spell("it", "destroy all creatures with mana value = X", cost="{X}")
    assert sides(march, "ends_game") == ENEMY


IDLE = {
    "when this deals damage to a player by combat: draw 1": PLAYER,
    "when this deals damage to an enemy player: draw 1": PLAYER,
    "renown 1": PLAYER,
    "melee": PLAYER,
    "spectacle {1}": BOTH,
    "when this enters: each enemy player loses 1 life": PLAYER,
    "when this enters: target enemy player does: you lose 1 life": PLAYER,
    "when this becomes blocked: draw 1": PLAYER,
    "trample": PLAYER,
    "fear": PLAYER,
    "enemy spells have cost +1": PLAYER,
    "when this enters: goad target enemy creature": PLAYER,
    "when this enters: destroy target enemy land": PLAYER,
    "when this enters: you gain 1 life": ENEMY,
    "lifelink": ENEMY,
    "infect": ENEMY,
    "reach": ENEMY,
    "when this blocks: draw 1": ENEMY,
    "{T}: draw 1": ENEMY,
    "kicker {1}": ENEMY,
    "extort": BOTH,
    "in graveyard: castable": ENEMY,
    "additional cost: pay 2 life": ENEMY,
    "when own draw step begins: draw 1": ENEMY,
    "flying and first strike": NEITHER,
    "decayed": NEITHER,
    "kicker sacrifice 1 creature": NEITHER,
    "when this blocks or when this becomes blocked: draw 1": NEITHER,
    "when this enters: each player loses 1 life": NEITHER,
    "when this enters: deal 1 damage to any target": NEITHER,
    "when this enters: target creature gains trample this turn": NEITHER,
    "when this enters: unless you pay ({1}): sacrifice this": NEITHER,
}


@pytest.mark.parametrize("text", IDLE)
def test_what_cannot_work_for_a_side(text):
    assert sides(made(text), "idle") == IDLE[text]


def test_a_caution_quotes_just_the_part_that_is_idle():
    drain = made("when this enters: each enemy player loses 2 life; you gain 2 life")
    assert cautions(drain, True, "idle") == [
        "In it, 'you gain 2 life' does nothing: the enemy has no life total (C16)."
    ]
    assert cautions(made("own creatures have +1/+1 and trample"), False, "idle") == [
        "In it, 'trample' does nothing: the enemy never blocks (C12)."
    ]


def test_the_option_that_makes_the_boss_a_player_lifts_its_caution():
    thief = made("when this deals damage to a player by combat: draw 1")
    assert cautions(thief, False, "idle", boss_counts_as_player=True) == []


def test_a_real_card_is_cautioned_where_a_users_is_refused():
    text = "when this enters: you win the game"
    assert sides(made(text, compiled=True), "idle") == BOTH
    with pytest.raises(InputError, match="no card wins or loses the game"):
        define_card(GAME, made(text), {})


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("cost -1", "never where this works"),
        ("castable at any time", "never where this works"),
        ("rebound", "instants and sorceries"),
        ("deathtouch", "nothing in its text deals damage"),
        ("own chosen-color creatures have +1/+1", "never chooses"),
        ("{1}: transform this", "no other face"),
        ("{1}: this fights target creature", "only to creatures"),
        ("{1}: roll again", "table of a roll"),
        ("{1}: create 1 copy of 1 citizen", "that a player controls"),
        ("{1}: sacrifice 1 enemy creature", "their own permanents"),
        ("when this enters: counter that spell or ability", "is targeted"),
    ],
)
def test_a_slip_is_refused_with_its_reason(text, reason):
    with pytest.raises(InputError, match=f"can never have an effect: .*{reason}"):
        define_card(
            GAME, made(text, type="Enchantment" if "attacks" not in text else "Creature"), {}
        )


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("when this attacks, instead: draw 1", "can be replaced"),
        ("when a creature enters, instead the amount is 2", "no amount to change"),
        ("when this dies by combat: draw 1", "never has that cause"),
        ("when this leaves exile for exile: draw 1", "to itself"),
        ("when own upkeep begins: counter this", "not on the stack"),
        ("when own upkeep begins: counter target spell", "as a phase begins"),
        ("{1}: copy this", "not on the stack"),
        ("on use: this turn: when own upkeep begins: draw 1", "is over"),
        ("when own end step begins: this turn: when this attacks: draw 1", "is over"),
        ("when this attacks: draw that many", "no amount"),
        ("when this attacks: destroy the other card", "no second card"),
        ("when this attacks, if it is the upkeep: draw 1", "another phase"),
        ("when own upkeep begins: destroy all attacking creatures", "in a battle"),
        ("when this dies, instead: draw 1", "without end"),
        ("when this dies: put 1 +1/+1 counter on this", "no use for counters"),
        ("when this dies: regenerate this", "on the battlefield"),
        ("in graveyard: {1}: this gains +1/+1 this turn", "on the battlefield"),
        ("in hand: {T}: draw 1", "on the battlefield"),
    ],
)
def test_the_city_has_the_refusals_of_every_game(text, reason):
    with pytest.raises(InputError, match=reason):
        define_card(GAME, made(text), {})


@pytest.mark.parametrize(
    "text",
    [
        "when this is cast: counter this",
        "when this dies, instead: exile this",
        "when an artifact dies, instead: draw 1",
        "when own combat begins: this turn: when own combat begins: draw 1",
        "when own end step begins: create 1 (1/1 creature with (when this attacks: draw 1)) token",
        "when this enters: tap all non-own allied creatures",
    ],
)
def test_what_only_looks_idle_is_accepted(text):
    assert define_card(GAME, made(text), {}).idle_parts == []


def test_an_idle_limit_is_a_caution():
    assert sides(made("once a turn: +1/+1"), "idle") == BOTH


def test_no_bundled_enemy_can_end_the_game_by_itself():
    catalog = catalog_of("city")
    for name in ("goblin-army", "zombie-horde", "sky-raid"):
        deck = catalog.load_enemy(name)
        cards = catalog.cards_for([deck])
        found = GAME.cautions(deck, True, cards, define_cards(GAME, cards), CityOptions())
        assert {caution.kind for caution in found} <= {"idle"}


EACH_TURN = "when own end step begins: "
VERDICTS = {
    Case("boss", EACH_TURN + "this gains 2 life"): "accepted",
    Case("boss", "when this enters: mill 1"): "accepted",
    Case("boss", "when this is dealt damage: mill 1"): "accepted",
    Case("boss", "when this dies: mill 1"): "refused",
    Case("boss", "when this attacks: mill 1"): "refused",
    Case("boss", "{1}: mill 1"): "refused",
    Case("boss", "+2/+2"): "refused",
    Case("boss", "when own draw step begins: mill 1"): "refused",
    Case("player's creature", EACH_TURN + "this gains 2 life"): "refused",
    Case("player's creature", EACH_TURN + "deal 2 damage to all boss"): "refused",
    Case("player's creature", EACH_TURN + "mill X"): "refused",
    Case("player's creature", 'when this enters, if paid "kicker": mill 1'): "refused",
    Case("player's creature", "own creatures have cost -1"): "refused",
    Case("player's creature", "host has +2/+2"): "refused",
    Case("player's creature", "menace"): "cautioned",
    Case("player's enchantment", "first strike"): "refused",
    Case("enemy's creature", "menace"): "accepted",
    Case("enemy's creature", "when this blocks: mill 1"): "cautioned",
}


@pytest.mark.parametrize("case", VERDICTS, ids=": ".join)
def test_play_bears_out_each_verdict(case):
    assert case.verdict() == VERDICTS[case]
    is_accepted = VERDICTS[case] == "accepted"
    assert case.has_effect(games=12 if is_accepted else 2) == is_accepted
