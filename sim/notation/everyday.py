"""These rewordings hold in every game: shorthand, everyday speech, and other games' idioms."""

_SHORTHAND = r"""
w/o => without
w/ ? => with
& => and
opp(?:o|t)?\.?(?='s| )|opp => opponent
opps => opponents
dmg => damage
gy|grave|graveyard zone|discard pile => graveyard
(?:pwr|pow) => power
tgh|tou => toughness
bf => battlefield
lib => library
sac => sacrifice
sacs => sacrifices
crit(?:ter)?|crt|cre => creature
crit(?:ter)?s => creatures
ctrl => control
tgt => target
ea\.? => each
ur => your
(?:un)?till? => until
(?:until )?(?:ueot|uteot)|\(?until eot\)? => until end of turn
<start>(?:at |on )?eot<colon> => at the end of your turn,
(at|your|each|every) eot => \1 end of turn
\(eot\)|eot => until end of turn
<start>(?:on |when )?etb<colon> => when this enters,
etbs => enters
<start>etb tapped => this enters tapped
1x?/turn|once/turn|1x (?:per|a|each) turn|(?-i:OPT) => once per turn
(?<![/+\d-])(\d+)\+(?= (?!\||—|-)|[.,]?$|,) => \1 or more
(?:<=|≤) ?(\d+) => \1 or less
(?:>=|≥) ?(\d+) => \1 or more
(\d+) ?(?:pts?|points?) of (damage|life) => \1 \2
(draws?|discards?|mills?) card => \1 a card
! => .
"""

_SPEECH = r"""
this (?:guy|dude|fella|fellow|thing|one)(?! (?:square|step|row)) => this
when i(?:'m| am) => when this is
(when|whenever) i (attack|block|die|enter|move|leave|deal|destroy|win) => \1 this \2s
i (?:can't|cannot) => this can't
i have => this has
i (get|gain|deal) => this \1s
me|myself => this
(?-i:[Mm]y) => this's
(?:any ?time|each time|every time|as soon as)(?: that)? => whenever
in (?:the )?(?:case|event) (?:that|where)|provided(?: that)?|on (?:the )?condition that => if
(?:for )?so long as|for as long as|whilst|during the time that => as long as
(?:comes?|is put|is brought) (?:into|in to|in) play|enters play => enters
(?:hits|reaches|joins|comes (?:on ?to|to|on)) the (?:battlefield|field|board|table) => enters
(?:arrives|appears|lands|shows up) (?:on|in|at|onto) the (?:battlefield|field|board) => enters
enters? the (?:board|game|table)|shows up|comes (?:in|out)(?= ?[,:]| tapped)|appears => enters
(?:gets?|got) (killed|destroyed|attacked|blocked|damaged|summoned|tapped|discarded) => is \1
(?:is|gets) hurt => is dealt damage
perishes|is slain => dies
swings => attacks
declares an attack(?= ?[,:]) => attacks
inflict(s?) => deal\1
do(?= \w+ damage) => deal
does(?= \w+ damage) => deals
life ?points?|(?-i:LP) => life
(?:recover|restore|regain|heal)(s?) (\w+) life => gain\1 \2 life
(gains?) (\w+) life back => \1 \2 life
(?:throw|toss)(s?) away|(?:toss|pitch|ditch)(?:e(s))? => discard\1\2
(?:blow up|get rid of|wipe out|slay|smash) => destroy
(?:peek|take a look|have a look|take a peek) at => look at
(discards? (?:\w+ )(?:random )?cards?) from (?:your|their|his or her|the) hand => \1
(discards? \w+) random (cards?) => \1 \2 at random
randomly (discards? \w+ cards?) => \1 at random
(draws? \w+ cards?) from (?:the top of )?(?:your|their|the) (?:deck|library) => \1
(draws? \w+) (?:new|fresh) (cards?) => \1 \2
his or her|his/her => their
(?:you )?(?:get to|are allowed to|are able to|have the option to|can choose to) => you may
may (?:choose|decide|elect|opt) to => may
optionally,? => you may
(?:is|are) (?:not able|unable|not allowed) to|may not|can not|can never|can no longer|cant => can't
(?:has|have|needs?) to(?= attack| block| discard| sacrifice| pay) => must
won't(?= untap| heal) => doesn't
for the (?:remainder|duration) of (?:the|this) turn|(?:for )?this turn only => until end of turn
until (?:the|this) turn (?:ends|is over)|until (?:the )?turn's end|until turn end => until end of turn
until the end (?:phase|step)(?: of (?:the|this) turn)? => until end of turn
just for this turn|for just this turn|only this turn => this turn
forever|for keeps|until the (?:end of the game|game ends) => permanently
(?<=[.;,] )(?:and )?(?:after that|afterwards?|after this|next|following that|finally),? => then
(?<=[.;] )then, => then
(?<=[.;] )(?:in addition|additionally|furthermore|moreover|also|plus),? ? =>
(?<!attack )(?:immediately|instantly|right away|straight away|simply|automatically)(?! in | behind| adj| next| ahead) =>
 afterwards?(?=,) =>
if you (?:did|do) (?:so|this|that)|if you did => if you do
if you (?:do not|did not|didn't|don't) do (?:so|this|that)|if you didn't(?=,) => if you don't
every single|each and every => each
all (?:of )?the(?= \w+s ) => all
a single => one
(?:a|one) maximum of|a total of up to => up to
(?:that|which) (you|they|your opponent|an opponent|the enemy) (controls?) => \1 \2
which (is|are|has|have) => that \1
to (?:the )?(?:hand of (?:its|their) owners?) => to its owner's hand
grant(s?) => give\1
at the (?:very )?(?:start|beginning) of (?:each of your turns|your every turn) => at the beginning of your turn
at the end of (?:each of your turns|your every turn) => at the end of your turn
(you|they)(?:'ve| have) got => \1 have
(?:has|'s) got => has
(?:is|are) (?:declared|chosen|named|assigned) as an? (attack|block)er|becomes an? (attack|block)er => \1\2s
be (?:declared|chosen|named|assigned) as an? (attack|block)er => \1
can only (attack|block|move) (?:if|while|when|as long as) => can't \1 unless
can (attack|block|move) only (?:if|while|when|as long as) => can't \1 unless
went to|has gone to => goes to
(?:to|into) graveyard => to the graveyard
(?:is|are) (?:treated|considered|regarded)(?: as| to be)? => counts as
this only (?:happens|works|triggers|applies) once (?:per|each|a) turn => this triggers only once each turn
<start>(?:on |during |at )?each of your (upkeep|end step|end phase|start phase)s<colon> => at the beginning of your \1,
<start>(?:on |during )?each of your turns, at the (start|end), => at the \1 of your turn,
<start>((?:when|whenever|at|if) [^,.]+, )?(\d+|x) damage (?=to) => \1 deal \2 damage
<start>((?:when|whenever|at|if) [^,.]+, )?\+(\d+) life => \1 gain \2 life
(loses?) (\w+) (?:extra|additional|more) life => \1 \2 life
(discards?|draws?)<end> => \1 a card
(?:any|each|every|a) (creature|unit) (?:that is )?(?:damaged|dealt damage) by this(?: \w+)? is destroyed => whenever this deals damage to a \1, destroy that \1
get back <words> from your graveyard<end> => return \1 from your graveyard to your hand
(?:take|grab) <words> from among them and => choose \1 from among them and
"""  # noqa: E501

EVERYDAY = _SHORTHAND + _SPEECH
