"""Scenarios for City Defense's bundled cards, and the record of which cards have one."""

import pytest
from city_scenario import FOE, ME, card, seat, siege, spell, town

from sim.engine.terms import BATTLEFIELD

SHOWN = set()
SPRINGS = 12
_PROPS = [
    card("spring", "{T}: add 1 mana of any color", type="Land"),
    spell("slay", "destroy target non-citizen permanent"),
    spell("hurt", "you lose 1 life"),
]


def shows(*names):
    """Marks a test as the scenario of these cards."""
    SHOWN.update(names)
    return lambda test: test


def each(columns, rows):
    """Runs a test for each card of a table, as `name`."""
    SHOWN.update(rows)
    cases = [(name, *row) if isinstance(row, tuple) else (name, row) for name, row in rows.items()]
    return pytest.mark.parametrize(f"name, {columns}", cases, ids=list(rows))


def _rich(field, **zones):
    return seat(field=f"{field}; spring*{SPRINGS}", **zones)


def table(field="", ally="", foe="", cards=(), rules=None, **zones):
    """My main phase, with these permanents, and springs of any mana that are not listed."""
    seats = _rich(field, **zones), seat(field=ally), seat(field=foe)
    return town(*seats, cards=[*_PROPS, *cards], rules=rules)


def cast(name, *choices, hand="", **position):
    return table(hand=f"{name}; {hand}", **position).play(f"cast {name}", *choices)


def slain(name, *choices, field="", **position):
    return cast("slay", f"target {name}", *choices, field=f"{name}; {field}", **position)


def raid(foe="", reveals="", field="", hand="", ally=None, cards=(), **zones):
    """The start of an enemy turn against me, in which it reveals these cards and takes each may."""
    enemy = seat(field=foe, deck=reveals, **zones)
    rules = {"reveal_schedule": [len(enemy["deck"])], "enemy_optional": "always"}
    return siege(_rich(field, hand=hand), ally, enemy, cards=[*_PROPS, *cards], rules=rules)


def board(game, number=ME):
    return [name for name in game.zone("field", number) if name != "spring"]


def horde(game):
    return board(game, FOE)


def spent(game):
    return sum(land.tapped for land in game.cards(ME, BATTLEFIELD) if land.printed.id == "spring")
