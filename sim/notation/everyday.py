"""These rewordings hold in every game: shorthand, everyday speech, and other games' idioms."""

# Notes and headings, as in "ETB: 2 dmg to opp".
_SHORTHAND = r"""
^(?:[\[(【](?:auto|passive|trigger(?:ed)?|effect|static)[\])】]|(?:passive|effect|ability|static|trigger(?:ed)?) ?:) =>
^[\[(【](your|opponent's) turn[\])】] => during \1 turn,
^[\[(【]((?:when|whenever|at|during|while|once per turn)\b[^\])】]*)[\])】]:? => \1,
[\[(【](tap|continuous|lasting)[\])】](?= [^:,]):? => \1:
w/o => without
w/ => with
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
<start>(?:battlecry|fanfare|(?:up)?on (?:being )?(?:play|played|deploy))<colon> => when this enters,
<start>(?:deathrattle|last words|last breath|(?:up)?on (?:death|dying)|dies)<colon> => when this dies,
etbs => enters
<start>etb tapped => this enters tapped
1x?/turn|once/turn|1x (?:per|a|each) turn|(?-i:OPT) => once per turn
(?<![/+\d-])(\d+)\+(?= (?!\||—|-)|[.,]?$|,) => \1 or more
(?:1 or 0|0 or 1|one or (?:no|zero)|zero or one) => 1 or fewer
1(?= (?:squares?|steps?|spaces?|tiles?|row|area|more|extra|additional|mana of)\b(?! power| toughness| reach)) => one
((?:draw|discard|mill|scry) \d) (?=(?:draw|discard|mill|scry|gain|lose) \d) => \1,
(?<![\w'] )loot(?: 1)? => draw a card, then discard a card
((?:top|bottom)(?: \w+){0,2} of) (deck|library) => \1 your \2
(from|on|at|to) (?=(?:top|bottom) of) => \1 the
search (deck|library) => search your \1
((?:players?|opponent|they) discards?) hands? => \1 their hand
discard hand => discard your hand
steal => gain control of
\((?:both|all) (?:players|sides)\) =>
(?:<=|≤) ?(\d+) => \1 or less
(?:>=|≥) ?(\d+) => \1 or more
(\d+) ?(?:pts?|points?) of (damage|life) => \1 \2
(draws?|discards?|mills?) card => \1 a card
! => .
"""  # noqa: E501

