import pytest
from running import tenbin

from sim.catalog import Catalog
from sim.registry import game_names, load_game


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TENBIN_CACHE", str(tmp_path / "cache"))


@pytest.mark.parametrize("game", game_names())
def test_a_new_card_file_defines_a_card_with_an_ability(game):
    assert tenbin("new", "cards", game, "mine.toml").status == 0
    assert Catalog(load_game(game), ["mine.toml"]).find_card("My First Card").abilities


def test_with_no_file_it_is_printed_and_a_file_is_never_overwritten(tmp_path):
    assert "[cards.MY-1]" in tenbin("new", "cards").out
    (tmp_path / "mine.toml").write_text("precious")
    assert tenbin("new", "cards", "ijinden", "mine.toml").status == 2
    assert (tmp_path / "mine.toml").read_text() == "precious"


def test_a_new_study_runs():
    assert tenbin("new", "study", "mine.toml").status == 0
    assert tenbin("study", "mine.toml", "-n", 2, "-j", 1, "--json").json()["games"] >= 2
