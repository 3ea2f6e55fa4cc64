"""This module casts spells, activates abilities, and resolves what is on the stack."""

from __future__ import annotations

from typing import Final, cast, final

from mypy_extensions import i64

from sim.engine.abilities import Ability, Static, Triggered
from sim.engine.actions import NO_ANSWER, OPTION, action, detail_of
from sim.engine.cards import Card
from sim.engine.events import happened
from sim.engine.index import pin_to_cards
from sim.engine.judge import Judge
from sim.engine.moves import move, move_to, set_tapped
from sim.engine.nodes import Effect
from sim.engine.query import abilities, conditions_hold
from sim.engine.scopes import AbilityInstance, Frame, Scope
from sim.engine.state import State
from sim.engine.terms import (
    BATTLEFIELD,
    BY_ABILITY,
    BY_RULE,
    GRAVEYARD,
    INDEFINITELY,
    KEYWORDS,
    STACK,
    TYPES,
)
from sim.engine.words.references import This
from sim.magic.rules.cards import (
    Activated,
    Choice,
    MagicDefinition,
    Spell,
    Usable,
    face,
    magic_card,
)
from sim.magic.rules.colors_spent import pay_in_colors
from sim.magic.rules.costs import NO_COST
from sim.magic.rules.mana import gather_mana, note_mana_ability, pay
from sim.magic.rules.mechanics import (
    ADVENTURE,
    FRONT_FACE,
    THEN_EXILED,
    AfterResolving,
    Permit,
    Price,
    code_of,
    note_deed,
)
from sim.magic.rules.state import Magic, magic
from sim.magic.rules.targets import can_choose, choices_in, has_lost_its_targets
from sim.magic.rules.usable import (
    affordable_x,
    cost_change,
    possible_xs,
    surcharge,
    taps_source,
    with_x,
)
from sim.magic.terms import BESTOWED, COMMAND, EXILE, IS_CAST, PERMANENT
from sim.messages import _


def play_land(game: Magic, seat: i64, card: Card, new_face: MagicDefinition | None) -> None:
    game.lands_played[seat] += 1
    if game.observed:
        game.note(card, "played")
    if new_face is not None:
        magic_card(card).new_face = new_face
        game.become(card, new_face)  # the face's own replacements apply as it enters
    origin = card.zone
    move_to(game, card, BATTLEFIELD, 0, seat)
    note_deed(game, card, _LAND_PLAY)
    if origin == EXILE:
        note_deed(game, card, code_of("land play from exile"))


_LAND_PLAY: Final = code_of("land play")


# The fields of an `Announcing` frame.
_PARTS_DONE: Final = 0  # of the choices, and later of the costs
_EXTRA_MANA: Final = 1  # generic mana beyond the printed cost


def cast_spell(game: Magic, seat: i64, card: Card, spell: Spell) -> None:
    """Puts a spell on the stack. A player who has no mana pays none."""
    free = not game.has_resources(seat)
    extra = i64(0) if free else cost_change(game, seat, card, spell)
    origin, cast_card = card.zone, magic_card(card)
    if origin == COMMAND:
        game.commander_casts[card.owner] += 1
    if game.observed:
        game.note(card, "played")
    cast_card.new_face = spell.new_face
    move_to(game, card, STACK, 0, seat)
    cast_card.cast_from = origin
    cast_card.memory = spell.payments
    cast_card.bound_for_exile = spell.permit_flags & THEN_EXILED != 0
    frame = _announce(game, AbilityInstance(spell, card.scope()), FREELY if free else PAYING)
    frame[_EXTRA_MANA] = extra


def activate(game: Magic, card: Card, ability: Activated) -> None:
    instance = AbilityInstance(ability, card.scope())
    if ability.uses_per_turn or ability.is_loyalty:
        game.used.append(instance)
    extra = surcharge(game, card, ability)
    if game.heeds_deeds:
        _note_activation(game, card, ability)
    _announce(game, instance, PAYING)[_EXTRA_MANA] = extra


