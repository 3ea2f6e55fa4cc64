"""This module tells whether one node of a card's text can ever have an effect, and if not, why."""

from functools import cached_property

from sim.engine.abilities import Ability, Grant, Static
from sim.engine.nodes import Condition, Effect, Modifier, Node, Selector, Trigger
from sim.engine.terms import (
    BATTLEFIELD,
    BLOCKS,
    BY_COMBAT,
    DEALS_DAMAGE,
    IS_DAMAGED,
    KEYWORDS,
    MAX_EVENTS,
    POWER,
    STACK,
    TOUGHNESS,
    TYPES,
)
from sim.engine.words.amounts import MORE, Constant, Variable
from sim.engine.words.conditions import Compared, TimesThisTurn
from sim.engine.words.control import Pay, steps_of
from sim.engine.words.life import ChangeLife, LifeLost, PayLife
from sim.engine.words.modifiers import AddBits, RemoveBits
from sim.engine.words.references import Host
from sim.engine.words.selections import OnCards
from sim.engine.words.selectors import ANYONE, ENEMY, Group
from sim.engine.words.triggers import (
    Caused,
    EitherEvent,
    Involving,
    Narrowed,
    PhaseBegins,
    While,
)
from sim.games.city.words.review import needs
from sim.games.city.words.review import reasons as why
from sim.games.city.words.review.reach import (
    ANYTHING,
    CITYS,
    CREATURES,
    ENEMYS,
    FIGHTERS,
    PLAYERS,
    Kind,
    Place,
    kinds_in,
    picks,
    reach,
    selector_of,
)
from sim.games.city.words.review.reasons import Reason
from sim.games.city.words.variant import Roll, RollAgain, WinOrLose
from sim.magic import terms
from sim.magic.rules.cards import (
    Activated,
    AdditionalCost,
    Discount,
    Enchant,
    MagicDefinition,
    ManaAbility,
    Restriction,
    Spell,
    Usable,
)
from sim.magic.rules.mechanics import (
    AfterResolving,
    Face,
    OptionalCost,
    Paid,
    Permit,
    Price,
    RareRule,
    paid_name,
)
from sim.magic.rules.targets import Target
from sim.magic.words.battle import PlayerIsAttacked
from sim.magic.words.casting import CastNow
from sim.magic.words.faces import Transform
from sim.magic.words.life import DealDamageFrom, Fight
from sim.magic.words.mana import AddMana, PayMana, PayRepeatedly
from sim.magic.words.memory import (
    ChooseColor,
    ChooseType,
    GainChosenType,
    Mark,
    OfChosenColor,
    OfChosenType,
)
from sim.magic.words.permanents import Attach, Sacrifice
from sim.magic.words.spells import CounterTheTargeter

_LANDS = (terms.LAND, 1 << BATTLEFIELD)
_DONE_BY: dict[int, type] = {1 << terms.IS_MARKED: Mark, 1 << terms.TURNS_OVER: Transform}
"""Events that a card's own effect brings about, with the class of that effect."""
_ATTACHABLE = frozenset(["Aura", "Equipment", "Fortification"])


