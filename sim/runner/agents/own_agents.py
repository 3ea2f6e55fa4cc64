"""This module finds users' own agents by name, sends them to workers, and seats them."""

import pickle
import sys
import threading
import traceback
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from copy import deepcopy
from importlib import import_module, invalidate_caches
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any

from sim.agents import is_built_in, make_agent, make_heuristic
from sim.engine import agent as engine
from sim.engine.errors import AgentError, InputError, did_you_mean
from sim.engine.game import Game
from sim.engine.state import State
from sim.messages import Message, _, verbatim
from sim.runner.agents import edits
from sim.runner.agents.fingerprint import Fingerprint, is_installed
from sim.runner.agents.view import Action, View, Viewer
from sim.runner.workers.interrupts import is_ctrl_c

if TYPE_CHECKING:
    from sim.agents.learning.weights import Weights  # it imports numpy, which `check` must not

_OBJECT = "#"
"""The separator between class and digest, in the name of an agent that was given as an object."""

_pickles: dict[str, bytes] = {}
_objects: dict[str, "Agent"] = {}
_sent: ContextVar[Mapping[str, Any]] = ContextVar("sent")
"""The classes and objects that came with the job that this thread is playing."""
_packing = threading.Lock()
"""cloudpickle has one list, for all threads, of the modules that it sends whole."""


class Agent:
    """Subclass this for your own agent.

    Each seat of each game gets a fresh one, or a fresh copy.
    """

    def choose(self, view: View) -> Action | str:
        """Returns one of `view.actions`, or its name."""
        raise NotImplementedError(
            _("{name} needs a method choose(self, view)", name=type(self).__name__)
        )


def name_of(agent: object) -> str:
    """Returns the name by which a specification knows an agent. An object is kept as it is now."""
    if isinstance(agent, str):
        if not agent.startswith("__main__:"):
            return agent
        agent = _find_class(agent)  # a worker has another `__main__`
    if isinstance(agent, type) and issubclass(agent, Agent):
        agent = _attempt(agent.__name__, agent)
    if not isinstance(agent, Agent):
        raise InputError(
            _("An agent is a name, or a sim.Agent with a `choose`, not {it}.", it=repr(agent))
        )
    import cloudpickle

    try:
        with _packing:
            kept, pickled = deepcopy(agent), cloudpickle.dumps(agent)
    except (Exception, SystemExit) as error:
        raise InputError(
            _(
                "The agent {name} cannot be copied for each game and sent to workers: {error}. "
                "Keep open files, locks and connections out of it.",
                name=type(agent).__name__,
                error=error,
            )
        ) from None
    name = f"{type(agent).__name__}{_OBJECT}{edits.digest_of(kept)}"
    _objects[name], _pickles[name] = kept, pickled
    return name


@contextmanager
def digests(names: Iterable[str]) -> Iterator[dict[str, str]]:
    """Gives a digest, which any edit changes, for each `module:Class` that is about to play."""
    with ExitStack() as stack:
        found = {
            name: stack.enter_context(edits.watching(_attempt(name, _maker(name))))
            for name in filter(_is_own, sorted(set(names)))
        }
        yield {name: digest for name, digest in found.items() if ":" in name}


def pack(names: Iterable[str], with_code: bool = False) -> dict[str, bytes]:
    """Returns what a worker needs, beside their names, to make these agents.

    `with_code` is for workers that cannot see the user's files.
    """
    if with_code:
        return {name: _with_code(name) for name in set(names) if _is_own(name)}
    return {name: _pickles[name] for name in names if name in _pickles}


def _with_code(name: str) -> bytes:
    import cloudpickle

    agent = _find_class(name) if ":" in name else _objects[name]
    with _packing, ExitStack() as stack:
        for module in Fingerprint(agent).modules.values():
            if not is_installed(Path(module.__file__ or "")):
                cloudpickle.register_pickle_by_value(module)
                stack.callback(cloudpickle.unregister_pickle_by_value, module)
        try:
            return bytes(cloudpickle.dumps(agent))
        except Exception as error:
            raise InputError(
                _(
                    "The agent {name} cannot be sent to a cluster: {error}. Keep open files, locks "
                    "and connections out of its module, or install it on every worker.",
                    name=name,
                    error=error,
                )
            ) from None


@contextmanager
def unpacked(pickles: Mapping[str, bytes]) -> Iterator[None]:
    """Has this thread play these agents. A cluster's other threads may have others of one name."""
    token = _sent.set({name: _unpickled(name, pickled) for name, pickled in pickles.items()})
    try:
        yield
    finally:
        _sent.reset(token)


def _unpickled(name: str, pickled: bytes) -> Any:
    try:
        return _objects[name] if name in _objects else pickle.loads(pickled)
    except BaseException as error:
        if is_ctrl_c(error):
            raise
        raise AgentError(
            _(
                "A worker cannot load the agent {name}: {error} Install what it imports on "
                "every worker, or play on this machine with `--jobs 1`.",
                name=name,
                error=_describe_error(error),
            )
        ) from None


