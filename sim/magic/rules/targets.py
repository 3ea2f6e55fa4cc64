"""This module chooses targets and modes as something is stacked, and checks them as it resolves."""

from __future__ import annotations

from typing import Final, cast, final

from mypy_extensions import i64

from sim.engine.abilities import Ability
from sim.engine.actions import NO_ANSWER, OPTION, PASS, action, card_of, detail_of
from sim.engine.cards import Card
from sim.engine.events import announce, matters, new_event
from sim.engine.judge import Judge
from sim.engine.knowledge import look_alike
from sim.engine.limits import CardSorts
from sim.engine.nodes import Amount, CardEffect, Condition, Effect, Node, Selection, Selector
from sim.engine.review import Review
from sim.engine.scopes import Frame, Scope
from sim.engine.state import State
from sim.engine.terms import BATTLEFIELD, NOBODY, THIS_TURN
from sim.engine.words.conditions import Negated
from sim.engine.words.control import Choose, If, Sequence
from sim.engine.words.effects import Sustain
from sim.engine.words.references import Named
from sim.engine.words.selections import OnCards, check_range, offer_picks, picked_cards
from sim.magic.rules.cards import Choice, magic_card, remember
from sim.magic.rules.mechanics import Paid, Reflexive
from sim.magic.rules.state import magic
from sim.magic.terms import IS_TARGETED, TARGET
from sim.messages import _


@final
class Target(Selection):
    def __init__(self, least: Amount, most: Amount, selector: Selector) -> None:
        self.least = least
        self.most = most
        self.selector = selector
        check_range(least, most)
        self.name = f"{TARGET}{id(self)}"

    def candidates(self, state: State, scope: Scope) -> list[Card]:
        game = magic(state)
        return [c for c in self.selector.collect(state, scope) if game.can_target(scope, c)]

    def fix(self, state: State, scope: Scope, cards: list[Card]) -> None:
        """Makes these cards the targets."""
        scope.bind(self.name, cards)
        for card in cards:
            magic_card(card).targeted = True
            if matters(state, card, 1 << IS_TARGETED):
                event = new_event(state, IS_TARGETED, card)
                event.other = scope.source
                announce(state, IS_TARGETED, event)

    def still_legal(self, state: State, scope: Scope) -> list[Card]:
        binding = scope.lookup(self.name)
        legal: list[Card] = []
        if binding is not None:
            for ref in binding.refs:
                card = state.find(ref)
                if card is not None and self.selector.matches(state, scope, card):  # noqa: SIM102
                    if magic(state).can_target(scope, card):
                        legal.append(card)
        return legal

    def count_chosen(self, state: State, scope: Scope, only_legal: bool) -> i64:
        if only_legal:
            return len(self.still_legal(state, scope))
        binding = scope.lookup(self.name)
        return i64(0) if binding is None else binding.number

    def pick(self, state: State, frame: Frame, effect: CardEffect) -> list[Card] | None:
        return self.still_legal(state, frame)

    def possible(self, state: State, scope: Scope, effect: CardEffect) -> bool:
        least = self.least.value(state, scope)
        if least == 0:
            return True
        if scope.lookup(self.name) is not None:
            # What follows a named target goes on without it, if another is left (CR 608.2b).
            return isinstance(effect, Choose) or len(self.still_legal(state, scope)) > 0
        example = self.selector.example(state, scope)
        if example is None or (least == 1 and magic(state).can_target(scope, example)):
            return example is not None
        for card in self.selector.collect(state, scope):
            if magic(state).can_target(scope, card):
                least -= 1
                if least == 0:
                    return True
        return False

    def worth(self, judge: Judge, scope: Scope, effect: CardEffect) -> i64:
        state = judge.state
        chosen = scope.lookup(self.name) is not None
        cards = self.still_legal(state, scope) if chosen else self.selector.collect(state, scope)
        most = self.most.value(state, scope)
        worths = _worths_of_targets(judge, scope, effect, cards, most)
        worths.sort()
        least = i64(len(cards)) if chosen else self.least.value(state, scope)
        total: i64 = 0
        for rank in range(min(most, len(worths))):
            worth = worths[len(worths) - 1 - rank]
            if rank < least or worth > 0:
                total += worth
        return total

    def sorts(self, review: Review) -> CardSorts:
        return self.selector.sorts(review)


