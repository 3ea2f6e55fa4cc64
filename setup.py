"""Compiles the core with mypyc, and ships `decks/` and `experiments/` inside the package."""

import gc
import os
import runpy
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from unittest import mock

from setuptools import Extension, find_packages, setup
from setuptools.command.build_ext import build_ext
from setuptools.command.build_py import build_py
from setuptools.errors import CCompilerError, ExecError, PlatformError

COMPILED_FOLDERS = ["sim/engine", "sim/agents", "sim/magic", "sim/games"]
# These hold what must pickle or be inspected, which native classes cannot.
INTERPRETED_MODULES = {"__init__", "construction", "errors", "game", "spec"}
INTERPRETED_FOLDERS = {
    "data",
    "files",
    "learning",
    "oracle",
    "replay",
    "review",
}  # no game in play runs them
# Without the first, no function of a shared library is inlined. Without the last, GCC spends
# minutes on looking for misleading indentation.
LINUX_FLAGS = ["-fno-semantic-interposition", "-fno-plt", "-fvisibility=hidden", "-w", "-Wno-all"]
# GCC keeps no record of how macros were expanded, and collects its own garbage less often.
GCC_FLAGS = ["-pipe", "-ftrack-macro-expansion=0", "--param=ggc-min-heapsize=600000"]
# These are the parts of -O2 that play feels. The others only make the build longer.
GCC_OPTIMISATION = [
    *("-O1", "-finline-small-functions", "-foptimize-sibling-calls", "-fstrict-aliasing"),
    *("-fipa-ra", "-fcaller-saves", "-fpeephole2", "-falign-functions", "-freorder-functions"),
    *("-freorder-blocks-algorithm=stc", "-freorder-blocks-and-partition", "-ftree-slp-vectorize"),
]
DATA_FOLDERS = ["decks", "experiments"]
# `sim/__init__.py` names all the packages above the core, which mypyc has no need to read.
MYPY_SETTINGS = """
[mypy]
follow_imports = silent
ignore_missing_imports = True
[mypy-sim.api.*,sim.runner.*,sim.studies.*,numpy.*,lark.*]
follow_imports = skip
follow_imports_for_stubs = True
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

    def build_extensions(self) -> None:
        if sys.platform == "linux" and self.extensions:
            self.fit_to_linux()
        super().build_extensions()

    def fit_to_linux(self) -> None:
        """Compiles the core's two files side by side, and optimises only what runs in play."""
        core, *shims = self.extensions
        probe = Path(self.build_temp, "probe.o")
        is_gcc = self.can_compile("", probe, GCC_OPTIMISATION + GCC_FLAGS)
        if is_gcc:
            self.precompile_python_header(shims)
        compile_in_turn = self.compiler.compile

        def compile_one(source: str, extra_postargs: list[str], **options: object) -> list[str]:
            in_play = GCC_OPTIMISATION if is_gcc else ["-O2"]
            level = in_play if source == core.sources[0] else ["-O0"]
            flags = [*extra_postargs, *level, *GCC_FLAGS * is_gcc]
            return compile_in_turn([source], extra_postargs=flags, **options)

        def compile_side_by_side(sources: list[str], **options: object) -> list[str]:
            with ThreadPoolExecutor() as pool:
                compiled = pool.map(lambda source: compile_one(source, **options), sources)
                return [output for outputs in compiled for output in outputs]

        self.compiler.compile = compile_side_by_side

    def precompile_python_header(self, shims: list[Extension]) -> None:
        """Each module has a shim, a few lines of C, for which GCC would read Python.h anew."""
        header = Path(self.build_temp, "precompiled", "Python.h.gch")
        includes = [f"-I{folder}" for folder in self.compiler.include_dirs]
        flags = [*includes, *shims[0].extra_compile_args, "-O0", *GCC_FLAGS]
        if self.can_compile("#include <Python.h>\n", header, flags, language="c-header"):
            for shim in shims:
                shim.include_dirs = [str(header.parent)]

    def can_compile(self, code: str, output: Path, flags: list[str], language: str = "c") -> bool:
        output.parent.mkdir(parents=True, exist_ok=True)
        source = output.with_name("source.txt")
        source.write_text(code)
        command = [*self.compiler.compiler_so, *flags, "-x", language, "-c", source, "-o", output]
        try:
            return subprocess.run(command, capture_output=True).returncode == 0
        except OSError:  # there is no compiler
            return False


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
    settings = Path("build", "mypy.ini")
    settings.parent.mkdir(exist_ok=True)
    settings.write_text(MYPY_SETTINGS)
    arguments = [f"--config-file={settings}", f"--cache-dir={os.devnull}", *modules]
    # The collector finds little to free in mypyc's trees, and mypy would turn it on again.
    gc.disable()
    with mock.patch("gc.enable"):
        built = mypycify(arguments, group_name="sim._core", opt_level="2", debug_level="0")
    for extension in built:
        # A warning that is new in some compiler must not cost its user the compiled core.
        extension.extra_compile_args = [f for f in extension.extra_compile_args if f != "-Werror"]
    if sys.platform == "linux":
        for extension in built:
            extension.extra_compile_args += LINUX_FLAGS
        core = built[0].sources
        core.append(str(runpy.run_path("c_layout.py")["split_off_rarely_run"](Path(core[0]))))
    return built


setup(
    packages=find_packages(include=["sim", "sim.*"]),
    package_data={"": ["py.typed", "*.lark", "*.npz", "locales/*", "templates/*"]},
    include_package_data=False,
    ext_modules=extensions(),
    cmdclass={"build_py": BuildFromEmpty, "build_ext": BuildAllOrNothing},
)
