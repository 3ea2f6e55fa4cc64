"""This module turns a card as it is written into its definition."""

from __future__ import annotations

import sys

from sim.engine.abilities import Ability, Grant, Reaction, Replacement, Static
from sim.engine.errors import InputError, did_you_mean
from sim.engine.game import Read
from sim.engine.nodes import Node
from sim.engine.terms import (
    BATTLEFIELD,
    COLORS,
    DECK,
    DEFINING,
    GRAVEYARD,
    HAND,
    POWER,
    STACK,
    TOUGHNESS,
    TYPES,
)
from sim.engine.words.effects import Sustain
from sim.engine.words.modifiers import ChangeNumber
from sim.magic.rules.cards import (
    Activated,
    AdditionalCost,
    AsEnters,
    Discount,
    Enchant,
    MagicDefinition,
    Spell,
)
from sim.magic.rules.costs import ManaCost, color_mask
from sim.magic.rules.mechanics import Face, OnOtherFace, OptionalCost
from sim.magic.rules.play_options import MOST_OPTIONAL_COSTS
from sim.magic.rules.targets import choices_in
from sim.magic.spec import LAND_COLORS, MagicCardSpec
from sim.magic.terms import (
    COMMAND,
    CREATES_TOKENS,
    CREATURE,
    EXILE,
    GETS_COUNTERS,
    INSTANT,
    LEGENDARY,
    LOYALTY,
    MANA_VALUE,
    SORCERY,
    TOKEN_CARD,
    TYPE_BITS,
)
from sim.messages import _

_NEEDS_A_LEGEND = "additional cost: (if there is own legendary creature/planeswalker: do nothing)"
"""The ability that says what a legendary instant or sorcery takes to cast (CR 205.4e)."""
_EVERYWHERE = sum(1 << zone for zone in (DECK, HAND, BATTLEFIELD, GRAVEYARD, STACK, EXILE, COMMAND))


def define_magic_card(
    card: MagicCardSpec, read: Read, more_types: dict[str, int]
) -> MagicDefinition:
    """Returns the card's checked definition. `more_types` are the variant's own card types."""
    types = _types_of(card, TYPE_BITS | {"tribal": TYPE_BITS["kindred"]} | more_types)
    abilities: list[Ability] = [read("ability", text) for text in card.abilities]
    _check_abilities(card, types, [member for line in abilities for member in line.members()])
    for line in abilities:
        for member in line.members():
            if _defines_a_number(member):
                member.zones = _EVERYWHERE
    letters = [LAND_COLORS[subtype] for subtype in card.subtypes if subtype in LAND_COLORS]
    if letters:
        symbols = " or ".join([f"{{{letter}}}" for letter in letters])
        abilities.append(read("ability", f"{{T}}: add {symbols}"))
    if types & LEGENDARY and types & (INSTANT | SORCERY):
        abilities.append(read("ability", _NEEDS_A_LEGEND))
    cost = ManaCost(card.cost) if card.cost else None
    stats = {
        TYPES: types,
        COLORS: int(color_mask(card.colors)),
        POWER: card.power,
        TOUGHNESS: card.toughness,
        LOYALTY: card.loyalty,
        MANA_VALUE: 0 if cost is None else int(cost.mana_value),
    }
    subtypes = frozenset([sys.intern(subtype) for subtype in card.subtypes])
    identity = color_mask(card.color_identity)
    definition = MagicDefinition(card.id, card.name, stats, subtypes, abilities, cost, identity)
    _check_faces(definition)
    for written in abilities:
        for node in written.walk():
            _check_node(node)
    return definition


def _defines_a_number(ability: Ability) -> bool:
    """Tells whether an ability defines a number of its card's, as it does anywhere (CR 604.3)."""
    if not (isinstance(ability, Static) and isinstance(ability.modifier, ChangeNumber)):
        return False
    is_plain = ability.self_only and ability.zones == 0 and len(ability.conditions) == 0
    return is_plain and ability.modifier.layer == DEFINING


