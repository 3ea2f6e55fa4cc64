"""The numbers within abilities are knobs, and a patch is a file of knobs."""

import pytest
from running import QUICK, builder_and_spec, figures

import sim
from sim import InputError


def grid(*decks, **options):
    return builder_and_spec(*(decks or ("red", "blue")), game="grid", **options)


@pytest.mark.parametrize(
    ("game", "knob", "field", "text"),
    [
        ("grid", "flare.ability2.number1", "abilities", "deal 7 damage to one (enemy unit"),
        ("grid", "War Drum.ability2.number1", "abilities", "have power +7"),
        ("ijinden", "R-4.ability1.number1", "abilities", "one enemy ijin with power <= 7"),
        ("ijinden", "R-3.legacy.number1", "legacy", "draw 7"),
    ],
)
def test_a_number_within_an_ability_is_a_knob(game, knob, field, text):
    builder, spec = builder_and_spec("red", "blue", game=game, set=f"cards.{knob}=7")
    found = builder.knob(spec, f"cards.{knob}")
    assert found.value == 7
    assert text in str(getattr(spec.cards[found.card], field))


def test_a_digit_in_a_name_is_no_number_and_two_numbers_change_apart():
    text = 'on use: deal 10 damage to one enemy "T-800" unit; draw 1'
    knobs = {"abilities": [text], "ability1.number1": 9, "ability1.number2": 3}
    builder, spec = grid(set={f"cards.flare.{knob}": value for knob, value in knobs.items()})
    assert spec.cards["flare"].abilities == (text.replace("10", "9").replace("draw 1", "draw 3"),)
    with pytest.raises(InputError, match=r"are ability1.number1=9, ability1.number2=3\."):
        builder.knob(spec, "cards.flare.ability1.number3")
    with pytest.raises(InputError, match="Ember Scout has no number"):
        builder.knob(spec, "cards.ember-scout.ability1.number1")


@pytest.mark.parametrize(
    "text",
    [
        'cards."Ash Raider".cost = 4\r\ndecks.red.wildfire = 0  # was 1\ndecks.red.flare = 3',
        "\ufeff[cards.ash-raider]\ncost = 4.0\n[decks.red]\nwildfire = 0\nflare = '3'",
        '{"set": {"cards.ash-raider.cost": 4, "decks.red.wildfire": 0, "decks.red.flare": 3}}',
    ],
)
def test_a_patch_finds_its_deck_in_any_seat(text, tmp_path):
    (tmp_path / "patch.toml").write_text(text, "utf-8")
    knobs = ["cards.ash-raider.cost=4", "decks.2.wildfire=0", "decks.2.flare=3"]
    assert grid("blue", "red", patch=tmp_path)[1] == grid("blue", "red", set=knobs)[1]


def test_a_patch_follows_set_and_says_what_it_overrides_or_leaves_out(tmp_path):
    (tmp_path / "patch.toml").write_text("rules.life = 5\ndecks.green.x = 1")
    builder, spec = grid(set="rules.life=9", patch=tmp_path)
    assert spec.options.life == 5
    overridden, left_out = builder.notices.texts
    assert overridden.endswith("patch.toml sets rules.life again, in place of 9.")
    assert left_out.startswith("No deck here is called green")


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("rules.lfie = 5", r"bad\.toml: There is no knob rules.lfie.*'life'"),
        ("rules.life = 0", r"bad\.toml: rules.life takes"),
        ("rules.life = 5\nrules.life = 6\n", r"bad\.toml is not a patch: .*line 2"),
        ("[cards.x]\nname = 'X'", r"bad\.toml is a card file.*--cards"),
        ("", r"bad\.toml is empty"),
        ('{"decks": []}', r"bad\.toml is not a patch: .*`set`"),
    ],
)
def test_a_bad_patch_is_named(text, error, tmp_path):
    (tmp_path / "bad.toml").write_text(text)
    with pytest.raises(InputError, match=error):
        grid(patch=tmp_path / "bad.toml")


def test_a_study_plays_a_patch_as_it_plays_set_and_its_command_names_the_file(tmp_path):
    patch = tmp_path / "patch.toml"
    patch.write_text("rules.life = 3")
    patched = sim.matchups("grid", "red", "blue", games=2, patch=patch, **QUICK)
    plain = sim.matchups("grid", "red", "blue", games=2, set="rules.life=3", **QUICK)
    assert figures(patched.summary) == figures(plain.summary)
    assert "--set" not in patched._answer.command_line
    assert "--patch" in patched._answer.command_line


def test_a_misspelt_deck_is_offered_and_a_patch_is_no_card_file(tmp_path):
    patch = tmp_path / "patch.toml"
    patch.write_text("# A nerf\ndecks.rde.flare = 1\ncards.flare.cost = 3  # was 1")
    assert grid(patch=patch)[0].notices.texts[0].endswith("left out. Did you mean 'red'?")
    with pytest.raises(InputError, match=r"is a patch, not a card file.*--patch"):
        grid(cards=patch)
