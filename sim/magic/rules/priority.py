"""This module gives priority, and puts triggered abilities on the stack (CR 117, 603)."""

from __future__ import annotations

from typing import Final, cast, final

from mypy_extensions import i64

from sim.engine.abilities import Ability
from sim.engine.actions import NO_ANSWER, OPTION, PASS, action, card_of, detail_of, verb_of
from sim.engine.cards import Card
from sim.engine.judge import Judge
from sim.engine.knowledge import knows, show
from sim.engine.nodes import Effect
from sim.engine.query import abilities
from sim.engine.scopes import AbilityInstance, Binding, Event, Frame, Scope
from sim.engine.state import State
from sim.engine.terms import DECK, GRAVEYARD, HAND, TYPES
from sim.magic.rules.cards import Activated, Spell, face
from sim.magic.rules.mana import gather_mana
from sim.magic.rules.play_options import (
    describe_play,
    gains_flash,
    has_land_play,
    has_permit,
    offer_play_options,
    play,
)
from sim.magic.rules.prospects import may_have_activated_ability, prospects_of
from sim.magic.rules.shortlist import Shortlist
from sim.magic.rules.stack import activate, resolve_top, stack_trigger
from sim.magic.rules.state import Magic, magic
from sim.magic.rules.state_based_actions import check_state_based_actions
from sim.magic.rules.usable import can_activate, can_cast, is_ready
from sim.magic.terms import (
    ACTIVATE,
    CAST,
    COMMAND,
    EXILE,
    FIRST_MAIN,
    GATHERING,
    INVOLVED,
    LAND,
    PLAY_LAND,
    SECOND_MAIN,
    SEES_TOP_CARD,
    SPLIT_SECOND,
    STEP_NAMES,
)
from sim.messages import _, label

# The fields of a `Priority` frame.
_PASSES: Final = 0  # in a row
_SEAT_ASKED: Final = 1


@final
class Priority(Effect):
    """This effect passes priority until all pass with the stack empty."""

    def __init__(self, to_the_end: bool) -> None:
        self.to_the_end = to_the_end
        """Whether players still get priority once the stack is empty."""

    def run(self, state: State, frame: Frame) -> None:
        game = magic(state)
        answer = frame.take_answer()
        if answer != NO_ANSWER and answer != PASS:
            frame[_PASSES] = 0
            _act(game, frame[_SEAT_ASKED], answer)
            return
        if answer == PASS:
            _pass_on(game, frame)
        if game.needs_state_check and check_state_based_actions(game):
            return
        if game.waiting:
            _stack_triggers(game)
            return
        if game.stack or self.to_the_end:
            while frame[_PASSES] < game.seats:
                if _asks(game, frame[_SEAT_ASKED]):
                    return
                _pass_on(game, frame)
        if game.stack:
            frame[_PASSES] = 0
            resolve_top(game)
        else:
            frame.finish()

    def is_worth_telling(self, state: State, frame: Frame, answer: i64) -> bool:
        return answer != PASS

    def describe(self, state: State, frame: Frame, answer: i64) -> str:
        game = magic(state)
        if answer == PASS:
            if game.stack:
                return _describe_letting_resolve(game, game.stack[-1])
            return _("pass in the {step}", step=label(STEP_NAMES[game.phase]))
        card = game.cards[card_of(answer)]
        if verb_of(answer) == ACTIVATE:
            return _(
                "activate {card}: {ability}",
                card=game.name(card),
                ability=ability_in(game, answer).text,
            )
        return describe_play(game, answer)


def _describe_letting_resolve(game: Magic, instance: AbilityInstance) -> str:
    name = game.name(game.card(instance.source))
    if isinstance(instance.ability, Spell):
        return _("let {spell} resolve", spell=name)
    return _("let the ability of {source} resolve", source=name)


def ability_in(game: Magic, chosen: i64) -> Activated:
    return cast(Activated, abilities(game, game.cards[card_of(chosen)])[detail_of(chosen)])


def _pass_on(game: Magic, frame: Frame) -> None:
    frame[_PASSES] += 1
    frame[_SEAT_ASKED] = frame[_SEAT_ASKED] + 1 if frame[_SEAT_ASKED] + 1 < game.seats else i64(0)


