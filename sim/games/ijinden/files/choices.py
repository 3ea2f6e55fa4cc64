"""These are the kinds of Ijinden's actions, as a user's agent is told them."""

from sim.engine.actions import ACCEPT, PASS, PICK
from sim.engine.game import Choices
from sim.games.ijinden import terms
from sim.games.ijinden.rules.discounts import TakingDiscount
from sim.games.ijinden.rules.turn import SettingUp, Turn
from sim.games.ijinden.rules.using import PayingMana, Summoning

CHOICES = Choices(
    verbs={
        terms.PLACE: "mana",
        terms.PLACE_FACE_DOWN: "mana_face_down",
        terms.PLAY: "play",
        terms.ATTACK: "attack",
        terms.BLOCK: "block",
    },
    questions={
        (SettingUp, PASS): "keep",
        (SettingUp, ACCEPT): "mulligan",
        (Turn, PASS): "end_turn",
        (Summoning, PICK): "equip",
        (PayingMana, PICK): "pay",
        (TakingDiscount, PICK): "discount",
    },
)
