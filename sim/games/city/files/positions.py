"""A position of City Defense has these piles and keys."""

import re
from collections.abc import Sequence
from typing import Any, Literal

from sim.engine.cards import Card, Definition
from sim.engine.errors import InputError
from sim.engine.index import register_for_duration
from sim.engine.moves import add_counters
from sim.engine.query import has
from sim.engine.scopes import Scope
from sim.engine.state import State
from sim.engine.terms import (
    BATTLEFIELD,
    DECK,
    GRAVEYARD,
    HAND,
    INDEFINITELY,
    NOBODY,
    POWER,
    TOUGHNESS,
    TYPES,
)
from sim.games.city.player.hand_worth import colors_from, net_mana
from sim.games.city.rules.state import A_CITIZEN, City, city
from sim.games.city.rules.turns import begin_city_turn, begin_enemy_turn
from sim.games.city.terms import BOSS
from sim.magic import terms
from sim.magic.rules.cards import MagicDefinition, face, magic_card, stats_of
from sim.magic.rules.mechanics import Claim
from sim.magic.rules.priority import PRIORITY
from sim.magic.rules.stack import BACK_FROM_ADVENTURE
from sim.magic.rules.turn import TURN
from sim.magic.words.battle import MONARCHY
from sim.messages import _, listed
from sim.positions import effects
from sim.positions.records import Given, Name, Phase
from sim.positions.rules import (
    COUNTERS,
    Count,
    Fact,
    Pile,
    PositionRules,
    Positive,
    UnwritableError,
    plain_fact,
)
from sim.positions.scene import Scene

_PILES = {
    "hand": Pile(HAND),
    "battlefield": Pile(BATTLEFIELD),
    "command": Pile(terms.COMMAND),
    "graveyard": Pile(GRAVEYARD),
    "exile": Pile(terms.EXILE),
    "void": Pile(terms.REMOVED),
}
_CAST_FROM = {key: pile.zone for key, pile in _PILES.items()} | {"library": DECK, "nowhere": NOBODY}
_THE_MONARCH = "the monarch"

# A card's keys.


def _put_counters(_scene: Scene, card: Card, counters: dict[str, int]) -> None:
    for kind, count in counters.items():
        sizes = re.fullmatch(r"([+-]\d{1,6})/([+-]\d{1,6})", kind)
        if not sizes and kind[:1] in "+-":
            raise InputError(_('{kind!r} is no kind of counter. Write it as "+1/+1".', kind=kind))
        add_counters(card, kind, count)  # they lie there already, so no chapter triggers
        if sizes:
            magic_card(card).power_counters += count * int(sizes[1])
            magic_card(card).toughness_counters += count * int(sizes[2])


def _is_sick(_scene: Scene, card: Card) -> bool | None:
    is_placed = card.zone == BATTLEFIELD and card.owner != NOBODY
    return (is_placed and magic_card(card).summoning_sick) or None


def _is_new(scene: Scene, card: Card) -> bool | None:
    return magic_card(card).arrived == city(scene.state).turns_taken or None


def _make_new(scene: Scene, card: Card, is_new: bool) -> None:
    if is_new:
        magic_card(card).arrived = city(scene.state).turns_taken
        magic_card(card).summoning_sick = True


def _is_claimed(scene: Scene, card: Card) -> bool | None:
    claims = [claim for claim in city(scene.state).claims if claim.card == card.ref]
    return (bool(claims) and not any(claim.is_by_aura for claim in claims)) or None


def _claim(scene: Scene, card: Card, is_claimed: bool) -> None:
    if is_claimed:
        city(scene.state).claims.append(Claim(card.ref, card.scope().fork(), INDEFINITELY))


def _tapper(scene: Scene, card: Card) -> str | None:
    ref = magic_card(card).tapped_by
    return None if ref == NOBODY or scene.state.find(ref) is None else scene.words_for(ref)


def _usually_cast_from(card: Card) -> int:
    is_spell = not card.token and not card.printed.stats[TYPES] & (terms.LAND | BOSS)
    return HAND if card.zone == BATTLEFIELD and is_spell else NOBODY


