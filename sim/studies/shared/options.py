"""An option is declared once. Its flag, its Python keyword and its key in a file come from that."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import MISSING, dataclass, field, fields
from typing import Any, ClassVar, Literal, Self

from sim.engine.errors import did_you_mean
from sim.messages import Message, _
from sim.studies.shared.kinds import (
    AGENTS,
    FILE,
    FILES,
    FLAG,
    KNOBS,
    NUMBER,
    TEXT,
    TEXTS,
    WHOLE,
    Kind,
    Setting,
)

Role = Literal["argument", "question", "conduct", "python"]
"""The first two decide the figures, and may stand in a study file. The last has no flag."""
REQUIRED: Any = MISSING


@dataclass(frozen=True)
class Option:
    name: str
    default: Any
    kind: Kind
    metavar: str
    help: str
    role: Role
    short: str

    @property
    def key(self) -> str:
        """Its name in a study file."""
        return self.name.rstrip("_")

    @property
    def flag(self) -> str:
        return "--" + self.key.replace("_", "-")


def option(
    kind: Kind,
    metavar: str,
    help: str,
    default: Any = None,
    role: Role = "question",
    short: str = "",
) -> Any:
    declared = {"kind": kind, "metavar": metavar, "help": help, "role": role, "short": short}
    return field(default=default, metadata=declared)


def flag(help: str, role: Role = "question", default: bool = False) -> Any:
    return option(FLAG, "", help, default, role)


@dataclass(frozen=True, kw_only=True)
class StudyOptions:
    """The options of every study."""

    purpose: ClassVar[Message]
    """The question that the study answers."""
    method: ClassVar[Message]
    """How it answers, for its help."""

    game: str = option(TEXT, "GAME", _("One of the games of `tenbin list`."), REQUIRED, "argument")
    decks: Sequence[str] = option(
        FILES,
        "DECK...",
        _("A bundled name, a file or a deck code. NAME=DECK names it."),
        REQUIRED,
        "argument",
    )
    games: int | None = option(WHOLE, "N", _("Games to play, for each point."), short="-n")
    precision: float | None = option(
        NUMBER, "P", _("Play until the interval's half-width is P. Then -n is the most.")
    )
    seed: int | None = option(
        WHOLE, "N", _("By default the stored run's, or one picked and printed.")
    )
    agent: Sequence[str] = option(
        AGENTS,
        "NAME",
        _(
            "Who plays: a name from `tenbin list` (heuristic), or your own module:Class. "
            "Once for all, or once for each deck."
        ),
        (),
    )
    enemy: Sequence[str] = option(
        FILES, "NAME", _("In a co-operative game: a bundled enemy, a file or a deck list."), ()
    )
    field: str | None = option(FILE, "FILE", _("`SHARE DECK` lines, in place of the second deck."))
    set: Sequence[Setting] = option(KNOBS, "KNOB=VALUE", _("Set a knob. Repeatable."), ())
    cards: Sequence[str] = option(FILES, "FILE", _("More cards. Repeatable."), ())
    mayor: Sequence[str] = option(
        TEXTS, "NAME", _("For a list that names no mayor. Repeatable."), ()
    )
    allow_illegal: bool = flag(_("Play a deck that breaks the construction rules."))
    strict: bool = flag(_("Refuse a deck with a card that is not fully modelled."))
    no_stand_ins: bool = flag(_("Play only what is modelled of each card, and no stand-in."))
    events: bool = flag(_("With --out, also keep each card's events."))
    out: str | None = option(
        FILE, "DIR", _("Keep the results here. The same command resumes."), role="conduct"
    )
    jobs: int | None = option(
        WHOLE, "N", _("Worker processes. By default, all cores."), role="conduct", short="-j"
    )
    cluster: str | None = option(TEXT, "ADDRESS", _("Play on this Dask scheduler."), role="conduct")
    lang: str | None = option(TEXT, "CODE", "en or ja. By default, the locale's.", role="python")
    report: bool = flag("With `out`, write report.html.", "python", default=True)
    quiet: bool = flag("Show neither progress nor warnings, which stay in the summary.", "python")
    keep_rows: bool = flag("Without `out`, keep the rows in a temporary folder.", "python", True)

    @classmethod
    def declared(cls, *roles: Role) -> list[Option]:
        """All of them, or those with these roles. A study's own come before those of all."""
        shared = {each.name for each in fields(StudyOptions)} - {"game", "decks"}
        found = [Option(each.name, each.default, **each.metadata) for each in fields(cls)]
        found.sort(key=lambda each: each.name in shared)
        return [each for each in found if not roles or each.role in roles]

    @classmethod
    def read(cls, given: Mapping[str, Any]) -> Self:
        """From the keywords of a Python call. None stands for an option's default."""
        kinds = {each.name: each.kind for each in cls.declared()}
        for name in given.keys() - kinds.keys():
            raise TypeError(f"There is no option {name!r}.{did_you_mean(name, kinds)}")
        return cls(**{k: kinds[k].read(value) for k, value in given.items() if value is not None})

    def words(self) -> Iterator[str]:
        """What follows the command's name, to ask the same again."""
        yield from (self.game, *self.decks)
        for each in self.declared("question"):
            if (value := getattr(self, each.name)) != each.default:
                for use in each.kind.spell(value):
                    yield from (each.flag, *use)
        yield from ("--out", "results") if self.events else ()

    @property
    def plays_side_decks(self) -> bool:
        return False


@dataclass(frozen=True, kw_only=True)
class MetricOptions(StudyOptions):
    metric: str = option(
        TEXT, "NAME", _("win_rate (the first side's), first_player or turns."), "win_rate"
    )


@dataclass(frozen=True, kw_only=True)
class SkillOptions(StudyOptions):
    skill_check: bool = flag(_("Ask again with careless, heuristic and search players."))
    skill_games: int | None = option(
        WHOLE, "N", _("The most games that search plays in that check (2,000).")
    )


@dataclass(frozen=True, kw_only=True)
class MatchOptions(StudyOptions):
    best_of: int | None = option(
        WHOLE, "N", _("3 plays best-of-three matches. Then -n counts matches.")
    )
    side_plan: Sequence[str] = option(
        FILES, "FILE", _("The cards that go out and in for games 2 and 3. Repeatable."), ()
    )

    @property
    def plays_side_decks(self) -> bool:
        return bool(self.side_plan)
