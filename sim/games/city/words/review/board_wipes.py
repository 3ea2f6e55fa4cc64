"""This module tells whether a card can by itself take every citizen, which loses the game."""

from collections.abc import Iterator

from sim.engine.abilities import Static, Triggered
from sim.engine.cards import Card
from sim.engine.nodes import Amount, Filter, Modifier, Node, Selection, Selector, Trigger
from sim.engine.scopes import Scope
from sim.engine.spec import Deck, Setup
from sim.engine.terms import ADJUSTING, BATTLEFIELD, GRAVEYARD, NOBODY, POWER, TOUGHNESS, TYPES
from sim.engine.words.amounts import Half, Per, StatOf, Sum, Times, Variable, compare
from sim.engine.words.control import ForEach, Remember
from sim.engine.words.effects import Destroy, Put
from sim.engine.words.filters import StatIs
from sim.engine.words.life import ChangeLife, LifeOf
from sim.engine.words.modifiers import ChangeNumber
from sim.engine.words.references import ControllerOf, Named
from sim.engine.words.selections import All, OnCards
from sim.engine.words.selectors import ANYONE, Group
from sim.engine.words.subsets import Among, Extreme, Union
from sim.engine.words.triggers import Departs, EitherEvent, Narrowed
from sim.games.city.rules.state import City
from sim.games.city.rules.turns import RULES
from sim.games.city.spec import CityOptions
from sim.games.city.words.review.reach import CITYS, Kind, Place, picks, reach, selector_of
from sim.magic.rules.cards import MagicDefinition
from sim.magic.spec import MagicCardSpec
from sim.magic.terms import LAND, LOSES_LIFE
from sim.magic.words.counters import ChangeCounters
from sim.magic.words.library import IntoLibrary
from sim.magic.words.life import DealDamageFrom
from sim.magic.words.permanents import DestroyWithoutRegeneration, ExileUntilLeaves
from sim.magic.words.qualities import Boost

_USUAL_PLAYERS = 3


