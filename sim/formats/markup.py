"""This module reads MTGO's and Cockatrice's XML decks, and MTGJSON's JSON decks."""

from dataclasses import replace
from xml.parsers import expat

import msgspec

from sim.engine.errors import InputError
from sim.formats.cardline import read_name
from sim.formats.decklist import MAX_LINE_LENGTH, DeckList, Entry, IsCard, Section
from sim.formats.headings import Heading, read_heading
from sim.formats.text import located, place
from sim.messages import _


def read_xml(text: str, source: str, is_card: IsCard) -> DeckList:
    deck = DeckList(source)
    parser = expat.ParserCreate()
    zone = Heading("main")

    def refuse_doctype(*_declaration: object) -> None:
        # Entities, which can expand without bound or read other files, need a DOCTYPE.
        cause = _("a deck file has no DOCTYPE. Remove it, or export the deck as text.")
        raise InputError(located(source, cause))

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal zone
        values = {key.lower(): value for key, value in attributes.items()}
        line = parser.CurrentLineNumber + skipped
        if tag.lower() == "zone":
            zone = read_heading(values.get("name", "main")) or Heading("outside")
        elif tag.lower() in ("card", "cards"):
            if not 0 < len(values.get("name", "")) <= MAX_LINE_LENGTH:
                cause = _("the <{tag}> element names no card. Export the deck as text.", tag=tag)
                raise InputError(located(place(source, line), cause))
            entry = _entry(values, zone, is_card)
            entry.line = line
            deck.add(values.get("number", values.get("quantity", "")), entry)

    document = text.lstrip()
    skipped = text.count("\n", 0, len(text) - len(document))
    parser.StartDoctypeDeclHandler = refuse_doctype
    parser.StartElementHandler = start
    try:
        parser.Parse(document, True)
    except expat.ExpatError as error:
        cause = _(
            "the XML is broken ({cause}). Export the deck again.",
            cause=expat.ErrorString(error.code),
        )
        raise InputError(located(place(source, error.lineno + skipped), cause)) from None
    return deck


def _entry(values: dict[str, str], zone: Heading, is_card: IsCard) -> Entry:
    entry = read_name(values["name"], is_card)
    in_sideboard = values.get("sideboard", "").lower() == "true"
    entry.section = "side" if in_sideboard else zone.section or "main"
    entry.among_tokens = zone.meaning == "tokens"
    entry.printing = replace(
        entry.printing,
        set_code=values.get("setshortname", entry.printing.set_code).lower(),
        token=entry.printing.token or entry.among_tokens,
    )
    return entry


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
        cause = _(
            "this JSON is not an MTGJSON deck ({cause}). Export the deck as text. "
            "Card data goes after --cards.",
            cause=error,
        )
        raise InputError(located(source, cause)) from None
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
