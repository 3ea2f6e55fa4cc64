"""These are the kinds of City Defense's actions, as a user's agent is told them."""

from sim.engine.actions import ACCEPT, OPTION, PASS, PICK
from sim.engine.game import Choices
from sim.games.city.rules.setting_up import Mulligans
from sim.magic import terms
from sim.magic.rules.combat import Attacking
from sim.magic.rules.stack import Announcing
from sim.magic.rules.targets import ChooseTargets
from sim.magic.rules.turn import Discarding
from sim.magic.words.spells import ChooseX

CHOICES = Choices(
    verbs={
        terms.PLAY_LAND: "mana",
        terms.CAST: "play",
        terms.ACTIVATE: "activate",
        terms.ATTACK: "attack",
        terms.BLOCK_WITH: "block",
        terms.BLOCK: "stop",
    },
    questions={
        (Mulligans, PASS): "keep",
        (Mulligans, ACCEPT): "mulligan",
        (Mulligans, PICK): "bottom",
        (Attacking, ACCEPT): "attack_with_all",
        (ChooseTargets, PICK): "target",
        (Discarding, PICK): "discard",
        (Announcing, OPTION): "x",
        (ChooseX, OPTION): "x",
    },
)