def _worths_of_targets(
    judge: Judge, scope: Scope, effect: CardEffect, cards: list[Card], most: i64
) -> list[int]:
    """Returns the worths of the targets among which the best `most` are likely to be.

    With enough good targets, a player's bystanders are left out. So are their allies, if those
    targets are foes and the effect has been seen to harm an ally.
    """
    game = magic(judge.state)
    is_own = judge.favor(scope, judge.seat) > 0
    worths: list[int] = []
    worth: i64 = 0
    wanted: i64 = 0  # how many more twins of the last card could be targets
    good: i64 = 0
    good_foes: i64 = 0
    harms_allies = False
    last: Card | None = None
    at: i64 = len(cards)
    while at > 0:  # backwards, since bystanders come first and the enemy last
        at -= 1
        card = cards[at]
        if is_own and good >= most and card.controller == NOBODY:
            continue
        is_ally = judge.favor(scope, card.controller) > 0
        if is_own and is_ally and harms_allies and good_foes >= most:
            continue
        if last is None or not look_alike(game, judge.seat, last, card):
            wanted = most if game.can_target(scope, card) else i64(0)
            worth = worth_of_targeting(judge, scope, effect, card) if wanted else i64(0)
            last = card
        if wanted:
            wanted -= 1
            worths.append(worth)
            if worth > 0:
                good += 1
                good_foes += 0 if is_ally else 1
            harms_allies = harms_allies or (is_ally and worth < 0)
    return worths


def worth_of_targeting(judge: Judge, scope: Scope, effect: CardEffect, card: Card) -> i64:
    suits = effect.suits(judge.state, scope, card)
    return effect.worth_on(judge, scope, card) if suits else i64(0)


@final
class ChooseTargets(Choice):
    """This choice picks the targets for one use of the word "target"."""

    def __init__(self, target: Target, effect: OnCards) -> None:
        self.target = target
        self.effect = effect
        self.context: Effect | None = None
        """A larger effect by which a target must be judged: it names numbers or uses pronouns."""
        self.dependents: list[Choice] = []
        """The later targets whose descriptions speak of this one."""

    def possible(self, state: State, scope: Scope) -> bool:
        if not self.dependents or self.target.least.value(state, scope) == 0:
            return self.target.possible(state, scope, self.effect)
        cards = self.target.candidates(state, scope)
        return any(self._leaves_targets(state, scope, card) for card in cards)

    def run(self, state: State, frame: Frame) -> None:
        answer = frame.take_answer()
        if answer != NO_ANSWER and answer != PASS:
            frame.picked.add(card_of(answer))
        if answer != PASS and frame.picked.size < self.target.most.value(state, frame):
            left = self.target.candidates(state, frame)
            if frame.picked.size:
                left = [card for card in left if not frame.picked.has(card.index)]
            if self.dependents:
                left = [card for card in left if self._leaves_targets(state, frame, card)] or left
            if left:
                if frame.picked.size >= self.target.least.value(state, frame):
                    state.offer(PASS)
                offer_picks(state, frame, left)
                state.ask(frame.controller)
                return
        frame.finish()
        self.settle(state, frame, picked_cards(state, frame))

    def _leaves_targets(self, state: State, scope: Scope, card: Card) -> bool:
        aimed = scope.fork()
        aimed.bind(cast(Choose, self.effect).name, [card])
        return can_choose(state, aimed, self.dependents)

    def settle(self, state: State, scope: Scope, cards: list[Card]) -> None:
        if isinstance(self.effect, Choose):
            scope.bind(self.effect.name, cards)  # a later target may speak of this one
        self.target.fix(state, scope, cards)

    def count_targets(self, state: State, scope: Scope, only_legal: bool) -> i64:
        return self.target.count_chosen(state, scope, only_legal)

    def worth_of_answer(self, judge: Judge, scope: Scope, answer: i64) -> i64:
        if answer == PASS:
            return 0
        card, context = judge.state.cards[card_of(answer)], self.context
        if context is None:
            worth = worth_of_targeting(judge, scope, self.effect, card)
        else:
            worth = context.worth(judge, self._aimed(scope, [card]))
            if judge.state.options.has(PASS):  # else only the differences between targets count
                worth -= context.worth(judge, self._aimed(scope, []))
        return worth - 1 if card.controller == NOBODY else worth  # in doubt, spare a bystander

    def _aimed(self, scope: Scope, cards: list[Card]) -> Scope:
        aimed = scope.fork()
        aimed.bind(self.target.name, cards)
        return aimed

    def describe(self, state: State, frame: Frame, answer: i64) -> str:
        if answer == PASS:
            return _("target no more") if frame.picked.size else _("target nothing")
        card = state.cards[card_of(answer)]
        describe_card = magic(state).describe_card(card)
        if card.zone == BATTLEFIELD and card.controller not in (NOBODY, frame.controller):
            player = state.name(state.cards[card.controller])
            return _("target {card} of {player}", card=describe_card, player=player)
        return _("target {card}", card=describe_card)


