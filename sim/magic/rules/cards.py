"""This module defines Magic's cards, and the kinds of ability that only Magic has."""

from __future__ import annotations

from typing import Final, cast, final

from mypy_extensions import i64

from sim.engine.abilities import Ability, Static
from sim.engine.cards import Card, Definition
from sim.engine.judge import Judge
from sim.engine.markers import NotCopied
from sim.engine.nodes import Amount, Effect, Modifier, Node, Selector
from sim.engine.review import THIS, Referent, Review
from sim.engine.scopes import Binding, Scope
from sim.engine.state import State
from sim.engine.terms import BATTLEFIELD, KEYWORDS, NOBODY, STACK, TYPES
from sim.engine.words.effects import Sustain
from sim.magic.rules.costs import NO_COST, ManaCost
from sim.magic.rules.limits import A_PERMANENT, WITH_PRIORITY
from sim.magic.rules.mechanics import (
    ADVENTURE,
    BACK,
    AboutColorsSpent,
    Face,
    OnOtherFace,
    OptionalCost,
    Permit,
    RareRule,
    Yield,
    chapter_of,
)
from sim.magic.terms import (
    CHANGELING,
    CREATURE,
    EVERY_CREATURE_TYPE,
    FLASH,
    INSTANT,
    LOYALTY,
    MANA_VALUE,
    SORCERY,
)


@final
class MagicCard(Card):
    def __init__(self, index: i64) -> None:
        super().__init__(index)
        self.summoning_sick = True
        """Whether the card's controller has yet to begin a turn with it."""
        self.arrived: i64 = 0
        """The value of `turns_taken` when the card came to its zone."""
        self.power_counters: i64 = 0
        self.toughness_counters: i64 = 0
        """The changes to power and toughness that the card's counters add up to."""
        self.blocked = False
        self.blockers: i64 = 0
        self.struck_first = False
        self.deathtouched = False
        self.regenerations: i64 = 0
        self.shield: i64 = 0
        """The damage to the card that is still to be prevented this turn."""
        self.targeted = False
        """Whether the card has been a target this turn, which sets it apart from its twins."""
        self.skips_untap = False
        self.tapped_by: i64 = NOBODY
        self.memory: Binding | None = None
        """What the card's abilities know: how it was cast, what was chosen, and what it exiled."""
        self.cast_from: i64 = NOBODY
        self.mana_spent: i64 = 0
        self.before: MagicCard | None = None
        """A copy of the card as it last left the battlefield or the stack, and so on back."""
        self.new_face: Definition | None = None
        """The second face or the copy that the card is about to arrive as."""
        self.reverts_to: Definition | None = None
        """The definition that a temporary copy goes back to as the turn ends."""
        self.bound_for_exile = False
        """Whether this spell is exiled in place of going to the graveyard."""
        # Only the copies in `before` have these three.
        self.last_face: NotCopied[MagicDefinition | None] = None
        self.last_attachments: NotCopied[list[Card] | None] = None
        self.moved_by: NotCopied[i64] = NOBODY
        """The source of the ability that moved the card away."""

    def scope(self) -> Scope:
        scope = super().scope()
        scope.bindings = self.memory
        return scope

    def become_new(self, definition: Definition, owner: i64, zone: i64) -> None:
        super().become_new(definition, owner, zone)
        self.memory = None
        self.new_face = None
        if self.version == 0:  # a delayed trigger may yet ask about the token that it was
            self.before = None
        self.arrived = self.cast_from = NOBODY
        self.mana_spent = 0

    def clear(self) -> None:
        """Resets the card, but for what a permanent keeps from its spell: see `arrivals`."""
        super().clear()
        self.summoning_sick = True
        self.power_counters = self.toughness_counters = self.blockers = 0
        self.regenerations = self.shield = 0
        self.blocked = self.struck_first = self.deathtouched = False
        self.targeted = self.skips_untap = self.bound_for_exile = False
        self.reverts_to = None
        self.tapped_by = NOBODY

    def copy_from(self, other: Card) -> None:
        super().copy_from(other)
        twin = cast(MagicCard, other)
        self.summoning_sick = twin.summoning_sick
        self.arrived = twin.arrived
        self.power_counters = twin.power_counters
        self.toughness_counters = twin.toughness_counters
        self.blocked = twin.blocked
        self.blockers = twin.blockers
        self.struck_first = twin.struck_first
        self.deathtouched = twin.deathtouched
        self.regenerations = twin.regenerations
        self.shield = twin.shield
        self.targeted = twin.targeted
        self.skips_untap = twin.skips_untap
        self.tapped_by = twin.tapped_by
        self.memory = twin.memory
        self.cast_from = twin.cast_from
        self.mana_spent = twin.mana_spent
        self.before = twin.before
        self.new_face = twin.new_face
        self.reverts_to = twin.reverts_to
        self.bound_for_exile = twin.bound_for_exile


def magic_card(card: Card) -> MagicCard:
    return cast(MagicCard, card)


