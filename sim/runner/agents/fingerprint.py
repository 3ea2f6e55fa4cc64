"""A fingerprint is a digest of all that can be seen to decide how a user's agent plays.

It covers the agent as it stands in memory, since a notebook's class has no file, and the source of
the user's modules that it imports, since a function may import one only when it is called.
"""

import ast
import copyreg
import hashlib
import sys
import sysconfig
import threading
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, cached_property
from importlib.machinery import PathFinder
from importlib.util import resolve_name
from pathlib import Path
from types import CodeType, FunctionType, MappingProxyType, ModuleType
from typing import Any

from sim import version

_PLAIN = (type(None), type(...), bool, int, float, complex, str)
_BOOKKEEPING = {
    *("__dict__", "__doc__", "__firstlineno__", "__module__", "__slotnames__", "__weakref__"),
    *("__dataclass_fields__", "__dataclass_params__", "_abc_impl"),
}
"""The attributes that Python keeps in a class for its own use."""
_parsing = threading.Lock()
"""Some releases of Python 3.11 and 3.12 fail if two threads build syntax trees at once."""


class Fingerprint:
    def __init__(self, agent: object) -> None:
        self.modules: dict[str, ModuleType] = {}
        """The user's modules that the agent uses and that are loaded, by name."""
        self._home = agent.__module__.partition(".")[0]
        self.sources: dict[str, str] = {}
        """A digest of the file of each of the user's modules that the agent may use, by name."""
        self.in_memory = self._digest(agent)

    def _digest(self, root: object) -> str:
        digest, left = hashlib.sha256(), [root]
        met: dict[int, tuple[int, object]] = {}  # it holds each object, so that no id is reused
        while left:
            value = left.pop()
            if type(value) in _PLAIN:
                digest.update(ascii(value).encode() + b",")
            elif type(value) in (bytes, bytearray):
                digest.update(hashlib.sha256(value).digest())  # type: ignore[arg-type]
            elif id(value) in met and type(value) is not tuple:
                digest.update(b"@%d," % met[id(value)][0])
            else:
                met.setdefault(id(value), (len(met), value))
                parts = self._parts(value)
                digest.update(f"{type(value).__name__}({len(parts)})".encode())
                left += parts
        return digest.hexdigest()

    def _parts(self, value: Any) -> list[Any]:
        if type(value) in (list, tuple):
            return list(value)
        if type(value) in (dict, MappingProxyType):
            return [part for item in value.items() for part in item]
        if isinstance(value, set | frozenset):
            return sorted(value, key=_rank)
        if isinstance(value, CodeType):
            return [value.co_code, value.co_consts, value.co_names, value.co_varnames]
        if isinstance(value, ModuleType):
            if not self._note(value.__name__):
                return [value.__name__]
            return [{k: v for k, v in sorted(vars(value).items()) if not k.startswith("__")}]
        if isinstance(value, FunctionType):
            return self._function_parts(value)
        if isinstance(value, type):
            if not self._note(value.__module__):
                return [value.__module__, value.__qualname__]
            return [
                value.__bases__,
                {k: v for k, v in vars(value).items() if k not in _BOOKKEEPING},
            ]
        if isinstance(value, property):
            return [value.fget, value.fset]
        if isinstance(value, cached_property):
            return [value.func]
        if callable(value) or isinstance(value, classmethod):
            with suppress(AttributeError):
                return [value.__wrapped__]
        try:
            reduce = copyreg.dispatch_table.get(type(value))
            reduced: Any = reduce(value) if reduce else value.__reduce_ex__(4)
            return [list(part) if isinstance(part, Iterator) else part for part in reduced]
        except Exception:  # an open file or a lock says nothing about play
            return [type(value)]

    def _function_parts(self, function: FunctionType) -> list[Any]:
        held = []
        for cell in function.__closure__ or ():
            with suppress(ValueError):
                held.append(cell.cell_contents)
        space = function.__globals__
        if not self._note(space.get("__name__") or "__main__"):
            # A library's decorator may hold a function of the user's.
            return [function.__qualname__, [v for v in held if isinstance(v, FunctionType)]]
        names = sorted(set(_names(function.__code__)))
        if space.get("__name__", "__main__") == "__main__":
            for name in names:
                self._note_source(name)  # it may be a module that the function imports
        used = {name: space[name] for name in names if name in space and name[:2] != "__"}
        return [function.__code__, function.__defaults__, function.__kwdefaults__, held, used]

    def _note(self, name: str) -> bool:
        """Returns whether a module is the user's, and if so takes in its source."""
        module = sys.modules.get(name)
        if module is None or name == "__main__":  # most of a script is not the agent
            return True
        self._note_source(name)
        return name in self.sources

    def _note_source(self, name: str) -> None:
        file = None if name in self.sources else _file_of(name)
        is_home = name.partition(".")[0] == self._home != "sim"
        if file is None or (is_installed(file) and not is_home):
            return
        if name in sys.modules:
            self.modules[name] = sys.modules[name]
        try:
            with _parsing:
                tree = ast.parse(file.read_bytes())
        except (OSError, SyntaxError, ValueError):
            self.sources[name] = ""
            return
        self.sources[name] = hashed(ast.dump(tree))  # so a comment is no edit
        package = name if file.stem == "__init__" else name.rpartition(".")[0]
        for imported in _imports(tree, package):
            self._note_source(imported)


def hashed(text: str) -> str:
    return hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest()[:16]


def _rank(member: object) -> str:
    """Puts a set in an order that is the same in every process, where its members allow."""
    return repr(sorted(map(_rank, member)) if isinstance(member, frozenset) else member)


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _names(inner)


def _imports(tree: ast.AST, package: str) -> Iterator[str]:
    """Yields the name of all that may be a module, in any import statement."""
    yield package
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            with suppress(ImportError):
                base = resolve_name("." * node.level + (node.module or ""), package)
                yield from (base, *(f"{base}.{alias.name}" for alias in node.names))


def _file_of(name: str) -> Path | None:
    """Returns a module's file, without running any of it."""
    if name in sys.modules:
        file = getattr(sys.modules[name], "__file__", None)
    else:
        file, places = None, sys.path
        for part in name.split("."):
            spec = PathFinder.find_spec(part, places) if part else None
            if spec is None:
                return None
            file, places = spec.origin, list(spec.submodule_search_locations or ())
    return Path(file) if isinstance(file, str) and name != "__main__" else None


def is_installed(file: Path) -> bool:
    """Returns whether a file is Python's, a library's or Tenbin's."""
    in_library = not {"site-packages", "dist-packages"}.isdisjoint(file.parts)
    return in_library or any(file.is_relative_to(folder) for folder in _libraries())


@cache
def _libraries() -> list[Path]:
    python = [Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix, "DLLs")]
    return [*python, Path(version.__file__).parent]
