"""These are other words for what the grid game's English reads."""

REWORDINGS = r"""
(?-i:monster|minion|guy|dude) => creature
(?-i:monsters|minions|guys|dudes) => creatures
(?-i:foe) => enemy
(?-i:foes) => enemies
(?:tile|space|cell)(s?) => square\1
(?:vacant|open|unoccupied)(?= (?:adjacent )?square) => empty
adj\.? => adjacent
regen => regenerate
rng => reach
(?<![a-z] )(?:(?-i:A)([123]))|(?<=in )(?-i:A)([123]) => area \1\2
(?<=you gain )(\w+) (?:health|hp) => \1 life
(?<=\d )(?:health|hp|defense|defence|def)(?! to you) => toughness
(?:restore|heal) (\w+) (?:health|hp|life) to (?:you|yourself) => gain \1 life
heal (?:you|yourself) (?:for|by) (\w+)(?: life)? => gain \1 life
(?:to|at) (?:the )?(?:face|dome) => to your opponent
your opponent's life(?: total)? directly|(?<=to )your opponent directly => your opponent
directly to (?=your opponent|the opponent) => to
(?:ping|zap|burn|hit) <words> for (\w+)(?: damage)? => deal \2 damage to \1
(?:first|1st|frontmost|foremost) (?:row|area|rank)|front (?:line|rank)|frontline => front row
(?:third|3rd|last|rearmost|backmost) (?:row|area|rank)|back (?:line|rank)|backline => back row
(?:second|2nd|center|centre) (?:row|area|rank) => middle row
orthogonally adjacent => adjacent
(?:right|directly) (next to|beside) => \1
(?:standing|sitting|stationed|located|positioned|placed) (?=on |in |behind |next |adjacent ) =>
(?:stands|sits|is standing|is sitting|is located|is positioned)(?= (?:on|in|behind|next|adjacent) ) => is
(?:steps|walks) (onto|into|on) => moves onto
(?:slide|shift|relocate|reposition) => move
shove => push
(?:standby phase) => upkeep
(?:cleanup|clean-up) (?:step|phase) => cleanup
(?:an? )?(\d+) ?\+ ?tap => \1, tap
(?:exhaust|\[t\]|\(t\))(?= ?[:,]) => tap
tribute => sacrifice
there(?:'s| is) (?:nobody|no one|nothing) => there is no unit
(?:nobody|no one|nothing) is => no unit is
occupies a square in|occupies => is in
(an?|one|two|three|\d) ((?:\w+ ){1,3}tokens?) with (\d+) power,? (?:and )?(\d+) toughness => \1 \3/\4 \2
(an?|one|two|three|\d) ((?:\w+ ){1,3}tokens?) (?:with |\()power (\d+),? (?:and )?toughness (\d+),? (?:and )?reach (\d)\)? => \1 \3/\4/\5 \2
(?<=\d )((?:\w+ ){0,3}tokens?),? and (\d) reach => \1 with reach \2
you get(?= \w+ \d+/\d+) => create
^(?!lasting|continuous|permanent|persistent|ongoing|once)<title>(?=when|at the|while|as long as) =>
\{R\} => 1 red mana
\{U\} => 1 blue mana
\{G\} => 1 green mana
\{B\} => 1 black mana
\{W\} => 1 white mana
(stays|remains) (on the \w+|in play) (?:after|once) (?:it resolves|it is activated|activation|activated|being activated|use) => \1 \2
(opponent|you|player) (loses?|gains?) (\d+)(?=[.,;]|$| and) => \1 \2 \3 life
(opponent|you) -(\d+) life => \1 loses \2 life
you \+(\d+) life => you gain \1 life
<start>on (?:hit|damaging the opponent)<colon> => when this deals combat damage to your opponent,
<start>(?:on|after) (?:move|moving)<colon> => when this moves,
<start>on (?:regenerate|regeneration)<colon> => when this regenerates,
([+-]\d \w+|[+-]\d/[+-]\d|counter \d|shroud) (?=in (?:the |your )?(?:\w+ row|area \d)<end>) => \1 while
(?<=\w )(?:if (?:that|the) square is (?:free|empty)|if (?:possible|there is room))<end> =>
no (?:need to set|set(?:ting)? (?:needed|required))(?: this| it)?|(?:doesn't need|needs no) setting => does not need to be set
heal (this|it) (\d+) => heal \2 damage from \1
drain (\d+)(?: life)? => your opponent loses \1 life and you gain \1 life
(\w+) (dies|is destroyed|attacks|is attacked) here => \1 here \2
defeats => destroys
to adjacent square => to an adjacent square
from (?:every|each|any|an) attack => from attacks
the (?:creature|unit) (?:that )?(?:it|this) (?:attacks|attacked|is attacking) => the target
(?:can|may) (?:block (?:attacks )?for|protect|guard) (?:the |a |your )?(?:unit|creature|ally)s? (?:directly |right )?in front of (?:it|this) => has Block F
(?:can|may) (?:block (?:attacks )?for|protect|guard) (?:the |a |your )?(?:unit|creature|ally)s? (?:directly |right )?behind (?:it|this) => has Block B
(?:can|may) (?:block (?:attacks )?for|protect|guard) (?:the |your )?(?:units|creatures|allies) (?:(?:to|on) its left (?:and|or) right|beside it|on either side of it) => has Block LR
(?:can|may) (?:block (?:attacks )?for|protect|guard) (?:any |an |all |your )?adjacent (?:unit|creature|ally|allie)s? => has Block FBLR
(?:put|place|play|lay) this land(?: down)?(?=,) => set this land
can (?:give|make|provide|produce)(?: you)?(?: either)?|gives you => produces
for either => for
instead of 1 => instead of one
(stop|cancel|negate) one attack => \1 an attack
(?:that )?your opponent is (?:activating|casting|summoning) => your opponent controls
<start><words> (?:switch|swap|trade|exchange) (?:places|positions|squares)<end> => swap \1
after (?:this(?: \w+)?|it) moves, it can still attack => this can attack after moving
instead of (?:attacking|moving)(?: or (?:attacking|moving))?, (?:this(?: \w+)?|it|you) (?:can|may) => Tap:
(?:recovers|regains|heals) all (?:of )?(?:its )?(?:toughness|damage)|is (?:fully|completely) healed|heals to full => heals fully
your opponent (?:can't|cannot) (?:target|choose) <words> with (?:card )?(spells|abilities|effects) => \1 cannot be targeted by enemy \2
is targeted (?:for|by) an attack => is attacked
can make a second attack(?: each turn| during each of your turns)? => can attack twice each turn
(?:on|in) (?:a |the )?squares? (?=adjacent to|next to) =>
gets stronger by => gets
on (?:both|either) sides? of => beside
whatever (?:killed|destroyed) it => its killer
is placed on this (land|square) => enters this \1
(?:that|the) attack is (?:negated|cancell?ed|stopped) => cancel the attack
^(?:this(?: \w+)? )?can be (?:activated|used) (?=when) => activate
in response to (?:the|your|an) opponent's spell => when your opponent activates a spell
when (?:the|your) opponent's creature attacks => when an enemy creature attacks
when (this(?: \w+)?) has attacked => after \1 attacks
all damage you (?:receive|take) becomes 0 => prevent all damage to you
that has no unit on it => with no unit on it
(?:an )?attack declaration => an attack
in (?:answer|response) to an? (?:enemy )?move => when a creature moves
in (?:answer|response) to the activation of a spell => in answer to an activation
the (?:moving|summoned) (?:creature|unit) => it
(?:that|the) attack deals no damage => cancel the attack
(?:that|the) spell has no effect(?: and goes to the graveyard)? => counter it
<clause>(it|that \w+|the attacker) is tapped and => tap \1. It
counter (?:does not|doesn't) (?:deal )?damage(?: to)? (this(?: \w+)?) => \1 ignores counter
(this(?: \w+)? gets [^.]*) as long as it (?:stays|remains) on the field => \1 permanently
stays and keeps working => stays on the field
(move or fight|fight|move) once more => \1 again
is summoned again by regenerate => regenerates
be chosen as the target of an attack => be attacked
without paying<end> => for free
(set|play) two lands (?:a|each|per) turn => \1 an additional land each turn
if that square has a land and no unit =>
"""  # noqa: E501
