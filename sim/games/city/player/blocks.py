"""This module plans all of the team's blocks at once, the most useful one first."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from sim.engine.actions import PASS, action
from sim.engine.cards import Card
from sim.engine.terms import FOREVER, NOBODY
from sim.games.city.player.fights import (
    DESPERATE,
    Fighter,
    Squad,
    block_gain,
    enlist,
    exchange,
    kills,
)
from sim.games.city.player.judge import CityJudge
from sim.games.city.rules.state import City
from sim.magic.rules.cards import magic_card
from sim.magic.rules.combat import (
    LAST_PICKED,
    WHAT_IT_BLOCKS,
    WHO_BLOCKS,
    WHO_HELPS,
    attackers,
    blocks_left,
    can_block,
    free_blockers,
)
from sim.magic.terms import BLOCK, BLOCK_WITH, MENACE, TRAMPLE

_SECOND_BLOCKER: Final = 30
_MOST_FIGHTS: Final = 12
"""The most blocked attackers, strongest first, that are weighed for further blockers."""


@final
class Fight:
    """A fight is a blocked attacker, as its blockers so far leave it."""

    def __init__(self, game: City, card: Card, worth: i64) -> None:
        self.card = card
        self.rest = Fighter(game, card)
        self.rest.worth = worth
        self.through = self.rest.damage()
        """The damage that it will deal to the city."""
        self.blockers: i64 = 0

    def join(self, game: City, blocker: Fighter) -> None:
        rest = self.rest
        if kills(game, blocker, rest):
            rest.worth = 0
        rest.health -= blocker.damage()
        self.through = max(self.through - blocker.health, 0) if rest.keywords & TRAMPLE else i64(0)
        self.blockers += 1

    def gain(self, game: City, blocker: Fighter, life_price: i64) -> i64:
        return exchange(game, blocker, self.rest) + life_price * min(self.through, blocker.health)


@final
class Block:
    def __init__(self, blocker: Card, attacker: Card, earlier: i64) -> None:
        self.blocker = blocker
        self.attacker = attacker
        self.earlier = earlier
        """The number of the attacker's blockers before this one."""


@final
class BlockPlan:
    """The plan is followed until the blocks that have been declared depart from it."""

    def __init__(self, judge: CityJudge) -> None:
        self.judge: Final = judge
        self.game: Final = judge.game
        self._reading: i64 = NOBODY
        self._blocks: list[Block] = []
        """The blocks still to be declared, the next one last."""

    def next_block(self) -> i64:
        game = self.game
        is_under_way = self._reading == self.judge.reading and game.frame[LAST_PICKED] != 0
        option = self._planned() if is_under_way else i64(NOBODY)
        if not game.options.has(option):
            self._reading = self.judge.reading
            self._blocks = Defense(self.judge).best_blocks()
            self._blocks.reverse()
            option = self._planned()
        return option if game.options.has(option) else game.options.at(0)

    def _planned(self) -> i64:
        """Returns the plan's answer to the question, or `NOBODY` if the plan did not foresee it."""
        blocks, frame = self._blocks, self.game.frame
        while blocks and blocks[-1].blocker.blocks == blocks[-1].attacker.index:
            blocks.pop()
        if len(blocks) == 0:
            return PASS
        block = blocks[-1]
        if magic_card(block.attacker).blockers != block.earlier:
            return NOBODY
        if frame.step == WHAT_IT_BLOCKS:
            is_foreseen = frame[LAST_PICKED] == block.blocker.index
            return action(BLOCK, block.attacker.index) if is_foreseen else i64(NOBODY)
        if frame.step == WHO_HELPS and frame[LAST_PICKED] != block.attacker.index:
            return NOBODY
        return action(BLOCK_WITH, block.blocker.index)


