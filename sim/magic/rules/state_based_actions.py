"""This module carries out state-based actions (CR 704)."""

from __future__ import annotations

from typing import Final, cast, final

from mypy_extensions import i64

from sim.engine.abilities import Static
from sim.engine.actions import ACCEPT, NO_ANSWER, PASS, PICK, card_of
from sim.engine.cards import NO_COUNTERS, Card
from sim.engine.index import lowest_bit
from sim.engine.judge import Judge
from sim.engine.moves import attach, move, move_all
from sim.engine.nodes import Effect
from sim.engine.query import abilities_lost_at, has, may_reach
from sim.engine.scopes import AbilityInstance, Frame, Scope
from sim.engine.state import State
from sim.engine.terms import (
    BATTLEFIELD,
    BY_RULE,
    GRAVEYARD,
    HAND,
    KEYWORDS,
    NOBODY,
    PLAYING,
    TOUGHNESS,
    TYPES,
)
from sim.magic.rules.cards import face, magic_card
from sim.magic.rules.control import settle_control
from sim.magic.rules.departures import follow_auras, put_into_graveyards
from sim.magic.rules.mechanics import chapter_of
from sim.magic.rules.pairs import end_broken_pairs
from sim.magic.rules.standing import end_lapsed_effects, fire_state_triggers
from sim.magic.rules.state import Magic, magic
from sim.magic.terms import (
    BESTOWED,
    CLINGS,
    COMMAND,
    CONTROLS_HOST,
    CREATURE,
    ENCHANTMENT,
    EXILE,
    LEGENDARY,
    LORE,
    LOYALTY_COUNTER,
    MINUS_ONE,
    NO_LEGEND_RULE,
    PAIRS,
    PLANESWALKER,
    PLUS_ONE,
    RECONFIGURABLE,
    UMBRA_ARMOR,
    WATCHES,
    WHILE_IT_HOLDS,
    WORLD,
)
from sim.messages import _, label


def check_state_based_actions(game: Magic) -> bool:
    """Carries out one round. Returns True if anything happened, when another round is due."""
    if game.claims or game.keywords_named & CONTROLS_HOST:
        settle_control(game)
    if game.durations >> WHILE_IT_HOLDS & 1:
        end_lapsed_effects(game)
    if game.rules_named & PAIRS:
        end_broken_pairs(game)
    game.needs_state_check = False
    doomed: list[Card] = []
    if not _changed_cards_are_in_order(game):
        _look_at_every_card(game, doomed)
    game.add_doomed(doomed)
    if game.new_legends:
        doomed += [card for card in _lost_to_world_rule(game) if card not in doomed]
    if doomed and game.keywords_named & UMBRA_ARMOR:  # an Aura may have gone for its host
        doomed = [card for card in doomed if card.zone == BATTLEFIELD]
    if doomed:
        if game.has_sagas:
            put_into_graveyards(
                game, doomed, [card for card in doomed if _is_finished_saga(game, card)]
            )
        else:
            move_all(game, doomed, GRAVEYARD)
    else:
        if game.waiting:
            follow_auras(game)
        game.check_ending()
        if game.status != PLAYING:
            return True
        if not (_asks_about_legends(game) or _asks_about_commanders(game)):
            if game.keywords_named & WATCHES:
                fire_state_triggers(game)
            return False
    game.needs_state_check = True
    return True


def _changed_cards_are_in_order(game: Magic) -> bool:
    """Tells whether no permanent needs action, by a look at only those that may have come to."""
    if game.checked_epoch != game.steady.epoch or not game.steady.is_on:
        return False
    if game.steady.changed.indexes.size == 0:
        return True
    shrinking = _may_shrink_any(game)
    game.steady.changed.move_into(game.being_checked)
    for position in range(game.being_checked.size):
        card = game.cards[game.being_checked.at(position)]
        if card.zone != BATTLEFIELD:
            continue
        may_need = _needs_a_look(card) or (shrinking and _may_be_shrunk(game, card))
        if may_need and _needs_action(game, card):
            return False
    return True


def _look_at_every_card(game: Magic, doomed: list[Card]) -> None:
    game.checked_epoch = game.steady.epoch
    game.steady.changed.move_into(game.being_checked)
    shrinking = _may_shrink_any(game)
    first = i64(NOBODY) if shrinking or game.bystanders_changed else i64(0)
    game.bystanders_changed = False
    for seat in range(first, game.seats):
        for card in game.field(seat):
            if _needs_a_look(card) or (shrinking and _may_be_shrunk(game, card)):
                game.bystanders_changed |= seat == NOBODY
                if _needs_action(game, card) and _is_doomed(game, card):
                    doomed.append(card)


