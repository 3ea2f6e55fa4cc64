"""This module lists the options for playing a card: its face, its permit and its optional costs.

An option is the detail of an action. Its lowest bit is the face, the next seven number the permit
from 1, and then come five bits for each optional cost, which count how often it is paid.
"""

from __future__ import annotations

from typing import Final, cast, final

from mypy_extensions import i64

from sim.engine.abilities import Static
from sim.engine.actions import ACCEPT, NO_ANSWER, OPTION, PASS, action, card_of, detail_of, verb_of
from sim.engine.cards import Card
from sim.engine.events import has_uses_left
from sim.engine.judge import Judge
from sim.engine.nodes import Effect
from sim.engine.query import is_modified, modifiers_on, value, works_here
from sim.engine.scopes import AbilityInstance, Binding, Frame, Scope
from sim.engine.state import State
from sim.engine.terms import BY_RULE, FOREVER, HAND, TYPES
from sim.magic.rules.cards import MagicDefinition, Spell, face
from sim.magic.rules.costs import NO_COST, mana_cost
from sim.magic.rules.mana import gather_mana
from sim.magic.rules.mechanics import (
    AT_ANY_TIME,
    BACK,
    FRONT_FACE,
    IN_PLACE_OF_MANA,
    NO_LANDS,
    OTHER_FACE,
    WITH_ANY_MANA,
    Permit,
    Price,
    paid_name,
)
from sim.magic.rules.stack import cast_spell, play_land
from sim.magic.rules.state import Magic, magic
from sim.magic.rules.usable import can_cast, is_forbidden, is_possible, keywords_as_spell, scope_of
from sim.magic.terms import CAST, COMMAND, EXTRA_LANDS, FLASH, LAND, MANA_VALUE, PERMITS, PLAY_LAND
from sim.messages import _, label

_SECOND_FACE: Final = 1
_PERMIT_SHIFT: Final = 1
_MOST_PERMITS: Final = 127
_PAYMENT_SHIFT: Final = 8
_PAYMENT_BITS: Final = 5
_MOST_PAYMENTS: Final = 31
MOST_OPTIONAL_COSTS: Final = 4

FREE: Final = Permit("", Price(NO_COST, False, []), IN_PLACE_OF_MANA | NO_LANDS)


def offer_play_options(game: Magic, seat: i64, card: Card, sorcery_speed: bool) -> None:
    """Offers each option for playing the card. `gather_mana` must have been called."""
    if card.controller == seat and (card.zone == HAND or card.zone == COMMAND):
        _offer_faces(game, seat, card, None, 0, sorcery_speed)
    offered: list[Permit] = []
    for number, instance in enumerate(modifiers_on(game, card, PERMITS)[:_MOST_PERMITS]):
        permit = _permit_in(instance)
        if _is_for(game, instance, seat, card) and permit not in offered:
            offered.append(permit)
            _offer_faces(game, seat, card, permit, (number + 1) << _PERMIT_SHIFT, sorcery_speed)


def _permit_in(instance: AbilityInstance) -> Permit:
    return cast(Permit, cast(Static, instance.ability).modifier)


def _is_for(game: Magic, instance: AbilityInstance, seat: i64, card: Card) -> bool:
    static = cast(Static, instance.ability)
    if not has_uses_left(game, static, instance.source):
        return False
    if instance.held_since == FOREVER and instance.granted_by is None:
        return instance.controller == seat
    if static.self_only:
        return card.controller == seat and works_here(static, card)
    return game.card(instance.source).controller == seat


def has_permit(game: Magic, card: Card) -> bool:
    """Tells whether any player has a permit to play the card."""
    return is_modified(game, card, PERMITS) and len(modifiers_on(game, card, PERMITS)) > 0


