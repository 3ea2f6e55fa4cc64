"""Users' own agents: finding them by name, sending them to workers, and seating them."""

import hashlib
import pickle
import sys
import traceback
from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack
from copy import deepcopy
from importlib import import_module
from pathlib import Path
from random import Random

from sim.agents import is_built_in, make_agent
from sim.engine import agent as engine
from sim.engine.errors import AgentError, InputError, did_you_mean
from sim.engine.game import Game
from sim.engine.state import State
from sim.runner.view import Action, View, Viewer

_OBJECT = "#"
"""Stands between the class and the digest in the name of an agent that was given as an object."""

_pickles: dict[str, bytes] = {}
_objects: dict[str, "Agent"] = {}
_sent_classes: dict[str, type["Agent"]] = {}


class Agent:
    """The base of your own agent. Each seat of each game gets a fresh one, or a fresh copy."""

    def choose(self, view: View) -> Action | str:
        """One of `view.actions`, or its name."""
        raise NotImplementedError(f"{type(self).__name__} needs a method choose(self, view)")


def name_of(agent: object) -> str:
    """The name by which a specification knows an agent. An object is kept as it is now."""
    if isinstance(agent, str):
        if not agent.startswith("__main__:"):
            return agent
        agent = _find_class(agent)  # a worker has another `__main__`
    if isinstance(agent, type) and issubclass(agent, Agent):
        agent = _attempt(agent.__name__, agent)
    if not isinstance(agent, Agent):
        raise InputError(f"An agent is a name, or a sim.Agent with a `choose`, not {agent!r}.")
    import cloudpickle

    try:
        kept, pickled = deepcopy(agent), cloudpickle.dumps(agent)
    except Exception as error:
        raise InputError(
            f"The agent {type(agent).__name__} cannot be copied for each game and sent to workers: "
            f"{error}. Keep open files, locks and connections out of it."
        ) from None
    name = f"{type(agent).__name__}{_OBJECT}{hashlib.sha256(pickled).hexdigest()[:8]}"
    _objects[name], _pickles[name] = kept, pickled
    return name


def pack(names: Iterable[str], with_code: bool = False) -> dict[str, bytes]:
    """What a worker needs, beside their names, to make these agents.

    `with_code` is for workers that cannot see the user's files.
    """
    if with_code:
        return {name: _with_code(name) for name in set(names) if not is_built_in(name)}
    return {name: _pickles[name] for name in names if name in _pickles}


def _with_code(name: str) -> bytes:
    import cloudpickle

    agent = _find_class(name) if ":" in name else _objects[name]
    module = sys.modules.get(agent.__module__.partition(".")[0])
    source = Path(getattr(module, "__file__", None) or "")
    is_users = module is not None and {"site-packages", "dist-packages"}.isdisjoint(source.parts)
    with ExitStack() as stack:
        if is_users and module is not sys.modules["sim"]:
            cloudpickle.register_pickle_by_value(module)
            stack.callback(cloudpickle.unregister_pickle_by_value, module)
        try:
            return bytes(cloudpickle.dumps(agent))
        except Exception as error:
            raise InputError(
                f"The agent {name} cannot be sent to a cluster: {error}. Keep open files, locks "
                "and connections out of its module, or install it on every worker."
            ) from None


def unpack(pickles: Mapping[str, bytes]) -> None:
    for name, pickled in pickles.items():
        # A cluster's worker outlives the command, and a class may be edited between two.
        if ":" in name or name not in _objects:
            try:
                (_sent_classes if ":" in name else _objects)[name] = pickle.loads(pickled)
            except Exception as error:
                raise InputError(
                    f"A worker cannot load the agent {name}: {error}. Install what it imports on "
                    "every worker, or play on this machine with `--jobs 1`."
                ) from None


def seat_agent(name: str, game: Game) -> engine.Agent:
    """The player for one seat, from the name of any agent."""
    if is_built_in(name) or not (":" in name or _OBJECT in name):
        return make_agent(name, game)
    _maker(name)
    return _Seat(name, game)


def _maker(name: str) -> Callable[[], Agent]:
    if ":" in name:
        return _sent_classes.get(name) or _find_class(name)
    if name not in _objects:
        raise AgentError(
            f"The agent {name} was given as an object, and a result does not store code. To replay "
            "or resume elsewhere, put its class in a module and name it as `module:Class`."
        )
    return lambda: deepcopy(_objects[name])


def _find_class(name: str) -> type[Agent]:
    module_name, _, class_name = name.rpartition(":")
    if module_name.endswith(".py") or not all(map(str.isidentifier, module_name.split("."))):
        raise InputError(
            f"--agent {name}: write `module:Class`, as in `mine:Bold` for the class Bold of "
            "mine.py, which is in the current folder or on PYTHONPATH."
        )
    # Last, so that a stray file cannot stand in for a library.
    if module_name not in sys.modules and str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))
    try:
        module = import_module(module_name)
    except Exception as error:
        if isinstance(error, ModuleNotFoundError) and f"{module_name}.".startswith(
            f"{error.name}."
        ):
            raise InputError(
                f"--agent {name}: there is no module {module_name!r} in the current folder or on "
                "PYTHONPATH."
            ) from None
        raise InputError(f"--agent {name}: importing it raised {_account(error)}") from error
    found = getattr(module, class_name, None)
    if found is None:
        classes = [key for key, value in vars(module).items() if isinstance(value, type)]
        raise InputError(
            f"--agent {name}: {module_name} has no {class_name!r}."
            + did_you_mean(class_name, classes)
        )
    if not (isinstance(found, type) and issubclass(found, Agent)):
        raise InputError(f"--agent {name}: it must be a class: `class {class_name}(sim.Agent)`.")
    return found


def _attempt(name: str, make: Callable[[], Agent]) -> Agent:
    try:
        return make()
    except Exception as error:
        raise AgentError(f"Making the agent {name} raised {_account(error)}") from error


def _account(error: Exception) -> str:
    """An exception, with the innermost line of the user's that led to it."""
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [f for f in frames if f.filename != __file__ and "importlib" not in f.filename]
    where = f" ({theirs[-1].filename}, line {theirs[-1].lineno})" if theirs else ""
    return f"{type(error).__name__}: {error}{where}."


class _Seat(engine.Agent):
    """Puts each decision of one seat to a user's agent."""

    def __init__(self, name: str, game: Game) -> None:
        super().__init__()
        self._name = name
        self._viewer = Viewer(game)
        self._heuristic = game.heuristic()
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
        except Exception as error:
            raise AgentError(f"{self._who(view)} raised {_account(error)}") from error
        names = [action.name for action in view.actions]
        chosen = answer.name if isinstance(answer, Action) else answer
        if not isinstance(chosen, str) or chosen not in names:
            raise AgentError(
                f"{self._who(view)} chose {chosen!r}, which is not a legal action. `choose` must "
                "return one of view.actions, or its name:" + "".join(f"\n  {n}" for n in names)
            )
        return state.options.at(names.index(chosen))

    def _who(self, view: View) -> str:
        return f"In turn {view.turn}, the agent {self._name} (playing {view.me.name})"
