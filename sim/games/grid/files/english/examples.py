"""A refusal offers the nearest of these sentences. Together they show what a grid card can say."""

SENTENCES = """\
Block F, Counter 1
Regenerate 2
Shroud
This cannot attack.
This cannot move.
This cannot be blocked.
This cannot be attacked.
This can attack two targets.
This can move diagonally.
This can move and attack in the same turn.
This can attack the opponent directly.
This does not tap when it attacks.
This does not heal.
This ignores Counter.
This takes 1 less damage.
This takes no damage from spells.
This deals double damage to objects.
This enters tapped.
This gets +1/+1 for each adjacent creature you control.
This costs 1 less for each creature in your graveyard.
This taps for 2 mana.
This can be cast from your hand.
Adjacent creatures you control get +1 power.
The creature in front of this gets +0/+2.
The creature behind this has shroud.
The creature on this land gets +1 reach.
Enemy creatures in this line get -1 power.
Your spells cost 1 less to set.
You may set an additional land each turn.
While this is in area 1, it gets +1/+1.
While you have 10 or less life, this has Counter 2.
When this enters, draw a card.
When this enters, search your deck for a land and put it onto the battlefield tapped.
When this attacks, deal 1 damage to the unit behind the target.
When this is attacked, deal 1 damage to the attacker.
When this blocks, you gain 1 life.
When this moves, it gets +1 power this turn.
When this destroys a creature, it gets +1/+1 permanently.
When this deals damage to your opponent, they discard a card.
When this regenerates, draw a card.
When this dies, create a 1/1/1 Skeleton token on this square.
When another creature you control dies, your opponent loses 1 life.
When a creature moves onto this land, heal it.
When you activate a spell, deal 1 damage to your opponent.
When an enemy creature attacks, deal 2 damage to it.
At the beginning of your upkeep, you may pay 1 mana to draw a card.
At the end of your turn, untap this.
Tap: deal 1 damage to an enemy creature in this line.
Tap: gain 1 mana.
Pay 2, sacrifice this: destroy target object.
Deal 3 damage to target creature or player.
Choose a line. Deal 2 damage to each enemy unit in that line.
Destroy target enemy creature with power 2 or less.
Destroy target set spell.
Counter target spell.
Cancel the attack.
Return target creature to its owner's hand.
Return a creature from your graveyard to the battlefield.
Target creature gets +2/+2 until end of turn.
Target creature loses all abilities until end of turn.
Tap target enemy creature. It does not untap during its next untap step.
Untap target creature you control. It can act again.
Move target creature to an adjacent square.
Push target enemy creature back one square.
Move target creature you control to any empty square.
Swap two creatures you control.
Heal 2 damage from target unit.
Prevent the next 3 damage to target creature this turn.
Look at the top 3 cards of your deck. Put one into your hand and the rest on the bottom.
Look at your opponent's hand.
Your opponent sacrifices a creature.
You may discard a card. If you do, draw two cards.
Choose one: draw a card; or gain 3 life.
This enters with two charge counters.
This gets +1 power for each charge counter on it.
Remove a charge counter from this: draw a card.
At the beginning of your upkeep, put a doom counter on this. If it has 3 doom counters, destroy it.
Units cannot be summoned on this square.
This cannot attack unless you control three or more lands.
This has shroud as long as it is untapped.
This cannot be targeted by enemy spells.
This creature's power is equal to the number of cards in your hand.
The first creature you summon each turn costs 1 less.
If this would be destroyed, you may discard a card instead.
When this enters, sacrifice another creature. If you cannot, you lose 3 life.
When this enters, tap target creature. It does not untap as long as this remains on the field.
When this is dealt damage, deal that much damage to your opponent.
When this dies, return it to its owner's hand.
When this deals damage to a creature, destroy that creature.
After this attacks, you may move it back one square.
At the end of your turn, if this did not attack this turn, heal each adjacent creature.
In your graveyard: pay 3: return this to the battlefield.
When an enemy creature moves, deal 2 damage to it.
When your opponent summons a creature, tap it.
When you are attacked, destroy the attacking creature.
Deal 4 damage to target creature. If it dies, draw a card.
Deal damage equal to the number of creatures you control to your opponent.
Create three 1/1/1 Soldier tokens in area 1.
Gain control of target enemy creature.
Set a spell from your graveyard for free.
Each player discards their hand and draws four cards.
Put the top two cards of your deck into your graveyard.
""".splitlines()
