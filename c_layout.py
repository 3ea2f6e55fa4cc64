"""This module cuts mypyc's one large C file in two, which GCC compiles sooner and to faster code.

Two thirds of that file run once, or only when Python calls in. Left in, they use up GCC's time and
its budget for inlining. The patterns are those of the pinned mypyc.
"""

import re
import runpy
from collections import defaultdict
from pathlib import Path

SHORTCUTS = runpy.run_path(str(Path(__file__).with_name("c_shortcuts.py")))
SHORT = 60
"""The most statements in a function that is always inlined."""

PLAY = re.compile(
    r"^(?:static )?(?P<head>"
    r"(?:\w[^\n(]*\b(?=CPyDef_)|void\n(?=\w+_dealloc\()|int\n(?=\w+_traverse\())"
    r"(?!\w+(?:__top_level__|_vtable_setup|_coroutine_setup|_on_completion)\()"
    r"(?P<name>\w+)\(.*\))\s\{\n(?P<body>(?:(?:[^}\n].*)?\n)*)\}\n",
    re.M,
)
"""This is one of our functions, or one that makes or frees an object."""
ENTRY = re.compile(r"(?:CPyDef_|___)(?:playout|lockstep)___")
"""Play starts from the functions of these modules."""
CALLED_BY_PYTHON = re.compile(r"___(?!__init__|__mypyc)__[a-z]+__$|_(?:dealloc|traverse)$")
CALL = re.compile(r"\bCPyDef_\w+")
NAME_IN_COMMENT = re.compile(r"/\* '?(\w+)'? \*/")
"""mypyc names in a comment each method or function that it looks up at run time."""
IMPORT = re.compile(
    r"cpy_r_r\d+ = CPyImport_IsInitialized\((?P<state>\w+)\);\n(?:.*\n){10}CPyL\d+: ;\n"
    r" +\w+ = (?P<create>CPyInitOnly_\w+);\n +\w+ = (?P<execute>CPyExec_\w+);\n"
    r" +\w+ = (?P<module>.*__internal);\n.*\n +\w+ = (?P<core>CPyStatics\[\d+\]);.*\n(?:.*\n){12}"
    r" +\w+ = (?P<suffix>CPyStatics\[\d+\]);.*\n +\w+ = (?P<name>CPyStatics\[\d+\]);.*\n"
    r" +(?P<result>\w+) = CPyImport_ImportNative\((?:\w+, ){4}(?P<cache>\w+), (?P=state), "
    r"(?P<lock>\w+), \w+, \w+, 0\);\n +CPy_DECREF\(\w+\);"
)
"""mypyc spells out these 35 lines for each import of one compiled module by another."""
SHORT_IMPORT = (
    r"\g<result> = import_native(\g<name>, \g<create>, \g<execute>, \g<module>, \g<cache>, "
    r"\g<state>, \g<lock>, \g<core>, \g<suffix>);"
)
IMPORT_FUNCTION = """
static PyObject *import_native(PyObject *name, void *create, void *execute, PyObject **module,
                               void *cache, void *state, void *lock, PyObject *core_name,
                               PyObject *suffix) {
    if (CPyImport_IsInitialized(state)) return CPyDict_GetItem(PyImport_GetModuleDict(), name);
    PyObject *core = CPyDict_GetItem(PyImport_GetModuleDict(), core_name);
    if (core == NULL) return NULL;
    PyObject *file = PyObject_GetAttrString(core, "__file__");
    Py_DECREF(core);
    if (file == NULL) return NULL;
    PyObject *imported = CPyImport_ImportNative(
        name, create, execute, module, cache, state, lock, file, suffix, 0);
    Py_DECREF(file);
    return imported;
}
"""
VTABLE = re.compile(r"^static (CPyVTableItem \w+\[\d+\];)", re.M)
STATEMENT = re.compile(r"^    (?:cpy_r_\w+ = |\(\(|\*|if |CPy_|VEC)", re.M)
NOT_INLINED = re.compile("__(mypyc|init)__|_(dealloc|traverse)$")
RUNTIME_HEADERS = "#include <str_extra_ops.h>\n#include <vecs/librt_vecs_api.h>\n"
# Keeps the code that handles errors out of the way of the code that plays.
COLD = "".join(
    f"__attribute__((cold)) __typeof__({name}) {name};\n"
    for name in ["CPy_AddTraceback", "CPy_TypeErrorTraceback", "CPy_AttributeError", "CPy_Raise"]
)
HEADERS = '#include "__native__core.h"\n#include "__native_internal__core.h"\n'