def _cast_from(_scene: Scene, card: Card) -> str | None:
    keys = {zone: key for key, zone in _CAST_FROM.items() if zone != _usually_cast_from(card)}
    return keys.get(magic_card(card).cast_from)


def _usually_spent(card: Card) -> int:
    is_paid = _usually_cast_from(card) == HAND
    return card.printed.stats[terms.MANA_VALUE] if is_paid else 0


def _mana_spent(_scene: Scene, card: Card) -> int | None:
    spent = magic_card(card).mana_spent
    return None if spent == _usually_spent(card) else spent


def _set_cast_from(_scene: Scene, card: Card, key: str) -> None:
    if key not in _CAST_FROM:
        raise InputError(_("`cast_from` must be one of {all}.", all=listed(_CAST_FROM)))
    magic_card(card).cast_from = _CAST_FROM[key]


def _set(field: str, read: Any) -> Any:
    """Returns the `put` of a field whose value a method of `Scene` reads."""
    return lambda scene, holder, value: setattr(holder, field, read(scene, value))


_COUNTERS = Fact("counters", COUNTERS.type, COUNTERS.get, _put_counters)
_SHIELD = plain_fact("shield", Count, 0)
_CARD_FACTS = (
    _COUNTERS,
    _SHIELD,
    Fact("new", bool, _is_new, _make_new),
    Fact("summoning_sick", bool, _is_sick, _set("summoning_sick", lambda _s, sick: sick), True),
    plain_fact("regenerations", Count, 0, in_play_only=True),
    plain_fact("skips_untap", bool, False, in_play_only=True),
    plain_fact("targeted", bool, False),
    Fact("claimed", bool, _is_claimed, _claim, in_play_only=True),
    Fact("tapped_by", str, _tapper, _set("tapped_by", Scene.ref), in_play_only=True),
    Fact("cast_from", str, _cast_from, _set_cast_from, in_play_only=True),
    Fact("mana_spent", Count, _mana_spent, _set("mana_spent", lambda _s, mana: mana), True),
    Fact(
        "remembers",
        list[Name],
        lambda scene, card: scene.names(card.memory) or None,
        _set("memory", Scene.bindings),
    ),
)

# A player's keys, and the table's.


def _by_seat(name: str, field: str, of_this_turn: bool = False) -> Fact:
    def get(scene: Scene, player: Card) -> int | None:
        is_past = scene.phase == "start" or not city(scene.state).is_active(player.index)
        return (
            None if of_this_turn and is_past else getattr(scene.state, field)[player.index] or None
        )

    def put(scene: Scene, player: Card, count: int) -> None:
        getattr(scene.state, field)[player.index] = count

    return Fact(name, Count, get, put)


def _in_ledger(name: str, field: str) -> Fact:
    return Fact(
        name,
        Count,
        lambda _scene, game: getattr(game.ledger, field) or None,
        lambda _scene, game, count: setattr(game.ledger, field, count),
    )


def _set_rotation(scene: Scene, state: State, names: list[str]) -> None:
    game, seats = city(state), [scene.seat(name) for name in names]
    if sorted(seats) != list(range(game.enemy)):
        raise InputError(_("`rotation` must name each of the city's players once."))
    for place, seat in enumerate(seats):
        game.rotation[place] = seat


_DAYTIMES = {0: None, terms.DAY: "day", terms.NIGHT: "night"}


def _spell_counts(_scene: Scene, game: City) -> list[int] | None:
    counts = [game.spells_last_turn, game.most_spells_last_turn, game.most_own_spells_last_turn]
    return counts if any(counts) else None


def _set_spell_counts(_scene: Scene, game: City, counts: tuple[int, int, int]) -> None:
    game.spells_last_turn, game.most_spells_last_turn, game.most_own_spells_last_turn = counts


