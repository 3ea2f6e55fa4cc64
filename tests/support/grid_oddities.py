"""A grid deck of cards that a designer might write, in words that no bundled card uses."""

from grid_scenario import card

from sim.engine.spec import Deck


def _chant(card_id, effect, *more):
    return card(card_id, f"on use: {effect}", *more, type="chant", cost=1)


CARDS = (
    card("spring", "when this becomes tapped: gain 1 life", type="land"),
    card("wisp", "when this dies: tap one enemy land"),
    card("swarm", 'when this enters: create 2 "wisp" tokens', cost=2),
    card(
        "phoenix", "when this dies: may pay (discard 2): put this onto battlefield", "regenerate 1"
    ),
    card("miser", "own spells have cost -1", "own creatures in hand have cost -1", toughness=2),
    card("sleeper", "while this is untapped: toughness +2", "attacks on 2 targets", power=2),
    card("warden", "block [F, B, L, R]", "when this blocks: move one enemy unit", toughness=3),
    card("herald", "when this attacks: untap one own land; return one spell to hand", reach=2),
    card("gate", "when an enemy unit enters, instead it enters tapped", type="object", toughness=2),
    card("cairn", "enemy units in area 1 have toughness -1", type="chant", lasting=True),
    _chant("quake", "destroy one land; tap all spells", "needs no setting"),
    _chant("raise", "put one own card in graveyard onto battlefield; mill 1"),
    _chant("hush", "all units gain no abilities and toughness -1 this turn", "needs no setting"),
    _chant("veil", "one creature gains shroud until own next turn; untap all own creatures"),
    _chant("snatch", "return one enemy card in chain to hand"),
    _chant("ruin", "destroy all cards in this line"),
)
DECK = Deck(name="oddities", cards=tuple(spec.id for spec in CARDS) * 2 + ("scorched-earth",) * 12)
