"""Casting spells, activating abilities, and resolving what is on the stack."""

from __future__ import annotations

from typing import Final, cast, final

from mypy_extensions import i64

from sim.engine.abilities import Ability, Triggered
from sim.engine.actions import NO_ANSWER, OPTION, action, detail_of
from sim.engine.cards import Card
from sim.engine.events import happened, has_uses_left, new_event
from sim.engine.judge import Judge
from sim.engine.moves import move, move_to, set_tapped
from sim.engine.nodes import Effect
from sim.engine.query import conditions_hold, freeze, value, works_here
from sim.engine.scopes import Frame, Live, Scope
from sim.engine.state import State
from sim.engine.terms import (
    BATTLEFIELD,
    BY_ABILITY,
    BY_RULE,
    GRAVEYARD,
    NOBODY,
    STACK,
    TYPES,
)
from sim.games.city.magic.cards import Activated, Choice, Spell, Usable, face, magic_card
from sim.games.city.magic.mana import can_pay, gather, largest_x, pay
from sim.games.city.magic.state import Magic, magic
from sim.games.city.magic.targets import can_choose, choices_in, has_lost_its_targets
from sim.games.city.magic.terms import (
    CANNOT_ACTIVATE,
    COMMAND,
    COST_CHANGE,
    IS_CAST,
    LAND,
    PERMANENT,
)

COMMANDER_TAX: Final = 2


def cost_change(game: Magic, card: Card) -> i64:
    """The generic mana that casting the card costs beyond what is printed."""
    change: i64 = 0
    origin = card.zone
    if origin == COMMAND:
        change += COMMANDER_TAX * game.commander_casts[card.owner]
    for discount in face(card).discounts:
        if conditions_hold(game, discount, card.scope()):
            change -= discount.amount.value(game, card.scope())
    card.zone = STACK  # a cost is worked out once the card is a spell (CR 601.2)
    change += value(game, card, COST_CHANGE)
    card.zone = origin
    return change


def can_cast(game: Magic, seat: i64, card: Card) -> bool:
    """After `gather`, and whatever its timing."""
    printed = face(card)
    return printed.castable and _can_use(game, seat, card, printed.spell, cost_change(game, card))


def can_cast_free(game: Magic, card: Card) -> bool:
    types = card.definition.stats[TYPES]
    return types & LAND == 0 and _is_possible(game, card.scope(), face(card).spell)


def is_ready(game: Magic, card: Card, ability: Activated) -> bool:
    """Whether nothing but its timing, its costs and its targets can stand in its way."""
    if not works_here(ability, card) or (ability.taps and (card.tapped or game.is_sick(card))):
        return False
    return has_uses_left(game, ability, card.ref) and not game.keywords(card) & CANNOT_ACTIVATE


def can_activate(game: Magic, seat: i64, card: Card, ability: Activated) -> bool:
    """After `gather` and `is_ready`."""
    return _can_use(game, seat, card, ability, 0)


def _can_use(game: Magic, seat: i64, card: Card, usable: Usable, extra: i64) -> bool:
    taps = _taps(usable)
    if not can_pay(game, seat, usable.mana, extra, card, taps):
        return False
    if usable.mana.xs == 0 or len(usable.choices) == 0:
        return _is_possible(game, card.scope(), usable)
    return len(_possible_xs(game, card.scope(), usable, extra)) > 0


def _is_possible(game: Magic, scope: Scope, usable: Usable) -> bool:
    for cost in usable.costs:
        if not cost.possible(game, scope):
            return False
    return conditions_hold(game, usable, scope) and can_choose(game, scope, usable.choices)


def _possible_xs(game: Magic, scope: Scope, usable: Usable, extra: i64) -> list[int]:
    card = game.card(scope.source)
    most = largest_x(game, scope.controller, usable.mana, extra, card, _taps(usable))
    return [x for x in range(most + 1) if _is_possible(game, with_x(scope, x), usable)]


def with_x(scope: Scope, x: i64) -> Scope:
    imagined = scope.fork()
    imagined.bind_number("X", x)
    return imagined


def _taps(ability: Ability) -> bool:
    return isinstance(ability, Activated) and ability.taps


def play_land(game: Magic, card: Card) -> None:
    game.lands_played[card.owner] += 1
    if game.observed:
        game.note(card, "played")
    move(game, card, BATTLEFIELD)


def cast_spell(game: Magic, seat: i64, card: Card, free: bool = False) -> None:
    extra = i64(0) if free else cost_change(game, card)
    if card.zone == COMMAND:
        game.commander_casts[card.owner] += 1
    if game.observed:
        game.note(card, "played")
    move_to(game, card, STACK, 0, seat)
    _announce(game, Live(face(card).spell, card.scope()), FREELY if free else PAYING).mark = extra


def activate(game: Magic, card: Card, ability: Activated) -> None:
    live = Live(ability, card.scope())
    if ability.uses_per_turn:
        game.used.append(live)
    _announce(game, live, PAYING)


def stack_trigger(game: Magic, live: Live) -> None:
    """One that lacks a legal target is lost."""
    choices = _choices_of(game, live.ability)
    if len(choices) == 0:
        game.stack.append(live)
    elif can_choose(game, live, choices):
        _announce(game, live, FREELY)


def _announce(game: Magic, live: Live, procedure: Announcing) -> Frame:
    game.stack.append(live)
    return game.begin(procedure, live, BY_RULE)


