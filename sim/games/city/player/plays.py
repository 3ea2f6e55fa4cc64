"""This module decides which spells and abilities to spend the mana on, and when."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from sim.engine.actions import PASS, IntList, card_of, detail_of, verb_of
from sim.engine.cards import Card
from sim.engine.index import lowest_bit
from sim.engine.scopes import Scope
from sim.engine.terms import (
    BATTLEFIELD,
    FOREVER,
    HAND,
    KEYWORDS,
    NOBODY,
    TYPES,
)
from sim.games.city.player import hand_worth
from sim.games.city.player.judge import CityJudge
from sim.games.city.player.lands import is_slow
from sim.games.city.player.play_kinds import (
    ANSWER,
    BARRIER,
    COUNTER,
    PLAIN,
    RESCUE,
    TRICK,
    classify,
    is_a_mere_pump,
    spends_other_permanents,
    strengthens,
)
from sim.games.city.player.prices import HP
from sim.games.city.rules.race import EVERY_SEAT, TURN
from sim.games.city.rules.state import City
from sim.magic.rules.cards import Activated, Spell, Usable, face, magic_card
from sim.magic.rules.mana import PAYMENT_KEYWORDS, available, gather_mana
from sim.magic.rules.mechanics import ADVENTURE, AfterResolving
from sim.magic.rules.play_options import spell_in
from sim.magic.rules.priority import ability_in
from sim.magic.rules.usable import (
    affordable_x,
    cost_change,
    possible_xs,
    surcharge,
    with_x,
)
from sim.magic.terms import (
    CAST,
    CREATURE,
    DECLARE_BLOCKERS,
    EXILE,
    FIRST_MAIN,
    HASTE,
    LEGENDARY,
    MANA_VALUE,
    PERMANENT,
    PLAY_LAND,
    STEP_NAMES,
)
from sim.magic.words.qualities import Boost, makes_creature

_ANSWER_PRICE: Final = 110
_BARRIER_PRICE: Final = 250
_BIG_TRICK: Final = 6
"""The damage for which a trick is played before the attack."""
_A_MAYOR: Final = 450
"""A mayor's extra worth: the deck is built around it, in ways that its text does not show."""
_MOST_PLAYS: Final = 8
"""The number of best plays that are fitted to the mana. The rest wait for a later decision."""


@final
class Play:
    def __init__(self, option: i64, kind: i64, cost: i64, gain: i64) -> None:
        self.option = option
        self.kind = kind
        self.cost = cost
        self.gain = gain
        self.refund: i64 = 0
        """The mana that the play gives at once."""
        self.damage: i64 = 0
        """What a trick adds to this turn's attack."""
        self.repeats = False
        """Whether only mana limits how often the play is made."""
        self.sets_up = False
        """Whether the play may do something for the cards that are cast after it."""
        self.can_wait = False
        """Whether the play's mana is only to be kept for a later step of this turn."""
        self.uses_up: i64 = NOBODY
        """The card, if no other play of that card can be made as well."""
        self.is_patient = False
        """Whether the play is costly to weigh, and loses little by waiting until after combat."""
        self.decision: i64 = 0
        self.reading: i64 = 0
        """The decision in which the play was weighed, and the judge's reading then."""


