import pytest

from sim.engine.vocabulary import Vocabulary
from sim.games.ijinden.game import GAME
from sim.notation import grammar
from sim.notation.parse_cache import ParseCache

TEXT = 'when this enters: destroy 2 own red "剣術" ijin in hand or graveyard; draw 1'


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("TENBIN_CACHE", str(tmp_path))
    return tmp_path


def parse(vocabulary=GAME.vocabulary):
    return ParseCache(vocabulary).parse("ability", TEXT)


def test_a_stored_parse_is_the_same_and_needs_no_grammar(monkeypatch):
    parsed = parse()
    monkeypatch.delattr(grammar, "grammar_of")
    assert parse() == parsed


def test_a_changed_vocabulary_does_not_use_the_old_parses(cache):
    parse()
    changed = Vocabulary(GAME.vocabulary)
    changed.alias("effect", "rest", "do nothing")
    parse(changed)
    assert len(list(cache.glob("phrases/*.sqlite"))) == 2


def test_a_damaged_or_unwritable_cache_changes_nothing(cache, monkeypatch):
    parsed = parse()
    (stored,) = cache.glob("phrases/*.sqlite")
    stored.write_bytes(b"not a database" * 100)
    assert parse() == parsed
    monkeypatch.setenv("TENBIN_CACHE", str(stored))
    assert parse() == parsed