@final
class Modal(Effect):
    """This effect carries out the chosen modes in written order. Its binding is their mask."""

    def __init__(self, least: i64, most: Amount, first: Effect, rest: list[Effect]) -> None:
        self.least = least
        self.most = most
        self.modes = [first, *rest]
        self.choices = [choices_in(mode) for mode in self.modes]
        self.name = f"modes {id(self)}"
        self.is_new_for: i64 = NOBODY
        """The duration for which the source may choose each mode only once, if there is one."""

    def _name_of_used(self, state: State) -> str:
        turn = magic(state).turns_taken if self.is_new_for == THIS_TURN else i64(0)
        return f"{self.name} used {turn}"

    def used(self, state: State, scope: Scope) -> i64:
        source = None if self.is_new_for == NOBODY else state.find(scope.source)
        binding = None if source is None else source.scope().lookup(self._name_of_used(state))
        return i64(0) if binding is None else binding.number

    def use(self, state: State, scope: Scope, modes: i64) -> None:
        scope.bind_number(self.name, modes)
        if self.is_new_for != NOBODY:
            used = self.used(state, scope) | modes
            remember(state, scope.source, self._name_of_used(state), [], used)

    def chosen(self, scope: Scope) -> i64:
        binding = scope.lookup(self.name)
        return i64(0) if binding is None else binding.number

    def open_modes(self, state: State, scope: Scope) -> list[int]:
        used = self.used(state, scope)
        unused = [n for n in range(len(self.modes)) if used >> n & 1 == 0]
        return [n for n in unused if can_choose(state, scope, self.choices[n])]

    def run(self, state: State, frame: Frame) -> None:
        if frame.step == len(self.modes):
            frame.finish()
            return
        frame.step += 1
        if self.chosen(frame) >> (frame.step - 1) & 1:
            state.call(self.modes[frame.step - 1])

    def worth(self, judge: Judge, scope: Scope) -> i64:
        numbers = self.open_modes(judge.state, scope)
        worths: list[int] = [self.modes[number].worth(judge, scope) for number in numbers]
        worths.sort()
        worths.reverse()
        most = self.most.value(judge.state, scope)
        return sum([w for rank, w in enumerate(worths[:most]) if rank < self.least or w > 0])


# The fields of a `ChooseModes` frame.
MODE_COUNT: Final = 0
_MODES_CHOSEN: Final = 1  # a bit for each


@final
class ChooseModes(Choice):
    """The player chooses modes, one at a time, and then what each of them needs."""

    def __init__(self, modal: Modal) -> None:
        self.modal = modal

    def possible(self, state: State, scope: Scope) -> bool:
        return len(self.modal.open_modes(state, scope)) >= self.modal.least

    def run(self, state: State, frame: Frame) -> None:
        modal = self.modal
        answer = frame.take_answer()
        if answer != NO_ANSWER and answer != PASS:
            frame[_MODES_CHOSEN] |= 1 << detail_of(answer)
            frame[MODE_COUNT] += 1
        if (
            frame.step == 0
            and answer != PASS
            and frame[MODE_COUNT] < modal.most.value(state, frame)
        ):
            left = [n for n in modal.open_modes(state, frame) if frame[_MODES_CHOSEN] >> n & 1 == 0]
            if left:
                if frame[MODE_COUNT] >= modal.least:
                    state.offer(PASS)
                for number in left:
                    state.offer(action(OPTION, 0, number))
                state.ask(frame.controller)
                return
        if frame.step == 0:
            modal.use(state, frame, frame[_MODES_CHOSEN])
        choices = self.choices_of(frame[_MODES_CHOSEN])
        if frame.step == len(choices):
            frame.finish()
        else:
            frame.step += 1
            state.call(choices[frame.step - 1])

    def choices_of(self, mask: i64) -> list[Choice]:
        return [c for n, choices in enumerate(self.modal.choices) if mask >> n & 1 for c in choices]

    def count_targets(self, state: State, scope: Scope, only_legal: bool) -> i64:
        return count_targets(state, scope, self.choices_of(self.modal.chosen(scope)), only_legal)

    def worth_of_answer(self, judge: Judge, scope: Scope, answer: i64) -> i64:
        if answer == PASS:
            return 0
        return self.modal.modes[detail_of(answer)].worth(judge, scope)

    def describe(self, state: State, frame: Frame, answer: i64) -> str:
        if answer == PASS:
            return _("choose no more modes")
        return _("choose to {effect}", effect=self.modal.modes[detail_of(answer)].text)


