"""These rules read the English that the duels share. A game adds its own to a copy of them."""

from sim.notation.translation import RuleSet


def shared_rules() -> RuleSet:
    from sim.notation.english.rules import (
        abilities,
        actions,
        amounts,
        conditions,
        counters,
        groups,
        qualities,
        sentences,
        things,
        triggers,
    )

    modules = [
        abilities,
        actions,
        amounts,
        conditions,
        counters,
        groups,
        qualities,
        sentences,
        things,
        triggers,
    ]
    return RuleSet(rule for module in modules for rule in module.RULES)