_TABLE_FACTS = (
    plain_fact("life", Positive, None, "city_life"),
    plain_fact("boss_hp", Positive, None),
    Fact(
        "rotation",
        list[str],
        lambda scene, game: [scene.players[seat] for seat in game.rotation],
        _set_rotation,
    ),
    Fact(
        "monarch",
        str,
        lambda scene, game: None if game.monarch == NOBODY else scene.players[game.monarch],
        _set("monarch", Scene.seat),
    ),
    _in_ledger("revealed_total", "all_revealed"),
    _in_ledger("mana_value_total", "all_mana_value"),
    _in_ledger("damage_total", "all_damage"),
    _in_ledger("reshuffles", "reshuffles"),
    _in_ledger("most_creatures", "most_creatures"),
    Fact(
        "daytime",
        Literal["day", "night"],
        lambda _scene, game: _DAYTIMES[game.daytime],
        _set("daytime", lambda _scene, name: terms.DAY if name == "day" else terms.NIGHT),
    ),
    Fact("last_turn_spells", tuple[Count, Count, Count], _spell_counts, _set_spell_counts),
)


def _is_told_by_the_table(game: City, claim: Claim) -> bool:
    """A card stays with its controller, unless an Aura holds it. Then it goes back to its owner."""
    if not claim.is_by_aura:
        return claim.until == INDEFINITELY and claim.condition is None
    earlier = [c for c in game.claims if c.card == claim.card and not c.is_by_aura]
    return all(each.scope.controller == game.card(claim.card).owner for each in earlier)


def _return_to_owners(game: City) -> None:
    """Lays each owner's claim to a card that an Aura holds, for when the Aura goes."""
    for aura in (card for seat in range(game.seats) for card in game.field(seat)):
        if aura.host != NOBODY and game.has_keyword(aura, terms.CONTROLS_HOST):
            host = game.cards[aura.host]
            game.claims.append(Claim(host.ref, Scope(host.ref, host.owner), INDEFINITELY))


