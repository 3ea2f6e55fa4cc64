"""In Brawl, two players summon creatures and attack with them until one has no life left."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, cast

from msgspec import Meta
from msgspec.structs import replace

from sim import plugin as tb
from sim.plugin import BATTLEFIELD, GRAVEYARD, HAND, POWER, TOUGHNESS, TYPES

CREATURE, COST = 1, tb.terms.GAME_STAT
SUMMON, ATTACK = tb.GAME_VERB, tb.GAME_VERB + 1
Small = Annotated[int, Meta(ge=0, le=100)]


class Rules(tb.Options, frozen=True, kw_only=True):
    life: Annotated[int, tb.about("each player's starting life", ge=1, le=200)] = 20


class Creature(tb.CardSpec, frozen=True, kw_only=True):
    cost: Small
    power: Small
    toughness: Small


def define(card: Creature, read: tb.Read) -> tb.Definition:
    stats = {TYPES: CREATURE, COST: card.cost, POWER: card.power, TOUGHNESS: card.toughness}
    abilities = [read("ability", text) for text in card.abilities]
    return tb.Definition(card.id, card.name, stats, frozenset(), abilities)


class Brawl(tb.State):
    def __init__(self, setup: tb.Setup, definitions: Mapping[str, tb.Definition]) -> None:
        super().__init__(setup, definitions, TURNS, [0, 1], tb.ZONE_NAMES)
        self.mana = 0

    def clear(self, key: int) -> None:
        super().clear(key)
        self.mana = 0

    def copy_from(self, other: tb.State) -> None:
        super().copy_from(other)
        self.mana = cast(Brawl, other).mana

    def life(self, seat: int) -> int:
        return cast(Rules, self.setup.options).life - self.cards[seat].damage

    def army(self, seat: int) -> list[tb.Card]:
        return self.zone(seat, BATTLEFIELD).to_list()

    def health(self, card: tb.Card) -> int:
        return self.number(card, TOUGHNESS) - card.damage

    def evaluate(self, side: int) -> int:
        def score(seat: int) -> int:
            army = sum(100 + 30 * (self.number(c, POWER) + self.health(c)) for c in self.army(seat))
            return army + 25 * self.life(seat) + 100 * self.zone(seat, HAND).size

        return score(side) - score(1 - side)


class Turns(tb.Effect):
    """Each call does the first thing that is due, so that the state alone says what comes next."""

    def run(self, state: tb.State, frame: tb.Frame) -> None:
        game, answer = cast(Brawl, state), frame.take_answer()
        alive = [seat for seat in (0, 1) if game.life(seat) > 0]
        if len(alive) < 2:
            game.decide(alive[0] if alive else tb.terms.NOBODY, ending=0)
        elif dead := [c for c in game.army(0) + game.army(1) if game.health(c) <= 0]:
            tb.move_all(game, dead, GRAVEYARD)
        elif game.waiting:
            tb.resolve(game, game.waiting.pop(0))
        elif game.turn == 0:
            tb.draw(game, game.first, 3)
            tb.draw(game, 1 - game.first, 4)
            start_turn(game, game.first)
        elif answer == tb.NO_ANSWER:
            ask_for_action(game, game.active)
        elif answer == tb.PASS:
            game.end_turn()
            game.record_turn()
            start_turn(game, 1 - game.active)
        elif tb.verb_of(answer) == SUMMON:
            summon(game, game.card(tb.card_of(answer)))
        else:
            attack(game, game.card(tb.card_of(answer)), game.card(tb.detail_of(answer)))

    def describe(self, state: tb.State, frame: tb.Frame, answer: int) -> str:
        card, target = (state.name(state.card(of(answer))) for of in (tb.card_of, tb.detail_of))
        verbs = {SUMMON: f"summon {card}", ATTACK: f"attack {target} with {card}"}
        return verbs.get(tb.verb_of(answer), "end the turn")


TURNS = Turns()


def start_turn(game: Brawl, seat: int) -> None:
    game.begin_turn(seat)
    game.say_heading(f"Turn {game.turn}: {game.name(game.cards[seat])}, {game.life(seat)} life")
    game.mana = (game.turn + 1) // 2
    for card in game.army(seat):
        tb.set_tapped(game, card, False)
    tb.draw(game, seat, 1)


def ask_for_action(game: Brawl, seat: int) -> None:
    game.offer(tb.PASS)
    for card in game.zone(seat, HAND).to_list():
        if game.number(card, COST) <= game.mana:
            game.offer_card(seat, SUMMON, card)
    for card in game.army(seat):
        if not card.tapped and card.entered < game.turn:
            for target in [game.cards[1 - seat], *game.army(1 - seat)]:
                game.offer_card(seat, ATTACK, card, target.index)
    game.ask(seat)


def summon(game: Brawl, card: tb.Card) -> None:
    game.mana -= game.number(card, COST)
    game.note(card, "played")
    tb.move(game, card, BATTLEFIELD)


def attack(game: Brawl, attacker: tb.Card, target: tb.Card) -> None:
    tb.set_tapped(game, attacker, True)
    tb.happened(game, tb.terms.ATTACKS, attacker)
    tb.deal_damage(game, attacker, target, game.number(attacker, POWER))
    tb.deal_damage(game, target, attacker, game.number(target, POWER))


class GainMana(tb.Effect):
    def __init__(self, amount: int) -> None:
        self.amount = amount

    def run(self, state: tb.State, frame: tb.Frame) -> None:
        if frame.controller == state.active:
            cast(Brawl, state).mana += self.amount
        frame.finish()

    def worth(self, judge: tb.Judge, scope: tb.Scope) -> int:
        return 40 * self.amount


WORDS = tb.Vocabulary(tb.shared_words(), tb.DAMAGE_WORDS)
WORDS.add("noun", "creature|creatures", tb.Noun, CREATURE, BATTLEFIELD)
WORDS.add("effect", "gain {number} mana", GainMana)

MANA = tb.Cost(
    "cost", "cost", range(9), lambda card: card.cost, lambda card, n: replace(card, cost=n)
)
GAME = tb.Game(
    name="brawl",
    title="Brawl",
    version=1,
    options=Rules,
    card_type=Creature,
    vocabulary=WORDS,
    define=define,
    new_state=Brawl,
    blank=Creature(id="blank", name="blank", cost=100, power=0, toughness=1),
    endings=["no life left"],
    folder=Path(__file__).parent / "decks",
    pricing=tb.Pricing([MANA], decks=["swarm", "giants"]),
    search=tb.SearchPlan(iterations=8),
)
