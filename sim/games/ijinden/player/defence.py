"""This model of how a defender blocks works on bare numbers. Sets of fighters are masks."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from sim.engine.cards import Card
from sim.engine.index import lowest_bit

MAX_FIGHTERS: Final = 60
"""The most fighters that a mask can hold."""
WIN: Final = 20_000
_SPARED_BLOCKER: Final = 110
"""About what a defender loses by blocking with a card that does not survive."""


def count_of(mask: i64) -> i64:
    count: i64 = 0
    while mask:
        mask &= mask - 1
        count += 1
    return count


@final
class Fighter:
    """A fighter is one attacker or blocker as bare numbers."""

    def __init__(self, card: Card) -> None:
        self.card = card
        self.power: i64 = 0
        self.worth: i64 = 0
        """What the fighter's side loses if it is destroyed."""
        self.threat: i64 = 0
        """The number of blockers needed to stop this blocker when it attacks in its own turn."""

        # The rest concern an attacker.
        self.needs: i64 = 1
        self.mortal = False
        self.able: i64 = 0
        """The blockers that may block this attacker."""
        self.victims: i64 = 0
        """The blockers that would not survive blocking this attacker."""
        self.bonus: i64 = 0
        """The worth of this attacker's attack triggers."""
        self.removes: i64 = 0
        """The blockers of which the attack triggers can remove one."""
        self.removes_non_blocker = False
        """Whether the attack triggers can remove an Ijin that is no blocker."""
        self.granted_pressure: i64 = 0
        """The pressure that the attack triggers give to every attacker."""


@final
class FighterList:
    """This list reuses its fighters from battle to battle."""

    def __init__(self) -> None:
        self.at = vec[Fighter]()
        self.size: i64 = 0

    @property
    def everyone(self) -> i64:
        return (1 << self.size) - 1

    def add(self, card: Card, power: i64) -> Fighter:
        if self.size == len(self.at):
            self.at = append(self.at, Fighter(card))
        fighter = self.at[self.size]
        self.size += 1
        fighter.card = card
        fighter.power = power
        return fighter

    def sort(self, sign: i64) -> None:
        """Sorts by power, rising for a sign of 1 and falling for -1. Equals keep their order."""
        for start in range(1, self.size):
            fighter = self.at[start]
            position = start
            while position > 0 and sign * (self.at[position - 1].power - fighter.power) > 0:
                self.at[position] = self.at[position - 1]
                position -= 1
            self.at[position] = fighter


