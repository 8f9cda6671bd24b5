from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import PurePath
from typing import Annotated, Any

from django.conf import settings
from django.db import transaction
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils.translation import gettext as _
from pydantic import Field

from campaigns.core.directory import listings
from campaigns.core.kinds import ThingKind, register_thing, register_words, thing_erased
from campaigns.core.models import Campaign, Thing
from campaigns.core.refs import new_ref
from campaigns.core.viewer import Viewer
from campaigns.core.views import writing_for
from campaigns.core.write import Write
from campaigns.hosting.signals import serving
from campaigns.pictures import files
from campaigns.pictures.decoding import SIZES, Decoded, decode
from campaigns.search.sources import Document, searchable
from rules.errors import Refusal
from rules.translation import gettext_noop
from rules.values import Listed, Value

PICTURE = "picture"
PORTRAIT = "portrait"  # the status of a picture that is seen through its character, and not in the gallery
MOST_PINS = 200

Percent = Annotated[float, Field(ge=0, le=100)]


class Pin(Listed):
    x: Percent
    y: Percent
    target: str  # a page's or character's ref; the pin is seen by those who see that


class Picture(Value):
    width: int = Field(ge=1)
    height: int = Field(ge=1)
    bytes: int = Field(ge=0)
    pins: tuple[Pin, ...] = Field((), title=gettext_noop("Pins"), max_length=MOST_PINS)


def _seen(viewer: Viewer, thing: Thing) -> dict[str, Any]:
    pins = thing.data["pins"]
    targets = listings(viewer.campaign, {pin["target"] for pin in pins})
    known = {ref for ref, target in targets.items() if target and viewer.sees(target.audience)}
    return {**thing.data, "pins": [pin for pin in pins if pin["target"] in known]}


register_thing(
    ThingKind(
        name=PICTURE,
        label=gettext_noop("Picture"),
        icon="image",
        most=10_000,
        route="picture_page",
        check=lambda campaign, thing: Picture.checked(thing.data),
        seen=_seen,
    )
)
register_words(
    {
        "picture.added": gettext_noop("A picture is added: {who}"),
        "picture.renamed": gettext_noop("A picture is renamed: {who}"),
        "picture.shared": gettext_noop("A picture is shared: {who}"),
        "picture.hidden": gettext_noop("A picture is hidden: {who}"),
        "picture.shown": gettext_noop("Shown to the table: {who}"),
        "picture.binned": gettext_noop("A picture goes in the bin: {who}"),
        "pin.added": gettext_noop("{page} is pinned on {who}"),
        "pin.removed": gettext_noop("{page} is unpinned from {who}"),
    }
)


@searchable(PICTURE)
def _findable(campaign: Campaign, thing: Thing) -> list[Document]:
    return [] if thing.status == PORTRAIT else [Document(PICTURE, thing.name)]


@receiver(serving)
def _sweep(**_signal: Any) -> None:
    files.sweep_orphans()


@receiver(thing_erased)
def _erase_files(campaign: Campaign, thing: Thing, **_signal: Any) -> None:
    if thing.kind == PICTURE:
        transaction.on_commit(lambda: files.delete_files(campaign.ref, thing.ref))


def bytes_used(campaign: Campaign) -> int:
    return sum(campaign.things.filter(kind=PICTURE).values_list("data__bytes", flat=True))


def data_for(decoded: Decoded) -> dict[str, Any]:
    size = sum(map(len, decoded.files.values()))
    return Picture(width=decoded.width, height=decoded.height, bytes=size).stored()


def check_quota(campaign: Campaign, more_bytes: int) -> None:
    if bytes_used(campaign) + more_bytes > settings.PICTURE_QUOTA_MB * 2**20:
        reason = _(
            "This campaign has used its {limit} MB for pictures. Erase some from the bin to make room."
        )
        raise Refusal(reason.format(limit=settings.PICTURE_QUOTA_MB), "picture")


@contextmanager
def adding(
    writing: AbstractContextManager[Write], campaign: Campaign, decoded: Decoded, name: str, **fields: Any
) -> Iterator[tuple[Write, Thing]]:
    """Store a picture, and give the write that creates its thing, for the caller to log."""
    ref, data = new_ref(), data_for(decoded)
    with files.stored(campaign, ref, decoded.files), writing as write:
        check_quota(write.campaign, data["bytes"])
        yield write, write.create(PICTURE, name, ref=ref, owner=write.viewer.seat.ref, data=data, **fields)


def uploading(
    request: HttpRequest, viewer: Viewer, *, name: str = "", longest: int = SIZES["full"], **fields: Any
) -> AbstractContextManager[tuple[Write, Thing]]:
    """`adding`, for a form's file called "picture". It is decoded before the campaign is locked."""
    upload = request.FILES.get("picture")
    if not upload:
        raise Refusal(_("Choose a picture."), "picture")
    name = name or PurePath(upload.name or "").stem.replace("_", " ").strip()[:120] or _("Picture")
    return adding(writing_for(request, viewer), viewer.campaign, decode(upload, longest), name, **fields)
