"""Abilities that are generated from a game's grammar, and a trial of whether one has an effect.

Nothing here knows a game. `Phrases` writes texts from the forms of a vocabulary, and `Trial` plays
the same games with a card and with a control, until the positions differ.
"""

import itertools
import re
from collections import Counter, defaultdict

from msgspec.structs import replace

from sim.engine.terms import DECK, GRAVEYARD, HAND, PLAYING, SEAT
from sim.engine.work import MAX_STEPS_A_TURN
from sim.notation.reader import Reader

SUBJECT = "subject"
"""The id that stands for the card on trial in the decks of a `Trial`."""

_STEPS_A_TURN = 10_000
_NEVER_TAPPED = (DECK, HAND, GRAVEYARD, SEAT)
_SLOT = re.compile(r"\{([a-z_]+)([?*]|/[^}]+)?\}")
_OTHER_SPELLINGS = re.compile(r"\|[^\s{:,()]+")
_BUILT_IN = {"number": "2", "quoted": '"kin"', "letter": "A", "symbols": "{1}", "card": '"pawn"'}


class Phrases:
    """Writes texts in a game's notation.

    `plain` gives, for a category, the text that fills its slots where another word is the point:
    one that is known to work. A category that it leaves out gets its shortest phrase.
    """

    def __init__(self, game, plain=None):
        self.forms = defaultdict(list)
        for word in game.vocabulary.words():
            if not word.is_refused:
                self.forms[word.category].append(_OTHER_SPELLINGS.sub("", word.form))
        self.plain = _BUILT_IN | (plain or {})
        while fillable := [c for c in self.forms if c not in self.plain and self._usable(c)]:
            self.plain |= {c: min(map(self._plainly, self._usable(c)), key=len) for c in fillable}

    def each(self, category):
        """One phrase for each word of a category. A slot that takes a list of bare words, as
        `{keyword}` and `{zone}` do, is filled with each of them in turn."""
        found = []
        for form in self._usable(category):
            slots = [name for name, _ in _SLOT.findall(form)]
            is_lone = _SLOT.fullmatch(form) and slots[0] in self.forms
            varied = slots if is_lone else [name for name in slots if self._is_bare(name)][:1]
            for text in self.each(varied[0]) if varied else [None]:
                found.append(self._plainly(form, dict.fromkeys(varied, text)))
        return list(dict.fromkeys(found)) or [self.plain[category]]

    def pairings(self, template, **lists):
        """Every way to fill the slots of a template, as in `when {event}: {effect}`.

        A slot takes the texts that `lists` gives under its name, or else `each` of its category.
        """
        names = list(dict.fromkeys(name for name, _ in _SLOT.findall(template)))
        for texts in itertools.product(*(lists.get(name) or self.each(name) for name in names)):
            yield self._plainly(template, dict(zip(names, texts, strict=True)))

    def random(self, category, dice, depth=4):
        """A phrase of words that the dice pick, which is plain below that depth."""
        if depth == 0 or category not in self.forms:
            return self.plain[category]

        def filled(slot):
            if slot[2] in ("?", "*") and dice.random() < 0.6:
                return ""
            return self.random(slot[1], dice, depth - (form != slot[0]))

        form = dice.choice(self._usable(category))
        return " ".join(_SLOT.sub(filled, form).split())

    def _usable(self, category):
        forms = self.forms.get(category, ())
        return [f for f in forms if all(name in self.plain for name, _ in _SLOT.findall(f))]

    def _is_bare(self, category):
        return category in self.forms and not any(map(_SLOT.search, self.forms[category]))

    def _plainly(self, form, given=None):
        def filled(slot):
            usual = "" if slot[2] in ("?", "*") else self.plain.get(slot[1])
            return (given or {}).get(slot[1], usual)

        return " ".join(_SLOT.sub(filled, form).split())


