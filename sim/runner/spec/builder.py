"""This module makes, changes and checks specifications."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from math import comb
from pathlib import Path

from msgspec.structs import replace

from sim import notation
from sim.catalog import Catalog
from sim.engine.errors import InputError, did_you_mean
from sim.engine.game import Caution
from sim.engine.spec import CardSpec, Deck
from sim.formats.text import located, place
from sim.messages import Message, _, joined, listed, plural, sentences
from sim.runner.agents import own_agents
from sim.runner.limits import MAX_DECK_SIZE, MAX_SEATINGS
from sim.runner.notices import Notices
from sim.runner.spec import ENEMY, Spec, card_ids, coverage
from sim.runner.spec.addresses import spell, split_setting
from sim.runner.spec.knobs import Knob, find_knob
from sim.runner.spec.patches import PatchSetting, absent_deck
from sim.runner.spec.seating import read_field
from sim.runner.spec.slots import align
from sim.runner.spec.stand_ins import StandInChooser, follow

Setting = str | tuple[str, object]
"""A setting is `KNOB=VALUE`, or an address and a value."""


class SpecBuilder:
    def __init__(
        self,
        catalog: Catalog,
        notices: Notices | None = None,
        allow_illegal: bool = False,
        strict: bool = False,
        plays_side_decks: bool = False,
        stand_ins: bool = True,
    ) -> None:
        """Without `stand_ins`, a card that is not modelled plays only what was read of it."""
        self.catalog = catalog
        self.game = catalog.game
        self.notices = notices or Notices()
        self.allow_illegal = allow_illegal
        self.strict = strict
        self.plays_side_decks = plays_side_decks
        self.illegal_decks: list[str] = []
        """The names of the illegal decks that were let through."""
        self._stand_in_chooser = StandInChooser(catalog) if stand_ins else None

    def silent(self) -> "SpecBuilder":
        """Returns a twin whose warnings nobody hears."""
        twin = copy(self)
        twin.notices, twin.illegal_decks = Notices(), []
        return twin

    def specify(
        self,
        decks: Sequence[str | Path],
        agents: Sequence[str] = ("heuristic",),
        enemy: str | Path | None = None,
        field: str | Path | None = None,
        leaders: Sequence[str] = (),
    ) -> Spec:
        """Returns the specification of these decks under the standard rules, as yet unchecked."""
        rules = self.game.enemy
        if field is not None and rules:
            raise InputError(
                _("--field is for duels. In {game}, give an --enemy.", game=self.game.name)
            )
        if field is not None and len(decks) != 1:
            raise InputError(
                _("--field takes the second deck's place: give 1, not {count}.", count=len(decks))
            )
        places = len(decks) + (field is not None)
        if len(agents) not in (1, places):
            raise InputError(
                _(
                    "Give --agent once for all, or once for each of the {decks} decks, "
                    "not {count} times.",
                    decks=places,
                    count=len(agents),
                )
            )
        opponents = [] if field is None else self._opponents(Path(field).expanduser())
        players = [*self.catalog.load_decks(decks, leaders), *(deck for _share, deck in opponents)]
        if enemy is None and rules:
            enemy = rules.default
        spec = Spec(
            game=self.game.name,
            options=self.game.options(),
            decks=tuple(players),
            agents=tuple(agents[min(i, len(agents) - 1)] for i in range(len(players))),
            cards={},
            enemy=None if enemy is None else self.catalog.load_enemy(enemy),
            shares=tuple(share for share, _deck in opponents),
        )
        return self.complete(spec)

    def knob(self, spec: Spec, address: str) -> Knob:
        return find_knob(spec, address, self.catalog)

    def change(
        self, spec: Spec, settings: Iterable[Setting], check: bool = True, warn_same: bool = False
    ) -> Spec:
        """Returns `spec` with these knobs set. New cards take the slots of the cards that leave."""
        changed, knobs = spec, list[Knob]()
        for setting in settings:
            address, value = split_setting(setting) if isinstance(setting, str) else setting
            with _naming_its_patch(setting):
                if absent := absent_deck(setting, spec):
                    left_out = _(
                        "No deck here is called {deck}, so the patch's change to it is left out.",
                        deck=absent,
                    )
                    near = did_you_mean(absent, (deck.name for deck in spec.all_decks()))
                    self.notices.add(joined([left_out, near]))
                    continue
                knob = self.knob(changed, address)
                if warn_same and knob.read(value) == knob.value:
                    same = {"knob": knob.address, "value": spell(knob.value)}
                    self.notices.add(_("{knob} is already {value}: no game changes.", **same))
                if isinstance(setting, PatchSetting) and knob.address in (k.address for k in knobs):
                    old = {"knob": knob.address, "value": spell(knob.value), "path": setting.source}
                    self.notices.add(_("{path} sets {knob} again, in place of {value}.", **old))
                changed = knob.set(changed, value)
            knobs.append(knob)
        for position in spec.positions():
            deck = changed.deck(position)
            cards = align(spec.deck(position).cards, deck.cards)
            changed = changed.with_deck(position, replace(deck, cards=cards))
        self._check_cards(changed, knobs)
        changed = self.complete(_with_stand_ins_changed(spec, changed, knobs), spec)
        self._warn_of_moved_stand_ins(spec, changed)
        self._warn_of_idle_cards(changed, knobs)
        return self.check(changed) if check else changed

    def with_deck(
        self,
        spec: Spec,
        position: int,
        deck: Deck,
        check: bool = True,
        extra_cards: Iterable[CardSpec] = (),
    ) -> Spec:
        """Returns `spec` with another version of one deck, whose cards keep their slots."""
        aligned = replace(deck, cards=align(spec.deck(position).cards, deck.cards))
        cards = {**spec.cards, **{card.id: card for card in extra_cards}}
        changed = self.complete(replace(spec.with_deck(position, aligned), cards=cards), spec)
        if check:
            self._warn_of_moved_stand_ins(spec, changed)
        return self.check(changed) if check else changed

    def swap(self, spec: Spec, position: int, out: str, in_: str, count: int) -> Spec:
        deck = "enemy" if position == ENEMY else position + 1
        leaving, coming = (self.knob(spec, f"decks.{deck}.{spell(card)}") for card in (out, in_))
        if not 1 <= count <= leaving.value:
            raise InputError(
                _(
                    "{deck} holds {held} of {card}, so {count} cannot be swapped out.",
                    deck=spec.deck(position).name,
                    held=leaving.value,
                    card=out,
                    count=count,
                )
            )
        if leaving.address == coming.address:
            return spec
        moves = [(leaving.address, leaving.value - count), (coming.address, coming.value + count)]
        swapped = self.complete(coming.set(leaving.set(spec, moves[0][1]), moves[1][1]), spec)
        for card, model in _moved_stand_ins(spec, swapped):
            raise _not_itself(f"--swap {out} {in_}", card, model)
        return self.change(spec, moves)

    def complete(self, spec: Spec, base: Spec | None = None) -> Spec:
        """Returns `spec` with every card that the decks hold or name. Cards already there stay.

        Versions of one `base` get the same stand-ins for the cards that they share.
        """
        cards = dict(spec.cards)
        wanted = list(dict.fromkeys([*cards, *card_ids(spec.all_decks())]))
        for card in wanted:
            if card not in cards:
                cards[card] = self.catalog.find_card(card)
            wanted += sorted(notation.named_cards(self.game, cards[card]) - set(wanted))
        self.notices.add(*self.catalog.warnings)
        spec = replace(spec, cards=cards)
        return (
            self._stand_in_chooser.with_stand_ins(spec, base or spec)
            if self._stand_in_chooser
            else spec
        )

    def check(self, spec: Spec) -> Spec:
        """Returns `spec`, if it can be played and breaks no rule that the user wants kept."""
        self._check_seats(spec)
        for name in dict.fromkeys(spec.agents):
            own_agents.seat_agent(name, self.game)
        for position in spec.positions():
            self._check_legal(spec, position)
            self._check_modelled(spec, spec.deck(position))
        return spec

    def problems(self, spec: Spec, position: int) -> list[Message]:
        """Returns a sentence for each construction rule that a deck breaks."""
        rules = self.game.enemy if position == ENEMY and self.game.enemy else self.game
        return rules.check_deck(spec.deck(position), spec.cards, spec.options)

    def cautions(self, spec: Spec, position: int) -> list[Caution]:
        """Returns the cards of a deck that do much more, or less, than their owner may think."""
        deck = spec.deck(position)
        held = coverage.reachable(self.game, card_ids([deck]), spec.cards)
        definitions = notation.define_cards(self.game, {card: spec.cards[card] for card in held})
        return self.game.cautions(deck, position == ENEMY, spec.cards, definitions, spec.options)

    def own_cards(self, spec: Spec) -> list[str]:
        """Returns the ids of the cards that the user wrote, or gave other abilities with a knob."""
        known = self.catalog.cards
        return [
            card_id
            for card_id, card in spec.cards.items()
            if self.catalog.is_own(card_id) or card.abilities != known.get(card_id, card).abilities
        ]

    def _opponents(self, field: Path) -> list[tuple[float, Deck]]:
        opponents = []
        for line, share, argument in read_field(field):
            try:
                opponents.append((share, self.catalog.load_deck(beside(field, argument))))
            except InputError as error:
                raise InputError(located(place(str(field), line), error)) from None
        return opponents

    def _check_cards(self, spec: Spec, knobs: Sequence[Knob]) -> None:
        for card in dict.fromkeys(knob.card for knob in knobs if knob.card):
            try:
                known = {**self.catalog.cards, **spec.cards}
                notation.define_card(self.game, spec.cards[card], known)
            except InputError as error:
                addresses = " ".join(knob.address for knob in knobs if knob.card == card)
                raise InputError(located(addresses, error)) from None

    def _warn_of_moved_stand_ins(self, before: Spec, after: Spec) -> None:
        for card, model in _moved_stand_ins(before, after):
            self.notices.add(
                _(
                    "The copies of {card} change, and it borrows text from {model}. "
                    "What that changes is the stand-in's worth, and not that of {card}.",
                    card=card.name,
                    model=model.name,
                )
            )

    def _warn_of_idle_cards(self, spec: Spec, knobs: Sequence[Knob]) -> None:
        decks = [*spec.all_decks(), *map(coverage.as_played, spec.all_decks())]
        held = card_ids(decks if self.plays_side_decks else [replace(d, side=()) for d in decks])
        for knob in knobs:
            if knob.card and knob.card not in coverage.reachable(self.game, held, spec.cards):
                self.notices.add(
                    _(
                        "{knob} changes no game, since no deck plays {card}.",
                        knob=knob.address,
                        card=spec.cards[knob.card].name,
                    )
                )

    def _check_seats(self, spec: Spec) -> None:
        name, count, rules = self.game.name, len(spec.decks), self.game.enemy
        if rules is None:
            if count != 2 and not spec.shares:
                raise InputError(
                    _(
                        "{game} takes two decks, or one and a --field, not {count}.",
                        game=name,
                        count=count,
                    )
                )
        elif spec.team_size() not in rules.players:
            takes = _(
                "{game} takes a deck for each of {least} to {most} players, not {count}.",
                game=name,
                least=rules.players[0],
                most=rules.players[-1],
                count=count,
            )
            fix = _("Set `players` to rotate through them.") if count else ""
            raise InputError(sentences(takes, fix))
        elif spec.team_size() > count:
            raise InputError(
                _(
                    "players={players} needs {players} decks, and there are {count}. "
                    "A deck may be named more than once.",
                    players=spec.players,
                    count=count,
                )
            )
        elif comb(count, spec.team_size()) > MAX_SEATINGS:
            raise InputError(
                _(
                    "These decks make {teams:,} teams, and the limit is {limit:,}. "
                    "Give fewer decks.",
                    teams=comb(count, spec.team_size()),
                    limit=MAX_SEATINGS,
                )
            )

    def _check_legal(self, spec: Spec, position: int) -> None:
        deck = spec.deck(position)
        if len(deck.cards) > MAX_DECK_SIZE:
            raise InputError(
                _(
                    "{deck} is over the limit of {limit:,} cards.",
                    deck=deck.name,
                    limit=MAX_DECK_SIZE,
                )
            )
        if problems := self.problems(spec, position):
            if not self.allow_illegal:
                raise InputError(
                    _(
                        "{deck} is not a legal deck:\n  {problems}\n"
                        "Mend it, or play it as it is with --allow-illegal.",
                        deck=deck.name,
                        problems=joined(problems, "\n  "),
                    )
                )
            named = {"deck": deck.name, "problems": joined(problems, _("; "))}
            self.notices.add(_("{deck} is played although it is illegal: {problems}", **named))
            self.illegal_decks += [deck.name] * (deck.name not in self.illegal_decks)

    def _check_modelled(self, spec: Spec, deck: Deck) -> None:
        counts = coverage.counted_cards(self.game, spec, deck)
        gaps = [card for card in counts if coverage.omissions(self.game, card, spec.cards)]
        if not gaps:
            return
        found = _(
            "{some} of the {all} cards of {deck} are not fully modelled: {names}.",
            some=sum(counts[card] for card in gaps),
            all=counts.total(),
            deck=deck.name,
            names=listed(spec.cards[card].name for card in gaps),
        )
        if self.strict:
            fix = _("Write them in a --cards file, or leave out --strict.")
            raise InputError(sentences(found, fix))
        assigned = ""
        if copies := sum(counts[card] for card in coverage.stand_ins(deck)):
            assigned = plural(
                "A stand-in plays for 1 of them, with text from a like card.",
                "Stand-ins play for {count} of them, with text from like cards.",
                copies,
            )
        self.notices.add(sentences(found, assigned, _("`tenbin check` shows what is left out.")))


@contextmanager
def _naming_its_patch(setting: Setting) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        if isinstance(setting, PatchSetting):
            raise InputError(located(setting.source, error)) from None
        raise


def _with_stand_ins_changed(before: Spec, after: Spec, knobs: Sequence[Knob]) -> Spec:
    """A knob on a card turns the same field of its stand-ins, unless they borrow that field."""
    cards = dict(after.cards)
    for stand_in in {
        each for deck in before.all_decks() for each in deck.stand_ins_by_card().values()
    }:
        card, played = before.cards[stand_in.card], before.cards[stand_in.id]
        if asked := [knob.address for knob in knobs if knob.card in (card.id, played.id)]:
            followed = follow(played, card, after.cards[card.id])
            if followed is None or after.cards[played.id] != played:
                raise _not_itself(listed(asked), card, before.cards[stand_in.model])
            cards[played.id] = followed
    return replace(after, cards=cards)


def _moved_stand_ins(before: Spec, after: Spec) -> list[tuple[CardSpec, CardSpec]]:
    """Returns each card with a stand-in whose copies in a deck differ, and its model."""
    return [
        (after.cards[card], after.cards[stand_in.model])
        for old, new in zip(before.all_decks(), after.all_decks(), strict=True)
        for card, stand_in in new.stand_ins_by_card().items()
        if old.cards.count(card) != new.cards.count(card)
    ]


def _not_itself(asked: str, card: CardSpec, model: CardSpec) -> InputError:
    return InputError(
        _(
            "{asked}: {card} is not fully modelled, and borrows text from {model}, so this would "
            "measure the stand-in. Write the card in a --cards file, or give --no-stand-ins.",
            asked=asked,
            card=card.name,
            model=model.name,
        )
    )


def beside(field: Path, argument: str) -> str:
    """A field's deck files are looked for beside it first."""
    label, equals, target = argument.rpartition("=")
    path = field.parent / target
    return f"{label}{equals}{path}" if len(target) < 200 and path.is_file() else argument
