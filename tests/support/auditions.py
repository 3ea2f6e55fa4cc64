"""Plays a Magic card on generated tables, to find its abilities that do nothing on any of them."""

import random

from city_scenario import ME, card, spell
from msgspec.structs import replace
from rehearsal import Rehearsal

from sim.engine.errors import InputError
from sim.engine.terms import BATTLEFIELD, TYPES
from sim.magic.rules.mana import available
from sim.magic.rules.priority import Priority

_THINGS = "Artifact - Equipment Food Clue Treasure Vehicle Blood"
_EXTRAS = [
    card("gadget", type=_THINGS, cost="{1}"),
    card("shrine", type="Legendary Snow Enchantment - Shrine", cost="{4}"),
    card("gate", "{T}: add {C}", type="Snow Land - Gate Desert Cave Town", cost=""),
    card("walker", "loyalty +1: draw 1", type="Legendary Planeswalker", cost="{3}", loyalty=3),
    card("golem", "changeling", type="Artifact Creature", cost="{6}", power=6, toughness=6),
    card("sprite", "changeling and flying", color="WUBRG", cost="{1}", power=1, toughness=1),
    card("warden", "when own upkeep begins: put 1 +1/+1 counter on each own creature"),
    spell("rite", 'create 2 (1/1 "Elf" creature) tokens; mill 2; scry 1', type="Sorcery"),
    spell("boon", "put 1 +1/+1 counter on each own creature; draw 2; discard 1", color="WUBRG"),
    spell("purge", "sacrifice 1 own artifact; sacrifice 1 own token creature; you lose 2 life"),
    spell("zap", "deal 1 damage to target own creature", color="WUBRG"),
    spell("hex", "deal 2 damage to each enemy player; each enemy player does: discard 1; draw 1"),
    spell("slay", "destroy 1 enemy non-citizen creature", type="Sorcery", cost="{5}"),
]  # fmt: skip
_PERMANENTS = [spec.id for spec in _EXTRAS if not spec.type.endswith(("Instant", "Sorcery"))]
_SPELLS = [spec.id for spec in _EXTRAS if spec.id not in _PERMANENTS]


class Audition(Rehearsal):
    """A rehearsal with more cards on the table and in the hand, and with random choices."""

    props = (*Rehearsal.props, *_EXTRAS)

    def __init__(self, spec, seed):
        self.dice = random.Random(seed)
        self.offers = []
        self.effects = {}
        """Whether each of the card's effects that resolved has ever changed anything."""
        self._resolving = None
        super().__init__(spec, by_heuristic=seed == 0)

    def _some(self, ids):
        return "".join(f"; {one}" for one in ids if self.dice.random() < 0.6)

    def seats(self):
        mine, ally, foe = super().seats()
        mine["field"] += self._some(_PERMANENTS) + self._some([self.spec.id] * self._stays())
        mine["graveyard"] += self._some([*_PERMANENTS, *_SPELLS, self.spec.id])
        mine["deck"] += self._some([*_PERMANENTS, *_SPELLS, self.spec.id])
        mine["hand"] += self._some(_PERMANENTS) + self._some(_SPELLS)
        foe["field"] += self._some(["gadget", "gate", "walker", "golem", "sprite"])
        foe["deck"] = self._some(["hex", "slay", "golem"]) + "; " + foe["deck"]
        foe["hand"] = "relic; r1/1"
        return mine, ally, foe

    def _stays(self):
        return not any(word in self.spec.type for word in ("Instant", "Sorcery", "Aura", "walker"))

    def is_also_played(self, name):
        return name in _SPELLS or name in _PERMANENTS

    def any_of(self, options):
        return self.dice.choice(options)

    def _choice(self):
        state = self.state
        self.offers.append(len(state.options.to_list()))
        if isinstance(state.frame.node, Priority):
            self._watch()
        return super()._choice()

    def _watch(self):
        """Compares the table before and after each of the card's effects resolves."""
        state = self.state
        if self._resolving and self._resolving[0] not in state.stack:
            entry, before = self._resolving
            text = entry.ability.effect.text
            self.effects[text] = self.effects.get(text, False) or before != self._facts()
        self._resolving = None
        for top in state.stack[-1:]:
            if self._is_it(state.card(top.source)) and getattr(top.ability, "effect", None):
                self._resolving = top, self._facts()

    def _facts(self):
        state = self.state
        cards = [state.cards[index] for index in range(state.card_count)]
        others = [c for c in cards if not (self._is_it(c) and c.zone != BATTLEFIELD)]
        return (
            [(c.ref, c.controller, c.tapped, c.damage, c.host, c.counters, c.seen, c.shield,
              c.regenerations, c.skips_untap, c.memory, c.definition) for c in others],
            [c.zone for c in cards if c.zone == BATTLEFIELD],
            (state.clock, state.city_life, state.boss_hp, state.floating, state.monarch),
            (state.extra_combats, list(state.extra_turns), len(state.claims)),
        )  # fmt: skip

    def at_first_attack(self):
        state = self.state
        held = [c for n in range(state.seats) for c in (state.cards[n], *state.field(n))]
        return available(state, ME), [(state.keywords(c), state.number(c, TYPES)) for c in held]

    def course(self):
        """What happened, without the announcements of the card's own abilities."""
        lines = [line.strip() for line in self.game.narrator.lines]
        told = [line for line in lines if not line.startswith(f"{self.spec.name}: ")]
        return told, self.offers, self.table


def idle_abilities(spec, tables):
    """Returns the lines that made no difference, and the effects that resolved to no purpose."""
    unproven, effects = list(range(len(spec.abilities))), {}
    for seed in range(tables):
        whole = Audition(spec, seed)
        for text, has_changed in whole.effects.items():
            effects[text] = effects.get(text, False) or has_changed
        unproven = [n for n in unproven if _course_without(spec, n, seed) == whole.course()]
        if not unproven and all(effects.values()):
            break
    return [spec.abilities[n] for n in unproven], [text for text in effects if not effects[text]]


def _course_without(spec, line, seed):
    rest = spec.abilities[:line] + spec.abilities[line + 1 :]
    try:
        return Audition(replace(spec, abilities=rest), seed).course()
    except InputError:  # the other lines need this one
        return None
