"""Designers ask for these ideas, which both duels lack. Each key is a regular expression."""

from sim.messages import _

LACKED_BY_DUELS = {
    r"exiled?|exiles|banish\w*|from the game|out of the game": _(
        "this game has no exile. Write 'put ... on the bottom of its owner's deck', or 'destroy'."
    ),
    r"cop(?:y|ies)|clone|transforms?|turns? into|becomes? an? \d": _(
        "no card copies or becomes another in this game. A card can gain numbers and abilities,"
        " as in 'Its power becomes 3 this turn'."
    ),
    r"coin|dice|die roll|rolls?": _(
        "this game has no dice or coins. Chance picks cards, as in 'a random card'."
    ),
    r"(?:extra|additional|another) turn|skips? (?:\w+ )+?(?:turn|phase|step)": _(
        "no card adds or skips a turn or a phase in this game."
    ),
    r"end of your next turn|(?:\d+|two|three) turns|during (?:\S+ )+next turn": _(
        "an effect lasts 'this battle', 'this turn', 'until your next turn', 'as long as this"
        " remains on the field' or 'permanently' in this game, and for no other time."
    ),
    r"last turn|previous turn|since your|this game|once per game": _(
        "a card looks back only on this turn in this game. To remember longer, put a counter on it,"
        " as in 'Put a mark counter on this' and 'if this has no mark counters'."
    ),
    r"divided|distribute|split": _(
        "an amount cannot be divided in this game. Give each card its own, as in 'up to two"
        " target cards'."
    ),
    r"(?:remove|each|number of|with|has) (?:\w+ )*[+-]\d+/[+-]\d+ counters?": _(
        "a +1/+1 counter is only a lasting change in this game, which no card counts or removes."
        " Name the counter, and add 'This gets +1/+1 for each growth counter on it'."
    ),
    r"(?:that|which) (?:has |have )?(?:attacked|blocked|moved)": _(
        "a group cannot be narrowed by what it did in this game. Write 'tapped', or 'When an enemy"
        " card attacks' for each as it happens."
    ),
    r"hand size|hand limit": _(
        "this game has no limit on a hand. To count it, write 'the number of cards in your hand'."
    ),
}
