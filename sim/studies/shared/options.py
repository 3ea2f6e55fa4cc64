"""An option is declared once. Its flag, its Python keyword and its key in a file come from that."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from inspect import Parameter
from typing import Any, ClassVar, Literal, Self, get_args

from sim.engine.errors import did_you_mean
from sim.messages import Message, _
from sim.studies.shared import kinds

Role = Literal["argument", "question", "conduct", "python"]
"""The first two decide the figures, and may stand in a study file. The last has no flag."""
REQUIRED: Any = Parameter.empty
_PLACES = {"game": -1, "decks": 1}
"""A study's own arguments stand between these two."""


@dataclass(frozen=True)
class Option:
    kind: kinds.Kind
    metavar: str
    help: str
    default: Any
    role: Role = "question"
    short: str = ""
    name: str = ""

    @property
    def key(self) -> str:
        """Its name in a study file."""
        return self.name.rstrip("_")

    @property
    def flag(self) -> str:
        return "--" + self.key.replace("_", "-")


def option(kind: kinds.Kind, metavar: str, help: str, default: Any = None, **more: Any) -> Any:
    """Declare a field as an option. `more` may give its `role` and its `short` flag."""
    declared = Option(kind, metavar, help, kind.unset if default is None else default, **more)
    return field(default=declared.default, metadata={"option": declared})


def argument(kind: kinds.Kind, metavar: str, help: str) -> Any:
    return option(kind, metavar, help, REQUIRED, role="argument")


def flag(help: str, role: Role = "question", default: bool = False) -> Any:
    return option(kinds.FLAG, "", help, default, role=role)


@dataclass(frozen=True)
class PlayOptions:
    """Whatever plays games takes these options. Each subclass is a frozen dataclass too."""

    purpose: ClassVar[Message]
    method: ClassVar[str] = ""
    """Help gives the question that is answered, and then how it is answered."""

    games: int | None = option(kinds.WHOLE, "N", _("Games to play, for each point."), short="-n")
    practice: int | None = option(
        kinds.WHOLE, "N", _("Games that each deck practises first, for `practised` and `search`.")
    )
    seed: int | None = option(
        kinds.WHOLE, "N", _("By default the stored run's, or one picked and printed.")
    )
    out: str | None = option(
        kinds.FILE, "DIR", _("Keep the results here. The same command resumes."), role="conduct"
    )
    jobs: int | None = option(
        kinds.WHOLE, "N", _("Worker processes. By default, all cores."), role="conduct", short="-j"
    )
    cluster: str | None = option(
        kinds.TEXT, "ADDRESS", _("Play on this Dask scheduler."), role="conduct"
    )
    lang: str | None = option(kinds.TEXT, "", "en or ja. By default, the locale's.", role="python")
    report: bool = flag("With `out`, write report.html.", "python", default=True)
    quiet: bool = flag("Show neither progress nor warnings, which stay in the summary.", "python")
    keep_rows: bool = flag("Without `out`, keep the rows in a temporary folder.", "python", True)

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True)(cls)

    @classmethod
    def declared(cls, *roles: Role) -> list[Option]:
        """Return the options of these roles, or of all. In each role, a study's own come first."""
        shared = {each.name for each in fields(StudyOptions)}
        found = [replace(each.metadata["option"], name=each.name) for each in fields(cls)]
        found.sort(key=lambda each: (_PLACES.get(each.name, 0), each.name in shared))
        return [each for role in roles or get_args(Role) for each in found if each.role == role]

    @classmethod
    def read(cls, given: Mapping[str, Any]) -> Self:
        """Read the keywords of a Python call, in which None stands for an option's default."""
        known = {each.name: each for each in cls.declared()}
        if unknown := [name for name in given if name not in known]:
            raise TypeError(f"There is no option {unknown[0]!r}.{did_you_mean(unknown[0], known)}")
        values = {k: known[k].kind.read(value) for k, value in given.items() if value is not None}
        if missing := [k for k in known if known[k].default is REQUIRED and k not in values]:
            raise TypeError(f"The option {missing[0]!r} is required.")
        return cls(**values)