class Trial:
    """Tells whether a card ever plays otherwise than a control, such as itself with no ability.

    Game `n` is dealt from `setups[n % len(setups)]`, whose decks hold `SUBJECT` where the card
    goes. Each choice is a hash of its question, so that an idle question or an idle option changes
    no other choice. `weight(state, option)` makes some options likelier, or with 0 rules them out.
    `more(state)` is whatever of a position the engine's own cards do not hold.
    """

    def __init__(self, game, setups, weight=lambda state, option: 1, more=lambda state: None):
        self.game, self.weight, self.more = game, weight, more
        self.setups = [_with_distinct_cards(setup) for setup in setups]
        self._company = {}
        self._controls = {}

    def has_effect(self, card, control=None, games=30):
        """Raises `InputError` if the card is refused. The control's games are played once."""
        control = control or replace(card, abilities=())
        key = repr(control)
        if key not in self._controls:
            self._controls[key] = self._tables(control), {}
        control_tables, known = self._controls[key]
        tables = self._tables(card)
        for number in range(games):
            if number not in known:
                known[number] = dict(self._positions(control_tables, number))
            seen = self._positions(tables, number)
            if any(known[number].get(moment, ours) != ours for moment, ours in seen):
                return True
        return False

    def _tables(self, card):
        return [self._table(setup, card) for setup in self.setups]

    def _table(self, setup, card):
        copies = [
            id for deck in setup.decks for id in (*deck.cards, deck.leader) if _is_subject(id)
        ]
        cards = setup.cards | {id: replace(card, id=id) for id in copies}
        reader = Reader(self.game, cards)
        reader.definitions |= self._company.get(id(setup), {})
        definitions = {id: reader.define(spec) for id, spec in cards.items()}
        self._company.setdefault(id(setup), {id: definitions[id] for id in setup.cards})
        return self.game.new_state(replace(setup, cards=cards), definitions)

    def _positions(self, tables, number):
        """A hash of the position at each turn's first question, and at the end. Each comes with
        its moment, since an idle question can come earlier in a turn than the control's first."""
        state = tables[number % len(tables)]
        state.reset(number, number // len(tables))
        taken, turn = Counter(), 0
        while state.status == PLAYING:
            if state.turn != turn:
                turn = state.turn
                yield (turn, type(state.frame.node), state.depth), self._position(state)
            # A card that loops is soon cut off.
            state.steps = max(state.steps, MAX_STEPS_A_TURN - _STEPS_A_TURN)
            state.apply(self._choice(state, number, taken))
        yield "end", self._position(state)

    def _choice(self, state, number, taken):
        frame = state.frame
        asker = state.card(frame.source).index
        question = hash((number, state.turn, state.decider, asker, len(type(frame.node).__name__)))

        def lot(option):
            weight = self.weight(state, option)
            mixed = hash((question, option, taken[question, option])) * 0x9E3779B97F4A7C15
            return weight and ((mixed >> 40 & 0xFFFFFF) / 0x1000000) ** (1 / weight)

        chosen = max(state.options.to_list(), key=lot)
        taken[question, chosen] += 1
        return chosen

    def _position(self, state):
        cards = [state.cards[index] for index in range(state.card_count)]
        facts = [
            (c.zone, c.controller, c.face_down, c.damage, c.seen, *c.counters.items())
            for c in cards
        ]
        facts += [c.tapped for c in cards if c.zone not in _NEVER_TAPPED]
        return hash((state.turn, state.status, state.winner, repr(self.more(state)), *facts))


def _is_subject(id):
    return id is not None and id.partition("#")[0] == SUBJECT


def _with_distinct_cards(setup):
    """Gives each copy an id of its own. Twins are one option until anything sets them apart, and
    that must not count as an effect."""
    cards = dict(setup.cards)
    decks = []
    for seat, deck in enumerate(setup.decks):
        ids = tuple(f"{id}#{seat}.{slot}" for slot, id in enumerate(deck.cards))
        for id, copy in zip(deck.cards, ids, strict=True):
            if id != SUBJECT:
                cards[copy] = replace(cards[id], id=copy)
        decks.append(replace(deck, cards=ids))
    return replace(setup, decks=tuple(decks), cards=cards)
