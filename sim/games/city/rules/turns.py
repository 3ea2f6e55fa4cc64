"""This module plays a whole game: the set-up, the city's opening turns, then each side in turn."""

from __future__ import annotations

from typing import Final, final

from sim.engine.nodes import Effect
from sim.engine.scopes import Frame
from sim.engine.state import State
from sim.engine.terms import PLAYING
from sim.games.city.rules.enemy import ENEMY_TURN
from sim.games.city.rules.setting_up import MULLIGANS, set_up
from sim.games.city.rules.state import City, city
from sim.magic.rules.turn import TURN, put_opening_cards_in_play
from sim.messages import _


@final
class Rules(Effect):
    """This effect plays a game. `frame.step` counts the players who have had their mulligans."""

    def run(self, state: State, frame: Frame) -> None:
        game = city(state)
        if frame.step == 0:
            game.first = game.active = 0
            set_up(game)
        if frame.step < game.enemy:
            frame.step += 1
            game.begin_for(frame.step - 1, MULLIGANS)
            return
        if game.active == game.enemy:
            game.record_turn()
        if _is_the_citys_turn_next(game):
            begin_city_turn(game)
        else:
            begin_enemy_turn(game)
        if game.turns_taken == 1:
            put_opening_cards_in_play(game)


def _is_the_citys_turn_next(game: City) -> bool:
    """With two teams, it comes to the same to take each extra turn after one's own."""
    if game.active != game.enemy and game.turns_taken < game.opening_turns:
        return True
    team = game.team(game.active)
    goes_again = game.extra_turns[team] > 0
    game.extra_turns[team] -= goes_again
    return goes_again != (game.active == game.enemy)


def begin_city_turn(game: City) -> None:
    game.turns_taken += 1
    game.citizen_losses.clear()
    game.hand_over(0)
    game.defender = game.enemy
    if game.narrating:
        game.say_heading(_("City turn {turn}", turn=game.turns_taken - game.turn))
    game.begin_for(0, TURN)


def begin_enemy_turn(game: City) -> None:
    game.begin_turn(game.enemy)
    if game.status != PLAYING:
        return
    game.turns_taken += 1
    game.defender = game.attacked_on(game.turn)
    game.ledger.begin_turn()
    game.citizen_losses.clear()
    if game.narrating:
        game.say_heading(
            _(
                "Enemy turn {turn}, against {player}",
                turn=game.turn,
                player=game.name(game.cards[game.defender]),
            )
        )
    game.begin_for(game.enemy, ENEMY_TURN)


RULES: Final = Rules()
