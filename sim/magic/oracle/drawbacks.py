"""This module tells whether losing an unmodelled line can only make a card weaker."""

import re

_OPTIONAL_KEYWORD = re.compile(
    r"""(afflict|assist|awaken|backup|banding|bargain|bestow|casualty|cipher|cleave|conspire|craft
    |demonstrate|dethrone|disguise|disturb|dredge|emerge|enlist|entwine|equip|escape|firebending
    |flashback|forecast|fortify|freerunning|frenzy|fuse|gift|graft|harmonize|haunt|hexproof\ from
    |impending|increment|ingest|kicker|mayhem|melee|miracle|more\ than|morph|mutate|overload
    |partner|protection|prototype|provoke|rampage|read\ ahead|reconfigure|recover|ripple|saddle
    |sneak|soulbond|splice|split\ second|start\ your|station|sunburst|suspend|toxic|umbra|ward
    |undaunted|warp|web-slinging|companion|commander\ ninjutsu|\w+walk|\w*cycling|\w+\ offering
    |flying|trample|haste|vigilance|menace|reach|lifelink|deathtouch|(first|double)\ strike
    |affinity|madness|buyback|reinforce)\b""",
    re.VERBOSE,
)
_ACTIVATED = re.compile(r'[^".]*: ')
_OPENING = re.compile(
    r'([^—".]{1,30} — )?((when|whenever|at|as long as|if|during|once during|as|for each|until)\b'
    r"[^,]*, (or [^,]*, )*)*(then )?"
)
_THEIRS = r"[^.]*(opponents?\ controls?|you\ don't\ control)"
_GAIN = re.compile(
    rf"""you\ may|draw|you\ (draw|gain|get|create|become)|create|scry|surveil|investigate|add|amass
    |proliferate|populate|venture|look\ at|search\ your|untap\ (~|this|it)|bolster|copy|manifest
    |the\ ring\ tempts|discover|incubate|earthbend|gain\ control|exile\ the\ top|do\ this\ only
    |(each|target)\ opponent\ (loses|discards|sacrifices|mills)|this\ ability\ triggers\ only
    |(destroy|exile|tap|goad|return|detain)\ (up\ to\ \w+\ (other\ )?target|target{_THEIRS})
    |put\ [^.]*\+1/\+1\ counters?\ on\ (~|this|it|[^.]*you\ control)
    |[^.,]*costs?\ \S+\ less\ to
    |(~|it|this\ \w+|(equipped|enchanted)\ creature|[^.,]*you\ (control|cast))
        \ (gets?\ \+\w+/\+|(has|have|gains?)\ (?!")|can't\ be\ (blocked|countered)|explores
          |connives|endures|enters\ with\ [^.]*\+1/\+1|can\ block\ an\ additional
          |deals\ [^.]*to\ (any\ target|(each|target)\ opponent))""",
    re.VERBOSE,
)
_LOSS = re.compile(
    r"""\b(you\ (lose|can't|don't\ untap)|to\ you|skip|unless|sacrifice|discard|defender|base
    |can't\ (attack|block)|doesn't\ untap|any\ player|each\ (other\ )?(player|creature(?!\ you))
    |if\ you\ don't|otherwise|more\ to|instead|exile\ (~|this|it|all)|destroy\ (~|this|it|all)
    |(opponent|player|controller)\ (may|gains|draws|creates)|lose\ \w+\ life|loses\ (all|the)
    |return\ (~|this)|if\ able|vanishing|fading|echo|cumulative|shroud|decayed|phas\w+)\b
    |-\w+/|/-""",
    re.VERBOSE,
)
_PRICE_OF_DECLINING = re.compile("if you don't|otherwise|unless")


def is_harmless(line: str) -> bool:
    """Returns True for an option that nobody need take or a plain gain, and False in doubt."""
    text = line.lower()
    if "any player may" in text or "opponents may" in text:
        return False
    if _ACTIVATED.match(text) or (_OPTIONAL_KEYWORD.match(text) and re.search("[{—]", text)):
        return True
    if not text.endswith((".", '"')):
        return all(_OPTIONAL_KEYWORD.match(keyword) for keyword in re.split("[,;] ", text))
    sentences = text.split(". ")
    effects = [_OPENING.sub("", sentence, count=1) for sentence in sentences]
    is_all_optional = all(re.match("(if|when) you do,", later) for later in sentences[1:])
    if effects[0].startswith("you may ") and is_all_optional:
        return not _PRICE_OF_DECLINING.search(text)
    return not _LOSS.search(" ".join(effects)) and all(map(_GAIN.match, effects))