class IdleChecker:
    """This class checks the nodes of one card, some of which depend on what else the card says."""

    def __init__(self, card: MagicDefinition, nodes: list[Node], boss_is_player: bool) -> None:
        self.card = card
        self.nodes = nodes
        self.boss_is_player = boss_is_player

    def why_idle(self, node: Node, place: Place) -> Reason | None:
        match node:
            case Ability():
                return self._to_ability(node, place)
            case Trigger():
                return self._to_trigger(node, place)
            case GainChosenType() if not self._says(ChooseType):
                return why.NOT_CHOSEN
            case Modifier() if node.plain_keywords() & needs.FOR_DAMAGE and self._is_harmless(
                place
            ):
                return why.NO_DAMAGE
            case Transform() if self.card.other is None and _is_on_itself(node, place):
                return why.NO_FACE
            case Modifier():
                return _to_modifier(node, place)
            case ChangeLife() if isinstance(node.amount, LifeLost) and self._drains_nothing(place):
                return why.NO_LIFE
            case Effect():
                return _to_effect(node, place)
            case Condition():
                return self._to_condition(node, place)
            case Group() if _is_the_enemys_lands(node, place):
                return why.NO_LANDS
            case Host() if not (self.card.tags & _ATTACHABLE or self._says(Attach, Enchant)):
                return why.NO_HOST
            case Variable() if node.name == "X" and not self._has_x:
                return why.NO_X
            case OfChosenType() if not self._says(ChooseType):
                return why.NOT_CHOSEN
            case OfChosenColor() if not self._says(ChooseColor):
                return why.NOT_CHOSEN
        return None

    def _says(self, *kinds: type) -> bool:
        return any(isinstance(node, kinds) for node in self.nodes)

    def _is_harmless(self, place: Place) -> bool:
        """Returns whether the qualities are the card's own, and it never deals damage."""
        return place.bearer == place.this and not (
            place.this & FIGHTERS or self._says(DealDamageFrom)
        )

    def _drains_nothing(self, place: Place) -> bool:
        losses = [node for node in self.nodes if isinstance(node, ChangeLife) and node.sign < 0]
        return all(picks(loss.selection, place) == Kind.ENEMY_PLAYER for loss in losses)

    @cached_property
    def _has_x(self) -> bool:
        faces = filter(None, (self.card, self.card.other))
        return any(face.spell.has_x for face in faces) or any(map(_gives_x, self.nodes))

    def _to_ability(self, ability: Ability, place: Place) -> Reason | None:
        of_a_spell = isinstance(ability, AdditionalCost | Discount | Enchant | OptionalCost)
        if place.this == Kind.BOSS and (of_a_spell or not _works_on_battlefield(ability)):
            return why.BOSS_IS_APART
        if isinstance(ability, AfterResolving) and not self._says(Spell, Grant):
            return why.NOT_A_SPELL
        if _is_in_the_wrong_zone(ability):
            return why.WRONG_ZONE
        if isinstance(ability, Restriction):
            return _to_keyword(ability.keyword, place.this)
        if not place.is_enemy:
            return None
        match ability:
            case Activated() | ManaAbility():
                return why.NO_ACTIVATION
            case Discount():
                return why.NO_MANA
            case OptionalCost() if not _enemy_can_pay(ability.price):
                return why.CANNOT_PAY
            case Static() if ability.modifier.stat == terms.PERMITS:
                return why.CASTS_BY_RULE
        return None

    def _to_condition(self, condition: Condition, place: Place) -> Reason | None:
        if isinstance(condition, PlayerIsAttacked) and place.you == Kind.CITY_PLAYER:
            return None if self.boss_is_player else why.NO_PLAYER_ATTACKED
        if isinstance(condition, Compared) and isinstance(condition.left, TimesThisTurn):
            needs_one = condition.comparison == MORE and isinstance(condition.right, Constant)
            return self._to_trigger(condition.left.trigger, place) if needs_one else None
        if isinstance(condition, Paid):
            prices = self._prices_named(condition.name)
            if not prices:
                return why.NO_SUCH_COST
            if place.is_enemy and not any(prices):
                return why.CANNOT_PAY
        return None

    def _prices_named(self, name: str) -> list[bool]:
        """Returns, for each cost of the card with this name, whether the enemy could pay it."""
        found = []
        for node in self.nodes:
            cost = node.playing.permit if isinstance(node, CastNow) else node
            if isinstance(cost, OptionalCost | Permit) and paid_name(cost.name) == name:
                found.append(not isinstance(node, Permit) and _enemy_can_pay(cost.price))
        return found

    def _to_trigger(self, trigger: Trigger, place: Place) -> Reason | None:
        if isinstance(trigger, EitherEvent):
            first = self._to_trigger(trigger.first, place)
            second = self._to_trigger(trigger.second, place)
            return first and second and (second if first.is_mistake else first)
        if place.is_enemy and trigger.is_self_only() and self._needs_activating(trigger):
            return why.NO_ACTIVATION
        others, in_combat = ANYTHING, False
        while isinstance(trigger, Narrowed):
            if isinstance(trigger, Involving):
                others &= reach(trigger.other, place, anywhere=True)
            if isinstance(trigger, While) and (no := self._to_condition(trigger.condition, place)):
                return no
            in_combat |= isinstance(trigger, Caused) and trigger.cause == BY_COMBAT
            trigger = trigger.event
        if isinstance(trigger, PhaseBegins):
            enemys = place.you == (Kind.CITY_PLAYER if trigger.side == ENEMY else Kind.ENEMY_PLAYER)
            never = trigger.phase == terms.DRAW_STEP and trigger.side != ANYONE and enemys
            return why.NO_DRAW_STEP if never else None
        subjects = reach(trigger.subject, place, anywhere=True)
        kinds = [kind for kind in range(MAX_EVENTS) if trigger.kinds >> kind & 1]
        unmet = [needs.EVENTS[k].unmet_by(subjects) if k in needs.EVENTS else None for k in kinds]
        if unmet and all(unmet):
            return unmet[0]
        if kinds == [BLOCKS]:
            return needs.EVENTS[terms.IS_BLOCKED].unmet_by(others)
        if kinds == [DEALS_DAMAGE]:
            only_fights = trigger.subject.is_source() and not self._says(DealDamageFrom)
            return self._to_damage(subjects, others, in_combat or only_fights)
        return self._to_damage(others, subjects, in_combat) if kinds == [IS_DAMAGED] else None

    def _needs_activating(self, trigger: Trigger) -> bool:
        """Returns whether only the card's activated abilities cause the event, as monstrosity."""
        causes = {node for node in self.nodes if type(node) is _DONE_BY.get(trigger.kinds)}
        abilities = [node for node in self.nodes if isinstance(node, Activated)]
        return bool(causes) and causes <= {node for ability in abilities for node in ability.walk()}

    def _to_damage(self, dealers: Kind, victims: Kind, in_combat: bool) -> Reason | None:
        """Checks a damage trigger.

        In combat only the enemy's creatures hit a player, the city's.
        """
        if in_combat and not dealers & FIGHTERS:
            return why.OF_FIGHTERS
        if not in_combat or self.boss_is_player or victims & ~PLAYERS:
            return None
        return None if dealers & ENEMYS and victims & CITYS else why.NO_PLAYER_ATTACKED