def has_shared_permit(game: Magic, seat: i64) -> bool:
    """Tells whether some permit that is pinned to no card may be this player's."""
    for instance in game.modifiers.of(PERMITS):
        outlasts = instance.held_since == FOREVER
        holder = instance.controller if outlasts else game.card(instance.source).controller
        if holder == seat or instance.granted_by is not None:
            return True
    return False


def _faces_under(card: Card, permit: Permit | None) -> list[int]:
    printed = face(card)
    permit_flags = i64(0) if permit is None else permit.permit_flags
    if permit_flags & OTHER_FACE:
        return [] if printed.other is None else [_SECOND_FACE]
    return [0] if printed.layout == BACK or permit_flags & FRONT_FACE else [0, _SECOND_FACE]


def _face_in(card: Card, option: i64) -> MagicDefinition:
    return cast(MagicDefinition, face(card).other) if option & _SECOND_FACE else face(card)


def _offer_faces(
    game: Magic, seat: i64, card: Card, permit: Permit | None, option: i64, sorcery_speed: bool
) -> None:
    permit_flags = i64(0) if permit is None else permit.permit_flags
    for side in _faces_under(card, permit):
        shown = _face_in(card, side)
        if shown.stats[TYPES] & LAND:
            if sorcery_speed and permit_flags & NO_LANDS == 0 and has_land_play(game, seat):
                game.offer_card(seat, PLAY_LAND, card, option | side)
        elif shown.castable or permit_flags & IN_PLACE_OF_MANA:
            quick = sorcery_speed or shown.quick or permit_flags & AT_ANY_TIME != 0
            if quick or gains_flash(game, seat, card, spell_under(game, card, permit, side)):
                _offer_payments(game, seat, card, permit, option | side, 0)


def has_land_play(game: Magic, seat: i64) -> bool:
    return game.lands_played[seat] <= value(game, game.cards[seat], EXTRA_LANDS)


def gains_flash(game: Magic, seat: i64, card: Card, spell: Spell) -> bool:
    return game.grants_flash and keywords_as_spell(game, seat, card, spell) & FLASH != 0


def _offer_payments(
    game: Magic, seat: i64, card: Card, permit: Permit | None, option: i64, number: i64
) -> bool:
    """Offers each count of the optional costs from `number` on. Returns whether any can be cast."""
    optional = _face_in(card, option).optional_costs
    if number == len(optional):
        castable = can_cast(game, seat, card, spell_under(game, card, permit, option))
        if castable:
            game.offer_card(seat, CAST, card, option)
        return castable
    found = False
    for times in range(i64(_MOST_PAYMENTS + 1) if optional[number].repeatable else i64(2)):
        paying = option | times << (_PAYMENT_SHIFT + _PAYMENT_BITS * number)
        if _offer_payments(game, seat, card, permit, paying, number + 1):
            found = True
        elif times > 0:  # with none paid it may only have lacked a target
            break
    return found


def _instance_in(game: Magic, card: Card, option: i64) -> AbilityInstance | None:
    number = option >> _PERMIT_SHIFT & _MOST_PERMITS
    return modifiers_on(game, card, PERMITS)[number - 1] if number else None


def spell_in(game: Magic, chosen: i64) -> Spell:
    """Returns the spell that an action casts."""
    card, option = game.cards[card_of(chosen)], detail_of(chosen)
    instance = _instance_in(game, card, option)
    return spell_under(game, card, None if instance is None else _permit_in(instance), option)


def face_in(game: Magic, chosen: i64) -> MagicDefinition:
    return _face_in(game.cards[card_of(chosen)], detail_of(chosen))


def spell_under(game: Magic, card: Card, permit: Permit | None, option: i64) -> Spell:
    shown = _face_in(card, option)
    if option == 0 and permit is None:
        return shown.spell
    key = (shown.spell, permit, int(option >> _PAYMENT_SHIFT))
    if key not in game.spells:
        game.spells[key] = _varied(shown, permit, option)
    return game.spells[key]


