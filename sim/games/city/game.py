"""This module describes City Defense to the layers above."""

import math
from collections.abc import Mapping
from fractions import Fraction

from sim.engine.cards import Definition
from sim.engine.errors import InputError
from sim.engine.game import (
    CardData,
    Demo,
    Enemy,
    Game,
    MetricSpec,
    Read,
    Schedule,
    SearchPlan,
    StandInRules,
    Statistic,
    TuningPlan,
)
from sim.engine.spec import Setup
from sim.engine.vocabulary import Vocabulary
from sim.games.city.files.choices import CHOICES
from sim.games.city.files.pool import CityPool
from sim.games.city.files.positions import CityPositions, mana_standing
from sim.games.city.files.pricing import PRICING
from sim.games.city.files.table_card import CARD_PLAN
from sim.games.city.player.heuristic import CityHeuristic
from sim.games.city.replay.commentary import CityCommentary
from sim.games.city.replay.layout import CityLayout
from sim.games.city.rules import stand_ins
from sim.games.city.rules.construction import BUILDING, check_deck, check_enemy
from sim.games.city.rules.state import City
from sim.games.city.rules.turns import RULES
from sim.games.city.spec import LOWEST_DIVISOR, CityOptions
from sim.games.city.terms import BOSS
from sim.games.city.words import sides, variant
from sim.games.city.words.review import cautions, refuse_idle_text
from sim.magic.data import importing
from sim.magic.rules.definitions import define_magic_card
from sim.magic.spec import MagicCardSpec
from sim.magic.terms import UNTOUCHABLE
from sim.magic.words import magic_words
from sim.messages import _


def define(card: MagicCardSpec, read: Read) -> Definition:
    if "boss" in card.types and card.hp < 1:
        raise InputError(_("a boss needs an 'hp' of 1 or more."))
    if card.hp and "boss" not in card.types:
        raise InputError(_("only a boss has 'hp'. Did you mean 'toughness'?"))
    definition = define_magic_card(card, read, {"boss": BOSS | UNTOUCHABLE})
    refuse_idle_text(card, definition)
    return definition


def new_state(setup: Setup, definitions: Mapping[str, Definition]) -> City:
    return City(setup, definitions, RULES)


def divisor_breaks(options: CityOptions, turns: int) -> list[Fraction]:
    """Returns the divisors at which the schedule changes: turn t reveals k cards from t ÷ k on."""
    shifted = range(1 + options.reveal_offset, 1 + options.reveal_offset + turns)
    return sorted(
        {Fraction(t, k) for t in shifted for k in range(1, math.floor(t / LOWEST_DIVISOR) + 1)}
    )


EARLY = 4
"""A defeat by this enemy turn is early."""
METRICS = (
    MetricSpec(
        "life_left",
        _("Life left at a win"),
        lambda games: games.final("life"),
        unit=_("life points"),
        among=lambda games: games.won,
        subject=_("the mean life left at a win"),
        margin=1,
    ),
    MetricSpec(
        "citizens_left",
        _("Citizens left at a win"),
        lambda games: games.final("citizens"),
        unit=_("people"),
        among=lambda games: games.won,
        subject=_("the mean number of citizens left at a win"),
        margin=1,
    ),
    MetricSpec(
        "boss_hp_left",
        _("Boss HP left at a loss"),
        lambda games: games.final("boss_hp"),
        unit=_("HP"),
        among=lambda games: games.lost,
        subject=_("the mean boss HP left at a loss"),
        margin=5,
    ),
    MetricSpec(
        "early_defeats",
        _("Lost by enemy turn {turn}", turn=EARLY),
        lambda games: games.lost & (games.turns <= EARLY),
        subject=_("the share of games that are lost by enemy turn {turn}", turn=EARLY),
    ),
    MetricSpec(
        "most_revealed",
        _("Most cards revealed in a turn"),
        lambda games: games.most("revealed"),
        unit=_("cards"),
        subject=_("the mean peak of cards revealed in a turn"),
    ),
    MetricSpec(
        "most_creatures",
        _("Most enemy creatures"),
        lambda games: games.final("most_creatures"),
        unit=_("creatures"),
        subject=_("the mean peak of enemy creatures"),
        margin=0.5,
    ),
)

GAME = Game(
    name="city",
    title="City Defense",
    version=3,
    options=CityOptions,
    card_type=MagicCardSpec,
    vocabulary=Vocabulary(magic_words(), variant.WORDS, sides.WORDS),
    define=define,
    new_state=new_state,
    heuristic=CityHeuristic,
    check_deck=check_deck,
    pricing=PRICING,
    building=BUILDING,
    choices=CHOICES,
    positions=CityPositions(),
    mana_standing=mana_standing,
    # A player cannot cast it, and the enemy casts it to no effect.
    blank=MagicCardSpec(
        id="blank", name="blank", type="Sorcery", abilities=("on use: do nothing",), any_copies=True
    ),
    stand_in_rules=StandInRules(stand_ins.distance, stand_ins.make_stand_in),
    statistics=(
        Statistic("scheduled", "cards scheduled"),
        Statistic("revealed", "cards revealed"),
        Statistic("revealed_total", "cards revealed so far"),
        Statistic("mana_value", "mana value revealed"),
        Statistic("mana_value_total", "mana value so far"),
        Statistic("enemy_creatures", "enemy creatures", is_standing=True),
        Statistic("enemy_power", "enemy power", is_standing=True),
        Statistic("blockers", "blockers"),
        Statistic("damage", "damage taken"),
        Statistic("damage_total", "damage so far"),
        Statistic("life", "life", is_standing=True),
        Statistic("citizens", "citizens", is_standing=True),
        Statistic("boss_hp", "boss HP", is_standing=True),
        Statistic("reshuffles", "reshuffles"),
        Statistic("lead", "the enemy's lead"),
    ),
    totals={"most_creatures": City.most_enemy_creatures},
    metrics=METRICS,
    endings=("the boss falls", "the city has no life", "no citizen is left"),
    enemy=Enemy(
        default="goblin-army",
        plain_boss=MagicCardSpec(id="Boss", name="Boss", type="Boss", hp=60),
        players=range(1, 7),
        team_name="city",
        check_deck=check_enemy,
        pressure=("revealed", "enemy_creatures", "blockers"),
        arc=("life", "citizens", "boss_hp", "enemy_creatures"),
    ),
    search=SearchPlan(iterations=6),
    cautions=cautions,
    card_pool=CityPool,
    card_data=CardData(importing.fetch, importing.import_files),
    schedule=Schedule(
        label="cards revealed",
        counts=CityOptions.reveals,
        breaks={"rules.reveal_divisor": divisor_breaks},
        explicit="rules.reveal_schedule",
        fine_tuning=("boss.hp",),
    ),
    tuning=TuningPlan(
        knobs={"rules.reveal_divisor": (0.5, 8), "boss.hp": (20, 20_000)},
        targets={
            "win_rate": 0.6,
            "turns": (6, 9),
            "early_defeats": (0, 0.1),
            "most_revealed": (0, 8),
            "most_creatures": (0, 40),
        },
        tolerance=0.05,
        limits={"early_defeats": 0.25, "most_revealed": 15, "most_creatures": 80},
        levels={"easy": 0.8, "normal": 0.6, "hard": 0.4},
        team_knob="boss.hp",
        card=CARD_PLAN,
    ),
    demo=Demo(
        _("In City Defense, what gives three friends a good evening against the goblin army?"),
        ("elves", "soldiers", "vampires"),
    ),
    layout=CityLayout,
    commentary=CityCommentary,
    rank=3,
)