def _act(game: Magic, seat: i64, chosen: i64) -> None:
    card = game.cards[card_of(chosen)]
    game.needs_state_check = True
    if verb_of(chosen) == ACTIVATE:
        activate(game, card, ability_in(game, chosen))
    else:
        play(game, seat, chosen)


def _asks(game: Magic, seat: i64) -> bool:
    if not game.has_resources(seat):
        return False
    if game.keywords_named & SEES_TOP_CARD:
        _show_top_card(game, seat)
    if game.keywords_named & SPLIT_SECOND and _has_split_second(game):
        return False
    game.solvers[seat].gathered = False
    shortlist = prospects_of(game, seat)
    game.offer(PASS)
    main_phase = game.phase == FIRST_MAIN or game.phase == SECOND_MAIN
    sorcery_speed = main_phase and len(game.stack) == 0 and game.is_active(seat)
    if sorcery_speed:
        for card in game.zone(seat, HAND).cards:
            _offer_card(game, seat, card, True)
        for card in game.zone(seat, COMMAND).cards:
            _offer_card(game, seat, card, True)
    else:
        for position in range(shortlist.quick_cards.size):
            _offer_card(game, seat, game.cards[shortlist.quick_cards.at(position)], False)
    if game.has_permits:
        _offer_permitted(game, seat, shortlist, sorcery_speed)
    for position in range(shortlist.sources.size):
        source = game.find(shortlist.sources.at(position))
        if source is not None and may_have_activated_ability(game, source):
            _offer_abilities(game, seat, source, sorcery_speed)
    if game.options.size == 1 and (game.skips_forced or game.stack):
        game.options.clear()
        return False
    game.ask(seat)
    if game.decider == seat and game.solvers[seat].gathered:
        game.solvers[seat].decision = game.decisions  # the player weighs with the same mana
    return True


def _has_split_second(game: Magic) -> bool:
    for entry in game.stack:
        if (
            isinstance(entry.ability, Spell)
            and game.keywords(game.card(entry.source)) & SPLIT_SECOND
        ):
            return True
    return False


def _offer_card(game: Magic, seat: i64, card: Card, sorcery_speed: bool) -> None:
    """Offers a card of the hand or the command zone, if the player can play it now."""
    printed = face(card)
    if not printed.is_plain or (game.has_permits and has_permit(game, card)):
        _gather_once(game, seat)
        offer_play_options(game, seat, card, sorcery_speed)
    elif printed.stats[TYPES] & LAND:
        if sorcery_speed and has_land_play(game, seat):
            game.offer_card(seat, PLAY_LAND, card)
    elif sorcery_speed or printed.quick or gains_flash(game, seat, card, printed.spell):
        _gather_once(game, seat)
        if printed.castable and can_cast(game, seat, card, printed.spell):
            game.offer_card(seat, CAST, card)


def _offer_permitted(game: Magic, seat: i64, shortlist: Shortlist, sorcery_speed: bool) -> None:
    """Offers what permits allow from graveyards, from exile and from the top of the library."""
    if shortlist.has_shared_permit:
        for holder in range(game.seats):
            for card in game.zone(holder, GRAVEYARD).cards:
                _offer_if_permitted(game, seat, card, sorcery_speed)
            for card in game.zone(holder, EXILE).cards:
                _offer_if_permitted(game, seat, card, sorcery_speed)
    for position in range(shortlist.permitted.size):
        listed = game.find(shortlist.permitted.at(position))
        if listed is not None:
            _offer_if_permitted(game, seat, listed, sorcery_speed)
    deck = game.zone(seat, DECK)
    if deck.size and knows(game, seat, deck.top()):
        _offer_if_permitted(game, seat, deck.top(), sorcery_speed)


def _offer_if_permitted(game: Magic, seat: i64, card: Card, sorcery_speed: bool) -> None:
    if has_permit(game, card):
        _gather_once(game, seat)
        offer_play_options(game, seat, card, sorcery_speed)


def _show_top_card(game: Magic, seat: i64) -> None:
    deck = game.zone(seat, DECK)
    if deck.size and game.keywords(game.cards[seat]) & SEES_TOP_CARD:
        show(game, seat, deck.top())


