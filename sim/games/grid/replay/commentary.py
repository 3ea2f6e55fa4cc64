"""A play and its square, or an attacker and its target, are told in one sentence."""

from sim.engine.actions import PASS, card_of, detail_of, verb_of
from sim.engine.cards import Card
from sim.engine.replay.commentary import Commentary, Remark, detail
from sim.engine.replay.story import Drawing
from sim.engine.terms import BATTLEFIELD, POWER, TOUGHNESS
from sim.games.grid import terms
from sim.games.grid.rules.cards import is_a
from sim.games.grid.rules.combat import DECLARE, Attacking, Moving
from sim.games.grid.rules.mana import Paying
from sim.games.grid.rules.placing import Arriving
from sim.games.grid.rules.playing import SettingLand, Stacking, Summoning
from sim.games.grid.rules.spells import Answering, SettingSpell
from sim.games.grid.rules.squares import square_name
from sim.games.grid.rules.state import Grid
from sim.games.grid.rules.timing import DrawForDeath, Dying
from sim.games.grid.rules.turn import OpeningLand, Turn
from sim.messages import _, joined


class GridCommentary(Commentary):
    state: Grid

    def choice(self, seat: int, chosen: int) -> Remark | None:
        game, player = self.state, self.player(seat)
        card = game.card(card_of(chosen))
        if verb_of(chosen) == terms.SQUARE:
            return self._placing(player, card, square_name(card.controller, detail_of(chosen)))
        if verb_of(chosen) == terms.ACTIVATE:
            return Remark(
                _("{player} activates {spell}.", player=player, spell=card.printed.name), [card]
            )
        if verb_of(chosen) == terms.USE:
            text = _("{player} uses the ability of {card}.", player=player, card=game.name(card))
            return Remark(text, [card], in_summary="ability")
        match game.frame.node:
            case Turn() | OpeningLand() | Answering() | Paying():
                return None
            case Attacking():
                return None if chosen == PASS else self._combat(player, card)
            case DrawForDeath() if chosen == PASS:
                return detail(_("{player} declines the draw for it.", player=player))
            case Dying() if chosen != PASS:
                return detail(_("{player} pays to regenerate.", player=player))
            case DrawForDeath() | Dying():
                return None
        return super().choice(seat, chosen)

    def _placing(self, player: str, card: Card, square: str) -> Remark:
        values = {"player": player, "card": card.printed.name, "square": square}
        match self.state.frame.node:
            case SettingLand() | OpeningLand():
                return Remark(_("{player} sets {card} on {square}.", **values), [card])
            case Stacking():
                return Remark(
                    _("{player} stacks {card} on the land on {square}.", **values), [card]
                )
            case Summoning():
                return Remark(_("{player} summons {card} on {square}.", **values), [card])
            case SettingSpell():
                text = _("{player} sets {card} face down on {square}.", **values)
                return Remark(text, [card], in_summary="sentence")
            case Arriving():
                return detail(_("{player} puts {card} on {square}.", **values), card)
        text = _("{player} moves {card} to {square}.", **values)
        return Remark(text, [card], opens_move=isinstance(self.state.frame.node, Moving))

    def _combat(self, player: str, other: Card) -> Remark:
        game = self.state
        attacker, name = game.card(game.frame.source), game.name(other)
        if game.frame.step != DECLARE:
            return detail(_("{player} blocks with {card}.", player=player, card=name), other)
        if game.frame.picked.size:
            return detail(_("It attacks {target} as well.", target=name), other)
        text = _("{attacker} attacks {target}.", attacker=game.name(attacker), target=name)
        return Remark(text, [attacker, other], in_summary="attacker")

    def with_figures(self, card: Card) -> str:
        game = self.state
        if card.zone != BATTLEFIELD or not is_a(card, terms.CREATURE):
            return game.name(card)
        numbers = [game.number(card, stat) for stat in (POWER, TOUGHNESS, terms.REACH)]
        return _("{card} ({notes})", card=game.name(card), notes=joined(numbers, "/"))

    def moving(self, card: Card, zone: int, manner: int) -> str:

        return "" if zone == terms.UNDER_LAND else super().moving(card, zone, manner)

    def is_routine(self, card: Card) -> bool:
        return is_a(card, terms.LAND)

    def sketch(self) -> list[str]:
        return [Drawing("{text}", text=line) for line in self.state.sketch()]

    def standing(self) -> str:
        return _("Life: {counts}.", counts=self.of_each(self.state.life))
