"""These rules read a chant that names the attack, move, summon or activation that it answers."""

import re
from dataclasses import replace

from sim.games.grid.files.english.board import CREATURE
from sim.games.grid.files.english.playing import card_of
from sim.notation.english.context import Context, Group, Noun, Thing, reject_if
from sim.notation.english.rules.abilities import Meaning
from sim.notation.english.rules.groups import Qualifier
from sim.notation.english.rules.sentences import Sentence, flow
from sim.notation.translation import RuleSet
from sim.notation.writing import in_a_row

RULES = RuleSet()
rule, same, spellings, templates = RULES.rule, RULES.same, RULES.spellings, RULES.templates

spellings(
    "answering",
    "",
    "[activate|use|play|cast] [this] [card|chant] [only] when|whenever",
    "[you] can|may [only] activate|use|play this [card|chant] [only] when|whenever",
    "[activate|use|play|cast] [this] [card|chant] [only] in response|answer to",
)


@rule("answer", "{answering} {picked} {answered}")
def _answer(context: Context, _when: str, thing: Thing, state: Qualifier) -> str:
    """A chant that names an attack or a summon can be activated only in answer to one."""
    reject_if(card_of(context).type != "chant" or not context.is_spell or thing.quantifier != "one")
    group = replace(thing.group, zone=state.zone)
    if state.adjective:
        group = group.described(state.adjective)
    thing.reference, thing.quantifier = "W", ""
    if state.adjective == "attacking":
        context.roles["attacker"] = "W"
    context.choices = [choice for choice in context.choices if choice is not thing]
    context.clause += 1
    return (
        f"choose one {replace(group, qualifiers=(*group.qualifiers, *filter(None, [state.words])))}"
        f" as W:"
    )


spellings("answered", Qualifier(adjective="attacking"), "attacks|attacking", "declares an attack")
spellings("answered", Qualifier(adjective="attacked"), "is|being attacked")
spellings("answered", Qualifier(adjective="moving"), "moves|moving", "would move")
spellings("answered", Qualifier(zone="chain"), "is|being summoned|activated")


@rule("answer", "{answering} [your|the|an] opponent attacks", "{answering} [an] [enemy] attack")
def _answer_to_an_attack(context: Context, when: str) -> str:
    attacker = context.picked("one", Group((CREATURE,), False, "enemy"))
    context.player = "opponent"
    return _answer(context, when, attacker, Qualifier(adjective="attacking"))


rule("answer", "{answering} you are attacked [directly]")(
    lambda t, when: f"choose one own attacked player: {_answer_to_an_attack(t, when)}"
)


@rule("answer", "{answering} {picked} attacks {victim} [directly]")
def _answer_to_an_attack_on(context: Context, when: str, attacker: Thing, victim: Thing) -> str:
    if victim.reference == "you":
        target = "one own attacked player"
    else:
        reject_if(victim.quantifier != "one")
        target = f"one {victim.group.described('attacked')} as V"
        context.choices = [choice for choice in context.choices if choice is not victim]
        victim.reference, victim.quantifier = "V", ""
    return f"choose {target}: {_answer(context, when, attacker, Qualifier(adjective='attacking'))}"


@rule("answer", "{answering} [your|the|an] opponent summons|activates|casts {picked}")
def _answer_to_a_play(
    context: Context, when: str, thing: Thing, state: Qualifier | None = None
) -> str:
    thing.group, context.player = thing.group.on_side("enemy"), "opponent"
    return _answer(context, when, thing, state or Qualifier(zone="chain"))


rule("answer", "{answering} [your|the|an] opponent attacks with {picked}")(
    lambda t, when, thing: _answer_to_a_play(t, when, thing, Qualifier(adjective="attacking"))
)
rule("answer", "{answering} [your|the|an] opponent moves {picked}")(
    lambda t, when, thing: _answer_to_a_play(t, when, thing, Qualifier(adjective="moving"))
)


@rule(
    "answer", "[activate|use|play] [this] [only] in response|answer to a|an {side?} {announcement}"
)
def _answer_to_any(context: Context, side: str | None, noun: str) -> str:
    thing = context.picked("one", Group((Noun(noun, f"{noun}s"),), False, side or ""))
    return _answer(context, "", thing, Qualifier(zone="chain"))


@rule("ability", "{answer} ,|:|. {sentences}")
def _answering(_: Context, choice: str, sentences: list[Sentence]) -> Meaning:
    """A unit that is being summoned can only be sent away. All else waits for it to arrive."""
    steps = flow(sentences)
    about_it = [step for step in steps if re.search(r"\bW\b", step)]
    is_a_summon = re.search(r"(creature|object|unit)\S* in chain", choice)
    if is_a_summon and not all(step.startswith("put W ") for step in about_it):
        side = "enemy " if " enemy " in choice else "own " if " own " in choice else ""
        then = re.sub(r"\bW\b", "that card", in_a_row(steps))
        steps = (f"the next time this turn that {side}{is_a_summon[1]}s enter: {then}",)
    return Meaning(instructions=(choice, *steps), ends_in_effects=True)