@final
class Planner:
    def __init__(self, judge: CityJudge) -> None:
        self.judge: Final = judge
        self.game: Final = judge.game
        self._kinds: dict[Usable, int] = {}
        self._weighed: dict[int, Play] = {}
        """The options that have been weighed in this step."""
        self._ruled_out: Final = IntList()
        self._step: i64 = NOBODY
        self._touched: i64 = 0
        """A bit for each seat whose permanents the last play was likely to change."""
        self._last_played: i64 = PASS
        self._mana: i64 = NOBODY
        """The decider's mana, once this decision has needed it."""

    def forget(self) -> None:
        self._step = NOBODY
        self._touched = 0
        self._last_played = PASS

    def rule_out(self, option: i64) -> None:
        """Drops a play for the rest of the step. Another, of any kind, is made in its place."""
        self._ruled_out.add(option)
        self._touched = EVERY_SEAT

    def best_play(self) -> i64:
        """Returns the first of the set of plays that makes the most of the mana.

        Each option is weighed once in a step, and again just before it is played. What a run of
        spells, or of uses of one ability, has changed for the others is taken in after the run.
        """
        game, judge = self.game, self.judge
        plays: list[Play] = []
        is_read = False
        for position in range(game.options.size):
            option = game.options.at(position)
            if self._is_timely(option):
                if not is_read:
                    is_read = True
                    self._read_position()
                    if judge.race.is_won():
                        return PASS
                if not self._ruled_out.has(option):
                    plays.append(self._weighed.get(option) or self._weigh_anew(option))
        while plays:
            first = self._first_of(plays)
            if (first is None or self._is_a_new_use(first.option)) and self._reconsider(plays):
                continue
            if first is None:
                break
            if first.decision == game.decisions:
                self._touched = 1 << game.decider if first.kind == PLAIN else i64(EVERY_SEAT)
                self._last_played = first.option
                return first.option
            plays[plays.index(first)] = self._weigh_anew(first.option)
        return PASS

    def _is_a_new_use(self, option: i64) -> bool:
        return verb_of(option) != CAST and option != self._last_played

    def _read_position(self) -> None:
        game = self.game
        self.judge.moment.touch(self._touched)
        self._touched = 0
        self.judge.read_position()
        self._mana = NOBODY
        step = i64(NOBODY) if game.stack else len(STEP_NAMES) * game.turns_taken + game.phase
        if step != self._step or step == NOBODY:
            self._step = step
            self._weighed.clear()
            self._ruled_out.clear()

    def _weigh_anew(self, option: i64) -> Play:
        play = self._weighed[option] = self._weigh(option)
        play.decision, play.reading = self.game.decisions, self.judge.reading
        return play

    def _reconsider(self, plays: list[Play]) -> bool:
        """Weighs again the plays that were weighed at other prices, and tells if there were any."""
        found = False
        for at, play in enumerate(plays):
            is_left_for_later = play.is_patient and self.game.phase == FIRST_MAIN
            if play.reading != self.judge.reading and not is_left_for_later:
                plays[at] = self._weigh_anew(play.option)
                found = True
        return found

    def _first_of(self, weighed: list[Play]) -> Play | None:
        game = self.game
        plays: list[Play] = []
        for play in weighed:
            if play.gain > 0 or play.damage > 0:
                _insert_by_gain(plays, play)
        if len(plays) == 0:
            return None
        if self._mana == NOBODY:
            self._mana = available(game, game.decider)
        finisher = _finisher(plays, self._mana, game.boss_hp - self.judge.race.ready_power)
        if finisher is not None:
            return finisher
        while plays and (plays[-1].gain <= 0 or len(plays) > _MOST_PLAYS):
            plays.pop()
        if len(plays) > 1:
            plays = _best_set(plays, self._mana)
        first: Play | None = None
        for play in plays:
            if not play.can_wait and (first is None or _rank(play) > _rank(first)):
                first = play
        return first

    def _is_timely(self, option: i64) -> bool:
        game = self.game
        if option == PASS or verb_of(option) == PLAY_LAND:
            return False
        usable = self._usable(option)
        kind = self._kind_of(game.cards[card_of(option)], usable)
        if game.stack:
            return kind == COUNTER
        if kind == TRICK and game.phase != DECLARE_BLOCKERS and is_a_mere_pump(usable):
            return game.phase == FIRST_MAIN
        if kind == ANSWER and game.phase == DECLARE_BLOCKERS:
            return game.active == game.enemy  # the enemy never blocks
        return kind != RESCUE or (game.active == game.enemy and game.phase == DECLARE_BLOCKERS)

    def _usable(self, option: i64) -> Usable:
        if verb_of(option) == CAST:
            return spell_in(self.game, option)
        return ability_in(self.game, option)

    def _weigh(self, option: i64) -> Play:
        """Values one option.

        A card that is cast in an unusual way is judged as it would then be.
        """
        card, usable = self.game.cards[card_of(option)], self._usable(option)
        if not isinstance(usable, Spell) or detail_of(option) == 0:
            return self._weigh_use(option, card, usable)
        front, controller = card.definition, card.controller
        card.definition, card.controller = usable.new_face or front, self.game.decider
        magic_card(card).memory = usable.payments
        play = self._weigh_use(option, card, usable)
        card.definition, card.controller = front, controller
        magic_card(card).memory = None
        if play.gain > 0 and (card.zone != HAND or _keeps_the_card(card, usable)):
            play.gain += hand_worth.AVERAGE_CARD // 2
            both = play.cost + front.stats[MANA_VALUE]
            if face(card).layout == ADVENTURE and both <= available(self.game, self.game.decider):
                play.cost = both  # the creature follows its adventure at once
                play.gain += max(self.judge.card_in(card, BATTLEFIELD, 0), 0)
        return play

    def _weigh_use(self, option: i64, card: Card, usable: Usable) -> Play:
        game, judge = self.game, self.judge
        is_spell = isinstance(usable, Spell)
        extra: i64 = 0
        if isinstance(usable, Spell):
            extra = cost_change(game, game.decider, card, usable)
        elif isinstance(usable, Activated):
            extra = surcharge(game, card, usable)
        taps = isinstance(usable, Activated) and usable.taps
        kind = self._kind_of(card, usable)
        play = Play(option, kind, max(usable.mana.generic + extra, 0) + usable.mana.least, 0)
        play.is_patient = kind == ANSWER or (kind == PLAIN and spends_other_permanents(usable))
        judge.tapping = card.index if taps else i64(NOBODY)
        judge.using, judge.paying = usable, play.cost
        scope = judge.imagine(card.scope())
        is_loyalty = isinstance(usable, Activated) and usable.is_loyalty
        if taps or is_loyalty or card.zone != BATTLEFIELD:
            play.uses_up = card.index
        if usable.has_x:
            gather_mana(game, game.decider)
            most = affordable_x(game, game.decider, card, usable, extra)
            scope = self._weigh_x(play, scope, usable, possible_xs(game, scope, usable, most))
        elif usable.effect is not None:
            play.gain = usable.effect.worth(judge, scope)
        if kind == TRICK and judge.race.ready_power > 0 and strengthens(game, card, usable):
            play.damage = play.gain // judge.damage_price
            play.repeats = not (is_spell or taps or usable.costs or usable.uses_per_turn)
        for cost in usable.costs:
            play.gain += cost.worth(judge, scope)
        if is_spell:
            self._weigh_card(play, card)
            play.cost -= min(play.cost, _paid_by_keywords(game, card, usable))
        else:
            play.gain -= 2 + 3 * play.cost * judge.damage_price // HP
            play.gain -= judge.readiness(card) if taps else 0
        if game.phase == FIRST_MAIN and game.turn > 0:
            is_quick = face(card).quick if is_spell else not taps
            is_small = kind == TRICK and is_quick and play.gain < _BIG_TRICK * judge.damage_price
            play.can_wait = (is_small and not self._gives_haste(usable)) or kind == BARRIER
        judge.tapping, judge.using, judge.paying = NOBODY, None, 0
        return play

    def _weigh_x(self, play: Play, scope: Scope, usable: Usable, xs: list[int]) -> Scope:
        """Returns the scope with the best X. The gain leaves out the costs, as for any play."""
        effect = usable.effect
        best: i64 = 0
        most: i64 = -FOREVER
        for x in xs:
            imagined = with_x(scope, x)
            gain = 2 * HP * x if effect is None else effect.worth(self.judge, imagined)
            net = gain + sum([cost.worth(self.judge, imagined) for cost in usable.costs])
            if net > most:
                play.gain, best, most = gain, i64(x), net
        play.cost += best * usable.mana.xs
        return with_x(scope, best)

    def _weigh_card(self, play: Play, card: Card) -> None:
        game, judge = self.game, self.judge
        types = card.definition.stats[TYPES]
        if types & PERMANENT and face(card).enchant is None:
            play.gain += judge.card_in(card, BATTLEFIELD, 0)
            if types & CREATURE == 0 and not is_slow(game, card):
                play.refund = hand_worth.net_mana(game, card, True)
            if game.is_commander(card) and play.gain > 0:
                play.gain += _A_MAYOR
            play.sets_up = face(card).indexed_zones != 0
            if types & LEGENDARY and self._has_namesake(card):
                play.gain = 0
        if play.kind == BARRIER:
            play.gain += HP * card.printed.stats[MANA_VALUE] if judge.race.enemy_power else 0
        if play.kind != PLAIN and card.zone != EXILE:
            # A card is worth keeping for as long as the game leaves time to use it.
            price: i64 = _BARRIER_PRICE if play.kind == BARRIER else _ANSWER_PRICE
            if play.kind == ANSWER:  # a real threat is sure to come
                price = max(price, 3 * judge.life_price * judge.enemy_attacks // TURN)
            elif play.kind == BARRIER:  # and so is a great attack
                price = max(price, judge.life_price * game.citizens() // 5)
            elif play.kind == RESCUE:
                price = max(price, judge.life_price * game.citizens() // 8)
            elif face(card).enchant is not None:
                price = _ANSWER_PRICE // 2
            time = judge.race.time_to_lose
            if play.kind == TRICK or play.kind == RESCUE:
                time = min(time, judge.race.time_to_win)
            play.gain -= price * max(min(time - TURN, TURN), TURN // 10) // TURN

    def _has_namesake(self, card: Card) -> bool:
        return any(
            other.definition is card.definition for other in self.game.field(card.controller)
        )

    def _gives_haste(self, usable: Usable) -> bool:
        effect = usable.effect
        return isinstance(effect, Boost) and any(
            m.plain_keywords() & HASTE or makes_creature(m) for m in effect.modifiers
        )

    def _kind_of(self, card: Card, usable: Usable) -> i64:
        kind = self._kinds.get(usable)
        if kind is None:
            kind = self._kinds[usable] = classify(card, usable)
        return kind


def _insert_by_gain(plays: list[Play], play: Play) -> None:
    at = len(plays)
    while at > 0 and plays[at - 1].gain < play.gain:
        at -= 1
    plays.insert(at, play)


def _finisher(plays: list[Play], mana: i64, needed: i64) -> Play | None:
    """Returns the first of some tricks that add all the damage needed to win, or None."""
    first: Play | None = None
    for play in plays:
        if play.damage > 0 and play.cost <= mana:
            times = mana // play.cost if play.repeats and play.cost else i64(1)
            mana -= times * play.cost
            needed -= times * play.damage
            first = first or play
    return first if needed <= 0 else None


def _best_set(plays: list[Play], mana: i64) -> list[Play]:
    best: i64 = 1
    most: i64 = 0
    costs = vec[i64]([0] * (1 << len(plays)))
    gains = costs[:]
    for chosen in range(i64(1), len(costs)):
        play, others = plays[lowest_bit(chosen)], chosen & (chosen - 1)
        cost = costs[chosen] = costs[others] + play.cost - play.refund
        gain = gains[chosen] = gains[others] + play.gain
        if cost <= mana and gain > most and not _clash(plays, chosen):
            best, most = chosen, gain
    return [play for at, play in enumerate(plays) if best >> at & 1]


def _clash(plays: list[Play], chosen: i64) -> bool:
    """Returns whether two of the chosen plays need the same card."""
    for at, play in enumerate(plays):
        if chosen >> at & 1 and play.uses_up != NOBODY:
            for earlier in range(at):
                if chosen >> earlier & 1 and plays[earlier].uses_up == play.uses_up:
                    return True
    return False


def _keeps_the_card(card: Card, spell: Spell) -> bool:
    """Returns whether the card can be used again, as after an adventure or with buyback."""
    if spell.new_face is not None:
        return face(card).layout == ADVENTURE
    returns = any(isinstance(ability, AfterResolving) for ability in card.definition.abilities)
    return returns and spell.payments is not None


def _paid_by_keywords(game: City, card: Card, usable: Usable) -> i64:
    """Returns the part of a spell's cost that convoke or delve must be paying."""
    if card.definition.stats[KEYWORDS] & PAYMENT_KEYWORDS == 0:
        return 0
    return max(usable.mana.mana_value - available(game, game.decider), 0)


def _rank(play: Play) -> i64:
    """Ranks plays: mana first, tricks last, and otherwise the dearest, for its colours."""
    if play.refund:
        return 1000 - play.cost
    if play.sets_up:
        return 100 + play.cost
    return play.cost - 100 if play.kind == TRICK else play.cost
