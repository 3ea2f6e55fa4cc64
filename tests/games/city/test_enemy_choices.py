"""C15: each kind of choice that the enemy makes, under both values of `enemy_optional`."""

from collections import Counter

import pytest
from city_scenario import FOE, ME, card, seat, spell, town

DRAIN = "each enemy player loses 1 life"
TRIES = 60


def outcomes(subject, look, rule="random", **enemy):
    """How often each outcome follows the enemy's casting of the card."""
    rules = {"enemy_optional": rule}
    game = town(enemy=seat(**{"deck": subject.id} | enemy), cards=[subject], rules=rules)
    start, seen = game.state.clone(), Counter()
    for key in range(TRIES):
        game.state.copy_from(start)
        game.state.seed(key)
        seen[look(game.enemy_turn(ME).next_turn())] += 1
    return seen


def toll(game):
    return game.state.starting_life - game.state.citizens()


CHOICES = {
    "may": (spell("it", f"may {DRAIN}"), [0, 2]),
    "unless": (spell("it", f"unless you pay (destroy 1 citizen): {DRAIN}"), [2, 1]),
    "up to 1 target": (spell("it", "destroy up to 1 target citizen"), [0, 1]),
    "up to 2": (spell("it", "destroy up to 2 citizens"), [0, 1, 2]),
    "1 to 2 targets": (spell("it", "destroy 1 to 2 target citizens"), [1, 2]),
    "modes": (spell("it", f"choose 1 to 2 of ({DRAIN}) or ({DRAIN})"), [2, 4]),
    "divided": (spell("it", "divide 1 among up to 1 target citizens: destroy it"), [0, 1]),
    "optional cost": (
        card("it", "kicker destroy 1 citizen", f'when this enters, if paid "kicker": {DRAIN}'),
        [0, 3],
    ),
    "replacement": (card("it", f"when this enters, may instead: {DRAIN}"), [0, 2]),
}


@pytest.mark.parametrize(("subject", "tolls"), CHOICES.values(), ids=CHOICES)
def test_each_answer_is_as_likely_as_any_other(subject, tolls):
    seen = outcomes(subject, toll)
    assert sorted(seen) == sorted(tolls)
    assert all(abs(count - TRIES / len(tolls)) <= 11 for count in seen.values())


@pytest.mark.parametrize(("subject", "tolls"), CHOICES.values(), ids=CHOICES)
def test_with_always_it_takes_all_that_it_may(subject, tolls):
    assert set(outcomes(subject, toll, "always")) == {tolls[-1]}


def test_a_number_that_it_chooses_is_any_that_it_can():
    assert set(outcomes(spell("it", "with X up to 2: destroy X citizens"), toll)) == {0, 1, 2}


def test_it_pays_no_kicker_of_mana_and_x_is_0():
    text = 'destroy X citizens; if paid "kicker": destroy 1 citizen'
    subject = card("it", "kicker {1}", f"on use: {text}", type="Sorcery", cost="{X}")
    assert set(outcomes(subject, toll, "always")) == {0}


def test_a_search_does_not_fail_to_find():
    tutor = spell("it", "search for 1 creature card and put it onto battlefield")
    found = outcomes(tutor, lambda game: len(game.zone("field", FOE)), deck="it; r1/1")
    assert set(found) == {1}
