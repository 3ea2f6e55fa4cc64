"""Every word of a duel's grammar in every pairing, and what becomes of each such ability."""

from contextlib import contextmanager
from typing import NamedTuple
from unittest import mock

import grid_trial
import ijinden_trial
from generated_abilities import SUBJECT
from msgspec.structs import replace

from sim.engine.errors import InputError
from sim.notation import define_card

DUELS = {"grid": grid_trial, "ijinden": ijinden_trial}


class Case(NamedTuple):
    pairing: str
    carrier: str
    text: str


def cases(name):
    """No text is there twice on one type of card."""
    duel = DUELS[name]
    found = {}
    for pairing, carriers, template, lists in _templates(duel):
        for text in duel.PHRASES.pairings(template, **lists):
            for carrier in carriers:
                found.setdefault((carrier, text), Case(pairing, carrier, text))
    return list(found.values())


def _templates(duel):
    phrases, every, unit = duel.PHRASES, list(duel.CARRIERS), list(duel.CARRIERS)[:1]
    plain = phrases.plain
    act, phase = plain["effect"], plain["ability"].partition(":")[0]
    nouns = phrases.each("noun")
    groups = [*nouns, *phrases.pairings("{noun} in {zone}", noun=["cards", plain["noun"]])]

    def words(category, old="", new=""):
        """The category's words, said of `new` where they would be said of `old`."""
        texts = [text for text in phrases.each(category) if text.isascii() and old in text]
        return [
            text.replace(old, new, 1) for text in texts if not duel.IDLE_ON_PURPOSE.search(text)
        ]

    def of_each(category, old, news):
        return [text for new in news for text in words(category, old, new)]

    own_events = words("event", plain["selector"], "this")
    events = [text for text in own_events if " by " not in text]
    events += [*words("event", " begins", " begins"), "you draw"]
    events += phrases.pairings("this leaves {zone}")
    events += phrases.pairings("this enters {zone}")
    targets = [*(f"one {group}" for group in groups), "this", "you", "host"]
    statics = words("ability", plain["selector"], "this") + duel.RULINGS
    uses = [
        *(f"{phrases.plain['verb']} {card}" for card in ("this", "that card", "the other card")),
        *(f"for each of {card}: {act}" for card in ("this", "that card", "the other card", "host")),
        f"that many times: {act}",
    ]
    return [
        ("card type x ability", every, "{it}", {"it": words("ability") + statics}),
        ("card type x own event", every, f"when {{it}}: {act}", {"it": own_events}),
        ("card type x effect", every[-2:-1], "on use: {it}", {"it": words("effect")}),
        ("card type x host", every, "host has {qualities}", {"qualities": [plain["qualities"]]}),
        ("card type x zone", every, f"in {{zone}}: {plain['ability']}", {}),
        ("effect", unit, f"{phase}: {{it}}", {"it": words("effect") + words("clause")}),
        ("event x subject", unit, f"when {{it}}: {act}",
         {"it": of_each("event", plain["selector"], [f"a {noun}" for noun in nouns])}),
        ("event x cause", unit, f"when {{it}} by {{cause}}: {act}", {"it": events}),
        ("event x reference", unit, "when {it}: {use}", {"it": events, "use": uses}),
        ("event x replacement", unit, "when {it}, instead{how}",
         {"it": events, "how": [f": {act}", *(f" {text}" for text in words("amendment"))]}),
        ("event x condition", unit, f"when {{it}}, if {{test}}: {act}",
         {"it": events, "test": duel.TIMELY_TESTS}),
        ("effect x target", unit, f"{phase}: {{it}}",
         {"it": of_each("effect", plain["selection"], targets)}),
        ("modifier x subject", unit, "{who} have {it}",
         {"who": [f"own {group}" for group in groups], "it": words("modifier")}),
        ("ruling x subject", unit, "{it}",
         {"it": [text.replace("this", f"own {group}", 1) for text in statics for group in groups]}),
        ("adjective x noun", unit, f"when {plain['event']} or when a card becomes tapped,"
         f" if there is a {{it}} {{group}}: {act}", {"it": words("adjective"), "group": groups}),
        ("amount", unit, f"{phase}: ({{it}}) times: {act}", {"it": words("term")}),
    ]  # fmt: skip


def card_of(name, case):
    carrier = DUELS[name].CARRIERS[case.carrier]
    kept = () if case.text.startswith("on use:") else carrier.abilities
    return replace(carrier, id=SUBJECT, abilities=(*kept, case.text))


def control_of(name, case):
    carrier = DUELS[name].CARRIERS[case.carrier]
    is_spell = case.text.startswith("on use:") and carrier.abilities
    return replace(carrier, abilities=("on use: do nothing",)) if is_spell else carrier


def reading(name, case):
    """One of "unreadable", "refused", "cautioned" and "accepted", with the reason given."""
    duel = DUELS[name]
    try:
        notes = define_card(duel.GAME, card_of(name, case), duel.trial().setups[0].cards).idle_parts
    except InputError as error:
        return "refused" if "would never do anything" in str(error) else "unreadable", str(error)
    return ("cautioned", notes[0]) if notes else ("accepted", "")


def has_effect(name, case, games):
    return DUELS[name].trial().has_effect(card_of(name, case), control_of(name, case), games)


@contextmanager
def unvetted(name):
    """Lets every text through, so that a refused one can be played."""
    with mock.patch(f"sim.games.{name}.game.check_abilities", return_value=[]):
        yield
