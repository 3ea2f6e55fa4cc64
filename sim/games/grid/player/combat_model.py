"""This model judges a board by fighting on with its units, for this turn and two more.

The reply is joined by a creature that stands for whatever the enemy may summon.
"""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from sim.engine.streams import folded, mix
from sim.engine.terms import NOBODY
from sim.games.grid.player.army import Army, life_worth
from sim.games.grid.rules.combat import THE_PLAYER
from sim.games.grid.rules.squares import SQUARES, facing_line, own_line, squares_in

GAME_POINT: Final = 5000
"""The worth of winning or saving the game, which outweighs any card."""


@final
class CombatModel:
    """This model holds both armies and any declared attack, and plays out their combat."""

    def __init__(self) -> None:
        self.attackers: Final = Army()
        """The turn player's army."""
        self.defenders: Final = Army()
        self.attacker: i64 = NOBODY
        """The square of the creature whose attack has been declared."""
        self.aim: i64 = 0
        """The targets of the declared attack, as a mask."""
        self.blocker: i64 = 0
        """The target that has blocked, as a mask."""
        self._targets: Final = vec[i64]([0] * SQUARES)
        self._killers: i64 = 0
        self._victim_square: i64 = NOBODY

    def copy_from(self, other: CombatModel) -> None:
        self.attackers.copy_from(other.attackers)
        self.defenders.copy_from(other.defenders)
        self.attacker = other.attacker
        self.aim = other.aim
        self.blocker = other.blocker

    def fingerprint(self) -> i64:
        """Returns a 63-bit hash of all that `play_out` reads."""
        key = folded(self.defenders.lands, self.defenders.expected_summon)
        if self.attacker != NOBODY:
            key = folded(folded(folded(key, self.attacker), self.aim), self.blocker)
        return mix(self.defenders.fingerprint(self.attackers.fingerprint(key)))

    def play_out(self) -> i64:
        """Returns how the turn player will stand.

        Later turns count less, as cards will be played.
        """
        first, second = self.attackers, self.defenders
        self.finish_turn()
        first.clean_up()
        now = self.lead()
        self.play_reply()
        after_reply = self.lead()
        first.begin_turn()
        self._fight(first, second)
        return now + (23 * (after_reply - now) + 5 * (self.lead() - now)) // 100

    def play_reply(self) -> None:
        first, second = self.attackers, self.defenders
        second.begin_turn()
        expected_summon = second.reinforce(first)
        self._fight(second, first)
        if expected_summon != NOBODY:
            second.remove(expected_summon)
        second.clean_up()

    def finish_turn(self) -> None:
        own = self.attackers
        if self.attacker != NOBODY and own.ready >> self.attacker & 1 and own.life > 0:
            legal = own.targets(self.attacker, self.defenders) | self.blocker
            _strike(own, self.defenders, self.attacker, self.aim & legal)
        self.attacker = NOBODY
        self._fight(own, self.defenders)

    def plan_attack(self) -> None:
        """Sets `attacker` and `aim` to the attack that the turn player should make next."""
        own, enemy = self.attackers, self.defenders
        hunting = self._find_best_kill(own, enemy)
        self.attacker = strongest(own, self._killers if hunting else self._unopposed(own))
        self.aim = 1 << self._victim_square if hunting else i64(THE_PLAYER)

    def make_attack(self) -> None:
        """Makes the attack that `plan_attack` has planned."""
        _strike(self.attackers, self.defenders, self.attacker, self.aim)
        self.attacker = NOBODY

    def aims(self) -> i64:
        """Returns the units that the turn player could kill, and the player if a line is open."""
        own, enemy = self.attackers, self.defenders
        reached = self._take_aim()
        found = reached & THE_PLAYER
        for square in squares_in(reached):
            if self._killers_for(own, enemy, square):
                found |= 1 << square
        return found

    def go_for(self, aim: i64) -> i64:
        """Makes all the attacks that one of the `aims` calls for, and returns the attackers."""
        own, enemy = self.attackers, self.defenders
        self._take_aim()
        if aim == THE_PLAYER:
            attackers = self._unopposed(own)
        else:
            attackers = self._killers_for(own, enemy, squares_in(aim)[0])
        for square in squares_in(attackers):
            _strike(own, enemy, square, aim | self._spare_aim(own, square))
        return attackers

    def _take_aim(self) -> i64:
        reached: i64 = 0
        for square in squares_in(self.attackers.ready):
            targets = self._targets[square] = self.attackers.targets(square, self.defenders)
            reached |= targets
        return reached

    def lead(self) -> i64:
        if self.defenders.life <= 0:
            return GAME_POINT + 10 * min(-self.defenders.life, 10)
        if self.attackers.life <= 0:
            return -GAME_POINT - 100 * min(-self.attackers.life, 10)
        return self.attackers.worth() - self.defenders.worth()

    def _fight(self, own: Army, enemy: Army) -> None:
        """Makes each kill that is worth more than attacking the player, and then attacks them."""
        if own.life <= 0 or enemy.life <= 0 or own.ready == 0:
            return
        while own.ready and self._find_best_kill(own, enemy):
            for square in squares_in(self._killers):
                _strike(own, enemy, square, 1 << self._victim_square | self._spare_aim(own, square))
        for square in squares_in(own.ready):
            if self._targets[square] & THE_PLAYER:
                own.tap(square)
                enemy.life -= max(0, own.pieces[square].power)

    def _spare_aim(self, own: Army, square: i64) -> i64:
        return self._targets[square] & THE_PLAYER if own.pieces[square].extra_targets else i64(0)

    def _unopposed(self, own: Army) -> i64:
        found: i64 = 0
        for square in squares_in(own.ready):
            if self._targets[square] & THE_PLAYER:
                found |= 1 << square
        return found

    def _find_best_kill(self, own: Army, enemy: Army) -> bool:
        """Finds the best kill and the attackers for it.

        Returns False if no kill is worth making.
        """
        reached: i64 = 0
        at_player: i64 = 0
        strength: i64 = 0
        for square in squares_in(own.ready):
            targets = self._targets[square] = own.targets(square, enemy)
            reached |= targets
            power = own.pieces[square].power
            strength += max(power, 0)
            if targets & THE_PLAYER:
                at_player += power
        if at_player >= enemy.life:
            return False
        most: i64 = 0
        for victim_square in squares_in(reached):
            if enemy.pieces[victim_square].toughness_left > strength:
                continue
            killers = self._killers_for(own, enemy, victim_square)
            if killers == 0:
                continue
            gain = self._gain(own, enemy, victim_square, killers, at_player)
            if gain > most:
                most = gain
                self._killers = killers
                self._victim_square = victim_square
        return most > 0

    def _killers_for(self, own: Army, enemy: Army, victim_square: i64) -> i64:
        """Returns attackers that are enough for a kill and have least else to do, or 0."""
        victim = enemy.pieces[victim_square]
        needed = victim.toughness_left + enemy.blockable_damage(victim_square)
        killers: i64 = 0
        while needed > 0:
            best: i64 = NOBODY
            least: i64 = 0
            for square in squares_in(own.ready & ~killers):
                targets = self._targets[square]
                if targets >> victim_square & 1:
                    piece = own.pieces[square]
                    price = piece.power if piece.power >= needed else 50 - piece.power
                    if targets & THE_PLAYER:
                        price += 40
                    elif facing_line(square) >> victim_square & 1:
                        price += 4  # it can use the line once that is open
                    if victim.counter >= piece.toughness_left:
                        price += 200
                    if best == NOBODY or price < least:
                        best, least = square, price
            if best == NOBODY:
                return 0
            killers |= 1 << best
            needed -= own.pieces[best].power
        return killers

    def _gain(
        self, own: Army, enemy: Army, victim_square: i64, killers: i64, at_player: i64
    ) -> i64:
        victim = enemy.pieces[victim_square]
        opens = enemy.guards & own_line(
            victim_square
        ) == 1 << victim_square and not enemy.regenerates(victim_square)
        gain = enemy.loss_at(victim_square) + 10 * victim.power
        afterwards = at_player
        for square in squares_in(own.ready):
            piece = own.pieces[square]
            if killers >> square & 1:
                if self._targets[square] & THE_PLAYER and not piece.extra_targets:
                    afterwards -= piece.power
                if victim.counter >= piece.toughness_left:
                    gain -= own.loss_at(square)
            elif opens and facing_line(victim_square) >> square & 1:
                afterwards += piece.power
        if afterwards >= enemy.life:
            return GAME_POINT
        return gain + life_worth(enemy.life - at_player) - life_worth(enemy.life - afterwards)


def strongest(army: Army, squares: i64) -> i64:
    """Returns the square with the most power, or NOBODY if none has any."""
    found: i64 = NOBODY
    most: i64 = 0
    for square in squares_in(squares):
        if army.pieces[square].power > most:
            found, most = square, army.pieces[square].power
    return found


def _strike(own: Army, enemy: Army, square: i64, aim: i64) -> None:
    power = max(0, own.pieces[square].power)
    own.tap(square)
    if aim & THE_PLAYER:
        enemy.life -= power
    countered: i64 = 0
    for target in squares_in(aim & enemy.present):
        countered += enemy.pieces[target].counter
        enemy.hurt(target, power)
    if countered:
        own.hurt(square, countered)
