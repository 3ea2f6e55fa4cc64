"""`Grid` is a position of the grid game, with the facts that the rules read off it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Final, cast, final

from mypy_extensions import i64

from sim.engine.actions import IntList
from sim.engine.cards import NO_DEFINITION, Card, Definition
from sim.engine.events import happened, happened_between
from sim.engine.moves import move_all
from sim.engine.nodes import Effect
from sim.engine.query import has, is_modified, value
from sim.engine.scopes import Scope
from sim.engine.spec import Setup
from sim.engine.state import State
from sim.engine.terms import (
    BATTLEFIELD,
    COLORS,
    DECK,
    GRAVEYARD,
    HAND,
    KEYWORDS,
    NOBODY,
    POWER,
    SEAT,
    STACK,
    TOUGHNESS,
    TYPES,
)
from sim.games.grid.player.position_score import standing
from sim.games.grid.rules.board_text import draw_board
from sim.games.grid.rules.cards import SPELL_BACK, Field, GridCard, color_of, grid_card, is_a
from sim.games.grid.rules.squares import (
    EVERY_SQUARE,
    size_of,
    square_event,
    square_name,
    squares_in,
)
from sim.games.grid.spec import GridOptions
from sim.games.grid.terms import (
    BARRED_SQUARES,
    BY_PLAY,
    CANNOT_BE_DESTROYED,
    CREATURE,
    DECKED,
    DESTROYS,
    EXTRA_COLORS,
    EXTRA_LANDS,
    EXTRA_MANA,
    IS_USED,
    LAND,
    LASTING,
    LOSES_LIFE,
    NEEDS_NO_LAND,
    NOT_CHOSEN,
    NOT_CHOSEN_BY_ENEMY_SPELLS,
    ON_SQUARE,
    SET_COST,
    SHROUD,
    SPELL,
    UNDER_LAND,
    UNIT,
    WITHOUT_DRAW,
    ZONE_NAMES,
)
from sim.messages import _


@final
class Grid(State):
    def __init__(
        self, setup: Setup, definitions: Mapping[str, Definition], rules: Effect, dying: Effect
    ) -> None:
        """`dying` is the procedure that destroys the cards that its frame has picked."""
        super().__init__(setup, definitions, rules, [0, 1], ZONE_NAMES)
        options = cast(GridOptions, setup.options)
        self.starting_life: Final[i64] = options.life
        self.hand_size: Final[i64] = options.hand_size
        self.first_player_draws: Final = options.first_player_draws
        self.draw_on_death: Final = options.draw_on_death
        self.summoning_sickness: Final = options.summoning_sickness
        self.objects_guard_line: Final = options.objects_guard_line
        self.shroud_guards_line: Final = options.shroud_guards_line
        self.set_cost: Final[i64] = options.set_cost
        self.spells_need_setting: Final = options.spells_need_setting
        self.opening_lands: Final[i64] = options.opening_lands
        self.land_stacking: Final = options.land_stacking
        self.second_player_cards: Final[i64] = options.second_player_cards
        self.second_player_life: Final[i64] = options.second_player_life
        self.second_player_lands: Final[i64] = options.second_player_lands
        self.second_player_mana: Final[i64] = options.second_player_mana
        cards = definitions.values()
        self.has_activated_abilities: Final = any(card.events >> IS_USED & 1 for card in cards)
        self.has_richer_lands: Final = any(
            card.stats[EXTRA_MANA] | card.stats[EXTRA_COLORS] for card in cards
        )
        self.has_unusual_arrivals: Final = any(
            card.stats[BARRED_SQUARES] | card.stats[NEEDS_NO_LAND] for card in cards
        )
        self.private_zones |= 1 << BATTLEFIELD
        self.dying: Final = dying

        self._near: Final = Field()
        self._far: Final = Field()
        self.unplaced: i64 = 0
        """The number of cards that abilities put onto the battlefield and that need a square."""
        self.safe_at: i64 = NOBODY
        """The time on the clock at which nobody was out of life or toughness."""
        self.lands_set: i64 = 0
        self.has_shields = False
        self.has_skipped_untaps = False
        """Whether any card has been given a shield this turn, and `skips_untap` this game."""
        self.tactics_are_over = False
        self.cards_played: i64 = 0
        self.mana_spent: i64 = 0

    def new_state(self) -> State:
        return Grid(self.setup, self.definitions, self.rules, self.dying)

    def new_card(self, index: i64) -> Card:
        return GridCard(index)

    def clear(self, key: i64) -> None:
        super().clear(key)
        self._near.clear()
        self._far.clear()
        self.unplaced = 0
        self.safe_at = NOBODY
        self.has_shields = self.has_skipped_untaps = False
        self.forget_turn()

    def forget_turn(self) -> None:
        self.tactics_are_over = False
        self.lands_set = self.cards_played = self.mana_spent = 0
        self._near.gained_mana.clear()
        self._far.gained_mana.clear()
        if self.has_shields:
            self.has_shields = False
            for index in range(self.card_count):
                grid_card(self.cards[index]).shield = 0

    def copy_from(self, other: State) -> None:
        super().copy_from(other)
        twin = grid(other)
        self._near.copy_from(twin._near, self.cards)
        self._far.copy_from(twin._far, self.cards)
        self.unplaced = twin.unplaced
        self.safe_at = twin.safe_at
        self.lands_set = twin.lands_set
        self.has_shields = twin.has_shields
        self.has_skipped_untaps = twin.has_skipped_untaps
        self.tactics_are_over = twin.tactics_are_over
        self.cards_played = twin.cards_played
        self.mana_spent = twin.mana_spent

    # Facts.

    def field(self, seat: i64) -> Field:
        return self._near if seat == 0 else self._far

    def life(self, seat: i64) -> i64:
        return self.starting_life - self.cards[seat].damage

    def toughness_left(self, unit: Card) -> i64:
        return value(self, unit, TOUGHNESS) - unit.damage

    @property
    def land_is_set(self) -> bool:
        """Tells whether the turn player has set all the lands that they may."""
        return self.lands_set > value(self, self.cards[self.active], EXTRA_LANDS)

    def cost_to_set(self, spell: Card) -> i64:
        return max(0, self.set_cost + value(self, spell, SET_COST))

    def mana(self, seat: i64, colors: i64) -> i64:
        """Returns the mana of any of these colours that the seat could pay."""
        total = self.land_mana(seat, colors)
        gained = self.field(seat).gained_mana
        for position in range(gained.size):
            if gained.at(position) & colors:
                total += 1
        return total

    def land_mana(self, seat: i64, colors: i64) -> i64:
        lands = self.field(seat).lands
        if self.has_plain_lands(seat):
            return size_of(lands.untapped) if lands.kind.stats[COLORS] & colors else i64(0)
        total: i64 = 0
        for square in squares_in(lands.untapped):
            land = lands.at(square)
            if can_tap_for(land, colors):
                total += mana_of(land)
        return total

    def has_plain_lands(self, seat: i64) -> bool:
        """Tells whether the seat's lands are all copies of one card, with nothing stacked."""
        if self.land_stacking or self.has_richer_lands:
            return False
        return self.field(seat).lands.kind is not NO_DEFINITION

    def full_mana(self, seat: i64) -> i64:
        lands = self.field(seat).lands
        total = size_of(lands.filled) + self.zone(seat, UNDER_LAND).size
        if self.has_richer_lands:
            for square in squares_in(lands.filled):
                total += lands.at(square).printed.stats[EXTRA_MANA]
        return total

    def free_squares(self, card: Card) -> i64:
        """Returns the squares on which the card's controller could put it."""
        field = self.field(card.controller)
        if is_a(card, UNIT):
            if not self.has_unusual_arrivals:
                return field.free_for_units()
            stats = card.definition.stats
            ground = i64(EVERY_SQUARE) if stats[NEEDS_NO_LAND] else field.lands.filled
            for square in squares_in(field.lands.filled):
                ground &= ~(field.lands.at(square).printed.stats[BARRED_SQUARES] & 1 << square)
            return ground & ~field.units.filled & ~stats[BARRED_SQUARES]
        return EVERY_SQUARE & ~field.layer_for(card).filled

    def can_act(self, unit: GridCard) -> bool:
        sick = self.summoning_sickness and unit.entered == self.turn
        return not (unit.tapped or unit.acted or sick)

    def guards_line(self, unit: Card) -> bool:
        return (self.objects_guard_line or is_a(unit, CREATURE)) and (
            self.shroud_guards_line or not has(self, unit, KEYWORDS, SHROUD)
        )

    def note_square(self, unit: GridCard, verb: str) -> None:
        self.note(unit, square_event(verb, unit.square))

    # The engine's hooks.

    def number(self, card: Card, stat: i64) -> i64:
        return max(0, self.toughness_left(card) if stat == TOUGHNESS else value(self, card, stat))

    def card_to_draw(self, seat: i64) -> Card | None:
        deck = self.zone(seat, DECK)
        if deck.size:
            return deck.top()
        if self.narrating:
            self.say(_("{player} must draw from an empty deck", player=self.name(self.cards[seat])))
        self.decide(1 - seat, DECKED)
        return None

    def destroy(self, cards: list[Card]) -> None:
        for card in cards:
            happened_between(self, DESTROYS, self.card(self.frame.source), card.ref)
        frame = self.begin(self.dying, self.frame, self.frame.cause)
        for card in cards:
            frame.picked.add(card.index)

    def can_move(self, scope: Scope, card: Card, zone: i64) -> bool:
        if zone != BATTLEFIELD:
            return card.zone != SEAT
        if not scope.sees(card):
            return True
        stays = card.zone != BATTLEFIELD and is_a(card, UNIT | LAND | LASTING)
        return stays and self.free_squares(card) != 0

    def unprevented(self, dealer: Card, target: Card, amount: i64) -> i64:
        if not self.has_shields:
            return amount
        prevented = min(amount, grid_card(target).shield)
        grid_card(target).shield -= prevented
        if prevented and self.narrating:
            name = self.name(target)
            self.say(_("{amount} damage to {card} is prevented", amount=prevented, card=name))
        return amount - prevented

    def take_damage(self, dealer: Card, target: Card, amount: i64) -> None:
        if target.zone == SEAT or (target.zone == BATTLEFIELD and is_a(target, UNIT)):
            target.damage += amount
            left = self.life(target.index) if target.zone == SEAT else self.toughness_left(target)
            if left <= 0:
                self.safe_at = NOBODY
                if left + amount > 0 and target.zone != SEAT:
                    happened_between(self, DESTROYS, dealer, target.ref, -left)
            if self.narrating:
                self.say(
                    _(
                        "{card} takes {amount}, and has {left} left",
                        card=self.name(target),
                        amount=amount,
                        left=max(left, 0),
                    )
                )
            if target.zone == SEAT:
                happened(self, LOSES_LIFE, target, amount)

    def leaves_battlefield(self, card: Card) -> None:
        square = grid_card(card).square
        if square == NOBODY:
            self.unplaced -= 1
            return
        self.field(card.controller).layer_for(card).vacate(square)
        if card.attachments:
            stacks = self.zone(card.controller, UNDER_LAND).cards
            move_all(self, [under for under in stacks if under.host == card.index], GRAVEYARD)

    def has_moved(self, card: Card, origin: i64, manner: i64) -> None:
        if card.zone == BATTLEFIELD:
            square = manner // ON_SQUARE - 1
            if square != NOBODY and self.free_squares(card) >> square & 1:
                self.field(card.controller).layer_for(card).put(grid_card(card), square)
            else:
                self.unplaced += 1
            if self.unplaced or is_modified(self, card, TOUGHNESS):
                self.safe_at = NOBODY
        elif card.zone == STACK:
            grid_card(card).square = manner // ON_SQUARE - 1
        died = card.zone == GRAVEYARD and origin == BATTLEFIELD and is_a(card, CREATURE)
        if died and self.draw_on_death and manner & WITHOUT_DRAW == 0:
            self.field(card.owner).draws_owed += 1

    def has_turned(self, card: Card) -> None:
        square = grid_card(card).square
        if card.zone == BATTLEFIELD and square != NOBODY:
            self.field(card.controller).layer_for(card).untapped ^= 1 << square

    def back_of(self, card: Card) -> Definition:
        return SPELL_BACK

    def known_types(self, card: Card) -> i64:
        return SPELL if card.face_down else 0

    def can_choose(self, scope: Scope, card: Card) -> bool:
        if card.zone != BATTLEFIELD:
            return True
        keywords = value(self, card, KEYWORDS)
        if keywords & NOT_CHOSEN == 0:
            return keywords & SHROUD == 0
        bar: i64 = NOT_CHOSEN_BY_ENEMY_SPELLS
        if self.card(scope.source).printed.stats[TYPES] & SPELL == 0:
            bar <<= 1
        if scope.controller == card.controller:
            bar <<= 2
        return keywords & (SHROUD | bar) == 0

    def can_destroy(self, card: Card) -> bool:
        return not has(self, card, KEYWORDS, CANNOT_BE_DESTROYED)

    def stand_alike(self, first: Card, second: Card) -> bool:
        return first.zone == GRAVEYARD

    # Statistics and replays.

    def evaluate(self, side: i64) -> i64:
        return standing(self, side) - standing(self, 1 - side)

    def measure(self, side: i64, row: IntList) -> None:
        units = self.field(side).units
        power: i64 = 0
        for square in squares_in(units.filled):
            power += self.number(units.at(square), POWER)
        row.add(self.full_mana(side))
        row.add(self.mana_spent)
        row.add(self.cards_played)
        row.add(self.zone(side, HAND).size)
        row.add(size_of(units.filled))
        row.add(power)
        row.add(self.life(side))
        row.add(self.evaluate(side))

    def sketch(self) -> list[str]:
        return draw_board(self)

    def name(self, card: Card) -> str:
        square = grid_card(card).square
        if card.zone != BATTLEFIELD or square == NOBODY:
            return super().name(card)
        return _(
            "{card} on {square}",
            card=super().name(card),
            square=square_name(card.controller, square),
        )

    def goes_without_saying(self, card: Card, zone: i64) -> bool:
        return zone == STACK or self.frame.cause == BY_PLAY

    def report_move(self, card: Card, zone: i64, manner: i64) -> None:
        unit = grid_card(card)
        on_board = card.zone == BATTLEFIELD and unit.square != NOBODY
        if on_board and zone == GRAVEYARD and is_a(card, UNIT):
            self.note_square(unit, "dies")
        super().report_move(card, zone, manner)


def grid(state: State) -> Grid:
    return cast(Grid, state)


def can_tap_for(land: Card, colors: i64) -> bool:
    return not land.tapped and (color_of(land) | land.printed.stats[EXTRA_COLORS]) & colors != 0


def mana_of(land: Card) -> i64:
    return 1 + land.attachments + land.printed.stats[EXTRA_MANA]


def on_square(square: i64) -> i64:
    """Returns the manner of a move to a square. With `NOBODY`, the card's controller picks one."""
    return ON_SQUARE * (square + 1)
