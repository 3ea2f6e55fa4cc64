"""Compiles the core with mypyc, and ships `decks/` and `experiments/` inside the package."""

import re
import shutil
import sys
from pathlib import Path

from setuptools import find_packages, setup
from setuptools.command.build_ext import build_ext
from setuptools.command.build_py import build_py
from setuptools.errors import CCompilerError, ExecError, PlatformError

COMPILED_FOLDERS = ["sim/engine", "sim/agents", "sim/games"]
# These hold what must pickle or be inspected, which native classes cannot.
INTERPRETED_MODULES = {"__init__", "construction", "errors", "game", "spec"}
# Without the first, no function of a shared library is inlined.
GCC_FLAGS = ["-fno-semantic-interposition", "-fno-plt", "-DNDEBUG"]
DATA_FOLDERS = ["decks", "experiments"]

# The shapes of mypyc's C. Should they change, nothing matches and the build is only slower.
FUNCTION = re.compile(r"^\w[^\n(]*\b(?P<name>CPyDef_\w+)\(.*\) \{\n(?P<body>(?:[^}].*\n)*)", re.M)
STATEMENT = re.compile(r"^    (?:cpy_r_\w+ = |\(\(|\*|if |CPy_|VEC)", re.M)
NOT_INLINED = re.compile("__(top_level|mypyc|init)__")
SHORT = 45
# Module bodies, and the wrappers and accessors through which Python reaches compiled code.
RARELY_RUN = re.compile(
    r"^(char CPyDef_\w+__top_level__\(.*\{$|int CPyExec_\w+\(.*"
    r"|PyObject \*CPy(Py_|Init)\w+\(.*[^;]$"
    r"|static (PyObject \*|int)\n\w+_[gs]et_\w+\(.*\)\n\{)",
    re.M,
)
MARKS = """#ifdef __clang__
#define RARELY_RUN
#else
#define RARELY_RUN __attribute__((optimize("O0")))
#endif
#define SMALL inline __attribute__((always_inline))
"""


class BuildFromEmpty(build_py):
    """Keeps deleted decks and old compiled rules out of the wheel."""

    def run(self) -> None:
        shutil.rmtree(self.build_lib, ignore_errors=True)
        super().run()
        for folder in DATA_FOLDERS:
            if Path(folder).is_dir():
                shutil.copytree(folder, Path(self.build_lib, "sim", folder))


class BuildAllOrNothing(build_ext):
    """Falls back to plain Python as a whole, since half a compiled core cannot run."""

    def run(self) -> None:
        self.parallel = True  # each module has a small C file of its own, beside the large one
        try:
            super().run()
        except (CCompilerError, ExecError, PlatformError) as error:
            for output in self.get_outputs():
                Path(output).unlink(missing_ok=True)
            self.extensions.clear()
            print(f"warning: Tenbin is not compiled, and will be slow: {error}", file=sys.stderr)


def guide_gcc(source: Path) -> None:
    """Says what to optimize. Left alone, GCC spends its inlining budget on code that runs once."""
    code = source.read_text(encoding="utf-8")
    small = small_functions({found["name"]: found["body"] for found in FUNCTION.finditer(code)})
    code = FUNCTION.sub(lambda found: "SMALL " * (found["name"] in small) + found[0], code)
    source.write_text(MARKS + RARELY_RUN.sub(r"RARELY_RUN \g<0>", code), encoding="utf-8")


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


def extensions() -> list:
    # An editable install stays interpreted, so that an edit shows at once.
    if not {"bdist_wheel", "build_ext"} & set(sys.argv):
        return []
    from mypyc.build import mypycify

    modules = sorted(
        path.as_posix()
        for folder in COMPILED_FOLDERS
        for path in Path(folder).rglob("*.py")
        if path.stem not in INTERPRETED_MODULES
    )
    flags = ["--config-file=", "--follow-imports=silent", "--ignore-missing-imports"]
    built = mypycify([*flags, *modules], group_name="sim._core", opt_level="2", debug_level="0")
    if sys.platform == "linux":
        for extension in built:
            extension.extra_compile_args += GCC_FLAGS
        guide_gcc(Path(built[0].sources[0]))
    return built


setup(
    packages=find_packages(include=["sim", "sim.*"]),
    package_data={"": ["py.typed", "*.lark", "locales/*", "templates/*"]},
    ext_modules=extensions(),
    cmdclass={"build_py": BuildFromEmpty, "build_ext": BuildAllOrNothing},
)
