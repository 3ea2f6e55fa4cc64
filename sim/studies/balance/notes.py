"""This module notes what a patch changes, and writes the files for `--patch` and `--cards`."""

from sim.formats.templates import card_toml
from sim.messages import _, joined
from sim.notation.numbers import lines_of
from sim.runner.notices import Notices
from sim.runner.spec.addresses import join_address, spell, split_address
from sim.runner.spec.patches import PATCH
from sim.runner.store.folder import Folder
from sim.studies.balance.changes import Patch
from sim.studies.balance.format import Format
from sim.studies.balance.result import Turn

CARDS = "cards.toml"


def turns_of(format: Format, number: int) -> list[Turn]:
    change, cards, turns = format.changes[number], format.patched((number,)).cards, []
    for dial, value in change.turns:
        turn = Turn(
            knob=dial.address,
            card=(cards.get(dial.card) or format.spec.cards[dial.card]).name if dial.card else None,
            deck=format.names[change.decks[0]] if dial.family == "decks" else None,
            field=dial.field,
            old=dial.value,
            new=value,
        )
        if dial.family == "cards" and dial.card:
            lines = zip(*(lines_of(c[dial.card]) for c in (format.spec.cards, cards)), strict=True)
            for old, new in (two for two in lines if two[0] != two[1]):
                turn.old_text, turn.new_text = old.text, new.text
        turns.append(turn)
    return turns


def write_files(folder: Folder, format: Format, patch: Patch, notices: Notices) -> None:
    """Writes the patch as knobs, and the cards that it changes as whole cards."""
    was = {turn.knob: turn for change in patch for turn in turns_of(format, change)}
    lines = [_("# A patch from `tenbin balance`. Any study applies it with --patch.\n")]
    for knob, value in format.settings(patch).items():
        setting = f"{_toml_key(knob)} = {spell(value)}"
        lines.append(_("{setting}  # was {old}\n", setting=setting, old=spell(was[knob].old)))
    folder.write(folder.path / PATCH, notices.translate(joined(lines)).encode())

    dials = [format.changes[change].dial for change in patch]
    changed = dict.fromkeys(dial.card for dial in dials if dial.family == "cards" and dial.card)
    (folder.path / CARDS).unlink(missing_ok=True)
    if changed:
        heading = _(
            "# The cards that the patch changes. Give this with --cards, after your own files.\n"
            "# A change to a list or a rule is only in {patch}.\n",
            patch=PATCH,
        )
        tables = [card_toml(format.patched(patch).cards[card]) for card in changed]
        folder.write(
            folder.path / CARDS, notices.translate(joined([heading, *tables], "\n")).encode()
        )


def _toml_key(knob: str) -> str:
    """An address needs no quotes around Japanese, and TOML does."""
    return ".".join(join_address([p]) if p.isascii() else spell(p) for p in split_address(knob))