class Choice(Effect):
    """This effect settles targets or modes as a spell or an ability goes on the stack."""

    def count_targets(self, state: State, scope: Scope, only_legal: bool) -> i64:
        raise NotImplementedError


class Usable(Ability):
    """This is a spell or an activated ability, which has choices and costs and uses the stack."""

    def __init__(self, effect: Effect | None, choices: list[Choice]) -> None:
        super().__init__()
        self.effect = effect
        self.choices = choices
        self.mana = NO_COST
        self.costs: list[Effect] = []
        """The costs other than mana and {T}."""
        self.has_x = False

    def charge(self, mana: ManaCost, costs: list[Effect]) -> None:
        self.mana = mana
        self.costs = costs
        self.has_x = mana.xs > 0 or any(mentions_x(cost) for cost in costs)

    def can_work(self, review: Review) -> bool:
        review.phases &= WITH_PRIORITY
        return super().can_work(review) and (self.effect is None or self.effect.review(review))


def mentions_x(node: Node) -> bool:
    return any(part.needs_name() == "X" for part in node.walk())


@final
class Spell(Usable):
    """This is what casting a card does. A permanent spell has no effect, unless it is an Aura."""

    def __init__(self, effect: Effect | None, choices: list[Choice]) -> None:
        super().__init__(effect, choices)
        # These are set on the spells that stand for an unusual way to cast a card.
        self.new_face: MagicDefinition | None = None
        self.payments: Binding | None = None
        self.permit_flags: i64 = 0

    def can_work(self, review: Review) -> bool:
        review.names[THIS] = Referent(review.this_in())
        return super().can_work(review)


@final
class Activated(Usable):
    def __init__(self, effect: Effect, choices: list[Choice]) -> None:
        super().__init__(effect, choices)
        self.taps = False
        self.as_sorcery = False
        self.skips_stack = False
        """Whether this is a special action, or a mana ability that a player uses by hand."""
        self.adds_mana = False
        self.is_loyalty = False
        self.surcharge: Amount | None = None

    def rating(self, judge: Judge) -> i64:
        return judge.recurring_ability()

    def counts_uses(self) -> bool:
        return True

    def can_work(self, review: Review) -> bool:
        if self.taps and not review.require(self, review.names[THIS].found, A_PERMANENT):
            return False
        if self.costs:  # which may move the card
            review.names[THIS] = Referent(review.this_in(~(1 << STACK)))
        return super().can_work(review)


@final
class ManaAbility(Ability):
    """This mana ability is activated automatically, as its controller pays a cost."""

    def __init__(self, ways: list[list[Yield]], mana: ManaCost, taps: bool) -> None:
        super().__init__()
        self.ways = ways
        self.mana = mana
        self.taps = taps
        self.only_for: Selector | None = None
        self.costs: list[Effect] = []
        self.side_effects: list[Effect] = []
        """The effects that the ability has besides adding mana."""
        self.bonus_for: Selector | None = None
        self.bonus: Ability | None = None
        """The ability that triggers when the mana pays for a spell that fits `bonus_for`."""

    def counts_uses(self) -> bool:
        return True


@final
class AdditionalCost(Ability):
    def __init__(self, costs: list[Effect]) -> None:
        super().__init__()
        self.costs = costs


@final
class Discount(Ability):
    """This ability takes generic mana off its own card's cost."""

    def __init__(self, amount: Amount) -> None:
        super().__init__()
        self.amount = amount


@final
class Enchant(Ability):
    def __init__(self, hosts: Selector, spell: Spell, placing: Effect) -> None:
        super().__init__()
        self.hosts = hosts
        self.spell = spell
        self.placing = placing
        """The effect that finds the Aura a host when it enters without having been cast."""


@final
class EntersWith(Ability):
    def __init__(self, amount: Amount, counter: str) -> None:
        super().__init__()
        self.amount = amount
        self.counter = counter


@final
class AsEnters(Ability):
    def __init__(self, effect: Effect) -> None:
        super().__init__()
        self.effect = effect

    def can_work(self, review: Review) -> bool:
        return super().can_work(review) and self.effect.review(review)


@final
class Restriction(Ability):
    """This ability names the cards that `PROTECTED`, `EVASIVE` or `BLOCKS_ONLY` refers to."""

    def __init__(self, keyword: i64, cards: Selector) -> None:
        super().__init__()
        self.keyword = keyword
        self.cards = cards


class Creator(Node):
    """This part of an ability describes a token."""

    def subtypes(self) -> frozenset[str]:
        raise NotImplementedError


