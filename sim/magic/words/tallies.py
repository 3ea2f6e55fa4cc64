"""These words compare cards, and sum over the cards and the events of a turn."""

from __future__ import annotations

from typing import Final, cast, final

from mypy_extensions import i64

from sim.engine.cards import Card
from sim.engine.nodes import Amount, Condition, Filter, Selector, Trigger
from sim.engine.query import has, tags
from sim.engine.scopes import Scope
from sim.engine.state import State
from sim.engine.terms import COLORS, NOBODY, TAGS, TYPES
from sim.engine.vocabulary import Vocabulary
from sim.engine.words.colors import COLORS_AMONG, SHARING_A_COLOR, WITH_A_COLOR_OF
from sim.engine.words.filters import Not
from sim.engine.words.references import OneCard
from sim.magic.rules.cards import face
from sim.magic.rules.costs import ONLY_SNOW
from sim.magic.rules.state import magic
from sim.magic.rules.subtypes import OTHER_SUBTYPES
from sim.magic.terms import ANY_COLOR, INSTANT, KINDRED, PERMANENT, SORCERY
from sim.magic.words.descriptions import has_subtype
from sim.magic.words.memory import chosen_color

WORDS: Final = Vocabulary()

_BASIC_TYPES: Final = frozenset(["Plains", "Island", "Swamp", "Mountain", "Forest"])

_LAND_TYPE: Final = 0
_COLOR: Final = 1
_NAME: Final = 2
_CREATURE_TYPE: Final = 3
_CARD_TYPE: Final = 4


@final
class SharesWith(Filter):
    def __init__(self, respect: i64, others: Selector) -> None:
        self.respect = respect
        self.others = others

    def passes(self, state: State, scope: Scope, card: Card) -> bool:
        for other in self.others.last_known(state, scope):
            if not scope.sees(other) or self._shares(state, card, other):
                return True
        return False

    def _shares(self, state: State, card: Card, other: Card) -> bool:
        if self.respect == _NAME:
            return card.definition.name == other.definition.name
        if self.respect == _COLOR:
            return has(state, card, COLORS, state.number(other, COLORS))
        if self.respect == _CARD_TYPE:
            return has(state, card, TYPES, state.number(other, TYPES) & _CARD_TYPES)
        if self.respect == _CREATURE_TYPE:
            return _share_a_tribe(state, card, other) or _share_a_tribe(state, other, card)
        return len(tags(state, card) & tags(state, other) & OTHER_SUBTYPES) > 0


def _share_a_tribe(state: State, card: Card, other: Card) -> bool:
    for tag in tags(state, other):
        if tag not in OTHER_SUBTYPES and has_subtype(state, card, tag, True):
            return True
    return False


WORDS.add("qualifier", "sharing a creature type with {reference}", SharesWith, _CREATURE_TYPE)
WORDS.add("qualifier", "sharing a card type with {reference}", SharesWith, _CARD_TYPE)
WORDS.add("qualifier", "sharing a land type with {reference}", SharesWith, _LAND_TYPE)
WORDS.adapt(SHARING_A_COLOR, SharesWith, _COLOR)
WORDS.adapt(WITH_A_COLOR_OF, SharesWith, _COLOR)
WORDS.add("qualifier", "sharing a name with {reference}", SharesWith, _NAME)
WORDS.add("qualifier", "not ({qualifier})", Not)
WORDS.alias("adjective", "historic", '(artifact or legendary or "Saga")')


@final
class _OwnedBy(Filter):
    def __init__(self, players: Selector) -> None:
        self.players = players

    def passes(self, state: State, scope: Scope, card: Card) -> bool:
        return card.owner != NOBODY and self.players.matches(state, scope, state.cards[card.owner])


WORDS.add("qualifier", "owned by {reference}", _OwnedBy)


@final
class _Commander(OneCard):
    def ref(self, state: State, scope: Scope) -> i64:
        index = magic(state).commanders[scope.controller]
        return i64(NOBODY) if index == NOBODY else state.cards[index].ref


@final
class _CommanderCasts(Amount):
    def value(self, state: State, scope: Scope) -> i64:
        return magic(state).commander_casts[scope.controller]


WORDS.add("reference", "your commander", _Commander)
WORDS.add("term", "commander casts", _CommanderCasts)


@final
class Devotion(Amount):
    def __init__(self, colors: list[int]) -> None:
        self.colors: i64 = sum(set(colors))

    def value(self, state: State, scope: Scope) -> i64:
        colors = self.colors or chosen_color(scope)
        count: i64 = 0
        for card in magic(state).field(scope.controller):
            for pip in face(card).spell.mana.pips:
                if pip & colors and pip & ONLY_SNOW == 0:
                    count += 1
        return count