@final
class ConditionalChoice(Choice):
    """This choice is made only if some cost was paid, or only if it was not (CR 601.2c)."""

    def __init__(self, condition: Condition, wanted: bool, choice: Choice) -> None:
        self.condition = condition
        self.wanted = wanted
        self.choice = choice

    def applies(self, state: State, scope: Scope) -> bool:
        return self.condition.holds(state, scope) == self.wanted

    def possible(self, state: State, scope: Scope) -> bool:
        return not self.applies(state, scope) or self.choice.possible(state, scope)

    def run(self, state: State, frame: Frame) -> None:
        frame.finish()
        if self.applies(state, frame):
            state.call(self.choice)

    def count_targets(self, state: State, scope: Scope, only_legal: bool) -> i64:
        applies = self.applies(state, scope)
        return self.choice.count_targets(state, scope, only_legal) if applies else i64(0)


def _is_settled_in_casting(condition: Condition) -> bool:
    return isinstance(condition.test if isinstance(condition, Negated) else condition, Paid)


def target_choices_in(state: State, scope: Scope, choices: list[Choice]) -> list[ChooseTargets]:
    """Returns the choices of targets that a spell on the stack has made."""
    target_choices: list[ChooseTargets] = []
    for choice in choices:
        if isinstance(choice, ChooseTargets):
            target_choices.append(choice)
        elif isinstance(choice, ChooseModes):
            target_choices += target_choices_in(
                state, scope, choice.choices_of(choice.modal.chosen(scope))
            )
        elif isinstance(choice, ConditionalChoice) and choice.applies(state, scope):
            target_choices += target_choices_in(state, scope, [choice.choice])
    return target_choices


def targets_of(scope: Scope) -> list[int]:
    """Returns the refs of all that an entry of the stack targets."""
    refs: dict[str, list[int]] = {}
    binding = scope.bindings
    while binding is not None:
        if binding.name.startswith(TARGET):
            refs.setdefault(binding.name, binding.refs)
        binding = binding.earlier
    return [ref for chosen in refs.values() for ref in chosen]


class Choosing(Effect):
    """This effect has its own way to choose its targets."""

    def choices(self) -> list[Choice]:
        raise NotImplementedError


def choices_in(node: Node) -> list[Choice]:
    """Returns the node's choices in written order. An ability within it makes its own later."""
    if isinstance(node, (Ability, Sustain, Reflexive)):
        return []
    if isinstance(node, Modal):
        return [ChooseModes(node)]
    if isinstance(node, Choosing):
        return node.choices()
    found: list[Choice] = []
    if isinstance(node, If) and _is_settled_in_casting(node.condition):
        found += [
            ConditionalChoice(node.condition, True, choice) for choice in choices_in(node.then)
        ]
        if node.otherwise is not None:
            found += [
                ConditionalChoice(node.condition, False, c) for c in choices_in(node.otherwise)
            ]
        return found
    if isinstance(node, OnCards) and isinstance(node.selection, Target):
        found.append(ChooseTargets(node.selection, node))
    for part in node.parts:
        found += choices_in(part)
    if isinstance(node, Choose) and isinstance(node.selection, Target):
        later = [choice for choice in found[1:] if _speaks_of(choice, node.name)]
        cast(ChooseTargets, found[0]).dependents = later
    if isinstance(node, Effect) and _is_a_context(node):
        for choice in found:
            if isinstance(choice, ChooseTargets):
                choice.context = node
    return found


def _speaks_of(choice: Choice, name: str) -> bool:
    nodes = choice.target.selector.walk() if isinstance(choice, ChooseTargets) else []
    return any(node.needs_name() == name for node in nodes)


def _is_a_context(effect: Effect) -> bool:
    if isinstance(effect, Sequence):
        return speaks_of_cards(effect.steps)
    return not isinstance(effect, OnCards) and len(effect.binds_names()) > 0


def speaks_of_cards(steps: list[Effect]) -> bool:
    """Returns whether a later step has a pronoun."""
    return any(isinstance(node, Named) for step in steps[1:] for node in step.walk())


def can_choose(state: State, scope: Scope, choices: list[Choice]) -> bool:
    for choice in choices:
        if not (choice.possible(state, scope) or _is_a_dependent(choice, choices)):
            return False
    return True


def _is_a_dependent(choice: Choice, choices: list[Choice]) -> bool:
    """Such a target is tried with the one that it speaks of, and cannot be found without it."""
    return any(isinstance(other, ChooseTargets) and choice in other.dependents for other in choices)


def count_targets(state: State, scope: Scope, choices: list[Choice], only_legal: bool) -> i64:
    count: i64 = 0
    for choice in choices:
        count += choice.count_targets(state, scope, only_legal)
    return count


def has_lost_its_targets(state: State, scope: Scope, choices: list[Choice]) -> bool:
    chosen = count_targets(state, scope, choices, False)
    return chosen > 0 and count_targets(state, scope, choices, True) == 0
