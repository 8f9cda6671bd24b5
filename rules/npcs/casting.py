"""Picks the words for NPCs, repeating nothing until a list runs out."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import count, product
from random import Random

from rules.npcs.lists import Concept, Temper, names, phrases, suited
from rules.npcs.persona import Kind, Persona

# Asked for anyone at all, a narrator most often wants a person.
SHARES: dict[Kind, int] = {"person": 5, "beast": 2, "monster": 3, "machine": 1}


class Casting:
    def __init__(self, chance: Random, taken: Iterable[str] = ()) -> None:
        self.chance = chance
        self.taken = {name.casefold() for name in taken}
        self.used: Counter[str] = Counter(name.partition(" ")[0] for name in self.taken)

    def freshest(self, texts: Sequence[str]) -> str:
        """One of those used least so far. One listed twice is twice as likely."""
        fewest = min(self.used[text.casefold()] for text in texts)
        text = self.chance.choice([text for text in texts if self.used[text.casefold()] == fewest])
        self.used[text.casefold()] += 1
        return text

    def concept(self, choices: Sequence[Concept]) -> Concept:
        by_role = {concept.role: concept for concept in choices}
        return by_role[self.freshest([each.role for each in choices for _share in range(SHARES[each.kind])])]

    def name(self, concept: Concept) -> str:
        firsts, seconds = names(concept.kind, concept.setting, concept.temper)
        name = f"{self.freshest(firsts)} {self.freshest(seconds)}"
        if name.casefold() in self.taken:
            every = map(" ".join, product(*names(concept.kind, concept.setting)))
            free = [each for each in every if each.casefold() not in self.taken]
            name = self.chance.choice(free) if free else numbered(name, 1, self.taken)[0]
        self.taken.add(name.casefold())
        return name

    def persona(self, concept: Concept, temper: Temper = frozenset()) -> Persona:
        """Each phrase agrees with the concept, with `temper` and with the phrases before it."""
        temper |= concept.temper
        chosen = {}
        for topic in ("marks", "wants", "manners"):
            tempers = dict(suited(phrases(concept.kind, concept.setting, topic), temper))
            chosen[topic] = self.freshest(list(tempers))
            temper |= tempers[chosen[topic]]
        mark = chosen["marks"]
        return Persona(
            kind=concept.kind,
            setting=concept.setting,
            role=concept.role,
            concept=concept.role,
            look=f"{concept.look}; {mark}" if concept.look else mark.capitalize(),
            want=chosen["wants"],
            manner=chosen["manners"],
        )


def numbered(name: str, how_many: int, taken: Iterable[str]) -> list[str]:
    """The first free names of the form "Wolf 1", "Wolf 2"."""
    used = {each.casefold() for each in taken}
    free = (each for number in count(1) if (each := f"{name} {number}").casefold() not in used)
    return [next(free) for _copy in range(how_many)]
