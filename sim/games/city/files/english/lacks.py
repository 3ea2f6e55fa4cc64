"""Hosts ask for these ideas, which City Defense lacks. Each key is a regular expression."""

from sim.messages import _

LACKS = {
    r"can block (?:an additional|any number|up to|two)": _(
        "a creature blocks one attacker here. A card can add blockers, as in 'You may dispatch an"
        " additional creature'."
    ),
    r"(?:no more than|only|at most) \w+ creatures? can attack": _(
        "no card limits how many attack here. A card can forbid a kind, as in 'Creatures with"
        " power 2 or less can't attack'."
    ),
    r"(?:can't|cannot) (?:take|lose|be dealt) more than": _(
        "no card caps damage here. A card can lessen it, as in 'The boss takes 1 less damage'."
    ),
    r"^attach this": _(
        "an Aura says 'Enchant creature', and then 'Enchanted creature gets +2/+2'."
    ),
    r"last turn|previous turn|since": _(
        "a card looks back only on this turn here. Ask at that turn's end, as in 'At the beginning"
        " of the enemy's end step, if the city didn't lose life this turn'."
    ),
    r"(?:target|destroy|exile|tap) (?:the )?boss": _(
        "the boss cannot be targeted or removed. A card can say 'The boss loses 3 HP'."
    ),
    r"enemy skips|skip the enemy's": _(
        "the enemy skips no turn. Write 'The enemy reveals one fewer card on its next turn', or"
        " 'Prevent all combat damage that would be dealt this turn'."
    ),
    r"rotation|attacks? (?:you|another player|a different player|that player) instead": _(
        "the enemy attacks the players in a fixed rotation, which no card changes. A card can add"
        " blockers, as in 'You may dispatch an additional creature'."
    ),
}
