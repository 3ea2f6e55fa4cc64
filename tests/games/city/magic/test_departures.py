"""Last-known information, the triggers that follow a card, and the rules of supertypes."""

import pytest
from city_scenario import ALLY, FOE, card, seat, spell, town

CARDS = [
    card("choir", "when other own creatures enters: you gain (toughness of that card) life"),
    card("lord", "other own creatures have +1/+1", type="Enchantment"),
    card("cub"),
    spell("grow", "target non-citizen creature gains +3/+3 this turn"),
    spell("slay", "destroy target non-citizen permanent"),
    spell("bounce", "return target non-citizen permanent to hand"),
    spell("blink", "exile target own creature; put it onto battlefield"),
    spell("offer", "sacrifice target own permanent"),
    spell("purge", "destroy all own permanents"),
]
SPELLS = "cub; grow*2; slay; bounce; blink; offer; purge"


def table(*cards, field="", hand="", mayor=None, foe=""):
    """The cards of the test's own start on the battlefield, unless they are in the hand."""
    placed = "; ".join(spec.id for spec in cards if spec.id not in hand + foe)
    me = seat(field=f"{placed}; {field}", hand=f"{SPELLS}; {hand}", mayor=mayor)
    return town(me, enemy=seat(field=foe), cards=[*CARDS, *cards])


def respond(game, *spells, at):
    """Casts the spells one after another, each of which resolves above what is on the stack."""
    for name in spells:
        height = len(game.state.stack)
        game.until(f"cast {name}").do(f"cast {name}")
        if game.can(f"target {at}"):
            game.do(f"target {at}")
        game.skip(lambda s, height=height: len(s.stack) <= height and not s.waiting)
    return game


def entering(field="choir"):
    game = table(field=field).do("cast cub")
    return game.skip(lambda _: "cub" in game.zone("field") and game.state.stack)


@pytest.mark.parametrize(
    "responses, gain",
    [
        (["grow"], 5),
        (["grow", "slay"], 5),
        (["grow", "bounce"], 5),
        (["grow", "grow", "offer"], 8),
        (["grow", "purge"], 5),
    ],
)
def test_a_trigger_reads_a_creature_as_it_last_was_on_the_battlefield(responses, gain):
    assert respond(entering(), *responses, at="cub").settle().lost == -gain


def test_a_card_that_has_left_twice_is_remembered_as_each_object():
    game = respond(entering(), "grow", at="cub").do("cast blink", "target cub")
    game.skip(lambda s: s.stack[-1].event is not None)
    assert respond(game, "slay", at="cub").settle().lost == -(5 + 2)


def test_permanents_that_leave_together_are_remembered_together():
    assert respond(entering("lord; choir"), "purge", at="").settle().lost == -3


def test_a_sacrificed_creature_is_read_as_it_was_though_it_has_come_back():
    altar = card("altar", "sacrifice 1 own creature: you gain (power of it) life", type="Artifact")
    game = table(altar, card("wolf", "undying")).play("cast grow").play("activate altar")
    assert (game.lost, game.size("wolf")) == (-5, (3, 3))


def test_a_card_in_the_graveyard_is_not_the_creature_that_it_was():
    feast = spell("feast", "choose target card in graveyard: you gain (power of it) life")
    game = table(feast, field="g2/2", hand="feast").play("cast grow").play("cast slay")
    assert game.play("cast feast", "target g2/2").lost == -2


def test_a_delayed_trigger_reads_a_creature_that_died_meanwhile():
    martyr = card("martyr", "when this dies: the next time each end step begins: "
                  "you gain (power of this) life")  # fmt: skip
    assert table(martyr).play("cast grow").play("cast slay").enemy_turn().lost == -5


@pytest.mark.parametrize("watcher", ["", "when this is dealt damage: draw 1"])
def test_a_source_that_has_left_deals_damage_with_its_last_keywords(watcher):
    archer = card("archer", "{T}: deal 1 damage to target enemy creature")
    venom = spell("venom", "target own creature gains lifelink and deathtouch this turn")
    ogre = card("ogre", *filter(None, [watcher]), toughness=9)
    game = table(archer, venom, ogre, hand="venom", foe="ogre").do("activate archer")
    respond(game, "venom", "bounce", at="archer").settle()
    assert (game.lost, game.zone("field", FOE)) == (-1, [])


def test_a_source_that_died_with_another_keeps_its_keywords():
    priest = card("priest", "when other own creatures die: deal 2 damage to all enemy creatures")
    gift = card("gift", "own creatures have lifelink", type="Enchantment")
    assert table(gift, priest, field="cub", foe="r1/9").play("cast purge").lost == -2


def test_the_controller_of_a_creature_that_has_left_is_its_last():
    seize = spell("seize", "gain control of target enemy creature")
    tithe = card("tithe", "{0}: destroy target own creature; controller of it gains 3 life",
                 type="Artifact")  # fmt: skip
    game = table(seize, tithe, hand="seize", foe="r1/1").play("cast seize")
    assert game.play("activate tithe").lost == -3


def test_a_copy_of_a_creature_that_died_has_the_face_that_was_up():
    wolf = card("wolf", 'back face (4/4 creature named "howler")', "{0}: transform this")
    echo = card("echo", "when own non-token creatures die: create 1 copy of that card",
                type="Artifact")  # fmt: skip
    game = table(wolf, echo).play("activate wolf").play("cast grow")
    assert game.play("cast slay", "target howler").size("howler") == (4, 4)