def _note_activation(game: Magic, card: Card, ability: Activated) -> None:
    """The player is credited with any activation, and the card if it is a permanent."""
    if ability.adds_mana:
        note_mana_ability(game, card, ability.taps)
    elif not ability.skips_stack:
        note_deed(game, game.cards[card.controller], code_of("activation"))
        if card.zone == BATTLEFIELD:
            note_deed(game, card, code_of("activation"))
        if ability.label or ability.is_loyalty:
            note_deed(game, card, code_of(f"{ability.label or 'loyalty'} activation"))


def put_away(game: Magic, spell: Card) -> None:
    """Moves a spell that has resolved or failed to the graveyard, or to exile."""
    move(game, spell, EXILE if magic_card(spell).bound_for_exile else GRAVEYARD)


def stack_trigger(game: Magic, instance: AbilityInstance) -> None:
    """Puts a triggered ability on the stack, unless it lacks a legal target."""
    choices = _choices_of(game, instance.ability)
    if len(choices) == 0:
        game.stack.append(instance)
    elif can_choose(game, instance, choices):
        _announce(game, instance, FREELY)


def _announce(game: Magic, instance: AbilityInstance, procedure: Announcing) -> Frame:
    game.stack.append(instance)
    return game.begin(procedure, instance, BY_RULE)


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
    """This effect completes the top of the stack."""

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
            if frame[_PARTS_DONE] < len(choices):
                frame[_PARTS_DONE] += 1
                game.call(choices[frame[_PARTS_DONE] - 1])
                return
            frame.step, frame[_PARTS_DONE] = _MANA, 0
        if not isinstance(ability, Usable) or self._has_paid(game, frame, ability):
            frame.finish()
            _complete(game, frame, ability)

    def _asks_x(self, game: Magic, frame: Frame, usable: Usable) -> bool:
        if self.free or not usable.has_x:
            return False
        answer = frame.take_answer()
        if answer != NO_ANSWER:
            frame.bind_number("X", detail_of(answer))
            frame[_EXTRA_MANA] += detail_of(answer) * usable.mana.xs
            return False
        gather_mana(game, frame.controller)
        most = affordable_x(
            game, frame.controller, game.card(frame.source), usable, frame[_EXTRA_MANA]
        )
        for x in possible_xs(game, frame, usable, most) or [0]:
            game.offer(action(OPTION, 0, x))
        game.ask(frame.controller)
        return True

    def _has_paid(self, game: Magic, frame: Frame, usable: Usable) -> bool:
        card = game.card(frame.source)
        if frame.step == _MANA:
            frame.step = _OTHER_COSTS
            taps = taps_source(usable)
            if not (self.free or _pays_mana(game, frame, usable, card, taps)):
                _abandon(game, frame)
                return False
            if taps:
                set_tapped(game, card, True)
            if game.frame is not frame:
                return False
        if frame[_PARTS_DONE] == len(usable.costs):
            return True
        cost = usable.costs[frame[_PARTS_DONE]]
        frame[_PARTS_DONE] += 1
        if cost.possible(game, frame):
            game.call(cost).cause = BY_ABILITY
        else:
            _abandon(game, frame)
        return False

    def worth_of_answer(self, judge: Judge, scope: Scope, answer: i64) -> i64:
        usable = cast(Usable, magic(judge.state).stack[-1].ability)
        x = detail_of(answer)
        imagined = with_x(scope, x)
        worth = 100 * x if usable.effect is None else usable.effect.worth(judge, imagined)
        for cost in usable.costs:
            worth += cost.worth(judge, imagined)
        return worth

    def describe(self, state: State, frame: Frame, answer: i64) -> str:
        return _("choose X = {number}", number=detail_of(answer))


def _pays_mana(game: Magic, frame: Frame, usable: Usable, card: Card, taps: bool) -> bool:
    if isinstance(usable, Spell) and len(face(card).wanted_colors) > 0:
        return pay_in_colors(game, frame, usable.mana, frame[_EXTRA_MANA], card)
    return pay(game, frame.controller, usable.mana, frame[_EXTRA_MANA], card, taps)


