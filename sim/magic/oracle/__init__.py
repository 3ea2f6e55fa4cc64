"""The Oracle compiler turns a row of card data into a card in the project's notation."""

import re

from msgspec.structs import replace

from sim.engine.errors import InputError
from sim.engine.game import Game
from sim.magic.data.rows import Face, Row
from sim.magic.oracle.describing import description_of, is_plain_number, number_in
from sim.magic.oracle.faces import CompiledFace, compile_face
from sim.magic.oracle.lexicon import NUMBERS
from sim.magic.spec import UNPLAYABLE, MagicCardSpec
from sim.messages import _, kept, verbatim
from sim.notation import define_card

_COPY_LIMIT = re.compile(r"A deck can have up to (\w+) cards named")
_EXTRA_TURN = re.compile(r"\btakes? (an|\w+) extra turns?\b", re.IGNORECASE)
_FACE_WORDS = {
    "transform": "back",
    "modal_dfc": "modal",
    "split": "split",
    "adventure": "adventure",
}
_WITHHELD = _("the card is never played, since what is left out might be a drawback")


def compile_card(game: Game, row: Row) -> MagicCardSpec:
    """Compiles a row, and never raises: `unmodelled` lists what is left out, and why."""
    card = _compiled(game, row)
    return replace(
        card, unmodelled=tuple(map(kept, card.unmodelled)), idle=tuple(map(kept, card.idle))
    )


def _compiled(game: Game, row: Row) -> MagicCardSpec:
    front, *others = row.faces
    rest = CompiledFace()
    for face in others:
        _add_face(game, rest, row, face)
    has_back = row.layout == "transform" and not rest.unmodelled
    compiled = _with_numbers(
        front, compile_face(game, front, {"a back face"} if has_back else set())
    )
    compiled.abilities += rest.abilities
    compiled.idle += rest.idle
    compiled.unmodelled += rest.unmodelled
    if re.search(r"\bBattle\b", front.type_line):
        compiled.unmodelled.append(_("battles are not modelled"))
        compiled.loses_a_drawback = True
    card = _printed(row, compiled)
    if "boss" in card.types:  # of a challenge deck, whose data has no hit points
        lack = _("a boss is written in an enemy file, with its hit points")
        return _withheld(game, replace(card, type="Challenge", unmodelled=(*card.unmodelled, lack)))
    if not compiled.loses_a_drawback:
        try:
            define_card(game, card, {})
        except InputError as error:
            card = replace(card, unmodelled=(*card.unmodelled, verbatim(error)))
        else:
            return card
    return _withheld(game, card)


def _printed(row: Row, compiled: CompiledFace) -> MagicCardSpec:
    front = row.faces[0]
    text = "\n".join(face.oracle_text for face in row.faces)
    return MagicCardSpec(
        id=row.id,
        name=row.name,
        aliases=(row.name_ja,) if row.name_ja else (),
        cost=front.mana_cost,
        type=front.type_line,
        color="".join(row.colors if front.colors is None else front.colors),
        identity="".join(row.color_identity),
        power=number_in(front.power),
        toughness=number_in(front.toughness),
        loyalty=max(number_in(front.loyalty), 0),
        any_copies="A deck can have any number of cards named" in text,
        copy_limit=NUMBERS.get(limit[1], 1) if (limit := _COPY_LIMIT.search(text)) else 1,
        extra_turns=_EXTRA_TURN.search(text) is not None,
        abilities=tuple(compiled.abilities),
        compiled=True,
        idle=tuple(compiled.idle),
        unmodelled=tuple(compiled.unmodelled),
    )


def _withheld(game: Game, card: MagicCardSpec) -> MagicCardSpec:
    """Returns the card made unplayable, since even a body or a mana ability is a benefit."""
    card = replace(card, abilities=UNPLAYABLE, unmodelled=(*card.unmodelled, _WITHHELD))
    try:
        define_card(game, card, {})
    except InputError:  # its cost has a symbol from a joke set
        return replace(card, cost="")
    return card


def _with_numbers(face: Face, compiled: CompiledFace) -> CompiledFace:
    """A star is modelled only where an ability defines it."""
    abilities = " ".join(compiled.abilities)
    remarks = {
        "power": _("its power is {printed}", printed=face.power),
        "toughness": _("its toughness is {printed}", printed=face.toughness),
        "loyalty": _("its loyalty is {printed}", printed=face.loyalty),
    }
    for name, remark in remarks.items():
        printed = getattr(face, name)
        is_defined = re.search(f"(size|{name}) equal to", abilities) and "*" in (printed or "")
        if printed is not None and not (is_plain_number(printed) or is_defined):
            compiled.unmodelled.append(remark)
    return compiled


def _add_face(game: Game, card: CompiledFace, row: Row, face: Face) -> None:
    """Adds the card's other face, which is all modelled or all left out."""
    other = _with_numbers(face, compile_face(game, face, {"a back face"}))
    colors = _colors(row, face)
    if colors is None:
        other.unmodelled.append(_("the card data lacks the colour of {name}", name=face.name))
    word = "aftermath" if "Aftermath" in row.keywords else _FACE_WORDS.get(row.layout)
    if word and not other.unmodelled and len(row.faces) == 2 and "Room" not in face.type_line:
        cost = "" if word == "back" else face.mana_cost
        card.abilities.append(f"{word} face ({description_of(face, colors or '')}) {cost}".strip())
        loyalty = [f'enters with {face.loyalty} "loyalty" counters'] if face.loyalty else []
        card.abilities += [f"other face: {ability}" for ability in (*loyalty, *other.abilities)]
        card.idle += other.idle
    else:
        card.unmodelled += [_("its other part, {name}", name=face.name), *other.unmodelled]


def _colors(row: Row, face: Face) -> str | None:
    """Returns a face's colours. Where the data lacks them, the card's identity may tell them."""
    if face.colors is not None or face.mana_cost:
        return "".join(face.mana_cost if face.colors is None else face.colors)
    if re.search("Land|Eldrazi", face.type_line) or not row.color_identity:
        return ""
    is_in_front = all(letter in row.faces[0].mana_cost for letter in row.color_identity)
    is_plain = (len(row.color_identity) == 1 or is_in_front) and "Artifact" not in face.type_line
    return "".join(row.color_identity) if is_plain else None
