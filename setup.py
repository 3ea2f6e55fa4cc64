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
GCC_FLAGS = ["-fno-semantic-interposition", "-fno-plt"]
DATA_FOLDERS = ["decks", "experiments"]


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
        try:
            super().run()
        except (CCompilerError, ExecError, PlatformError) as error:
            for output in self.get_outputs():
                Path(output).unlink(missing_ok=True)
            self.extensions.clear()
            print(f"warning: Tenbin is not compiled, and will be slow: {error}", file=sys.stderr)


def skip_optimizing_imports(source: Path) -> None:
    """Code that runs once, on import, is half of the generated C and half of the build's time."""
    code = source.read_text(encoding="utf-8")
    module_body = re.compile(r"^char CPyDef_\w+__top_level__\(void\) \{", re.MULTILINE)
    mark = '#ifndef __clang__\n__attribute__((optimize("O0")))\n#endif\n'
    source.write_text(module_body.sub(lambda found: mark + found[0], code), encoding="utf-8")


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
        skip_optimizing_imports(Path(built[0].sources[0]))
    return built


setup(
    packages=find_packages(include=["sim", "sim.*"]),
    package_data={"": ["py.typed", "*.lark", "locales/*", "templates/*"]},
    ext_modules=extensions(),
    cmdclass={"build_py": BuildFromEmpty, "build_ext": BuildAllOrNothing},
)