@final
class MagicDefinition(Definition):
    """This definition sorts a card's abilities by kind, so that the rules find each at once."""

    def __init__(
        self,
        id: str,
        name: str,
        stats: dict[int, int],
        tags: frozenset[str],
        abilities: list[Ability],
        cost: ManaCost | None = None,
        identity: i64 = 0,
    ) -> None:
        """A card with no `cost` cannot be cast for mana."""
        types = stats.get(TYPES, 0)
        home = STACK if types & (INSTANT | SORCERY) else BATTLEFIELD
        super().__init__(id, name, stats, tags, abilities, home)
        if self.stats[KEYWORDS] & CHANGELING or EVERY_CREATURE_TYPE in tags:
            self.tag_bits = -1
        self.cost = cost
        self.castable = cost is not None
        self.identity = identity
        self.quick = types & INSTANT != 0 or self.stats[KEYWORDS] & FLASH != 0
        self.spell = Spell(None, [])
        self.enchant: Enchant | None = None
        self.mana_abilities: list[ManaAbility] = []
        self.discounts: list[Discount] = []
        self.activated_zones: i64 = 0
        self.acts_on_entering = False
        self.grants_flash = False
        """Whether the card may give flash to spells."""
        self.creature_types = tags if types & CREATURE else frozenset[str]()
        """The card's own creature types, and those of the tokens that it makes."""
        self.keywords_named = self.stats[KEYWORDS]
        self.rules_named: i64 = 0
        self.has_permits = self.has_delayed_triggers = False
        self.zones_named: i64 = 0
        """The zones of activated abilities.

        These five fields cover what the card grants and makes.
        """
        self.optional_costs: list[OptionalCost] = []
        self.wanted_colors = ""
        """The letters of the mana that the card would have spent on it, the most wanted first."""
        self.last_chapter: i64 = 0
        self.other: MagicDefinition | None = None
        self.layout: i64 = BACK
        costs: list[Effect] = []
        for ability in self.abilities:
            self._sort(ability)
            if isinstance(ability, AdditionalCost):
                costs += ability.costs
        for written in abilities:
            for node in written.walk():
                self._note(node)
        self.spell.charge(cost or NO_COST, costs)
        self.is_plain = self.layout == BACK and len(self.optional_costs) == 0
        """Whether there is only one way to play the card, permits aside."""

    def _note(self, node: Node) -> None:
        if isinstance(node, Creator):
            self.creature_types |= node.subtypes()
        elif isinstance(node, Activated):
            self.zones_named |= node.zones
        elif isinstance(node, Sustain):
            self.has_delayed_triggers |= any(part.events() for part in node.ability.members())
        elif isinstance(node, AboutColorsSpent):
            self.wanted_colors += node.letters
        elif isinstance(node, RareRule):
            self.rules_named |= node.bit
        elif isinstance(node, Modifier):
            self.keywords_named |= node.plain_keywords()
            self.has_permits |= isinstance(node, Permit)
            if node.plain_keywords() & FLASH:
                self.grants_flash |= not any(_simply_has(a, node) for a in self.abilities)

    def _sort(self, ability: Ability) -> None:
        if isinstance(ability, Spell):
            self.spell = ability
        elif isinstance(ability, Enchant):
            self.enchant = ability
            self.spell = ability.spell
        elif isinstance(ability, ManaAbility):
            self.mana_abilities.append(ability)
        elif isinstance(ability, Discount):
            self.discounts.append(ability)
        elif isinstance(ability, Activated):
            self.activated_zones |= ability.zones
        elif isinstance(ability, (EntersWith, AsEnters)):
            self.acts_on_entering = True
        elif isinstance(ability, OptionalCost):
            self.optional_costs.append(ability)
        elif isinstance(ability, Face):
            self._add_face(ability)
        self.last_chapter = max(self.last_chapter, chapter_of(ability))

    def _add_face(self, second: Face) -> None:
        described, cost = second.definition, second.cost
        stats = stats_of(described)
        if cost is not None:
            stats[MANA_VALUE] = cost.mana_value
        elif second.layout == BACK:
            stats[MANA_VALUE] = self.stats[MANA_VALUE]
        texts = [line.ability for line in self.abilities if isinstance(line, OnOtherFace)]
        texts += described.abilities
        self.other = MagicDefinition(self.id, described.name, stats, described.tags, texts, cost)
        self.layout = second.layout
        self.has_permits |= second.layout == ADVENTURE


def _simply_has(ability: Ability, modifier: Modifier) -> bool:
    return (
        isinstance(ability, Static)
        and ability.modifier is modifier
        and ability.plain_keywords() != 0
    )


def stats_of(definition: Definition) -> dict[int, int]:
    return {stat: definition.stats[stat] for stat in range(LOYALTY + 1)}


_FACELESS: Final = MagicDefinition("", "", {}, frozenset(), [])


def face(card: Card) -> MagicDefinition:
    """Returns the face that the card counts as, without modifiers. A player's is empty."""
    definition = card.definition
    if isinstance(definition, MagicDefinition):
        return definition
    printed = magic_card(card).last_face or card.printed
    return printed if isinstance(printed, MagicDefinition) else _FACELESS


def remember(state: State, source: i64, name: str, refs: list[int], number: i64) -> None:
    """Adds to what a permanent's abilities know, for as long as it stays."""
    card = state.find(source)
    if card is not None:
        magic_card(card).memory = Binding(name, refs, number, magic_card(card).memory)
        state.steady.forget()  # its modifiers may speak of what it has chosen
