"""The deck is played as usual, then keeping every hand, and then with each card dealt into it."""

import re
from collections import Counter
from collections.abc import Iterator

import numpy as np
from msgspec import UNSET
from msgspec.structs import replace

from sim.analysis.scores import Estimate, Scores, simultaneous
from sim.analysis.sequential import verdict
from sim.engine.errors import InputError
from sim.messages import _
from sim.positions.building import at
from sim.positions.reading import counted
from sim.positions.records import HAND, Given, Placed, Player
from sim.runner.figures import measure
from sim.runner.limits import whole_number
from sim.runner.spec import ENEMY, CardSet, Followed, Spec, coverage, distinct
from sim.runner.spec.addresses import spell, split_address
from sim.runner.spec.builder import SpecBuilder
from sim.runner.spec.knobs import find_deck
from sim.runner.workers import openings
from sim.runner.workers.jobs import Simulation
from sim.runner.workers.openings import DRAWN, IN_PLAY, THE_DECK, by_turn
from sim.studies.openings import result
from sim.studies.openings.options import AND, Options
from sim.studies.shared.arms import BASE, Arm, Budget
from sim.studies.shared.metrics import WIN_RATE
from sim.studies.shared.session import Session

MAX_TURNS = 40
KEPT = "every hand kept"
FIRST, SECOND = 0, 1


def play(options: Options, session: Session) -> result.Result:
    budget, spec = Budget.of(options), _specify(options, session)
    position = find_deck(spec, options.of)
    if position == ENEMY:
        raise InputError(_("The enemy has no opening hand. Name a player's deck with --of."))
    deck, side = spec.deck(position), int(position > 0 and not spec.enemy)
    sets = list(_sets(options, session.builder, spec, position))
    played_as = {card: stand_in.id for card, stand_in in coverage.stand_ins(deck).items()}
    followed = Followed(
        position,
        whole_number("--turns", options.turns, 1, MAX_TURNS),
        tuple(
            replace(s, copies={played_as.get(c, c): n for c, n in s.copies.items()}) for s in sets
        ),
    )
    copies, placed = Counter(deck.cards), spec.placed_cards(position)
    measured = [card for card in copies if card not in played_as and copies[card] > placed[card]]
    if measured and spec.given is not UNSET:
        _check_room(spec, _dealt(spec, position, measured[0]))
    runner = session.open(spec, {"followed": followed})
    base = Arm(runner, BASE, replace(spec, followed=followed))
    kept = Arm(runner, KEPT, replace(_dealt(spec, position), followed=followed))
    arms = {card: Arm(runner, f"with {card}", _dealt(spec, position, card)) for card in measured}
    seated = [i for i, each in enumerate(spec.seatings()) if position in each.decks]

    def wins(arm: Arm, order: int | None = None) -> Scores:
        games = np.isin(arm.games["table"], seated)
        if order is not None:
            games &= (arm.games["first"] == side) == (order == FIRST)
        return arm.scores(WIN_RATE, side)[games]

    alpha = simultaneous(len(arms) * (1 if spec.enemy else 3))
    budget.spend(
        runner,
        [base, kept, *arms.values()],
        lambda: [wins(arm) - wins(kept) for arm in arms.values()] or [wins(base)],
        alpha,
    )
    usual, counts = _Counts(base, followed, spec), _Counts(kept, followed, spec)

    def row(card: str) -> result.Card:
        timing = counts.timing(played_as.get(card, card))
        found = result.Card(id=card, name=spec.cards[card].name, copies=copies[card], timing=timing)
        if card in arms:
            gains = [wins(arms[card], o) - wins(kept, o) for o in (None, FIRST, SECOND)]
            worth, first, second = (gain.estimate(alpha) for gain in gains)
            found.measured = result.Worth(worth, verdict(worth) != "undecided")
            found.by_seat = None if spec.enemy else result.WorthBySeat(first, second)
        return found

    cards = sorted(map(row, copies), key=_best_first)
    leader = deck.leader and counts.timing(played_as.get(deck.leader, deck.leader)).in_play_by
    return result.Result(
        deck=deck.name,
        side=spec.sides()[side],
        pairs=len(wins(kept)),
        win_rate=wins(base).estimate(),
        win_rate_without_mulligans=wins(kept).estimate(),
        mulligans=usual.rate(THE_DECK, openings.MULLIGAN),
        cards=cards,
        sets=[
            result.Cards(
                cards=_named(s, spec),
                needs_all=s.needs_all,
                timing=counts.timing(openings.set_key(n)),
            )
            for n, s in enumerate(sets)
        ],
        leader=result.Leader(spec.cards[deck.leader].name, leader)
        if deck.leader and leader
        else None,
        by_turn=[
            result.CardTurn(
                c.id,
                c.name,
                turn,
                *(
                    counts.rate(played_as.get(c.id, c.id), by_turn(w, turn))
                    for w in (DRAWN, IN_PLAY)
                ),
            )
            for c in cards
            for turn in counts.turns
        ],
        mana=list(_mana(usual, counts)),
        not_measured=[spec.cards[card].name for card in copies if card not in arms],
        common=measure.common(runner, [base.point]),
    )


