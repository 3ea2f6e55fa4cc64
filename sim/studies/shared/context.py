"""A context gives a view what it may know beside its own result, and frames the view."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from msgspec import Struct

from sim.engine.game import Game
from sim.messages import Message, _, all_of, capitalised, label, listed, plural, sentences
from sim.registry import load_game
from sim.render.view import Caution, View, percent
from sim.runner.figures.encoding import Decoder, Inline
from sim.runner.figures.records import Side, Totals
from sim.runner.practice.records import Practice
from sim.runner.spec import FIELD
from sim.runner.store.answer import Answer
from sim.studies import study_module
from sim.studies.shared.matches.result import Matches
from sim.studies.shared.metrics import Metric, metric_of
from sim.studies.shared.practice import what_was_gained
from sim.studies.shared.skill.result import SkillCheck


class Header(Struct):
    """This part of a summary means the same in every study."""

    seed: int
    seconds: float
    totals: Inline[Totals]
    warnings: Sequence[Message]
    modelled: dict[str, float]
    sides: Sequence[Side]
    matches: Matches | None
    skill_check: SkillCheck | None
    practice: Practice | None

    @property
    def has_errors(self) -> bool:
        skill = self.skill_check and self.skill_check.totals
        return any(counts and counts.errors for counts in (self.totals, self.matches, skill))


@dataclass(frozen=True)
class Context:
    answer: Answer

    def view(self) -> View:
        study = self.answer.manifest.command
        result = self._decoder.decode(study_module(study, "result").Result, self.answer.summary)
        blocks = study_module(study, "view").view(result, self)
        practice = [what_was_gained(self.header.practice)] if self.header.practice else []
        return View(
            title=study_module(study, "options").Options.purpose,
            blocks=[*map(Caution, self.cautions()), *blocks, *practice],
            provenance=self._provenance(),
            lineup=self._lineup(),
            warnings=self.header.warnings,
            command=self.answer.command_line,
        )

    @cached_property
    def header(self) -> Header:
        header: Header = self._decoder.decode(Header, self.answer.summary)
        return header

    @property
    def game(self) -> Game:
        return load_game(self.answer.manifest.game)

    def metric(self, name: str) -> Metric:
        return metric_of(self.game, name)

    @property
    def enemy(self) -> str | None:
        """The enemy's name. A duel has none."""
        enemy = self.answer.manifest.spec.get("enemy")
        return enemy["name"] if enemy else None

    @property
    def decks(self) -> list[str]:
        return [deck["name"] for deck in self.answer.manifest.spec["decks"]]

    @property
    def given(self) -> dict[str, Any]:
        """What `--given` fixes, as the specification stores it. Without the option it is empty."""
        return dict(self.answer.manifest.spec.get("given", {}))

    @property
    def players(self) -> int:
        return self.answer.manifest.spec.get("players") or len(self.decks)

    @property
    def statistics(self) -> dict[str, str]:
        labels = self.answer.manifest.statistics
        return {name: capitalised(label(text)) for name, text in labels.items()}

    @property
    def modelled(self) -> dict[str, float]:
        """The share of each side's cards that is fully modelled."""
        header = self.header
        sides = header.matches.sides if header.matches else header.sides
        return {side.name: side.modelled for side in sides} or header.modelled

    @property
    def seating(self) -> tuple[str, Message, Message]:
        """The name, title and first column of a table that splits the games by who played."""
        if self.enemy:
            return "teams", _("Each team"), _("Team")
        return "opponents", _("{deck} against each opponent", deck=self.decks[0]), _("Opponent")

    def side(self, name: str) -> str:
        """A deck keeps its name. The word for a team or a field is a message."""
        if self.game.enemy:
            return label(name) if name == self.game.enemy.team_name else name
        return _("field") if name == FIELD and name not in self.decks else name

    def named(self, name: str) -> str:
        """A side within a sentence: "red", but "the city"."""
        side = self.side(name)
        return _("the {side}", side=side) if isinstance(side, Message) else side

    def opening(self, name: str) -> str:
        """A side that opens a sentence."""
        return capitalised(self.named(name))

    def cautions(self) -> Iterator[Message]:
        """Whatever weakens the findings of any study."""
        if turn := self.given.get("turn"):
            yield _("Every game starts from the given position, in turn {turn}.", turn=turn)
        elif self.given:
            yield _("Every game is dealt around what --given fixes.")
        for name, share in self.modelled.items():
            if share < 1:
                yield _(
                    "Only {share} of the cards of {side} are fully modelled, so the real game may "
                    "differ.",
                    share=percent(share),
                    side=self.named(name),
                )
        yield from map(self.answer.notes.message, self.answer.notes.cautions)
        counts = self.header.matches or self.header.totals
        games = counts.games
        if count := counts.timeouts:
            yield _("{count:,} of {games:,} games were cut off.", count=count, games=games)
        if count := counts.errors:
            yield _("{count:,} of {games:,} games raised an error.", count=count, games=games)

    @property
    def _decoder(self) -> Decoder:
        return Decoder(self.answer.tables, self.answer.notes.message)

    def _provenance(self) -> Message:
        header, manifest = self.header, self.answer.manifest
        played = plural("{count:,} game", "{count:,} games", header.totals.games)
        if matches := header.matches:
            count, games = matches.count, matches.games
            played = _("{count:,} matches from {games:,} games", count=count, games=games)
        return _(
            "{game}: {played}, {agents} play, seed {seed}, {seconds:.1f} s. "
            "Brackets hold 95% intervals.",
            game=label(manifest.title),
            played=played,
            agents=all_of(list(dict.fromkeys(manifest.spec["agents"]))),
            seed=header.seed,
            seconds=header.seconds,
        )

    def _lineup(self) -> Message:
        question, settings = self.answer.manifest.question, self.answer.notes.settings
        enemies = question.get("enemies", [self.enemy])
        return sentences(
            _("Decks: {names}.", names=listed(question.get("decks", self.decks))),
            _("Against: {names}.", names=listed(enemies)) if self.enemy else "",
            _("Changed: {names}.", names=listed(settings)) if settings else "",
        )