def _may_shrink_any(game: Magic) -> bool:
    return game.modifiers.kinds >> TYPES & 1 != 0 or _may_shrink(game.modifiers.of(TOUGHNESS))


def _may_be_shrunk(game: Magic, card: Card) -> bool:
    """Tells whether a shared modifier may take toughness from the card, or make it a creature."""
    for instance in game.modifiers.of(TYPES):
        if may_reach(game, instance, card):
            return True
    for instance in game.modifiers.of(TOUGHNESS):
        only_raises = cast(Static, instance.ability).modifier.only_raises
        if not only_raises and may_reach(game, instance, card):
            return True
    return False


def _may_shrink(modifiers: list[AbilityInstance]) -> bool:
    for instance in modifiers:
        modifier = cast(Static, instance.ability).modifier
        if modifier.stat == TOUGHNESS and not modifier.only_raises:
            return True
    return False


def _needs_a_look(card: Card) -> bool:
    if card.damage or card.modified >> TYPES & 1 or card.host != NOBODY:
        return True
    if card.modified >> TOUGHNESS & 1 and _may_shrink(card.pinned):
        return True
    if card.counters is not NO_COUNTERS and not _has_only_grown(card):
        return True
    stats = card.definition.stats
    return stats[TYPES] & (ENCHANTMENT | PLANESWALKER) != 0 or (
        stats[TYPES] & CREATURE != 0 and stats[TOUGHNESS] < 1
    )


def _has_only_grown(card: Card) -> bool:
    grown = magic_card(card)
    return grown.toughness_counters > 0 and len(card.counters) == 1 and not grown.deathtouched


def _needs_action(game: Magic, card: Card) -> bool:
    """Tells whether `_is_doomed` has anything to do. An answer that may not last is asked again."""
    reads = game.steady.unsteady_reads
    needs = _is_out_of_place(game, card) or (game.is_creature(card) and _is_hurt(game, card))
    depends_on_others = card.host != NOBODY or face(card).last_chapter > 0
    if needs or depends_on_others or game.steady.unsteady_reads != reads:
        game.steady.changed.add(card)
    return needs


def _is_out_of_place(game: Magic, card: Card) -> bool:
    if card.host != NOBODY and not can_attach(game, card, game.cards[card.host]):
        return True
    return _is_spent(game, card)


def _is_spent(game: Magic, card: Card) -> bool:
    """Tells whether an Aura has no host, a planeswalker no loyalty, or a Saga no chapter left."""
    if card.host == NOBODY and face(card).enchant is not None:
        return True
    if has(game, card, TYPES, PLANESWALKER) and LOYALTY_COUNTER not in card.counters:
        return True
    return _is_finished_saga(game, card)


def _is_hurt(game: Magic, creature: Card) -> bool:
    if len(creature.counters) > 1 and MINUS_ONE in creature.counters:
        return True
    return magic_card(creature).deathtouched or creature.damage >= game.toughness(creature)


def _is_doomed(game: Magic, card: Card) -> bool:
    """Returns whether the card must go. It also unattaches, cancels counters and regenerates."""
    if card.host != NOBODY and not can_attach(game, card, game.cards[card.host]):
        attach(game, card, None)
    if card.host == NOBODY and card.definition.stats[KEYWORDS] & BESTOWED:
        game.become(card, card.printed)
    if _is_spent(game, card):
        return True
    if not game.is_creature(card):
        return False
    toughness = game.toughness(card)
    lethal = card.damage >= toughness or magic_card(card).deathtouched
    magic_card(card).deathtouched = False
    if toughness <= 0 or (lethal and game.can_destroy(card) and not _is_saved(game, card)):
        return True  # it dies with the counters of both kinds on it (CR 704.8)
    if len(card.counters) > 1:
        cancelled = min(card.counters.get(PLUS_ONE, 0), card.counters.get(MINUS_ONE, 0))
        game.put_counters(card, PLUS_ONE, -cancelled)
        game.put_counters(card, MINUS_ONE, -cancelled)
    return False


def _is_saved(game: Magic, creature: Card) -> bool:
    return game.regenerates(creature) or game.is_armored(creature)