def _choices_of(game: Magic, ability: Ability) -> list[Choice]:
    if isinstance(ability, Usable):
        return ability.choices
    effect = cast(Triggered, ability).effect
    choices = game.choices.get(effect)
    if choices is None:
        choices = game.choices[effect] = choices_in(effect)
    return choices


# The steps of putting something on the stack (CR 601.2).
_X: Final = 0
_CHOICES: Final = 1
_MANA: Final = 2
_OTHER_COSTS: Final = 3


@final
class Announcing(Effect):
    """Completes the top of the stack. `frame.mark` is generic mana beyond the printed cost."""

    def __init__(self, free: bool) -> None:
        self.free = free

    def run(self, state: State, frame: Frame) -> None:
        game = magic(state)
        ability = game.stack[-1].ability
        if frame.step == _X and isinstance(ability, Usable) and self._asks_x(game, frame, ability):
            return
        if frame.step <= _CHOICES:
            frame.step = _CHOICES
            choices = _choices_of(game, ability)
            if frame.count < len(choices):
                frame.count += 1
                game.call(choices[frame.count - 1])
                return
            frame.step, frame.count = _MANA, 0
        if not isinstance(ability, Usable) or self._has_paid(game, frame, ability):
            frame.finish()
            _complete(game, frame, ability)

    def _asks_x(self, game: Magic, frame: Frame, usable: Usable) -> bool:
        if usable.mana.xs == 0 or self.free:
            return False
        answer = frame.take_answer()
        if answer != NO_ANSWER:
            frame.bind_number("X", detail_of(answer))
            frame.mark += detail_of(answer) * usable.mana.xs
            return False
        gather(game, frame.controller)
        for x in _possible_xs(game, frame, usable, frame.mark) or [0]:
            game.offer(action(OPTION, 0, x))
        game.ask(frame.controller)
        return True

    def _has_paid(self, game: Magic, frame: Frame, usable: Usable) -> bool:
        card = game.card(frame.source)
        if frame.step == _MANA:
            frame.step = _OTHER_COSTS
            taps = _taps(usable)
            if not (self.free or pay(game, frame.controller, usable.mana, frame.mark, card, taps)):
                _abandon(game, frame)
                return False
            if taps:
                set_tapped(game, card, True)
            if usable.costs and card.zone == BATTLEFIELD:
                # Its cost may take the card away, and its effect may ask what it was like.
                frame.event = event = new_event(game, NOBODY, card)
                event.last_known = freeze(game, card)
            if game.frame is not frame:
                return False
        if frame.count == len(usable.costs):
            return True
        cost = usable.costs[frame.count]
        frame.count += 1
        if cost.possible(game, frame):
            game.call(cost).cause = BY_ABILITY
        else:
            _abandon(game, frame)
        return False

    def worth_of_answer(self, judge: Judge, scope: Scope, answer: i64) -> i64:
        effect = cast(Usable, magic(judge.state).stack[-1].ability).effect
        x = detail_of(answer)
        return x if effect is None else effect.worth(judge, with_x(scope, x))

    def describe(self, state: State, frame: Frame, answer: i64) -> str:
        return f"choose X = {detail_of(answer)}"


def _abandon(game: Magic, frame: Frame) -> None:
    """One cost has used up what another needed. What was paid is lost, and so is a spell."""
    frame.finish()
    if game.narrating:
        game.say("the rest of the cost cannot be paid")
    if isinstance(game.stack.pop().ability, Spell):
        move(game, game.card(frame.source), GRAVEYARD)


def _complete(game: Magic, frame: Frame, ability: Ability) -> None:
    game.stack.pop()
    if isinstance(ability, Activated) and ability.skips_stack:
        game.begin(cast(Effect, ability.effect), frame, BY_ABILITY)
        return
    game.stack.append(Live(ability, frame))
    if isinstance(ability, Spell):
        card = game.card(frame.source)
        magic_card(card).memory = frame.bindings
        happened(game, IS_CAST, card)


def resolve_top(game: Magic) -> None:
    live = game.stack.pop()
    ability = live.ability
    game.unsettled = True
    if isinstance(ability, Spell) and game.find(live.source) is None:
        return
    if has_lost_its_targets(game, live, _choices_of(game, ability)):
        if game.narrating:
            game.say(f"{game.name(game.card(live.source))} has lost its target")
        if isinstance(ability, Spell):
            move(game, game.card(live.source), GRAVEYARD)
    elif isinstance(ability, Usable):
        if isinstance(ability, Spell):
            game.begin(FINISHING, live, BY_RULE)
        if ability.effect is not None:
            game.begin(ability.effect, live, BY_ABILITY)
    elif conditions_hold(game, ability, live):
        if game.narrating:
            source = game.name(game.card(live.source))
            game.say(f"{source}: {_shortened(ability.text)}")
        game.begin(cast(Triggered, ability).effect, live, BY_ABILITY)


def _shortened(text: str) -> str:
    """A dice table is not read out at every roll."""
    before, roll, table = text.partition("roll d")
    return before + roll + table.partition(" (")[0]


@final
class Finishing(Effect):
    """Puts a spell that has resolved where it belongs, unless its own effect has moved it."""

    def run(self, state: State, frame: Frame) -> None:
        frame.finish()
        card = state.find(frame.source)
        if card is None:
            return
        if card.definition.stats[TYPES] & PERMANENT:
            move_to(state, card, BATTLEFIELD, 0, card.controller)
        else:
            move(state, card, GRAVEYARD)


PAYING: Final = Announcing(False)
FREELY: Final = Announcing(True)
FINISHING: Final = Finishing()
