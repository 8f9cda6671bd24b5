"""Keeps one person's drafts and bestiary for one game."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from django.db.models import QuerySet
from django.db.models.functions import Lower
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from campaigns.accounts.locking import locking
from campaigns.core.refs import new_ref
from characters.workshop.designs import Design, Profile
from characters.workshop.models import Creature
from rules.errors import Refusal

MOST_DRAFTS = 40
MOST_KEPT = 5000
MOST_SEARCH_WORDS = 8


def profile_of(creature: Creature) -> Profile:
    return Profile(creature.system, Design.checked(creature.data), creature.ref)


def _hold(creature: Creature, design: Design) -> Creature:
    profile = Profile(creature.system, design)
    creature.data, creature.name, creature.rung = design.stored(), design.name, profile.match.rung.key
    creature.tags = f",{','.join(design.tags)}," if design.tags else ""
    texts = [design.name, profile.sort, *(line.text for line in profile.lines), *design.tags, design.notes]
    creature.words = " ".join(texts).casefold()
    return creature


def change(creature: Creature, design: Design) -> None:
    if design.but(locks=()) != Design.checked(creature.data).but(locks=()):
        creature.before = creature.data
        creature.version += 1
    _hold(creature, design).save()


@dataclass(frozen=True)
class Bestiary:
    owner: int  # a person's id
    system: str

    @property
    def everything(self) -> QuerySet[Creature]:
        return Creature.objects.filter(owner_id=self.owner, system=self.system)

    @property
    def kept(self) -> QuerySet[Creature]:
        return self.everything.filter(kept=True).order_by(Lower("name"), "pk")

    @property
    def recent(self) -> list[Creature]:
        """Newest first, kept or not."""
        return list(self.everything.order_by("-touched", "pk").defer("before", "words")[:MOST_DRAFTS])

    def batch(self, key: str) -> QuerySet[Creature]:
        return self.everything.filter(batch=key).order_by("pk")

    def get(self, ref: str) -> Creature:
        return get_object_or_404(self.everything, ref=ref)

    @contextmanager
    def changing(self, ref: str) -> Iterator[Creature]:
        with locking(self.owner):
            yield self.get(ref)

    def add(self, designs: Iterable[Design], key: str = "", kept: bool = False) -> list[Creature]:
        """A retry with the same key gets the first result."""
        key, now = key or new_ref(), timezone.now()
        with locking(self.owner):
            if made := list(self.batch(key)):
                return made
            if kept:
                self._check_room()
            fields = {
                "owner_id": self.owner,
                "system": self.system,
                "batch": key,
                "touched": now,
                "kept": kept,
            }
            made = Creature.objects.bulk_create(_hold(Creature(**fields), design) for design in designs)
            drafts = self.everything.filter(kept=False).order_by("-touched").values_list("pk", flat=True)
            Creature.objects.filter(pk__in=list(drafts[MOST_DRAFTS:])).delete()
            return made

    def keep(self, creature: Creature, kept: bool = True) -> None:
        """One that is taken out becomes the newest draft, so that it can be put back."""
        if kept and not creature.kept:
            self._check_room()
        if not kept:
            creature.touched = timezone.now()
        creature.kept = kept
        creature.save(update_fields=["kept", "touched"])

    def _check_room(self) -> None:
        if self.kept.count() >= MOST_KEPT:
            raise Refusal(
                _("A bestiary holds {most} NPCs for each game. Remove some first.").format(most=MOST_KEPT)
            )

    def search(self, text: str, rung: str, tag: str) -> QuerySet[Creature]:
        found = self.kept.defer("before", "words")
        for word in text.casefold().split()[:MOST_SEARCH_WORDS]:
            found = found.filter(words__contains=word)
        if rung:
            found = found.filter(rung=rung)
        return found.filter(tags__contains=f",{tag},") if tag else found

    @property
    def tags(self) -> list[str]:
        lists = self.kept.order_by().values_list("tags", flat=True).distinct()
        return sorted({tag for tags in lists for tag in tags.split(",") if tag})
