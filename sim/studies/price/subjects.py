"""This module finds the cards that are to be priced, and the cost that is meant."""

from pathlib import Path

from sim.catalog import Catalog
from sim.engine.errors import InputError, did_you_mean
from sim.engine.game import Cost, Game, Pricing
from sim.formats.cardfiles import read_card_file
from sim.formats.text import located
from sim.messages import _, listed
from sim.studies.price.options import ALL, Options


def pricing_of(game: Game) -> Pricing:
    if game.pricing is None:
        raise InputError(
            _("{game} does not say what a cost is. `sweep` can vary any number.", game=game.name)
        )
    return game.pricing


def cost_named(game: Game, name: str | None) -> Cost:
    costs = {cost.name: cost for cost in pricing_of(game).costs}
    if name is not None and str(name) not in costs:
        values = {"game": game.name, "near": did_you_mean(str(name), costs), "all": listed(costs)}
        raise InputError(
            _("{game} has no --cost {name!r}.{near} Its costs are {all}.", name=name, **values)
        )
    return costs[name or next(iter(costs))]


def asked_cards(options: Options, catalog: Catalog) -> list[str]:
    """Returns the ids of the card that was named, or of a file's cards."""
    if options.card_file:
        written = read_card_file(Path(options.card).expanduser(), catalog.game.card_type, [])
        ids = [catalog.find_card(card.spec.id).id for card in written]
    elif options.card == ALL and not catalog.is_card(ALL):
        ids = [card for card in catalog.cards if catalog.is_own(card)]
    else:
        return [catalog.find_card(options.card).id]
    if not ids:
        raise InputError(_("There is no card to price. Name a card, or a file of your own cards."))
    return list(dict.fromkeys(ids))


def rival_card(options: Options, catalog: Catalog) -> list[str]:
    """Returns the id of the card of `--replace`, if there is one."""
    if options.replace is None:
        return []
    if options.standard:
        raise InputError(_("Give --replace or --standard, not both: each says what is fair."))
    try:
        return [catalog.find_card(options.replace).id]
    except InputError as error:
        raise InputError(located("--replace", error)) from None
