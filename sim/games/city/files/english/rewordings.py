"""These are other words for what Magic's English reads."""

_KEYWORD = (
    "(?:flying|haste|trample|first strike|double strike|lifelink|deathtouch|vigilance|menace|reach"
    "|hexproof|indestructible)"
)

REWORDINGS = r"""
cmc|mv|converted mana cost => mana value
(?-i:guy|dude|monster) => creature
(?-i:guys|dudes|monsters) => creatures
(?<=boss's )(?:health|hit points|life(?: total)?) => HP
hit points?|health => HP
the (?:horde|enemy) (?:deck|library) => the enemy's library
the (?:horde|enemy) graveyard => the enemy's graveyard
<start>(?:on )?(?:death|dies)<colon> => when this dies,
<start>(?:on attack|attacks)<colon> => whenever this attacks,
<start>(?:on block|blocks)<colon> => whenever this blocks,
<start>(?:on dispatch|when dispatched)<colon> => whenever this is dispatched,
<start>(?:your )?(upkeep|end step) ?: => at the beginning of your \1,
<start>(?:at |on |during )?(?:each |every |the )?enemy(?:'s)? (upkeep|end step|main phase|combat)<colon> => at the beginning of the enemy's \1,
<start>(?:at|on|during) (your|each|each of your) (upkeep|end step)s?, => at the beginning of \1 \2,
<start>(?:each|every|on each|on every) enemy turn<colon> => at the beginning of the enemy's upkeep,
each of your (upkeep|end step)s? => your \1
at (?:start|beginning) of => at the beginning of
at end of your turn => at the end of your turn
(?<=^)(?-i:T)(?= ?[:,])|(?<=, )(?-i:T)(?= ?[:,]) => {T}
^(\d+)(?=(?:, ?(?:\{T\}|tap|sacrifice [^:.]+))*: (?!\d)) => {\1}
(equip|crew|ward|cycling|kicker|flashback)(?<!crew) (\d+)(?=\.?$) => \1 {\2}
(costs?) (\d+) (less|more) => \1 {\2} \3
(pays?) (\d+)(?: mana)?(?=[.,]|$) => \1 {\2}
(less|more)(?<=\} less|\} more)(?=\.?$| for each) => \1 to cast
(?<![\w'] )tap this(?: creature| artifact| land)?(?= ?[:,][^.]*?:| ?:) => {T}
you can(?= (?:draw|discard|pay|sacrifice|put|return|search|tap|untap|destroy|exile|dispatch|play|cast)) => you may
(?:is|are) (?:killed|destroyed)(?=,) => dies
(when(?:ever)?) you (?:play|summon) this(?: creature| card)?, => \1 this enters,
is (?:summoned|played)(?=,) => enters
(?:summon|spawn)(s?)(?= \w+ \d+/\d+) => create\1
put(s?) ((?:an?|\w+) \d+/\d+ [^.]*?tokens?(?: with [^.]*?)?) (?:onto the battlefield|into play) => create\1 \2
(?:to|into) play|(?:on|to) the field|onto the field => onto the battlefield
in play|on the field => on the battlefield
removes? <words> from the game => exile \1
one or more of (?=your) => one or more
your (\w+ )?spells (?=cost) => \1 spells you cast
(?:all (?:of )?)?your (other )?((?:attacking |blocking |tapped |untapped )?(?:creatures|lands|artifacts|tokens|(?-i:[A-Z]\w+(?:s|folk)))) => \1\2 you control
one of other (\w+) you control => another \1 you control
one of (\w+) you control => a \1 you control
each of ((?:other )?\w+) you control => each \1 you control
(a|another|each|each other) (creature|land|artifact|token)s(?= you control) => \1 \2
(?:friendly|allied) (creatures?) => \1 your team controls
give <words> ([+-]\w+/[+-]\w+|<keyword>) => \1 gets \2
(?:has|have)(?= [+-]\w+/[+-]\w+(?! counter)) => gets
(creatures?|control|this|it|tokens?|(?-i:[A-Z]\w+s)) (?=[+-]\w+/[+-]\w+(?! counter)) => \1 gets
<start>((?:when|whenever|at) [^,.]+, )?(?=[+-]\w+/[+-]\w+(?! counter)) => \1 this gets
(gets? [+-]\w+/[+-]\w+)(?:,| and) (?=<keyword>[^.]* (?:turn|combat)) => \1 and gains
(gets? [+-]\w+/[+-]\w+)(?:,| and) (?=<keyword>) => \1 and has
gets?(?= <keyword>) => gains
(this(?: creature)?|it|that creature) gets (\w+ [+-]\w+/[+-]\w+ counters?) => put \2 on \1
bounce <words><end> => return \1 to its owner's hand
(?:each and every|every) (player|opponent|creature) => each \1
everyone|everybody|each of you|each teammate and you => each player
all players (draw|discard|sacrifice|mill|gain|lose) => each player \1s
unblockable => can't be blocked
must attack(?: each (?:turn|combat))?(?: if able)?(?=\.?$) => attacks each combat if able
attacks each turn if able => attacks each combat if able
(?:search|tutor)(?: your (?:deck|library))? for => search your library for
(search your library for (?:an?|up to \w+|two) (?:basic )?(?!basic)\w+?)(s?)(?=,| and| with) => \1 card\2
(creature|land|artifact|enchantment|instant|sorcery|(?-i:[A-Z]\w+?))(s?)(?<!cards)(?<!card)(?= (?:at random )?(?:from|in) (?:your|their|a|the \w+'s) (?:graveyard|hand)) => \1 card\2
card card(s?) => card\1
(search your library for [^.]+?(?:into your hand|onto the battlefield(?: tapped)?))(?=\.?$) => \1, then shuffle
[.,] (?:then )?shuffle(?: your (?:library|deck))?(?=\.?$) => , then shuffle
up to (\w+ [^,.]+ at random) => \1
add (?-i:([WUBRGC]))([WUBRGC]) => add {\1}{\2}
(add|\} or|tap for) (?-i:([WUBRGC])) => \1 {\2}
(\} or) (?-i:([WUBRGC])) => \1 {\2}
(?:create|make)(s?) (\w+) (treasure|clue|food|blood)(s?)(?! token) => create\1 \2 \3 token\4
(puts? (?:one|two|\d))(?= into| on | in ) => \1 of them
(?<=them )in(?= your hand) => into
on the bottom(?=\.?$| in) => on the bottom of your library
(the rest on the bottom of your library)(?=\.?$) => \1 in any order
(prevent (?:all|the next \w+) (?:combat )?damage) (?:dealt )?to => \1 that would be dealt to
you controlled(?= died) => you control
an? ((?:(?!\ban? (?!opponent))[^,.])+?) (?:chosen |picked |selected )?at random(?<!card at random)<end> => a random \1
(deals? (?:\d+|x)) (?=to ) => \1 damage
(opponent|you|player|city) (loses?|gains?) (\d+)(?=[.,;]|$| and) => \1 \2 \3 life
<start>((?:when|whenever|at) [^,.]+, )?(gain|lose) (\d+)<end> => \1 you \2 \3 life
^taps? for => {T}: Add
^pay (\{\d+\}|\d+)(?: mana)?(?: and|,) tap(?: this(?: \w+)?)?: => {\1}, {T}:
^pay \{?(\d+)\}?(?: mana)?: => {\1}:
\{\{(\d+)\}\} => {\1}
(remove \w+ \S+ counters?)(?=:) => \1 from this
for the turn => until end of turn
you get(?= \w+ \d+/\d+) => create
hits(?= the boss| a player| an opponent| the city) => deals combat damage to
(creature|land|artifact|(?-i:[A-Z]\w+))(s?) you have => \1\2 you control
you and your (?:teammates|allies) control => your team controls
^at end of turn, => at the beginning of the end step,
<start>((?:when|whenever|at|if) [^,.]+, )?(?=(?:city|boss|enemy) (?:loses|gains|heals|takes|reveals|regains|mills)) => \1 the
choose one ?[:-](?=\.?$) => choose one —
strongest (creature[^,.]*?)<end> => \1 with the greatest power
(?:the )?defending player's creature => the creature defending player controls
(the enemy(?:'s)? [^.]*?)its (graveyard|library) => \1 the enemy's \2
(whenever an? [^,]*creature [^,]*boss,) it(?= doesn't untap| gets| loses| can't) => \1 that creature
creatures that attack the boss => creatures attacking the boss
^<title>(?=when|at the|while|as long as|below|under) =>
^phase \d+ \((.+?)\): => at \1,
^(?:at )?((?:below|under) \d+ hp|\d+ hp or (?:less|lower))[,:] => as long as the boss is at \1,
^((?:(?!creature|card|token|permanent|spell|land|artifact|enchantment|boss|enemy|city|this|\ue000|(?-i:(?<=.)[A-Z][a-z])).)*?)\bit(?= gets| gains| deals| attacks| blocks| dies| enters|\.|$) => \1 this
(?<=\w)\. (?=(?:whenever|when(?! you do)|at the beginning of(?! the next| your next)) (?![^.,]*this turn)) => .\n
""".replace("<keyword>", _KEYWORD)  # noqa: E501
