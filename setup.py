"""Compiles the core with mypyc, and ships `decks/` and `experiments/` inside the package."""

import runpy
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from setuptools import find_packages, setup
from setuptools.command.build_ext import build_ext
from setuptools.command.build_py import build_py
from setuptools.errors import CCompilerError, ExecError, PlatformError

COMPILED_FOLDERS = ["sim/engine", "sim/agents", "sim/magic", "sim/games"]
# These hold what must pickle or be inspected, which native classes cannot.
INTERPRETED_MODULES = {"__init__", "construction", "errors", "game", "spec"}
INTERPRETED_FOLDERS = {"data", "files", "oracle", "review"}  # no game in play runs them
# Without the first, no function of a shared library is inlined. Without the last, GCC spends
# minutes on looking for misleading indentation.
GCC_FLAGS = ["-fno-semantic-interposition", "-fno-plt", "-fvisibility=hidden", "-w", "-Wno-all"]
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
        self.parallel = True  # each module has a small C file of its own, beside the large one
        try:
            super().run()
        except (CCompilerError, ExecError, PlatformError) as error:
            for output in self.get_outputs():
                Path(output).unlink(missing_ok=True)
            self.extensions.clear()
            print(f"warning: Tenbin is not compiled, and will be slow: {error}", file=sys.stderr)

    def build_extensions(self) -> None:
        compile_in_turn = self.compiler.compile

        def compile_one(source: str, extra_postargs: list[str], **options: object) -> list[str]:
            flags = [*extra_postargs, *["-O0"] * (Path(source).stem == "rarely_run")]
            return compile_in_turn([source], extra_postargs=flags, **options)

        def compile_side_by_side(sources: list[str], **options: object) -> list[str]:
            with ThreadPoolExecutor() as pool:
                compiled = pool.map(lambda source: compile_one(source, **options), sources)
                return [output for outputs in compiled for output in outputs]

        if sys.platform == "linux":
            self.compiler.compile = compile_side_by_side
        super().build_extensions()


def extensions() -> list:
    # An editable install stays interpreted, so that an edit shows at once.
    if not {"bdist_wheel", "build_ext"} & set(sys.argv):
        return []
    from mypyc.build import mypycify

    modules = sorted(
        path.as_posix()
        for folder in COMPILED_FOLDERS
        for path in Path(folder).rglob("*.py")
        if path.stem not in INTERPRETED_MODULES and INTERPRETED_FOLDERS.isdisjoint(path.parts)
    )
    flags = ["--config-file=", "--follow-imports=silent", "--ignore-missing-imports"]
    built = mypycify([*flags, *modules], group_name="sim._core", opt_level="2", debug_level="0")
    for extension in built:
        # A warning that is new in some compiler must not cost its user the compiled core.
        extension.extra_compile_args = [f for f in extension.extra_compile_args if f != "-Werror"]
    if sys.platform == "linux":
        for extension in built:
            extension.extra_compile_args += GCC_FLAGS
        core = built[0].sources
        core.append(str(runpy.run_path("c_layout.py")["split_off_rarely_run"](Path(core[0]))))
    return built


setup(
    packages=find_packages(include=["sim", "sim.*"]),
    package_data={"": ["py.typed", "*.lark", "locales/*", "templates/*"]},
    include_package_data=False,
    ext_modules=extensions(),
    cmdclass={"build_py": BuildFromEmpty, "build_ext": BuildAllOrNothing},
)
