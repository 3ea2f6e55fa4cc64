"""A scenario for each bundled card."""

import pytest
from grid_scenario import FOE, LANDS, card, duel, side
from tables import catalog_of

from sim.catalog import deck_names
from sim.engine.terms import DECK

CATALOG = catalog_of("grid")
WALLS = "a1:o20 b2:o20 c3:o20"
SCENARIOS = {}


def scenario(check):
    """Registers the scenario of the card that the function is named after."""
    SCENARIOS[check.__name__.replace("_", "-")] = check
    return check


def summon(card_id, me="", foe=WALLS, square="b1", **zones):
    """Pays for a unit with all nine lands there."""
    own = side(me, CATALOG.cards[card_id].color, 9, hand=card_id, **zones)
    return duel(own, side(foe)).play(f"summon {card_id}", square)


def standing(card_id, foe, me="", lands=0, square="b1"):
    """The unit is mine, and the turn is the foe's."""
    own = side(f"{square}:{card_id} {me}", CATALOG.cards[card_id].color, lands)
    return duel(own, side(foe), active=FOE)


def cast(card_id, me="", foe="", set_it=True):
    """Plays a spell from hand, with exactly the mana that it takes."""
    spec = CATALOG.cards[card_id]
    own = side(me, spec.color, spec.cost + 2 * set_it, hand=card_id)
    game = duel(own, side(foe))
    return (game.play(f"set {card_id}", "b3") if set_it else game).do("activate")


def trap(card_id, me, foe, square="b3", hand=""):
    """The chant is set, and the turn is the foe's."""
    spec = CATALOG.cards[card_id]
    own = side(f"{square}:?{card_id} {me}", spec.color, spec.cost)
    return duel(own, side(foe, lands=9, hand=hand), active=FOE)


# Cost, and power/toughness/reach, of those that have no ability.
PLAIN = {
    "ember-scout": (1, "2/2/1"),
    "cinder-hound": (2, "3/2/1"),
    "spark-slinger": (2, "2/2/2"),
    "mortar-crew": (4, "4/3/4"),
    "reef-archer": (2, "2/3/2"),
    "harpooner": (3, "3/3/3"),
    "storm-caller": (5, "4/4/4"),
    "moss-hare": (1, "1/3/1"),
    "bristle-boar": (2, "2/4/1"),
    "canopy-hunter": (3, "3/3/2"),
    "ridge-bear": (4, "4/5/1"),
    "walking-mountain": (7, "8/9/1"),
    "plague-crow": (2, "2/2/2"),
    "barrow-ghoul": (3, "3/4/1"),
}


@pytest.mark.parametrize("card_id", PLAIN)
def test_a_plain_creature(card_id):
    cost, numbers = PLAIN[card_id]
    power, _, reach = map(int, numbers.split("/"))
    game = summon(card_id, "a1:o1", square="b2")
    assert (game.mana(), game.board()["b2"]) == (9 - cost, numbers)
    assert game.targets("b2") == set(["a1", "b2", "c3"][: reach - 1])
    assert summon(card_id, foe="").attack("b1", "player").life(FOE) == 20 - power


@pytest.mark.parametrize("color", LANDS)
def test_a_basic_land(color):
    costs = [card(other, color=other, cost=1) for other in LANDS]
    game = duel(side(hand=" ".join([LANDS[color], *LANDS])), cards=costs)
    game.play(f"set {LANDS[color]}", "a1")
    assert game.options == ["end the turn", f"summon {color}"]


# The square that each blocks for from b2, as I see the board.
BLOCKERS = {
    "tide-sentry": {"b3"},
    "page": {"b1"},
    "left-hand-guard": {"c2"},
    "right-hand-guard": {"a2"},
    "shield-captain": {"b1", "b3", "a2", "c2"},
}


@pytest.mark.parametrize("card_id", BLOCKERS)
def test_a_blocker_attacks_and_is_still_there_to_block(card_id):
    for ward in ("b1", "b3", "a2", "c2"):
        game = duel(side(f"b2:{card_id} {ward}:o5"), side("a1:c1/5/3"))
        game.attack("b2", "player").end_turn().attack("a1", ward)
        assert game.can(f"block with {card_id}") == (ward in BLOCKERS[card_id])


COUNTERS = {"pikeman": 1, "shield-captain": 1, "dawn-paladin": 2, "spiked-rampart": 2}


@pytest.mark.parametrize("card_id", COUNTERS)
def test_a_unit_with_counter(card_id):
    game = standing(card_id, "a1:c1/5/1").attack("a1", "b1")
    assert game.board(FOE) == {"a1": f"1/{5 - COUNTERS[card_id]}/1"}


