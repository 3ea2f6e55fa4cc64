"""This module values things in the race against the boss, from numbers and ability trees."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from sim.engine.cards import Card, Definition
from sim.engine.nodes import Effect, Modifier
from sim.engine.scopes import Scope
from sim.engine.terms import (
    ADJUSTING,
    AT_BOTTOM,
    BATTLEFIELD,
    DECK,
    ENTERS,
    GRAVEYARD,
    HAND,
    INDEFINITELY,
    KEYWORDS,
    NOBODY,
    POWER,
    SEAT,
    STACK,
    TOUGHNESS,
    TYPES,
)
from sim.engine.words.modifiers import ChangeNumber
from sim.games.city.player import ability_worth, boosts, hand_worth
from sim.games.city.player.fights import Fighter, Squad
from sim.games.city.player.lands import is_needed_untapped, returns_a_land
from sim.games.city.player.notes import UNKNOWN, CardNotes, Moment
from sim.games.city.player.prices import HP, RUIN, Prices
from sim.games.city.player.sequence_worth import worth_of_steps
from sim.games.city.rules.race import EVERY_SEAT, TURN, is_plain_twin
from sim.games.city.rules.state import City
from sim.games.city.terms import CITY
from sim.magic import terms
from sim.magic.rules.cards import Activated, MagicDefinition, face, magic_card
from sim.magic.rules.combat import BLOCKING
from sim.magic.rules.targets import speaks_of_cards
from sim.magic.terms import (
    ATTACK_TAX,
    COMMAND,
    COST_CHANGE,
    CREATURE,
    DEATHTOUCH,
    DECLARE_BLOCKERS,
    DOUBLE_STRIKE,
    GAINS_LIFE,
    UNPREVENTABLE,
)

_A_BODY: Final = 65
"""What a creature of the city's is worth beyond its numbers: it can block, and bear a bonus."""
_AN_ENEMY: Final = 80
"""What a creature of the enemy's is worth beyond its numbers: it takes up a blocker."""
_A_DRAW: Final = 125
_KEYWORD_WORTH: Final = [
    (terms.FLYING | terms.REACH, 12),
    (terms.FIRST_STRIKE, 20),
    (DOUBLE_STRIKE, 60),
    (DEATHTOUCH, 15),
    (terms.VIGILANCE, 25),
    (terms.HASTE, 15),
    (terms.INDESTRUCTIBLE, 25),
    (terms.HEXPROOF | terms.SHROUD | terms.PROTECTED | terms.LIFELINK | terms.TRAMPLE, 5),
    (terms.MENACE | terms.UNBLOCKABLE | terms.EVASIVE, 5),
    (terms.CANNOT_BLOCK, -20),
    (terms.DEFENDER | terms.CANNOT_ATTACK | terms.DOES_NOT_UNTAP, -50),
]
_KEYWORD_SETS: Final = vec[i64]([keywords for keywords, _ in _KEYWORD_WORTH])
_SET_WORTHS: Final = vec[i64]([worth for _, worth in _KEYWORD_WORTH])


