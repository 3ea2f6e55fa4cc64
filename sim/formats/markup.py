"""Deck files that programs write for programs: MTGO's and Cockatrice's XML, and MTGJSON's JSON."""

from xml.parsers import expat

import msgspec

from sim.engine.errors import InputError
from sim.formats.decklist import DeckList, Entry, Printing, Section
from sim.formats.headings import section_named
from sim.formats.text import place

_EXPORT_AS_TEXT = "Export the deck as text."


def read_xml(text: str, source: str) -> DeckList:
    deck = DeckList(source)
    parser = expat.ParserCreate()
    zone: Section = "main"

    def refuse_doctype(*_: object) -> None:
        # Entities, which can expand without bound or read other files, need a DOCTYPE.
        raise InputError(f"{source}: a deck file has no DOCTYPE. Remove it. {_EXPORT_AS_TEXT}")

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal zone
        values = {key.lower(): value for key, value in attributes.items()}
        line = parser.CurrentLineNumber + skipped
        if tag.lower() == "zone":
            zone = section_named(values.get("name", "main")) or "outside"
        elif tag.lower() in ("card", "cards") and not values.get("name"):
            deck.reject(line, f"the <{tag}> element has no name attribute. {_EXPORT_AS_TEXT}")
        elif tag.lower() in ("card", "cards"):
            section = "side" if values.get("sideboard", "").lower() == "true" else zone
            printing = Printing(set_code=values.get("setshortname", "").lower())
            count = values.get("number", values.get("quantity", ""))
            deck.add(count, Entry(0, values["name"], line, section, printing))

    document = text.lstrip()
    skipped = text.count("\n", 0, len(text) - len(document))
    parser.StartDoctypeDeclHandler = refuse_doctype
    parser.StartElementHandler = start
    try:
        parser.Parse(document, True)
    except expat.ExpatError as error:
        raise InputError(
            f"{place(source, error.lineno + skipped)}: the XML is broken "
            f"({expat.ErrorString(error.code)}). Export the deck again."
        ) from None
    return deck


class _Card(msgspec.Struct):
    name: str
    count: int


class _Deck(msgspec.Struct, rename="camel"):
    main_board: list[_Card]
    side_board: list[_Card] = []
    commander: list[_Card] | None = None


class _File(msgspec.Struct):
    data: _Deck


def read_json(text: str, source: str) -> DeckList:
    try:
        data = msgspec.json.decode(text, type=_File).data
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(
            f"{source}: this JSON is not an MTGJSON deck ({error}). {_EXPORT_AS_TEXT} "
            "Card data goes after --cards."
        ) from None
    deck = DeckList(source)
    piles: dict[Section, list[_Card]] = {
        "leader": data.commander or [],
        "main": data.main_board,
        "side": data.side_board,
    }
    for section, cards in piles.items():
        for card in cards:
            deck.add(str(card.count), Entry(0, card.name, section=section))
    return deck
