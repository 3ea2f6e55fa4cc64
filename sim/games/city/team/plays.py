"""Which land to play, which spells and abilities to spend the mana on, and when."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.engine.abilities import Replacement, Static
from sim.engine.actions import PASS, card_of, verb_of
from sim.engine.cards import Card
from sim.engine.nodes import Node
from sim.engine.query import conditions_hold
from sim.engine.scopes import Scope
from sim.engine.terms import BATTLEFIELD, HAND, INDEFINITELY, NOBODY, TYPES
from sim.engine.words.effects import ArriveSo
from sim.engine.words.modifiers import ChangeNumber
from sim.games.city.magic.cards import Activated, Spell, Usable, face
from sim.games.city.magic.mana import available, gather, largest_x
from sim.games.city.magic.priority import ability_in
from sim.games.city.magic.terms import (
    ATTACK_TAX,
    CANNOT_ATTACK,
    CAST,
    COMMAND,
    CREATURE,
    DECLARE_BLOCKERS,
    FIRST_MAIN,
    HASTE,
    LAND,
    LEGENDARY,
    MANA_VALUE,
    PERMANENT,
    PLAY_LAND,
)
from sim.games.city.magic.usable import cost_change, with_x
from sim.games.city.magic.ways import spell_in
from sim.games.city.magic.words.life import Fog
from sim.games.city.magic.words.permanents import Regenerate
from sim.games.city.magic.words.qualities import Boost
from sim.games.city.magic.words.spells import Counter
from sim.games.city.race import TURN
from sim.games.city.team import holdings
from sim.games.city.team.judge import HP, CityJudge

# The kinds of play, which differ in when they are best made.
_PLAIN: Final = 0
_ANSWER: Final = 1  # it has a target, and a better one may come
_TRICK: Final = 2  # it lasts for the turn
_BARRIER: Final = 3  # it hinders attacks, and so lasts for one of the enemy's turns
_RESCUE: Final = 4  # it only keeps off combat damage, and so waits for the enemy's attack
_COUNTER: Final = 5  # it is the one kind that cannot wait for a spell to resolve

_ANSWER_PRICE: Final = 110
_BARRIER_PRICE: Final = 250
_BIG_TRICK: Final = 6 * HP
_MOST_PLAYS: Final = 8
"""The best so many are fitted to the mana. The rest get their turn at a later decision."""


@final
class Play:
    def __init__(self, option: i64, kind: i64, cost: i64, gain: i64) -> None:
        self.option = option
        self.kind = kind
        self.cost = cost
        self.gain = gain
        self.refund: i64 = 0
        """The mana that it gives at once."""
        self.damage: i64 = 0
        """What a trick adds to this turn's attack."""
        self.repeats = False
        """Whether only mana limits how often it is used."""
        self.sets_up = False
        """Whether it may do something for the cards that are cast after it."""
        self.can_wait = False
        """Whether its mana is only to be kept for a later step of this turn."""


