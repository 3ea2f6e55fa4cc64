import runpy
from pathlib import Path

import pytest

LAYOUT = runpy.run_path(str(Path(__file__).parents[1] / "c_layout.py"))
PIECES = {
    "HEADERS": LAYOUT["HEADERS"],
    "VTABLE": "static CPyVTableItem card_vtable[2];\n",
    "PLAY": "char CPyDef_draw(void) {\n",
    "STATEMENT": "    cpy_r_r0 = 1;\n",
}
REST = "}\nint once(void) {\n}\n"


def test_what_runs_in_play_is_kept_apart_from_the_rest(tmp_path):
    source = tmp_path / "core.c"
    source.write_text("".join(PIECES.values()) + REST)
    rest = LAYOUT["split_off_rarely_run"](source).read_text()
    play = source.read_text()
    assert ("cpy_r_r0" in play, "once" in play) == (True, False)
    assert ("cpy_r_r0" in rest, "once" in rest) == (False, True)


@pytest.mark.parametrize("lost", PIECES)
def test_c_of_another_shape_stops_the_build(tmp_path, lost):
    source = tmp_path / "core.c"
    source.write_text("".join(text for name, text in PIECES.items() if name != lost) + REST)
    with pytest.raises(SystemExit, match=f"no match for {lost} in .*pyproject.toml pins"):
        LAYOUT["split_off_rarely_run"](source)
