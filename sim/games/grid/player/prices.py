"""This module holds the prices that a player sets on what its valuation of a board cannot see."""

from __future__ import annotations

from typing import final

from mypy_extensions import i64


@final
class Prices:
    """Prices are in hundredths of a card. These are the heuristic's, and training fits its own."""

    def __init__(self) -> None:
        # The least gain for which a move is made, or a spell is not kept for a better moment.
        self.move: i64 = 6
        self.keeping_a_ritual: i64 = 30
        self.keeping_a_chant: i64 = 150
        self.answer: i64 = 250
        self.answer_to_attack: i64 = 250

        self.spell_bonus: i64 = 0
        self.summon_bonus: i64 = 0
        """What a spell and a summon add to their gains, as they compete for mana."""
        self.set_for_later: i64 = 20
        self.set_with_mana_open: i64 = 230
        """The worth of setting a chant and leaving its mana untapped through the enemy's turn."""
        self.mana_for_a_chant: i64 = 45
        self.mana_for_a_spell: i64 = 0
        """The hope that a spell which gains nothing yet will do so once the summons have come."""
        self.draw: i64 = 60

        self.regeneration_percent: i64 = 25
        """The share of a unit's worth that lies in leaving mana untapped to regenerate it."""
        self.lasting_percent: i64 = 100
        self.aura_percent: i64 = 100
        self.change_percent: i64 = 100
        """The share of its rating for a lasting spell, a bonus on a square and a lasting change."""
        self.aura_gain_percent: i64 = 0
        """How much it counts what a lasting spell's bonuses gain at once."""