class CityPositions(PositionRules):
    """A turn is numbered among its own side's, as a replay does."""

    piles = _PILES
    has_copies = True
    unowned = "citizens"
    card_facts = _CARD_FACTS
    player_facts = (
        _COUNTERS,
        _SHIELD,
        _by_seat("lands_played", "lands_played", of_this_turn=True),
        _by_seat("spells_cast", "spells_cast"),
        _by_seat("mayor_casts", "commander_casts"),
    )
    table_facts = _TABLE_FACTS
    turn_facts = (plain_fact("extra_combats", Count, 0),)
    durations = {**PositionRules.durations, "end of own next turn": terms.THROUGH_OWN_TURN}  # noqa: RUF012
    rule_effects = {_THE_MONARCH: MONARCHY, "on an adventure": BACK_FROM_ADVENTURE}  # noqa: RUF012

    def turn(self, state: State) -> int:
        game = city(state)
        return game.turn if game.active == game.enemy else game.turns_taken - game.turn

    def is_at_main_choice(self, state: State) -> bool:
        game = city(state)
        is_main = game.phase == terms.FIRST_MAIN and game.active != game.enemy
        return is_main and game.frame.node is PRIORITY and not game.stack

    def check_writable(self, state: State, phase: Phase) -> None:
        game = city(state)
        cards = [magic_card(game.cards[index]) for index in range(game.card_count)]
        is_lent = any(card.reverts_to is not None for card in cards)
        is_young = any(
            each.until == terms.THROUGH_OWN_TURN and each.timestamp > game.turn_began
            for each in effects.instances(game)
        )
        if is_lent or (phase == "main" and (game.floating or is_young)):
            raise UnwritableError(_("what has happened earlier in the turn"))
        if not all(_is_told_by_the_table(game, claim) for claim in game.claims):
            raise UnwritableError(_("control of a card that will end"))
        if game.phased_out or any(game.extra_turns):
            raise UnwritableError(_("a phased-out card or an extra turn"))
        if game.stack or game.dying or game.returnable_commanders:
            raise UnwritableError(_("an ability that waits to resolve"))
        if any(game.find(ref) for ref in game.to_cast.to_list()):
            raise UnwritableError(_("a card that the enemy has yet to cast"))

    def words_for_numbers(self, state: State) -> dict[str, list[str]]:
        return {"chosen type": city(state).creature_types}

    def set_turn(self, state: State, turn: int, active: int, phase: Phase) -> None:
        game = city(state)
        if active != game.enemy:
            game.turn = max(0, turn - game.opening_turns)
            game.turns_taken, game.defender = turn + game.turn, game.enemy
        elif phase == "start":
            game.turn, game.active = turn, active
            game.turns_taken = game.opening_turns + 2 * turn - 1
        else:
            raise InputError(
                _('the enemy\'s turn is played from its start. Add `phase = "start"`.')
            )

    def leader_zone(self, state: State, seat: int) -> int:
        return BATTLEFIELD if seat == city(state).enemy else terms.COMMAND

    def is_leader(self, state: State, card: Card) -> bool:
        return city(state).is_commander(card)

    def unowned_token(self) -> Definition:
        return A_CITIZEN

    def resized(self, token: Definition, size: Sequence[int]) -> Definition:
        stats = stats_of(token) | {POWER: size[0], TOUGHNESS: size[1]}
        return MagicDefinition(token.id, token.name, stats, token.tags, token.abilities)

    def arrive(self, scene: Scene, card: Card) -> None:
        magic_card(card).cast_from = _usually_cast_from(card)
        magic_card(card).mana_spent = _usually_spent(card)
        magic_card(card).summoning_sick = card.zone != BATTLEFIELD or card.owner == NOBODY
        if card.zone == BATTLEFIELD:
            city(scene.state).steady.movements += 1
            city(scene.state).steady.changed.add(card)

    def finish(self, scene: Scene, given: Given) -> None:
        game = city(scene.state)
        for seat, leader in scene.leaders.items():
            if seat == game.enemy:
                game.boss = leader.index
            else:
                game.commanders[seat] = leader.index
        if "rotation" not in given.facts:
            costs = {
                seat: card.printed.stats[terms.MANA_VALUE] for seat, card in scene.leaders.items()
            }
            order = sorted(range(game.enemy), key=lambda seat: costs.get(seat, 0))
            _set_rotation(scene, game, [scene.players[seat] for seat in order])
        if given.unowned is None:
            game.add_citizens(min(game.city_life, game.starting_life))
        has_monarchy = any(each.text == _THE_MONARCH for each in given.effects)
        if has_monarchy and game.monarch == NOBODY:
            raise InputError(_("the effect of the monarch needs `monarch`, a player."))
        if game.monarch != NOBODY and not has_monarchy:
            register_for_duration(game, MONARCHY, game.cards[game.monarch].scope(), INDEFINITELY)
        game.needs_state_check = game.new_legends = True
        game.bystanders_differ = any(card.counters for card in game.field(NOBODY))

    def check_card(self, scene: Scene, card: Card) -> None:
        game, types = city(scene.state), card.definition.stats[TYPES]
        if card.index in scene.unknown:
            return
        if card.index == game.boss and (card.zone != BATTLEFIELD or card.controller != game.enemy):
            raise InputError(_("the boss stays on the enemy's battlefield."))
        if card.zone == BATTLEFIELD and not types & (terms.PERMANENT | BOSS):
            raise InputError(_("only a permanent lies on the battlefield."))
        if card.zone == terms.COMMAND and not game.is_commander(card):
            raise InputError(_("only a mayor lies in the command zone."))
        if card.zone != BATTLEFIELD and card.host != NOBODY:
            raise InputError(_("only a card on the battlefield has `{key}`.", key="on"))

    def resume(self, state: State, phase: Phase) -> None:
        game = city(state)
        game.frame.step, game.turn_began = game.enemy, game.clock  # every hand is settled
        game.steady.forget()
        _return_to_owners(game)
        if phase == "main":
            game.phase = terms.FIRST_MAIN
            game.begin_for(0, TURN).step = terms.FIRST_MAIN + 1
            game.begin_for(0, PRIORITY)
            return
        game.turns_taken -= 1
        if game.active == game.enemy:
            game.turn -= 1
            begin_enemy_turn(game)
        else:
            begin_city_turn(game)


def mana_standing(state: State, seat: int) -> tuple[int, bool]:
    game, mana, colors = city(state), 0, 0
    for card in game.field(seat):
        # A land that has no mana of its own, such as one that fetches, stands for one.
        mana += max(net_mana(game, card, True), has(game, card, TYPES, terms.LAND))
        colors |= colors_from(game, card)
    costs = [face(card).cost for card in game.zone(seat, HAND).to_list()]
    pips = [pip for cost in costs if cost is not None for pip in cost.pips]
    return mana, any(pip & terms.ANY_COLOR == pip and not pip & colors for pip in pips)