def _is_the_enemys_lands(cards: Selector | None, place: Place) -> bool:
    is_lands = isinstance(cards, Group) and (cards.types, cards.zones) == _LANDS
    return cards is not None and is_lands and not reach(cards, place) & CITYS


def _is_on_itself(effect: OnCards, place: Place) -> bool:
    """Returns whether an effect is on its own card. In a granted ability, `this` is another."""
    selector, ability = selector_of(effect.selection), place.above[0]
    is_printed = isinstance(ability, Ability) and ability.zones != 0
    return is_printed and selector is not None and selector.is_source()


def _is_in_the_wrong_zone(ability: Ability) -> bool:
    if isinstance(ability, Static) and ability.modifier.stat in (POWER, TOUGHNESS):
        return ability.zones == 1 << STACK
    if isinstance(ability, Static) and ability.self_only and ability.zones:
        is_for_casting = ability.modifier.stat in (terms.COST_CHANGE, terms.PERMITS)
        return (
            is_for_casting and not kinds_in(ability.zones) & needs.STATS[ability.modifier.stat].fits
        )
    return False


def _works_on_battlefield(ability: Ability) -> bool:
    return ability.zones == 0 or ability.zones >> BATTLEFIELD & 1 != 0


def _gives_x(node: Node) -> bool:
    match node:
        case Usable():
            return node.has_x
        case Price():
            return node.mana.xs > 0 or any(n.needs_name() == "X" for n in node.walk())
        case PayMana() | Face():
            return node.cost is not None and node.cost.xs > 0
        case Permit():
            return node.price.mana.xs > 0
        case CastNow():
            return node.playing.permit.price.mana.xs > 0
    return "X" in node.binds_names()


