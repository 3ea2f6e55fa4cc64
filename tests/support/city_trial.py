"""Abilities from City Defense's grammar, and short, crowded games in which to try each."""

import re
from functools import cache
from typing import NamedTuple

from city_scenario import card, spell
from generated_abilities import SUBJECT, Phrases, Trial
from msgspec.structs import replace

from sim.engine.actions import PASS
from sim.engine.errors import InputError
from sim.engine.spec import Deck, Setup
from sim.engine.terms import BATTLEFIELD, NOBODY
from sim.games.city.game import GAME
from sim.games.city.rules.setting_up import MULLIGANS
from sim.games.city.spec import CityOptions
from sim.notation import define_card

_ACT = "mill 1"
_EACH_TURN = "when own end step begins"
_ONLY_FOR_OTHERS = re.compile(r"(^|have )(no|never|only|type|color|trait|mana value|every) ")
"""Qualities that matter only where another card gives, or asks about, the same."""
PHRASES = Phrases(
    GAME,
    {
        **dict.fromkeys(["effect", "effects"], _ACT),
        **dict.fromkeys(["event", "trigger"], "a creature enters"),
        **dict.fromkeys(["noun", "nouns"], "creature"),
        **dict.fromkeys(["test", "condition"], "it is own turn"),
        **dict.fromkeys(["count", "amount", "term"], "2"),
        "ability": f"{_EACH_TURN}: {_ACT}",
        "clause": f"if it is own turn: {_ACT}",
        "selector": "a creature",
        "selection": "1 non-citizen creature",
        "group": "non-citizen creatures",
        "reference": "this",
        "adjective": "own",
        "qualities": "+2/+2",
        "change": "+2",
        "comparison": ">=",
        "zones": "graveyard",
        "place": "into hand",
        "duration": "this turn",
        "counter": "+1/+1",
        "price": "{1}",
        "produce": "{G}",
        "quoted": '"Kin"',
        "token": '(1/1 "Kin" creature)',
        "face": '(3/3 creature named "Back")',
    },
)

_BOSS = card("boss", type="Boss", hp=500, cost="")
_CREATURE = card(SUBJECT, type="Creature - Kin", cost="{1}", power=2, toughness=3)
_ENCHANTMENT = card(SUBJECT, type="Enchantment", cost="{1}")
CARRIERS = {
    "player's creature": _CREATURE,
    "player's enchantment": _ENCHANTMENT,
    "enemy's creature": _CREATURE,
    "enemy's enchantment": _ENCHANTMENT,
    "boss": replace(_BOSS, id=SUBJECT),
}

_COMPANY = [
    card("pawn", "haste", type="Creature - Kin", power=1, toughness=1),
    card("brute", "haste", "trample", "when this enters: draw 1; mill 1", power=4, toughness=2),
    card("hawk", "flying", "haste", "when this attacks: untap 1 own creature"),
    card("ghost", "when this dies: you gain 1 life; put 1 +1/+1 counter on 1 own creature"),
    card("imp", 'when this enters: create 1 (1/1 "Kin" creature) token; tap 1 enemy creature'),
    spell("ruin", "destroy target non-citizen non-land permanent", type="Sorcery"),
    spell("spark", "deal 1 damage to each (non-citizen creature or player)", type="Sorcery"),
    spell("altar", "sacrifice 1 non-land permanent; discard 1", type="Sorcery"),
    spell("raise", "return 1 own card in graveyard to hand", type="Sorcery"),
]
_SOIL = card("soil", "{T}: add {G}{G}", type="Land", cost="")
OPTIONS = CityOptions(
    life_base=30, life_per_player=0, setup_turns=0, reveal_schedule=(3,), turn_limit=4
)


def _weight(state, option):
    if state.frame.node is MULLIGANS:
        return option == PASS
    return 0.2 if option == PASS else 1


def _totals(state):
    seats = range(NOBODY + 1, state.seats)
    creatures = [c for n in seats for c in state.zone(n, BATTLEFIELD).cards if state.is_creature(c)]
    return state.city_life, state.boss_hp, [(state.power(c), state.toughness(c)) for c in creatures]


@cache
def trial(side):
    company = tuple(spec.id for spec in _COMPANY)
    own = (SUBJECT,) * 4
    players = Deck(name="city", cards=(*company, *["soil"] * 5, *own * (side == "player's")))
    leader = SUBJECT if side == "boss" else _BOSS.id
    enemy = Deck(name="foe", cards=(*company, *own * (side == "enemy's")), leader=leader)
    cards = {spec.id: spec for spec in [*_COMPANY, _SOIL, _BOSS]}
    setup = Setup(options=OPTIONS, decks=(players, enemy), cards=cards)
    return Trial(GAME, [setup], _weight, _totals)


class Case(NamedTuple):
    carrier: str
    text: str

    @property
    def side(self):
        return self.carrier.split()[0]

    @property
    def card(self):
        return replace(CARRIERS[self.carrier], abilities=(self.text,))

    def verdict(self):
        """One of "unreadable", "refused", "cautioned" and "accepted"."""
        try:
            definition = define_card(GAME, self.card, {})
        except InputError as error:
            return "refused" if "can never have an effect" in str(error) else "unreadable"
        deck, is_enemy = Deck(name="", cards=(SUBJECT,)), self.side != "player's"
        found = GAME.cautions(deck, is_enemy, {SUBJECT: self.card}, {SUBJECT: definition}, OPTIONS)
        return "cautioned" if any(caution.kind == "idle" for caution in found) else "accepted"

    def has_effect(self, games):
        """A refused text is played too, as a real card's would be."""
        card = replace(self.card, compiled=True)
        # The order of the enemy's triggers takes dice, even where they do nothing.
        kept = (f"{_EACH_TURN}: do nothing",) if self.text.startswith(_EACH_TURN) else ()
        control = replace(CARRIERS[self.carrier], abilities=kept)
        return trial(self.side).has_effect(card, control, games)


def cases():
    """Each word on each type of card, and each event, effect and quality of each subject."""
    plain, each = PHRASES.plain, PHRASES.each
    about = ["you", "enemy players", "boss", "own creatures", "enemy creatures", "own spells"]
    picks = ["you", "opponent", "all boss", "1 citizen", "1 own card in hand", "target player"]

    def said_of(category, old, subjects):
        return [t.replace(old, new, 1) for t in each(category) if old in t for new in subjects]

    events = [t for t in each("event") if " by " not in t and " while " not in t]
    events += [f"this deals damage to {whom} by combat" for whom in ("players", "boss")]
    of_this = [
        *each("ability"),
        *each("quality"),
        *(f"when {text.replace(plain['selector'], 'this', 1)}: {_ACT}" for text in events),
        *(f"{_EACH_TURN}: {text}" for text in each("effect") + each("clause")),
        *(f"{_EACH_TURN}: {text}" for text in said_of("effect", plain["selection"], ["this"])),
    ]
    of_others = [
        *(f"when {text}: {_ACT}" for text in said_of("event", plain["selector"], about)),
        *(f"{_EACH_TURN}: {text}" for text in said_of("effect", plain["selection"], picks)),
        *(f"{who} have {text}" for who in about for text in each("quality")),
    ]
    found = [Case(carrier, text) for carrier in CARRIERS for text in of_this]
    found += [Case(f"{side} enchantment", t) for side in ("player's", "enemy's") for t in of_others]
    return [case for case in dict.fromkeys(found) if not _ONLY_FOR_OTHERS.search(case.text)]