def _lost_to_world_rule(game: Magic) -> list[Card]:
    """Returns all but the newest world permanent, or all if several are new (CR 704.5k)."""
    worlds: list[Card] = []
    for seat in range(game.seats):
        for card in game.field(seat):
            if has(game, card, TYPES, WORLD):
                worlds.append(card)
    new = [card for card in worlds if card.ref != game.world]
    if len(new) != 1:
        return worlds if new else new
    game.world = new[0].ref
    return [card for card in worlds if card is not new[0]]


def _is_finished_saga(game: Magic, saga: Card) -> bool:
    last_chapter = face(saga).last_chapter
    if last_chapter == 0 or saga.counters.get(LORE, 0) < last_chapter:
        return False
    if abilities_lost_at(game, saga):
        return False
    for instance in game.stack + game.waiting:
        if instance.source == saga.ref and chapter_of(instance.ability):
            return False
    return True


def can_attach(game: Magic, attachment: Card, host: Card) -> bool:
    enchant = face(attachment).enchant
    if attachment is host:
        return False
    clings = attachment.host == host.index and game.obeys(attachment, CLINGS)
    if not clings and game.is_protected(host, attachment):
        return False
    if game.is_creature(attachment) and not game.has_keyword(attachment, RECONFIGURABLE):
        return False
    if enchant is None:
        return game.is_creature(host)
    return enchant.hosts.matches(game, attachment.scope(), host)


def _asks_about_legends(game: Magic) -> bool:
    if not game.new_legends:
        return False
    for seat in range(game.seats):
        for card in game.field(seat):
            if has(game, card, TYPES, LEGENDARY) and len(_namesakes(game, card)) > 1:
                game.begin(LEGEND_RULE, card.scope(), BY_RULE)
                return True
    game.new_legends = False
    return False


def _namesakes(game: Magic, legend: Card) -> list[Card]:
    name = legend.definition.name
    legends = [card for card in game.field(legend.controller) if has(game, card, TYPES, LEGENDARY)]
    return [
        card
        for card in legends
        if card.definition.name == name and not game.keywords(card) & NO_LEGEND_RULE
    ]


@final
class LegendRule(Effect):
    def run(self, state: State, frame: Frame) -> None:
        legends = _namesakes(magic(state), state.card(frame.source))
        answer = frame.take_answer()
        if answer == NO_ANSWER:
            for card in legends:
                state.offer_card(frame.controller, PICK, card)
            state.ask(frame.controller)
        else:
            frame.finish()
            move_all(state, [card for card in legends if card.index != card_of(answer)], GRAVEYARD)

    def worth_of_answer(self, judge: Judge, scope: Scope, answer: i64) -> i64:
        return judge.card_now(judge.state.cards[card_of(answer)])

    def describe(self, state: State, frame: Frame, answer: i64) -> str:
        return _(
            "keep {card}, by the legend rule",
            card=magic(state).describe_card(state.cards[card_of(answer)]),
        )


def _asks_about_commanders(game: Magic) -> bool:
    while game.returnable_commanders:
        seat = lowest_bit(game.returnable_commanders)
        game.returnable_commanders ^= 1 << seat
        card = game.cards[game.commanders[seat]]
        if card.zone == GRAVEYARD or card.zone == EXILE or card.zone == HAND:
            game.begin(RETURNING_COMMANDER, card.scope(), BY_RULE)
            return True
    return False


@final
class ReturningCommander(Effect):
    """This effect lets a commander return to the command zone (CR 903.9)."""

    def run(self, state: State, frame: Frame) -> None:
        answer = frame.take_answer()
        if answer == NO_ANSWER:
            state.ask_whether(frame.controller)
            return
        frame.finish()
        if answer == ACCEPT:
            move(state, state.card(frame.source), COMMAND)

    def worth_of_answer(self, judge: Judge, scope: Scope, answer: i64) -> i64:
        in_hand = judge.state.card(scope.source).zone == HAND
        return 1 if (answer == PASS) == in_hand else 0

    def describe(self, state: State, frame: Frame, answer: i64) -> str:
        card = state.card(frame.source)
        if answer == ACCEPT:
            return _("return {card} to the command zone", card=state.name(card))
        return _(
            "leave {card} in the {zone}",
            card=state.name(card),
            zone=label(state.zone_names[card.zone]),
        )


LEGEND_RULE: Final = LegendRule()
RETURNING_COMMANDER: Final = ReturningCommander()
