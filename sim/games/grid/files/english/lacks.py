"""Designers ask for these ideas, which the grid game lacks. Each key is a regular expression."""

from sim.messages import _
from sim.notation.english.lacks import LACKED_BY_DUELS

LACKS = {
    r"flying|trample|(?:first|double) strike|menace|taunt|stealth|indestructible|hexproof|"
    r"lifelink|lifesteal|deathtouch|poisonous|vigilance|piercing|pierce|divine shield": _(
        "this game has no such keyword. It has Block, Counter, Regenerate and Shroud, and"
        " sentences such as 'This cannot be blocked', 'This does not tap when it attacks' and"
        " 'Whenever this deals damage, you gain that much life'."
    ),
    r"haste|rush|summoning sickness|can attack on the turn": _(
        "a new creature can act at once in this game, unless rules.summoning_sickness is set."
        " No card changes that, so leave it out."
    ),
    r"(?:wins?|loses?) the game": _(
        "in this game only life and an empty deck end the game. Write 'loses 99 life'."
    ),
    r"must (?:attack|block|be (?:attacked|blocked)|target|choose it)|if able": _(
        "no card forces an attack or a block in this game. A card can forbid one, as in"
        " 'Adjacent creatures you control cannot be attacked'."
    ),
    r"attacks? (?:every|all|each) (?!turn)": _(
        "an attack has a fixed number of targets in this game. Write 'This can attack three"
        " targets', or 'When this attacks, deal 2 damage to each enemy unit in the target's row'."
    ),
    r"(?:can't|cannot) (?:be )?(?:summoned \w+ or )?(?:moved?|enter) (?:on)?to": _(
        "no card closes a square to moves in this game. A land can say 'Units cannot be summoned"
        " on this square', and a unit 'This cannot move'."
    ),
    r"(?:doesn't|does not|don't|can't|cannot) draw": _(
        "no card stops a draw in this game. rules.draw_on_death turns off the draw for a dead"
        " creature, for all cards."
    ),
    r"cleanup": _(
        "nothing triggers in the cleanup. Write 'At the end of your turn', or of your opponent's."
    ),
    r"additional cost to summon|to summon this|only be summoned (?:by|if)": _(
        "a summon has no condition and no cost but its mana in this game. Write 'When this"
        " enters, sacrifice another creature. If you cannot, sacrifice this'."
    ),
    r"on each(?: of your)? (?!adjacent)(?:\w+ )?(?:squares?|lands?)": _(
        "no card goes through the squares one by one. Count cards, as in 'if you control nine"
        " units', or write 'create three 1/1 tokens in this area', which fills the free lands."
    ),
    r"redirect\w*|(?:change|switch)\w* the (?:attack's )?target|instead of (?:it|that creature)": _(
        "only Block changes the target of an attack in this game. A chant can also say 'Cancel the"
        " attack' or 'Prevent all damage to target creature this turn'."
    ),
    r"(?:move|swap) (?:an?|target|this|one of your) (?:\w+ )?(?:lands?|set spells?)": _(
        "only a unit moves in this game. A land or a spell stays on its square until it leaves."
    ),
    r"(?:can't|cannot) (?:activate|cast|set|summon|use|be activated)": _(
        "no card forbids a play in this game. A card can make one dearer, as in 'Your opponent's"
        " spells cost 2 more', or answer it, as in 'Counter target spell'."
    ),
    r"(?:that|which) (?:was|has been|took) (?:dealt )?damaged?": _(
        "a card asks only whether a unit is hurt now. Write 'target damaged creature'."
    ),
    r"can move (?:to any|anywhere|\w+ squares)": _(
        "a unit's own move is one square in this game. Write 'Tap: move this to any empty square'."
    ),
    r"around (?:it|this)|surrounding|diagonally adjacent|within \w+ squares": _(
        "a card has four neighbours in this game, and no corners. Write 'adjacent to this'."
    ),
    r"(?:choose|target) (?:\w+ ){1,2}squares?|(?:left|middle|center|right) line|that square": _(
        "a card names no square or line by its place in this game. It can choose a card, a line or"
        " an area, or say 'in area 2', 'in this line' or 'adjacent to it'."
    ),
    r"guards? its line|rows? (?:is|are) not counted|two [\w ]* in the same line": _(
        "no card changes how a line is guarded or reach is counted. A card can say 'This gets +1"
        " reach', 'This can attack two targets' or 'This can attack the opponent directly'."
    ),
    r"(?:set|summoned) on this (?:square|land) (?:is|costs?)|can be set only": _(
        "a card's square is chosen after its cost is known, and a land goes on any square. Write"
        " 'Your spells cost 1 less to set'."
    ),
    r"moved? to a square with no land": _(
        "a unit moves only onto a land. It can say 'This can be summoned to a square with no land'."
    ),
    r"land on this square (?:gives|taps)": _(
        "only a land's own text changes its mana. Write 'Tap: gain 1 mana'."
    ),
    r"summon this from|summoned from (?:your|the) graveyard": _(
        "a unit is summoned only from hand in this game. Write 'In your graveyard: pay 3: return"
        " this to the battlefield'."
    ),
    r"(?:can't|cannot) gain life": _("no card stops a gain of life in this game."),
    **LACKED_BY_DUELS,
}