@final
class Planner:
    def __init__(self, judge: CityJudge) -> None:
        self.judge = judge
        self.game = judge.game
        self._kinds: dict[Usable, int] = {}

    def best_land(self) -> i64:
        game = self.game
        best: i64 = PASS
        most: i64 = -1
        lands = [option for option in game.options.to_list() if verb_of(option) == PLAY_LAND]
        if len(lands) < 2:
            return lands[0] if lands else best
        mana_is_wanted = self._can_use_one_more()
        for option in lands:
            card = game.cards[card_of(option)]
            score = holdings.new_colors(self.judge, card)
            if self._is_slow(card) != mana_is_wanted:
                score += 30
            if score > most:
                best, most = option, score
        return best

    def _is_slow(self, land: Card) -> bool:
        for ability in land.definition.abilities:
            if isinstance(ability, Replacement) and isinstance(ability.instead, ArriveSo):
                return conditions_hold(self.game, ability, land.scope())
        return len(face(land).mana_abilities) == 0

    def _can_use_one_more(self) -> bool:
        game, seat = self.game, self.game.decider
        sums: i64 = 1  # a bit for each total that some of the cards cost
        for zone in (HAND, COMMAND):
            for card in game.zone(seat, zone).cards:
                if card.printed.stats[TYPES] & LAND == 0:
                    sums |= (sums << min(card.printed.stats[MANA_VALUE], 30)) & 0x3FFF_FFFF
        return sums >> min(available(game, seat) + 1, 40) & 1 != 0

    def best_play(self) -> i64:
        """The first of the set of plays that makes the most of the mana."""
        game = self.game
        timely = [option for option in game.options.to_list() if self._is_timely(option)]
        if len(timely) == 0:
            return PASS
        self.judge.look()
        if self.judge.race.is_won():
            return PASS
        plays: list[Play] = []
        for option in timely:
            play = self._weigh(option)
            if play.gain > 0 or play.damage > 0:
                _insert_by_gain(plays, play)
        if len(plays) == 0:
            return PASS
        mana = available(game, game.decider)
        finisher = _finisher(plays, mana, game.boss_hp - self.judge.race.ready_power)
        if finisher is not None:
            return finisher.option
        plays = [play for play in plays if play.gain > 0]
        if len(plays) > 1:
            plays = _best_set(plays[:_MOST_PLAYS], mana)
        first: Play | None = None
        for play in plays:
            if not play.can_wait and (first is None or _rank(play) > _rank(first)):
                first = play
        return i64(PASS) if first is None else first.option

    def _is_timely(self, option: i64) -> bool:
        game = self.game
        if option == PASS or verb_of(option) == PLAY_LAND:
            return False
        kind = self._kind_of(option)
        if game.stack:
            return kind == _COUNTER
        return kind != _RESCUE or (game.active == game.enemy and game.phase == DECLARE_BLOCKERS)

    def _usable(self, option: i64) -> Usable:
        if verb_of(option) == CAST:
            return spell_in(self.game, option)
        return ability_in(self.game, option)

    def _weigh(self, option: i64) -> Play:
        game, judge = self.game, self.judge
        card = game.cards[card_of(option)]
        is_spell = verb_of(option) == CAST
        usable = self._usable(option)
        extra: i64 = 0
        if isinstance(usable, Spell):
            extra = cost_change(game, game.decider, card, usable)
        taps = isinstance(usable, Activated) and usable.taps
        kind = self._kind_of(option)
        play = Play(option, kind, max(usable.mana.generic + extra, 0) + usable.mana.least, 0)
        judge.tapping = card.index if taps else i64(NOBODY)
        judge.using = usable
        scope = judge.imagine(card.scope())
        if usable.mana.xs:
            gather(game, game.decider)
            self._weigh_x(
                play, scope, usable, largest_x(game, game.decider, usable.mana, extra, card, taps)
            )
        elif usable.effect is not None:
            play.gain = usable.effect.worth(judge, scope)
        if kind == _TRICK and judge.race.ready_power > 0 and _strengthens(usable):
            play.damage = play.gain // HP
            play.repeats = not (is_spell or taps or usable.costs or usable.uses_per_turn)
        for cost in usable.costs:
            play.gain += cost.worth(judge, scope)
        if is_spell:
            self._weigh_card(play, card)
        else:
            play.gain -= 2 + 3 * play.cost + (judge.readiness(card) if taps else 0)
        if game.phase == FIRST_MAIN and game.turn > 0:
            is_quick = face(card).quick if is_spell else not taps
            is_small = kind == _TRICK and is_quick and play.gain < _BIG_TRICK
            play.can_wait = (is_small and not self._gives_haste(usable)) or kind == _BARRIER
        judge.tapping, judge.using = NOBODY, None
        return play

    def _weigh_x(self, play: Play, scope: Scope, usable: Usable, most: i64) -> None:
        effect = usable.effect
        best: i64 = 0
        for x in range(most + 1):
            gain = 2 * HP * x if effect is None else effect.worth(self.judge, with_x(scope, x))
            if gain > play.gain:
                play.gain, best = gain, i64(x)
        play.cost += best * usable.mana.xs

    def _weigh_card(self, play: Play, card: Card) -> None:
        game, judge = self.game, self.judge
        types = card.printed.stats[TYPES]
        if types & PERMANENT and face(card).enchant is None:
            play.gain += judge.card_in(card, BATTLEFIELD, 0)
            if types & CREATURE == 0 and not self._is_slow(card):
                play.refund = holdings.net_mana(game, card, True)
            play.sets_up = face(card).enlisted_zones != 0
            if types & LEGENDARY and self._has_namesake(card):
                play.gain = 0
        if play.kind == _BARRIER:
            play.gain += HP * card.printed.stats[MANA_VALUE] if judge.race.enemy_power else 0
        if play.kind != _PLAIN:
            # A card is worth keeping for as long as the game leaves time to use it.
            price: i64 = _BARRIER_PRICE if play.kind == _BARRIER else _ANSWER_PRICE
            if play.kind == _ANSWER:  # a target with more than one power is sure to come
                price = max(price, 3 * judge.life_price * judge.waves // (2 * TURN))
            elif face(card).enchant is not None:
                price = _ANSWER_PRICE // 2
            time = judge.race.time_to_lose
            if play.kind == _TRICK or play.kind == _RESCUE:
                time = min(time, judge.race.time_to_win)
            play.gain -= price * max(min(time - TURN, TURN), TURN // 10) // TURN

    def _has_namesake(self, card: Card) -> bool:
        return any(other.printed is card.printed for other in self.game.field(card.owner))

    def _gives_haste(self, usable: Usable) -> bool:
        effect = usable.effect
        return isinstance(effect, Boost) and any(
            m.plain_keywords() & HASTE for m in effect.modifiers
        )

    def _kind_of(self, option: i64) -> i64:
        usable = self._usable(option)
        kind = self._kinds.get(usable)
        if kind is None:
            kind = self._kinds[usable] = _classify(self.game.cards[card_of(option)], usable)
        return kind


def _classify(card: Card, usable: Usable) -> i64:
    effect = usable.effect
    nodes: list[Node] = [] if effect is None else effect.walk()
    if isinstance(effect, (Fog, Regenerate)):
        return _RESCUE
    if any(isinstance(node, Counter) for node in nodes):
        return _COUNTER
    if isinstance(usable, Spell) and any(_hinders(ability) for ability in card.printed.abilities):
        return _BARRIER
    if any(_lasts_for_the_turn(node) for node in nodes):
        return _TRICK
    return _ANSWER if usable.choices and face(card).enchant is None else _PLAIN


def _hinders(ability: Node) -> bool:
    if not isinstance(ability, Static) or ability.personal:
        return False
    return (
        ability.modifier.stat == ATTACK_TAX
        or ability.modifier.plain_keywords() & CANNOT_ATTACK != 0
    )


def _strengthens(usable: Usable) -> bool:
    effect = usable.effect
    return isinstance(effect, Boost) and not any(
        isinstance(change, ChangeNumber) and change.amount.typical() < 0
        for change in effect.modifiers
    )


def _lasts_for_the_turn(node: Node) -> bool:
    return isinstance(node, Fog) or (isinstance(node, Boost) and node.until != INDEFINITELY)


def _insert_by_gain(plays: list[Play], play: Play) -> None:
    at = len(plays)
    while at > 0 and plays[at - 1].gain < play.gain:
        at -= 1
    plays.insert(at, play)


def _finisher(plays: list[Play], mana: i64, needed: i64) -> Play | None:
    """The first of some tricks that add all the damage that is needed to win, if there are such."""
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
    chosen: i64 = 1
    while chosen < 1 << len(plays):
        cost: i64 = 0
        gain: i64 = 0
        for at, play in enumerate(plays):
            if chosen >> at & 1:
                cost += play.cost - play.refund
                gain += play.gain
        if cost <= mana and gain > most:
            best, most = chosen, gain
        chosen += 1
    return [play for at, play in enumerate(plays) if best >> at & 1]


def _rank(play: Play) -> i64:
    """Mana first and tricks last. Otherwise the dearest, the hardest to find the colours for."""
    if play.refund:
        return 1000 - play.cost
    if play.sets_up:
        return 100 + play.cost
    return play.cost - 100 if play.kind == _TRICK else play.cost
