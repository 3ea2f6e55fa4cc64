"""Cuts mypyc's one large C file in two, which GCC compiles sooner and to faster code.

Over half of that file runs once, or only when Python calls in. Left in, it uses up GCC's time and
its budget for inlining. The patterns are those of the pinned mypyc.
"""

import re
from pathlib import Path

SHORT = 60
"""The most statements in a function that is always inlined."""

PLAY = re.compile(
    r"^(?:static )?(?P<head>"
    r"(?:\w[^\n(]*\b(?=CPyDef_)|void\n(?=\w+_dealloc\()|int\n(?=\w+_traverse\())"
    r"(?!\w+(?:__top_level__|_vtable_setup|_coroutine_setup|_on_completion)\()"
    r"(?P<name>\w+)\(.*\))\s\{\n(?P<body>(?:(?:[^}\n].*)?\n)*)\}\n",
    re.M,
)
"""A function that may run during a game: one of ours, or one that makes or frees an object."""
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
    small = small_functions({found["name"]: found["body"] for found in functions})
    play = [runtime, HEADERS, COLD, *(f"extern {vtable}\n" for vtable in VTABLE.findall(code))]
    play += [f"{found['head']};\n" for found in functions]
    for found in functions:
        mark = "inline __attribute__((always_inline)) " if found["name"] in small else ""
        play.append(f"{mark}{found['head']} {{\n{found['body']}}}\n")
    source.write_text("".join(play), encoding="utf-8")

    rest = VTABLE.sub(r"\1", PLAY.sub(r"\g<head>;\n", code))
    other = source.with_stem("rarely_run")
    other.write_text(HEADERS + RUNTIME_HEADERS + rest, encoding="utf-8")
    return other


def check_patterns(source: Path, text: str) -> None:
    """Stops the build on C of another shape, which would give a slow core without a word."""
    code = text.partition(HEADERS)[2]
    patterns = {"PLAY": PLAY, "VTABLE": VTABLE, "STATEMENT": STATEMENT}
    missing = [name for name, pattern in patterns.items() if not pattern.search(code)]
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
        for called in sorted(short.intersection(re.findall(r"CPyDef_\w+", bodies[name]))):
            if size <= room:
                size += inlined_size(called, room - size)
        return size

    return {name for name in short if inlined_size(name, 2 * SHORT) <= 2 * SHORT}
