"""Where links lead. They are followed through the viewer, so a hidden page is the same as none."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet

from campaigns.core.audience import NARRATORS, admits, admitting
from campaigns.core.models import Role, Thing
from campaigns.core.viewer import Viewer
from campaigns.journal.models import Link, Name
from campaigns.journal.pages import PAGE, page_of
from campaigns.journal.wikilinks import BY_REF, PICTURE, key_of, keys_in

MOST_BACKLINKS = 100
# Kinds of thing that a link can lead to. Higher apps add theirs.
LINKABLE = {PAGE}


class Target(NamedTuple):
    ref: str
    kind: str
    name: str
    renamed: bool  # the link has an old name for it


def _links(viewer: Viewer) -> QuerySet[Link]:
    links = Link.objects.filter(admitting(viewer.keys, "page__audience"), page__binned=False)
    return links if viewer.narrates else links.filter(secret=False)


def resolve(viewer: Viewer, keys: Collection[str], page: Thing | None = None) -> dict[str, Target]:
    """Of things that share a name, a title comes before an alias or an old name, and then the oldest."""
    found: dict[str, Target] = {}
    if not keys:
        return found
    names = Name.objects.filter(
        admitting(viewer.keys),
        admitting(viewer.keys, "thing__audience"),
        campaign_id=viewer.campaign.pk,
        key__in=keys,
        thing__binned=False,
    ).values_list("rank", "thing_id", "key", "thing__ref", "thing__kind", "thing__name")
    for rank, _id, key, ref, kind, name in sorted(names):
        found.setdefault(key, Target(ref, kind, name, rank == Name.Rank.FORMER))
    if refs := [key.removeprefix(BY_REF) for key in keys if key.startswith(BY_REF)]:
        things = viewer.things(*LINKABLE).filter(ref__in=refs).values_list("ref", "kind", "name")
        found |= {BY_REF + ref: Target(ref, kind, name, True) for ref, kind, name in things}
    if page:
        followed = _links(viewer).filter(admitting(viewer.keys, "target__audience"), page=page)
        for key, ref, kind, name in followed.filter(target__binned=False).values_list(
            "key", "target__ref", "target__kind", "target__name"
        ):
            found[key] = Target(ref, kind, name, key != key_of(name))
    return found


def backlinks(viewer: Viewer, thing: Thing) -> list[tuple[str, str]]:
    """The ref and title of pages that link to a thing: the latest hundred, in order of title."""
    names = resolve(viewer, list(thing.names.values_list("key", flat=True)))
    keys = [BY_REF + thing.ref, *(key for key, target in names.items() if target.ref == thing.ref)]
    elsewhere = admitting(viewer.keys, "target__audience") & Q(target__binned=False)
    links = _links(viewer).exclude(page=thing).order_by("-pk").values_list("page__ref", "page__name")
    by_name = links.filter(Q(target=None) | ~elsewhere, campaign_id=thing.campaign_id, key__in=keys)
    pages = {*by_name[:MOST_BACKLINKS], *links.filter(target=thing)[:MOST_BACKLINKS]}
    return sorted(pages, key=lambda page: (key_of(page[1]), page[0]))[:MOST_BACKLINKS]


def embeds_of(viewer: Viewer, picture: str) -> QuerySet[Link]:
    """Where a picture is embedded in text that this viewer may read."""
    return _links(viewer).filter(campaign_id=viewer.campaign.pk, key=PICTURE + picture)


def names_for(thing: Thing) -> list[Name]:
    aliases = thing.data.get("aliases", ()) if thing.kind == PAGE else ()
    ranks = {**dict.fromkeys(map(key_of, aliases), Name.Rank.ALIAS), key_of(thing.name): Name.Rank.TITLE}
    return [
        Name(campaign_id=thing.campaign_id, thing=thing, key=key, rank=rank) for key, rank in ranks.items()
    ]


def links_for(thing: Thing, author: str) -> list[Link]:
    page = page_of(thing)
    secret = {key: True for passage in page.passages for key in keys_in(passage.text)}
    return [
        Link(campaign_id=thing.campaign_id, page=thing, key=key, secret=is_secret, author=author)
        for key, is_secret in sorted({**secret, **dict.fromkeys(keys_in(page.text), False)}.items())
    ]


def relink(viewer: Viewer, thing: Thing) -> None:
    """Bring a page's links up to date. Those it already had keep their author and target."""
    old = {link.key: link for link in thing.links.all()}
    fresh = []
    for link in links_for(thing, viewer.seat.ref):
        was = old.get(link.key)
        if was and was.secret == link.secret:
            del old[link.key]
            continue
        if was and viewer.narrates:  # a player who guesses a secret link's words learns nothing by it
            link.author, link.target_id = was.author, was.target_id
        fresh.append(link)
    _replace(Link, old.values(), fresh)


def rename(viewer: Viewer, thing: Thing, known_to: str) -> None:
    """Bring a thing's names up to date. `known_to` is the audience that it had under its old ones."""
    wanted = {name.key: name for name in names_for(thing)}
    stale, former = [], []
    for name in thing.names.all():
        if name.key in wanted and wanted[name.key].rank == name.rank:
            del wanted[name.key]
        elif name.key in wanted:
            stale.append(name)
        elif name.rank != Name.Rank.FORMER:
            _tie_links(viewer, thing, name.key, known_to)
            name.rank, name.audience = Name.Rank.FORMER, known_to
            former.append(name)
    Name.objects.bulk_update(former, ["rank", "audience"])
    _replace(Name, stale, list(wanted.values()))


def _tie_links(viewer: Viewer, thing: Thing, key: str, known_to: str) -> None:
    """Links that meant this thing, to whoever wrote them, will go on meaning it."""
    rivals = Name.objects.filter(campaign_id=thing.campaign_id, key=key, thing__binned=False)
    order = sorted(rivals.values_list("rank", "thing_id", "thing__audience", "audience"))
    audiences: Mapping[int, str] = {thing.pk: known_to}
    authors = []
    for seat in viewer.seats.values():
        keys = {seat.ref, *([NARRATORS] if seat.role == Role.NARRATOR else [])}
        keys |= viewer.keys if seat.ref == viewer.seat.ref else set()
        seen = (
            id
            for _rank, id, own, name in order
            if admits(audiences.get(id, own), keys) and admits(name, keys)
        )
        if next(seen, None) == thing.pk:
            authors.append(seat.ref)
    Link.objects.filter(campaign_id=thing.campaign_id, key=key, target=None, author__in=authors).update(
        target=thing
    )


def _replace(model: Any, stale: Iterable[Link | Name], fresh: Sequence[Link | Name]) -> None:
    model.objects.filter(pk__in=[row.pk for row in stale]).delete()
    model.objects.bulk_create(fresh)
