"""These rules set and activate spells, and let players answer with a chant."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.engine.abilities import Static
from sim.engine.actions import NO_ANSWER, PASS, action, card_of, detail_of
from sim.engine.cards import Card
from sim.engine.events import happened, matters
from sim.engine.moves import carry_out_moves, move, move_event, relocate
from sim.engine.nodes import Effect
from sim.engine.query import abilities, conditions_hold, has, is_modified, works_here
from sim.engine.scopes import AbilityInstance, Frame
from sim.engine.state import State
from sim.engine.terms import (
    BATTLEFIELD,
    BY_ABILITY,
    BY_RULE,
    ENTERS,
    FACE_DOWN,
    GRAVEYARD,
    HAND,
    KEYWORDS,
    LEAVES,
    NOBODY,
    STACK,
    TYPES,
)
from sim.games.grid.rules.cards import color_of, grid_card, is_a, use_of
from sim.games.grid.rules.mana import pay
from sim.games.grid.rules.placing import OnSquare, ask_square
from sim.games.grid.rules.squares import squares_in
from sim.games.grid.rules.state import Grid, grid, on_square
from sim.games.grid.rules.timing import settle
from sim.games.grid.terms import (
    ACTIVATE,
    AN_ACTIVATION,
    ANY_COLOR,
    BY_PLAY,
    CHANT,
    COST,
    LASTING,
    NEEDS_NO_SETTING,
    SETS_A_SPELL,
)
from sim.messages import _

_UNANSWERED: Final = [
    _("leave the summon unanswered"),
    _("leave the activation unanswered"),
    _("leave the move unanswered"),
    _("leave the attack unanswered"),
    _("leave the end phase unanswered"),
]


def is_second_copy(game: Grid, card: Card, met: i64) -> bool:
    """Tells whether a twin comes earlier in the hand. `met` has the bits of the earlier cards."""
    if met & card.printed.bit:
        for other in game.zone(card.controller, HAND).cards:
            if other is card:
                break
            if other.printed is card.printed and _play_alike(game, other, card):
                return True
    return False


def _play_alike(game: Grid, first: Card, second: Card) -> bool:
    if first.modified | second.modified == 0:
        return True
    same_cost = game.number(first, COST) == game.number(second, COST)
    same_cost = same_cost and game.cost_to_set(first) == game.cost_to_set(second)
    return same_cost and is_cast_from_hand(game, first) == is_cast_from_hand(game, second)


def cost_of(game: Grid, spell: Card) -> i64:
    """Returns a spell's cost. A set spell turns up to be paid for, so modifiers see its face."""
    has_own_say = spell.face_down and len(spell.printed.indexed_abilities) > 0
    if not (has_own_say or is_modified(game, spell, COST)):
        return spell.printed.stats[COST]
    back, spell.definition = spell.definition, spell.printed
    cost = game.number(spell, COST)
    if has_own_say:
        cost = _by_its_own_text(game, spell, cost)
    spell.definition = back
    return cost


def _by_its_own_text(game: Grid, spell: Card, cost: i64) -> i64:
    """Applies a set spell's changes to its own cost, which no index holds while it is face down."""
    for ability in abilities(game, spell):
        if isinstance(ability, Static) and ability.self_only and ability.modifier.stat == COST:
            instance = AbilityInstance(ability, spell.scope())
            if works_here(ability, spell) and conditions_hold(game, ability, instance):
                cost = ability.modifier.apply(game, instance, instance, spell, cost)
    return max(0, cost)


def _is_affordable(game: Grid, spell: Card) -> bool:
    return cost_of(game, spell) <= game.mana(spell.controller, color_of(spell))


def offer_set_spells(game: Grid, seat: i64, types: i64) -> None:
    spells = game.field(seat).spells
    for square in squares_in(spells.filled):
        spell = spells.at(square)
        fits = spell.face_down and spell.printed.stats[TYPES] & types != 0
        if fits and _is_affordable(game, spell) and has_a_use(game, spell):
            game.offer(action(ACTIVATE, spell.index))


def offer_casting(game: Grid, spell: Card) -> None:
    """Offers to cast a spell straight from hand, if that is allowed."""
    if not (is_cast_from_hand(game, spell) and _is_affordable(game, spell)):
        return
    if game.free_squares(spell) != 0 if is_a(spell, LASTING) else has_a_use(game, spell):
        game.offer(action(ACTIVATE, spell.index))


def is_cast_from_hand(game: Grid, card: Card) -> bool:
    return not game.spells_need_setting or has(game, card, KEYWORDS, NEEDS_NO_SETTING)


