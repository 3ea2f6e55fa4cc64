import msgspec
import pytest
from msgspec.structs import replace
from running import builder_and_spec, quick_run, told

from sim import InputError
from sim.catalog import Catalog
from sim.magic.spec import UNPLAYABLE, MagicCardSpec
from sim.registry import load_game
from sim.runner.spec import ENEMY, coverage, decode_spec
from sim.runner.spec.builder import SpecBuilder
from sim.runner.workers.jobs import Simulation

GAP = ("something that has no words",)


def hidden(game, cards, *decks, enemy=None, **options):
    """A builder for which these cards are not modelled, and its specification."""
    catalog = Catalog(load_game(game))
    for card in cards:
        catalog.cards[card] = replace(catalog.cards[card], abilities=(), unmodelled=GAP)
    builder = SpecBuilder(catalog, **options)
    return builder, builder.specify(decks, ["random"], enemy)


def stand_in_for(card, beside, position=0, others=()):
    """What plays for a Magic card in a list that holds only it and the cards `beside`."""
    builder = SpecBuilder(Catalog(load_game("city")))
    spec = builder.specify(["elves"])
    deck = replace(spec.deck(position), cards=(card.id, *beside))
    spec = builder.with_deck(spec, position, deck, check=False, extra_cards=[card, *others])
    found = coverage.stand_ins(spec.deck(position)).get(card.id)
    return found and (spec.cards[found.id], spec.cards[found.model])


def magic(type, cost="", **fields):
    return MagicCardSpec(id="New", name="New", type=type, cost=cost, unmodelled=GAP, **fields)


def games(spec, count=6):
    return Simulation(decode_spec(spec.encode())).play(1, range(count), events=True)


def test_a_list_that_is_fully_modelled_is_stored_as_before():
    assert b"stand_ins" not in builder_and_spec()[1].encode()


def test_a_stand_in_takes_its_cards_slots_and_no_other():
    _, spec = hidden("ijinden", ["R-9"], "red", "blue")
    deck = spec.decks[0]
    (stand_in,) = coverage.stand_ins(deck).values()
    pairs = zip(deck.cards, coverage.as_played(deck).cards, strict=True)
    assert {pair for pair in pairs if pair[0] != pair[1]} == {("R-9", stand_in.id)}
    card, model, played = (spec.cards[i] for i in ("R-9", stand_in.model, stand_in.id))
    assert stand_in.model in deck.cards
    assert (played.type, played.level, played.abilities) == (card.type, card.level, model.abilities)
    assert decode_spec(spec.encode()) == spec


def test_its_play_is_counted_and_told_under_neither_cards_name():
    _, spec = hidden("city", ["Goblin Rally"], "elves")
    stand_in = spec.enemy.stand_ins_by_card()["Goblin Rally"]
    words = games(spec).words
    assert stand_in.id in words
    assert "Goblin Rally" not in words
    text = "\n".join(line for i in range(6) for line in told(Simulation(spec), i))
    assert text.count("Goblin Rally") == text.count(f"Goblin Rally (as {stand_in.model})") > 0


def test_a_card_that_another_seeks_by_name_keeps_it_and_the_replay_says_so():
    builder, spec = hidden("city", [], "elves")
    card = replace(magic("Sorcery", "{2}{R}"), name="Goblin Gathering")
    deck = replace(spec.enemy, cards=(card.id, *spec.enemy.cards))
    spec = builder.with_deck(spec, ENEMY, deck, extra_cards=[card])
    assert spec.cards[spec.enemy.stand_ins_by_card()[card.id].id].name == card.name
    assert told(Simulation(spec), 0)[0].startswith("In goblin-army, Goblin Gathering borrows text")


def test_the_warning_says_that_stand_ins_play_unless_blanks_are_asked_for():
    for stand_ins in (True, False):
        builder, spec = hidden("city", ["Goblin Rally"], "elves", stand_ins=stand_ins)
        builder.check(spec)
        (warning,) = [text for text in builder.notices.texts if "not fully modelled" in text]
        assert (
            ("Stand-ins play for 5 of them" in warning)
            == stand_ins
            == bool(spec.enemy.stand_ins_by_card())
        )


def test_strict_still_refuses():
    builder, spec = hidden("city", ["Goblin Rally"], "elves", strict=True)
    with pytest.raises(InputError, match="not fully modelled: Goblin Rally"):
        builder.check(spec)


def test_a_run_names_the_stand_in_and_counts_the_draws(tmp_path):
    cards = tmp_path / "cards.toml"
    cards.write_text(
        '[cards.R-9]\ntype = "haikei"\ncolor = "red"\nlevel = 1\nunmodelled = ["a gap"]\n'
    )
    (row,) = quick_run(cards=cards, games=10).summary["unmodelled"]
    assert row["card"] == "R-9"
    assert row["stand_in"] not in ("", row["name"])
    assert row["drawn"] > 0


def test_versions_of_a_deck_share_their_stand_ins_even_without_the_model():
    builder, spec = hidden("ijinden", ["R-9"], "red", "blue", allow_illegal=True)
    stand_in = spec.decks[0].stand_ins_by_card()["R-9"]
    others = replace(
        spec.decks[0],
        cards=tuple("B-1" if card == stand_in.model else card for card in spec.decks[0].cards),
        stand_ins=msgspec.UNSET,
    )
    for changed in (
        builder.swap(spec, 0, stand_in.model, "B-1", spec.decks[0].cards.count(stand_in.model)),
        builder.with_deck(spec, 0, others),
        builder.change(spec, [f"cards.{stand_in.model}.abilities=[]"], check=False),
    ):
        assert changed.decks[0].stand_ins_by_card()["R-9"] == stand_in
        assert changed.cards[stand_in.id] == spec.cards[stand_in.id]


