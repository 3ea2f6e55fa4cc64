import os

from sim.cache import DiskCache


def test_a_new_edition_removes_only_those_long_unused(tmp_path, monkeypatch):
    monkeypatch.setenv("TENBIN_CACHE", str(tmp_path))
    DiskCache("notes", [b"old"]).put("key", "old")
    (old,) = tmp_path.glob("notes/*")
    DiskCache("notes", [b"recent"]).put("key", "recent")
    assert DiskCache("notes", [b"old"]).get("key") == "old"
    os.utime(old, (0, 0))
    assert DiskCache("notes", [b"new"]).get("key") is None
    assert not old.exists()
    assert DiskCache("notes", [b"recent"]).get("key") == "recent"
