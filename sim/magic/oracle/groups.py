"""A group describes cards, such as "other Elves you control", and writes them in the notation."""

from __future__ import annotations

from dataclasses import dataclass, replace

from sim.magic.oracle.lexicon import PERMANENT_TYPES, TYPE_OF_SUBTYPE


@dataclass(frozen=True)
class Group:
    kinds: tuple[tuple[str, ...], ...] = ((),)
    """The alternatives, each a run of adjectives. Types and subtypes count as adjectives."""
    noun: str = "permanent"
    """The head noun: `permanent`, `card`, `permanent card`, `spell` or `player`."""
    adjectives: tuple[str, ...] = ()
    qualifiers: tuple[str, ...] = ()
    zone: str = ""
    plural: bool = False
    is_qualified: bool = False
    """Whether words followed the noun."""
    of_the_last: tuple[str, ...] = ()
    """The qualifiers of the last alternative alone, as in "artifact or creature with flying"."""
    is_closed: bool = False
    """Whether the group ends in a phrase to which any further words would belong."""
    has_left: bool = False
    """Whether the ability has moved them, as it has the "creatures exiled this way"."""

    @property
    def _origin(self) -> str:
        """Returns the qualifier that names the permanents that have left, if these are such."""
        among = [words for words in self.qualifiers if words.startswith("among ")]
        return among[-1] if self.has_left and self.noun == "permanent" and among else ""

    @property
    def as_last_known(self) -> Group:
        """Returns the group for counting: a land that was a creature as it left is one of them."""
        among = self._origin
        if not among or "(" in among:  # only a name remembers what its cards were
            return self.where_they_went
        return self.without(among).narrowed(f"as they were {among}")

    @property
    def where_they_went(self) -> Group:
        """Returns the cards that those permanents became, since only these can be named."""
        among = self._origin
        if not among:
            return self
        kind = replace(self.without(among), plural=False)
        was_one = f"for which as U (there is a {kind} as they were among U)"
        return Group(noun="card", qualifiers=(was_one, among), plural=self.plural)

    def described(self, *adjectives: str) -> Group:
        return replace(self, adjectives=(*adjectives, *self.adjectives))

    @property
    def is_card(self) -> bool:
        return self.noun.endswith("card")

    @property
    def is_placed(self) -> bool:
        """Returns whether the group says where to look for its cards."""
        among = any(words.startswith("among ") for words in self.qualifiers)
        return bool(self.zone) or among or not self.is_card

    @property
    def nouns(self) -> frozenset[str]:
        """Returns the words by which a later "that ..." may point to the group."""
        words = {word.strip('"') for kind in self.kinds for word in kind}
        implied = {TYPE_OF_SUBTYPE[word] for word in words if word in TYPE_OF_SUBTYPE}
        side = ["enemy's"] if "enemy" in self.adjectives and self.noun != "player" else []
        return frozenset({*words, *implied, *self.noun.split(), *side})

    @property
    def limits_on_picks(self) -> list[str]:
        return [words for words in self.qualifiers if words.startswith("picked ")]

    def narrowed(self, *qualifiers: str) -> Group:
        return replace(self, qualifiers=(*self.qualifiers, *qualifiers))

    def without(self, words: str) -> Group:
        """Returns the group without one of its adjectives or qualifiers."""
        adjectives = tuple(other for other in self.adjectives if other != words)
        qualifiers = tuple(other for other in self.qualifiers if other != words)
        return replace(self, adjectives=adjectives, qualifiers=qualifiers)

    def __str__(self) -> str:
        if self.of_the_last:
            earlier = replace(self, kinds=self.kinds[:-1], of_the_last=())
            last = replace(earlier, kinds=self.kinds[-1:]).narrowed(*self.of_the_last)
            return f"({earlier} or {last})"
        shared = [word for word in self.kinds[0] if all(word in kind for kind in self.kinds)]
        rests = [[word for word in kind if word not in shared] for kind in self.kinds]
        if len(rests) > 1 and any(len(rest) != 1 for rest in rests):
            return f"({' or '.join(str(replace(self, kinds=(kind,))) for kind in self.kinds)})"
        either = [rest[0] for rest in rests if rest]
        noun = self.noun.split()[0]
        if noun == "permanent":
            types = [word for word in shared if word in PERMANENT_TYPES]
            if types:
                noun = types[-1]
                shared.remove(noun)
            elif either and all(word in PERMANENT_TYPES for word in either):
                noun, either = "/".join(either), []
        words = [*self.adjectives, *shared, *([f"({' or '.join(either)})"] if either else [])]
        words.append(noun + "s" * (self.plural and "/" not in noun))
        words += [f"in {self.zone}"] if self.zone else []
        return " ".join([*words, *sorted(self.qualifiers, key=_comes_last)])


def _comes_last(qualifier: str) -> bool:
    return qualifier.startswith(("among ", "as they were ", "with the "))
