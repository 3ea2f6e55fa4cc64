"""Whether an Ijinden ability ever takes effect: some game must end otherwise without it.

The same game is played with the card and with a copy that lacks one line. The players' choices
are a hash of the question, so that a line which only asks an idle question changes nothing.
"""

import operator
import random
import re
from collections import Counter
from functools import partial
from itertools import tee

import msgspec
from ijinden_pool import WALL, pool, position, random_deck
from ijinden_scenario import side

from sim.engine.actions import PASS, verb_of
from sim.engine.spec import Deck, Setup
from sim.engine.terms import PLAYING
from sim.games.ijinden.game import GAME
from sim.games.ijinden.rules.battle import ATTACKER_IN_QUESTION, BLOCKING, blockers_of
from sim.games.ijinden.rules.timing import SETTLE
from sim.games.ijinden.spec import IjindenOptions
from sim.games.ijinden.terms import COLOR_BITS, LABELS, LEGACY_BITS, PLACE_FACE_DOWN
from sim.notation import define_cards

SCENARIOS = {
    "1-41": (side(hand="2nd2-50", graveyard="l1"), side(field="1-41 2nd2-27")),
    "1-44": (side(hand="B-5", graveyard="l1"), side(field="1-44 1-39 l1")),
    "2-16": (side(hand="1-57", field="2-56"), side(field="2-16", guardians=WALL)),
    "2-55": (side(field="l1*5"), side(field="2-55", guardians="plain*6")),
    "4-13": (side(field="4-13 l6"), side(field="l1", guardians=WALL)),
    "4-46": (side(), side(field="4-46 shrine plain R-9 1-50 2-53")),
    "2nd2-8": (side(hand="1-58", field="2nd2-8 shrine*4"), side(guardians=WALL)),
    "2nd2-33": (side(hand="1-58", field="2nd2-33"), side(field="l1*3")),
}
"""Where games start for the cards with a line that random decks seldom give a chance."""

_GAMES_A_SCENARIO = 30
_GAMES_A_TABLE = 6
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
    for at, text in enumerate(card.abilities):
        rest = ()
        if demands := _DEMANDS.match(text):
            rest = (demands[0] + "do nothing",)
        elif label := _LABEL.match(text):
            rest = (f"{label[1]} - no effect",)
        lines = card.abilities[:at] + rest + card.abilities[at + 1 :]
        found[text] = msgspec.structs.replace(card, abilities=lines)
    if card.legacy:
        name = f"{card.legacy}: " if card.legacy in LEGACY_BITS else ""
        found[card.legacy] = msgspec.structs.replace(card, legacy=name + "do nothing")
    return found


def idle_lines(card, tables):
    """The lines that changed no game from the card's scenario, nor at so many random tables."""
    idle = variants(card)
    if card.id in SCENARIOS:
        idle = _still_idle(card, idle, partial(_staged_games, SCENARIOS[card.id]))
    for seed in range(tables):
        if idle:
            setup = _setup_around(card, random.Random(f"{card.id} {seed}"))
            idle = _still_idle(card, idle, partial(_dealt_games, setup, seed))
    return list(idle)


def _still_idle(card, idle, games):
    whole = tee(games(card), len(idle))
    return {
        text: variant
        for (text, variant), endings in zip(idle.items(), whole, strict=True)
        if all(map(operator.eq, endings, games(variant)))
    }


def _staged_games(sides, card):
    for index in range(_GAMES_A_SCENARIO):
        yield _ending(position(*sides, cards=[card]).state, index)


def _dealt_games(setup, seed, card):
    state = GAME.new_state(setup, define_cards(GAME, setup.cards | {card.id: card}))
    for index in range(_GAMES_A_TABLE):
        state.reset(seed, index)
        yield _ending(state, seed * _GAMES_A_TABLE + index)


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
        colors.add(dice.choice(list(COLOR_BITS)))
        rest = random_deck(dice, colors=colors | set(card.colors if own else ())).cards
        ramp = (_RAMP,) * dice.choice([0, card.level, 2 * card.level])
        decks.append(Deck(name=name, cards=(*own, *company * 4, *ramp, *rest)))
    cards = {id: pool().get(id, card) for deck in decks for id in deck.cards}
    options = IjindenOptions(guardians=dice.choice([0, 4, 4, 10]), hand_size=dice.choice([6, 12]))
    return Setup(options=options, decks=tuple(decks), cards=cards)


def _has(card, term):
    return term in card.traits or term in card.name or any(term in t for t in card.abilities)


def _ending(state, key):
    asked = Counter()
    while state.status == PLAYING:
        frame, options = state.frame, state.options.to_list()
        question = (key, state.turn, frame.source, len(frame.node.text), *options)
        asked[question] += 1
        state.apply(_pick(state, options, hash((question, asked[question])) >> 8))
    cards = [state.cards[number] for number in range(state.card_count)]
    return state.turn, state.winner, [(c.zone, c.face_down, c.tapped, c.seen) for c in cards]


def _pick(state, options, luck):
    """Leans to playing cards and to lone blockers, so that games get somewhere."""
    frame = state.frame
    if frame.node is SETTLE:
        return options[0]
    if frame.node is BLOCKING and PASS in options and luck >> 40 & 3:
        attacker = state.cards[frame.picked.at(frame[ATTACKER_IN_QUESTION])]
        if blockers_of(state, attacker):
            return PASS
    for attempt in range(3):
        chosen = options[(luck >> 12 * attempt & 4095) % len(options)]
        if chosen != PASS and verb_of(chosen) != PLACE_FACE_DOWN:
            break
    return chosen
