"""These rules read the creation of tokens and copies."""

from dataclasses import dataclass

from sim.magic.oracle.context import Context, Thing, misread_if, require
from sim.magic.oracle.grammar import constant, listed, rule, same, templates
from sim.magic.oracle.lexicon import TYPE_OF_SUBTYPE
from sim.magic.oracle.rules.predicates import becoming
from sim.magic.oracle.writing import as_theirs, sequence, times
from sim.messages import _


@dataclass(frozen=True)
class Token:
    text: str
    nouns: frozenset[str]
    manner: str = ""


_SIZELESS = "sizeless"
_UNUSUAL = {
    "Lander": '("Lander" artifact with ({2}, {T}, sacrifice this:'
    " search for 1 basic land card and put it onto battlefield tapped))",
    "Shard": '("Shard" enchantment with ({2}, sacrifice this: scry 1; draw 1))',
    "Mutagen": '("Mutagen" artifact with (as a sorcery: {1}, {T}, sacrifice this:'
    " put 1 +1/+1 counter on target creature))",
}
templates("size", {"{numeral} / {numeral}": "{0}/{1}"})
listed("colors", "color", "and", ",", ", and")
rule("colors", "colorless")(lambda _: [])
listed("subtypes", "SUBTYPE", "")
listed("card_types", "card_type", "")


@rule("token", "{size?} {colors?} {subtypes?} {card_types} token|tokens {token_text?}")
def _described(
    _: Context,
    size: str | None,
    colors: list[str] | None,
    subtypes: list[str] | None,
    types: list[str],
    text: str | None,
) -> Token:
    is_sizeless = size is None and "creature" in types
    words = [
        "0/0" if is_sizeless else size,
        *(colors or []),
        *(f'"{name}"' for name in subtypes or []),
        *types,
        text,
    ]
    nouns = frozenset({"token", *types, *(subtypes or [])})
    return Token(
        f"({' '.join(filter(None, words))})", nouns | ({_SIZELESS} if is_sizeless else set())
    )


rule("token_qualities", "with {granted}")(lambda _, granted: f"with {' and '.join(granted)}")
same("token_text", "{token_qualities}")
templates(
    "token_text",
    {
        "named {NAME} {token_qualities?}": 'named "{0}" {1}',
        "{token_qualities} named {NAME}": 'named "{1}" {0}',
    },
)


@rule("token", "{token} . it|they has|have {QUOTED}")
@rule("token", "{token} . the|those token|tokens has|have {QUOTED}")
def _afterword(context: Context, token: Token, text: str) -> Token:
    misread_if(token.text[0] != "(")
    joint = "and" if " with " in token.text else "with"
    abilities = " and ".join(f"({ability})" for ability in context.read_quoted(text))
    return Token(f"{token.text[:-1]} {joint} {abilities})", token.nouns)


@rule("tokens", "{TITLE} , a legendary {token}")
def _legend(context: Context, name: str, token: Token) -> str:
    head, joint, text = token.text[:-1].partition(" with ")
    misread_if(" named " in head)
    return _create(
        context, "1", Token(f'{head} legendary named "{name}"{joint}{text})', token.nouns), None
    )


@rule("token", "{SUBTYPE} token|tokens")
def _predefined(_: Context, name: str) -> Token:
    return Token(_UNUSUAL.get(name, name), frozenset({"token", name, TYPE_OF_SUBTYPE[name]}))


@rule("token", "of those tokens")
def _the_same(context: Context) -> Token:
    misread_if(context.copied)
    require(context.token, _("'those tokens' are not described"))
    return Token(context.token, frozenset({"token", "creature"}))


same("arriving_token", "{token}")


@rule("arriving_token", "tapped {token}")
def _tapped(_: Context, token: Token) -> Token:
    return Token(token.text, token.nouns, "tapped")


@rule("arriving_token", "{token} that's|that [are] tapped and attacking [that player|opponent]")
@rule(
    "arriving_token",
    "{token} that's tapped and attacking that player or a planeswalker they control",
)
@rule("arriving_token", "{token} . the|that|those token|tokens enter|enters tapped and attacking")
@rule("arriving_token", "tapped and attacking {token}")
def _attacking(_: Context, token: Token) -> Token:
    return Token(token.text, token.nouns, "tapped and attacking")


@rule("arriving_token", "{token} that's|that [are] attacking")
def _attacking_untapped(_: Context, token: Token) -> Token:
    return Token(token.text, token.nouns, "attacking")


@rule("tokens", "{count} {arriving_token} {per?}")
def _create(context: Context, count: str, token: Token, per: str | None) -> str:
    misread_if(_SIZELESS in token.nouns and "size equal to" not in token.text)
    count = context.settle(times(count, per))
    context.token, context.copied = token.text, None
    described = as_theirs(token.text) if context.actor else token.text
    effect = f"create {count} {described} token{'s' * (count != '1')} {token.manner}".strip()
    return context.leaving(effect, context.outcome(token.nouns, count != "1", "created"))


@rule("tokens", "a number of {arriving_token} equal to {amount}")
def _create_as_many(context: Context, token: Token, amount: str) -> str:
    return _create(context, amount, token, None)


listed("token_list", "tokens", "and", ",", ", and")
rule("action", "create|creates {token_list}")(lambda _, effects: sequence(effects))
templates("action", {"create {tokens} or {tokens}": "either ({0}) or ({1})"})


@rule("action", "create|creates {count} {copy_manner?} {copy_of} {thing} {exceptions?}")
def _copies(
    context: Context, count: str, manner: str | None, copies: str, model: Thing, but: str | None
) -> str:
    misread_if(model.parts)
    context.token, context.copied = "", None if manner or but else model
    effect = " ".join(filter(None, ["create", count, copies, model.selection, manner, but]))
    return context.leaving(
        effect, context.outcome(model.nouns | {"token"}, count != "1", "created")
    )