@final
class CityJudge(Prices):
    def __init__(self, game: City) -> None:
        super().__init__(game, [hand_worth.top_cost(game, seat) for seat in range(game.seats)])
        self._linked: dict[Effect, bool] = {}
        """Whether a later step has a pronoun, by the first step of each sequence of effects."""
        self._blocks_stand = False
        """Whether blocks have been declared, and their damage is still to come."""
        self.moment: Final = Moment(game)
        self.reading: i64 = 0
        """The number of times that the prices have been set. What rests on them lasts as long."""
        self._bodies: Final = CardNotes()
        """The worth of each permanent's body, at these prices."""
        self._texts: Final = CardNotes()
        """The worth of each permanent's abilities, in this turn and against this many enemies."""
        self._last_judged: Card | None = None

    def forget(self) -> None:
        """Drops all estimates, and whatever was being imagined when a game was broken off."""
        self.moment.forget()
        self.using, self.paying, self.judging_abilities = None, 0, False
        self._foreseeing, self.repeats = False, 1
        if self.departed:
            self.departed = []

    def read_position(self) -> None:
        """Sets the prices once for each moment. A decision that needs any worth calls it first."""
        game = self.game
        self.seat = game.decider
        self.tapping = NOBODY
        blocks_stand = game.phase == DECLARE_BLOCKERS and game.frame.node is not BLOCKING
        seats = self.moment.changed_seats() if blocks_stand == self._blocks_stand else EVERY_SEAT
        if seats == 0 and self.moment.is_same_life():
            return
        self._blocks_stand = blocks_stand
        if not self.moment.is_same_enemy():
            self._texts.wipe()
        self.moment.begin()
        self.reading += 1
        self._bodies.wipe()
        self._last_judged = None
        self.reprice(seats)

    def favor(self, scope: Scope, seat: i64) -> i64:
        """Returns 1 for a seat on the scope's side, else -1. The citizens are the city's."""
        enemy = self.game.enemy
        return 1 if (seat == enemy) == (scope.controller == enemy) else -1

    def steps(self, steps: list[Effect], scope: Scope) -> i64:
        linked = self._linked.get(steps[0])
        if linked is None:
            linked = self._linked[steps[0]] = speaks_of_cards(steps)
        return worth_of_steps(self, steps, scope) if linked else super().steps(steps, scope)

    # Cards.

    def card_now(self, card: Card) -> i64:
        if card.zone == HAND:
            return hand_worth.in_hand(self, card)
        if card.zone != BATTLEFIELD:
            return self.spell(card) if card.zone == STACK else i64(0)
        if len(self.departed) > 0 and card in self.departed:
            return self._after_leaving(card, terms.EXILE)
        if card.controller == NOBODY:
            return RUIN // max(self.game.zone(NOBODY, BATTLEFIELD).size, 1)
        if self._blocks_stand and (card.blocks != NOBODY or magic_card(card).blocked):
            return self._after_leaving(card, GRAVEYARD) + boosts.stake_in_its_fight(self, card)
        return self.body(card) + self._text(card)

    def card_in(self, card: Card, zone: i64, manner: i64) -> i64:
        if zone == BATTLEFIELD:
            return i64(0) if card.token else self._entering(card)
        if card.zone == BATTLEFIELD:
            return self._after_leaving(card, zone)
        if zone == HAND:
            return hand_worth.in_hand(self, card)
        if zone == terms.EXILE and card.zone == HAND and ability_worth.casts_it_later(self.using):
            return hand_worth.set_aside(self, card)
        if card.zone == DECK and (zone == GRAVEYARD or manner & AT_BOTTOM):
            return hand_worth.AVERAGE_CARD - hand_worth.in_hand(self, card)
        return 0

    def _entering(self, card: Card) -> i64:
        if not self.knows(card):
            return hand_worth.mana_source(self, card.owner)  # most searches are for a land
        if ability_worth.leaves_on_entering(self.game, card):
            return ability_worth.on_entering(self, card) - max(
                hand_worth.in_hand(self, card), 2 * HP
            )
        if ability_worth.leaves_at_end_of_turn(self.game, card):
            attacks = self.game.phase == terms.FIRST_MAIN and self.game.turn > 0
            return ability_worth.on_entering(self, card) + (
                self.missed_combat(card) if attacks else 0
            )
        worth = (
            self.body(card)
            + ability_worth.in_play(self, card)
            + ability_worth.on_entering(self, card)
        )
        return worth + hand_worth.new_colors(self, card)

    def _after_leaving(self, card: Card, zone: i64) -> i64:
        worth = ability_worth.on_dying(self, card) if zone == GRAVEYARD else i64(0)
        if self.game.is_commander(card) or zone == COMMAND:
            return worth + self.token(card.printed) // 4
        if zone == HAND and not card.token:
            if card.owner == self.game.enemy:  # it is cast again
                return self.token(card.printed) // 2
            return self._taken_back(card)
        return worth

    def _taken_back(self, card: Card) -> i64:
        """Values a permanent that returns to hand. A tapped one loses least by that."""
        worth = min(hand_worth.in_hand(self, card), self.body(card)) - (0 if card.tapped else 5)
        if card.definition.stats[TYPES] & terms.LAND and returns_a_land(card):
            return worth - hand_worth.AVERAGE_CARD
        return worth

    def body(self, card: Card) -> i64:
        """Returns the worth of a card as a permanent, with its keywords but no other ability."""
        if card.zone != BATTLEFIELD or card.frozen:
            return self._judge_body(card)
        worth = self._bodies.get(card)
        if worth == UNKNOWN:
            worth = self._judge_body(card)
            self._bodies.put(card, worth)
        return worth

    def _text(self, card: Card) -> i64:
        """Returns the worth of a permanent's abilities, apart from one that is being used."""
        abilities = card.definition.abilities
        if len(abilities) == 0 or self.judging_abilities or card.zone != BATTLEFIELD or card.frozen:
            return ability_worth.in_play(self, card)
        worth = self._texts.get(card)
        if worth == UNKNOWN:
            worth = self._judge_text(card)
            self._texts.put(card, worth)
        using = self.using
        if isinstance(using, Activated) and card.controller != self.game.enemy:
            for ability in abilities:
                if ability is using:
                    worth -= using.rating(self)
        return worth

    def _judge_text(self, card: Card) -> i64:
        """Judges a permanent's abilities as the board stands, whatever play is being imagined."""
        last, self._last_judged = self._last_judged, card
        if last is not None and self._texts.get(last) != UNKNOWN and _have_like_texts(last, card):
            return self._texts.get(last)
        using, tapping, paying, departed = self.using, self.tapping, self.paying, self.departed
        self.using, self.tapping, self.paying, self.departed = None, NOBODY, 0, []
        worth = ability_worth.in_play(self, card)
        self.using, self.tapping, self.paying, self.departed = using, tapping, paying, departed
        return worth

    def _judge_body(self, card: Card) -> i64:
        game = self.game
        worth: i64 = 0
        if card.controller != game.enemy and face(card).mana_abilities:
            worth = hand_worth.mana_from(self, card)
        if not game.is_creature(card):
            return worth + 10
        if card.controller == game.enemy:
            evasion = self.bits(KEYWORDS, game.keywords(card) & ~terms.DEFENDER) // 2
            return _AN_ENEMY + evasion + self.race.offense(card) * self.point_of_power(card)
        worth += _A_BODY + self.number(TOUGHNESS, min(game.toughness(card), 6))
        worth += self.bits(KEYWORDS, game.keywords(card) & ~(terms.DEFENDER | DOUBLE_STRIKE))
        offense = self.race.offense(card)
        if card.zone != BATTLEFIELD and card.definition.stats[TOUGHNESS] == 0:
            offense = max(offense, 3)  # its size depends on its abilities
        return worth + offense * self.point_of_power(card)

    def token(self, definition: Definition) -> i64:
        stats = definition.stats
        if stats[TYPES] & CREATURE == 0:
            gives_mana = isinstance(definition, MagicDefinition) and bool(definition.mana_abilities)
            return 30 if gives_mana else 10 + self.abilities(definition)
        worth = 45 + self.number(TOUGHNESS, stats[TOUGHNESS]) + self.abilities(definition)
        worth += self.bits(KEYWORDS, stats[KEYWORDS])
        return worth + stats[POWER] * HP * max(self.city_attacks - TURN // 2, TURN // 2) // TURN

    def spell(self, card: Card) -> i64:
        effect = face(card).spell.effect
        if effect is None or self.judging_abilities:
            return self._entering(card)
        self.judging_abilities = True
        worth = effect.worth(self, self.imagine(card.scope()))
        self.judging_abilities = False
        return worth

    def destruction(self, card: Card) -> i64:
        if magic_card(card).regenerations or not self.game.can_destroy(card):
            return 0
        return self.death_now(card) // (
            4 if ability_worth.is_already_targeted(self.game, card) else 1
        )

    def death_now(self, card: Card) -> i64:
        """Returns what is lost if the card dies now, counting the fight that it is in."""
        return self.card_now(card) - self._after_leaving(card, GRAVEYARD)

    def death(self, card: Card) -> i64:
        """Returns what is lost if the creature dies, leaving aside any fight that it is in."""
        return self.body(card) + self._text(card) - self._after_leaving(card, GRAVEYARD)

    def fighter(self, squad: Squad) -> Fighter:
        fighter = squad.fighter
        if fighter is None:
            fighter = squad.fighter = Fighter(self.game, squad.card)
            fighter.worth = self.death(squad.card)
        return fighter

    def recurring_ability(self) -> i64:
        return 100

    def draws(self, seat: i64, count: i64) -> i64:
        if seat != self.game.enemy:
            count = min(count, self.game.zone(seat, DECK).size)
        return count * min(50 + 2 * self.city_attacks // 7, _A_DRAW)

    # Damage and life.

    def damage(self, card: Card, amount: i64) -> i64:
        if card.zone == SEAT:
            return -self.life(card.index, -amount)
        if terms.LOYALTY_COUNTER in card.counters:
            return -self._loyalty(card, -amount)
        if amount <= 0 or not self.game.is_creature(card):
            return 0
        lethal = amount + card.damage >= self.game.toughness(card)
        if lethal:
            return self.destruction(card)
        return 0 if card.controller == self.game.enemy else 1

    def damage_from(self, dealer: Card, card: Card, amount: i64) -> i64:
        game = self.game
        keywords = game.keywords(dealer)
        if amount <= 0 or (game.is_protected(card, dealer) and keywords & UNPREVENTABLE == 0):
            return 0
        if keywords & DEATHTOUCH and game.is_creature(card):
            return self.destruction(card)
        return self.damage(card, amount)

    def life(self, seat: i64, change: i64) -> i64:
        """Values a change of life. A loss may be one of several, as when each player loses life."""
        game = self.game
        if seat == game.enemy or change == 0:
            return 0
        if seat == game.boss:
            return self.damage_price * change
        if change < 0:
            fatal = -change * game.enemy * self.repeats >= game.citizens()
            return change * self.life_price - (RUIN if fatal else 0)
        gain = change * self.life_price if game.restores_citizens else i64(1)
        return gain + self.other_triggers(game.cards[seat], GAINS_LIFE, change)

    def fog(self, seat: i64) -> i64:
        game, race = self.game, self.race
        if game.active != game.enemy:
            saved = -self.damage_price * race.ready_power
        elif game.phase != DECLARE_BLOCKERS or ability_worth.is_fogged(game):
            saved = i64(0)
        else:
            damage = boosts.preventable_damage(game)
            saved = damage * self.life_price + (RUIN if damage >= game.citizens() else 0)
        return saved if game.team(seat) == CITY else -saved

    def mana(self, seat: i64, amount: i64) -> i64:
        return 20 * amount if amount < 0 else hand_worth.spare_mana(self, seat, amount)

    # Changes to permanents.

    def number(self, stat: i64, change: i64) -> i64:
        if stat == POWER:
            return 2 * HP * change
        if stat == TOUGHNESS:
            return 10 * change
        return -30 * change if stat == COST_CHANGE else 10 * max(min(change, 3), -3)

    def bits(self, stat: i64, gained: i64) -> i64:
        total: i64 = 0
        if stat == KEYWORDS and gained:
            for at in range(len(_KEYWORD_SETS)):
                if gained & _KEYWORD_SETS[at]:
                    total += _SET_WORTHS[at]
        return total

    def modifier(self, card: Card, modifier: Modifier, until: i64) -> i64:
        if modifier.plain_keywords():
            return self.boost(card, 0, 0, modifier.plain_keywords(), until)
        if isinstance(modifier, ChangeNumber) and card.zone == BATTLEFIELD:
            change = modifier.amount.typical()
            if modifier.layer != ADJUSTING:
                change -= card.definition.stats[modifier.stat]
            if modifier.stat == POWER:
                return self.boost(card, change, 0, 0, until)
            if modifier.stat == TOUGHNESS:
                return self.boost(card, 0, change, 0, until)
        if modifier.stat == terms.PERMITS:
            return hand_worth.AVERAGE_CARD // 2
        if modifier.stat == ATTACK_TAX and card.index != self.game.enemy:
            wave = self.race.enemy_power * self.life_price
            return wave if card.index == self.next_defender() else wave // 3
        return modifier.rating(self) if until == INDEFINITELY else i64(0)

    def next_defender(self) -> i64:
        game = self.game
        under_way = game.active == game.enemy and not self.race.city_attacks_next()
        return game.defender if under_way else game.attacked_on(game.turn + 1)

    def counters(self, card: Card, kind: str, count: i64) -> i64:
        if kind == terms.PLUS_ONE or kind == terms.MINUS_ONE:
            change = count if kind == terms.PLUS_ONE else -count
            return self.boost(card, change, change, 0, INDEFINITELY)
        if kind == terms.LOYALTY_COUNTER:
            return self._loyalty(card, count)
        if kind == terms.STUN:
            return -count * self.missed_combat(card)
        return -20 * count if kind[0] == "-" else 10 * count

    def _loyalty(self, card: Card, change: i64) -> i64:
        """Values loyalty by what later turns buy with it, since nothing attacks a planeswalker."""
        later = max(self.city_attacks - TURN, 0) if self.game.turn > 0 else i64(2 * TURN)
        worth = change * (3 + 20 * later // TURN)
        if change < 0 and card.counters.get(terms.LOYALTY_COUNTER, 0) + change <= 0:
            worth -= hand_worth.AVERAGE_CARD * later // TURN
        return worth

    def boost(self, card: Card, power: i64, toughness: i64, keywords: i64, until: i64) -> i64:
        if card.zone != BATTLEFIELD or not self.game.is_creature(card):
            return 0
        gained = keywords & ~self.game.keywords(card)
        return boosts.worth_of(self, card, power, toughness, gained, until)

    def animation(self, card: Card, power: i64, until: i64) -> i64:
        game = self.game
        power += game.power(card)
        if until == INDEFINITELY:
            return power * self.point_of_power(card)
        if game.phase >= terms.DECLARE_ATTACKERS or not self.race.will_attack(card):
            return 0
        return 0 if card.index == self.tapping else power * self.point_of_damage(card)

    def another_combat(self, seat: i64) -> i64:
        """Values an extra combat.

        Attackers are tapped by then, so untapping them is valued by it.
        """
        game = self.game
        if not game.is_active(seat) or game.turn == 0:
            return 0
        if seat == game.enemy:
            return self.life_price * self.race.enemy_power
        attacked = game.attackers > 0 or game.phase > terms.DECLARE_ATTACKERS
        return self.damage_price * self.race.city_power // 2 if attacked else i64(0)

    def entering_as(self, definition: Definition) -> i64:
        arrives = definition.events >> (ENTERS + BATTLEFIELD) & 1
        return self.token(definition) + arrives * self.recurring_ability()

    def attachment_worth(self, attachment: Card, host: Card) -> i64:
        return ability_worth.attachment_worth(self, attachment, host)

    def rescue(self, card: Card) -> i64:
        if magic_card(card).regenerations or not boosts.is_losing_its_fight(self.game, card):
            return 0
        return self.death(card)

    def missed_combat(self, card: Card) -> i64:
        if not self.game.is_creature(card):
            return 0
        return self.point_of_damage(card) * self.race.offense(card)

    def readiness(self, card: Card) -> i64:
        game = self.game
        if not game.is_creature(card):
            is_land = card.definition.stats[TYPES] & terms.LAND != 0
            needed = is_land and is_needed_untapped(game, card)
            if needed:  # it is worth two citizens, unless the city is about to fall
                return 10 + (2 * self.life_price if self.race.time_to_lose > TURN else 0)
            return 0 if game.active == game.enemy else 5
        if not card.attacking and self.race.will_attack(card):
            return self.missed_combat(card)
        if card.controller == game.enemy or not (self.race.enemy_power or game.enemy_haste):
            return 0
        has_blocked = game.active == game.enemy and game.phase >= DECLARE_BLOCKERS
        return 0 if has_blocked else self.life_price * 4 // 5


def _have_like_texts(first: Card, second: Card) -> bool:
    return (
        is_plain_twin(first, second)
        and first.controller == second.controller
        and first.host == second.host
        and magic_card(first).memory is magic_card(second).memory
    )
