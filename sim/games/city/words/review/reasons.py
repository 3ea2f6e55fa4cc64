"""These are the reasons why text can have no effect. Each is a clause, which follows a colon."""

from dataclasses import dataclass

from sim.messages import Message, _


@dataclass(frozen=True)
class Reason:
    text: Message
    is_mistake: bool = False
    """Whether the words make no sense on either side, as no real card's do."""
    is_partial: bool = False
    """Whether the text still does something, though not what it is for."""


def _mistake(text: Message) -> Reason:
    return Reason(text, is_mistake=True)


NO_LIFE = Reason(_("the enemy has no life total, and only combat hurts the boss (C16, C17)"))
NO_LIFE_TO_GAIN = Reason(_("the enemy has no life total (C16)"))
NO_MANA = Reason(_("the enemy has no mana, and its spells are free (C9)"))
NO_LANDS = Reason(_("the enemy plays no lands (C9)"))
NO_DRAW_STEP = Reason(_("the enemy has no draw step (C9)"))
CASTS_BY_RULE = Reason(_("the enemy casts only what it reveals or holds, in its upkeep (C9, C10)"))
CANNOT_PAY = Reason(_("the enemy has no mana or life to pay with (C9, C16)"))
NEVER_BLOCKS = Reason(_("the enemy never blocks (C12)"))
ALWAYS_ATTACKS = Reason(_("the enemy's creatures attack whenever they can (C12)"))
NO_ACTIVATION = Reason(_("the enemy uses no activated ability (C15)"))
NO_PLAYER_ATTACKED = Reason(
    _("the city attacks the boss, which is no player (C17, rules.boss_counts_as_player)")
)
NO_TAX = Reason(_("the city attacks only the boss, and pays nothing for that (C17)"))
NO_OTHER_ENDING = Reason(_("no card wins or loses the game by saying so (C2, C18)"))
NO_POISON = Reason(_("damage to a player is then poison, which ends nothing (C2)"), is_partial=True)
ONLY_THE_CITY = Reason(
    _("the enemy has no life total, so it can hurt only the city (C16)"), is_partial=True
)

OF_LIFE = _mistake(_("only players and the boss have life. Write 'you' for the card's controller"))
OF_PLAYERS = _mistake(_("it applies only to players. Write 'you' for the card's controller"))
OF_CREATURES = _mistake(_("it applies only to creatures on the battlefield"))
OF_FIGHTERS = _mistake(_("it applies only to creatures that can attack or block"))
OF_PERMANENTS = _mistake(_("it applies only to permanents on the battlefield"))
OF_CONTROLLED = _mistake(_("it applies only to permanents that a player controls"))
OF_OWN = _mistake(_("a player can sacrifice only their own permanents"))
OF_TARGETS = _mistake(_("it applies only to players and permanents"))
OF_SPELLS = _mistake(_("it applies only to spells"))
OF_CARDS = _mistake(_("it applies only to cards"))
OF_OTHER_ZONES = _mistake(_("it applies only to cards outside the battlefield. Name the zone"))
OF_NOTHING = _mistake(_("no card is ever what it describes"))
BOSS_IS_APART = _mistake(
    _(
        "the boss is no creature, is never cast or targeted, never leaves, and takes damage only"
        " in combat (C17). For its HP, write 'gains 5 life' or 'loses 5 life'"
    )
)
NO_HOST = _mistake(_("nothing attaches this card. Give it 'enchant' or 'equip'"))
NO_X = _mistake(_("no cost of this card has an X. Put {{X}} in one, or write 'with X = ...:'"))
NO_SUCH_COST = _mistake(_("the card has no cost of that name. Give it an 'optional cost'"))
NOT_CHOSEN = _mistake(_("the card never chooses one. Write 'as this enters: choose a ...'"))
NO_FACE = _mistake(_("the card has no other face. Give it a 'back face'"))
NO_DAMAGE = _mistake(_("the card is no creature, and nothing in its text deals damage"))
NO_DIE = _mistake(_("it belongs in the table of a roll"))
NO_TARGETER = _mistake(_("it belongs in an ability that starts 'when ... is targeted'"))
NOT_A_SPELL = _mistake(_("it applies only to instants and sorceries"))
WRONG_ZONE = _mistake(_("the card is never where this works. Say where, as in 'in graveyard: ...'"))