def seat_agent(name: str, game: Game, practised: "Weights | None" = None) -> engine.Agent:
    """Returns the player for one seat, from the name of any agent."""
    if not _is_own(name):
        return make_agent(name, game, practised)
    _maker(name)
    return _Seat(name, game)


def _is_own(name: str) -> bool:
    return not is_built_in(name) and (":" in name or _OBJECT in name)


def _maker(name: str) -> Callable[[], Agent]:
    sent = _sent.get({}).get(name)
    if ":" in name:
        return sent or _find_class(name)
    model = _objects.get(name) if sent is None else sent
    if model is None:
        raise AgentError(
            _(
                "The agent {name} was given as an object, and a result does not store code. To "
                "replay it elsewhere, put its class in a module and name it as `module:Class`.",
                name=name,
            )
        )
    return lambda: deepcopy(model)


def _find_class(name: str) -> type[Agent]:
    module_name, _colon, class_name = name.rpartition(":")
    if module_name.endswith(".py") or not all(map(str.isidentifier, module_name.split("."))):
        raise InputError(
            _(
                "--agent {name}: write `module:Class`, as in `mine:Bold` for the class Bold of "
                "mine.py, which is in the current folder or on PYTHONPATH.",
                name=name,
            )
        )
    module = _import(name, module_name)
    found = getattr(module, class_name, None)
    if found is None:
        classes = [key for key, value in vars(module).items() if isinstance(value, type)]
        raise InputError(
            _(
                "--agent {name}: {module} has no {wanted!r}.{near}",
                name=name,
                module=module_name,
                wanted=class_name,
                near=did_you_mean(class_name, classes),
            )
        )
    if not (isinstance(found, type) and issubclass(found, Agent)):
        raise InputError(
            _(
                "--agent {name}: it must be a class: `class {wanted}(sim.Agent)`.",
                name=name,
                wanted=class_name,
            )
        )
    return found


def _import(name: str, module: str) -> object:
    if module not in sys.modules:
        invalidate_caches()
        if str(Path.cwd()) not in sys.path:
            sys.path.append(str(Path.cwd()))  # last, so that no stray file stands in for a library
    try:
        return import_module(module)
    except BaseException as error:
        if is_ctrl_c(error):
            raise
        if isinstance(error, ModuleNotFoundError) and f"{module}.".startswith(f"{error.name}."):
            raise InputError(
                _(
                    "--agent {name}: there is no module {module!r} in the current folder or on "
                    "PYTHONPATH.",
                    name=name,
                    module=module,
                )
            ) from None
        raise AgentError(
            _(
                "--agent {name}: importing it raised {error}",
                name=name,
                error=_describe_error(error),
            )
        ) from error


def _attempt(name: str, make: Callable[[], Agent]) -> Agent:
    try:
        return make()
    except BaseException as error:
        if is_ctrl_c(error):
            raise
        raise AgentError(
            _("Making the agent {name} raised {error}", name=name, error=_describe_error(error))
        ) from error


def _describe_error(error: BaseException) -> Message:
    """Describes an exception, with the innermost line of the user's that led to it."""
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [f for f in frames if f.filename != __file__ and not f.filename.startswith("<frozen")]
    theirs = [f for f in theirs if not is_installed(Path(f.filename))] or theirs
    what = _("{kind}: {error}", kind=type(error).__name__, error=error)
    what = what if str(error) else verbatim(type(error).__name__)
    if not theirs:
        return _("{what}.", what=what)
    file, line = theirs[-1].filename, theirs[-1].lineno
    return _("{what} ({file}, line {line}).", what=what, file=file, line=line)


class _Seat(engine.Agent):
    """This adapter puts each decision of one seat to a user's agent."""

    def __init__(self, name: str, game: Game) -> None:
        super().__init__()
        self._name = name
        self._viewer = Viewer(game)
        self._heuristic = make_heuristic(game)
        self._player = Agent()
        self._random = Random(0)

    def start_game(self, key: int, seat: int) -> None:
        super().start_game(key, seat)
        self._heuristic.start_game(key, seat)
        self._random = Random(self.stream.bits())
        self._player = _attempt(self._name, _maker(self._name))

    def choose(self, state: State) -> int:
        view = self._viewer.view(state, self._heuristic.choose(state), self._random)
        try:
            answer = self._player.choose(view)
        except BaseException as error:
            if is_ctrl_c(error):
                raise
            raise AgentError(
                _(
                    "In turn {turn}, the agent {name} (playing {deck}) raised {error}",
                    turn=view.turn,
                    name=self._name,
                    deck=view.me.name,
                    error=_describe_error(error),
                )
            ) from error
        names = [action.name for action in view.actions]
        chosen = answer.name if isinstance(answer, Action) else answer
        if not isinstance(chosen, str) or chosen not in names:
            raise AgentError(
                _(
                    "In turn {turn}, the agent {name} (playing {deck}) chose {chosen}, which is "
                    "not a legal action. `choose` must return one of view.actions, or its name:"
                    "{legal}",
                    turn=view.turn,
                    name=self._name,
                    deck=view.me.name,
                    chosen=repr(chosen),
                    legal="".join(f"\n  {name}" for name in names),
                )
            )
        return state.options.at(names.index(chosen))
