"""A refusal offers the nearest of these sentences. Together they show what a card can say."""

SENTENCES = """\
Haste, Double Pressure
Attack +1000
Equip: Watcher
Legacy: draw a card.
Legacy: return this to your hand.
This cannot block.
This cannot be blocked by Ijin with power 2000 or less.
This cannot be destroyed by abilities.
This gets +1000 power for each Haikei you control.
This needs 1 less level for each Ijin in your graveyard.
Your other red Ijin get +1000 power.
Your Mahou cost 1 less.
Enemy Ijin of level 2 or less cannot attack.
Your opponent cannot use Mahou.
You may place an additional mana each turn.
While you have 2 or fewer guardians, this has haste.
During your opponent's turn, this gets +2000 power.
When this enters, draw a card.
When this enters, you get an additional summon.
When this attacks, tap target enemy Ijin.
When this blocks, it gets +2000 power this turn.
When this is blocked, your opponent discards a card.
When this wins a fight, untap it.
When this destroys a guardian, draw a card.
When this is destroyed, gain a guardian.
When this is placed in your mana zone, draw a card, then discard a card.
When you use a Mahou, this gets +1000 power this turn.
When one of your guardians is destroyed, you may draw a card.
Whenever another Ijin enters under your control, it gains haste this turn.
At the start of your main phase, you may tap this. If you do, draw a card.
At the end of your turn, if you have no cards in hand, draw a card.
Destroy target enemy Ijin with power 3000 or less.
Destroy all Haikei.
Return target Ijin to its owner's hand.
Put target enemy Ijin on the bottom of its owner's deck.
Put an Ijin of level 3 or less from your graveyard onto the battlefield.
Put the top card of your deck into your mana zone face down.
Put a card from your hand onto the battlefield as a guardian.
Turn target enemy Maryoku face down.
Target Ijin gets +2000 power and Double Pressure until end of turn.
Target enemy Ijin cannot block this turn.
Target enemy Ijin loses all abilities this turn.
Target attacking Ijin stops attacking.
Tap target enemy Ijin. It does not untap during its next start phase.
Search your deck for a Haikei and put it into your hand.
Look at the top 3 cards of your deck. Put one into your hand and the rest on the bottom.
Look at one of your guardians.
Your opponent puts the top 2 cards of their deck into their graveyard.
You may discard a card. If you do, draw two cards.
You may battle again this turn.
Choose one: draw two cards; or destroy target Haikei.
Equip a red Ijin: +1000 power
Legacy: put this into your mana zone face down.
Triumph - When this wins a fight, draw a card.
This must attack each turn if able.
This cannot attack unless you control a Haikei.
This cannot be blocked by guardians.
This cannot be chosen by your opponent's Mahou.
This counts as red and blue.
This gets +1000 power for each color in your mana zone.
This gets +500 power for each glory counter on it.
The first Mahou you use each turn costs 1 less.
Triggered abilities of enemy Ijin do not trigger.
Your opponent's Ijin enter the battlefield tapped.
Your opponent's legacies cannot be used.
Your opponent cannot draw cards by abilities.
If this would be destroyed, you may discard a card instead.
When this attacks, target enemy Ijin must block it.
When this enters, you may return a Haikei you control to your hand. If you do, draw a card.
When this is destroyed in battle, destroy the Ijin that destroyed it.
When this is put into your graveyard from your deck, put it onto the battlefield.
When this is used to pay a magic cost, draw a card.
When an enemy Ijin attacks, it gets -1000 power this turn.
At the start of your turn, put a glory counter on this. If it has 3 glory counters, draw a card.
At the end of your turn, if you did not attack this turn, gain a guardian.
Use this only if you have fewer guardians than your opponent. Draw two cards.
As an additional cost, destroy one of your Ijin.
Gain control of target enemy Ijin until end of turn.
Destroy target enemy Ijin. Its legacy cannot be used.
Destroy all enemy Ijin with power 0.
Return one of your guardians to your hand.
Return an Ijin from your graveyard to your hand.
Reveal the top card of your deck. If it is a Mahou, put it into your hand.
Look at your opponent's hand and choose a Mahou. They discard it.
Each player destroys one of their Ijin.
Draw cards equal to the number of Haikei you control.
""".splitlines()
