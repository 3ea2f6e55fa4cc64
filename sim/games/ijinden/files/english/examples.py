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
""".splitlines()
