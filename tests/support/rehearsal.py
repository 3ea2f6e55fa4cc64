"""Plays one Magic card through two turns on a crowded table, using each thing that it can do.

Nothing has summoning sickness, and the boss counts as a player.
The player casts it, plays a land, a creature and an instant, attacks, blocks, attacks again, and
then destroys it. Every option is taken, and the heuristic picks the targets,
or else the last one is taken.
"""

from city_scenario import FOE, ME, card, seat, spell, town
from msgspec.structs import replace

from sim.engine.actions import ACCEPT, PASS, card_of, detail_of, verb_of
from sim.engine.terms import BATTLEFIELD, PLAYING
from sim.games.city.player.heuristic import CityHeuristic
from sim.magic import terms
from sim.magic.rules.priority import Priority

_LANDS = "Plains*3; Island*3; Swamp*3; Mountain*3; Forest*3; waste*2"
_PROPS = [
    card("kin", "changeling", cost="{G}", color="WUBRG", type="Legendary Creature", power=4,
         toughness=4),
    card("bat", "flying", cost="{1}{B}", power=1, toughness=3),
    card("relic", type="Artifact", cost="{2}"),
    card("omen", type="Enchantment", cost="{3}"),
    card("waste", "{T}: add {C}", type="Land", cost=""),
    card("cub", "changeling", color="WUBRG"),
    spell("trick", "draw 1; you gain 1 life", color="WUBRG"),
    spell("doom", "destroy target own permanent"),
]  # fmt: skip
_USES = (terms.CAST, terms.PLAY_LAND, terms.ACTIVATE)
_MOST_CHOICES = 1500
_PILE = "g3/3; Forest; relic; trick; cub; Swamp; omen; b1/1"


class Rehearsal:
    props = _PROPS

    def __init__(self, spec, by_heuristic=True):
        self.spec = spec
        if not (spec.cost or "land" in spec.types):  # a token, or a card for the enemy
            spec = replace(spec, cost="{0}", type=spec.type.removeprefix("Token "))
        self.game = town(
            *(seat(**zones) for zones in self.seats()),
            cards=[*self.props, spec],
            hp=500,
            rules={"boss_counts_as_player": True},
        )
        self.state = self.game.state
        self.agent = CityHeuristic() if by_heuristic else None
        self.used = set()
        self.story = []
        """The lines of the replay in which the card had a part."""
        self.table = None
        """The player's permanents and the enemy's, as the first attack begins."""
        self.game.state.rotation[1], self.game.state.rotation[0] = ME, 1
        for _ in range(_MOST_CHOICES):
            if self.state.status != PLAYING or self.state.turn > 2:
                break
            self._step()

    def seats(self):
        mine = {
            "hand": f"{self.spec.id}*2; Forest; cub; trick; doom; relic",
            "field": f"{_LANDS}; kin; w1/1*2; relic; omen",
            "graveyard": _PILE,
            "deck": f"{_PILE}; Plains; Island; Mountain",
        }
        foe = {"field": "r1/2; bat; relic; omen", "graveyard": "r1/1; relic", "deck": "r2/2*6"}
        return mine, {"field": "u1/2; Island", "hand": "relic"}, foe

    def _step(self):
        state, lines = self.state, self.game.narrator.lines
        for held in state.zone(ME, BATTLEFIELD).to_list():
            held.summoning_sick = False
        told, choice = len(lines), self._choice()
        top = state.stack[-1:] if isinstance(state.frame.node, Priority) else [state.frame]
        involved = any(self._is_it(state.card(part.source)) for part in top if part.source >= 0)
        state.apply(choice)
        for line in lines[told:]:
            if line.lstrip().startswith(("[", "=")):
                involved = False
                continue
            if line.strip().startswith(f"{self.spec.name}:"):
                involved = True
            if involved or self.spec.name in line:
                self.story.append(line.strip())

        if state.phase == terms.DECLARE_ATTACKERS and state.turn == 1 and self.table is None:
            self.table = self.at_first_attack()

    def at_first_attack(self):
        state = self.state
        return [state.list_cards(state.zone(n, BATTLEFIELD).to_list()) for n in (ME, FOE)]

    def is_also_played(self, name):
        return False

    def any_of(self, options):
        return options[-1]

    def _is_it(self, held):
        return held.printed.id == self.spec.id

    def _choice(self):
        state = self.state
        options = state.options.to_list()
        if isinstance(state.frame.node, Priority):
            return self._play(options) if state.decider == ME else PASS
        texts = self.game.options
        for option, text in zip(options, texts, strict=True):
            is_bold = text.startswith(("attack with", f"block with {self.spec.name}"))
            if option == ACCEPT or (is_bold and option != PASS and state.decider == ME):
                return option
        if state.card(max(state.frame.source, 0)).printed.id == "doom":
            return next((o for o in options if self._is_it(state.cards[card_of(o)])), options[0])
        if "choose X = 2" in texts:
            return options[texts.index("choose X = 2")]
        choice = (
            self.agent.choose(state) if self.agent and len(options) > 1 else self.any_of(options)
        )
        is_first_pick = state.describe(choice).endswith("nothing") and len(options) > 1
        return next(o for o in options if o != PASS) if is_first_pick else choice

    def _play(self, options):
        state = self.state
        uses = [option for option in options if verb_of(option) in _USES]
        uses.sort(key=lambda option: _USES.index(verb_of(option)))
        for option in uses:
            held = state.cards[card_of(option)]
            key = verb_of(option), detail_of(option), held.zone, held.definition.name
            is_ready = state.active != ME or not state.stack
            is_granted = verb_of(option) == terms.ACTIVATE and held.printed.id == "kin"
            if (self._is_it(held) or is_granted) and key not in self.used and is_ready:
                self.used.add(key)
                return option
        is_there = any(self._is_it(held) for held in state.zone(ME, BATTLEFIELD).to_list())
        is_late = state.turn == 2 and state.phase == terms.SECOND_MAIN and is_there
        for option in uses if not state.stack and state.active == ME else ():
            name = state.cards[card_of(option)].printed.id
            is_due = name in ("Forest", "cub", "trick", "doom" * is_late)
            if (is_due or self.is_also_played(name)) and name not in self.used:
                self.used.add(name)
                return option
        return PASS

    def outcome(self):
        """Where every card has ended, and the life totals."""
        state = self.state
        places = [
            (number, zone, sorted(map(state.describe_card, state.zone(number, zone).to_list())))
            for number in range(state.seats)
            for zone in range(1, terms.EXILE + 1)
        ]
        return state.city_life, state.boss_hp, places
