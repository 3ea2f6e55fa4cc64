"""These words name Ijinden's colours, keywords, zones, characteristics, phases and types."""

from __future__ import annotations

from typing import Final, final

from sim.engine.cards import Card
from sim.engine.scopes import Scope
from sim.engine.state import State
from sim.engine.terms import (
    BATTLEFIELD,
    BY_COMBAT,
    FACE_DOWN,
    GRAVEYARD,
    STACK,
    THIS_COMBAT,
)
from sim.engine.vocabulary import Vocabulary
from sim.engine.words.effects import THIS_BATTLE, Place
from sim.engine.words.selectors import Noun
from sim.games.ijinden import terms
from sim.games.ijinden.terms import LABEL_BITS, MANA, WITHOUT_LEGACY
from sim.messages import _

WORDS: Final = Vocabulary()

for _name, _bit in terms.COLOR_BITS.items():
    WORDS.constant("color", _name, _bit)
for _label, _english in terms.LABELS.items():
    WORDS.constant("label", f"{_english}|{_label}", _label)
for _english, _japanese, _bit in [
    ("haste", "即応", terms.HASTE),
    ("watcher", "ウォッチャー", terms.WATCHER),
    ("double pressure", "ダブルプレッシャー", terms.DOUBLE_PRESSURE),
    ("triple pressure", "トリプルプレッシャー", terms.TRIPLE_PRESSURE),
    ("quadruple pressure", "クアドラプルプレッシャー", terms.QUADRUPLE_PRESSURE),
    ("stand", "スタンド", terms.STAND),
    ("mortal", "モータル", terms.MORTAL),
    ("drain", "ドレイン", terms.DRAIN),
]:
    WORDS.constant("keyword", _english, _bit)
    WORDS.constant("keyword", _japanese, _bit)
WORDS.constant("keyword", "cannot block", terms.CANNOT_BLOCK)
WORDS.constant("keyword", "cannot attack", terms.CANNOT_ATTACK)
WORDS.constant("keyword", "unbeatable", terms.UNBEATABLE)
WORDS.constant("keyword", "counts twice", terms.COUNTS_TWICE)
WORDS.constant("keyword", "offering", terms.OFFERING)

# A `kind` of ability is a label, or a `sort`: what the ability does.
WORDS.add("kind", "{label}", LABEL_BITS.__getitem__)
WORDS.same("kind", "{sort}")
for _name, _bit in terms.LEGACY_BITS.items():
    WORDS.constant("bequest", _name, _bit)
WORDS.same("sort", "{bequest}")
WORDS.constant("sort", "non-冥府発動 legacy", terms.OTHER_LEGACY)
WORDS.constant("sort", "triggered", terms.TRIGGERED)
WORDS.constant("sort", "discarding", terms.DISCARDING)
WORDS.constant("sort", "magic|魔導", terms.MAGIC)
WORDS.constant("sort", "equipment|装備", terms.EQUIPMENT)

WORDS.constant("zone", "mana", MANA)
WORDS.constant("zone", "stack|chain", STACK)
WORDS.constant("stat", "level", terms.LEVEL)
WORDS.constant("stat", "level to use", terms.LEVEL_TO_USE)
WORDS.constant("stat", "magic cost", terms.COST)
WORDS.constant("stat", "extra mana levels", terms.EXTRA_LEVELS)
WORDS.constant("stat", "extra placements", terms.EXTRA_PLACEMENTS)
WORDS.constant("stat", "木霊 levels", terms.ECHO_LEVELS)
WORDS.constant("phase", "start phase", terms.START_PHASE)
WORDS.constant("phase", "draw phase|step", terms.DRAW_PHASE)
WORDS.constant("phase", "main phase", terms.MAIN_PHASE)
WORDS.constant("phase", "end phase|step", terms.END_PHASE)
WORDS.constant("phase", "block step", terms.BLOCK_STEP)
WORDS.constant("phase", "resolution step", terms.RESOLUTION_STEP)
WORDS.constant("cause", "a placement", terms.BY_PLACEMENT)
WORDS.constant("cause", "a summon", terms.BY_SUMMON)
WORDS.constant("cause", "use", terms.BY_USE)
WORDS.constant("cause", "battle|combat", BY_COMBAT)
WORDS.adapt(THIS_BATTLE, int, THIS_COMBAT)
WORDS.add("place", "into graveyard without legacy", Place, WITHOUT_LEGACY, GRAVEYARD)
WORDS.add("place", "into mana face down", Place, FACE_DOWN, MANA)
WORDS.add("place", "onto battlefield as guardian|guardians", Place, FACE_DOWN, BATTLEFIELD)


@final
class Guardian(Noun):
    def passes(self, state: State, scope: Scope, card: Card) -> bool:
        return card.face_down and card.zone == BATTLEFIELD


WORDS.add("noun", "ijin", Noun, terms.IJIN, BATTLEFIELD)
WORDS.add("noun", "haikei", Noun, terms.HAIKEI, BATTLEFIELD)
WORDS.add("noun", "mahou", Noun, terms.MAHOU, GRAVEYARD)
WORDS.add("noun", "maryoku", Noun, terms.MARYOKU, MANA)
WORDS.add("noun", "guardian|guardians", Guardian, terms.GUARDIAN, BATTLEFIELD)

WORDS.lack(
    "damage toughness heal",
    _("Ijinden has no damage, since a battle compares power. Write 'destroy', or 'power -1000'."),
)
WORDS.lack("upkeep", _("Ijinden has no upkeep. Write 'start phase'."))
WORDS.lack("creature creatures", _("Ijinden has no creatures. Write 'ijin'."))
WORDS.lack("life", _("Ijinden has no life: guardians protect a player. Write 'guardians'."))
