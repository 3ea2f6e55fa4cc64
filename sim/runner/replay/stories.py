"""This module tells stored games: one by its number or its kind, a match, or a report's three."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING

from sim.agents import is_built_in
from sim.engine.errors import InputError, did_you_mean
from sim.engine.replay.chronicler import Chronicler
from sim.engine.replay.story import Replay, Story
from sim.engine.terms import ERROR, NOBODY, TIMEOUT
from sim.messages import _, label, one_of
from sim.registry import load_game
from sim.runner.limits import MAX_GAMES, whole_number
from sim.runner.replay import match_records, replays
from sim.runner.replay.picking import PICKS, Candidates
from sim.runner.spec.coverage import unmarked_stand_ins
from sim.runner.store.folder import Folder
from sim.runner.store.rows import Rows
from sim.runner.store.stored_chances import stored_chances
from sim.runner.workers.jobs import Simulation

if TYPE_CHECKING:
    from sim.runner.store.chances import Chances

HIGHLIGHTS = ("typical-win", "typical-loss", "closest")
FIRST_GAMES = 10_000
"""A report picks among so many games at most, so that a large result's is as quick to write."""

_ENOUGH_FOR_CHANCES = 200
_TURNING_POINTS = 3
_LEAST_SWING = 0.15


def tell(simulation: Simulation, seed: int, index: int, status: int, with_scenes: bool) -> Story:
    """Plays a game before a chronicler. `status` is how it ended with nobody listening."""
    table = simulation.table_of(index)
    if status != TIMEOUT:
        table.state.work.limit *= 2  # telling a game is work too, and must not cut it short
    chronicler = Chronicler(simulation.game, table.state, with_scenes)
    table.listen(chronicler, observed=True, narrating=True)
    try:
        table.play(seed, index)
    except Exception as error:
        if status != ERROR:
            raise
        story = chronicler.story(error)
    else:
        story = chronicler.story()
    return story._replace(notes=tuple(unmarked_stand_ins(simulation.spec)))


