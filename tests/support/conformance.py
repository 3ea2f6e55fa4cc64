"""The checks that every game must pass, each on one game of seeded random play."""

from collections import Counter

from transcript import transcript

from sim.engine.knowledge import knows
from sim.engine.recorder import Recorder
from sim.engine.terms import NOBODY, NOWHERE, PLAYING, SEAT

SEED = 20


def decisions(table, index):
    """Plays a game, and stops before each decision. The caller must leave the state as it is."""
    state = table.state
    table.start(SEED, index)
    while state.status == PLAYING:
        yield state
        state.apply(table.agents[state.decider].choose(state))


def pool(state):
    return [state.cards[index] for index in range(state.card_count)]


def snapshot(state):
    """All that two equal positions have in common."""
    cards = [
        (
            (c.printed.id, c.definition.id, c.ref, c.zone, c.controller, c.seen, c.face_down),
            (c.tapped, c.attacking, c.blocks, c.host, c.damage, c.counters, len(c.pinned)),
        )
        for c in pool(state)
    ]
    zones = [[card.index for card in zone.to_list()] for zone in state.zones]
    flow = (state.status, state.winner, state.turn, state.decider, state.options.to_list())
    return cards, zones, flow, state.depth, len(state.waiting), state.dice.position


def check_cards_are_conserved(table, index):
    owned = None
    for state in decisions(table, index):
        places = Counter()
        for seat in range(NOBODY, state.seats):
            for zone in range(state.zones_a_seat):
                for card in state.zone(seat, zone).to_list():
                    assert (card.controller, card.zone) == (seat, zone)
                    places[card.index] += 1
        places.update(card.index for card in state.spare.to_list())
        assert places == Counter(range(state.card_count))
        real = [card for card in pool(state) if not card.token and card.zone != SEAT]
        assert all(card.zone != NOWHERE for card in real)
        now = Counter((card.owner, card.printed.id) for card in real)
        owned = owned or now
        assert now == owned
        for seat, deck in enumerate(state.setup.decks):
            assert Counter((seat, card) for card in deck.cards) <= now


def check_copies_play_on_alike(table, index):
    """One copy follows the whole game, and another is taken afresh at every decision."""
    state = table.state
    table.start(SEED, index)
    follower, fresh = state.clone(), state.clone()
    while state.status == PLAYING:
        chosen = table.agents[state.decider].choose(state)
        fresh.copy_from(state)
        for twin in (fresh, state, follower):
            twin.apply(chosen)
        assert snapshot(fresh) == snapshot(state) == snapshot(follower)
        fresh.reset(SEED, index + 1)  # so that whatever `copy_from` forgets is wrong next time


def check_every_action_applies(table, index):
    """Each is tried on a copy, which must leave the original alone."""
    twin = None
    for state in decisions(table, index):
        twin = twin or state.clone()
        before = snapshot(state)
        options = state.options.to_list()
        assert len(options) == len(set(options)) >= 2
        for option in options:
            assert state.describe(option)
            twin.copy_from(state)
            twin.apply(option)
            assert twin.status != PLAYING or twin.options.size >= 2
        assert snapshot(state) == before


def check_replay_matches(table, index):
    table.listen(Recorder(), False)
    table.play(SEED, index)
    played = snapshot(table.state), table.state.decisions
    table.play(SEED, index + 1)
    assert transcript(table, SEED, index)
    assert (snapshot(table.state), table.state.decisions) == played
    table.listen(Recorder(), False)


def check_resampling(table, index):
    """Returns how many hidden cards changed."""
    moved = 0
    twin = other = None
    for state in decisions(table, index):
        twin, other = twin or state.clone(), other or state.clone()
        twin.copy_from(state)
        twin.resample(state.decisions)
        for card, dealt in zip(pool(state), pool(twin), strict=True):
            if card.printed is not dealt.printed:
                assert not knows(state, state.decider, card)
                moved += 1
        assert _holdings(twin) == _holdings(state)
        assert _choices(twin) == _choices(state)
        # Two worlds that look the same to the player give the same resample.
        other.copy_from(state)
        other.resample(99)
        other.resample(state.decisions)
        assert snapshot(other) == snapshot(twin)
    return moved


def check_hidden_cards_change_no_choice(table, index, agent, every=1):
    twin = None
    for state in decisions(table, index):
        if state.decisions % every:
            continue
        twin = twin or state.clone()
        twin.copy_from(state)
        twin.resample(state.decisions)
        before = snapshot(state)
        choices = []
        for world in (state, twin):
            agent.start_game(index, state.decider)
            choices.append(agent.choose(world))
        assert choices[0] == choices[1], [state.describe(choice) for choice in choices]
        assert snapshot(state) == before


def _holdings(state):
    return Counter((card.owner, card.printed.id) for card in pool(state))


def _choices(state):
    return [state.describe(option) for option in state.options.to_list()]