def _times_paid(option: i64, number: i64) -> i64:
    """Returns how often this option pays the card's optional cost of that number."""
    return option >> (_PAYMENT_SHIFT + _PAYMENT_BITS * number) & _MOST_PAYMENTS


def _varied(shown: MagicDefinition, permit: Permit | None, option: i64) -> Spell:
    usual = shown.spell
    spell = Spell(usual.effect, usual.choices)
    spell.conditions = usual.conditions
    spell.new_face = shown if option & _SECOND_FACE else None
    mana, costs = usual.mana.text, usual.costs
    if permit is not None:
        spell.permit_flags = permit.permit_flags
        mana = ("" if permit.permit_flags & IN_PLACE_OF_MANA else mana) + permit.price.mana.text
        costs = costs + permit.price.costs
        if permit.name:
            spell.payments = Binding(paid_name(permit.name), [], 1, None)
    for number, optional in enumerate(shown.optional_costs):
        times = _times_paid(option, number)
        if times:
            mana += optional.price.mana.text * times
            costs = costs + optional.price.costs * times
            spell.payments = Binding(paid_name(optional.name), [], times, spell.payments)
    if spell.permit_flags & WITH_ANY_MANA:
        mana = "{X}" * mana_cost(mana).xs + "{" + str(mana_cost(mana).mana_value) + "}"
    spell.charge(mana_cost(mana), costs)
    return spell


def play(game: Magic, seat: i64, chosen: i64) -> None:
    """Carries out an action that casts a spell or plays a land."""
    card, option = game.cards[card_of(chosen)], detail_of(chosen)
    spell = spell_in(game, chosen)
    instance = _instance_in(game, card, option)
    if instance is not None and instance.ability.uses_per_turn:
        game.used.append(instance)
    if verb_of(chosen) == CAST:
        cast_spell(game, seat, card, spell)
    else:
        play_land(game, seat, card, spell.new_face)


def describe_play(game: Magic, chosen: i64) -> str:
    card, option = game.cards[card_of(chosen)], detail_of(chosen)
    name = game.name(card)
    if option & _SECOND_FACE:
        name = _("{card} as {face}", card=name, face=_face_in(card, option).name)
    playing: str = (
        _("cast {card}", card=name) if verb_of(chosen) == CAST else _("play {card}", card=name)
    )
    if option == 0:
        return playing
    if card.zone not in (HAND, COMMAND):
        playing = _(
            "{playing} from the {zone}", playing=playing, zone=label(game.zone_names[card.zone])
        )
    instance = _instance_in(game, card, option)
    if instance is not None:
        playing = _describe_permit(playing, _permit_in(instance))
    for number, optional in enumerate(_face_in(card, option).optional_costs):
        times = _times_paid(option, number)
        if times == 1:
            playing = _("{playing} with {cost}", playing=playing, cost=optional.name)
        elif times:
            playing = _(
                "{playing} with {cost} × {times}", playing=playing, cost=optional.name, times=times
            )
    return playing


def _describe_permit(playing: str, permit: Permit) -> str:
    if permit.name:
        return _("{playing} by {permit}", playing=playing, permit=permit.name)
    if permit.permit_flags & IN_PLACE_OF_MANA == 0:
        return playing
    if permit.price.text:
        return _("{playing} for {price}", playing=playing, price=permit.price.text)
    return _("{playing} for free", playing=playing)


def faces_at_once(game: Magic, seat: i64, card: Card, permit: Permit) -> list[int]:
    """Returns the faces that can be played now, regardless of timing, as an effect directs."""
    sides: list[int] = []
    for side in _faces_under(card, permit):
        shown, spell = _face_in(card, side), spell_under(game, card, permit, side)
        if shown.stats[TYPES] & LAND:
            fits = permit.permit_flags & NO_LANDS == 0 and game.is_active(seat)
            fits = fits and has_land_play(game, seat)
        elif game.has_resources(seat):
            gather_mana(game, seat)
            fits = shown.castable or permit.permit_flags & IN_PLACE_OF_MANA != 0
            fits = fits and can_cast(game, seat, card, spell)
        else:
            fits = spell.mana is NO_COST and not is_forbidden(game, seat, card, spell)
            fits = fits and is_possible(game, scope_of(seat, card, spell), spell)
        if fits:
            sides.append(side)
    return sides


