"""Checks the caches of City Defense's rules, against a twin state that recomputes everything."""

from sim.engine.query import abilities, tags, value
from sim.engine.terms import COLORS, DECK, KEYWORDS, NOBODY, PLAYING, POWER, TOUGHNESS, TYPES
from sim.magic.terms import COST_CHANGE

STATS = (TYPES, COLORS, KEYWORDS, POWER, TOUGHNESS, COST_CHANGE)


def view(state):
    cards = [card for card in list(state.cards)[: state.card_count] if card.zone != DECK]
    cards = [card for card in cards if card.owner != NOBODY or card.modified or card.index % 8 == 0]
    return [state.status, state.decider, state.options.to_list(), state.citizens()] + [
        (
            card.ref,
            card.zone,
            card.tapped,
            [value(state, card, stat) for stat in STATS],
            tags(state, card),
            [ability.text for ability in abilities(state, card)],
        )
        for card in cards
    ]


def play_beside_uncached_twin(state, choose, most=10_000):
    """Plays on from a position, and returns the number of decisions at which the two agreed."""
    twin = state.clone()
    twin.steady.is_on = False
    twin.skips_forced = state.skips_forced
    compared = 0
    while state.status == PLAYING and compared < most:
        chosen = choose(state)
        state.apply(chosen)
        twin.bystanders_differ = True  # so that a search tests every citizen
        twin.apply(chosen)
        assert view(state) == view(twin), f"decision {state.decisions}"
        compared += 1
    return compared


def play_games_beside_twins(table, games, seed=1):
    compared = 0
    for index in range(games):
        table.start(seed, index)
        compared += play_beside_uncached_twin(
            table.state, lambda state: table.agents[state.decider].choose(state)
        )
    return compared