WORDS.add("term", "devotion to {color/and}", Devotion)
WORDS.add("term", "devotion to the chosen color", Devotion, [])


@final
class Variety(Amount):
    """This amount counts the colours, card types or basic land types among some cards."""

    def __init__(self, stat: i64, counted: i64, cards: Selector) -> None:
        self.stat = stat
        self.counted = counted
        self.cards = cards

    def value(self, state: State, scope: Scope) -> i64:
        cards = [card for card in self.cards.collect(state, scope) if scope.sees(card)]
        if self.stat == TAGS:
            return len({tag for card in cards for tag in tags(state, card) & _BASIC_TYPES})
        bits: i64 = 0
        for card in cards:
            bits |= state.number(card, self.stat)
        return int(bits & self.counted).bit_count()


_CARD_TYPES: Final = PERMANENT | INSTANT | SORCERY | KINDRED
WORDS.adapt(COLORS_AMONG, Variety, COLORS, ANY_COLOR)
WORDS.add("term", "card types among {selector}", Variety, TYPES, _CARD_TYPES)
WORDS.add("term", "land types among {selector}", Variety, TAGS, 0)


@final
class Total(Amount):
    """This amount sums or counts the events of a kind in this turn, or only in this step."""

    def __init__(self, sums: bool, whole_turn: bool, trigger: Trigger) -> None:
        self.sums = sums
        self.whole_turn = whole_turn
        self.trigger = trigger

    def remembers(self) -> i64:
        return self.trigger.kinds

    def value(self, state: State, scope: Scope) -> i64:
        total: i64 = 0
        for event in state.history[i64(0) if self.whole_turn else magic(state).step_began :]:
            if self.trigger.kinds >> event.kind & 1:  # noqa: SIM102
                if self.trigger.fires(state, scope, event, cast(Card, event.last_known)):
                    total += event.amount if self.sums else 1
        return total


WORDS.add("term", "total this turn ({trigger})", Total, True, True)
WORDS.add("term", "total this step ({trigger})", Total, True, False)
WORDS.add("term", "times this step ({trigger})", Total, False, False)


@final
class Distinct(Amount):
    """This amount counts the different values of a number, or the different names."""

    def __init__(self, stat: i64, cards: Selector) -> None:
        self.stat = stat
        self.cards = cards

    def value(self, state: State, scope: Scope) -> i64:
        cards = [card for card in self.cards.collect(state, scope) if scope.sees(card)]
        if self.stat == NOBODY:
            return len({card.definition.name for card in cards})
        return len({int(state.number(card, self.stat)) for card in cards})


WORDS.add("term", "values of {stat} among {selector}", Distinct)
WORDS.add("term", "different names among {selector}", Distinct, NOBODY)

_PARTY: Final = ["Cleric", "Rogue", "Warrior", "Wizard"]


@final
class Party(Amount):
    """This amount is how many of the four roles one's creatures fill, one each (CR 700.8)."""

    def value(self, state: State, scope: Scope) -> i64:
        filled = {0}  # each set of roles that can be filled, as a mask
        for card in magic(state).field(scope.controller):
            if magic(state).is_creature(card):
                roles = [n for n, role in enumerate(_PARTY) if has_subtype(state, card, role, True)]
                filled |= {mask | 1 << role for mask in filled for role in roles}
        return max([mask.bit_count() for mask in filled])


WORDS.add("term", "party size", Party)


@final
class SpellsLastTurn(Amount):
    def __init__(self, of_one_player: bool) -> None:
        self.of_one_player = of_one_player

    def value(self, state: State, scope: Scope) -> i64:
        game = magic(state)
        return game.most_spells_last_turn if self.of_one_player else game.spells_last_turn


WORDS.add("term", "spells cast last turn", SpellsLastTurn, False)
WORDS.add("term", "most spells of a player last turn", SpellsLastTurn, True)


@final
class Depending(Amount):
    def __init__(self, then: Amount, condition: Condition, otherwise: Amount) -> None:
        self.then = then
        self.condition = condition
        self.otherwise = otherwise

    def value(self, state: State, scope: Scope) -> i64:
        amount = self.then if self.condition.holds(state, scope) else self.otherwise
        return amount.value(state, scope)

    def typical(self) -> i64:
        return self.otherwise.typical()


WORDS.add("count", "({count} if ({condition}) else {count})", Depending)