class BoardWipes:
    """This class finds wipes by asking the real filters about a citizen at an empty table."""

    def __init__(self, options: CityOptions) -> None:
        self.life = max(options.starting_life(_USUAL_PLAYERS), 1)
        boss = MagicCardSpec(id="", name="", type="Boss")
        decks = (Deck(name="", cards=()), Deck(name="", cards=(), leader=""))
        setup = Setup(options=CityOptions(), decks=decks, cards={"": boss})
        self._table = City(setup, {"": MagicDefinition("", "", {}, frozenset(), [])}, RULES)
        self._table.clear(0)
        self._table.defender = 0
        self._table.add_citizens(2)

    def find(self, live: list[tuple[Node, Place]]) -> Iterator[tuple[Node, bool]]:
        """Yields each ability that can take every citizen, and whether it is by a chain."""
        for node, place in live:
            ability = place.above[0] if place.above else node
            if self._takes_all(node, place):
                yield ability, False
            elif isinstance(ability, Triggered) and self._feeds_itself(ability, node, place):
                yield ability, True

    def _takes_all(self, node: Node, place: Place) -> bool:
        if isinstance(node, Static):
            return self._shrinks(node.modifier, place) and self._fits(node.subject, place)
        if not isinstance(node, OnCards):
            return False
        if self._life_taken(node, place) * self._repeats(place) >= self.life:
            return True
        return self._kills(node, place) and self._is_all(node.selection, place)

    def _feeds_itself(self, ability: Triggered, node: Node, place: Place) -> bool:
        if not isinstance(node, OnCards) or ability.uses_per_turn or ability.conditions:
            return False
        selector = selector_of(node.selection)
        if selector is None or isinstance(selector, ControllerOf):  # a citizen has none
            return False
        if ability.once or not _is_blind(node, place):
            return False
        kills = self._kills(node, place) and self._fits(selector, place)
        hurts = kills or self._life_taken(node, place) > 0
        return hurts and self._sees_each_death(ability.trigger, place)

    def _sees_each_death(self, trigger: Trigger, place: Place) -> bool:
        match trigger:
            case EitherEvent():
                return any(self._sees_each_death(t, place) for t in (trigger.first, trigger.second))
            case Departs():
                dies = trigger.origins >> BATTLEFIELD & 1 and trigger.destinations >> GRAVEYARD & 1
                return bool(dies) and self._fits(trigger.subject, place)
            case Narrowed():
                return False
        return trigger.kinds == 1 << LOSES_LIFE and bool(reach(trigger.subject, place) & CITYS)

    # Harm.

    def _kills(self, effect: OnCards, place: Place) -> bool:
        """Returns whether the effect takes away a citizen that it is applied to."""
        match effect:
            case Put():
                return effect.zone != BATTLEFIELD
            case DealDamageFrom():
                return self._guess(effect.amount, place) > 0
            case ChangeCounters():
                shrinks = effect.kind.startswith("-") and not effect.kind.endswith("/-0")
                return shrinks and effect.sign * self._guess(effect.count, place) > 0
            case Boost():
                return any(self._shrinks(modifier, place) for modifier in effect.modifiers)
        return isinstance(
            effect, Destroy | DestroyWithoutRegeneration | ExileUntilLeaves | IntoLibrary
        )

    def _shrinks(self, modifier: Modifier, place: Place) -> bool:
        if modifier.stat != TOUGHNESS or not isinstance(modifier, ChangeNumber):
            return False
        return self._guess(modifier.amount, place) + (modifier.layer == ADJUSTING) <= 0

    def _life_taken(self, effect: OnCards, place: Place) -> int:
        """Returns the life that the effect takes from a city at its starting life."""
        if not (_is_blind(effect, place) and picks(effect.selection, place) & Kind.CITY_PLAYER):
            return 0
        if isinstance(effect, ChangeLife) and effect.sign == 0:
            return self.life - self._guess(effect.amount, place)
        if isinstance(effect, DealDamageFrom) or (
            isinstance(effect, ChangeLife) and effect.sign < 0
        ):
            hits_each = isinstance(effect.selection, All) and isinstance(
                effect.selection.selector, Group | Union
            )
            return self._guess(effect.amount, place) * (_USUAL_PLAYERS if hits_each else 1)
        return 0

    def _repeats(self, place: Place) -> int:
        loops = [node for node in place.above if isinstance(node, ForEach) and not node.as_player]
        return self.life if any(self._fits(loop.cards, place) for loop in loops) else 1

    def _guess(self, amount: Amount, place: Place) -> int:
        match amount:
            case Times():
                return amount.factor * self._guess(amount.amount, place)
            case Sum():
                right = amount.sign * self._guess(amount.right, place)
                return self._guess(amount.left, place) + right
            case Half():
                return (self._guess(amount.amount, place) + amount.rounding) // 2
            case LifeOf():
                return self.life
            case Per() if self._fits(amount.selector, place):
                return amount.each * self.life
            case Per() if isinstance(amount.selector, Group) and amount.selector.types == LAND:
                return amount.typical() if reach(amount.selector, place) & CITYS else 0
            case StatOf() if amount.stat == POWER and self._names_all(amount.selector, place):
                return 0
            case Variable():
                return self._guess_letter(amount, place)
        return amount.typical()

    def _guess_letter(self, letter: Variable, place: Place) -> int:
        binders = [node for node in place.above if letter.name in node.binds_names()]
        if binders and isinstance(binders[-1], Remember):
            above = place.above[: place.above.index(binders[-1])]
            outer = Place(place.you, place.this, names=place.names, above=above)
            return self._guess(binders[-1].amount, outer)
        return 0 if place.is_enemy and not binders else letter.typical()

    # Reach.

    def _is_all(self, selection: Selection, place: Place) -> bool:
        return isinstance(selection, All) and self._fits(selection.selector, place)

    def _names_all(self, selector: Selector, place: Place) -> bool:
        return isinstance(selector, Named) and self._fits(selector, place)

    def _fits(self, selector: Selector, place: Place) -> bool:
        """Returns whether the selector finds every citizen."""
        match selector:
            case Named() if chosen := place.names.get(selector.name):
                return chosen.is_whole and self._fits(chosen.selector, _without(selector, place))
            case Union():
                return any(self._fits(member, place) for member in selector.members)
            case Among():
                return self._fits(selector.group, place) and self._fits(selector.cards, place)
            case Extreme():
                return selector.sign < 0 and self._fits(selector.group, place)
            case Group():
                return self._describes_a_citizen(selector, place)
        return False

    def _describes_a_citizen(self, group: Group, place: Place) -> bool:
        citizen, other = self._table.field(NOBODY)
        if group.players or group.side != ANYONE or not group.zones >> BATTLEFIELD & 1:
            return False
        if group.types and not group.types & citizen.definition.stats[TYPES]:
            return False
        seat = self._table.enemy if place.is_enemy else 0
        scope = Scope(seat, seat)
        for name, chosen in place.names.items():
            # The enemy may pick a citizen, and then goes on to all that are like it.
            if place.is_enemy and self._fits(chosen.selector, _without(Named(name), place)):
                scope.bind(name, [other])
        return all(self._passes(word, scope, citizen, place) for word in group.filters)

    def _passes(self, word: Filter, scope: Scope, citizen: Card, place: Place) -> bool:
        if not isinstance(word, StatIs):
            return word.passes(self._table, scope, citizen)
        number = self._table.number(citizen, word.stat)
        return compare(number, word.comparison, self._guess(word.amount, place))


def _is_blind(effect: OnCards, place: Place) -> bool:
    """Returns whether the city has no say: the effect hits all, or the enemy picks at random."""
    return place.is_enemy or isinstance(effect.selection, All)


def _without(name: Named, place: Place) -> Place:
    names = {key: chosen for key, chosen in place.names.items() if key != name.name}
    return Place(place.you, place.this, names=names, above=place.above)
