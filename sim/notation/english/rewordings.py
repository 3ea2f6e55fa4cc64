"""These rewordings hold in both duels."""

IN_DUELS = r"""
(you (?:may|can) [^.]*|you get [^.]*) (?:on|during|in) each of your turns => \1 each turn
<start>(?:up)?on (?:being )?summon(?:ing|ed)?<colon>|<start>summon ?: => when this is summoned,
<start>(?:up)?on (?:destruction|being destroyed|destroy(?:ed)?)<colon> => when this is destroyed,
<start>(?:(?:up)?on (?:attacking|atk|swing)|attacks?|atk)<colon> => when this attacks,
<start>(?:(?:up)?on blocking|blocks)<colon> => when this blocks,
<start>(?:at |on )?(?:start of (?:your )?turn|(?:your )?turn start|sot)<colon> => at the start of your turn,
<start>(?:end of (?:your )?turn|(?:at |on )?(?:your )?turn end)<colon> => at the end of your turn,
<start>(?:each of your turns|on each of your turns|every one of your turns) at the (start|end), => at the \1 of your turn,
<start>(?:your|each of your) (upkeep|start phase|end phase)s? ?: => at your \1,
(?:your |the )?opponent player|the rival|your (?:rival|foe|adversary)|the enemy hero => your opponent
your hero => you
(?:send|sends) (the top (?:\w+ )?cards? of (?:your|their) deck) to => put \1 into
mill(s?) the top (\w+) cards of (?:your|their) deck => mill\1 \2 cards
mill(s?) the top card of (?:your|their) deck => mill\1 a card
(?:bring|brings|take|move|get) ((?:(?!\b(?:and|then|control)\b)[^,.;:])+? (?:back )?(?:to|into) (?:your|its owner's|their owner's) (?:hand|graveyard)) => put \1
(?:take|get|grab|pick|choose|select) ([^,.;:]+ from your graveyard) and (?:put|add|return) (?:it|them) => return \1
(?:tutor|fetch|search)(?: for)? (?=an? |up to |one |two |\d) => search your deck for
(?:look|go|dig) through your deck (?:for|and find) => search your deck for
(?:bottom|tuck) the rest => put the rest on the bottom
the remaining cards?|the other (?:cards|ones|two|three)|the remainder => the rest
the (?:remaining|other) one => the other
look at top => look at the top
of yours => you control
(?:belonging to|controlled by|owned by) you|under your control(?<!enters under your control)(?<!field under your control) => you control
(?:belonging to|controlled by) (?:your|the|an) opponent|of your opponent's(?=[.,;]|$| with| gets?| until) => your opponent controls
(you|your opponent) (?:have|has) (?:in play|on the (?:field|battlefield|board))<end> => \1 control
(?:other than|except for|except|besides|apart from|excluding|aside from) this(?: card| one)? => other than this
(?:is )?no (?:higher|greater|more|bigger) than (\d+) => \1 or less
(?:is )?(?:no|not) (?:lower|less|smaller) than (\d+) => \1 or more
whose (\w+) (\d+ or \w+) => whose \1 is \2
(\d+) (?:and|or) (?:under|below|smaller) => \1 or less
(\d+) (?:and|or) (?:up|over|above|bigger) => \1 or more
(?-i:ATK|Atk|atk)(?! ?[+-]) => power
(\d) attack(?! power)(?= (?:and|until|this|for|or|permanently|while|as|when|if|during)|[.,]|$)(?<![+]\d000 attack)(?<!00 attack) => \1 power
strength => power
(?:has|have) (?:its|their) (?:effects|abilities) negated => loses all abilities
negate <words>'s (?:effects|abilities) => \1 loses all abilities
negate the (?:effects|abilities) of <words>(?= until| this turn|[.,;]|$) => \1 loses all abilities
(?:ready|refresh)(?= (?:this|it|target|an?|all|one|up|that)\b) => untap
exhaust(?= (?:this|it|target|an?|all|one|up|that)\b) => tap
(?:choose|pick|select) (?:one|1) of (?:the following|these)(?: effects| options)?|(?:pick|select) one(?= ?[:—–-])|choose 1(?= ?[:—–-]) => choose one
you can only (?:use|activate) this effect once per turn => once per turn
when <words> (?:is destroyed|dies), ([^.]+) instead(?: of [^.]+)? => if \1 would be destroyed, \2 instead
would (?:die|be killed) => would be destroyed
instead of (?:putting|sending) it (?:in)?to (?:the|your) graveyard|instead of destroying it => instead
you (?:may|can) activate(?: this(?: ability| effect)?)?[.:,] (?!if|only) => you may
(?<=\. )(?:when|once) ((?:it|this|this \w+) has|there are)(?= \w+) => if \1
(?:outside(?: of)?|other than (?:in|during)|except (?:in|during)) (?:your|their|the) draw (?:phase|step) => by an ability
(can't|cannot) draw cards by an ability => \1 draw cards by abilities
<start>each player draws (\w+) (?:additional|extra|more) (cards?) (?:(?:in|during) (?:their|each) draw phase|each turn) => at the beginning of each player's turn, that player draws \1 \2
<start>(?:you )?draw (\w+) (?:additional|extra|more) (cards?) (?:(?:in|during) your draw phase|each turn|on each of your turns) => at the beginning of your turn, draw \1 \2
(negate the (?:activation|summon))(?:\. if you do,|,? and) destroy (?:it|that card) => \1
(?:has|have) (?:its|their) ((?:magic |set )?cost|level|power|reach) reduced by (\d+) => has \1 -\2
(?:has|have) (?:its|their) ((?:magic |set )?cost|level|power|reach) increased by (\d+) => has \1 +\2
scry 1 => look at the top card of your deck. You may put it on the bottom
self[- ]mill => mill
perm\.?|\((?:perm|permanent|permanently)\) => permanently
look (?:at )?(?:the )?top (\d) ?(?=[,.;]) => look at the top \1 cards
(?<=[,.;] )(?:take|keep) (\d|one|two)(?= ?[,.;]| and) => put \1 into your hand
(?<=[,;] )(\d|one) to hand => put \1 into your hand
(?:put )?(?:the )?rest (?:to |on |go to |go on )?(?:the )?bottom<end>|bottom rest => put the rest on the bottom
(?:put )?(?:the )?rest (?:to |into |in |go to )(?:the |your )?graveyard<end> => put the rest into your graveyard
(?<=[,;] )reorder(?: them)?<end> => put them back in any order
<start>(?:on |when )?(?:kill|it kills)<colon> => when this destroys a creature,
<start>(?:your|own) turn ?: => during your turn,
<start>(?:opponent's|enemy|your opponent's) turn ?: => during your opponent's turn,
(ijin|haikei|mahou|card|creature|unit|object)(s?) (?=(?:level|power|cost|lvl?\.?) ?\d+ or ) => \1\2 with
(?:(?<=[,.] )|(?<=and ))(?:take|keep|grab) ((?:an?|up to \w+|all|one|\d) (?!to )\w+(?: \w+)?)<end> => put \1 from among them into your hand
(to|destroy|tap|bounce|kill|,) (attacker|blocker)(?! ?[+-]) => \1 the \2
<start>at (\d+ or \w+ [\w ]+), => while you have \1,
^only (?=if|while|during) => use this only
this free => this for free
(?:stays|remains)(?= in (?:the \w+ row|area \d)) => is
in (your|your opponent's|the) field => on \1 field
until the (?:battle|fight|combat) (?:ends|is over) => until end of battle
(goes|is sent|is put|moves) from the (?:battlefield|field) (?:in)?to (?:the|your) graveyard => dies
is (?:sent|put|moved) from => goes from
while (?:it|this) is there, =>
you (?:can|may) activate(?: this(?: ability| effect)?)? by (discard|destroy|return|tap|put)[pt]?ing ([^.]+)\. (?!if) => you may \1 \2. If you do,
or to (?=your opponent|the opponent) => or
(\w+ cards) in (?:your|their) hand<end>(?<!for each) => \1 in hand
"""  # noqa: E501
