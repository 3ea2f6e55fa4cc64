"""`--vary` and `--keep` choose among the dials."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from sim.engine.errors import InputError, did_you_mean
from sim.formats.names import goes_by
from sim.formats.text import located, quoted
from sim.messages import _
from sim.runner.spec import Spec, distinct
from sim.runner.spec.addresses import split_address, split_setting
from sim.runner.spec.builder import SpecBuilder
from sim.runner.spec.knobs import find_deck
from sim.studies.balance.dials import Dial, find_dials, list_dial
from sim.studies.shared.values import read_values

MOST_VALUES = 50
_FAMILIES = ("cards", "decks", "rules")


@dataclass(frozen=True)
class Scope:
    builder: SpecBuilder
    spec: Spec

    def chosen(self, vary: Sequence[str], keep: Sequence[str], with_rules: bool) -> list[Dial]:
        """Without `vary`, every usual dial turns, but the rules do only `with_rules`."""
        usual = [d for d in self._dials if d.is_usual and (with_rules or d.family != "rules")]
        dials = {dial.address: dial for dial in ([] if vary else usual)}
        for text in vary:
            found = _at(f"--vary {text}", self._varied, text)
            # Values that the user gave hold, whichever --vary comes first.
            dials |= {d.address: d for d in found if "=" in text or d.address not in dials}
        for text in keep:
            for dial in _at(f"--keep {text}", self._named, text):
                dials.pop(dial.address, None)
        return [dial for dial in dials.values() if dial.values]

    @cached_property
    def _dials(self) -> list[Dial]:
        return find_dials(self.builder, self.spec)

    def _varied(self, text: str) -> list[Dial]:
        if "=" in text and not self._cards_called(text):
            return [self._with_values(*split_setting(text))]
        named = [dial for dial in self._named(text) if dial.values]
        if not named:
            raise InputError(_("it has no number that could change."))
        return [dial for dial in named if dial.is_usual] or named

    def _with_values(self, address: str, text: str) -> Dial:
        dial, knob = self._knob(address), self.builder.knob(self.spec, address)
        values = {knob.read(value) for value in read_values(text)}
        if not all(isinstance(value, int | float) for value in (dial.value, *values)):
            raise InputError(_("only a number, or a yes or no, can be varied. Try `sweep`."))
        if not 1 <= len(values - {dial.value}) <= MOST_VALUES:
            limit = {"most": MOST_VALUES, "value": dial.value}
            raise InputError(_("give 1 to {most} values beside its present one, {value}.", **limit))
        return replace(dial, values=tuple(sorted(values - {dial.value})))

    def _named(self, text: str) -> list[Dial]:
        dials, decks = self._dials, distinct(deck.name for deck in self.spec.decks)
        if text in _FAMILIES:
            return [dial for dial in dials if dial.family == text]
        if text in decks:
            return [dial for dial in dials if dial.copies and dial.copies[decks.index(text)]]
        if found := [dial for dial in dials if dial.field == text]:
            return found
        if cards := self._cards_called(text):
            return [dial for dial in dials if dial.card in cards]
        match split_address(text):
            case ["decks", deck]:
                position = find_deck(self.spec, deck)
                return [d for d in dials if d.family == "decks" and d.copies[position]]
            case ["cards", *name] if cards := self._cards_called(".".join(name)):
                return [d for d in dials if d.family == "cards" and d.card in cards]
            case ["cards", *name, "abilities"] if cards := self._cards_called(".".join(name)):
                return [d for d in dials if d.field == "abilities" and d.card in cards]
            case [family, *rest] if family in _FAMILIES and len(rest) > (family != "rules"):
                return [self._knob(text)]
        cards_in_play = [self.spec.cards[dial.card].name for dial in dials if dial.card]
        known = [*_FAMILIES, *decks, *(dial.field for dial in dials), *cards_in_play]
        raise InputError(
            _(
                "{name} is no deck here, no card in these decks, no field and no knob.{near}",
                name=quoted(text),
                near=did_you_mean(text.removeprefix("cards."), known),
            )
        )

    def _cards_called(self, text: str) -> set[str]:
        cards = self.spec.cards.values()
        return {card.id for card in cards if card.id == text or goes_by(card, text)}

    def _knob(self, address: str) -> Dial:
        knob = self.builder.knob(self.spec, address)
        family, *rest = split_address(knob.address)
        if family == "decks":
            return list_dial(self.spec, int(rest[0]) - 1, rest[1])
        for dial in self._dials:
            if dial.address == knob.address:
                return dial
        raise InputError(_("it is no number of a card in these decks."))


def _at(place: str, find: Callable[[str], list[Dial]], text: str) -> list[Dial]:
    try:
        return find(text)
    except InputError as error:
        raise InputError(located(place, error)) from None
