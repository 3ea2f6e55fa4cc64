"""These words have an Aura or an Equipment enter attached to a given card, as a Role does."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.engine.abilities import Ability, Static
from sim.engine.cards import Card
from sim.engine.judge import Judge
from sim.engine.moves import attach, attached_to, move_all, move_to
from sim.engine.nodes import Amount, Selection, Selector
from sim.engine.scopes import Frame, Scope
from sim.engine.state import State
from sim.engine.terms import BATTLEFIELD, GRAVEYARD, INDEFINITELY, NOWHERE, SEAT, TYPES
from sim.engine.vocabulary import Vocabulary
from sim.engine.words.references import Host
from sim.engine.words.selections import OnCards
from sim.magic.rules.cards import MagicDefinition, face
from sim.magic.rules.state import Magic, magic
from sim.magic.rules.state_based_actions import can_attach
from sim.magic.terms import ENCHANTMENT
from sim.magic.words.qualities import Boost
from sim.magic.words.shorthand import define
from sim.magic.words.tokens import Token, make_tokens

WORDS: Final = Vocabulary()

_ROLE: Final = "Role"


def _roles_on(state: State, host: Card, seat: i64) -> list[Card]:
    attached = attached_to(state, host)
    return [c for c in attached if c.controller == seat and _ROLE in c.definition.tags]


@final
class CreateAttached(OnCards):
    """A player's newest Role on a card sends their others to the graveyard (CR 704.5y)."""

    def __init__(self, count: Amount, token: Token, selection: Selection) -> None:
        super().__init__(selection)
        self.count = count
        self.definition = token.definition
        gifts = [
            ability.modifier
            for ability in token.definition.abilities
            if isinstance(ability, Static) and isinstance(ability.subject, Host)
        ]
        self.as_a_boost = Boost(selection, gifts, INDEFINITELY)

    def suits(self, state: State, scope: Scope, card: Card) -> bool:
        return card.zone == BATTLEFIELD

    def _is_shunned(self, game: Magic, host: Card, seat: i64) -> bool:
        """An Aura token that could not enchant its host is not created (CR 303.4i)."""
        token = game.new_card(host.index)
        token.become_new(self.definition, seat, NOWHERE)
        return "Aura" in self.definition.tags and game.is_protected(host, token)

    def apply(self, state: State, frame: Frame, cards: list[Card]) -> None:
        game, seat = magic(state), frame.controller
        for host in [card for card in cards if card.zone == BATTLEFIELD]:
            if self._is_shunned(game, host, seat):
                continue
            for token in make_tokens(
                state, self.definition, seat, self.count.value(state, frame), 0
            ):
                if token.zone != BATTLEFIELD:
                    continue
                older = _roles_on(state, host, seat) if _ROLE in self.definition.tags else []
                if can_attach(game, token, host):
                    attach(state, token, host)
                    move_all(state, older, GRAVEYARD)
                elif face(token).enchant is not None:
                    move_all(state, [token], GRAVEYARD)

    def worth_on(self, judge: Judge, scope: Scope, card: Card) -> i64:
        if _ROLE in self.definition.tags and _roles_on(judge.state, card, scope.controller):
            return 0
        return self.as_a_boost.worth_on(judge, scope, card)


@final
class PutAttached(OnCards):
    """An Aura that could not enchant the host stays where it is (CR 303.4i)."""

    def __init__(self, selection: Selection, hosts: Selector) -> None:
        super().__init__(selection)
        self.hosts = hosts

    def _host_for(self, state: State, scope: Scope, card: Card) -> Card | None:
        for host in self.hosts.collect(state, scope):
            if host.zone in (BATTLEFIELD, SEAT) and can_attach(magic(state), card, host):
                return host
        return None

    def suits(self, state: State, scope: Scope, card: Card) -> bool:
        if card.zone == BATTLEFIELD or not state.can_move(scope, card, BATTLEFIELD):
            return False
        is_an_aura = scope.sees(card) and face(card).enchant is not None
        return not is_an_aura or self._host_for(state, scope, card) is not None

    def apply(self, state: State, frame: Frame, cards: list[Card]) -> None:
        for card in [card for card in cards if self.suits(state, frame, card)]:
            host = self._host_for(state, frame, card)
            move_to(state, card, BATTLEFIELD, 0, frame.controller)
            if host is not None and card.zone == BATTLEFIELD:
                attach(state, card, host)

    def worth_on(self, judge: Judge, scope: Scope, card: Card) -> i64:
        return judge.token(card.printed) if scope.sees(card) else i64(100)


WORDS.add("effect", "create {count} {token} token|tokens attached to {selection}", CreateAttached)
WORDS.add("effect", "put {selection} onto battlefield attached to {reference}", PutAttached)


def _described_role(name: str, texts: list[Ability]) -> Token:
    subtypes = frozenset(["Aura", _ROLE])
    return Token(MagicDefinition(f"{name} token", name, {TYPES: ENCHANTMENT}, subtypes, texts))


WORDS.add("token", "(Role {quoted}: {role_text/and})", _described_role)
WORDS.same("role_text", "({ability})")


def _role(name: str, *abilities: str) -> None:
    texts = " and ".join([f"({ability})" for ability in ("enchant creatures", *abilities)])
    define(WORDS, "token", f"{name} Role", f'(Role "{name}": {texts})')


_role("Cursed", "host has base size 1/1")
_role("Monster", "host has +1/+1 and trample")
_role("Royal", "host has +1/+1 and (ward {1})")
_role("Sorcerer", "host has +1/+1 and (when this attacks: scry 1)")
_role("Virtuous", "host has +(number of own enchantments)/+(number of own enchantments)")
_role("Wicked", "host has +1/+1", "when this dies: each enemy player loses 1 life")
_role(
    "Young Hero",
    "host has (when this attacks, if toughness of this <= 3: put 1 +1/+1 counter on this)",
)