def test_a_permanent_becomes_a_copy_of_a_creature_that_has_left():
    mime = card(
        "mime", "when other own creatures enters: may this becomes a copy of that card this turn"
    )
    game = table(mime).do("cast cub").skip(lambda s: s.stack[-1].event is not None)
    game.do("cast slay", "target cub").play("choose to")
    assert game.state.name(game.permanent("mime")) == "cub"


def test_a_creature_dies_with_counters_of_both_kinds():
    feed = spell("feed", "put 1 +1/+1 counter on target own creature")
    blight = spell("blight", "put 3 -1/-1 counters on target own creature")
    game = table(card("wolf", "undying"), feed, blight, hand="feed; blight")
    assert game.play("cast feed").play("cast blight").zone("field") == []


def enchanted(*abilities, host=None):
    aura = card("aura", "enchant own creatures", *abilities, type="Enchantment - Aura")
    return table(aura, host or card("pet"), hand="aura").play("cast aura")


def test_an_aura_that_has_left_knows_its_last_host():
    game = enchanted("{0}: host gains +1/+1 this turn").do("activate aura")
    assert respond(game, "slay", at="aura").settle().size("pet") == (3, 3)
    game = enchanted("sacrifice this: host gains +1/+1 this turn")
    assert game.play("activate aura").size("pet") == (3, 3)


@pytest.mark.parametrize("death", [("cast slay", "target pet"), ("cast purge",)])
def test_a_creature_that_died_is_known_to_have_been_enchanted(death):
    pet = card("pet", 'when this dies, if this is a card bearing ("Aura" cards): you gain 1 life')
    assert enchanted(host=pet).play(*death).lost == -1


@pytest.mark.parametrize("death", [("cast slay", "target pet"), ("cast purge",)])
def test_an_aura_that_saw_its_host_die_is_found_in_the_graveyard(death):
    assert "aura" in enchanted("when host dies: return this to hand").play(*death).zone("hand")


@pytest.mark.parametrize("event", ["is sacrificed", "dies", "leaves", "enters graveyard"])
@pytest.mark.parametrize("delay", ["", "the next time each end step begins: "])
def test_a_trigger_finds_its_own_card_where_it_went(event, delay):
    egg = card("egg", f"when this {event}: {delay}put this onto battlefield")
    assert table(egg).play("cast offer").enemy_turn().zone("field") == ["egg"]


def test_a_trigger_finds_another_card_that_was_sacrificed_and_reads_it_as_it_was():
    ability = (
        "when own creatures are sacrificed: you gain (power of that card) life; exile that card"
    )
    game = table(card("urn", ability, type="Artifact"), field="g2/2").play("cast grow")
    game.play("cast offer", "target g2/2")
    assert (game.lost, game.zone("exile")) == (-5, ["g2/2"])


@pytest.mark.parametrize("death", ["cast slay", "cast offer"])
@pytest.mark.parametrize("effect", ["this gains ({}) this turn", "this turn: {}"])
def test_a_granted_or_delayed_trigger_finds_its_card(effect, death):
    golem = card("golem", "{0}: " + effect.format("when this dies: exile this"))
    assert table(golem).play("activate golem").play(death).zone("exile") == ["golem"]


def test_a_finished_saga_is_found_after_its_sacrifice():
    abilities = "chapter 1: you gain 1 life", "when this is sacrificed: exile this"
    saga = card("saga", *abilities, type="Enchantment - Saga")
    assert table(saga, hand="saga").play("cast saga").zone("exile") == ["saga"]


def test_a_trigger_finds_no_card_in_a_hidden_zone_or_after_the_move_of_another():
    shy = card("shy", "when this leaves: exile this")
    assert table(shy).play("cast bounce").zone("exile") == []
    mourner = card("mourner", "when other own creatures die: exile this")
    assert table(mourner, field="cub").play("cast purge").zone("exile") == []


WORLDS = [card(name, type="World Enchantment") for name in ("void", "abyss")]


@pytest.mark.parametrize("older", ["void", "abyss"])
def test_only_the_newest_world_permanent_stays_whoever_has_it(older):
    game = town(seat(hand="void"), seat(field=older), cards=WORLDS).play("cast void")
    assert (game.zone("field"), game.zone("graveyard", ALLY)) == (["void"], [older])


def test_world_permanents_that_enter_together_all_go():
    rise = spell("rise", "put all own enchantment cards in graveyard onto battlefield")
    me = seat(hand="rise", field="void", graveyard="void; abyss")
    assert town(me, cards=[*WORLDS, rise]).play("cast rise").zone("field") == []


@pytest.mark.parametrize("field, castable", [("", False), ("g1/1", False), ("hero", True)])
def test_a_legendary_sorcery_needs_a_legendary_creature(field, castable):
    epic = spell("epic", "draw 1", type="Legendary Sorcery")
    cards = [epic, card("hero", type="Legendary Creature", power=1, toughness=1)]
    assert town(seat(hand="epic", field=field), cards=cards).can("cast epic") == castable


def test_an_equipment_that_becomes_a_creature_comes_off():
    abilities = "equip {0}", "{0}: this gains type creature and base size 1/1 this turn"
    blade = card("blade", *abilities, "host has +2/+2", type="Artifact - Equipment")
    game = table(blade, field="g2/2").play("activate blade: equip")
    assert game.size("g2/2") == (4, 4)
    assert game.play("activate blade: {0}").size("g2/2") == (2, 2)