def test_two_versions_that_gain_a_card_get_one_stand_in_for_it():
    builder, spec = hidden("ijinden", ["B-1"], "red", "green", allow_illegal=True)
    first = builder.change(spec, ["decks.1.B-1=2"]).decks[0].stand_ins_by_card()["B-1"]
    second = builder.change(spec, ["decks.1.B-1=2", f"decks.1.{first.model}=0"])
    assert second.decks[0].stand_ins_by_card()["B-1"] == first
    assert [text for text in builder.notices.texts if "the stand-in's worth" in text]


def test_each_deck_takes_from_its_own_list():
    builder, spec = hidden("ijinden", ["B-1"], "red", "blue", allow_illegal=True)
    spec = builder.change(spec, ["decks.1.B-1=2"])
    assert [deck.stand_ins_by_card()["B-1"].model[0] for deck in spec.decks] == ["R", "B"]


def test_a_knob_or_a_swap_that_would_measure_a_stand_in_is_refused():
    builder, spec = hidden("ijinden", ["R-9", "G-1"], "red", "blue")
    for attempt in (
        lambda: builder.change(spec, ['cards.R-9.abilities=["when this enters: draw 1"]']),
        lambda: builder.change(
            spec, [(f'cards."{spec.decks[0].stand_ins_by_card()["R-9"].id}".level', 9)]
        ),
        lambda: builder.swap(spec, 0, "R-9", "B-1", 1),
        lambda: builder.swap(spec, 0, "R-1", "G-1", 1),
    ):
        with pytest.raises(InputError, match="would measure the stand-in"):
            attempt()


def test_a_knob_on_what_a_card_keeps_turns_its_stand_in_too():
    builder, spec = hidden("ijinden", ["R-9"], "red", "blue")
    played = spec.decks[0].stand_ins_by_card()["R-9"].id
    changed = builder.change(spec, ["cards.R-9.level=7"])
    assert changed.cards[played] == replace(spec.cards[played], level=7)
    assert not [text for text in builder.notices.texts if "changes no game" in text]


def test_a_card_that_is_partly_modelled_keeps_its_lines_and_borrows_one():
    card = magic("Creature - Elf", "{1}{G}{G}", power=2, toughness=2, abilities=("trample",))
    played, model = stand_in_for(card, ["Elvish Archdruid"])
    assert played.abilities == ("trample", model.abilities[-1])
    assert stand_in_for(card, ["Forest"]) is None


def test_hiding_a_fifth_of_a_deck_costs_less_with_stand_ins_than_with_blanks():
    def wins(cards, stand_ins):
        _, spec = hidden("ijinden", cards, "red", "blue", stand_ins=stand_ins)
        spec = replace(spec, agents=("heuristic", "heuristic"))
        return int((Simulation(spec).play(1, range(60)).games["winner"] == 0).sum())

    fifth = ["R-1", "R-4", "R-9", "R-11"]
    truth = wins([], False)
    assert abs(wins(fifth, True) - truth) < truth - wins(fifth, False)


def test_a_creature_keeps_its_cost_size_tribe_and_legend():
    card = magic("Legendary Creature - Elf Bard", "{1}{G}{G}", power=3, toughness=1)
    played, model = stand_in_for(card, ["Elvish Archdruid", "Llanowar Elves"])
    assert (played.type, played.cost, played.power) == (card.type, card.cost, 3)
    assert (model.name, played.abilities) == ("Elvish Archdruid", model.abilities)


@pytest.mark.parametrize(
    "fields",
    [{}, {"power": 12, "toughness": 12, "abilities": UNPLAYABLE}],
    ids=["star", "withheld"],
)
def test_a_size_that_depends_on_the_lost_text_is_the_models(fields):
    played, model = stand_in_for(magic("Creature - Elf", "{G}", **fields), ["Llanowar Elves"])
    assert (played.power, played.toughness) == (model.power, model.toughness)
    assert 0 < played.toughness < 4


def test_a_land_gives_the_mana_of_the_lists_lands():
    played, _ = stand_in_for(magic("Land", abilities=UNPLAYABLE), ["Forest"])
    assert (played.type, played.abilities) == ("Land - Forest", ())


@pytest.mark.parametrize("type", ["Land", "Artifact", "Enchantment - Aura", "Instant", "Battle"])
def test_a_list_with_no_near_card_borrows_in_its_own_colours(type):
    card = magic(type, "" if type == "Land" else "{2}{G}")
    played, model = stand_in_for(card, ["Llanowar Elves"])
    assert "creature" not in model.types
    assert played.cost == card.cost
    assert set(replace(played, identity=None).color_identity) <= {"G"}


def test_a_mayor_has_a_stand_in_and_a_boss_has_none():
    mayor = Catalog(load_game("city")).load_deck("elves").leader
    _, spec = hidden("city", [mayor, "The Goblin King"], "elves")
    assert coverage.as_played(spec.decks[0]).leader == spec.decks[0].stand_ins_by_card()[mayor].id
    assert not spec.enemy.stand_ins_by_card()
    assert not games(spec, 2).errors


@pytest.mark.parametrize("position", [0, ENEMY])
@pytest.mark.parametrize(("text", "lends"), [("1 creature", True), ("all creatures", False)])
def test_a_card_that_ends_the_game_never_lends_its_text(position, text, lends):
    card = magic("Sorcery", "{2}{B}{B}")
    near = replace(
        card, id="Near", name="Near", unmodelled=(), abilities=(f"on use: destroy {text}",)
    )
    assert (stand_in_for(card, ["Near"], position, [near])[1].id == "Near") == lends