def split_off_rarely_run(source: Path) -> Path:
    """Leaves in `source` mypyc's runtime and what runs in play, and returns the other file."""
    text = source.read_text(encoding="utf-8")
    check_patterns(source, text)
    runtime, _, code = text.partition(HEADERS)
    functions = list(PLAY.finditer(code))
    reached = reached_in_play({found["name"]: found["body"] for found in functions})
    constants = SHORTCUTS["constants_of"](code)
    in_play = {name: SHORTCUTS["with_shortcuts"](body, constants) for name, body in reached.items()}
    small = small_functions(in_play)
    play = [runtime, HEADERS, COLD, SHORTCUTS["INLINE_FUNCTIONS"]]
    play += [f"extern {vtable}\n" for vtable in VTABLE.findall(code)]
    play += [f"{found['head']};\n" for found in functions]
    for found in functions:
        if found["name"] in in_play:
            mark = "inline __attribute__((always_inline)) " if found["name"] in small else ""
            play.append(f"{mark}{found['head']} {{\n{in_play[found['name']]}}}\n")
    source.write_text("".join(play), encoding="utf-8")

    def what_remains(found: re.Match[str]) -> str:
        return found["head"] + (";\n" if found["name"] in in_play else f" {{\n{found['body']}}}\n")

    rest = IMPORT.sub(SHORT_IMPORT, VTABLE.sub(r"\1", PLAY.sub(what_remains, code)))
    other = source.with_stem("rarely_run")
    other.write_text(HEADERS + RUNTIME_HEADERS + IMPORT_FUNCTION + rest, encoding="utf-8")
    return other


def reached_in_play(bodies: dict[str, str]) -> dict[str, str]:
    """Returns the functions that a game may call. A function that it misses is only slower."""
    by_plain_name = defaultdict(list)
    for name in bodies:
        # A name ends `___method`, or `___method__Base_glue` where an override needs adapting.
        by_plain_name[name.rpartition("___")[2].partition("__")[0].strip("_")].append(name)
    left = [name for name in bodies if ENTRY.search(name) or CALLED_BY_PYTHON.search(name)]
    reached: dict[str, str] = {}
    while left:
        name = left.pop()
        if name in bodies and name not in reached:
            reached[name] = bodies[name]
            left += CALL.findall(bodies[name])
            for looked_up in NAME_IN_COMMENT.findall(bodies[name]):
                left += by_plain_name.pop(looked_up.strip("_"), [])
    return reached


def check_patterns(source: Path, text: str) -> None:
    """Stops the build on C of another shape, which would give a slow core without a word."""
    code = text.partition(HEADERS)[2]
    patterns = ["PLAY", "ENTRY", "NAME_IN_COMMENT", "IMPORT", "VTABLE", "STATEMENT"]
    missing = [name for name in patterns if not globals()[name].search(code)]
    if missing:
        raise SystemExit(
            f"error: c_layout.py finds no match for {', '.join(missing) if code else 'HEADERS'} "
            f"in {source}. Build with the mypy that pyproject.toml pins, or adapt the patterns."
        )


def small_functions(bodies: dict[str, str]) -> set[str]:
    """Those that stay short with the short ones that they call put in. No recursive one does."""
    sizes = {name: len(STATEMENT.findall(body)) for name, body in bodies.items()}
    short = {name for name, size in sizes.items() if size <= SHORT and not NOT_INLINED.search(name)}

    def inlined_size(name: str, room: int) -> int:
        size = sizes[name] + 1
        for called in sorted(short.intersection(CALL.findall(bodies[name]))):
            if size <= room:
                size += inlined_size(called, room - size)
        return size

    return {name for name in short if inlined_size(name, 2 * SHORT) <= 2 * SHORT}
