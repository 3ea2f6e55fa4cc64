"""Checks the caches of City Defense's rules, against a twin state that recomputes everything."""

from sim.engine.query import abilities, tags, value
from sim.engine.terms import COLORS, DECK, KEYWORDS, PLAYING, POWER, TOUGHNESS, TYPES
from sim.magic.terms import COST_CHANGE

STATS = (TYPES, COLORS, KEYWORDS, POWER, TOUGHNESS, COST_CHANGE)


def view(state):
    cards = [card for card in list(state.cards)[: state.card_count] if card.zone != DECK]
    return [state.status, state.decider, state.options.to_list()] + [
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


def play_beside_uncached_twin(table, games, seed=1):
    """Returns the number of decisions at which the two were compared."""
    state, twin = table.state, table.state.new_state()
    twin.steady.is_on = False
    compared = 0
    for index in range(games):
        table.start(seed, index)
        twin.reset(seed, index)
        while state.status == PLAYING:
            chosen = table.agents[state.decider].choose(state)
            state.apply(chosen)
            twin.apply(chosen)
            assert view(state) == view(twin), f"game {index}, decision {state.decisions}"
            compared += 1
    return compared