def _abandon(game: Magic, frame: Frame) -> None:
    """Gives up when one cost has used up what another needed. The spell and payments are lost."""
    frame.finish()
    if game.narrating:
        game.say(_("the rest of the cost cannot be paid"))
    if isinstance(game.stack.pop().ability, Spell):
        put_away(game, game.card(frame.source))


def _complete(game: Magic, frame: Frame, ability: Ability) -> None:
    game.stack.pop()
    if isinstance(ability, Activated) and ability.skips_stack:
        game.begin(cast(Effect, ability.effect), frame, BY_ABILITY)
        return
    game.stack.append(AbilityInstance(ability, frame))
    if isinstance(ability, Spell):
        card = game.card(frame.source)
        magic_card(card).memory = frame.bindings
        game.spells_cast[frame.controller] += 1
        happened(game, IS_CAST, card, magic_card(card).mana_spent)


def resolve_top(game: Magic) -> None:
    instance = game.stack.pop()
    ability = instance.ability
    game.needs_state_check = True
    if isinstance(ability, Spell) and game.find(instance.source) is None:
        return
    if has_lost_its_targets(game, instance, _choices_of(game, ability)):
        if game.narrating:
            game.say(_("{card} has lost its target", card=game.name(game.card(instance.source))))
        if isinstance(ability, Spell):
            _fizzle(game, instance)
    elif isinstance(ability, Usable):
        if isinstance(ability, Spell):
            game.begin(FINISHING, instance, BY_RULE)
        if ability.effect is not None:
            game.begin(ability.effect, instance, BY_ABILITY)
        if game.heeds_deeds and ability.label == "crew" and game.find(instance.source) is not None:
            note_deed(game, game.card(instance.source), code_of("being crewed"))
    elif conditions_hold(game, ability, instance):
        if game.narrating:
            game.say_ability(game.card(instance.source), ability.text)
        game.begin(cast(Triggered, ability).effect, instance, BY_ABILITY)


def _fizzle(game: Magic, spell: AbilityInstance) -> None:
    """A spell with no target left is put away. A bestowed one resolves as a creature."""
    card = magic_card(game.card(spell.source))
    if card.definition.stats[KEYWORDS] & BESTOWED:
        card.new_face = None
        game.become(card, card.printed)
        game.begin(FINISHING, spell, BY_RULE)
    else:
        put_away(game, card)


@final
class Finishing(Effect):
    """This effect puts a resolved spell where it belongs, unless its own effect has moved it."""

    def run(self, state: State, frame: Frame) -> None:
        game = magic(state)
        card = state.find(frame.source)
        if card is not None and frame.step == 0 and _begins_after_resolving(game, card):
            frame.step = 1
            return
        frame.finish()
        if card is None:
            return
        if card.definition.stats[TYPES] & PERMANENT:
            move_to(state, card, BATTLEFIELD, 0, card.controller)
        elif _is_an_adventure(card):
            move(state, card, EXILE)
            pin_to_cards(state, BACK_FROM_ADVENTURE, frame, [card], INDEFINITELY)
        else:
            put_away(game, card)


def _begins_after_resolving(game: Magic, card: Card) -> bool:
    if card.definition.stats[TYPES] & PERMANENT or magic_card(card).bound_for_exile:
        return False
    for ability in abilities(game, card):
        if isinstance(ability, AfterResolving) and conditions_hold(game, ability, card.scope()):
            game.begin(ability.effect, card.scope(), BY_ABILITY)
            return True
    return False


def _is_an_adventure(card: Card) -> bool:
    printed = cast(MagicDefinition, card.printed)
    return printed.layout == ADVENTURE and card.definition is printed.other


BACK_FROM_ADVENTURE: Final = Static(This(), Permit("", Price(NO_COST, False, []), FRONT_FACE))
PAYING: Final = Announcing(False)
FREELY: Final = Announcing(True)
FINISHING: Final = Finishing()
