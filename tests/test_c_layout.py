import runpy
from pathlib import Path

import pytest

LAYOUT = runpy.run_path(str(Path(__file__).parents[1] / "c_layout.py"))
SHORTCUTS = LAYOUT["SHORTCUTS"]
LINE = "    step();\n"
PIECES = {
    "HEADERS": LAYOUT["HEADERS"],
    "VTABLE": "static CPyVTableItem card_vtable[2];\n",
    "ENTRY": "char CPyDef_playout___play(void) {\n    CPyDef_turn___draw();\n    look_up(); ",
    "NAME_IN_COMMENT": "/* run */",
    "STATEMENT": "\n    if (asked) step();\n}\n",
    "IMPORT": (
        "char CPyDef_turn_____top_level__(void) {\n"
        f"    cpy_r_r1 = CPyImport_IsInitialized(state);\n{LINE * 10}CPyL1: ;\n"
        "    create = CPyInitOnly_zones;\n    execute = CPyExec_zones;\n"
        f"    module = &CPyModule_zones__internal;\n{LINE}    core = CPyStatics[1];\n{LINE * 12}"
        "    suffix = CPyStatics[2];\n    name = CPyStatics[3];\n"
        "    cpy_r_r2 = CPyImport_ImportNative("
        "name, create, execute, module, cache, state, lock, file, suffix, 0);\n"
        "    CPy_DECREF(file);\n}\n"
    ),
}
FUNCTIONS = {
    "CPyDef_turn___draw": "called",
    "CPyDef_words___Draw___run": "overriding",
    "CPyDef_words___Draw_____eq__": "called_by_python",
    "CPyDef_words___Draw___review": "never_in_play",
    "once": "not_ours",
}
REST = "".join(f"char {name}(void) {{\n    {body}();\n}}\n" for name, body in FUNCTIONS.items())


def split(folder, pieces):
    source = folder / "core.c"
    source.write_text("".join(pieces.values()) + REST)
    rest = LAYOUT["split_off_rarely_run"](source).read_text()
    return source.read_text(), rest


def test_what_runs_in_play_is_kept_apart_from_the_rest(tmp_path):
    play, rest = (
        [body for body in FUNCTIONS.values() if f" {body}();" in text]
        for text in split(tmp_path, PIECES)
    )
    assert play == ["called", "overriding", "called_by_python"]
    assert rest == ["never_in_play", "not_ours"]


def test_an_import_becomes_one_call(tmp_path):
    assert (
        "{\n    cpy_r_r2 = import_native(CPyStatics[3], CPyInitOnly_zones, CPyExec_zones, "
        "&CPyModule_zones__internal, cache, state, lock, CPyStatics[1], CPyStatics[2]);\n}"
    ) in split(tmp_path, PIECES)[1]


@pytest.mark.parametrize(
    ("pattern", "old", "new"),
    [
        ("HEADERS", "#include", "#import"),
        ("VTABLE", "CPyVTableItem", "Slot"),
        ("PLAY", "CPyDef_", "Def_"),
        ("ENTRY", "playout", "loop"),
        ("NAME_IN_COMMENT", "/* run */", ""),
        ("IMPORT", "CPyL1: ;\n", ""),
        ("STATEMENT", "    ", "\t"),
    ],
)
def test_c_of_another_shape_stops_the_build(tmp_path, pattern, old, new):
    source = tmp_path / "core.c"
    source.write_text(("".join(PIECES.values()) + REST).replace(old, new))
    with pytest.raises(SystemExit, match=f"no match for .*{pattern}.* in .*pyproject.toml pins"):
        LAYOUT["split_off_rarely_run"](source)


def test_only_an_int_that_is_set_to_a_number_is_folded():
    settings = "MANA = CPY_INT_TAG", "MANA = 14", "LIFE = CPY_INT_TAG", "LIFE = r1", "I64 = -113"
    code = "".join(f"    CPyStatic_{setting};\n" for setting in settings)
    assert SHORTCUTS["constants_of"](code) == {"CPyStatic_MANA": "14"}
    body = "r1 = CPyStatic_MANA; r2 = CPyStatic_LIFE;"
    folded = SHORTCUTS["with_shortcuts"](body, {"CPyStatic_MANA": "14"})
    assert folded == "r1 = 14; r2 = CPyStatic_LIFE;"