@final
class Defence:
    """A defence blocks the strongest attacker first, as cheaply as leaves enough for the rest."""

    def __init__(self) -> None:
        self.attackers: Final = FighterList()
        self.blockers: Final = FighterList()
        """The blockers, the weakest first."""
        self.reserves: i64 = 0
        """The number of blockers for which the list has no room."""
        self.granted_pressure: i64 = 0
        """The least pressure that an attacker has."""
        self.premium: i64 = 0
        """What the defender would pay to keep one point of `threat`."""
        self.chosen: i64 = 0
        """The blockers of the attacker last looked at."""

    def line_up(self, attacker: Fighter) -> None:
        """Lets every blocker block the attacker, and notes which would not survive."""
        attacker.able = self.blockers.everyone
        weaker: i64 = 0
        while weaker < self.blockers.size and self.blockers.at[weaker].power <= attacker.power:
            weaker += 1
        attacker.victims = (1 << weaker) - 1 if attacker.power > 0 else i64(0)

    def needs(self, attacker: Fighter) -> i64:
        return max(attacker.needs, self.granted_pressure) if attacker.needs else i64(0)

    def can_hold(self, squad: i64, free: i64) -> bool:
        needed: i64 = 0
        rest = squad
        while rest:
            attacker = self.attackers.at[lowest_bit(rest)]
            rest &= rest - 1
            needed += self.needs(attacker)
            able = attacker.able & free
            if able != free and self._needs_within(squad, free, able) > count_of(able):
                return False
        return needed <= count_of(free) + self.reserves

    def _needs_within(self, squad: i64, free: i64, able: i64) -> i64:
        needed: i64 = 0
        while squad:
            attacker = self.attackers.at[lowest_bit(squad)]
            squad &= squad - 1
            if attacker.able & free & ~able == 0:
                needed += self.needs(attacker)
        return needed

    def block(self, attacker: Fighter, later: i64, free: i64, power: i64) -> i64:
        """Sets `chosen`, and gives the defender's gain. `power` is that of earlier blockers.

        Beyond the cheapest that make up the number, it tries each blocker that would win the
        fight, and each pair.
        """
        able = attacker.able & free
        self.chosen = self._filled(attacker, able, 0)
        best_gain = self._gain(attacker, self.chosen, power)
        best = self._gain_with_later(best_gain, later, free & ~self.chosen, -4 * WIN)
        missing = attacker.power - power
        for first in range(self.blockers.size):
            if not self._is_new(able, first):
                continue
            strength = self.blockers.at[first].power
            # Trying each also finds the block that leaves an evasive attacker its blocker.
            needs_a_partner = strength > 0 and strength < missing
            for second in range(first, self.blockers.size if needs_a_partner else first + 1):
                other = self.blockers.at[second].power
                if second == first or (able >> second & 1 and other < missing <= strength + other):
                    group = self._filled(attacker, able, 1 << first | 1 << second)
                    if group != self.chosen:
                        gain = self._gain(attacker, group, power)
                        total = self._gain_with_later(gain, later, free & ~group, best)
                        if total > best:
                            best, best_gain, self.chosen = total, gain, group
        return best_gain

    def _gain_with_later(self, gain: i64, later: i64, free: i64, rival: i64) -> i64:
        """Adds to a gain what the free blockers could win from later, weaker attackers."""
        rest = later
        idle = free
        while rest:
            attacker = self.attackers.at[lowest_bit(rest)]
            rest &= rest - 1
            killers = attacker.able & idle & ~attacker.victims
            if killers and attacker.needs and attacker.power:
                idle ^= killers & -killers
                gain += attacker.worth + _SPARED_BLOCKER
        return gain if gain <= rival or self.can_hold(later, free) else gain - WIN

    def _is_new(self, able: i64, position: i64) -> bool:
        """Tells whether a blocker may block, and is no twin of the one before it."""
        if able >> position & 1 == 0:
            return False
        if position == 0 or able >> (position - 1) & 1 == 0:
            return True
        blocker, before = self.blockers.at[position], self.blockers.at[position - 1]
        return blocker.power != before.power or blocker.worth != before.worth

    def _filled(self, attacker: Fighter, able: i64, group: i64) -> i64:
        for _ in range(self.needs(attacker) - count_of(group)):
            left = able & ~group
            survivors = left & ~attacker.victims
            group |= survivors & -survivors if survivors else self._cheapest(left)
        return group

    def _cheapest(self, among: i64) -> i64:
        cheapest: i64 = 0
        least: i64 = 0
        for position in range(self.blockers.size):
            if among >> position & 1:
                loss = self._loss(self.blockers.at[position])
                if cheapest == 0 or loss < least:
                    cheapest, least = 1 << position, loss
        return cheapest

    def _loss(self, blocker: Fighter) -> i64:
        return blocker.worth + self.premium * blocker.threat

    def _gain(self, attacker: Fighter, group: i64, power: i64) -> i64:
        gain: i64 = 0
        missing = self.needs(attacker)
        while group:
            position = lowest_bit(group)
            group &= group - 1
            blocker = self.blockers.at[position]
            missing -= 1
            power += blocker.power
            gain -= 1 + blocker.power // 2000  # of two that do the job, keep the stronger free
            if attacker.victims >> position & 1:
                gain -= self._loss(blocker)
        if missing > 0:
            return gain - WIN
        if power >= attacker.power:
            return gain + attacker.worth
        return gain - WIN if attacker.mortal else gain