@final
class Defense:
    """A defense is a model of one combat, in which blocks are made without being declared."""

    def __init__(self, judge: CityJudge) -> None:
        game = judge.game
        self.judge: Final = judge
        self.game: Final = game
        self.blocks: list[Block] = []
        self.allowed = vec[i64]([blocks_left(game, seat) for seat in range(game.seats)])
        self.free: list[Squad] = []
        self.unblocked: list[Squad] = []
        self.fights: list[Fight] = []
        self.unblocked_power: i64 = 0
        self.incoming: i64 = 0
        """The damage that the city will take: the unblocked power, and what tramples over."""
        for card in free_blockers(game):
            enlist(game, self.free, card)
        for card in attackers(game):
            if magic_card(card).blocked:
                fight = self._fight_so_far(card)
                self._keep(fight)
                self.incoming += fight.through
            else:
                enlist(game, self.unblocked, card)
        for squad in self.unblocked:
            self.unblocked_power += squad.size() * judge.fighter(squad).damage()
        self.incoming += self.unblocked_power
        for squad in self.free + self.unblocked:
            squad.cards.reverse()  # of like creatures the first is on offer

    def best_blocks(self) -> list[Block]:
        frame = self.game.frame
        last = self.game.cards[frame[LAST_PICKED]]
        if frame.step == WHO_HELPS:
            self._help_in(self._fight_so_far(last))
        elif frame.step != WHO_BLOCKS:
            self._block_best([squad for squad in self.free if squad.card is last], -FOREVER)
        while self._block_best(self.free, 0):
            pass
        return self.blocks

    def _fight_so_far(self, attacker: Card) -> Fight:
        game = self.game
        for fight in self.fights:
            if fight.card is attacker:
                return fight
        fight = Fight(game, attacker, self.judge.death(attacker))
        for card in game.blockers_of(attacker):
            fight.join(game, Fighter(game, card))
        return fight

    def _keep(self, fight: Fight) -> None:
        at = len(self.fights)
        while at > 0 and self.fights[at - 1].rest.power < fight.rest.power:
            at -= 1
        self.fights.insert(at, fight)
        if len(self.fights) > _MOST_FIGHTS:
            self.fights.pop()

    def _life_price(self) -> i64:
        if self.incoming >= self.game.citizens():
            return DESPERATE
        self.judge.suppose_unblocked(self.unblocked_power)
        return self.judge.life_price

    def _is_free(self, squad: Squad) -> bool:
        return squad.size() > 0 and self.allowed[squad.card.controller] > 0

    def _block_best(self, squads: list[Squad], bar: i64) -> bool:
        """Makes the best block by one of the squads, if its merit is above the bar."""
        game, judge, price = self.game, self.judge, self._life_price()
        best: Squad | None = None
        victim: Squad | None = None
        joined: Fight | None = None
        for squad in squads:
            if not self._is_free(squad):
                continue
            blocker = judge.fighter(squad)
            for threat in self.unblocked:
                if threat.size() > 0:
                    attacker = judge.fighter(threat)
                    gain = block_gain(game, blocker, attacker, price)
                    if attacker.keywords & MENACE:
                        gain -= _SECOND_BLOCKER
                    if _merit(gain, blocker) > bar and self._may_stop(squad, attacker):
                        best, victim, joined, bar = squad, threat, None, _merit(gain, blocker)
            for fight in self.fights:
                merit = _merit(fight.gain(game, blocker, price), blocker)
                if merit > bar and can_block(game, squad.card, fight.card):
                    best, victim, joined, bar = squad, None, fight, merit
        if best is not None and joined is not None:
            self._join(best, joined)
        elif best is not None and victim is not None:
            fight = Fight(game, victim.cards.pop(), judge.fighter(victim).worth)
            self.unblocked_power -= fight.through
            self._keep(fight)
            self._join(best, fight)
            if fight.rest.keywords & MENACE:
                self._help_in(fight)
        return best is not None

    def _may_stop(self, squad: Squad, attacker: Fighter) -> bool:
        if not can_block(self.game, squad.card, attacker.card):
            return False
        if attacker.keywords & MENACE == 0:
            return True
        seat = squad.card.controller
        for helper in self.free:
            if helper.card.controller == seat and self.allowed[seat] < 2:
                continue
            is_there = self._is_free(helper) and (helper is not squad or squad.size() > 1)
            if is_there and can_block(self.game, helper.card, attacker.card):
                return True
        return False

    def _help_in(self, fight: Fight) -> None:
        """Adds the second blocker that menace demands."""
        best: Squad | None = None
        most, price = i64(0), self._life_price()
        for squad in self.free:
            if self._is_free(squad) and can_block(self.game, squad.card, fight.card):
                helper = self.judge.fighter(squad)
                merit = _merit(fight.gain(self.game, helper, price), helper)
                if best is None or merit > most:
                    best, most = squad, merit
        if best is not None:
            self._join(best, fight)

    def _join(self, squad: Squad, fight: Fight) -> None:
        self.blocks.append(Block(squad.cards.pop(), fight.card, fight.blockers))
        self.allowed[squad.card.controller] -= 1
        self.incoming -= fight.through
        fight.join(self.game, self.judge.fighter(squad))
        self.incoming += fight.through


def _merit(gain: i64, blocker: Fighter) -> i64:
    """Orders blocks by their gain. Of two blockers that do as well, the lesser goes first."""
    return 64 * gain - min(blocker.health, 63)
