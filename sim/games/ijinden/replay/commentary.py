"""Ijinden's choices are told in the words of its rule book."""

from sim.engine.actions import PASS, card_of, verb_of
from sim.engine.cards import Card
from sim.engine.replay.commentary import Commentary, Remark, detail
from sim.engine.terms import BATTLEFIELD, GRAVEYARD, NOBODY, TYPES
from sim.games.ijinden import terms
from sim.games.ijinden.rules.battle import ATTACKER_IN_QUESTION, Attacking, Blocking, Fighting
from sim.games.ijinden.rules.cards import GUARDIAN_BACK
from sim.games.ijinden.rules.state import Ijinden
from sim.games.ijinden.rules.timing import Activation, Settle
from sim.games.ijinden.rules.turn import SettingUp, Turn
from sim.games.ijinden.rules.using import PayingMana
from sim.messages import _, plural


class IjindenCommentary(Commentary):
    state: Ijinden

    def copies(self, name: str, count: int) -> str:
        if name == GUARDIAN_BACK.name:
            return plural("{count} guardian", "{count} guardians", count)
        return super().copies(name, count)

    def choice(self, seat: int, chosen: int) -> Remark | None:
        game, player = self.state, self.player(seat)
        node, card = game.frame.node, game.card(card_of(chosen))
        match node:
            case SettingUp() if chosen == PASS:
                return Remark(_("{player} keeps the hand.", player=player))
            case SettingUp():
                return Remark(_("{player} redraws the hand.", player=player))
            case Activation():
                return self._activation(player, node, chosen != PASS)
            case Blocking() if node.is_worth_telling(game, game.frame, chosen):
                return self._block(player, None if chosen == PASS else card)
            case _ if chosen == PASS and not self.is_about_an_ability(chosen):
                return None
            case Turn() | Attacking():
                return self._action(player, verb_of(chosen), card)
            case Fighting():
                return Remark(_("The attack of {ijin} is resolved.", ijin=game.name(card)), [card])
            case PayingMana():
                return detail(_("{player} pays with {card}.", player=player, card=game.name(card)))
        remark = super().choice(seat, chosen)
        return remark and remark._replace(opens_move=False, in_summary=None)

    def _action(self, player: str, verb: int, card: Card) -> Remark:
        values = {"player": player, "card": self.state.name(card)}
        if verb == terms.PLACE:
            text = _("{player} places {card} as mana.", **values)
        elif verb == terms.PLACE_FACE_DOWN:
            text = _("{player} places {card} as mana, face down.", **values)
        elif verb != terms.PLAY:
            text = _("{player} attacks with {ijin}.", player=player, ijin=values["card"])
        elif self.state.is_ijin(card):
            text = _("{player} summons {card}.", **values)
        else:
            text = _("{player} uses {card}.", **values)
        return Remark(text, [card])

    def _block(self, player: str, blocker: Card | None) -> Remark:
        game = self.state
        attacker = game.card(game.frame.picked.at(game.frame[ATTACKER_IN_QUESTION]))
        values = {"player": player, "attacker": game.name(attacker)}
        if blocker is None:
            return Remark(_("{player} leaves {attacker} unblocked.", **values), [attacker])
        values["blocker"] = game.name(blocker)
        return Remark(_("{player} blocks {attacker} with {blocker}.", **values), [blocker])

    def _activation(self, player: str, node: Activation, is_used: bool) -> Remark | None:
        source = self.state.card(self.state.frame.source)
        values = {"player": player, "card": self.state.name(source)}
        if node.ability.label != terms.LEGACY:
            text = _("{player} uses the ability of {card}.", **values)
            return Remark(text, [source], in_summary="ability") if is_used else None
        if is_used:
            return Remark(_("{player} uses the legacy of {card}.", **values), [source])
        return detail(_("{player} declines the legacy of {card}.", **values))

    def with_figures(self, card: Card) -> str:
        game = self.state
        if card.zone != BATTLEFIELD or card.host != NOBODY or not game.is_ijin(card):
            return game.name(card)
        return _("{card} ({notes})", card=game.name(card), notes=game.power(card))

    def moving(self, card: Card, zone: int, manner: int) -> str:
        is_buried = zone == GRAVEYARD and isinstance(self.state.frame.node, Settle | PayingMana)
        return "" if is_buried else super().moving(card, zone, manner)

    def is_routine(self, card: Card) -> bool:
        return not card.face_down and card.printed.stats[TYPES] & terms.MARYOKU != 0

    def standing(self) -> str:
        return _("Guardians: {counts}.", counts=self.of_each(self.state.guardians))