REGENERATORS = {"bone-soldier": 1, "grave-knight": 2, "old-troll": 3}


@pytest.mark.parametrize("card_id", REGENERATORS)
def test_a_creature_with_regenerate(card_id):
    game = standing(card_id, "a1:c9/1/1", lands=3).attack("a1", "b1").do("regenerate")
    assert game.unit("b1").tapped and game.mana() == 3 - REGENERATORS[card_id]


# Red.


@scenario
def powder_runner():
    assert standing("powder-runner", "a1:c2/1/1").attack("a1", "b1").do("decline").life(FOE) == 18


@scenario
def ash_raider():
    assert summon("ash-raider").do("pick o20 on c3").board(FOE)["c3"] == "0/19/0"


@scenario
def twin_axe_berserker():
    game = summon("twin-axe-berserker", foe="a1:o5").attack("b1", "a1", "player")
    assert (game.board(FOE), game.life(FOE)) == ({"a1": "0/2/0"}, 17)


@scenario
def caldera_drake():
    game = summon("caldera-drake", "a1:c1/1/1", "a1:o1 c3:mist-dancer")
    assert game.board(FOE) == {"c3": "2/1/1"} and game.board()["a1"] == "1/1/1"


@scenario
def war_drum():
    game = summon("war-drum", "a1:c1/1/1 c2:c1/1/1")
    assert [game.board()[at] for at in ("a1", "c2")] == ["2/1/1", "1/1/1"]
    game.play("move war-drum", "b2")
    assert [game.board()[at] for at in ("a1", "c2")] == ["1/1/1", "2/1/1"]


@scenario
def flame_lance():
    assert cast("flame-lance", foe="c3:o6").board(FOE) == {"c3": "0/1/0"}


@scenario
def flare():
    game = cast("flare", foe="c3:o6", set_it=False)
    assert game.options == ["pick o6 on c3", "pick foe"] and game.do("pick foe").life(FOE) == 18


@scenario
def wildfire():
    game = cast("wildfire").end_turn()
    assert game.life(FOE) == 20 and game.end_turn().life(FOE) == 19


# Blue.


@scenario
def mist_dancer():
    assert standing("mist-dancer", "b1:c1/1/4").targets("b1") == set()


@scenario
def current_mage():
    assert summon("current-mage").zone("hand") == ["plain"]


@scenario
def leviathan():
    game = summon("leviathan", foe="a1:harpooner b1:ridge-bear")
    assert game.zone("hand", FOE) == ["harpooner"]


@scenario
def lighthouse():
    game = summon("lighthouse", "c1:c1/1/1")
    assert game.targets("c1") == {"a1", "b2"} and game.zone("hand") == ["plain"]


@scenario
def undertow():
    game = trap("undertow", "", "a1:c3/1/1 b1:c1/1/1").attack("a1", "player").do("activate")
    assert (game.life(), game.zone("hand", FOE)) == (20, ["c3/1/1"])


@scenario
def dispel():
    game = trap("dispel", "", "", hand="ash-raider").play("summon", "a1").do("activate")
    assert (game.zone("graveyard", FOE), game.mana(FOE)) == (["ash-raider"], 6)
    assert game.is_resting() and game.zone("hand", FOE) == []
    assert trap("dispel", "", "", hand="flare").do("activate flare", "activate").life() == 20


@scenario
def riptide():
    game = cast("riptide", foe="a1:o1 b1:~ a2:~", set_it=False).do("choose a2")
    assert game.board(FOE) == {"a2": "0/1/0"} and game.zone("hand") == ["plain"]


@scenario
def rolling_fog():
    game = cast("rolling-fog", "b1:c2/1/1", "a1:c2/1/1 b3:c2/1/1")
    assert game.board(FOE) == {"a1": "2/1/1", "b3": "1/1/1"} and game.board() == {"b1": "2/1/1"}


# Green.


@scenario
def seed_bearer():
    game = duel(side("", "green", 3, hand="seed-bearer", deck="plain thicket"))
    game.play("summon", "a1").do("choose c3")
    assert (game.state.full_mana(0), game.mana()) == (4, 0)
    assert "thicket" not in game.ids(0, DECK)
    assert "thicket" in summon("seed-bearer", deck="thicket").ids(0, DECK)


@scenario
def thorn_hydra():
    game = summon("thorn-hydra", foe="a1:o5 b1:o5 c2:o5 c3:o5").attack("b1", "a1", "b1", "c2")
    assert game.board(FOE) == {"a1": "0/2/0", "b1": "0/2/0", "c2": "0/2/0", "c3": "0/5/0"}