def _check_faces(definition: MagicDefinition) -> None:
    faces = len([ability for ability in definition.abilities if isinstance(ability, Face)])
    if faces > 1:
        raise InputError(_("it describes two more faces, and a card has one. Take one out."))
    for ability in definition.abilities:
        if isinstance(ability, OnOtherFace) and (faces == 0 or len(ability.conditions) > 0):
            raise InputError(
                _(
                    "{text!r} must start with 'other face:', and needs a line that describes"
                    " that face, such as 'back face (4/4 creature named \"Beast\")'.",
                    text=ability.text,
                )
            )
    if len(definition.optional_costs) > MOST_OPTIONAL_COSTS:
        raise InputError(
            _("it has over {most} optional costs. Take some out.", most=MOST_OPTIONAL_COSTS)
        )


def _check_node(node: Node) -> None:
    """Refuses what the rules would pass over in silence."""
    if isinstance(node, Grant):
        for ability in node.abilities:
            if isinstance(ability, (AdditionalCost, Discount, Enchant, Face, OptionalCost, Spell)):
                raise InputError(
                    _("{text!r} cannot be granted. Write it on the card itself.", text=ability.text)
                )
    if isinstance(node, Sustain):
        for ability in node.ability.members():
            if not isinstance(ability, (Reaction, Static)):
                raise InputError(
                    _("{text!r} needs a card to be on. Have some card gain it.", text=ability.text)
                )
    if isinstance(node, Activated) and node.zones & (1 << DECK | 1 << STACK):
        raise InputError(
            _("{text!r} cannot be activated in a library or on the stack.", text=node.text)
        )
    if isinstance(node, (AdditionalCost, Face, OptionalCost)) and len(node.conditions) > 0:
        raise InputError(_("{text!r} cannot have a condition. Take out 'while'.", text=node.text))
    if isinstance(node, Replacement) and node.optional:  # noqa: SIM102
        if node.events() & (1 << GETS_COUNTERS | 1 << CREATES_TOKENS):
            raise InputError(_("{text!r} cannot be optional. Take out 'may'.", text=node.text))


def _types_of(card: MagicCardSpec, known: dict[str, int]) -> int:
    """Returns the type bits. An unmodelled card may have an unknown type, such as Scheme."""
    types = TOKEN_CARD if card.is_token else 0
    for word in card.supertypes + card.types:
        if word not in known and not card.unmodelled:
            fix = did_you_mean(word, known) or _(" Subtypes follow a dash: 'Creature - Elf'.")
            raise InputError(_("{word!r} is no card type.{fix}", word=word, fix=fix))
        types |= known.get(word, 0)
    if not (card.types or card.unmodelled):
        raise InputError(_("its type is missing. Write one such as 'Creature - Elf' or 'Instant'."))
    return types


def _check_abilities(card: MagicCardSpec, types: int, abilities: list[Ability]) -> None:
    spells = len([ability for ability in abilities if isinstance(ability, Spell)])
    if spells and types & (INSTANT | SORCERY) == 0:
        raise InputError(
            _("only an instant or a sorcery has 'on use:'. Write 'when this enters:'.")
        )
    if spells > 1:
        raise InputError(_("it has two 'on use:' abilities. Join their effects with ';'."))
    if types & (INSTANT | SORCERY) and not spells and not card.unmodelled:
        raise InputError(_("an instant or a sorcery needs an ability that starts with 'on use:'."))
    if types & CREATURE and card.toughness < 1 and not (card.abilities or card.unmodelled):
        raise InputError(_("a creature with no toughness dies at once. Give it 'toughness'."))
    for ability in abilities:
        unstacked = isinstance(ability, (AsEnters, Replacement))
        if unstacked and any(len(choices_in(part)) > 0 for part in ability.parts):
            raise InputError(
                _(
                    "{text!r} does not use the stack, so it has no targets or modes."
                    " Write '1 creature' for 'target creature', and 'either' for 'choose one of'.",
                    text=ability.text,
                )
            )
