"""A refusal offers the nearest of these sentences. Together they show what a card can say."""

SENTENCES = """\
Flying, haste
This creature can't block.
This creature can't be blocked by creatures with power 2 or less.
Other Zombies you control get +1/+1.
Enemy creatures have menace.
Creatures the players control get -1/-0.
The enemy reveals one more card each turn.
You may dispatch an additional creature.
The boss takes 1 less damage.
As long as the boss has 30 or less HP, enemy creatures get +1/+1.
As long as the city has 20 or less life, this creature gets +2/+2.
When this creature enters, each opponent discards a card.
When this creature dies, the city loses 2 life.
When the boss falls to 30 HP or less, create two 4/4 red Dragon creature tokens with flying.
Whenever this creature attacks, it gets +1/+0 until end of turn.
Whenever this creature is dispatched, draw a card.
Whenever this creature deals combat damage to the boss, draw a card.
Whenever a citizen dies, the boss regains 1 HP.
Whenever an enemy creature dies, you gain 1 life.
Whenever the boss is dealt damage, create a 1/1 red Goblin creature token.
At the beginning of your upkeep, create a 2/2 black Zombie creature token.
At the beginning of the enemy's end step, the boss regains 5 HP.
At the beginning of your upkeep, roll a d6. 1-4: Nothing. 5-6: The enemy casts one more card.
{T}: Add {G}.
{2}, {T}: Tap target creature.
Destroy target enemy creature.
Destroy the creature with the greatest power among creatures the players control.
Deal 3 damage to target creature.
Each opponent sacrifices a creature.
The defending player discards a card.
Return target creature card from your graveyard to the battlefield.
Target creature gets +2/+2 until end of turn.
Prevent all combat damage that would be dealt this turn.
Kill two citizens.
Create two citizens.
The city gains 3 life.
The boss loses 3 HP.
The enemy reveals one fewer card on its next turn.
The players can't dispatch creatures this turn.
""".splitlines()