class StoredGames:
    """These are the games of one point. One is told only if it still comes out as it was stored."""

    def __init__(self, folder: Folder, point: str | int | None) -> None:
        self._folder, self._manifest = folder, folder.manifest()
        self._points = folder.points()
        wanted = replays.usual_point(folder) if point is None else point
        self.point = replays.choose_point(self._points, wanted)
        self._game = load_game(self._manifest.game)

    def index_of(self, game: int | str) -> int:
        """Returns the number of a game that is given by its number or its kind."""
        if isinstance(game, str) and re.fullmatch(r"\s*-?\d{1,20}\s*", game):
            game = int(game)
        if not isinstance(game, str):
            return whole_number(_("A game's index"), game, 0, MAX_GAMES)
        if game not in PICKS:
            values = {"game": game, "near": did_you_mean(game, PICKS), "kinds": one_of([*PICKS])}
            raise InputError(
                _("There is no game {game!r}.{near} Give a number from 0, or {kinds}.", **values)
            )
        index = PICKS[game].find(self._candidates)
        if index is None:
            raise InputError(
                _(
                    "No game in {path} is `{game}`: {side} won {wins:,} and lost {losses:,} of "
                    "{games:,}. Try `longest`, or a number.",
                    path=self._folder.path,
                    game=game,
                    side=self._first_side,
                    wins=int(self._candidates.won_by(0).sum()),
                    losses=int(self._candidates.won_by(1).sum()),
                    games=len(self._candidates.games),
                )
            )
        return index

    def replay(self, game: int | str, with_scenes: bool) -> Replay:
        """Returns a game, or the whole match if a number is given of a point that opens matches."""
        index = self.index_of(game)
        if isinstance(game, str) and game in PICKS:
            story = self._picked(game, index, self._candidates, with_scenes)
            return Replay(self._title(_("Game {index}", index=index)), (story,))
        first = self._story(index, with_scenes)
        if not match_records.opens_matches(self._points, self.point.name):
            return Replay(self._title(_("Game {index}", index=index)), (first,))
        games, verdict = match_records.games_of(self._folder, self.point, index)
        stories = [first._replace(title=_("Game {number}", number=1))]
        for number, (name, later) in enumerate(games[1:], 2):
            values = {"number": number, "index": later, "point": name}
            story = StoredGames(self._folder, name)._story(later, with_scenes)
            stories.append(
                story._replace(title=_("Game {number}: game {index} of {point!r}", **values))
            )
        return Replay(self._title(_("Match {index}", index=index)), tuple(stories), verdict)

    def highlights(self, kinds: Sequence[str] = HIGHLIGHTS) -> Replay:
        """Returns the games for a report, of which a one-sided result has fewer than three."""
        for agent in self.point.outline().agents:
            module = "" if is_built_in(agent) else agent.rpartition(":")[0]
            if module and module not in sys.modules:
                raise InputError(
                    _(
                        "A report does not load the agent {name}. `tenbin replay` does.",
                        name=agent,
                    )
                )
        among = Candidates.of(self._rows(FIRST_GAMES), self._chance)
        found = {kind: PICKS[kind].find(among) for kind in kinds}
        if set(found.values()) == {None}:  # no game had a winner
            found["longest"] = PICKS["longest"].find(among)
        stories = (self._picked(k, n, among, True) for k, n in found.items() if n is not None)
        return Replay(self._title(_("Games to watch")), tuple(stories))

    def _title(self, title: str) -> str:
        if len(self._points) == 1:
            return title
        return _("{title} ({point})", title=title, point=self.point.name)

    @property
    def _first_side(self) -> str:
        name = self.point.outline().sides()[0]
        return _("the {side}", side=label(name)) if self._game.enemy else name

    def _picked(self, kind: str, index: int, among: Candidates, with_scenes: bool) -> Story:
        story, title = self._story(index, with_scenes), PICKS[kind].title(self._first_side)
        stored = sum(map(len, self._parts))
        values = {"title": title, "index": index, "count": len(among.games)}
        if len(among.games) < stored:
            why = _("{title}: game {index}, picked from the first {count:,}.", **values)
        else:
            why = _("{title}: game {index}, picked from all {count:,}.", **values)
        return story._replace(title=title, notes=(why, *story.notes))

    def _story(self, index: int, with_scenes: bool) -> Story:
        folder, point = self._folder, self.point
        part = replays.part_holding(folder, point, index)
        rows = replays.check_unchanged(folder, point, part, range(index, index + 1))
        simulation = replays.stored_simulation(folder, point)
        status = int(rows.games["status"][index - part.start])
        story = tell(simulation, point.seed, index, status, with_scenes)
        decided = sum(map(sum, self._chance.wins.values()))
        if 0 < decided < _ENOUGH_FOR_CHANCES:
            rough = _(
                "The chances of winning are rough: they rest on {count} of these games.",
                count=decided,
            )
            story = story._replace(notes=(*story.notes, rough))
        return _with_chances(story, self._chance.curve(rows, index)) if decided else story

    @cached_property
    def _parts(self) -> list[range]:
        if stored := self._folder.parts().get(self.point.number):
            return stored
        raise InputError(replays.no_games_yet(self._folder, self.point))

    @cached_property
    def _chance(self) -> Chances:
        return stored_chances(self._folder, self.point, self.point.outline())

    @cached_property
    def _candidates(self) -> Candidates:
        return Candidates.of(self._rows(MAX_GAMES), self._chance)

    def _rows(self, most: int) -> Iterator[Rows]:
        """Reads the first games, a part at a time."""
        for part in self._parts:
            if most > 0:
                rows = replays.read_part(
                    self._folder, self.point.number, self.point.outline(), part
                )[0]
                turns = rows.turns[rows.turns["game"] < part.start + most]
                ends = None if rows.ends is None else rows.ends[:most]
                yield replace(rows, games=rows.games[:most], turns=turns, ends=ends)
            most -= len(part)


def _with_chances(story: Story, curve: list[tuple[int, float]]) -> Story:
    """Gives each turn its chance, and marks the few in which that moved the most."""
    result = None if story.winner == NOBODY else float(story.winner == 0)
    by_number = dict(curve if result is None else curve[:-1])
    opening = by_number.pop(0)
    chances = [*(by_number.get(turn.number) for turn in story.turns[:-1]), result]
    known = [(-1, opening), *((n, c) for n, c in enumerate(chances) if c is not None)]
    swings = {
        number: after - before
        for (_number, before), (number, after) in pairwise(known)
        # That the side which was ahead goes on to win is no turn of events.
        if abs(after - before) >= (0.5 if number == len(chances) - 1 else _LEAST_SWING)
    }
    largest = sorted(swings, key=lambda number: -abs(swings[number]))[:_TURNING_POINTS]
    turns = (
        turn._replace(chance=chance, swing=swings[number] if number in largest else 0.0)
        for number, (turn, chance) in enumerate(zip(story.turns, chances, strict=True))
    )
    return story._replace(turns=tuple(turns), opening_chance=opening)
