"""This module compiles the keywords that change, or speak of, the rest of a card's text."""

import re
from dataclasses import replace

from msgspec import structs

from sim.engine.game import Game
from sim.magic.data.rows import Face
from sim.magic.oracle.context import require
from sim.magic.oracle.describing import description_of
from sim.magic.oracle.reading import Reading, read_line
from sim.magic.oracle.rules.keywords import PLAIN
from sim.magic.oracle.tokens import PARAGRAPH
from sim.magic.rules.costs import ManaCost
from sim.messages import _

Readings = list[tuple[str, Reading]]

_COST = r"(?:\{[^}]+\})+"
_MODES = {2: "two", 3: "three"}
_GIFTS = {
    "Gift a card": "draw 1",
    "Gift a Food": "create 1 Food token",
    "Gift a Treasure": "create 1 Treasure token",
    "Gift a tapped Fish": 'create 1 (1/1 blue "Fish" creature) token tapped',
}
_TWO_KICKERS = re.compile(rf"Kicker ({_COST}) and/or ({_COST})")
_PROMISE = 'optional cost "gift": do nothing'
_AWAKEN = re.compile(rf"Awaken (\d+)—({_COST})")
_STRIVE = re.compile(
    rf"(?:Strive — )?This spell costs ({_COST}) more to cast for each target beyond the first\."
)
_AIM = re.compile(r"This spell costs \{(\d+)\} less to cast if it targets (an? .*)\.")
_BESTOW = re.compile(rf"Bestow ({_COST})")
_PROTOTYPE = re.compile(rf"Prototype ({_COST}) — (\d+)/(\d+)")
_BACKUP = re.compile(r"Backup (\d+)")
_POWER_UP = re.compile(rf"Power-up — ({_COST})(: .*)")


def changes_the_spell(line: str) -> bool:
    is_keyword = line.startswith(("Overload ", "Entwine ", "Awaken ", "Escalate", "Cleave "))
    return is_keyword or line in _GIFTS or bool(_STRIVE.fullmatch(line) or _AIM.fullmatch(line))


def uncleft(body: str) -> str:
    """Returns a spell's instructions as they are when no cleave cost is paid."""
    return re.sub(r"[][]", "", body)


def with_variant(game: Game, line: str, body: str, plain: Reading) -> tuple[Reading, Reading]:
    """Returns the readings of the keyword's line and of the spell's instructions."""
    require(len(plain.abilities) == 1, _("nothing changes"))
    usual = plain.abilities[0].removeprefix("on use: ")
    if line in _GIFTS:
        keyword = Reading((_PROMISE,), gives=frozenset({"gift"}))
        effects = f'(if paid "gift": {_giving(line)}); {usual}'
    elif awaken := _AWAKEN.fullmatch(line):
        keyword = Reading((f'in hand: castable as "awaken" for ({awaken[2]})',))
        effects = (
            f'({usual}); if paid "awaken": put {awaken[1]} +1/+1 counters on target own land;'
            ' it gains type creature and trait "Elemental" and base size 0/0 and haste from now on'
        )
    elif strive := _STRIVE.fullmatch(line):
        keyword = Reading((f'repeatable cost "strive": {strive[1]}',))
        effects, found = re.subn(
            "any number of target", '(1 plus times paid "strive") target', usual
        )
        require(found == 1, _("nothing changes"))
    elif aim := _AIM.fullmatch(line):
        return _aimed(game, aim[1], aim[2], body)
    elif line.startswith("Escalate"):
        keyword = _price_of(game, line.removeprefix("Escalate"), "escalate")
        effects, found = re.subn(
            r"^choose 1 to \d", 'choose 1 to (1 plus times paid "escalate")', usual
        )
        require(found, _("nothing changes"))
    else:
        keyword, name = read_line(game, line, "spell_line"), line.split()[0].lower()
        effects = f'if paid "{name}": ({_reworded(game, name, body)}), otherwise: {usual}'
    return keyword, replace(plain, abilities=(f"on use: {effects}",))


def _price_of(game: Game, price: str, name: str) -> Reading:
    """Reads a repeatable cost, which is written as multikicker's is."""
    kicker = read_line(game, f"Multikicker{price}", "spell_line")
    require(not kicker.declined, kicker.declined or _("nothing changes"))
    return Reading((kicker.abilities[0].replace("multikicker", f'repeatable cost "{name}":'),))


def _aimed(game: Game, discount: str, target: str, body: str) -> tuple[Reading, Reading]:
    """A player says beforehand that the spell will have such a target, and then it must."""
    spell = read_line(game, f"{target} {PARAGRAPH} {body}", "aimed_body")
    require(not spell.declined, spell.declined or _("nothing changes"))
    keyword = Reading(('optional cost "aim": {0}', f'while paid "aim": costs {discount} less'))
    return keyword, spell


