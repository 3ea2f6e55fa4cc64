"""These words add and pay mana."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.engine.actions import NO_ANSWER, OPTION, action, detail_of
from sim.engine.errors import InputError
from sim.engine.index import lowest_bit
from sim.engine.judge import Judge
from sim.engine.moves import set_tapped
from sim.engine.nodes import Amount, Effect, Modifier, Node, Selector
from sim.engine.query import abilities
from sim.engine.scopes import Frame, Scope
from sim.engine.state import State
from sim.engine.terms import COLORS
from sim.engine.vocabulary import Vocabulary
from sim.engine.words.amounts import Constant, Times
from sim.magic.rules.cards import ManaAbility
from sim.magic.rules.costs import ManaCost, mana_cost
from sim.magic.rules.judge import magic_judge
from sim.magic.rules.mana import can_pay, gather_mana, kinds_of, pay, pips_in_hand
from sim.magic.rules.mechanics import ExtraMana, VariableColors, Yield
from sim.magic.rules.state import magic
from sim.magic.terms import ANY_COLOR, ANY_MANA, MANA_KINDS, MANA_LETTERS
from sim.magic.words.memory import chosen_color
from sim.messages import _

WORDS: Final = Vocabulary()


@final
class TapSymbol(Effect):
    def possible(self, state: State, scope: Scope) -> bool:
        card = state.find(scope.source)
        return card is not None and not card.tapped and not magic(state).is_summoning_sick(card)

    def run(self, state: State, frame: Frame) -> None:
        frame.finish()
        set_tapped(state, state.card(frame.source), True)

    def worth(self, judge: Judge, scope: Scope) -> i64:
        return -judge.readiness(judge.state.card(scope.source))


@final
class PayMana(Effect):
    """This effect pays mana. An X in the cost is the one that the ability already has."""

    def __init__(self, cost: ManaCost) -> None:
        self.cost = cost

    def _extra(self, scope: Scope) -> i64:
        x = scope.lookup("X")
        return i64(0) if x is None else self.cost.xs * x.number

    def possible(self, state: State, scope: Scope) -> bool:
        game, seat = magic(state), scope.controller
        gather_mana(game, seat)
        return can_pay(game, seat, self.cost, self._extra(scope), game.cards[seat], False)

    def run(self, state: State, frame: Frame) -> None:
        frame.finish()
        seat = frame.controller
        pay(magic(state), seat, self.cost, self._extra(frame), state.cards[seat], False)

    def worth(self, judge: Judge, scope: Scope) -> i64:
        return magic_judge(judge).mana(scope.controller, -self.cost.mana_value - self._extra(scope))


def _payment(symbols: str) -> Effect:
    if symbols == "{T}":
        return TapSymbol()
    if "{T}" in symbols:
        raise InputError(_("{{T}} is a cost of its own. Put a comma between it and the mana."))
    return PayMana(ManaCost(symbols))


WORDS.add("effect", "{symbols}", _payment)


@final
class PayRepeatedly(Effect):
    """This effect pays some mana a number of times over, as one payment."""

    def __init__(self, times: Amount, symbols: str) -> None:
        self.times = times
        self.cost = ManaCost(symbols)

    def _payment(self, state: State, scope: Scope) -> PayMana:
        return PayMana(mana_cost(self.cost.text * max(self.times.value(state, scope), 0)))

    def possible(self, state: State, scope: Scope) -> bool:
        return self._payment(state, scope).possible(state, scope)

    def run(self, state: State, frame: Frame) -> None:
        self._payment(state, frame).run(state, frame)

    def worth(self, judge: Judge, scope: Scope) -> i64:
        return self._payment(judge.state, scope).worth(judge, scope)


WORDS.add("effect", "pay {count} x {symbols}", PayRepeatedly)
WORDS.alias("effect", "pay {count} mana", "pay {0} x {{1}}")


@final
class Produce(Node):
    """This node lists the ways in which an effect can give mana."""

    def __init__(self, ways: list[list[Yield]]) -> None:
        self.ways = ways


def produce(times: Amount | None, choices: list[str]) -> Produce:
    ways: list[list[Yield]] = []
    singles: i64 = 0
    for symbols in choices:
        cost = ManaCost(symbols)
        pips: list[int] = [pip for pip in cost.pips]  # noqa: C416
        if cost.generic or cost.xs or any(pip > ANY_MANA for pip in pips):
            raise InputError(
                _("{symbols} cannot be added. Colourless mana is {{C}}.", symbols=symbols)
            )
        if len(pips) == 1:
            singles |= pips[0]
        else:
            ways.append([Yield(pip, _times(pips.count(pip), times)) for pip in dict.fromkeys(pips)])
    if singles:
        ways.append([Yield(singles, _times(1, times))])
    return Produce(ways)


def _times(count: int, times: Amount | None) -> Amount:
    if times is None:
        return Constant(count)
    return times if count == 1 else Times(count, times)


def _one_color(kinds: int, amount: Amount) -> Produce:
    return Produce([[Yield(kinds, amount)]])


def _any_colors(amount: Amount, symbols: str = "{W}{U}{B}{R}{G}") -> Produce:
    kinds: i64 = 0
    for pip in ManaCost(symbols).pips:
        kinds |= pip & ANY_MANA
    part = Yield(kinds, amount)
    part.mixed = True
    return Produce([[part]])


def _of_variable_colors(amount: Amount, variable_colors: VariableColors) -> Produce:
    part = Yield(0, amount)
    part.variable_colors = variable_colors
    return Produce([[part]])


@final
class _ChosenColor(VariableColors):
    def kinds(self, state: State, scope: Scope) -> i64:
        return chosen_color(scope)


@final
class _ColorsOf(VariableColors):
    def __init__(self, cards: Selector) -> None:
        self.cards = cards

    def kinds(self, state: State, scope: Scope) -> i64:
        kinds: i64 = 0
        for card in self.cards.collect(state, scope):
            kinds |= state.number(card, COLORS)
        return kinds


@final
class _CouldAdd(VariableColors):
    """These are the colours that some sources could add. One like this gives none (CR 106.7)."""

    def __init__(self, counted: i64, sources: Selector) -> None:
        self.counted = counted
        self.sources = sources

    def kinds(self, state: State, scope: Scope) -> i64:
        kinds: i64 = 0
        for card in self.sources.collect(state, scope):
            for ability in abilities(state, card):
                if isinstance(ability, ManaAbility):
                    for part in [part for way in ability.ways for part in way]:
                        if not isinstance(part.variable_colors, _CouldAdd):
                            kinds |= kinds_of(magic(state), card.scope(), part)
        return kinds & self.counted


def _extra_mana(produced: Produce | None = None) -> Modifier:
    if produced is not None and len(produced.ways) > 1:
        raise InputError(_("extra mana cannot be a choice among runs of symbols. Give one run."))
    return ExtraMana([] if produced is None else produced.ways[0])


WORDS.add("produce", "{count?} {symbols/or}", produce)
WORDS.add("produce", "{count} mana of any color", _one_color, ANY_COLOR)
WORDS.add("produce", "{count} mana of a commander color", _one_color, 0)
WORDS.add("produce", "{count} mana in any colors", _any_colors)
WORDS.add("produce", "{count} mana among {symbols}", _any_colors)
WORDS.add("produce", "{count} mana {palette}", _of_variable_colors)
WORDS.add("palette", "of the chosen color", _ChosenColor)
WORDS.add("palette", "of a color of {selector}", _ColorsOf)
WORDS.add("palette", "that {selector} could add", _CouldAdd, ANY_COLOR)
WORDS.add("palette", "of a type that {selector} could add", _CouldAdd, ANY_MANA)
WORDS.add("modifier", "extra mana {produce}", _extra_mana)
WORDS.add("modifier", "extra mana of the same type", _extra_mana)


# The fields of an `AddMana` frame.
_PARTS_ADDED: Final = 0
_WAY_CHOSEN: Final = 1


@final
class AddMana(Effect):
    """The player chooses a way, and its parts are added in turn.

    `frame.step` numbers the mana within a mixed part.
    """

    def __init__(self, lasts: bool, produced: Produce) -> None:
        self.lasts = lasts
        self.ways = produced.ways

    def run(self, state: State, frame: Frame) -> None:
        game, seat = magic(state), frame.controller
        answer = frame.take_answer()
        if frame.step == 0:
            if answer == NO_ANSWER and len(self.ways) > 1:
                for number in range(len(self.ways)):
                    game.offer(action(OPTION, 0, number))
                game.ask(seat)
                return
            frame.step, frame[_WAY_CHOSEN] = 1, detail_of(max(answer, 0))
            return
        way = self.ways[frame[_WAY_CHOSEN]]
        if frame[_PARTS_ADDED] == len(way):
            frame.finish()
            return
        part = way[frame[_PARTS_ADDED]]
        kinds, amount = kinds_of(game, frame, part), part.amount.value(state, frame)
        if answer == NO_ANSWER and kinds & (kinds - 1) and amount > 0:
            for kind in range(MANA_KINDS):
                if kinds >> kind & 1:
                    game.offer(action(OPTION, 0, kind))
            game.ask(seat)
            return
        if kinds and amount > 0:
            kind = lowest_bit(kinds) if answer == NO_ANSWER else detail_of(answer)
            added = i64(1) if part.mixed else amount
            game.add_mana(seat, kind, added)
            if self.lasts:
                game.lasting[seat * MANA_KINDS + kind] += added
        frame.step += 1
        if not part.mixed or frame.step > amount:
            frame.step, frame[_PARTS_ADDED] = 1, frame[_PARTS_ADDED] + 1

    def worth(self, judge: Judge, scope: Scope) -> i64:
        amount = sum([part.amount.value(judge.state, scope) for part in self.ways[0]])
        return magic_judge(judge).mana(scope.controller, amount)

    def worth_of_answer(self, judge: Judge, scope: Scope, answer: i64) -> i64:
        """Prefers the colour of which the hand has the most pips."""
        kinds: i64 = 1 << detail_of(answer)
        if judge.state.frame.step == 0:
            kinds = self.ways[detail_of(answer)][0].kinds
        game = magic(judge.state)
        held = game.pools[scope.controller * MANA_KINDS + lowest_bit(kinds)] if kinds else i64(0)
        return pips_in_hand(game, scope.controller, kinds) - held

    def describe(self, state: State, frame: Frame, answer: i64) -> str:
        if frame.step == 0:
            return _(
                "take choice {number} of '{ability}'",
                number=detail_of(answer) + 1,
                ability=self.text,
            )
        return _("add {mana}", mana=f"{{{MANA_LETTERS[detail_of(answer)]}}}")


WORDS.add("effect", "add {produce}", AddMana, False)
WORDS.add("effect", "add {produce} and keep it this turn", AddMana, True)
