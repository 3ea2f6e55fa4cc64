"""Tells whether a card can only be the weaker for losing a line that is not modelled."""

import re

_OPTIONAL_KEYWORD = re.compile(
    r"""(adapt|afflict|aftermath|amplify|assist|awaken|backup|banding|bargain|bestow|blitz|buyback
    |casualty|cipher|cleave|conspire|convoke|craft|crew|cycling|dash|demonstrate|disguise|disturb
    |dredge|embalm|emerge|encore|enlist|entwine|equip|escalate|escape|eternalize|evoke|exploit
    |firebending|flashback|forecast|foretell|fortify|freerunning|frenzy|fuse|gift|graft|harmonize
    |haunt|hexproof\ from|hideaway|impending|ingest|kicker|level\ up|madness|mayhem|megamorph
    |miracle|more\ than|morph|multikicker|mutate|ninjutsu|offspring|overload|partner|plot|poisonous
    |protection|prototype|provoke|prowl|rampage|read\ ahead|reconfigure|recover|replicate|ripple
    |saddle|scavenge|sneak|soulbond|soulshift|spectacle|splice|split\ second|start\ your|station
    |sunburst|surge|suspend|toxic|transmute|umbra|undaunted|unearth|ward|warp|web-slinging|companion
    |commander\ ninjutsu|\w+walk|\w+cycling|\w+\ offering|flying|trample|haste|vigilance|menace
    |reach|lifelink|deathtouch|first\ strike|double\ strike|job\ select|for\ mirrodin)\b""",
    re.VERBOSE,
)
_ACTIVATED = re.compile(r'[^".]*: ')
_OPENING = re.compile(
    r"^([^—\"]{1,30} — )?((when|whenever|at|as long as|if|during|as|for each|until)\b[^,]*, )*"
)
_GAIN = re.compile(
    r"""(then\ )?(you\ may|draw|you\ (draw|gain|get|create|become)|create|scry|surveil|investigate
    |add|amass|proliferate|populate|venture|look\ at|search\ your|untap\ (~|this|it)|bolster|copy
    |the\ ring\ tempts|manifest|discover|incubate
    |(each|target)\ opponent\ (loses|discards|sacrifices)
    |put\ [^.]*\+1/\+1\ counters?\ on\ (~|this|it|[^.]*you\ control)
    |(~|it|this\ \w+|(equipped|enchanted)\ creature|[^.,]*you\ (control|cast))
        \ (gets?\ \+\w+/\+|(has|have|gains?)\ (?!")|can't\ be\ (blocked|countered)|explores|connives
          |costs?\ \S+\ less|enters\ with\ [^.]*\+1/\+1|can\ block\ an\ additional
          |deals\ [^.]*to\ (any\ target|(each|target)\ opponent)))""",
    re.VERBOSE,
)
_LOSS = re.compile(
    r"""\b(you\ (lose|can't|don't\ untap)|damage\ to\ you|skip|unless|sacrifice(?!s)|discard(?!s)
    |defender|can't\ (attack|block)|doesn't\ untap|any\ player|each\ player|opponents?\ may
    |if\ you\ don't|otherwise|more\ to|instead|only|exile\ (~|this|it|all)|destroy)\b|-\w+/|/-""",
    re.VERBOSE,
)


def is_harmless(line: str) -> bool:
    """True of an option that nobody need take, and of a plain gain. In doubt it is false."""
    text = line.lower()
    if "any player may" in text or "opponents may" in text:
        return False
    if _ACTIVATED.match(text):
        return True
    if _OPTIONAL_KEYWORD.match(text) and (not text.endswith(".") or "—" in text):
        return not re.search(r"\b(defender|phasing|echo|cumulative|fading|vanishing)\b", text)
    first, *later = [_OPENING.sub("", sentence) for sentence in text.split(". ")]
    if first.startswith("you may ") and not re.search("if you don't|otherwise|unless", text):
        return (
            not later
            or re.search(r"\. (if|when) you do,", text) is not None
            or not _LOSS.search(text)
        )
    return not _LOSS.search(" ".join([first, *later])) and all(map(_GAIN.match, [first, *later]))
