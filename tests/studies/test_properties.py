"""Whatever a user types for a knob, a sweep or a file, the answer is a result or an InputError."""

from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from running import builder_and_spec

from sim import InputError
from sim.api.listing import list_games
from sim.api.study_files import bundled, read_study, template
from sim.runner.limits import MAX_POINTS
from sim.runner.spec.addresses import spell
from sim.runner.spec.seating import read_field
from sim.runner.spec.siding import Siding
from sim.runner.workers.jobs import Simulation
from sim.studies.shared.values import read_bounds, read_values

seeded = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=100,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)

SCRAPS = [*"\n\t \"'[]{}=.,#-+%0織\0", "", "..", "[[part]]", "vs", "-1", "1e999", "nan", "9" * 5000]
VALUES = ["0", "1", "-1", "7", "0.5", "1e9", "nan", "true", "none", "red", '""', "[]", "[0]", "{}"]
DECKS = {"ijinden": ("red", "blue"), "grid": ("red", "blue"), "city": ("elves", "soldiers")}


@st.composite
def damaged(draw, samples):
    text = draw(st.sampled_from(samples))
    for _ in range(draw(st.integers(0, 3))):
        at, cut = draw(st.integers(0, len(text))), draw(st.integers(0, 8))
        text = text[:at] + draw(st.sampled_from(SCRAPS)) + text[at + cut :]
    return text


@pytest.fixture(scope="module", params=DECKS)
def knobs(request):
    """A game's builder and specification, and the address of each of its knobs."""
    builder, spec = builder_and_spec(*DECKS[request.param], game=request.param, allow_illegal=True)
    card = spell(spec.decks[0].cards[0])
    (listed,) = list_games(request.param).games
    patterns = [knob.knob for knob in listed.knobs]
    return builder, spec, [p.replace("CARD", card).replace("DECK", "1") for p in patterns]


@settings(seeded, max_examples=60)
@given(data=st.data())
def test_any_setting_is_refused_or_gives_a_game_that_plays(knobs, data):
    builder, spec, addresses = knobs
    setting = st.tuples(st.sampled_from(addresses), st.sampled_from(VALUES)).map("=".join)
    chosen = data.draw(st.lists(setting, min_size=1, max_size=2))
    with suppress(InputError):
        assert not Simulation(builder.change(spec, chosen)).play(1, range(1)).errors


@seeded
@given(damaged(["1,2,3", "1..4:0.5", "[1,1,2],[1,2,2]", "-2..2", '"a,b",none,0.1..0.3:0.1']))
def test_any_text_gives_values_or_an_error(text):
    with suppress(InputError):
        assert 0 < len(read_values(text)) <= 2 * MAX_POINTS
    with suppress(InputError):
        low, high = read_bounds(text)
        assert low < high


def read_or_name_the_file(file, text, read):
    file.write_text(text, encoding="utf-8")
    try:
        assert read(file)
    except InputError as error:
        assert file.name in str(error)


@settings(seeded, max_examples=200)
@given(damaged([template(), *(path.read_text("utf-8") for path in bundled().values())]))
def test_any_text_gives_a_study_or_an_error_that_names_the_file(tmp_path, text):
    read_or_name_the_file(tmp_path / "study.toml", text, lambda file: read_study(str(file)).parts)


@seeded
@given(damaged(["45% blue\n30.5 green  # why\n1e1 mine=red", "Share,Deck\n3,blue\n1,green"]))
def test_any_text_gives_a_field_or_an_error_that_names_the_file(tmp_path, text):
    read_or_name_the_file(tmp_path / "field.txt", text, read_field)


@pytest.fixture(scope="module")
def duel():
    return builder_and_spec("rs-colosseo", "red")


@seeded
@given(damaged(["-2 2-59\n+2 4-74", "[rs-colosseo vs red, green]\nout 4 R-11\nin 4 3-47\n[red]"]))
def test_any_text_gives_a_side_plan_or_an_error_that_names_the_file(duel, tmp_path, text):
    builder, spec = duel

    def apply(file):
        return Siding(builder, [file], "rs-colosseo").after_siding(spec, ["rs-colosseo", "red"])

    read_or_name_the_file(tmp_path / "plan.txt", text, apply)