def needs_mana_or_life(cost: Effect) -> bool:
    return isinstance(cost, PayLife | PayMana | PayRepeatedly)


def _enemy_can_pay(price: Price) -> bool:
    return not (price.mana.text or any(map(needs_mana_or_life, price.costs)))


def _to_modifier(modifier: Modifier, place: Place) -> Reason | None:
    if modifier.stat == KEYWORDS and isinstance(modifier, AddBits | RemoveBits):
        if modifier.plain_keywords() == terms.INFECT and not place.bearer & (CITYS | PLAYERS):
            return why.NO_POISON
        return _to_keyword(modifier.bits, place.bearer)
    if isinstance(modifier, RareRule) and modifier.bit == terms.GOADED:
        return _to_keyword(terms.MUST_ATTACK, place.bearer)
    need = needs.STATS.get(modifier.stat)
    return need.unmet_by(place.bearer) if need else None


def _to_keyword(keyword: int, bearers: Kind) -> Reason | None:
    need = next((need for mask, need in needs.KEYWORDS.items() if keyword & mask), None)
    return need.unmet_by(bearers) if need else None


def _to_effect(effect: Effect, place: Place) -> Reason | None:
    match effect:
        case WinOrLose():
            return why.NO_OTHER_ENDING
        case RollAgain() if not any(isinstance(node, Roll) for node in place.above):
            return why.NO_DIE
        case CounterTheTargeter() if not _answers(place.above[0], terms.IS_TARGETED):
            return why.NO_TARGETER
        case Fight() if not reach(effect.fighters, place) & CREATURES:
            return why.OF_CREATURES
        case AddMana() if place.is_enemy:
            return why.NO_MANA
        case PayLife() if place.is_enemy and not place.is_boss:
            return why.NO_LIFE_TO_GAIN
        case PayMana() | PayRepeatedly() if place.is_enemy:
            return why.CANNOT_PAY
        case Pay() if place.is_enemy:
            return next(filter(None, (_to_effect(c, place) for c in steps_of(effect.cost))), None)
        case CastNow() if place.is_enemy and not _enemy_can_pay(effect.playing.permit.price):
            return why.CANNOT_PAY
        case ChangeLife() if effect.is_own and place.is_boss:
            return None
        case OnCards() if _is_the_enemys_lands(selector_of(effect.selection), place):
            return why.NO_LANDS
        case OnCards() if type(effect) in needs.EFFECTS:
            return _to_effect_on(effect, picks(effect.selection, place), place)
    return None


def _answers(ability: Node, event: int) -> bool:
    return isinstance(ability, Ability) and ability.events() >> event & 1 != 0


def _to_effect_on(effect: OnCards, kinds: Kind, place: Place) -> Reason | None:
    if reason := needs.EFFECTS[type(effect)].unmet_by(kinds):
        is_a_loss = isinstance(effect, ChangeLife) and effect.sign < 0
        return why.NO_LIFE if is_a_loss and reason is why.NO_LIFE_TO_GAIN else reason
    cards = selector_of(effect.selection)
    if isinstance(effect, Sacrifice) and isinstance(cards, Group) and cards.side == ENEMY:
        return why.OF_OWN
    hurts = isinstance(effect, DealDamageFrom) or (
        isinstance(effect, ChangeLife) and effect.sign < 0
    )
    is_aimed = isinstance(effect.selection, Target) and place.you == Kind.CITY_PLAYER
    return why.ONLY_THE_CITY if hurts and is_aimed and kinds == PLAYERS else None


def is_land(card: MagicDefinition) -> bool:
    """Returns whether no face of the card is a spell."""
    faces = filter(None, (card, card.other if card.other and card.other.castable else None))
    return all(face.stats[TYPES] & terms.LAND for face in faces)