class FileOptions(PlayOptions):
    purpose = _("Run the parts of a study file.")

    file: str = argument(kinds.FILE, "FILE", _("A TOML file, or a bundled study of `tenbin list`."))
    only: Sequence[str] = option(kinds.TEXTS, "NAME", _("Run this part alone. Repeatable."))


class StudyOptions(PlayOptions):
    """Every study takes these options."""

    game: str = argument(kinds.TEXT, "GAME", _("One of the games of `tenbin list`."))
    decks: Sequence[str] = argument(
        kinds.FILES, "DECK...", _("A bundled name, a file or a deck code. NAME=DECK names it.")
    )
    precision: float | None = option(
        kinds.NUMBER, "P", _("Play until the interval's half-width is P. Then -n is the most.")
    )
    agent: Sequence[str] = option(
        kinds.AGENTS,
        "NAME",
        _(
            "Who plays: a name from `tenbin list` (practised), or your own module:Class. "
            "Once for all, or once for each deck."
        ),
    )
    enemy: Sequence[str] = option(
        kinds.FILES, "NAME", _("In a co-operative game: a bundled enemy, a file or a deck list.")
    )
    field: str | None = option(
        kinds.FILE, "FILE", _("`SHARE DECK` lines, in place of the second deck.")
    )
    set: Sequence[kinds.Setting] = option(kinds.KNOBS, "KNOB=VALUE", _("Set a knob. Repeatable."))
    patch: Sequence[str] = option(
        kinds.FILES, "FILE", _("Set the knobs of a stored patch, after any --set. Repeatable.")
    )
    cards: Sequence[str] = option(kinds.FILES, "FILE", _("More cards. Repeatable."))
    mayor: Sequence[str] = option(
        kinds.TEXTS, "NAME", _("For a list that names no mayor. Repeatable.")
    )
    given: str | None = option(
        kinds.GIVEN,
        "START",
        _("Start from hand=CARDS, top=CARDS, a position's file, or a stored DIR:GAME:TURN."),
    )
    allow_illegal: bool = flag(_("Play a deck that breaks the construction rules."))
    strict: bool = flag(_("Refuse a deck with a card that is not fully modelled."))
    no_stand_ins: bool = flag(_("Play only what is modelled of each card, and no stand-in."))
    events: bool = flag(_("With --out, also keep each card's events."))

    def words(self) -> Iterator[str]:
        """What follows the command's name, to ask the same again."""
        for each in self.declared("argument"):
            yield from kinds.names(getattr(self, each.name))
        for each in self.declared("question"):
            if (value := getattr(self, each.name)) != each.default:
                for use in each.kind.spell(value):
                    yield from (each.flag, *use)
        if self.events:
            yield from ("--out", "results")


class MetricOptions(StudyOptions):
    metric: str = option(
        kinds.TEXT,
        "NAME",
        _("win_rate (the first side's), first_player, turns, comebacks, or one of the game's own."),
        "win_rate",
    )


class SkillOptions(StudyOptions):
    skill_check: bool = flag(_("Ask again with careless, practised and search players."))
    skill_games: int | None = option(
        kinds.WHOLE, "N", _("The most games that search plays in that check (2,000).")
    )


class SearchOptions(StudyOptions):
    games: int | None = option(kinds.WHOLE, "N", _("Games for the whole search."), short="-n")
    precision: float | None = option(kinds.NUMBER, "", "A search takes none.", role="python")
    minutes: float | None = option(
        kinds.NUMBER, "M", _("Search for this long. The result gives the -n that repeats it.")
    )
    stop_at: int | None = option(
        kinds.WHOLE, "N", _("Repeat a search that --minutes cut short, after so many games.")
    )


class MatchOptions(StudyOptions):
    best_of: int | None = option(
        kinds.WHOLE, "N", _("3 plays best-of-three matches. Then -n counts matches.")
    )
    side_plan: Sequence[str] = option(
        kinds.FILES, "FILE", _("The cards that go out and in for games 2 and 3. Repeatable.")
    )
