"""An answer, and the language in which its plots and its report tell it."""

import re
import shlex
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from sim.report.language import Language
from sim.report.run import RARELY_REACHED
from sim.report.wording import Wording, setting, span
from sim.runner.answer import Answer, Row

Ends = Sequence[float | None]


@dataclass(frozen=True)
class Measure:
    """A metric's figures, in a language."""

    metric: str
    say: Language

    @property
    def is_rate(self) -> bool:
        return self.metric != "turns"

    @property
    def title(self) -> str:
        return self.say.label(Wording(self.metric).title)

    @property
    def unit(self) -> str:
        return self.say.label(Wording(self.metric).unit)

    def subject(self, side: str) -> str:
        if self.metric == "win_rate":
            return self.say("the win rate of {side}", side=side)
        return self.say.label(Wording(self.metric).subject(side))

    def level(self, value: float | None) -> str:
        return Wording(self.metric).level(value)

    def change(self, value: float | None) -> str:
        return Wording(self.metric).change(value)

    def amount(self, value: float) -> str:
        return self.say("{size} {unit}", size=self.change(abs(value)).lstrip("+"), unit=self.unit)

    def levels(self, ends: Ends) -> str:
        return "-" if None in ends else self._span(*map(self.level, ends))

    def changes(self, ends: Ends) -> str:
        return "-" if None in ends else self._span(*map(self.change, ends))

    def stated(self, value: float | None) -> str:
        """A level with its unit."""
        level = self.level(value)
        return level if self.is_rate else self.say("{size} {unit}", size=level, unit=self.unit)

    def estimate(self, value: float | None, ends: Ends) -> str:
        """A level, with its interval if there were games enough for one."""
        if value is None or None in ends:
            return self.stated(value)
        return self.say("{value} ({ends})", value=self.stated(value), ends=self.levels(ends))

    def gap(self, value: float, ends: Ends) -> str:
        """A distance between two levels, which has no sign, with its interval."""
        span = self.changes(ends).replace("+", "")
        return self.say("{value} ({ends})", value=self.amount(value), ends=span)

    def _span(self, low: str, high: str) -> str:
        return self.say("{low} to {high}", low=low, high=high)


@dataclass(frozen=True)
class Story:
    answer: Answer
    say: Language

    @property
    def summary(self) -> dict[str, Any]:
        return self.answer.summary

    @property
    def command(self) -> str:
        return self.answer.manifest.command

    @property
    def enemy(self) -> str | None:
        """The enemy's name. A duel has none."""
        enemy = self.answer.manifest.spec.get("enemy")
        return enemy["name"] if enemy else None

    @property
    def decks(self) -> list[str]:
        return [deck["name"] for deck in self.answer.manifest.spec["decks"]]

    @property
    def settings(self) -> list[str]:
        """Each `KNOB=VALUE` that the command set for all of its games."""
        words = shlex.split(self.answer.command_line or "")
        return [value for flag, value in pairwise(words) if flag == "--set"]

    @property
    def modelled(self) -> dict[str, float]:
        """The share of each side's cards that is fully modelled."""
        played = self.summary.get("matches", self.summary)
        sides = {side["name"]: side["modelled"] for side in played.get("sides", [])}
        return sides or self.summary["modelled"]

    @property
    def measure(self) -> Measure:
        return Measure(self.summary.get("metric", "win_rate"), self.say)

    @property
    def rate(self) -> Measure:
        return Measure("win_rate", self.say)

    @property
    def first_side(self) -> str:
        """The side whose win rate is looked at."""
        return self.named(self.summary.get("side") or self.summary["sides"][0]["name"])

    @property
    def subject(self) -> str:
        """What the study looks at: "the win rate of red"."""
        return self.measure.subject(self.first_side)

    @property
    def seatings(self) -> dict[str, tuple[str, str]]:
        """The title of each table that splits the games by who played, and of its first column."""
        say = self.say
        return {
            "opponents": (say("{deck} against each opponent", deck=self.decks[0]), say("Opponent")),
            "teams": (say("Each team"), say("Team")),
        }

    @property
    def statistics(self) -> dict[str, str]:
        labels = self.answer.manifest.statistics
        return {name: capital(self.say.label(label)) for name, label in labels.items()}

    def of_game_1(self, title: str) -> str:
        """The title of a run's usual table or plot, which in a run of matches is of game 1."""
        is_partial = self.command == "run" and "matches" in self.summary
        return self.say("{title} (game 1)", title=title) if is_partial else title

    def side(self, name: str) -> str:
        """A deck keeps its name. The word for a team or a field is translated."""
        return name if name in (*self.decks, self.enemy) else self.say.label(name)

    def named(self, name: str, opens: bool = False) -> str:
        """A side within a sentence, or at its opening: "red", but "the city"."""
        if name.partition("#")[0] in (*self.decks, self.enemy) or name in self.decks:
            return name
        side = self.say("the {side}", side=self.side(name))
        return capital(side) if opens else side

    def candidate(self, name: str) -> str:
        """A swap's name is a phrase. Any other is the user's own."""
        swap = re.fullmatch(r"(\d+) (.+) for (.+)", name)
        return (
            self.say("{count} {new} for {old}", count=swap[1], new=swap[2], old=swap[3])
            if swap
            else name
        )

    def table(self, name: str, **wanted: object) -> list[Row]:
        rows = self.answer.tables.get(name, [])
        return [row for row in rows if all(row[key] == value for key, value in wanted.items())]


def often_reached(rows: Sequence[Row]) -> list[Row]:
    """Of a table by turns, the rows that are more than a few long games."""
    most = max((row["games"] for row in rows), default=0)
    return [row for row in rows if row["games"] >= RARELY_REACHED * most]


def ends(row: Row, name: str = "ci") -> tuple[float | None, float | None]:
    """An interval, whether the row is a summary's or a table's."""
    return (row["ci"][0], row["ci"][1]) if name == "ci" and name in row else span(row, name)


def spelled(settings: Row) -> str:
    return " ".join(f"{knob}={setting(value)}" for knob, value in settings.items())


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def copies_label(row: Row) -> str:
    return f"{card_label(row)} ×{row['copies']}"


def card_label(row: Row) -> str:
    return str(row["name"] if row["name"] == row["card"] else f"{row['card']} {row['name']}")