def _offer_abilities(game: Magic, seat: i64, card: Card, sorcery_speed: bool) -> None:
    for number, ability in enumerate(abilities(game, card)):
        if not isinstance(ability, Activated) or (ability.as_sorcery and not sorcery_speed):
            continue
        if is_ready(game, card, ability):
            _gather_once(game, seat)
            if can_activate(game, seat, card, ability):
                game.offer_card(seat, ACTIVATE, card, number)


def _gather_once(game: Magic, seat: i64) -> None:
    if game.solvers[seat].gathered:
        game.solver = game.solvers[seat]
    else:
        gather_mana(game, seat)


def _stack_triggers(game: Magic) -> None:
    """Stacks the waiting triggers. The active team's go first, and so resolve last."""
    first = game.waiting[0]
    for instance in game.waiting:
        if game.is_active(instance.controller):
            first = instance
            break
    game.begin_for(first.controller, ORDERING)


# The field of an `Ordering` frame.
_NEXT_TO_STACK: Final = 0  # a position in `State.waiting`


@final
class Ordering(Effect):
    """This effect stacks one of a team's abilities, as often as it has triggered.

    The team picks which.
    """

    def run(self, state: State, frame: Frame) -> None:
        game = magic(state)
        answer = frame.take_answer()
        if answer != NO_ANSWER:
            frame.step = 1
            frame[_NEXT_TO_STACK] = detail_of(answer)
        elif frame.step == 0:
            kinds = _first_of_each_kind(game, frame.controller)
            if len(kinds) > 1:
                for position in kinds:
                    game.offer(action(OPTION, 0, position))
                game.ask(frame.controller)
                return
            frame.step, frame[_NEXT_TO_STACK] = 1, kinds[0]
        while game.frame is frame and not frame.done:
            instance = game.waiting.pop(frame[_NEXT_TO_STACK])
            if instance.ability.label == GATHERING:
                instance = _gathered(game, instance)
            while frame[_NEXT_TO_STACK] < len(game.waiting) and not _alike(
                game, instance, frame[_NEXT_TO_STACK]
            ):
                frame[_NEXT_TO_STACK] += 1
            if frame[_NEXT_TO_STACK] == len(game.waiting):
                frame.finish()
            stack_trigger(game, instance)

    def worth_of_answer(self, judge: Judge, scope: Scope, answer: i64) -> i64:
        return 0

    def is_worth_telling(self, state: State, frame: Frame, answer: i64) -> bool:
        return False

    def describe(self, state: State, frame: Frame, answer: i64) -> str:
        instance = state.waiting[detail_of(answer)]
        return _(
            "stack {source}: {ability}",
            source=state.name(state.card(instance.source)),
            ability=instance.ability.text,
        )


def _gathered(game: Magic, first: AbilityInstance) -> AbilityInstance:
    """Merges into one an ability's triggerings by different events."""
    events = [cast(Event, first.event)]
    others: list[AbilityInstance] = []
    for instance in game.waiting:
        is_twin = instance.ability is first.ability and instance.source == first.source
        if is_twin and instance.event not in events:
            events.append(cast(Event, instance.event))
        else:
            others.append(instance)
    game.waiting[:] = others
    merged = AbilityInstance(first.ability, first)
    subjects: list[int] = list(dict.fromkeys([event.subject for event in events]))
    total: i64 = sum([event.amount for event in events])
    merged.bindings = Binding(INVOLVED, subjects, total, merged.bindings)
    return merged


def _first_of_each_kind(game: Magic, seat: i64) -> list[int]:
    positions: list[int] = []
    kinds: list[Ability] = []
    for position, instance in enumerate(game.waiting):
        if game.team(instance.controller) == game.team(seat) and instance.ability not in kinds:
            kinds.append(instance.ability)
            positions.append(position)
    return positions


def _alike(game: Magic, instance: AbilityInstance, position: i64) -> bool:
    other = game.waiting[position]
    same_team = game.team(other.controller) == game.team(instance.controller)
    return other.ability is instance.ability and same_team


PRIORITY: Final = Priority(True)
RESPONSES: Final = Priority(False)
ORDERING: Final = Ordering()