@scenario
def elder_tree():
    game = standing("elder-tree", "a1:c1/1/1 c1:c5/1/1", "a1:c1/1/1").attack("a1", "a1")
    assert game.board()["a1"] == "1/1/1"
    assert game.attack("c1", "b1").board() == {}


@scenario
def wild_surge():
    assert cast("wild-surge", "a1:c1/1/1").end_turn().board() == {"a1": "3/3/1"}


@scenario
def pounce():
    game = cast("pounce", "a1:c1/1/1 b1:c4/1/1", "c3:o9", set_it=False)
    assert game.board(FOE) == {"c3": "0/5/0"}


@scenario
def game_trail():
    game = cast("game-trail", "a1:c1/1/1 b1:c1/1/1", "b1:c1/1/1")
    assert game.board() == {"a1": "1/1/1", "b1": "2/1/2"} and game.board(FOE) == {"b1": "1/1/1"}


# Black.


@scenario
def crypt_rat():
    game = standing("crypt-rat", "a1:c2/2/1").attack("a1", "b1").do("decline")
    assert game.board(FOE) == {"a1": "2/1/1"}


@scenario
def hex_weaver():
    assert summon("hex-weaver", foe="a1:c3/1/1").end_turn().board(FOE) == {"a1": "2/1/1"}


@scenario
def night_baron():
    assert summon("night-baron", foe="").attack("b1", "player").life() == 22
    assert summon("night-baron").attack("b1", "a1").life() == 20


@scenario
def lich_queen():
    game = summon("lich-queen", graveyard="barrow-ghoul night-baron").do("choose c1")
    assert game.board()["c1"] == "3/4/1" and game.zone("graveyard") == ["night-baron"]


@scenario
def blood_altar():
    game = standing("blood-altar", "a1:c2/1/1", "a1:pikeman c1:c1/1/1")
    assert game.attack("a1", "a1").do("decline").life(FOE) == 19


@scenario
def last_rites():
    game = cast("last-rites", foe="a1:o1 c3:walking-mountain")
    assert game.zone("graveyard", FOE) == ["walking-mountain"]


@scenario
def pit_trap():
    game = trap("pit-trap", "", "a1:c1/9/1 b1:c2/9/1").attack("a1", "player")
    assert game.is_resting()
    game.attack("b1", "player").do("activate", "decline")
    assert (game.life(), game.board(FOE)) == (19, {"a1": "1/9/1"})


@scenario
def miasma():
    game = cast("miasma", "a1:c1/1/1", "a1:c1/1/1 b1:c1/3/1 c1:o1")
    assert game.board(FOE) == {"b1": "1/2/1", "c1": "0/1/0"} and game.board() == {"a1": "1/1/1"}


# White.


@scenario
def chapel_archer():
    assert summon("chapel-archer").life() == 22


@scenario
def seraph():
    assert summon("seraph").life() == 23


@scenario
def judgement():
    game = trap("judgement", "", "a1:c3/5/1").attack("a1", "player").do("activate")
    assert (game.life(), game.board(FOE)) == (17, {"a1": "3/1/1"})


@scenario
def aegis():
    game = duel(side("a1:c1/3/1", "white", hand="aegis"), side("a1:c2/1/1 b1:c2/1/1"), active=FOE)
    game.attack("a1", "a1").attack("b1", "a1").do("activate")
    assert (game.board(), game.life()) == ({"a1": "1/1/1"}, 22)


@scenario
def battle_hymn():
    game = trap("battle-hymn", "a1:c1/1/1", "").end_turn().do("activate")
    assert game.board() == {"a1": "2/1/1"}


@pytest.mark.parametrize("card_id", SCENARIOS)
def test_card(card_id):
    SCENARIOS[card_id]()


def test_every_card_has_a_scenario_both_names_and_a_deck():
    tested = {*SCENARIOS, *PLAIN, *BLOCKERS, *COUNTERS, *REGENERATORS, *LANDS.values()}
    decks = [CATALOG.load_deck(name) for name in deck_names(CATALOG.game)]
    assert tested == {id for deck in decks for id in deck.cards} == set(CATALOG.cards) - {"blank"}
    assert len(tested) >= 60
    for spec in (CATALOG.cards[id] for id in tested):
        assert spec.name.isascii() and not spec.aliases[0].isascii()
    for deck in decks:
        assert CATALOG.game.check_deck(deck, CATALOG.cards, CATALOG.game.options()) == []
