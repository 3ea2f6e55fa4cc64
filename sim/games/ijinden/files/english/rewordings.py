"""These are other words for what Ijinden's English reads, such as other names for its keywords."""

REWORDINGS = r"""
ijins|(?-i:guys?|dudes?|creatures?|monsters?|units?) => Ijin
haikeis => Haikei
mahous|mahō|maho => Mahou
maryokus => Maryoku
(?:lv|lvl)\.? ?(\d+) => level \1
lv|lvl => level
(\d+)k => \g<1>000
(\d)\.(\d)k => \1\g<2>00
(\d)\.(\d)000 => \1\g<2>00
mz|magic zone|mana area|mana pool => mana zone
(?-i:FD|fd) => face down
(?-i:FU|fu) => face up
(?-i:ATK|Atk|atk)(?= ?[+-]) => attack
blk => block
dbl pressure|2x pressure|(?-i:DP) => double pressure
sokuou|sokuo|quick response|rapid response|rush => haste
(?:victory cry|victory shout|war cry|battle cry|kachidoki)<label> => triumph
(?:sailing|navigation|seafaring|koukai|kokai)<label> => voyage
(?:authorship|authoring|shippitsu)<label> => writing
(?:rise up|rising|rally|revolt|kekki)<label> => uprising
(?:recruitment|recruit|conscription|conscript|choubo|chobo)<label> => levy
(?:breakthrough|leap|yakushin)<label> => advance
legacy (?:ability|effect)(?= ?[-—–:]) => legacy
legacy (?:abilities|effects) => legacies
legacy (?:ability|effect) => legacy
is (?:killed|defeated)(?! by) => is destroyed
(?:beats|kills) => defeats
(?:your )?(?:summon|summoning) rights? => summon
mana placement rights? => mana placement
(?<=legacy: )(?:return )?(?:back )?(?:to|into) (?:your )?hand => return this to your hand
(?<=legacy: )(?:to |becomes? )?(?:face[- ](down|up) mana|mana(?: zone)?,? face[- ](down|up)) => put this into your mana zone face \1\2
(?<=legacy: )(?:to |on )?(?:the )?(top|bottom) of (?:your )?deck => put this on the \1 of your deck
(?<=by )(level \d+ or \w+)<end> => \1 Ijin
^(?:the )?equipped ijin => Equip: this
be (?:the )?targets? of|be selected by => be chosen by
a ijin => an Ijin
with (\d{3,} or \w+)(?! power) => with power \1
mana cards? => mana
<start>((?:when|at) [^,.]+, )?(?:the )?top (\w+ )?(cards?)(?: of your deck)? (?:becomes?|→|->|to|as) (?:a )?guardians? => \1 put the top \2 \3 of your deck onto the battlefield as a guardian
<start>((?:when|at) [^,.]+, )?(?:the )?top (\w+ )?(cards?)(?: of your deck)? (?:becomes?|→|->|to|into) (?:your )?mana(?: zone)? => \1 put the top \2 \3 of your deck into your mana zone
(?:this |<start>|(?<=, ))(?:flips|turns) face[- ]down => turn this face down
can attack (?:on |in |during )?the (?:same |very )?turn (?:that |in which )?(?:it|they)(?:'s|'re| is| are)? (?:summoned|played|enters?(?: the battlefield)?) => has haste
can (?:still )?block even (?:if|when|while|though) (?:it is |they are |it's |they're )?tapped|can (?:still )?block (?:when|while) (?:it is|they are) tapped => has watcher
(?:your opponent needs|it takes) (?:at least )?(?:two|2)(?: or more)? blockers to block (this(?: \w+)?) => \1 has double pressure
(?:can only be blocked by|can't be blocked except by|must be blocked by|needs|requires) (?:at least )?(?:two|2)(?: or more)? (?:blockers|cards)(?: to (?:be blocked|block it))? => has double pressure
(?:its|this \w+'s) legacy (?:lets|allows) you(?: to)? => Legacy:
(?<=^equip: )(?:the |an )?ijin (?:that has this equipped|equipped with this(?: card)?|wearing this|this is equipped to) => this
^(?:the |an )ijin (?:that has this equipped|equipped with this(?: card)?|wearing this|this is equipped to) => Equip: this
a (red|blue|green|yellow|purple) and a (\w+) maryoku => \1 and \2
(can't|cannot) be untapped => \1 untap
(?:is )?also (?:treated|counted|counts) as (?:a )?(red|blue|green|yellow|purple)(?: maryoku| card)? => counts as \1
counts as a (red|blue|green|yellow|purple) maryoku => counts as \1
wins in a (?:battle|fight) => wins a battle
(?:is|are) not destroyed by => cannot be destroyed by
(?<=, )(this(?: \w+)?|it) stands up => untap \1
<clause>(?:you may )?your (summon|mana placement)s? increases by (\d+) => gain \2 \1
(?:you may )?increase your (summon|mana placement)s? by (\d+) => gain \2 \1
ijin cards => Ijin
(choose [^.]+) to activate(?: this)?\. => \1.
(?<=legacy: )(?:to|on) the (top|bottom) of the deck => put this on the \1 of your deck
among the maryoku in => in
^you (?:can|may) (?:activate|use) this if => use this only if
attacks (?:together )?with (\w+ or more other) (?:attackers|ijin), => attacks, if there are \1 attackers,
your mana placements become 2 instead of 1 => gain 1 mana placement
the level of <words> in your hand is (\d) lower => \1 in your hand have level -\2
"""  # noqa: E501