def has_a_use(game: Grid, spell: Card) -> bool:
    """Tells whether a spell's first step can be done, as far as its controller can see."""
    use = use_of(spell.printed)
    if use is None:
        return True
    scope = spell.scope()
    scope.viewer = spell.controller
    possible = conditions_hold(game, use, scope) and use.effect.possible(game, scope)
    scope.viewer = NOBODY
    return possible


def _offer_chants(game: Grid, seat: i64) -> None:
    offer_set_spells(game, seat, CHANT)
    met: i64 = 0
    for card in game.zone(seat, HAND).cards:
        if is_a(card, CHANT) and not is_second_copy(game, card, met):
            met |= card.printed.bit
            offer_casting(game, card)


def count_as_played(game: Grid, card: Card) -> None:
    if card.controller == game.active:
        game.cards_played += 1
    if game.observed:
        game.note(card, "played")


def announce_in_chain(game: Grid, card: Card, square: i64) -> None:
    """Puts a card into the chain. Abilities see the move, and none can replace it."""
    if matters(game, card, 1 << ENTERS + STACK | 1 << LEAVES + card.zone):
        carry_out_moves(game, [move_event(game, card, STACK, on_square(square), card.controller)])
    else:
        relocate(game, card, STACK, on_square(square), card.controller)


@final
class SettingSpell(OnSquare):
    def run(self, state: State, frame: Frame) -> None:
        game = grid(state)
        card = game.card(frame.source)
        answer = frame.take_answer()
        if answer == NO_ANSWER:
            ask_square(game, frame.controller, card, game.free_squares(card))
            return
        frame.finish()
        if game.observed:
            game.note(card, "placed face down")
        cost = game.cost_to_set(card)
        # The event is the player's, since a hidden card must not be seen to trigger anything.
        relocate(game, card, BATTLEFIELD, FACE_DOWN | on_square(detail_of(answer)), card.owner)
        happened(game, SETS_A_SPELL, game.cards[frame.controller])
        pay(game, frame.controller, cost, ANY_COLOR)


def activate(game: Grid, spell: Card) -> None:
    count_as_played(game, spell)
    cost = cost_of(game, spell)
    announce_in_chain(game, spell, grid_card(spell).square)
    game.begin(ACTIVATING, spell.scope(), BY_PLAY)
    open_answers(game, spell.controller, AN_ACTIVATION)
    pay(game, spell.controller, cost, color_of(spell))


@final
class Activating(Effect):
    """This procedure resolves a spell after its answers, unless one has cancelled it."""

    def run(self, state: State, frame: Frame) -> None:
        spell = state.find(frame.source)
        use = None if spell is None else use_of(spell.printed)
        if use is not None and frame.step == 0:
            frame.step = 1
            if state.narrating:
                state.say_ability(state.card(frame.source), use.effect.text)
            state.begin(use.effect, frame, BY_ABILITY)
            return
        frame.finish()
        if spell is not None and is_a(spell, LASTING):
            move(state, spell, BATTLEFIELD, on_square(grid_card(spell).square))
        elif spell is not None:
            move(state, spell, GRAVEYARD)


# The fields of an `Answering` frame.
_PASSES: Final = 0  # in a row
OCCASION: Final = 1


def open_answers(game: Grid, actor: i64, occasion: i64) -> None:
    game.begin(ANSWERING, game.cards[actor].scope(), BY_RULE)[OCCASION] = occasion


@final
class Answering(Effect):
    """The players may answer with chants, the actor's opponent first, until both pass in a row."""

    def run(self, state: State, frame: Frame) -> None:
        game = grid(state)
        answer = frame.take_answer()
        if answer == PASS:
            frame[_PASSES] += 1
        elif answer != NO_ANSWER:
            frame[_PASSES] = 0
            activate(game, game.cards[card_of(answer)])
            return
        elif settle(game):
            return
        while frame[_PASSES] < 2:
            seat = frame.controller if frame[_PASSES] else 1 - frame.controller
            _offer_chants(game, seat)
            if game.options.size:
                game.offer(PASS)
                game.ask(seat)
                return
            frame[_PASSES] += 1
        frame.finish()

    def describe(self, state: State, frame: Frame, answer: i64) -> str:
        if answer == PASS:
            return _UNANSWERED[frame[OCCASION]]
        return _("activate {card}", card=state.name(state.cards[card_of(answer)]))


SETTING_SPELL: Final = SettingSpell()
ACTIVATING: Final = Activating()
ANSWERING: Final = Answering()