def _specify(options: Options, session: Session) -> Spec:
    """A duel's deck that has no opponent plays itself."""
    is_alone = len(options.decks) == 1 and options.field is None and not session.builder.game.enemy
    lineup = session.line_up([*options.decks] * (1 + is_alone), options.enemy)
    spec = session.builder.change(lineup, options.set, warn_same=True)
    if is_alone:
        session.builder.notices.add(
            _("With no opponent given, {deck} plays itself.", deck=spec.decks[0].name)
        )
    if spec.given is not UNSET and (spec.given.turn or spec.given.moves):
        raise InputError(_("`openings` deals the hands. Its --given can fix only cards of a deal."))
    return spec


def _sets(options: Options, builder: SpecBuilder, spec: Spec, position: int) -> Iterator[CardSet]:
    for flag, texts in (("--all-of", options.all_of), ("--any-of", options.any_of)):
        for text in texts:
            copies: Counter[str] = Counter()
            with at(f"{flag} {text}"):
                for entry in re.split(r"\s*[+＋]\s*", text.strip()):
                    name, count = counted(entry, builder.catalog.is_card)
                    knob = builder.knob(spec, f"decks.{position + 1}.{spell(name)}")
                    card = split_address(knob.address)[-1]
                    copies[card] += count
                    held = knob.value + (card == spec.deck(position).leader)
                    if not 1 <= copies[card] <= held:
                        values = {"deck": spec.deck(position).name, "held": held, "card": name}
                        raise InputError(_("{deck} holds {held} of {card}.", **values))
                if copies.total() < 2:
                    raise InputError(_('a set has two cards or more, as in "A + B" or "2 A".'))
            yield CardSet(dict(copies), needs_all=flag == "--all-of")


def _named(cards: CardSet, spec: Spec) -> str:
    names = [f"{n} " * (n > 1) + spec.cards[card].name for card, n in cards.copies.items()]
    return AND.join(names)


def _dealt(spec: Spec, position: int, card: str | None = None) -> Spec:
    """Returns the specification in which the deck keeps its first hand, with the card in it."""
    given = Given(players=()) if spec.given is UNSET else spec.given
    name = distinct(deck.name for deck in spec.decks)[position]
    player = given.player_of(position) or Player(name=name, decks=())
    hand = (*player.piles.get(HAND, ()), *([Placed(card)] if card else []))
    keeping = replace(player, decks=(position,), piles=player.piles | {HAND: hand}, facts={})
    return replace(spec, given=replace(given, players=(keeping, *given.players)))


def _check_room(spec: Spec, with_card: Spec) -> None:
    """Only a game's own set-up knows whether the given hand is full."""
    Simulation(spec)  # the user's own mistakes come first
    try:
        Simulation(with_card)
    except InputError:
        raise InputError(
            _(
                "`openings` deals each card into the hand, and --given leaves no room there. "
                "Fix fewer cards, or weigh the whole hand with `moves`."
            )
        ) from None


def _best_first(card: result.Card) -> float:
    return -float(np.nan_to_num(card.measured.worth.value)) if card.measured else np.inf


class _Counts:
    """These are what a `Follower` counted in one arm's games."""

    def __init__(self, arm: Arm, followed: Followed, spec: Spec) -> None:
        self._cards, self._is_duel = arm.point.total.cards, spec.enemy is None
        self.turns = range(1, followed.turns + 1)

    def games(self, subject: str, what: str, order: int | None = None) -> int:
        keys = [(each, subject, what) for each in (FIRST, SECOND) if order in (None, each)]
        return sum(self._cards[key].games for key in keys if key in self._cards)

    def rate(self, subject: str, what: str, order: int | None = None) -> Estimate:
        all_games = self.games(THE_DECK, openings.FOLLOWED, order)
        return measure.rate(self.games(subject, what, order), all_games)

    def timing(self, subject: str) -> result.Timing:
        def shares(what: str, order: int | None = None) -> list[float]:
            return [self.rate(subject, by_turn(what, turn), order).value for turn in self.turns]

        return result.Timing(
            drawn_by=shares(DRAWN),
            in_play_by=shares(IN_PLAY),
            drawn_by_first=shares(DRAWN, FIRST) if self._is_duel else (),
            drawn_by_second=shares(DRAWN, SECOND) if self._is_duel else (),
        )

    def of_turn(self, what: str, turn: int) -> Estimate:
        """Returns a share of the games in which the deck finished this turn."""
        reached = self.games(THE_DECK, by_turn(openings.REACHED, turn))
        return measure.rate(self.games(THE_DECK, by_turn(what, turn)), reached)


def _mana(usual: _Counts, kept: _Counts) -> Iterator[result.Mana]:
    for turn in usual.turns:
        if games := usual.games(THE_DECK, by_turn(openings.REACHED, turn)):
            yield result.Mana(
                turn=turn,
                games=games,
                stumbles=usual.of_turn(openings.STUMBLED, turn),
                short=usual.of_turn(openings.SHORT, turn).value,
                no_color=usual.of_turn(openings.NO_COLOR, turn).value,
                stumbles_without_mulligans=kept.of_turn(openings.STUMBLED, turn).value,
            )
