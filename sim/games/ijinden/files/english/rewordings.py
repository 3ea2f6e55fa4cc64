"""These are other words for what Ijinden's English reads, such as other names for its keywords."""

REWORDINGS = r"""
when this destroys a creature => when this destroys an Ijin
ijins => Ijin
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
steal => gain control of
(?<=legacy: )(?:return )?(?:back )?(?:to|into) (?:your )?hand => return this to your hand
(?<=legacy: )(?:to |becomes? )?(?:face[- ](down|up) mana|mana(?: zone)?,? face[- ](down|up)) => put this into your mana zone face \1\2
(?<=legacy: )(?:to |on )?(?:the )?(top|bottom) of (?:your )?deck => put this on the \1 of your deck
(?<=by )(level \d+ or \w+)<end> => \1 Ijin
^(?:the )?equipped ijin => Equip: this
^the ijin (?:equipped with|wearing) this(?: card)? => Equip: this
be (?:the )?targets? of|be selected by => be chosen by
"""  # noqa: E501