# The fields of a `PlayingAtOnce` frame.
_COSTS_SETTLED: Final = 0
_WAY: Final = 1  # the face, and the optional costs that are paid


@final
class PlayingAtOnce(Effect):
    """This effect plays the frame's source, once its player has picked a face.

    A player who has no mana is also asked about each optional cost that needs none.
    """

    def __init__(self, permit: Permit) -> None:
        self.permit = permit

    def start(self, game: Magic, seat: i64, card: Card) -> None:
        game.begin(self, Scope(card.ref, seat), BY_RULE)

    def run(self, state: State, frame: Frame) -> None:
        game, seat, card = magic(state), frame.controller, state.find(frame.source)
        answer = frame.take_answer()
        sides = [] if card is None else faces_at_once(game, seat, card, self.permit)
        if card is None or len(sides) == 0:
            frame.finish()
            return
        if answer == NO_ANSWER and len(sides) > 1:
            for side in sides:
                game.offer(action(OPTION, 0, side))
            game.ask(seat)
            return
        if answer == ACCEPT:
            frame[_WAY] += _one_payment(frame[_COSTS_SETTLED])
        elif answer == PASS:
            frame[_COSTS_SETTLED] += 1
        else:
            frame[_WAY] = sides[0] if answer == NO_ANSWER else detail_of(answer)
        if not game.has_resources(seat) and self._asks_about_a_cost(game, frame, card):
            return
        frame.finish()
        spell = spell_under(game, card, self.permit, frame[_WAY])
        if _face_in(card, frame[_WAY]).stats[TYPES] & LAND:
            play_land(game, seat, card, spell.new_face)
        else:
            cast_spell(game, seat, card, spell)

    def _asks_about_a_cost(self, game: Magic, frame: Frame, card: Card) -> bool:
        seat, optional = frame.controller, _face_in(card, frame[_WAY]).optional_costs
        while frame[_COSTS_SETTLED] < len(optional):
            once = _one_payment(frame[_COSTS_SETTLED])
            most = i64(_MOST_PAYMENTS) if optional[frame[_COSTS_SETTLED]].repeatable else i64(1)
            if frame[_WAY] // once & _MOST_PAYMENTS < most:
                spell = spell_under(game, card, self.permit, frame[_WAY] + once)
                if spell.mana is NO_COST and is_possible(game, scope_of(seat, card, spell), spell):
                    game.ask_whether(seat)
                    return True
            frame[_COSTS_SETTLED] += 1
        return False

    def worth_of_answer(self, judge: Judge, scope: Scope, answer: i64) -> i64:
        """Prefers the face with the higher mana value."""
        return _face_in(judge.state.card(scope.source), detail_of(answer)).stats[MANA_VALUE]

    def describe(self, state: State, frame: Frame, answer: i64) -> str:
        card = state.card(frame.source)
        if answer == PASS or answer == ACCEPT:
            cost = _face_in(card, frame[_WAY]).optional_costs[frame[_COSTS_SETTLED]]
            if answer == ACCEPT:
                return _("pay {cost}: {price}", cost=cost.name, price=cost.price.text)
            return _("decline {cost}: {price}", cost=cost.name, price=cost.price.text)
        return _("choose the face {face}", face=_face_in(card, detail_of(answer)).name)


def _one_payment(number: i64) -> i64:
    return i64(1) << (_PAYMENT_SHIFT + _PAYMENT_BITS * number)


PLAYING_FREE: Final = PlayingAtOnce(FREE)
