"""This package reviews cards for what ends the game by itself, and for what cannot work here."""

from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import cast

from sim.engine.abilities import Ability, AbilityGroup
from sim.engine.ability_checks import check_abilities, idle_parts
from sim.engine.cards import Definition
from sim.engine.errors import InputError
from sim.engine.game import Caution
from sim.engine.spec import Deck
from sim.engine.terms import BATTLEFIELD, TYPES
from sim.games.city.spec import CityOptions
from sim.games.city.words.review import reasons as why
from sim.games.city.words.review.board_wipes import BoardWipes
from sim.games.city.words.review.idle import is_land, needs_mana_or_life
from sim.games.city.words.review.reach import PLAYERS, Kind
from sim.games.city.words.review.walk import CardReview
from sim.magic.rules.cards import MagicDefinition
from sim.magic.rules.limits import LIMITS, rough_types
from sim.magic.spec import MagicCardSpec
from sim.messages import Message, _, recalled


def refuse_idle_text(card: MagicCardSpec, definition: MagicDefinition) -> None:
    """Refuses a user's text that works for neither side, or in a boss not for the enemy."""
    if card.compiled or card.unmodelled:  # what is left out may be just what the rest needs
        return
    you = Kind.ENEMY_PLAYER if "boss" in card.types else PLAYERS
    for idle in CardReview(definition, you, boss_is_player=True).idle:
        reason = idle.reason.text
        raise InputError(
            _("{text!r} can never have an effect: {reason}.", text=idle.text, reason=reason)
        )
    texts = groupby(definition.abilities, lambda ability: ability.text)
    lines: list[Ability] = [_line(text, list(members)) for text, members in texts]
    types = rough_types(definition.stats[TYPES])
    definition.idle_parts = check_abilities(LIMITS, lines, types, BATTLEFIELD)


def _line(text: str, members: list[Ability]) -> AbilityGroup:
    line = AbilityGroup(members)
    line.text = text
    return line


def cautions(
    deck: Deck,
    is_enemy: bool,
    cards: Mapping[str, MagicCardSpec],
    definitions: Mapping[str, Definition],
    options: CityOptions,
) -> list[Caution]:
    you, wipes = Kind.ENEMY_PLAYER if is_enemy else Kind.CITY_PLAYER, BoardWipes(options)
    found: list[Caution] = []
    for id in dict.fromkeys(filter(None, (deck.leader, *deck.cards))):
        card, definition = cards[id], cast(MagicDefinition, definitions[id])
        if card.is_withheld:
            continue
        if is_enemy and (text := _why_never_cast(card, definition)):
            found.append(Caution(id, "idle", text))
            continue
        review = CardReview(definition, you, options.boss_counts_as_player)
        found += [Caution(id, "ends_game", text) for text in _endings(card, review, wipes)][:1]
        found += [Caution(id, "idle", text) for text in _idle(card, definition, review, is_enemy)]
    found += idle_parts(deck, is_enemy, cards, definitions, options)
    return sorted(found, key=lambda caution: caution.kind != "ends_game")


def _why_never_cast(card: MagicCardSpec, definition: MagicDefinition) -> Message | None:
    if is_land(definition):
        reason = why.NO_LANDS
    elif definition.other is None and any(map(needs_mana_or_life, definition.spell.costs)):
        reason = why.CANNOT_PAY
    else:
        return None
    return _("{name} is never played: {reason}.", name=card.name, reason=reason.text)


def _endings(card: MagicCardSpec, review: CardReview, wipes: BoardWipes) -> Iterator[Message]:
    for ability, is_chain in wipes.find(review.live):
        if is_chain:
            yield _(
                "{name} can lose the city the game by itself, since each citizen's death"
                " sets off another (C6): {text!r}.",
                name=card.name,
                text=ability.text,
            )
        else:
            yield _(
                "{name} can lose the city the game by itself, since it can take every citizen"
                " (C6): {text!r}.",
                name=card.name,
                text=ability.text,
            )


def _idle(
    card: MagicCardSpec, definition: MagicDefinition, review: CardReview, is_enemy: bool
) -> Iterator[Message]:
    if is_enemy and definition.spell.has_x:
        yield _("In {name}, X is always 0, since the enemy casts it for free (C9).", name=card.name)
    for idle in review.idle:
        if idle.reason.is_mistake and card.unmodelled:
            continue
        values = {"name": card.name, "text": idle.text, "reason": idle.reason.text}
        if idle.reason.is_partial:
            yield _("In {name}, {text!r} cannot work as it is meant to: {reason}.", **values)
        elif idle.is_description:
            yield _("In {name}, {text!r} never applies: {reason}.", **values)
        else:
            yield _("In {name}, {text!r} does nothing: {reason}.", **values)
    for line in card.idle:
        yield _("In {name}, this does nothing: {line}.", name=card.name, line=recalled(line))
