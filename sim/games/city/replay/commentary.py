"""The mayors' choices are told in Magic's words. The rules themselves tell the enemy's."""

from collections.abc import Sequence

from sim.engine.actions import PASS, card_of, detail_of, verb_of
from sim.engine.cards import Card
from sim.engine.replay.commentary import Commentary, Remark, detail
from sim.engine.terms import BY_COMBAT, TYPES
from sim.games.city.rules.setting_up import DECIDING, Mulligans
from sim.games.city.rules.state import City
from sim.games.city.terms import CITY
from sim.magic import terms
from sim.magic.rules.priority import Priority
from sim.magic.rules.stack import Announcing
from sim.magic.rules.state_based_actions import ReturningCommander
from sim.magic.rules.targets import ChooseTargets
from sim.magic.words.mana import AddMana
from sim.magic.words.spells import ChooseX, Unless
from sim.messages import _, capitalised


class CityCommentary(Commentary):
    state: City

    def side(self, side: int) -> str:
        return _("the city") if side == CITY else super().side(side)

    def choice(self, seat: int, chosen: int) -> Remark | None:
        game, player = self.state, self.player(seat)
        card, source = game.card(card_of(chosen)), game.name(game.card(game.frame.source))
        match game.frame.node:
            case Mulligans() if game.frame.step == DECIDING and chosen == PASS:
                return Remark(_("{player} keeps the hand.", player=player))
            case Mulligans() if game.frame.step == DECIDING:
                return Remark(_("{player} takes a mulligan.", player=player))
            case Priority():
                return None if chosen == PASS else self._play(player, chosen, card)
            case ChooseTargets() if chosen != PASS:
                text = _("{source} targets {card}.", source=source, card=self.with_figures(card))
                return detail(text, game.card(game.frame.source), card)
            case Announcing() | ChooseX():
                return detail(_("X is {number}.", number=detail_of(chosen)))
            case Unless() if chosen == PASS:
                return detail(_("{player} does not pay for {card}.", player=player, card=source))
            case Unless():
                return detail(_("{player} pays for {card}.", player=player, card=source))
            case AddMana() | ReturningCommander():
                return None
            case _ if chosen == PASS and not self.is_about_an_ability(chosen):
                return None
        remark = super().choice(seat, chosen)
        return remark and remark._replace(opens_move=False, in_summary=None)

    def _play(self, player: str, chosen: int, card: Card) -> Remark:
        values = {"player": player, "card": self.state.name(card)}
        if verb_of(chosen) == terms.ACTIVATE:
            text = _("{player} activates {card}.", **values)
            return Remark(text, [card], in_summary=None if self.is_routine(card) else "ability")
        if detail_of(chosen):  # another face, zone or cost, which the option's description names
            action = self.state.describe(chosen)
            text = _("{player} decides to {action}.", player=player, action=action)
        elif verb_of(chosen) == terms.PLAY_LAND:
            text = _("{player} plays {card}.", **values)
        elif card.zone == terms.COMMAND:
            text = _("{player} casts the mayor, {card}.", **values)
        else:
            text = _("{player} casts {card}.", **values)
        return Remark(text, [card])

    def rule(self) -> str:
        return _("Combat damage is dealt.") if self.state.frame.cause == BY_COMBAT else ""

    def with_figures(self, card: Card) -> str:
        return self.state.describe_card(card, False)

    def attack(self, side: int, attackers: Sequence[str]) -> str:
        sentence = super().attack(side, attackers)
        return capitalised(sentence) if side == CITY else sentence

    def is_routine(self, card: Card) -> bool:
        return card.printed.stats[TYPES] & terms.LAND != 0

    def standing(self) -> str:
        game = self.state
        return _(
            "Life {life}, citizens {citizens}, boss HP {hp}.",
            life=max(game.city_life, 0),
            citizens=game.citizens(),
            hp=max(game.boss_hp, 0),
        )

    def victory(self, winner: str, ending: str) -> str:
        game = self.state
        values = {"winner": winner, "ending": ending}
        if game.active == game.enemy:
            return _("Won by {winner} in enemy turn {turn}: {ending}.", turn=game.turn, **values)
        turn = game.turns_taken - game.turn
        return _("Won by {winner} in city turn {turn}: {ending}.", turn=turn, **values)
