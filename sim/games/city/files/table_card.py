"""The table card says this of City Defense, so that a table can play from the one page."""

from sim.engine.game import CardPlan, Read, WordedAbility
from sim.games.city.spec import CityOptions
from sim.games.city.words.variant import Roll
from sim.magic.spec import MagicCardSpec
from sim.messages import Message, _, plural, sentences, verbatim

_PHRASES = {
    'attacking "Goblin" creatures have unpreventable damage': _(
        "Damage from attacking Goblins cannot be prevented."
    ),
    "when own first main phase begins: roll d6": _(
        "As the enemy's first main phase begins, roll a six-sided die:"
    ),
    "when own first main phase begins: 2 times: the enemy casts its top card": _(
        "As the enemy's first main phase begins, it casts two more cards from the top of its "
        "library."
    ),
    "the enemy casts its top card": _("The enemy casts one more card from the top of its library."),
    "all own creatures gain +1/+1 this turn": _("The enemy's creatures get +1/+1 this turn."),
    "all own creatures gain +1/+0 and wither this turn": _(
        "The enemy's creatures get +1/+0 and wither this turn."
    ),
    "all own creatures with flying gain +1/+0 this turn": _(
        "The enemy's creatures with flying get +1/+0 this turn."
    ),
    "destroy 1 enemy creature with the highest toughness": _(
        "Destroy the players' creature with the highest toughness."
    ),
    "return 1 enemy creature with the highest power to hand": _(
        "Return the players' creature with the highest power to its owner's hand."
    ),
    'this turn: when a non-citizen creature dies: create 1 (1/1 red "Goblin" creature) token': _(
        "This turn, whenever a creature other than a citizen dies, the enemy gets a 1/1 red Goblin."
    ),
    'create 1 (1/1 red "Goblin" creature) token; roll again': _(
        "The enemy gets a 1/1 red Goblin. Roll again."
    ),
    'create 1 (1/1 blue "Bird" creature with flying and haste) token': _(
        "The enemy gets a 1/1 blue Bird with flying and haste."
    ),
}
"""These phrases of the notation have players' words. Any other is printed as it was written."""

_AS_WRITTEN = _(
    "In a text as the boss's file has it, “own” is its side and “enemy” is the players."
)


def _set_up(options: CityOptions, boss: MagicCardSpec, players: int) -> list[tuple[Message, int]]:
    return [
        (_("Boss HP"), boss.hp),
        (_("City life"), options.starting_life(players)),
        (_("Set-up turns"), 1 + options.extra_turns(players)),
    ]


def _any_turn(options: CityOptions) -> Message:
    if options.reveal_schedule:
        return _("{count} a turn", count=options.reveals(len(options.reveal_schedule))[-1])
    turn = f"(t{options.reveal_offset:+})" if options.reveal_offset else "t"
    rule = verbatim(f"{turn} ÷ {options.reveal_divisor:.10g}")
    if options.reveal_cap is None:
        return rule
    return _("{rule}, at most {count}", rule=rule, count=options.reveal_cap)


def _abilities(boss: MagicCardSpec, read: Read) -> list[WordedAbility]:
    written: list[str] = []

    def worded(text: str) -> Message:
        text = " ".join(text.split())
        written.extend([] if text in _PHRASES else [text])
        return _PHRASES.get(text) or verbatim(text)

    found = []
    for text in boss.abilities:
        ability = read("ability", text)
        roll = next((node for node in ability.walk() if isinstance(node, Roll)), None)
        # A roll in the middle of a text stays there, so that the text keeps its order.
        if roll is None or not ability.text.endswith(roll.text):
            found.append(WordedAbility(worded(text)))
            continue
        rows = [
            (
                f"{row.low}–{row.high}" if row.low < row.high else str(row.low),
                worded(row.effect.text),
            )
            for row in roll.outcomes
        ]
        opening = f"{ability.text.removesuffix(roll.text)}roll d{roll.sides}"
        found.append(WordedAbility(worded(opening), rows))
    return [*found, WordedAbility(_AS_WRITTEN)] if written else found


def _reminder(options: CityOptions) -> list[Message]:
    restores = options.lifegain_restores_citizens
    return [
        _(
            "The city starts with as many 0/1 citizens as life, and each point of life lost kills "
            "one. It takes all its set-up turns before the enemy's first, and cannot attack the "
            "boss in them."
        ),
        _(
            "As its turn t starts, the enemy exiles the cards shown for that turn (round up) and "
            "casts them in order, for free. Then it casts its hand. When its library runs out, "
            "shuffle its graveyard and exile into a new one."
        ),
        _(
            "The enemy makes every choice at random. Its creatures never block, and attack "
            "whenever they can: one player a turn, in the order of the mayors' mana values, "
            "lowest first."
        ),
        plural(
            "Each other player may send {count} creature to block.",
            "Each other player may send {count} creatures to block.",
            options.dispatch,
        ),
        _(
            "If one of your permanents keeps an enemy creature from attacking, remove it from the "
            "game after combat, and the boss loses HP equal to its mana value."
        ),
        sentences(
            _("You win when the boss has no HP, and lose when the city has no life or no citizen."),
            "" if restores else _("Gaining life brings no citizen back."),
        ),
    ]


CARD_PLAN = CardPlan(
    set_up=_set_up,
    any_turn=_any_turn,
    abilities=_abilities,
    reminder=_reminder,
    covers=(
        *("boss.hp", "boss.abilities", "rules.life_base", "rules.life_per_player"),
        *("rules.setup_turns", "rules.reveal_divisor", "rules.reveal_offset", "rules.reveal_cap"),
        "rules.reveal_schedule",
    ),
)
