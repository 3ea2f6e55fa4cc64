"""Whether an Ijinden ability ever takes effect: some game must end otherwise without it.

The same game is played with the card and with a copy that lacks one line. The players' choices
are a hash of the question, so that a line which only asks an idle question changes nothing.
"""

import random
import re
from collections import Counter

import msgspec
from ijinden_pool import pool, random_deck

from sim.engine.actions import PASS, verb_of
from sim.engine.spec import Deck, Setup
from sim.engine.terms import PLAYING
from sim.games.ijinden.game import GAME
from sim.games.ijinden.spec import IjindenOptions
from sim.games.ijinden.terms import LABELS, LEGACY_BITS, PLACE_FACE_DOWN
from sim.games.ijinden.timing import SETTLE
from sim.notation import define_cards

GAMES_A_TABLE = 6
_COPIES = 8
_RAMP = "3-80"
"""A Maryoku of level 3, so that play reaches the dearest cards."""
_DEMANDS = re.compile(r".*on use: (choose [^:]*: )*")
_LABEL = re.compile(rf"^(?:[^:]*: )?({'|'.join(LABELS.values())}) - (?!no effect)")


def variants(card):
    """For each line of the card, the card without it.

    Labels, the names of legacies and a Mahou's demands stay, since they matter by themselves.
    """
    found = {}
    for position, text in enumerate(card.abilities):
        rest = ()
        if demands := _DEMANDS.match(text):
            rest = (demands[0] + "do nothing",)
        elif label := _LABEL.match(text):
            rest = (f"{label[1]} - no effect",)
        lines = card.abilities[:position] + rest + card.abilities[position + 1 :]
        found[text] = msgspec.structs.replace(card, abilities=lines)
    if card.legacy:
        name = f"{card.legacy}: " if card.legacy in LEGACY_BITS else ""
        found[card.legacy] = msgspec.structs.replace(card, legacy=name + "do nothing")
    return found


def idle_lines(card, tables):
    """The lines that changed no game at so many tables of random decks."""
    idle = variants(card)
    for seed in range(tables):
        setup = _setup_around(card, random.Random(f"{card.id} {seed}"))
        whole = _new_state(setup, card)
        endings = []
        for text, variant in list(idle.items()):
            lacking = _new_state(setup, variant)
            for index in range(GAMES_A_TABLE):
                if index == len(endings):
                    endings.append(_ending(whole, seed, index))
                if _ending(lacking, seed, index) != endings[index]:
                    del idle[text]
                    break
        if not idle:
            break
    return list(idle)


def _setup_around(card, dice):
    """Each deck gets many copies of a few cards that the text speaks of. One gets the card."""
    text = " ".join(card.abilities)
    terms = re.findall(r'"(.+?)"', text) + re.findall(r"\bwith (?:any |an? )?(\w+)", text)
    terms += re.findall(r"(\w+) abilit", text)
    kin = [spec.id for spec in pool().values() if any(_has(spec, term) for term in terms)]
    decks = []
    for name, own in (("one", (card.id,) * _COPIES), ("two", ())):
        company = dice.sample(kin, min(len(kin), dice.randint(0, 4)))
        colors = {color for id in company for color in pool()[id].colors}
        rest = random_deck(dice, colors=colors | set(card.colors if own else ())).cards
        ramp = (_RAMP,) * dice.choice([0, card.level, 2 * card.level])
        decks.append(Deck(name=name, cards=(*own, *company * 4, *ramp, *rest)))
    cards = {id: pool().get(id, card) for deck in decks for id in deck.cards}
    options = IjindenOptions(guardians=dice.choice([0, 4, 4, 10]), hand_size=dice.choice([6, 12]))
    return Setup(options=options, decks=tuple(decks), cards=cards)


def _has(card, term):
    return term in card.traits or term in card.name or any(term in t for t in card.abilities)


def _new_state(setup, card):
    return GAME.new_state(setup, define_cards(GAME, setup.cards | {card.id: card}))


def _ending(state, seed, index):
    state.reset(seed, index)
    asked = Counter()
    while state.status == PLAYING:
        frame, options = state.frame, state.options.to_list()
        question = (seed, index, state.turn, frame.source, len(frame.node.text), *options)
        asked[question] += 1
        state.apply(options[0] if frame.node is SETTLE else _pick(question, asked, options))
    cards = [state.cards[number] for number in range(state.card_count)]
    return state.turn, state.winner, [(c.zone, c.face_down, c.tapped, c.seen) for c in cards]


def _pick(question, asked, options):
    """Passing and placing face down are drawn again, twice, so that more cards get played."""
    for attempt in range(3):
        chosen = options[(hash((question, asked[question], attempt)) >> 20) % len(options)]
        if chosen != PASS and verb_of(chosen) != PLACE_FACE_DOWN:
            break
    return chosen
