"""This module picks the side-deck plan that a deck follows against an opponent, and applies it."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from sim.engine.errors import InputError, did_you_mean
from sim.formats.decklist import Entry
from sim.formats.names import fold, spellings
from sim.formats.sideplans import Plan, read_plans
from sim.formats.text import located, place, quoted, read_text, refuse
from sim.messages import Message, _, all_of, joined, listed
from sim.runner.matches import BEST_OF
from sim.runner.spec import Spec
from sim.runner.spec.builder import SpecBuilder
from sim.runner.store.answer import Row


def wants_matches(best_of: int | None, plan_files: Sequence[str]) -> bool:
    if best_of is not None and (isinstance(best_of, bool) or best_of not in (1, BEST_OF)):
        raise InputError(
            _("--best-of is 1 or {most}, not {given}.", most=BEST_OF, given=repr(best_of))
        )
    if best_of == 1 and plan_files:
        raise InputError(
            _("--side-plan is for games 2 and 3. Give --best-of {most}.", most=BEST_OF)
        )
    return best_of == BEST_OF or bool(plan_files)


class Siding:
    def __init__(self, builder: SpecBuilder, files: Sequence[str], first_deck: str | None) -> None:
        """A plan that names no deck is for `first_deck`. With None, each must name its own."""
        if builder.game.enemy:
            raise InputError(
                _(
                    "--best-of and --side-plan are for duels, and {game} is none. Leave them out.",
                    game=builder.game.name,
                )
            )
        self._builder = builder
        self._plans: dict[tuple[str, str], Plan] = {}
        self._used: set[tuple[str, str]] = set()
        self._names: set[str] = set()
        self.applied: list[Row] = []
        """A row for each card that has moved so far, by deck and opponent."""
        for path in (Path(file).expanduser() for file in files):
            for plan in read_plans(read_text(path), str(path), builder.catalog.is_card):
                self._add(plan, first_deck)

    def question(self) -> dict[str, Any]:
        """Returns what must be the same for stored matches to be resumed."""
        plans = [
            [*key, *(sorted([e.name, e.count] for e in way) for way in (plan.leaving, plan.coming))]
            for key, plan in sorted(self._plans.items())
        ]
        return {"best_of": BEST_OF, "side_plan": plans}

    def after_siding(self, spec: Spec, names: Sequence[str]) -> list[Spec]:
        """Returns the duel of games 2 and 3 for each table of `spec`, whose decks have `names`."""
        self._names.update(names)
        duels = []
        for seating in spec.seatings():
            duel = replace(
                spec,
                decks=tuple(replace(spec.decks[i], name=names[i]) for i in seating.decks),
                agents=tuple(spec.agents[i] for i in seating.decks),
                shares=(),
            )
            for seat in (0, 1):
                if plan := self._choose(duel.decks[seat].name, duel.decks[1 - seat].name):
                    duel = self._apply(plan, duel, seat)
            duels.append(duel)
        return duels

    def tell_of_unused(self) -> None:
        """Reports unused plans.

        A file may cover absent decks, but a misspelt name must not pass.
        """
        files_in_use = {self._plans[key].source for key in self._used}
        known = {fold(name) for name in self._names}
        for key, plan in self._plans.items():
            absent = [n for n in (plan.deck, plan.opponent) if n and fold(n) not in known]
            near = did_you_mean(absent[0], self._names) if absent else ""
            if plan.source not in files_in_use:
                raise InputError(
                    _(
                        "{place}: no plan in this file is for decks that meet here.{near} "
                        "The decks are {decks}; NAME=DECK renames one.",
                        place=plan.place,
                        near=near,
                        decks=listed(sorted(self._names)),
                    )
                )
            if absent and key not in self._used:
                self._builder.notices.add(
                    _(
                        "{place}: this plan is not used, since no deck is called {name}.{near}",
                        place=plan.place,
                        name=quoted(absent[0]),
                        near=near,
                    )
                )

    def _add(self, plan: Plan, first_deck: str | None) -> None:
        deck = plan.deck or first_deck
        if deck is None:
            raise InputError(
                _(
                    "{place}: with several decks, a plan must say whose it is. "
                    "Head it [DECK] or [DECK vs OPPONENT].",
                    place=plan.place,
                )
            )
        other = self._plans.setdefault((fold(deck), fold(plan.opponent or "")), plan)
        if other is not plan:
            raise InputError(
                _(
                    "{place}: {deck} already has a plan against {opponent}, in {other}. "
                    "Keep one of them.",
                    place=plan.place,
                    deck=deck,
                    opponent=plan.opponent or _("every opponent"),
                    other=other.place,
                )
            )

    def _choose(self, deck: str, opponent: str) -> Plan | None:
        for other in (opponent, _unnumbered(opponent), ""):
            for own in (deck, _unnumbered(deck)):
                key = fold(own), fold(other)
                plan = self._plans.get(key)
                # A plan for "the first deck" is not for the second copy of it.
                if plan and (plan.deck or own == deck):
                    self._used.add(key)
                    return plan
        return None

    def _apply(self, plan: Plan, duel: Spec, seat: int) -> Spec:
        deck, problems = duel.decks[seat], list[Message]()
        main, side = Counter(deck.cards), Counter(deck.side)
        leaving, coming = Counter[str](), Counter[str]()
        for entries, pile, taken, words in (
            (plan.leaving, main, leaving, _("the main deck of {deck}", deck=deck.name)),
            (plan.coming, side, coming, _("the side deck of {deck}", deck=deck.name)),
        ):
            for entry in entries:
                try:
                    self._take(entry, pile, taken, words, duel)
                except InputError as error:
                    problems.append(located(place(plan.source, entry.line), error))
        refuse(problems)
        changed = replace(
            deck,
            cards=tuple((main - leaving + coming).elements()),
            side=tuple((side - coming + leaving).elements()),
        )
        sided = self._builder.with_deck(duel, seat, changed, check=False)
        if not self._builder.allow_illegal and (faults := self._builder.problems(sided, seat)):
            raise InputError(
                _(
                    "{place}: with {out} out and {in_} in, {deck} is not a legal deck: {faults}. "
                    "Mend the plan, or give --allow-illegal.",
                    place=plan.place,
                    out=leaving.total(),
                    in_=coming.total(),
                    deck=deck.name,
                    faults=joined(faults, _("; ")),
                )
            )
        pair = {"deck": deck.name, "opponent": duel.decks[1 - seat].name}
        for sign, cards in ((-1, leaving), (1, coming)):
            for card, count in cards.items():
                row = pair | {"card": card, "name": duel.cards[card].name, "change": sign * count}
                if row not in self.applied:
                    self.applied.append(row)
        try:
            return self._builder.check(sided)
        except InputError as error:
            raise InputError(
                _("{place}: after siding, {error}", place=plan.place, error=error)
            ) from None

    def _take(
        self, entry: Entry, pile: Counter[str], taken: Counter[str], words: str, duel: Spec
    ) -> None:
        # A name means the printing that the pile holds, whichever the catalog would choose.
        wanted = fold(entry.name)
        held = [card for card in pile if fold(card) == wanted] or [
            card for card in pile if wanted in map(fold, spellings(duel.cards[card]))
        ]
        if len(held) > 1:
            raise InputError(
                _(
                    "in {pile}, {name} is {cards}. Give the id.",
                    pile=words,
                    name=entry.name,
                    cards=all_of(held),
                )
            )
        card = held[0] if held else self._builder.catalog.find_card(entry.name).id
        if entry.count < 1:
            raise InputError(_("a count is 1 or more. Raise it, or delete the line."))
        taken[card] += entry.count
        if not pile:
            raise InputError(
                _("{pile} is empty. List its cards under a `Sideboard` heading.", pile=words)
            )
        if not pile[card]:
            cards = listed(f"{count} {card}" for card, count in pile.items())
            raise InputError(
                _(
                    "{pile} holds no {name}. It holds {cards}.",
                    pile=words,
                    name=entry.name,
                    cards=cards,
                )
            )
        if taken[card] > pile[card]:
            raise InputError(
                _(
                    "{pile} holds {held} of {name}, and the plan moves {moved}. Lower the count.",
                    pile=words,
                    held=pile[card],
                    name=entry.name,
                    moved=taken[card],
                )
            )


def _unnumbered(name: str) -> str:
    """Returns a deck's name without its number: `red` for `red#2`."""
    stem, mark, number = name.rpartition("#")
    return stem if mark and number.isdigit() else name