# Everyday verbs and fillers, as in "when this guy shows up, throw away a card".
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
you get to(?! summon| place| set| play| attack| battle| dispatch) => you
(?:get to|(?:is|are) allowed to|have the option to|can choose to) => may
(?:is|are) able to => can
may (?:choose|decide|elect|opt) to => may
optionally,? => you may
(?:is|are) (?:not able|unable|not allowed) to|may not|can not|can never|can no longer|cant => can't
(?:has|have) to|needs? to(?= attack| block| discard| sacrifice| pay) => must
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
<start>(?:any|each|every|a) (creature|unit) (?:that is )?(?:damaged|dealt damage) by this(?: \w+)? (?:is destroyed|dies) => whenever this deals damage to a \1, destroy that \1
get back <words> from your graveyard<end> => return \1 from your graveyard to your hand
(?:take|grab) <words> from among them and => choose \1 from among them and
get <words> back from (?:your |the )?graveyard<end> => return \1 from your graveyard to your hand
(?:revive|resurrect|reanimate) <words>(?: from (?:your |the )?graveyard)?<end> => return \1 from your graveyard to the battlefield
(?:(?<=[,.] )|(?<=and ))(?:add|put) (?=(?:to|into|in) (?:your )?hand) => put it
(if|while|as long as) (?=(?:\d+ or \w+|no) (?:\w+ ){1,2}(?:in|on) (?:your|the)\b[^,.]*<end>) => \1 there are
from everything|from anything => from all sources
(add|gain|put|remove|spend|with|has|each|per) (\w+ )?charge(s?)(?! counter) => \1 \2 charge counter\3
(?:add|gain) (\w+ \S+ counters?)<end> => put \1 on this
<start>((?:when|whenever|at|if) [^,.]+, )?(?=(?:an?|\d|two|three) \S+ counters? on ) => \1 put
<start>((?:when|whenever|at|if) [^,.]+, )?(?=\d+/\d+ [\w ]*token) => \1 create a
<start>((?:when|whenever|at|if) [^,.]+, )?(?=(?:an?|\d|two|three) \d+/\d+ [\w ]*token) => \1 create
^((?:(?!deal).)*, )(\d+|x) damage (?=to) => \1 deal \2 damage
"""  # noqa: E501

# Rules spelt out, as in "none of your creatures can block until the end of the turn".
_LONGHAND = r"""
(?<![+-])(\d+) (?:more|extra|additional|bonus) (power|toughness|reach)(?! than) => +\1 \2
(gets?|has|have|and) (\d+) (?:less|fewer) (power|toughness|reach) => \1 -\2 \3
(gets?|gains?|has|have) an (?:extra|additional) \+?(\d+)(?= power| toughness| reach|/|<end>| until| this| for) => \1 +\2
(?<=\w), including (?:yours|your own|itself|this(?: one| card| creature)?),? =>
of (?:your|their) (?:choice|choosing)|(?<=order )you (?:like|want|wish|choose) =>
at the (?:time|moment)(?: that| when)? => when
^when(?:ever)?(?= you have| you control| there (?:is|are)| your opponent has| the (?:boss|city) has| the boss is (?:at|below)) => as long as
(?<=\w )when(?= (?:it is|it's|this is|they are|they're) (?:in the|in area|attacking|blocking|tapped|untapped)<end>| it is in) => while
once (?:during|on|in) (?:each of )?your turns?|once (?:every|each) turn|one time (?:per|each|a) turn => once per turn
(?:for|during) that turn|until the end of (?:this|that) turn|until the end of turn => until end of turn
^this turn, ([^.]+) => \1 this turn
give(s?)(?= \w+ damage) => deal\1
hit(s?) <words>(?: back)? for (\w+) damage => deal\1 \3 damage to \2
attacks to => attacks
show (it|them) to (?:your opponent|everyone|the other players?) => reveal \1
shows (?:you )?their hand(?: to you)? => reveals their hand
none of <words> can => \1 can't
neither player can|no player can => each player can't
make <words> unable to => \1 can't
only <words> can block (this(?: \w+)?|it) => \2 can only be blocked by \1
(?:can't|cannot) (?:take|receive) damage => can't be damaged
(?:bring|send|get) back <words> (?=(?:on|in)?to ) => return \1
(?:bring|send) <words> back (?=from|(?:on|in)?to ) => return \1
(?:(?<=[,:.] )|^)(it|this(?: \w+)?|that \w+) (?:goes back|comes back|returns|is returned|is sent back|goes) (?=(?:on|in)?to ) => return \1
take <words> and (put|add|return) (?:it|them) => \2 \1
(?<=[,.] )(it|that \w+|the attacker) (?:becomes|is) ((?:un)?tap)ped<end> => \2 \1
that has the (highest|lowest|most|least|greatest) => with the \1
^for (?:each|every) <words>, ([^.]* [+-]\d[^.]*) => \2 for each \1
(?:it |this )?leaves behind(?= \w+ \d+/\d+) => create
if you (?:destroyed|discarded|paid|returned|sacrificed|tapped) (?:it|one|a card)(?: this way)?, => if you do,
you (?:can|may) only (?:use|activate|play|cast) (this(?: \w+)?) (?=if|when|while|during) => cast \1 only
(this(?: \w+)?) can only be (?:used|activated|played|cast) (?=if|when|while|during) => cast \1 only
shuffle the deck => shuffle your deck
(?<=shuffle your deck )afterwards? =>
their decks => their deck
their graveyards => their graveyard
another one of => another of
(?:normal |special |successfully )(summon(?:ed|s)?) => \1
<start>(?:up)?on (?:entering|arriving)(?: the (?:battlefield|field)| play)?<colon> => when this enters,
<start>(?:after|once) (?=(?:you|your|an?|another|this) [^,.:]*(?:dies|enters|is \w+ed|summons?|cast|plays?|uses?|activates?)\b) => whenever
<start>if (this(?: card| creature| unit| ijin)? (?:is (?:summoned|destroyed(?: (?:by|in) battle)?|discarded|attacked|sent to the graveyard)|dies|attacks|blocks|enters))(?= ?[,:]) => when \1
, and if you do, => . if you do,
you'll|you (?:will|shall) => you
(it|this(?: \w+)?|opponent|player|controller|owner|enemy|boss|city) (?:will|shall) have => \1 has
(it|this(?: \w+)?|opponent|player|controller|owner|enemy|boss|city) (?:will|shall) (?!be|not)(\w+) => \1 \2s
(?:will|shall) be => is
(?:will|shall) not => does not
<start>should <words> be => when \1 is
<start>should (this(?: \w+)?) (win|attack|block|die) => when \1 \2s
(costs?) \((\d+)\) => \1 \2
(this|that) (turn|battle) only => \1 \2
, and (?=when(?:ever)? (?:it|this)\b[^,.]*, ) => .
, (except|other than) this(?: card)? => other than this
with (less|lower|more|greater|higher) power<end> => with \1 power than this
"""  # noqa: E501

# Japanese card text put into English, as in "the power of this card is increased by 2".
_AS_IN_JAPANESE = r"""
exists (?=in |on ) => is
obtain(s?)|acquire(s?) => gain\1\2
receive(s?)(?= (?:\w+ )?damage) => take\1
in case => if
(?:is put|is placed) (?:on|onto|to) the (?:field|battlefield) => enters
is summoned (?:on|onto|to) (?:the|your) (?:field|battlefield) => is summoned
is (?:placed|put) on (your|your opponent's|the opponent's) (?:field|battlefield) => enters \1 battlefield
(can't|cannot) become the target => \1 be the target
(when(?:ever)? you) (?:(use|activate|place)d|(summon|play)ed) => \1 \2\3
gives damage => deals damage
give (it|them|that \w+) (\w+) damage => deal \2 damage to \1
put <words> in(?:to)? (?:a|the) ((?:un)?tap)ped state => \2 \1
in (?:a|the) ((?:un)?tapped) state => \1
damage (?:that )?<words> (?:receives?|takes?) is reduced by (\d+) => \1 takes \2 less damage
(?:goes|go) up by|rises by|is (?:increased|raised) by|increase by => increases by
(?:goes|go) down by => decreases by
(?:increase|raise|boost) (the \w+ of [^,.;:]+?|[^,.;:]+?'s? \w+|its \w+) by => \1 increases by
(?:reduce|lower|decrease) (the \w+ of [^,.;:]+?|[^,.;:]+?'s? \w+|its \w+) by => \1 decreases by
<clause>(?:the )?<stat> of <words> (?=increases|decreases|is (?:reduced|lowered|decreased|[+-])|gets [+-]|[+-]\d) => \2's \1
<clause>its <stat> (?=increases|decreases|is (?:reduced|[+-])|[+-]\d) => it's \1
<clause><words>'s? <stat> (?:increases by |is \+|gets \+|\+)(\d+) => \1 gets +\3 \2
<clause><words>'s? <stat> (?:decreases by |is (?:reduced|lowered|decreased) by |is -|gets -|-)(\d+) => \1 gets -\3 \2
<clause><words>'s? <stat> increases by the number of => \1 gets +1 \2 for each
<clause>your life (?:recovers|increases) by (\d+) => you gain \1 life
<clause><words>'s life (?:recovers|increases) by (\d+) => \1 gains \2 life
<clause><words>'s life (?:decreases|is reduced) by (\d+) => \1 loses \2 life
<clause>the cost of <words> is reduced by (\d+) => \1 cost \2 less
^(once per turn, )?by (pay|tap|discard|sacrific)p?ing ([^,]+), (?:you (?:can|may) )?(?=\w) => \1 \2 \3:
sacrific(?= ) => sacrifice
you (?:can|may) ([^,.]+?) by (pay|discard|destroy|tap)p?ing <words><end> => you may \2 \3. If you do, \1
(?:this|the) (?:effect|ability) can (?:only )?be (?:used|activated) (?:only )?once per turn => once per turn
(?:2|two) times (?:in (?:1|one|a)|per|each) turn => twice each turn
you have no hand => you have no cards in hand
(?:in|of) 1 (line|row|area) => in one \1
"""  # noqa: E501

EVERYDAY = _SHORTHAND + _SPEECH + _LONGHAND + _AS_IN_JAPANESE
