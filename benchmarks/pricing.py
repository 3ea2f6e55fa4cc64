"""Whether `price` can be trusted, by four checks on cards whose right order or price is known.

rises: a better card gets a higher fair cost. curve: a plain card of the game gets its own cost.
hosts: a weak deck and a strong one agree. equal: equal cards are told apart 5 times in 100.
"""

import argparse
import json
import tempfile
import time
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any
from unittest import mock

import msgspec
from msgspec.structs import replace

import sim
from sim.catalog import Catalog
from sim.engine.spec import CardSpec
from sim.registry import load_game
from sim.studies.price.benches import Carpenter

HOSTS = {"grid": "red", "ijinden": "red", "city": "soldiers"}
PLAIN = {"grid": "Cinder Hound", "ijinden": "2nd1-40", "city": "Elite Vanguard"}
"""A creature with no text, of which the ladder's cards are made."""
LADDERS: dict[str, list[dict[str, Any]]] = {
    "grid": [{"power": p, "toughness": p + 1} for p in (1, 2, 3, 4, 6)],
    "ijinden": [{"color": "red", "power": power} for power in (2000, 3000, 5000, 8000)],
    "city": [{"power": p, "toughness": p, "abilities": ("flying",)} for p in (1, 4, 9)],
}
STEPS = {
    "grid": {"power": 1, "toughness": 1},
    "ijinden": {"power": 1500},
    "city": {"power": 1, "toughness": 1},
}
"""Each creature of the strong deck gains this, and each of the weak deck loses it."""
ON_THE_CURVE = {
    "grid": ["Ember Scout", "Cinder Hound", "Bristle Boar", "Ridge Bear", "Walking Mountain"],
    "ijinden": ["2nd2-34", "1-77", "2nd1-40"],
    "city": ["Elite Vanguard"],
}


class Checks:
    def __init__(self, game: str, options: argparse.Namespace, folder: Path) -> None:
        self.game, self.options, self.folder = game, options, folder
        self.catalog = Catalog(load_game(game))
        self.plain = self.catalog.find_card(PLAIN[game])
        self.ladder = [
            _renamed(replace(self.plain, **changes), _sizes(changes)) for changes in LADDERS[game]
        ]

    def rises(self) -> None:
        self._show(self._price(self.ladder, HOSTS[self.game]), self.ladder)

    def curve(self) -> None:
        cards = [self.catalog.find_card(name) for name in ON_THE_CURVE[self.game]]
        self._show(self._price(cards), cards)

    def hosts(self) -> None:
        deck = self.catalog.load_deck(HOSTS[self.game])
        for name, sign in (("weak", -1), ("strong", 1)):
            held = Counter(self._stepped(self.catalog.cards[card], sign) for card in deck.cards)
            lines = [f"{copies} {card.id}" for card, copies in held.items()]
            lines = [*(["Mayor", f"1 {deck.leader}", "Deck"] if deck.leader else []), *lines]
            own = self._file(name, (card for card in held if card.id not in deck.cards))
            found = self._price(
                self.ladder[1:-1], "\n".join([f"{name}={lines[0]}", *lines[1:]]), own
            )
            host = found[self.ladder[1].id]["decks"][0]
            print(f"  {name}: wins {host['win_rate']:.0%} {host['handicap'] or ''}")
            self._show(found, self.ladder[1:-1])

    def equal(self) -> None:
        """The twin's shuffle changes the games that follow, and not the chance of winning them.

        Only its own cost is tried, so that the few games go to the interval that is being checked.
        """
        twin = _renamed(replace(self.plain, abilities=("when this enters: shuffle",)), "twin")
        covered = differed = 0
        for seed in range(self.options.seed, self.options.seed + self.options.seeds):
            asked = {"replace": self.plain.id, "games": 1200, "seed": seed}
            with mock.patch.object(Carpenter, "versions", lambda _self, card: {card.cost: card}):
                card = self._price([twin], HOSTS[self.game], **asked)[twin.id]
            covered += card["difference_low"] <= 0 <= card["difference_high"]
            differed += card["difference"] != 0
        print(f"  covers 0 in {covered} of {self.options.seeds}; is not exactly 0 in {differed}")

    def _stepped(self, card: CardSpec, sign: int) -> CardSpec:
        if not getattr(card, "power", 0):
            return card
        steps = STEPS[self.game].items()
        sizes = {field: max(getattr(card, field) + sign * step, 1) for field, step in steps}
        return _renamed(replace(card, **sizes), f"other {card.id}")

    def _file(self, name: str, cards: Iterable[CardSpec]) -> Path:
        lines = []
        for card in cards:
            fields = {key: getattr(card, key) for key in card.needed_fields}
            fields |= msgspec.to_builtins(card)
            lines.append(f"[cards.{json.dumps(fields.pop('id'))}]")
            lines += [f"{k} = {json.dumps(v, ensure_ascii=False)}" for k, v in fields.items()]
        (path := self.folder / f"{name}.toml").write_text("\n".join(lines), "utf-8")
        return path

    def _price(
        self, cards: list[CardSpec], deck: str = "", own: Path | None = None, **more: Any
    ) -> dict[str, Any]:
        options = self.options
        asked = {"games": options.games * len(cards), "seed": options.seed, "cards": own} | more
        asked |= {"jobs": options.jobs, "agent": options.agent, "quiet": True, "keep_rows": False}
        result = sim.price(self.game, self._file("cards", cards), *filter(None, [deck]), **asked)
        return {card["card"]: card for card in result.summary["cards"]}

    def _show(self, found: dict[str, Any], cards: list[CardSpec]) -> None:
        for card in (found[each.id] for each in cards):
            figures = f"cost {card['cost']}  fair {card['fair_cost']} {card['ci']}"
            print(f"  {card['name']:18} {figures}  {card['verdict']}", flush=True)


def _sizes(changes: dict[str, Any]) -> str:
    return "/".join(str(changes[size]) for size in ("power", "toughness") if size in changes)


def _renamed(card: CardSpec, name: str) -> CardSpec:
    filed = {key: type(getattr(card, key))() for key in card.filing_fields}
    return replace(card, id=name, name=name, **filed)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checks", nargs="*", default=["rises", "curve", "hosts", "equal"])
    parser.add_argument("--game", action="append", choices=HOSTS)
    parser.add_argument("--games", type=int, default=6000, help="for each card")
    parser.add_argument("--agent", default="heuristic")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--seeds", type=int, default=100, help="of the check `equal`")
    parser.add_argument("-j", "--jobs", type=int, default=1)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for game in options.game or HOSTS:
            checks = Checks(game, options, Path(folder))
            for check in options.checks:
                if check != "equal" or game == "grid":
                    print(game, check, flush=True)
                    started = time.process_time()
                    getattr(checks, check)()
                    print(f"  {time.process_time() - started:.0f} CPU-seconds", flush=True)


if __name__ == "__main__":
    main()
