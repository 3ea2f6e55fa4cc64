"""This module writes down lasting effects and delayed triggers, and sets them up again."""

from collections.abc import Iterator

from sim.engine.abilities import Ability, Static
from sim.engine.cards import Card
from sim.engine.errors import InputError, did_you_mean
from sim.engine.index import pin_to_cards, register_for_duration
from sim.engine.scopes import EVENT, AbilityInstance, Scope
from sim.engine.state import State
from sim.engine.terms import FOREVER, INDEFINITELY, MAX_EVENTS
from sim.engine.words.amounts import Constant
from sim.engine.words.modifiers import ChangeNumber
from sim.formats.text import quoted
from sim.messages import _, listed
from sim.positions.records import Lasting
from sim.positions.rules import UnwritableError
from sim.positions.scene import Scene
from sim.positions.sources import Origin


def instances(state: State) -> dict[AbilityInstance, list[Card]]:
    """Returns every ability that is at work, the oldest first, with the cards it is pinned to."""
    found: dict[AbilityInstance, list[Card]] = {}
    for index in (state.modifiers, state.triggers, state.replacements):
        found |= {instance: [] for kind in range(MAX_EVENTS) for instance in index.of(kind)}
    for number in range(state.card_count):
        for instance in state.cards[number].pinned:
            found.setdefault(instance, []).append(state.cards[number])
    return dict(sorted(found.items(), key=lambda item: item[0].timestamp))


def is_lasting(instance: AbilityInstance) -> bool:
    """The others are printed on their cards, or come with one of these."""
    return instance.held_since == FOREVER and instance.granted_by is None


def describe(scene: Scene, instance: AbilityInstance, cards: list[Card]) -> Lasting:
    ability, source = instance.ability, scene.state.card(instance.source)
    own = source.definition.id or source.printed.id
    matches = sorted(_matches(scene, ability), key=lambda match: match[0].card != own)
    untils = {number: words for words, number in scene.rules.durations.items()}
    reads_event = any(node.needs_name() == EVENT for node in ability.walk())
    if not matches or instance.until not in untils or (reads_event and not ability.events()):
        raise UnwritableError(_("a lasting effect of {card}", card=source.printed.name))
    origin, part, amount = matches[0]
    added = [c for c in ability.conditions if c not in origin.abilities[part].conditions]
    scope = None if _is_settled(ability) else instance
    return Lasting(
        card=origin.card,
        text=origin.text,
        part=part + 1 if len(origin.abilities) > 1 else 0,
        amount=amount,
        as_long_as=added[0].text if added else "",
        on=tuple(scene.label(card) for card in cards),
        until=untils[instance.until],
        controller=scene.players[max(instance.controller, 0)],
        source=scene.words_for(instance.source),
        names=scene.names(instance.bindings, scope) if scope else (),
    )


def _matches(scene: Scene, ability: Ability) -> Iterator[tuple[Origin, int, int | None]]:
    """Yields each part of a text that can have made the ability, with the amount that it fixed."""
    for origin in scene.sources.origins:
        for part, written in enumerate(origin.abilities):
            if written is ability:
                yield origin, part, None
            elif isinstance(written, Static) and isinstance(ability, Static) and ability.self_only:
                made, model = ability.modifier, written.modifier
                if made is model:
                    yield origin, part, None
                elif (
                    isinstance(made, ChangeNumber)
                    and isinstance(model, ChangeNumber)
                    and isinstance(made.amount, Constant)
                    and not (made.text or isinstance(model.amount, Constant))
                    and (made.stat, made.layer) == (model.stat, model.layer)
                ):
                    yield origin, part, made.amount.number


def _is_settled(ability: Ability) -> bool:
    """Tells whether the ability is a plain change, which reads nothing that its scope knows."""
    if not isinstance(ability, Static) or ability.conditions or not ability.self_only:
        return False
    change = ability.modifier
    is_fixed = isinstance(change, ChangeNumber) and isinstance(change.amount, Constant)
    return is_fixed or change.plain_keywords() != 0


def set_up(scene: Scene, effect: Lasting) -> None:
    state, origin = scene.state, _origin(scene, effect)
    if not 0 <= effect.part <= len(origin.abilities):
        raise InputError(_("`part` is at most {count} here.", count=len(origin.abilities)))
    cards = [scene.card(label) for label in effect.on]
    seat = scene.seat(effect.controller) if effect.controller else state.active
    scope = Scope(scene.ref(effect.source, seat), seat)
    scope.bindings = scene.bindings(effect.names)
    until = _duration(scene, effect, origin)
    for written in origin.abilities[effect.part - 1 :][:1] if effect.part else origin.abilities:
        is_pinned = isinstance(written, Static) and written.self_only
        if cards and isinstance(written, Static) and is_pinned:
            pin_to_cards(state, _as_made(scene, effect, origin, written), scope, cards, until)
        elif cards:
            raise InputError(_("this effect finds its own cards. Remove `on`."))
        elif is_pinned and scene.state.find(scope.source) is None:
            raise InputError(_("this effect needs `on`, a list of the cards that it changes."))
        else:
            register_for_duration(state, written, scope, until)


def _origin(scene: Scene, effect: Lasting) -> Origin:
    written = [origin for origin in scene.sources.origins if origin.card == effect.card]
    texts = list(dict.fromkeys(origin.text for origin in written))
    if not written:
        near = did_you_mean(effect.card, {origin.card for origin in scene.sources.origins})
        raise InputError(
            _(
                "{card} is no card of these decks that has a lasting effect.{near}",
                card=quoted(effect.card),
                near=near,
            )
        )
    wanted = effect.text or (texts[0] if len(texts) == 1 else "")
    if wanted not in texts:
        values = {"card": effect.card, "all": listed(map(repr, texts))}
        raise InputError(_("`text` must be one of the lasting effects of {card}: {all}.", **values))
    return written[[origin.text for origin in written].index(wanted)]


def _duration(scene: Scene, effect: Lasting, origin: Origin) -> int:
    durations = scene.rules.durations
    if not effect.until:
        return origin.until or INDEFINITELY
    if effect.until not in durations:
        raise InputError(_("`until` must be one of {all}.", all=listed(map(repr, durations))))
    return durations[effect.until]


def _as_made(scene: Scene, effect: Lasting, origin: Origin, written: Static) -> Static:
    """Returns the change as its effect left it, with its amount fixed and its condition added."""
    change = written.modifier
    if isinstance(change, ChangeNumber) and not isinstance(change.amount, Constant):
        if effect.amount is None:
            raise InputError(_("this effect needs `amount`, the number that its text came to."))
        change = ChangeNumber(change.layer, change.is_ability, change.stat, Constant(effect.amount))
    elif effect.amount is not None:
        raise InputError(_("this effect's text has no amount to work out. Remove `amount`."))
    if change is written.modifier and not effect.as_long_as:
        return written
    made = Static(written.subject, change)
    if effect.as_long_as:
        if (origin.card, effect.as_long_as) not in scene.sources.conditions:
            raise InputError(_("`as_long_as` must be a condition of {card}.", card=origin.card))
        made.conditions.append(scene.sources.conditions[origin.card, effect.as_long_as])
    return made
