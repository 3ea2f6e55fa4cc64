from ijinden_scenario import FOE, ME, card, duel, side

from sim.engine.knowledge import knows
from sim.engine.terms import BATTLEFIELD, DECK, HAND

PEEK = card("peek", "when this enters: look at all enemy cards in hand")


def worlds(game, seat, zone):
    found = set()
    for key in range(30):
        twin = game.state.clone()
        twin.resample(key)
        found.add(tuple(card.printed.id for card in twin.zone(seat, zone).to_list()))
    return found


def test_a_resample_deals_the_enemy_hand_and_ones_own_guardians_anew():
    game = duel(side(hand="R-1 R-2", guardians="R-3"), side(hand="B-1 B-2"))
    assert worlds(game, ME, HAND) == {("R-1", "R-2")}
    assert len(worlds(game, FOE, HAND)) > 1
    assert worlds(game, ME, BATTLEFIELD) == {("R-3",), ("plain",)}


def test_a_hand_that_was_seen_stays_as_seen():
    game = duel(side(hand="peek R-1"), side(hand="B-1 B-2"), [PEEK]).do("summon peek")
    assert worlds(game, FOE, HAND) == {("B-1", "B-2")}


def test_a_card_returned_to_hand_or_deck_is_remembered_until_a_shuffle():
    cards = [
        card("up", "on use: put all ijin on top of deck", type="mahou"),
        card("stir", "on use: shuffle", type="mahou"),
    ]
    game = duel(side(hand="up stir R-13", field="R-1"), cards=cards).do("use up")
    assert {deck[-1] for deck in worlds(game, ME, DECK)} == {"R-1"}
    assert {deck[-1] for deck in worlds(game.do("use stir"), ME, DECK)} == {"R-1", "plain"}


def test_an_onlooker_does_not_learn_which_seen_card_was_placed_face_down():
    game = duel(side(hand="peek"), side(hand="B-1 B-2"), [PEEK]).do("summon peek", "end the turn")
    game.do("place B-1 as mana")
    assert not knows(game.state, ME, game.card("B-1"))
    assert not knows(game.state, ME, game.card("B-2"))


def test_an_onlooker_does_not_learn_that_a_second_copy_is_still_held():
    game = duel(side(hand="peek"), side(hand="R-13", deck="R-13"), [PEEK])
    game.do("summon peek", "end the turn")
    game.cards(FOE, HAND)[0].seen, game.cards(FOE, HAND)[1].seen = 2, 3  # the unseen one is played
    game.do("place R-13 as mana")
    assert not knows(game.state, ME, game.cards(FOE, HAND)[0])


def test_a_resample_reseeds_the_future():
    state = duel(side(hand="R-1")).state
    twin = state.clone()
    twin.resample(2)
    assert twin.dice.bits() != state.dice.bits()
    assert twin.shuffles[0].bits() != state.shuffles[0].bits()
