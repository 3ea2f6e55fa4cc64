"""These are other words for what Magic's English reads."""

_KEYWORD = (
    "(?:flying|haste|trample|first strike|double strike|lifelink|deathtouch|vigilance|menace|reach"
    "|hexproof|indestructible|defender|flash|wither|infect|shroud|prowess|undying|persist)"
)

REWORDINGS = r"""
(?<=\w)\. (?=(?:whenever|when(?! you do| it)|at the beginning of(?! the next| your next)) (?![^.,]*this turn)) => .\n
(?<=\w)\. (?=(?:equip|crew|ward|cycling|kicker|flashback) |(?:\{?\w\}?, )?(?:\{T\}|(?-i:T)|tap) ?:) => .\n
^((?:<keyword>, )*<keyword>)[,.] (?!<keyword>|ward|protection) => \1\n
^(once per turn, )?(?:you (?:can|may) )?((?:pay|tap) [^.:]*?) to (?=add|give|draw|deal|create|make|put|destroy|gain|return|tap|untap|scry|search|prevent|exile) => \1 \2:
^(once per turn, )?(?:pay )?(\d+)(?: mana)?(?: and|,)? ?(?=tap |sacrifice |discard )(?=[^.]*:) => \1 {\2},
^(once per turn, )?(?:pay )?(\d+)(?: mana)?(?=:) => \1 {\2}
^((?:once per turn, )?(?:\{\d+\}, )?)tap (?:this(?: \w+)?|it)(?: and|,)?(?=[^.]*:) => \1 {T},
,(?=:) =>
^equip:? (\d+)(?: mana)? => equip {\1}
(?:one |1 )?(white|blue|black|red|green)(?: mana)? or (?:one |1 )?(white|blue|black|red|green) mana => \1 or \2 mana
([+-]\d+) power and ([+-]\d+) toughness => \1/\2
(gets?|gains?|has|have) ([+-])(\d+) power => gets \2\3/\g<2>0
(gets?|gains?|has|have) ([+-])(\d+) toughness => gets \g<2>0/\2\3
gains?(?= [+-]\w+/[+-]\w+(?! counter)) => gets
(player|opponent|players|teammate) can(?= (?:draw|discard|pay|sacrifice|put|return|search|dispatch|untap|scry)) => \1 may
(player|opponent|enemy) must (discard|sacrifice|pay|mill|return|exile|tap|choose|destroy) => \1 \2s
you must => you
(?:doesn't|does not|don't|do not) tap (?:when (?:it attacks|they attack|attacking)|to attack) => has vigilance
can attack (?:right away|immediately|(?:on )?the (?:same )?turn (?:it|they) enters?) => has haste
(?:must be|can only be) blocked by (?:at least two|two or more) creatures => has menace
can only be blocked by => can't be blocked except by
(?:can't|cannot) be destroyed(?= this turn| until) => gains indestructible
(?:can't|cannot) be destroyed<end> => has indestructible
damages(?= the| an?) => deals damage to
(?:(?<=when )|(?<=ever ))the city takes damage => the city is dealt damage
(?:pick|select)(s?) => choose\1
stop(?= (?:an?|target|one) (?:\w+ )?spell) => counter
the enemy is casting => the enemy controls
(you|a player|a teammate) (?:play|summon)(s?)(?= an?(?:other)? (?!land)) => \1 cast\2
(casts? an? (?:creature|artifact|enchantment|instant or (?:a )?sorcery|instant|sorcery|(?-i:[A-Z]\w+)))(?=,) => \1 spell
or a sorcery => or sorcery
for every(?= other| \w+ (?:you|on|in|the)) => for each
you (?:have|control) (?:on the (?:battlefield|field)|in play) => you control
no combat damage is dealt this turn => prevent all combat damage that would be dealt this turn
the city takes no damage this turn => prevent all damage that would be dealt to the city this turn
all of (?=the (?:players'|enemy's)) => all
one of their (creature|land|artifact)s => a \1 they control
another of your (creature|land|artifact)s => another \1 you control
the others => the rest
one random (player|opponent) => a random \1
choose a teammate\. that player => target teammate
(the enemy|each player) gets(?= \w+ \d+/\d+) => \1 creates
the (equipped|enchanted) creature => \1 creature
the creature (?:holding|wielding|equipped with) this => equipped creature
^(equipped creature gets \S+ and) gains => \1 has
stays tapped during (?:the enemy's|its controller's|their) next (?:untap step|turn) => doesn't untap during its controller's next untap step
all (damage dealt to the boss is reduced) => \1
(the boss deals \w+ damage to) it => \1 that creature
if you roll (?:an? )?(\d+(?: ?(?:to|-|or) ?\d+)?), => on \1,
you attacked the boss => you attacked
(?<=\w )at the end of (?:the|this) turn => at the beginning of the next end step
^once(?= the boss) => when
is down to => falls to
^(when(?:ever)? [^,:.]+|once per turn): => \1,
(?:add|put) ((?:an?|1|one) [\w ]+?)(?: card)? from your (?:deck|library) (?:in)?to your hand => search your library for \1 card, put it into your hand, then shuffle
(?:negate|cancel)(?= \w+ (?:\w+ )*spell) => counter
target (?:1|one) ([^;.]+); (tap|destroy|exile|untap) it => \2 target \1
with (?:a )?(?:mana )?cost (?:of )?(?=\d) => with mana value
that costs? (\d+ or \w+)(?! to) => with mana value \1
weakest (creature[^,.]*?)<end> => \1 with the least power
your (?:allies|teammates) each (gain|draw|create|scry) => each teammate \1s
into the graveyard from => into a graveyard from
(additional lands?) (?:each|every|per) turn => \1 on each of your turns
(all players [^.]* and (?:gain|draw|lose|discard)) => \1s
the boss is attacked => one or more creatures attack the boss
(the city takes \w+ less damage) from each \w+ => \1
((?:while|as long as) (?:this(?: creature)?|it) is) dispatched => \1 a dispatched creature
is sent to (?:the|a|your) graveyard(?=,) => dies
whose (power|toughness|mana value) is => with \1
must attack every turn(?: if able)? => must attack
all combat damage becomes 0 => prevent all combat damage that would be dealt
add (it|them|\w+ of them) to your hand => put \1 into your hand
bottom of the deck => bottom of your library
(enemy's (?:deck|library) into) the graveyard => \1 its graveyard
(creatures?) of the enemy => \1 the enemy controls
hp becomes (?=\d+ or less) => HP falls to
your mayor is on the battlefield => you control your mayor
(it is|it's) attacking the boss => \1 attacking
your mayor costs => mayor spells you cast cost
another player controls => a teammate controls
(whenever|when) the enemy attacks you => \1 one or more enemy creatures attack you
(whenever this(?: creature)? [^,]*boss, put [^.]* on) it => \1 this
(roll an? d\d+\. [^.]* deals) that much damage => \1 damage equal to the result
(damage dealt to the boss) by each creature => \1
^enters(?= with) => this enters
^(?=can't be countered|costs \S+ less) => this spell
^(?=gets [+-]|deals double) => this
^double damage => this deals double damage
^equipped(?= gets| has| [+-]) => equipped creature
^enchanted(?= gets| has| can't| [+-]) => enchanted creature
^landfall<colon>(?! ?when) => whenever a land you control enters,
(?:while|when) (attacking|blocking|tapped|untapped)<end> => as long as it's \1
it is(?= attacking| blocking| tapped) => it's
attacker(s?) => attacking creature\1
blocker(s?) => blocking creature\1
fl[yi]er(s?) => creature\1 with flying
^fog(?=\.?$) => prevent all combat damage that would be dealt this turn
prevent all combat damage this turn => prevent all combat damage that would be dealt this turn
per(?! turn| game| combat| enemy turn) => for each
(?:^|(?<=[,:.] ))may => you may
(you may pay \{?\w+\}?(?: life| mana)?) to => \1. If you do,
(you may (?:discard|sacrifice) [^,.]+?) to(?= draw| create| destroy| deal| gain| put| return) => \1. If you do,
your instants(?:/| and )sorceries => instant and sorcery spells you cast
instants?/sorcer(?:y|ies) => instant or sorcery
(cast an instant or sorcery)(?! spell) => \1 spell
from graveyard => from your graveyard
to hand => to its owner's hand
(to|onto) battlefield => \1 the battlefield
(creatures?|lands?) (the enemy|an opponent) has => \1 \2 controls
your creature(?= fights| gets| gains| deals) => target creature you control
(doesn't|don't) untap (?:during (?:its|their|the) )?next (?:turn|untap(?: step)?) => \1 untap during its controller's next untap step
would take(?= (?:combat )?damage) => would be dealt
prevent (\w+) of it => prevent \1 of that damage
(?:damaged|dealt damage) by this(?: creature)?(?= dies) => dealt damage by this creature this turn
drain (\d+) => each opponent loses \1 life and you gain \1 life
(?:(?<=[,:] )|(?<=if )|(?<=and ))(?=(?:city|boss|enemy) (?:loses|gains|heals|takes|reveals|regains|mills|casts|has|is)) => the
cmc|mv|converted mana cost => mana value
(?-i:guy|dude|monster) => creature
(?-i:guys|dudes|monsters) => creatures
(?<=boss's )(?:health|hit points|life(?: total)?) => HP
hit points?|health => HP
the (?:horde|enemy) (?:deck|library) => the enemy's library
the (?:horde|enemy) graveyard => the enemy's graveyard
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
(?:^|(?<=, ))(?-i:T)(?= ?[:,]) => {T}
^(\d+)(?=(?:, [^:.]+)?: ) => {\1}
^(?-i:(\d)?([WUBRG])([WUBRG])?([WUBRG])?)(?=(?:, [^:.]+)?: ) => {\1}{\2}{\3}{\4}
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
(?<=[:,] )deal(?= damage equal to its) => this deals
you have (?=(?:no|an?|another|\w+ or (?:more|fewer)) (?:other )?(?:creature|land|artifact|(?-i:[A-Z][a-z]+))s?\b(?! card)) => you control
^taps? for => {T}: Add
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
(the enemy(?:'s)? (?!casts|reveals|exiles)[^.]*?)its (graveyard|library) => \1 the enemy's \2
(whenever an? [^,]*creature [^,]*boss,) it(?= doesn't untap| gets| loses| can't) => \1 that creature
creatures that attack the boss => creatures attacking the boss
^<title>(?=when|at the|while|as long as|below|under) =>
^phase \d+ \((.+?)\): => at \1,
^(?:at )?((?:below|under) \d+ hp|\d+ hp or (?:less|lower))[,:] => as long as the boss is at \1,
^((?:(?!creature|card|token|permanent|spell|land|artifact|enchantment|boss|enemy|city|this|\ue000|(?-i:(?<=.)[A-Z][a-z])).)*?)\bit(?= gets| gains| deals| attacks| blocks| dies| enters|\.|$) => \1 this
""".replace("<keyword>", _KEYWORD)  # noqa: E501
