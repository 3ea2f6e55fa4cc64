"""This module reads `--given`, which is a file, TOML itself, or a turn of a stored game."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from sim.catalog import Catalog
from sim.engine.errors import InputError
from sim.formats.names import goes_by
from sim.formats.pool import same_in_play
from sim.formats.text import read_text
from sim.messages import _
from sim.positions.building import at
from sim.positions.reading import Lineup, read_document, read_position, read_toml
from sim.runner.notices import Notices
from sim.runner.spec import ENEMY, FIELD, Spec, card_ids, distinct
from sim.runner.spec.builder import Setting, SpecBuilder

_STORED = re.compile(r"(?P<folder>.+):(?P<game>\d{1,12}):(?P<turn>\d{1,6})")
_CARDS = re.compile(r"""\s*(?P<pile>hand|top)\s*=\s*(?P<cards>[^\s\["'{].*)""")
_NEXT_PILE = re.compile(r"[,;、，；\s]+(?=(?:hand|top)\s*=)")
_TOML = re.compile(r"\s*(\{|\w+\s*=|.*\n)")


def with_given(
    spec: Spec, argument: str, builder: SpecBuilder, settings: Sequence[Setting] = ()
) -> Spec:
    """`settings` are the knobs that the study goes on to set."""
    lineup, path = _lineup(spec, builder.catalog), Path(os.path.expanduser(argument))  # noqa: PTH111
    is_file = os.path.exists(path)  # noqa: PTH110 (a long text is an error to pathlib)
    if not is_file and (stored := _STORED.fullmatch(argument)):
        from sim.runner.replay.positions import stored_position
        from sim.runner.store.folder import Folder

        folder = Folder(Path(stored["folder"]).expanduser())
        with at(f"--given {argument}"):
            position = stored_position(folder, int(stored["game"]), int(stored["turn"]))
            _check_stored(
                position.spec, builder.change(spec, settings, check=False), builder.notices
            )
            given = read_position(position.text, lineup)
    elif not is_file and _TOML.match(argument):
        with at("--given"):
            given = read_document(_inline(argument), lineup)
    else:
        text = read_text(path)
        with at(path):
            given = read_position(text, lineup)
    return replace(spec, given=given)


def _inline(argument: str) -> dict[str, object]:
    parts = [_CARDS.fullmatch(part) for part in _NEXT_PILE.split(argument.strip())]
    piles: dict[str, object] = {cards["pile"]: cards["cards"] for cards in parts if cards}
    if len(piles) == len(parts):
        return piles
    if argument.lstrip().startswith("{"):
        return dict(read_toml(f"given = {argument}")["given"])
    return read_toml(argument)


def _check_stored(stored: Spec, asked: Spec, notices: Notices) -> None:
    if stored.game != asked.game:
        values = {"stored": stored.game, "asked": asked.game}
        raise InputError(_("that is a game of {stored}, and not of {asked}.", **values))
    lists = {deck.name: sorted(deck.cards) for deck in stored.all_decks()}
    if (
        stored.options != asked.options
        or any(asked.cards.get(key, card) != card for key, card in stored.cards.items())
        or any(lists.get(d.name) not in (None, sorted(d.cards)) for d in asked.all_decks())
    ):
        notices.add(
            _(
                "The stored game had other rules, cards or lists than these. Only its position is "
                "taken, so repeat its options to keep them."
            )
        )


def _lineup(spec: Spec, catalog: Catalog) -> Lineup:
    names = distinct(deck.name for deck in spec.all_decks())
    decks: dict[str, tuple[int, ...]] = {
        name: (position,) for name, position in zip(names, spec.positions(), strict=True)
    }
    if spec.shares:
        names = distinct([*names, FIELD])[:: len(names)]
        decks[names[1]] = tuple(range(1, len(spec.decks)))
    if spec.enemy:
        decks.setdefault("enemy", (ENEMY,))

    def card_id(name: str, positions: tuple[int, ...]) -> str | None:
        """A deck's own printing of a name comes before any other."""
        held = dict.fromkeys(card_ids(spec.deck(position) for position in positions))
        ids = held or spec.cards
        found = [name] if name in ids else [c for c in ids if goes_by(spec.cards[c], name)]
        if len(found) == 1:
            return found[0]
        try:
            meant = catalog.find_card(name)
        except InputError:
            return name if name in spec.cards else None
        alike = (card for card in held if same_in_play(catalog.cards.get(card, meant), meant))
        return next((card for card in alike if spec.cards[card].name == meant.name), meant.id)

    return Lineup(catalog.game, decks, names, card_id)
