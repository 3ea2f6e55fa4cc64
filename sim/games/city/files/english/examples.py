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
This creature attacks each combat if able.
This creature can't attack unless you control an artifact.
This creature enters with two +1/+1 counters on it.
This creature gets +1/+1 for each other Zombie on the battlefield.
This creature has first strike as long as it's attacking.
This creature's power is equal to the number of lands you control.
Your mayor has hexproof.
Creatures your team controls get +0/+1.
Creature spells you cast cost {1} less to cast.
Spells the players cast cost {1} more.
Creatures the players control enter tapped.
Creatures with power 2 or less can't attack.
The city can't gain life.
If a creature would die, exile it instead.
If a creature would deal combat damage to the boss, it deals that much damage minus 1 instead.
When this creature dies, return it to its owner's hand.
When this creature enters, exile target creature until this creature leaves the battlefield.
Whenever this creature blocks, it gets +0/+2 until end of turn.
Whenever this creature attacks and isn't blocked, kill two citizens.
Whenever another creature you control enters, put a +1/+1 counter on this creature.
Whenever you cast an instant or sorcery spell, scry 1. This triggers only once each turn.
Whenever a teammate casts a spell, you may pay {1}. If you do, draw a card.
Whenever the enemy casts a creature spell, you gain 1 life.
Whenever the city loses life, put a rage counter on this creature.
Whenever one or more creatures you control deal combat damage to the boss, draw a card.
At the beginning of the enemy's end step, if the city didn't lose life this turn, draw a card.
At the beginning of every third enemy turn, destroy a random land.
At the beginning of your end step, sacrifice this creature unless you pay {2}.
Remove three rage counters from this creature: Destroy target artifact.
{1}, Sacrifice another creature: You gain life equal to its toughness.
{T}: Prevent the next 2 damage that would be dealt to the attacked player this turn.
Prevent all damage that would be dealt to the city this turn.
Counter target spell.
Choose one — • Destroy target artifact. • You gain 4 life.
You may put a land card from your hand onto the battlefield tapped.
Each player draws a card.
Each opponent may discard a card. Each opponent who doesn't loses 1 life.
Each opponent sacrifices a creature with the greatest power.
Target player draws two cards.
Search your library for a basic land card, put it onto the battlefield tapped, then shuffle.
Look at the top three cards of the enemy's library, then put them back in any order.
Look at the top two cards of your library. Put one of them into your hand and the other on the bottom of your library.
The enemy mills three cards.
Exile the top card of the enemy's library.
Return a random creature card from the enemy's graveyard to the battlefield.
Return target creature to its owner's hand.
Tap target creature. It doesn't untap during its controller's next untap step.
Gain control of target creature until end of turn. Untap it. It gains haste until end of turn.
Target creature you control fights target creature you don't control.
Create a token that's a copy of target creature.
Deal damage equal to the number of citizens to target creature.
Creatures can't attack you unless their controller pays {2} for each of those creatures.
Remove X charge counters from this creature: It deals X damage to target creature.
""".splitlines()  # noqa: E501
