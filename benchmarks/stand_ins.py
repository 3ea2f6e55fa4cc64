"""Measures stand-ins: hides a fifth of a fully modelled list, and compares with the true win rate.

Every arm plays the same seeds. The figure is the hidden list's own win rate less the true one, in
points, so a negative error means that the list plays too weak.
"""

import argparse
import random
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from statistics import fmean
from typing import NamedTuple

from msgspec.structs import replace

from sim.catalog import Catalog
from sim.engine.spec import CardSpec
from sim.magic.spec import UNPLAYABLE
from sim.registry import load_game
from sim.runner.spec import ENEMY, Spec
from sim.runner.spec.builder import SpecBuilder
from sim.runner.workers.jobs import Simulation

SHARE = 0.2
GAP = ("hidden for the measurement",)


class Case(NamedTuple):
    game: str
    decks: tuple[str, ...]
    position: int = 0
    """Of the list whose cards are hidden."""
    enemy: str | None = None
    settings: tuple[str, ...] = ()
    """They bring the true win rate near a half."""

    @property
    def group(self) -> str:
        return f"{self.game} {'enemies' if self.position == ENEMY else 'decks'}"


def _city(deck: str, enemy: str, *settings: str) -> list[Case]:
    return [Case("city", (deck,), position, enemy, settings) for position in (0, ENEMY)]


CASES = [
    *_city("elves", "zombie-horde", "rules.reveal_divisor=1"),
    *_city("soldiers", "goblin-army", "rules.reveal_divisor=0.7"),
    *_city("vampires", "sky-raid", "rules.reveal_divisor=0.75"),
    *_city("dragons", "zombie-horde"),
    Case("ijinden", ("red", "blue")),
    Case("ijinden", ("green", "yellow")),
    Case("ijinden", ("purple", "red")),
    Case("ijinden", ("rs-colosseo", "rs-colosseo")),
    Case("grid", ("red", "white")),
    Case("grid", ("blue", "black")),
    Case("grid", ("green", "red")),
    Case("grid", ("black", "green")),
]


def lose_text(card: CardSpec) -> CardSpec:
    legacy = {"legacy": ""} if hasattr(card, "legacy") else {}
    return replace(card, abilities=(), unmodelled=GAP, **legacy)


def withhold(card: CardSpec) -> CardSpec:
    return replace(card, abilities=UNPLAYABLE, unmodelled=GAP)


def lose_last_line(card: CardSpec) -> CardSpec:
    return replace(card, abilities=card.abilities[:-1], unmodelled=GAP)


WAYS = {"text": lose_text, "withheld": withhold, "line": lose_last_line}


def pick(copies: Counter[str], eligible: list[str], dice: random.Random) -> list[str]:
    """Random cards with all their copies, as near to a fifth of the list as they come."""
    hidden, left = [], round(SHARE * copies.total())
    for card in dice.sample(eligible, len(eligible)):
        if copies[card] <= left:
            hidden.append(card)
            left -= copies[card]
    return hidden


def specify(case: Case, cards: list[CardSpec], stand_ins: bool) -> Spec:
    """The list plays with these versions of its cards, and the other side with the true ones."""
    builder = SpecBuilder(Catalog(load_game(case.game)), stand_ins=stand_ins)
    spec = builder.change(builder.specify(case.decks, enemy=case.enemy), case.settings, check=False)
    ids = {card.id: f"hidden {card.id}" for card in cards}
    deck = spec.deck(case.position)
    # The true cards must not come back as models from the bundled lists.
    builder.catalog.cards.update({card.id: card for card in cards})
    deck = replace(deck, cards=tuple(ids.get(card, card) for card in deck.cards))
    hidden = {c.id: c for c in cards} | {ids[c.id]: replace(c, id=ids[c.id]) for c in cards}
    cast = builder.complete(replace(spec.with_deck(case.position, deck), cards=spec.cards | hidden))
    spec = spec.with_deck(case.position, cast.deck(case.position))
    return replace(spec, cards=cast.cards | spec.cards)


def win_rate(case: Case, spec: Spec, games: int, seed: int) -> float:
    rows = Simulation(spec).play(seed, range(games))
    assert not rows.errors, rows.errors
    return 100 * float((rows.games["winner"] == (case.position == ENEMY)).mean())


def measure(
    case: Case, hide: Callable[[CardSpec], CardSpec], options: argparse.Namespace
) -> list[tuple[float, float]]:
    """For each hiding, the error with blanks and the error with stand-ins."""
    true = specify(case, [], stand_ins=False)
    copies = Counter(true.deck(case.position).cards)
    eligible = [c for c in copies if hide is not lose_last_line or len(true.cards[c].abilities) > 1]
    truth, errors = win_rate(case, true, options.games, options.seed), []
    streams = (f"{options.seed} {case.decks} {case.enemy} {n}" for n in range(options.hidings))
    # A list with few cards of several lines has few different hidings.
    hidings = {tuple(sorted(pick(copies, eligible, random.Random(s)))) for s in streams} - {()}
    for hidden in sorted(hidings):
        cards = [hide(true.cards[card]) for card in hidden]
        blank, stood = (
            win_rate(case, specify(case, cards, stand_ins), options.games, options.seed) - truth
            for stand_ins in (False, True)
        )
        errors.append((blank, stood))
    print(case.group, *case.decks, case.enemy or "", f"wins {truth:.1f}%:", end=" ")
    print(*(f"{blank:+.1f}/{stood:+.1f}" for blank, stood in errors), flush=True)
    return errors


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hide", choices=WAYS, default="text", help="what a hidden card loses")
    parser.add_argument("--only", default="", help="the groups that start so, such as 'city'")
    parser.add_argument("--hidings", type=int, default=5, help="for each list")
    parser.add_argument("-n", "--games", type=int, default=1000, help="for each arm")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    groups: dict[str, list[tuple[float, float]]] = defaultdict(list)
    for case in CASES:
        if case.group.startswith(options.only) and (options.hide != "withheld" or case.enemy):
            groups[case.group] += measure(case, WAYS[options.hide], options)
    groups["all"] = [pair for errors in groups.values() for pair in errors]
    print("| Lists | Hidings | Blanks: signed | absolute | Stand-ins: signed | absolute | worst |")
    for group, errors in groups.items():
        if not errors:
            continue
        cells = [f"{fmean(e):+.1f} | {fmean(map(abs, e)):.1f}" for e in zip(*errors, strict=True)]
        worst = max((stood for _, stood in errors), key=abs)
        print(f"| {group} | {len(errors)} | {' | '.join(cells)} | {worst:+.1f} |")
    print(f"{time.process_time():.0f} CPU-seconds")


if __name__ == "__main__":
    main()
