"""Every study begins and ends with these steps."""

import os
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Any

import oslex
from msgspec import Struct

from sim.agents import PRACTISED
from sim.catalog import Catalog
from sim.engine.errors import InputError
from sim.messages import Message, _
from sim.registry import load_game
from sim.render.language import choose_language, translated
from sim.runner.figures.encoding import encode
from sim.runner.game_runner import GameRunner, open_runner
from sim.runner.limits import MAX_PRACTICE, whole_number
from sim.runner.notices import Notices
from sim.runner.spec import Spec
from sim.runner.spec.builder import SpecBuilder
from sim.runner.spec.given import with_given
from sim.runner.spec.patches import read_patch
from sim.runner.spec.siding import wants_matches
from sim.runner.store.answer import Answer
from sim.runner.store.folder import Folder
from sim.runner.workers.jobs import simulation_of
from sim.studies.shared import cautions
from sim.studies.shared.kinds import spell_setting
from sim.studies.shared.options import MatchOptions, SearchOptions, StudyOptions
from sim.studies.shared.search.allowance import check_limits
from sim.studies.shared.values import point_name


class Session(ExitStack):
    """A session is one asking of a study. Leaving it lets go of the workers and the folder."""

    runner: GameRunner

    def __init__(
        self, study: str, options: StudyOptions, warn: Callable[[Message], None] | None = None
    ) -> None:
        super().__init__()
        self.started = time.monotonic()
        patched = [setting for patch in options.patch for setting in read_patch(patch)]
        self._study, self._asked = study, options
        merged: dict[str, Any] = {"set": [*options.set, *patched], "patch": ()}
        self.options = replace(options, **merged)
        """These are the options to play by. Each patch's knobs follow those of `--set`."""
        self._settled: dict[str, Any] = {}
        if isinstance(options, SearchOptions):
            check_limits(options)
        self.builder = SpecBuilder(
            Catalog(load_game(options.game), options.cards),
            Notices(None if options.quiet else warn, self._translated),
            allow_illegal=options.allow_illegal,
            strict=options.strict,
            plays_side_decks=isinstance(options, MatchOptions) and bool(options.side_plan),
            stand_ins=not options.no_stand_ins,
        )

    def specify(self, check: bool = True) -> Spec:
        """The specification that the options describe."""
        lineup = self.line_up(self.options.decks, self.options.enemy)
        return self.builder.change(lineup, self.options.set, check=check, warn_same=True)

    def line_up(self, decks: Sequence[str], enemy: Sequence[str]) -> Spec:
        """These decks under the standard rules, not yet checked."""
        if len(enemy) > 1:
            raise InputError(_("This study takes one --enemy. `matchups` takes several."))
        options, foe = self.options, next(iter(enemy), None)
        agents = options.agent or [PRACTISED]
        spec = self.builder.specify(decks, agents, foe, options.field, options.mayor)
        if options.given is None:
            return spec
        if isinstance(options, MatchOptions) and wants_matches(options.best_of, options.side_plan):
            raise InputError(_("--given is for single games. Ask it without the matches."))
        return with_given(spec, options.given, self.builder, options.set)

    def at(self, spec: Spec, settings: Mapping[str, object]) -> Spec:
        """A point's specification, which is refused here if it cannot be played."""
        try:
            changed = self.builder.change(spec, settings.items())
            simulation_of(changed.encode())
        except InputError as error:
            point = point_name(settings)
            raise InputError(_("At {point}: {cause}", point=point, cause=error)) from None
        return changed

    def open(
        self, spec: Spec, question: Mapping[str, Any] | None = None, more_agents: Sequence[str] = ()
    ) -> GameRunner:
        """Begin to play. A stored study is resumed only if `spec` and `question` are the same.

        `more_agents` play at some point though `spec` lacks them, and must not have been edited.
        """
        options = self.options
        if options.practice is not None:
            question = {**(question or {}), "practice": options.practice}
        opening = open_runner(
            self._study,
            spec,
            question,
            notices=self.builder.notices,
            folder=self._folder(),
            seed=options.seed,
            jobs=options.jobs,
            cluster=options.cluster,
            events=options.events,
            practice=self._practice(),
            more_agents=more_agents,
        )
        self.runner = self.enter_context(opening)
        return self.runner

    def repeat_with(self, **options: Any) -> None:
        """Say which options the printed command needs, to give this answer on any machine."""
        self._settled = options

    def finish(self, result: Struct, command: Sequence[str] = ()) -> Answer:
        """Store the result. `command` asks it again, if that is not the study's own command."""
        runner = self.runner
        options = replace(self._asked, seed=runner.seed, **self._settled)
        words = [self._study, *options.words()]
        if command and not self._settled:
            words = [*command, "--seed", str(runner.seed)]
        return runner.finish(
            *encode(result),
            settings=[spell_setting(setting) for setting in self.options.set],
            cautions=list(cautions.about_cards(runner, self.builder)),
            command_line=oslex.join(["tenbin", *words]),
        )

    def _translated(self, text: Message) -> str:
        return translated(text, choose_language(self.options.lang))

    def _practice(self) -> int | None:
        """The games that each deck practises, or None for the game's own number."""
        usual = os.environ.get("TENBIN_PRACTICE", "").strip()
        if self.options.practice is not None or not usual:
            return self.options.practice
        games = int(usual) if usual.isdecimal() and len(usual) < 10 else usual
        return whole_number("TENBIN_PRACTICE", games, 0, MAX_PRACTICE)

    def _folder(self) -> Folder | None:
        if self.options.out is not None:
            return Folder(Path(self.options.out).expanduser())
        if self.options.keep_rows:
            return Folder.scratch()
        if self.options.events:
            raise InputError(_("--events needs somewhere to keep them. Add --out DIR."))
        return None