def _giving(line: str) -> str:
    return f"choose 1 enemy player as W: W does: {_GIFTS[line]}"


def _reworded(game: Game, keyword: str, body: str) -> str:
    """Overload and entwine change the words of the spell."""
    if keyword == "cleave":
        changed = re.sub(r" ?\[[^]]*\]", "", body)
    elif keyword == "overload":
        changed = re.sub(r"\b[Tt]arget\b", "each", body)
    else:
        changed = body.replace("Choose one —", f"Choose {_MODES.get(body.count('•'))} —")
    variant = read_line(game, changed, "body")
    require(changed != body and not variant.declined, variant.declined or _("nothing changes"))
    return variant.abilities[0].removeprefix("on use: ")


def with_whole_card_keywords(game: Game, face: Face, readings: Readings) -> Readings:
    """Gives readings to a permanent's lines that need its cost, its types or its other lines."""
    found = []
    for at, (line, reading) in enumerate(readings):
        others = readings[:at] + readings[at + 1 :]
        if line in _GIFTS:
            giving = f'when this enters, if paid "gift": {_giving(line)}'
            reading = Reading((_PROMISE, giving), gives=frozenset({"gift"}))
        elif match := _BESTOW.fullmatch(line):
            reading = _bestow(face, match[1], others)
        elif match := _PROTOTYPE.fullmatch(line):
            small = structs.replace(face, power=match[2], toughness=match[3])
            reading = _as_face(f"modal face {_described(small, match[1])}", others)
        elif match := _BACKUP.fullmatch(line):
            reading = _backup(match[1], readings[at + 1 :])
        elif match := _POWER_UP.fullmatch(line):
            reading = _power_up(game, face, match[1], match[2])
        found.append((line, reading))
    return found


def _described(face: Face, cost: str) -> str:
    return f"({description_of(face, cost)}) {cost}"


def _abilities_in(readings: Readings) -> list[str]:
    return [ability for _line, reading in readings for ability in reading.abilities]


def _as_face(description: str, others: Readings, *more: str) -> Reading:
    """Writes a second way to cast the card as a face that has the same text."""
    if any(reading.declined or reading.needs for _line, reading in others):
        return Reading(declined=_("it needs the card's other lines, which are not modelled"))
    return Reading((description, *(f"other face: {a}" for a in (*_abilities_in(others), *more))))


def _bestow(face: Face, cost: str, others: Readings) -> Reading:
    types = face.type_line.partition(" — ")[0].replace(" Creature", "")
    aura = structs.replace(face, type_line=f"{types} — Aura", power=None)
    description = f"back face {_described(aura, face.mana_cost)}"
    reading = _as_face(description, others, "enchant creatures", "bestowed")
    casting = f'in hand or command zone: castable as "bestow" for ({cost}) transformed'
    return reading if reading.declined else Reading((*reading.abilities, casting))


def _backup(count: str, below: Readings) -> Reading:
    if any(reading.declined or reading.needs for _line, reading in below):
        return Reading(declined=_("it needs the card's other lines, which are not modelled"))
    lent = " and ".join(a if a in PLAIN else f"({a})" for a in _abilities_in(below))
    lending = f"; all other creatures among them gain {lent} this turn" * bool(lent)
    return Reading((f"when this enters: put {count} +1/+1 counters on target creature{lending}",))


def _power_up(game: Game, face: Face, cost: str, rest: str) -> Reading:
    """The ability works once, and costs the card's mana cost less in the turn that it entered."""
    generic = ManaCost(cost).generic - ManaCost(face.mana_cost).generic
    symbols = re.findall(r"\{[^\d}]+\}", cost)
    for symbol in re.findall(r"\{[^\d}]+\}", face.mana_cost):
        if symbol in symbols:
            symbols.remove(symbol)
        else:
            generic -= 1
    usual, cheap = (
        read_line(game, f"{price}{rest} Activate only {when}.", "permanent_line")
        for price, when in [
            (cost, "once"),
            (f"{{{max(generic, 0)}}}{''.join(symbols)}", "once and only if ~ entered this turn"),
        ]
    )
    return usual if usual.declined else replace(usual, abilities=cheap.abilities + usual.abilities)


def with_numbered_kickers(text: str) -> str:
    """Calls two kickers the first and the second, so that other cards can ask about them."""
    if found := _TWO_KICKERS.search(text):
        for price, ordinal in zip(found.groups(), ("first", "second"), strict=True):
            text = text.replace(f"its {price} kicker", f"its {ordinal} kicker")
    return text