@rule("action", "create {count} of those tokens")
def _more_copies(context: Context, count: str) -> str:
    misread_if(context.copied is None)
    assert context.copied is not None
    return f"create {count} copies of {context.copied.ref}"


templates("copy_manner", {"tapped": "tapped", "tapped and attacking": "tapped and attacking"})
constant("copy_of", "token that's a copy of", "copy of")
constant("copy_of", "tokens that are copies of", "copies of")
listed("exception_list", "exception", "and", ",", ", and")


@rule("exceptions", "[,] except {exception_list}")
def _exceptions(context: Context, parts: list[str]) -> str:
    misread_if(context.next_word != ".")  # they run to the end of the sentence
    kept = " and ".join(part for part in parts if part in _KEPT)
    changes = " and ".join(part for part in parts if part not in _KEPT)
    return f"except ({f'{changes} keeping {kept}'.strip() if kept else changes})"


_KEPT = ("its own name", "this ability")
templates("exception", {"its name is ~": "its own name", "[it has] this ability": "this ability"})
templates(
    "exception",
    {
        "it enters with an additional {counter} counter on it": "(enters with 1 {0} counter)",
        "it enters with an additional {counter} counter on it if it's a creature": (
            "(while this is creature: enters with 1 {0} counter)"
        ),
        "it enters with an additional {counter} counter on it if it's a planeswalker": (
            "(while this is planeswalker: enters with 1 {0} counter)"
        ),
        "it's a|an {card_type} and it loses all other card types": "only type {0}",
    },
)


rule("exception", "it's|they're {shape} {shape_text?} {keeping?}")(
    lambda context, *slots: " and ".join(becoming(context, *slots))
)
rule("exception", "[it|they] [the token] has|have {granted}")(
    lambda _, granted: " and ".join(granted)
)
templates(
    "exception",
    {
        "it isn't legendary": "no type legendary",
        "it's not legendary": "no type legendary",
        "the token isn't legendary": "no type legendary",
        "they're not legendary": "no type legendary",
        "they aren't legendary": "no type legendary",
        "the tokens aren't legendary": "no type legendary",
        "the token is [a] {size}": "base size {0}",
        "it's [a] {size}": "base size {0}",
        "they're [a] {size}": "base size {0}",
        "it's legendary [in addition to its other types]": "type legendary",
        "it's a|an {SUBTYPE} in addition to its other [creature] types": 'trait "{0}"',
        "it's a|an {card_type} in addition to its other types": "type {0}",
    },
)


@rule("action", "create a {copy_of} {thing} and that's tapped and attacking {exceptions?}")
def _attacking_copy(context: Context, copies: str, model: Thing, but: str | None) -> str:
    return _copies(context, "1", "tapped and attacking", copies, model, but)


@rule("action", "create|creates {count} {copy_of} {thing} {exceptions?} {joining_the_attack}")
def _copies_that_attack(
    context: Context, count: str, copies: str, model: Thing, but: str | None, manner: str
) -> str:
    return _copies(context, count, manner, copies, model, but)


for _joining in (
    ". the|that|those token|tokens enter|enters tapped and attacking",
    "and that are tapped and attacking",
):
    constant("joining_the_attack", _joining, "tapped and attacking")


@rule("action", "create {count} {copy_of} {thing} {per}")
def _copies_per(context: Context, count: str, copies: str, model: Thing, per: str) -> str:
    return _copies(context, times(count, per), None, copies, model, None)


listed("token_options", "tokens", ",")


@rule("action", "create your choice of {token_options} [,] or {tokens}")
def _create_any(_: Context, earlier: list[str], last: str) -> str:
    return "either " + " or ".join(f"({option})" for option in (*earlier, last))


@rule("tokens", "half {count} {arriving_token} , rounded {rounding}")
def _create_half(context: Context, count: str, token: Token, rounding: str) -> str:
    return _create(context, f"(half of {count} rounded {rounding})", token, None)


@rule("token", "{colors} {subtypes} creature token {token_text?} {size_in_words}")
def _sized_afterwards(
    context: Context, colors: list[str], subtypes: list[str], text: str | None, size: str
) -> Token:
    return _described(context, size, colors, subtypes, ["creature"], text)


templates(
    "size_in_words",
    {
        "with power equal to {amount} and toughness equal to {amount}": "{0}/{1}",
        ". its power is equal to {amount} and its toughness is equal to {amount}": "{0}/{1}",
        "with base power and toughness each equal to {amount}": "{0}/{0}",
    },
)
rule("token", "{size?} {colors} snow {subtypes?} {card_types} token|tokens {token_text?}")(
    lambda t, size, colors, subtypes, types, text: _described(
        t, size, colors, subtypes, [*types, "snow"], text
    )
)


@rule("token", "{size} {subtypes} creature token that's {colors}")
def _colored_afterwards(
    context: Context, size: str, subtypes: list[str], colors: list[str]
) -> Token:
    return _described(context, size, colors, subtypes, ["creature"], None)


templates(
    "role", {name.lower(): name for name in ("Cursed", "Monster", "Royal", "Virtuous", "Wicked")}
)
templates("role", {"{SUBTYPE}": "{0}", "young {SUBTYPE}": "Young {0}"})


@rule("action", "create|creates a {role} {SUBTYPE} token attached to {thing}")
def _create_role(context: Context, role: str, subtype: str, host: Thing) -> str:
    misread_if(subtype != "Role")
    return context.handle(host, f"create 1 {role} Role token attached to {{}}".format)


constant(
    "token",
    "walker token|tokens",
    Token('(2/2 black "Zombie" creature named "Walker")', frozenset({"token", "creature"})),
)
