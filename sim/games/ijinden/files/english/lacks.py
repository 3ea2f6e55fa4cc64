"""Designers ask for these ideas, which Ijinden lacks. Each key is a regular expression."""

from sim.messages import _
from sim.notation.english.lacks import LACKED_BY_DUELS

LACKS = {
    r"more than \w+ attackers|attack with more than|"
    r"(?:more|no more) than \w+ (?:ijin|mahou|haikei|cards?)(?: \w+)* (?:each|per|a) turn|"
    r"(?:only|at most) (?:\w+ )*(?:one|two|\d) (?:\w+ )+(?:each|per|a) turn": _(
        "no card limits how many attack or are used in Ijinden. A card can forbid a kind, as in"
        " 'Enemy Ijin of level 2 or less cannot attack' or 'Your opponent cannot use Mahou'."
    ),
    r"(?:^counter|negate|cancel) (?:\w+ )*(?:mahou|summon|it)|in response|in answer": _(
        "nothing answers a card as it is used in Ijinden. A card can forbid it beforehand, as in"
        " 'Your opponent cannot use Mahou'."
    ),
    r"(?:not |un)affected by|immune": _(
        "no card is safe from all effects in Ijinden. Write 'This cannot be chosen by Mahou', or"
        " 'This cannot be destroyed by Mahou'."
    ),
    r"(?:swap|exchange|switch)": _(
        "Ijinden has no swap. Write two moves, as in 'You may return one of your guardians to your"
        " hand. If you do, put a card from your hand onto the battlefield as a guardian'."
    ),
    r"can block (?:any number|an additional|two|up to)": _(
        "a blocker blocks one attacker in Ijinden. A card can say 'When this blocks, target"
        " attacking Ijin stops attacking'."
    ),
    r"冥装|equipped only": _(
        "an Equip line says this already. Leave it out, and begin that line with 'Equip:',"
        " 'Equip a purple Ijin:' or 'Equip from your graveyard:'."
    ),
    r"levels total|total level \d": _(
        "a choice of cards has no limit on their total in Ijinden. Limit each, as in 'up to two"
        " Ijin of level 3 or less'."
    ),
    r"tokens?": _(
        "a token of Ijinden is a card of the same file. Define it there, and write 'create 1"
        ' "its-id" token\'.'
    ),
    r"attacks? (?:an?|target|your opponent's) (?:\w+ )*(?:ijin|guardian)|fights? target": _(
        "an attack has no target in Ijinden: the defender picks the blockers. Write 'When this"
        " attacks, target enemy Ijin must block it'."
    ),
    r"abilities (?:don't|do not|can't|cannot) (?:trigger|activate) when": _(
        "abilities are silenced by their kind in Ijinden, and not by their event. Write 'Triggered"
        " abilities of enemy Ijin do not trigger', or 'Enemy Ijin lose all abilities'."
    ),
    r"(?:during|on) (?:your|the) opponent's turn(?=.*\buse\b)|use[^.]* opponent's turn": _(
        "a card is used only in its player's main phase in Ijinden. To act on the opponent's turn,"
        " give it a legacy, or a trigger such as 'When an enemy Ijin attacks'."
    ),
    r"flying|trample|(?:first|double) strike|menace|taunt|indestructible|hexproof|deathtouch": _(
        "Ijinden has no such keyword. It has Haste, Watcher, Double Pressure, Stand, Mortal and"
        " Drain, and sentences such as 'This cannot be blocked' and 'This cannot be destroyed'."
    ),
    **LACKED_BY_DUELS,
}
