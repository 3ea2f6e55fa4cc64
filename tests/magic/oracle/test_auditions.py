"""The search for idle abilities finds those that are planted, and spares those that work."""

from auditions import idle_abilities
from city_scenario import card


def test_an_ability_that_never_fires_or_changes_nothing_is_listed():
    never = 'when own upkeep begins, if there is an own "Jace" planeswalker: draw 1'
    fruitless = "when this enters: destroy all enemy snow enchantments"
    working = "when this attacks: draw 1"
    unfired, unchanged = idle_abilities(card("probe", never, fruitless, working), tables=1)
    assert unfired == [never]
    assert unchanged == ["destroy all enemy snow enchantments"]
